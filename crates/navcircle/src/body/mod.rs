//! One long body or vehicle: its pose, how it is laid out, and the way that it can take.

mod course;
mod curves;
mod frontier;
mod room;
mod wheeled;

use crate::error::check_range;
pub(crate) use room::Room;
pub(crate) use wheeled::{Haul, Rig, Stance};
pub use wheeled::{Pose, Vehicle};

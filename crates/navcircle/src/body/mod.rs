//! One long body or vehicle: its pose, how it is laid out, and the ways that it can take.
//!
//! There are two kinds. The joints of a [`jointed`] body all follow in one [`trail`], as those of a
//! `Chain` do. A [`wheeled`] one steers its rear axle along a [`course`] of lines and arcs, and tows
//! its trailers. Both search their [`room`] for manoeuvres over a [`frontier`] of poses, and end
//! them on exact [`curves`]. To a crowd, a [`planner`] and a [`way`] make them the same.

mod course;
mod curves;
mod frontier;
mod jointed;
mod planner;
mod ribbon;
mod room;
mod trail;
mod way;
mod wheeled;

pub(crate) use course::{Course, Place};
pub use jointed::{Body, BodyPath};
pub(crate) use jointed::{Split, bridge, check_links};
pub(crate) use planner::{Goal, Planner, Underway};
pub(crate) use ribbon::Ribbon;
pub(crate) use room::{Capsule, Room, Swath};
pub(crate) use trail::{Mark, Trail};
pub(crate) use way::Way;
pub(crate) use wheeled::{Haul, Rig, Stance};
pub use wheeled::{Pose, Vehicle};

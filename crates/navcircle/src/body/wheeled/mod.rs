//! Vehicles: things on wheels, which cannot turn on the spot or move sideways.
//!
//! A [`plan`] is the shortest curve of open ground if that is clear. Otherwise a [`guide`] is made
//! from a disc's path, and where the vehicle cannot follow that, a [`search`] finds a manoeuvre
//! that joins it. Trailers are backed into a [`dock`]. The [`rig`] knows how trailers follow, and what it all sweeps.

mod dock;
mod guide;
mod haul;
mod plan;
mod rig;
mod search;
mod vehicle;

pub(crate) use haul::Haul;
pub(crate) use rig::{Rig, Stance};
pub use vehicle::{Pose, Vehicle};

//! From a route and the room beside it to a move.
//!
//! A disc takes aim along its [`waypoints`], in its march's [`lanes`] or in [`pursuit`], and is
//! [`following`] that until its [`arrival`]. Its [`wish`] bends that to get past others, and its
//! [`walk`] keeps to what they and the walls allow.

mod arrival;
mod following;
mod lanes;
mod pursuit;
mod terrain;
mod walk;
mod waypoints;
mod wish;

pub(super) use pursuit::track_target;
pub(super) use walk::{Scratch, walk};

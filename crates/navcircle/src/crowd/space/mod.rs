//! Who and what is near.

mod grid;
mod neighbors;
mod refuge;
mod walls;

pub(super) use super::step::Surroundings;
pub(super) use grid::*;
pub(super) use neighbors::*;
pub(super) use refuge::*;
pub(super) use walls::*;

//! Who and what is near.

mod grid;
mod lattice;
mod neck;
mod neighbors;
mod refuge;
mod ring;
mod sight;
mod sorting;
mod surroundings;
mod walls;

pub(super) use grid::Grid;
pub(super) use lattice::places_round;
pub(super) use neck::walls_to_either_side;
pub(super) use neighbors::{Lookout, Neighbor, Neighbors};
pub(super) use refuge::{refuge, uncovered};
pub(super) use ring::Ring;
pub(super) use sight::Viewer;
pub(super) use sorting::sorted_by_measure;
pub(super) use surroundings::Surroundings;
pub(super) use walls::{NearbyWalls, is_single_file};

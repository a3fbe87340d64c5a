//! All that a member may read while it moves.

use super::Grid;
use crate::crowd::bodies::Wait;
use crate::crowd::state::{Directory, Presence, Regions};
use crate::{CrowdOptions, NavMap, Place};

#[derive(Clone, Copy)]
pub(crate) struct Surroundings<'a> {
    pub map: &'a NavMap,
    pub options: &'a CrowdOptions,
    pub seconds: f64,
    /// One for each member, then one for each link.
    pub presences: &'a [Presence],
    pub directory: &'a Directory,
    pub grid: &'a Grid,
    pub regions: &'a Regions,
    pub waits: &'a [Wait],
}

impl Surroundings<'_> {
    /// As [`Grid::near`], without those above and beneath.
    #[inline]
    pub fn near<'a>(&self, place: Place, reach: f64, found: &'a mut Vec<u32>) -> &'a [u32] {
        let mut count = self.grid.near(place.point, reach, found).len();
        if !self.map.is_flat() {
            found.truncate(count);
            found.retain(|&other| self.presences[other as usize].is_level_with(place, self.map));
            count = found.len();
        }
        &found[..count]
    }
}

//! All that a member may read while it moves.

use super::Grid;
use crate::crowd::bodies::Wait;
use crate::crowd::state::{Directory, Presence, Regions};
use crate::{CrowdOptions, NavMap};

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

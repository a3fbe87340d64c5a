//! Searches that keep count of what they cost.
//!
//! The cost is reckoned from each answer, never from the work that went into it. That work depends
//! on what the map has cached, and two machines in lockstep have to plan alike.

use crate::crowd::space::Grid;
use crate::crowd::tuning::{COSTLIEST_PIECE, FAILURE_COST, SEARCH_COST};
use crate::geometry::Segment;
use crate::{Agent, NavMap, NoPath, Path, Place, Search};

/// The map, and where everyone is on it.
#[derive(Clone, Copy)]
pub(crate) struct Ground<'a> {
    pub map: &'a NavMap,
    pub grid: &'a Grid,
    /// The presences that hold their ground.
    pub holders: &'a [u32],
}

#[derive(Default)]
pub(super) struct Finder {
    search: Search,
    /// The last that was found.
    pub path: Path,
    /// The units of budget that have not been charged yet.
    pub spent: f64,
    pub found: Vec<u32>,
    pub walls: Vec<Segment>,
}

impl Finder {
    /// Takes the memory now that the first jam would take in the middle of play.
    pub fn warm_up(&mut self) {
        self.walls.clear();
        self.walls.reserve(128);
    }
    pub fn find(
        &mut self,
        map: &NavMap,
        from: Place,
        to: Place,
        agent: Agent,
    ) -> Result<(), NoPath> {
        let outcome = self.search.path(map, from, to, agent, &mut self.path);
        self.spent += if outcome.is_ok() { cost_of(&self.path) } else { FAILURE_COST };
        outcome
    }

    /// Finds the way to the nearest place that can be reached, which may be no way at all.
    pub fn find_toward(&mut self, map: &NavMap, from: Place, to: Place, agent: Agent) {
        match map.path_toward(from, to, agent) {
            Ok(path) => self.path = path,
            Err(_) => {
                self.path.restart(from.point);
                self.path.enter(from.storey.unwrap_or(0));
            }
        }
        self.spent += cost_of(&self.path);
    }
}

fn cost_of(path: &Path) -> f64 {
    let pieces = path.pieces().len();
    SEARCH_COST + (pieces * pieces.min(COSTLIEST_PIECE)) as f64
}

//! One radius, prepared. A query finds only the tangents from its two ends, and joins them in one
//! of two ways:
//!
//! - [`Prepared`] has the tangents between corners, for A*. It follows the map through changes.
//! - An [`Atlas`] has the shortest paths between corners, as hub labels. It is far faster, and
//!   knows only the map that it was made on.

mod arcs;
mod atlas;
mod bytes;
mod ends;
mod fan;
mod horizons;
mod labelling;
mod labels;
mod making;
mod ranking;
mod signpost;
mod tangent_search;
mod tangents;
mod walk;

pub(crate) use atlas::{Atlas, Lookup};
pub(crate) use signpost::{Signpost, Surveyor};
pub(crate) use tangent_search::{Progress, TangentSearch};

use arcs::Arcs;
use tangents::Tangents;

use crate::axis::{Axis, DeadEnds, Regions};
use crate::search::Space;
use crate::tolerance::SNAP_REACH;
use crate::{Bounds, Point};

#[derive(Clone, Debug)]
pub(crate) struct Prepared {
    /// Also has the radius that it searches with.
    pub regions: Regions,
    dead_ends: DeadEnds,
    arcs: Arcs,
    /// None where corners see so many others that the search for any radius is the faster.
    tangents: Option<Tangents>,
    /// Whether its arcs are no longer numbered as [`Arcs::new`] would.
    is_repaired: bool,
}

impl Prepared {
    /// With no tangents found yet.
    pub fn new(axis: &Axis, radius: f64, has_tangents: bool) -> Self {
        let arcs = Arcs::new(Space { axis, radius, toward: None });
        let tangents = has_tangents.then(|| Tangents::unknown(&arcs));
        let (regions, dead_ends) = (Regions::new(axis, radius), DeadEnds::new(axis, radius));
        Self { regions, dead_ends, arcs, tangents, is_repaired: false }
    }

    pub fn radius(&self) -> f64 {
        self.regions.radius
    }

    pub fn has_tangents(&self) -> bool {
        self.tangents.is_some()
    }

    /// A copy that takes next to no memory, as it has found no tangents yet.
    pub fn fork(&self) -> Self {
        Self {
            regions: self.regions.clone(),
            dead_ends: self.dead_ends.clone(),
            arcs: self.arcs.clone(),
            tangents: self.has_tangents().then(|| Tangents::unknown(&self.arcs)),
            is_repaired: self.is_repaired,
        }
    }

    /// Catches up with a change to these links, by walls that moved within these areas.
    pub fn repair(&mut self, axis: &Axis, links: &[u32], areas: &[Bounds]) {
        let radius = self.radius();
        self.is_repaired = true;
        self.regions.repair(axis, links);
        self.dead_ends.repair(axis, links);
        let space = Space { axis, radius, toward: None };
        let (replaced, corners): (_, Vec<Point>) =
            self.arcs.repair(space, links).into_iter().unzip();
        let areas = corners.into_iter().map(|at| Bounds::around([at])).chain(areas.iter().copied());
        let areas: Vec<Bounds> = areas.map(|area| area.grown(radius + SNAP_REACH)).collect();
        if let Some(tangents) = &mut self.tangents {
            tangents.repair(space, &self.arcs, replaced, &areas);
        }
    }

    /// For how many nodes it has the tangents at hand.
    pub fn count_known(&self) -> usize {
        self.tangents.as_ref().map_or(0, Tangents::count_known)
    }

    /// The same for one that had been prepared on the map before it changed within these areas.
    pub fn count_untouched(&self, areas: &[Bounds]) -> usize {
        let grown: Vec<Bounds> = areas.iter().map(|area| area.grown(self.radius())).collect();
        self.count_known() - self.tangents.as_ref().map_or(0, |it| it.seeing(&grown).len())
    }

    /// That of its tangents: all that a fork does not share.
    pub fn own_memory(&self) -> usize {
        self.tangents.as_ref().map_or(0, Tangents::memory)
    }

    pub fn memory(&self) -> usize {
        self.regions.memory() + self.dead_ends.memory() + self.arcs.memory() + self.own_memory()
    }
}

//! An axis, with the caches that speed up searches on it.

use std::sync::{Arc, OnceLock};

use crate::axis::{Axis, DeadEnds, Spot, Widths, search_radius};
use crate::prepared::Prepared;
use crate::search::Space;
use crate::tolerance::LEAST_RADIUS;

#[derive(Clone, Debug)]
pub(crate) struct Layer {
    pub axis: Axis,
    pub caches: Caches,
}

/// Searches are right without these, and a change to the map drops them.
#[derive(Clone, Debug, Default)]
pub(crate) struct Caches {
    dead_ends: Option<Arc<DeadEnds>>,
    /// Built again by the first question that cannot do without.
    widths: OnceLock<Arc<Widths>>,
    /// By true radius, in the level's units.
    pub prepared: Vec<(f64, Arc<Prepared>)>,
}

impl Caches {
    pub fn new(axis: &Axis) -> Self {
        let dead_ends = Some(Arc::new(DeadEnds::new(axis, LEAST_RADIUS)));
        Self { dead_ends, widths: Arc::new(Widths::new(axis)).into(), prepared: Vec::new() }
    }
}

impl Layer {
    pub fn new(axis: Axis) -> Self {
        Self { caches: Caches::new(&axis), axis }
    }

    /// The space for an agent of this true radius, without dead ends that do not hold `toward`.
    pub fn space(&self, radius: f64, toward: Option<&Spot>) -> Space<'_> {
        let toward = self.caches.dead_ends.as_deref().zip(toward);
        let toward = toward.map(|(dead_ends, spot)| (dead_ends, dead_ends.rank(spot.lane)));
        Space { axis: &self.axis, radius: search_radius(radius), toward }
    }

    pub fn prepared(&self, radius: f64) -> Option<&Prepared> {
        self.caches.prepared.iter().find(|entry| entry.0 == radius).map(|entry| &*entry.1)
    }

    pub fn widths(&self) -> &Widths {
        self.caches.widths.get_or_init(|| Arc::new(Widths::new(&self.axis)))
    }

    /// Whether an agent of this true radius can get from one to the other, if that is known
    /// without a search.
    pub fn connects(&self, a: &Spot, b: &Spot, radius: f64) -> Option<bool> {
        let widths = self.caches.widths.get()?;
        let region = |spot: &Spot| widths.root(spot.lane.link(), search_radius(radius));
        Some(region(a) == region(b))
    }

    pub fn memory(&self) -> usize {
        let Caches { dead_ends, widths, prepared } = &self.caches;
        self.axis.memory()
            + prepared.iter().map(|(_, prepared)| prepared.memory()).sum::<usize>()
            + dead_ends.as_ref().map_or(0, |dead_ends| dead_ends.memory())
            + widths.get().map_or(0, |widths| widths.memory())
    }
}

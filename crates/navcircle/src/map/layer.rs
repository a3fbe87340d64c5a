//! An axis, with the caches that speed up searches on it.

use crate::axis::{Axis, DeadEnds, Spot, Widths, search_radius};
use crate::search::Space;
use crate::tolerance::LEAST_RADIUS;

#[derive(Clone, Debug)]
pub(crate) struct Layer {
    pub axis: Axis,
    pub guides: Option<Guides>,
}

/// Searches are right without these, and a change to the map drops them.
#[derive(Clone, Debug)]
pub(crate) struct Guides {
    pub dead_ends: DeadEnds,
    pub widths: Widths,
}

impl Layer {
    pub fn new(axis: Axis) -> Self {
        let guides =
            Guides { dead_ends: DeadEnds::new(&axis, LEAST_RADIUS), widths: Widths::new(&axis) };
        Self { axis, guides: Some(guides) }
    }

    /// The space for an agent of this true radius, without dead ends that do not hold `toward`.
    pub fn space(&self, radius: f64, toward: Option<&Spot>) -> Space<'_> {
        let dead_ends = self.guides.as_ref().map(|guides| &guides.dead_ends);
        let toward = dead_ends.zip(toward).map(|(ends, spot)| (ends, ends.rank(spot.lane)));
        Space { axis: &self.axis, radius: search_radius(radius), toward }
    }

    /// Whether it is known without a search that an agent cannot get from one to the other.
    pub fn is_cut_off(&self, a: &Spot, b: &Spot, radius: f64) -> bool {
        self.guides.as_ref().is_some_and(|Guides { widths, .. }| {
            let region = |spot: &Spot| widths.root(spot.lane.link(), search_radius(radius));
            region(a) != region(b)
        })
    }

    pub fn memory(&self) -> usize {
        let guides = self.guides.iter().map(|g| g.dead_ends.memory() + g.widths.memory());
        self.axis.memory() + guides.sum::<usize>()
    }
}

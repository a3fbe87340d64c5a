//! Hub labels, with the map that they were made on.

use super::Prepared;
use super::arcs::Arcs;
use super::ends::Ends;
use super::labels::Labels;
use crate::axis::{Axis, DeadEnds, Regions, Spot};
use crate::search::{Bend, drop_grazed};

/// It shares with the map all that has not changed since.
#[derive(Debug)]
pub(crate) struct Atlas {
    pub axis: Axis,
    /// Also has the radius that it searches with.
    pub regions: Regions,
    dead_ends: DeadEnds,
    pub(super) arcs: Arcs,
    pub(super) labels: Labels,
}

/// The memory of a query on an atlas.
#[derive(Clone, Debug, Default)]
pub(crate) struct Lookup {
    ends: Ends,
    through: Vec<f64>,
}

impl Atlas {
    pub(super) fn new(axis: &Axis, prepared: &Prepared, labels: Labels) -> Self {
        let (dead_ends, arcs) = (prepared.dead_ends.clone(), prepared.arcs.clone());
        Self { axis: axis.clone(), regions: prepared.regions.clone(), dead_ends, arcs, labels }
    }

    /// Lists the corners between two spots on its axis that do not see each other, and returns
    /// the cost. None if there is no way, or another search has to find it.
    pub fn look_up(
        &self,
        spots: &[Spot; 2],
        Lookup { ends, through }: &mut Lookup,
        bends: &mut Vec<Bend>,
    ) -> Option<f64> {
        ends.find(&self.axis, self.regions.radius, (&self.dead_ends, &self.arcs), spots);
        let mut hub = 0;
        let cost = self.labels.join(&ends.lists, through, |node, is_after_hub| {
            bends.push(self.arcs.bend(node));
            hub += usize::from(!is_after_hub);
        });
        // Both halves end in the hub, and the second runs backward.
        bends.pop();
        bends.get_mut(hub..).unwrap_or_default().reverse();
        let is_path = !bends.is_empty()
            && drop_grazed(spots.map(|spot| spot.point), bends, self.regions.radius);
        is_path.then_some(cost)
    }

    /// What it holds beyond the map whose axis is now this.
    pub fn memory(&self, axis: &Axis) -> usize {
        self.labels.memory() + self.axis.memory_beyond(axis)
    }
}

//! Shortest paths between two points.

use super::leg::{Dated, Ground};
use super::{Agent, Layer, NavMap, Search};
use crate::axis::Spot;
use crate::{NoPath, Path, Place};

impl NavMap {
    /// The shortest path for an agent, or for a bare radius. Where there are jumps, or the agent has
    /// [costs](Self::costs), the cheapest.
    ///
    /// # Errors
    ///
    /// Says which end is blocked, or that the goal cannot be reached.
    pub fn path(
        &self,
        from: impl Into<Place>,
        to: impl Into<Place>,
        agent: impl Into<Agent>,
    ) -> Result<Path, NoPath> {
        let (from, to, agent) = (from.into(), to.into(), agent.into());
        let mut path = Path::default();
        Search::shared(|search| search.path(self, from, to, agent, &mut path)).map(|()| path)
    }

    pub(super) fn ground<'a>(&'a self, layer: &'a Layer, agent: Agent) -> Ground<'a> {
        let entries = self.entries_with(agent).filter(|entry| entry.agent.radius == agent.radius);
        let atlas = entries.filter_map(|entry| entry.made.as_ref()).find_map(|made| {
            let (atlas, revision) = (made.atlas.as_deref()?, made.revision);
            let is_exact = revision == self.revision();
            // The history does not tell where painting has moved an agent's walls.
            let is_usable = is_exact || agent.costs.barred_on(&self.terrain) == 0;
            is_usable.then_some(Dated { atlas, map: self, revision, is_exact })
        });
        Ground { layer, atlas, chart: None, radius: agent.radius / self.frame.step }
    }

    pub(super) fn spot(&self, place: impl Into<Place>, agent: Agent) -> Option<Spot> {
        self.locate(place, agent, NoPath::StartBlocked).ok()
    }

    pub(super) fn locate(
        &self,
        place: impl Into<Place>,
        agent: Agent,
        blocked: NoPath,
    ) -> Result<Spot, NoPath> {
        if !agent.is_valid() {
            return Err(NoPath::InvalidRadius);
        }
        let place = place.into();
        if !self.can_hold(place) {
            return Err(NoPath::InvalidPoint);
        }
        let layer = self.layer_for(agent);
        let spot =
            layer.axis.locate(self.frame.place_to_grid(place), agent.radius / self.frame.step);
        spot.filter(|_| !layer.is_all_barred).ok_or(blocked)
    }
}

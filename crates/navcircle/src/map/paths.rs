//! Shortest paths between two points.

use super::leg::{Dated, Ground};
use super::{Agent, Layer, NavMap, Search};
use crate::axis::Spot;
use crate::{NoPath, Path, Point};

impl NavMap {
    /// The shortest path for an agent, or for a bare radius. Where there are jumps, the cheapest.
    ///
    /// # Errors
    ///
    /// Says which end is blocked, or that the goal cannot be reached.
    pub fn path(
        &self,
        from: impl Into<Point>,
        to: impl Into<Point>,
        agent: impl Into<Agent>,
    ) -> Result<Path, NoPath> {
        let (from, to, agent) = (from.into(), to.into(), agent.into());
        let mut path = Path::default();
        Search::shared(|search| search.path(self, from, to, agent, &mut path)).map(|()| path)
    }

    pub(super) fn ground<'a>(&'a self, layer: &'a Layer, agent: Agent) -> Ground<'a> {
        let entry = self.entries_with(agent.keys).find(|entry| entry.agent.radius == agent.radius);
        let atlas = entry.and_then(|entry| entry.made.as_ref()).and_then(|made| {
            let (atlas, revision) = (made.atlas.as_deref()?, made.revision);
            Some(Dated { atlas, map: self, revision, is_exact: revision == self.revision() })
        });
        Ground { layer, atlas, radius: agent.radius / self.frame.step }
    }

    pub(super) fn spot(&self, point: Point, agent: Agent) -> Option<Spot> {
        self.locate(point, agent, NoPath::StartBlocked).ok()
    }

    pub(super) fn locate(
        &self,
        point: Point,
        agent: Agent,
        blocked: NoPath,
    ) -> Result<Spot, NoPath> {
        if !agent.is_valid() {
            return Err(NoPath::InvalidRadius);
        }
        if !point.is_valid() {
            return Err(NoPath::InvalidPoint);
        }
        let axis = &self.layer_for(agent.keys).axis;
        axis.locate(self.frame.to_grid(point), agent.radius / self.frame.step).ok_or(blocked)
    }
}

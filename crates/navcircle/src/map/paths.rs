//! Shortest paths between two points.

use std::cell::RefCell;

use super::{Agent, NavMap};
use crate::axis::Spot;
use crate::geometry::Segment;
use crate::prepared::{Begun, Lookup};
use crate::search::{Flood, Route};
use crate::{NoPath, Path, Point};

/// The memory that searches work in. With one of these and a [`Path`] to fill, a query allocates
/// nothing once warm. It can serve any number of maps.
#[derive(Clone, Debug, Default)]
pub struct Search {
    pub(super) flood: Flood,
    pub(super) route: Route,
    lookup: Lookup,
}

thread_local! {
    static SEARCH: RefCell<Search> = RefCell::default();
}

impl NavMap {
    /// The shortest path for an agent, or for a bare radius.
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

impl Search {
    /// An empty one. It grows as needed.
    pub fn new() -> Self {
        Self::default()
    }

    /// Lends this thread's own.
    pub(super) fn shared<T>(work: impl FnOnce(&mut Self) -> T) -> T {
        SEARCH.with_borrow_mut(work)
    }

    /// [`NavMap::path`], into a path whose memory is used again.
    ///
    /// # Errors
    ///
    /// As for [`NavMap::path`]. The path is then empty.
    pub fn path(
        &mut self,
        map: &NavMap,
        from: impl Into<Point>,
        to: impl Into<Point>,
        agent: impl Into<Agent>,
        path: &mut Path,
    ) -> Result<(), NoPath> {
        path.restart(from.into());
        self.walk_on(map, to.into(), agent.into(), path)
    }

    fn walk_on(
        &mut self,
        map: &NavMap,
        to: Point,
        agent: Agent,
        path: &mut Path,
    ) -> Result<(), NoPath> {
        let start = map.locate(path.end(), agent, NoPath::StartBlocked)?;
        let goal = map.locate(to, agent, NoPath::GoalBlocked)?;
        let (layer, radius) = (map.layer_for(agent.keys), agent.radius / map.frame.step);
        if layer.connects(&start, &goal, radius) == Some(false) {
            return Err(NoPath::Unreachable);
        }
        let space = layer.space(radius, Some(&goal));
        let bends = &mut self.route.bends;
        bends.clear();
        if !layer.axis.walls.is_clear(Segment::new(start.point, goal.point), space.radius) {
            let prepared = layer.prepared(agent.radius);
            match prepared.map(|p| (self.lookup.begin(&layer.axis, p, &[start, goal], bends), p)) {
                Some((Begun::Found, _)) => {}
                Some((Begun::Searching, p)) => {
                    self.lookup.run(p, &mut { usize::MAX }, bends);
                }
                _ => {
                    bends.clear();
                    self.flood.begin(space, &start, Some(goal.point));
                    let only = self.flood.add_goal(layer.space(radius, Some(&start)), &goal);
                    self.flood.run(space, &mut { usize::MAX });
                    bends.extend(
                        self.flood.bends_back_from(space, only).ok_or(NoPath::Unreachable)?,
                    );
                    bends.reverse();
                }
            }
        }
        self.route.draw(map.frame, to, agent.radius, path);
        Ok(())
    }
}

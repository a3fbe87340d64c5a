//! The memory of a search, and searches that take several frames.

use std::cell::RefCell;

use super::journey::{Ends, Journey};
use super::{Agent, NavMap, Query, reach};
use crate::{NoPath, Path, Point};

/// The memory that searches work in. With one of these and a [`Path`] to fill, a query allocates
/// nothing once warm. It can serve any number of maps.
///
/// A search can also be spread over frames:
///
/// ```
/// # use navcircle::{Level, NavMap, Path, Search, Shape};
/// # let map = NavMap::bake(&Level::new().floor(Shape::rectangle([0.0, 0.0], [9.0, 9.0])))?;
/// let (mut search, mut path) = (Search::new(), Path::default());
/// search.begin(&map, [1.0, 1.0], [8.0, 1.0], 0.5);
/// let outcome = loop {
///     if let Some(outcome) = search.resume(&map, 1000, &mut path) {
///         break outcome;
///     }
/// };
/// assert_eq!((outcome, path.length()), (Ok(()), 7.0));
/// # Ok::<(), navcircle::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Search {
    pub(super) journey: Journey,
    query: Option<Query>,
    /// How the query stands, unless it has to begin again.
    progress: Option<Progress>,
}

#[derive(Clone, Copy, Debug)]
struct Progress {
    /// What the search so far relies on: the map's revision, and which caches it had.
    state: (u64, [bool; 2]),
    ends: Result<Ends, NoPath>,
}

thread_local! {
    static SEARCH: RefCell<Search> = RefCell::default();
}

impl Search {
    /// An empty one. It grows as needed.
    pub fn new() -> Self {
        Self::default()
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
        self.begin(map, from, to, agent);
        self.resume(map, usize::MAX, path).unwrap_or(Err(NoPath::Unreachable))
    }

    /// Begins a query, in place of any earlier one. This finds only what its two ends can see.
    pub fn begin(
        &mut self,
        map: &NavMap,
        from: impl Into<Point>,
        to: impl Into<Point>,
        agent: impl Into<Agent>,
    ) {
        let query = Query::new(from, to, agent);
        (self.query, self.progress) = (Some(query), Some(self.set_out(map, query)));
    }

    /// Goes on with the query for about this many steps, of some tens of nanoseconds each. Returns
    /// None until it has finished; then the outcome and the path are those of [`Search::path`].
    /// If the map has changed, the search begins again. Without a query, there is no path.
    pub fn resume(
        &mut self,
        map: &NavMap,
        steps: usize,
        path: &mut Path,
    ) -> Option<Result<(), NoPath>> {
        let Some(query) = self.query else { return Some(Err(NoPath::InvalidPoint)) };
        let current =
            self.progress.take().filter(|progress| progress.state == state(map, query.agent));
        let progress = current.unwrap_or_else(|| self.set_out(map, query));
        path.restart(query.from);
        let ends = match progress.ends {
            Ok(ends) => ends,
            Err(why) => return Some(Err(why)),
        };
        let layer = map.layer_for(query.agent.keys);
        let is_found = self.journey.run(map.ground(&layer, query.agent), &ends, steps.max(1), path);
        self.progress = is_found.is_none().then_some(progress);
        Some(if is_found? { Ok(()) } else { Err(NoPath::Unreachable) })
    }

    /// Lends this thread's own.
    pub(super) fn shared<T>(work: impl FnOnce(&mut Self) -> T) -> T {
        SEARCH.with_borrow_mut(work)
    }

    fn set_out(&mut self, map: &NavMap, Query { from, to, agent }: Query) -> Progress {
        let ends = map.locate(from, agent, NoPath::StartBlocked).and_then(|start| {
            let spots = [start, map.locate(to, agent, NoPath::GoalBlocked)?];
            Ok(Ends { points: [from, to], spots, radius: agent.radius, frame: map.frame })
        });
        if let Ok(ends) = &ends {
            let layer = map.layer_for(agent.keys);
            self.journey.hops.clear();
            self.journey.hops.extend(reach::hops(&layer.axis, map.frame, &map.jumps, agent));
            self.journey.begin(map.ground(&layer, agent), ends);
        }
        Progress { state: state(map, agent), ends }
    }
}

fn state(map: &NavMap, agent: Agent) -> (u64, [bool; 2]) {
    (map.history.revision(), [map.layer.has_caches(), map.prepared_for(agent).is_some()])
}

//! The memory of a search, and searches that take several frames.

use std::cell::RefCell;
use std::sync::Arc;

use super::journey::{Ends, Journey};
use super::leg::Ground;
use super::reach::{Hop, hops};
use super::{Agent, Layer, NavMap, Query};
use crate::terrain::Chart;
use crate::{NoPath, Path, Place};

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

/// A search goes on in the map as it was when it set out.
#[derive(Clone, Debug)]
struct Progress {
    revision: u64,
    layer: Arc<Layer>,
    chart: Option<Arc<Chart>>,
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
        from: impl Into<Place>,
        to: impl Into<Place>,
        agent: impl Into<Agent>,
        path: &mut Path,
    ) -> Result<(), NoPath> {
        let query = Query::new(from, to, agent);
        (self.query, self.progress) = (Some(query), None);
        path.restart(query.from);
        let layer = map.layer_for(query.agent);
        let chart = map.chart_for(query.agent);
        let ground = Ground { chart: chart.as_deref(), ..map.ground(&layer, query.agent) };
        let ends = self.set_out(map, ground, query)?;
        let is_found = self.journey.run(ground, &ends, usize::MAX, path);
        if is_found == Some(true) { Ok(()) } else { Err(NoPath::Unreachable) }
    }

    /// Begins a query, in place of any earlier one. This finds only what its two ends can see.
    pub fn begin(
        &mut self,
        map: &NavMap,
        from: impl Into<Place>,
        to: impl Into<Place>,
        agent: impl Into<Agent>,
    ) {
        let query = Query::new(from, to, agent);
        (self.query, self.progress) = (Some(query), Some(self.begin_on(map, query)));
    }

    /// Goes on with the query for about this many steps, of some tens of nanoseconds each. Returns
    /// None until it has finished; then the outcome and the path are those of [`Search::path`].
    /// The map may change meanwhile: the search begins again only if that could alter its answer.
    /// Without a query, there is no path.
    pub fn resume(
        &mut self,
        map: &NavMap,
        steps: usize,
        path: &mut Path,
    ) -> Option<Result<(), NoPath>> {
        let Some(query) = self.query else { return Some(Err(NoPath::InvalidPoint)) };
        let progress = self.progress.take().unwrap_or_else(|| self.begin_on(map, query));
        let ([from, to], agent) = (query.ends(), query.agent);
        let is_current = progress.revision == map.revision();
        path.restart(query.from);
        let outcome = match progress.ends {
            Ok(ends) => {
                let atlas = map.ground(&progress.layer, query.agent).atlas.filter(|_| is_current);
                let (chart, radius) =
                    (progress.chart.as_deref(), ends.agent.radius / ends.frame.step);
                let ground = Ground { layer: &progress.layer, atlas, chart, radius };
                let Some(is_found) = self.journey.run(ground, &ends, steps.max(1), path) else {
                    self.progress = Some(progress);
                    return None;
                };
                if is_found { Ok(()) } else { Err(NoPath::Unreachable) }
            }
            Err(why) => Err(why),
        };
        if !is_current && progress.chart.is_some() {
            // Any change may alter it, so on a busy map another search in slices would never end.
            return Some(self.path(map, from, to, agent, path));
        }
        let still_holds = || match outcome {
            Ok(()) => {
                map.leaves_shortest(progress.revision, path, agent)
                    && map.locates_as(&progress.layer, query)
            }
            Err(NoPath::Unreachable) => {
                [from, to].iter().all(|&end| map.spot(end, agent).is_some())
                    && !map.connects(from, to, agent)
            }
            Err(_) => false,
        };
        if is_current || still_holds() {
            return Some(outcome);
        }
        self.resume(map, steps, path)
    }

    /// Lends this thread's own.
    pub(super) fn shared<T>(work: impl FnOnce(&mut Self) -> T) -> T {
        SEARCH.with_borrow_mut(work)
    }

    fn begin_on(&mut self, map: &NavMap, query: Query) -> Progress {
        let layer = map.layer_for(query.agent).kept();
        let chart = map.chart_for(query.agent);
        let ground = Ground { chart: chart.as_deref(), ..map.ground(&layer, query.agent) };
        let ends = self.set_out(map, ground, query);
        Progress { revision: map.revision(), layer, chart, ends }
    }

    fn set_out(&mut self, map: &NavMap, ground: Ground, query: Query) -> Result<Ends, NoPath> {
        let ([from, to], agent) = (query.ends(), query.agent);
        let start = map.locate(from, agent, NoPath::StartBlocked)?;
        let spots = [start, map.locate(to, agent, NoPath::GoalBlocked)?];
        let ends = Ends { points: [from.point, to.point], spots, agent, frame: map.frame };
        self.journey.begin(ground, &ends, map.link_to_jumps(ground, &ends));
        Ok(ends)
    }
}

impl NavMap {
    /// Whether the ends of a query and of its jumps are where they were on an earlier layer of the
    /// same grid. One that lies on walls steps off them, and a change far away can turn it elsewhere.
    fn locates_as(&self, earlier: &Layer, query: Query) -> bool {
        let (agent, layer) = (query.agent, self.layer_for(query.agent));
        let end_stays = |end: Place| {
            let (end, radius) = (self.frame.place_to_grid(end), agent.radius / self.frame.step);
            let on = |layer: &Layer| layer.axis.locate(end, radius).map(|spot| spot.place());
            on(earlier) == on(&layer)
        };
        let places = |hop: Hop| [hop.entry.place(), hop.exit.place()];
        let hop_stays = |hop: Hop| {
            let old = hop.moved(0.0, &earlier.axis, self.frame, agent);
            old.is_none_or(|old| places(old) == places(hop))
        };
        query.ends().into_iter().all(end_stays)
            && hops(&layer.axis, self.frame, &self.jumps, agent).all(hop_stays)
    }
}

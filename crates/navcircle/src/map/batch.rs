//! Many paths at once.

use super::journey::Journey;
use super::{Agent, NavMap, Search};
use crate::axis::Spot;
use crate::search::drop_grazed;
use crate::{NoPath, Path, Place, Point, threads};

/// One request in a batch.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Query {
    /// The start.
    pub from: Point,
    /// The goal.
    pub to: Point,
    /// The storeys of the start and the goal, as in a [`Place`].
    pub storeys: [Option<usize>; 2],
    /// Who goes.
    pub agent: Agent,
}

impl Query {
    /// A request with the arguments of [`NavMap::path`].
    pub fn new(from: impl Into<Place>, to: impl Into<Place>, agent: impl Into<Agent>) -> Self {
        let (from, to): (Place, Place) = (from.into(), to.into());
        Self {
            from: from.point,
            to: to.point,
            storeys: [from.storey, to.storey],
            agent: agent.into(),
        }
    }

    pub(super) fn ends(&self) -> [Place; 2] {
        [0, 1].map(|end| Place { point: [self.from, self.to][end], storey: self.storeys[end] })
    }
}

/// Where a start was located, and its number as a goal of the search, unless it sees the goal.
type Entry = Result<(Spot, Option<usize>), NoPath>;

/// Queries that a thread takes at a time.
const SHARE: usize = 8;

impl NavMap {
    /// Answers each query, in order, on up to `threads` threads; 0 means one for each core. The
    /// answers have the same bits on any number.
    pub fn paths(&self, queries: &[Query], threads: usize) -> Vec<Result<Path, NoPath>> {
        let mut answers = vec![Err(NoPath::Unreachable); queries.len()];
        let shares = queries.chunks(SHARE).zip(answers.chunks_mut(SHARE));
        threads::for_each(shares, threads, &mut Vec::new(), |(): &mut (), (queries, answers)| {
            for (query, answer) in queries.iter().zip(answers) {
                let [from, to] = query.ends();
                *answer = self.path(from, to, query.agent);
            }
        });
        answers
    }

    /// The shortest path from each start to one goal, from a single search outward from the goal.
    /// For a prepared radius, with costs, or on a map with jumps, each start is a query of its own.
    /// Each start is on the first storey with floor there.
    pub fn paths_to(
        &self,
        starts: &[Point],
        goal: impl Into<Place>,
        agent: impl Into<Agent>,
    ) -> Vec<Result<Path, NoPath>> {
        let (to, agent) = (goal.into(), agent.into());
        let layer = self.layer_for(agent);
        let is_prepared = self.ground(&layer, agent).with_tangents().is_some();
        if is_prepared || !self.jumps.is_empty() || !agent.costs.is_none() {
            return starts.iter().map(|&from| self.path(from, to, agent)).collect();
        }
        Search::shared(|search| search.paths_to(self, to, agent, starts))
    }
}

impl Search {
    fn paths_to(
        &mut self,
        map: &NavMap,
        to: Place,
        agent: Agent,
        starts: &[Point],
    ) -> Vec<Result<Path, NoPath>> {
        let locate = |&from: &Point| map.locate(from, agent, NoPath::StartBlocked);
        let goal = match map.locate(to, agent, NoPath::GoalBlocked) {
            Ok(goal) => goal,
            Err(why) => return starts.iter().map(|from| locate(from).and(Err(why))).collect(),
        };
        let (layer, Journey { leg, route, .. }) = (map.layer_for(agent), &mut self.journey);
        let ground = map.ground(&layer, agent);
        let [everywhere, toward_goal] =
            [None, Some(&goal)].map(|toward| layer.space(ground.radius, toward));
        leg.flood.begin(everywhere, &goal, None);
        let enter = |from: &Point| {
            let spots = [locate(from)?, goal];
            if ground.is_cut_off(&spots) {
                return Err(NoPath::Unreachable);
            }
            let add = || leg.flood.add_goal(toward_goal, &spots[0]);
            Ok((spots[0], (!ground.is_in_sight(&spots)).then(add)))
        };
        let entries: Vec<Entry> = starts.iter().map(enter).collect();
        leg.flood.run(everywhere, &mut { usize::MAX });
        let draw = |(&from, entry): (&Point, Entry)| {
            leg.bends.clear();
            let (start, entry) = entry?;
            if let Some(entry) = entry {
                let bends =
                    leg.flood.bends_back_from(everywhere, entry).ok_or(NoPath::Unreachable)?;
                leg.bends.extend(bends.map(|(corner, hand)| (corner, hand.other())));
                drop_grazed([start.point, goal.point], &mut leg.bends, everywhere.radius);
            }
            let mut path = Path::default();
            path.restart(from);
            route.draw(map.frame, &leg.bends, to.point, agent.radius, &mut path);
            route.label(
                (&layer.axis.walls.seams, map.frame),
                &[start, goal],
                &leg.bends,
                agent.radius,
                &mut path,
            );
            Ok(path)
        };
        starts.iter().zip(entries).map(draw).collect()
    }
}

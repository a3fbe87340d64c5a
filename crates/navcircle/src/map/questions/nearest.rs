//! The nearest of many goals.
//!
//! Goals are tried in the order of a lower bound, until that passes the cost of what has been found.
//! The straight line is bound enough for most questions. Where walls or jumps make it a poor one, a
//! spread gives a better.

use super::walk::{Course, Walk, with_spread};
use crate::compact::sort_by;
use crate::geometry::Segment;
use crate::{Agent, Jump, NavMap, NoPath, Path, Place};

/// How many more paths than were asked for are tried before a spread.
const SPARE_TRIES: usize = 4;

/// How much further the spread goes each time that it has not found enough.
const GROWTH: f64 = 1.3;

/// A lower bound of its cost, and its index.
type Candidate = (f64, usize);

/// The cheapest paths that have been found.
pub(super) struct Shortlist<'a> {
    map: &'a NavMap,
    from: Place,
    goals: &'a [Place],
    agent: Agent,
    count: usize,
    found: Vec<(usize, Path)>,
}

impl<'a> Shortlist<'a> {
    pub fn new(
        map: &'a NavMap,
        from: Place,
        goals: &'a [Place],
        count: usize,
        agent: Agent,
    ) -> Self {
        Self { map, from, goals, agent, count, found: Vec::new() }
    }

    /// No goal that costs more can get on the list.
    fn limit(&self) -> f64 {
        self.found.get(self.count - 1).map_or(f64::INFINITY, |(_, path)| path.cost())
    }

    fn consider(&mut self, goal: usize) {
        if let Ok(path) = self.map.path(self.from, self.goals[goal], self.agent) {
            let rank = (path.cost(), goal);
            let place = self.found.partition_point(|(goal, path)| (path.cost(), *goal) < rank);
            self.found.insert(place, (goal, path));
            self.found.truncate(self.count);
        }
    }

    /// Tries up to `most` of the candidates, the most promising first, and leaves those that may
    /// still get on the list.
    pub fn consider_in_order(&mut self, candidates: &mut Vec<Candidate>, most: usize) {
        sort_by(candidates, |a, b| a.0.total_cmp(&b.0));
        let mut tried = 0;
        while tried < most && candidates.get(tried).is_some_and(|it| it.0 < self.limit()) {
            self.consider(candidates[tried].1);
            tried += 1;
        }
        candidates.drain(..tried);
        candidates.retain(|candidate| candidate.0 < self.limit());
    }

    fn consider_by_spread(&mut self, mut candidates: Vec<Candidate>) -> Result<(), NoPath> {
        let mut walk = Walk::new(self.map, self.agent, Course::Outward)?;
        with_spread(|spread| {
            walk.begin(spread, &[self.from], None)?;
            let (space, mut located, mut reached) = (walk.space(), Vec::new(), Vec::new());
            let mut limit = candidates.first().map_or(0.0, |nearest| nearest.0);
            while !(candidates.is_empty() && located.is_empty()) {
                spread.grow_to(space, limit / walk.unit);
                let known = spread.front() * walk.unit;
                let near = candidates.drain(..candidates.partition_point(|it| it.0 <= known));
                located.extend(near.filter_map(|it| Some((it.1, walk.locate(self.goals[it.1])?))));
                located.retain(|(goal, spot)| {
                    let cost = spread.way_to(space, spot).map(|way| way.0 * walk.unit);
                    let cost = cost.filter(|&cost| cost <= known);
                    cost.inspect(|&cost| reached.push((cost, *goal))).is_none()
                });
                self.consider_in_order(&mut reached, usize::MAX);
                if known >= self.limit() {
                    break;
                }
                limit = (known * GROWTH).min(self.limit()).max(known * (1.0 + 1e-6));
            }
            Ok(())
        })
    }

    pub fn into_paths(self) -> Vec<(usize, Path)> {
        self.found
    }
}

impl NavMap {
    /// The goal that is nearest by walking, as its index, and the path to it. Goals that are
    /// blocked or cut off are passed over.
    ///
    /// ```
    /// # use navcircle::{Level, NavMap, Shape};
    /// let room = Shape::rectangle([0.0, 0.0], [20.0, 10.0]);
    /// let map = NavMap::bake(&Level::new().floor(room).wall([[10.0, 0.0], [10.0, 9.0]]))?;
    /// let (goal, path) = map.path_to_nearest([9.0, 1.0], &[[11.0, 1.0], [2.0, 1.0]], 0.4)?;
    /// assert_eq!((goal, path.length()), (1, 7.0));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If there are no goals, the start or every goal is blocked, or no goal can be reached.
    pub fn path_to_nearest(
        &self,
        from: impl Into<Place>,
        goals: &[impl Into<Place> + Copy],
        agent: impl Into<Agent>,
    ) -> Result<(usize, Path), NoPath> {
        self.paths_to_nearest(from, goals, 1, agent)?.pop().ok_or(NoPath::Unreachable)
    }

    /// Up to `count` of the goals, the nearest first, each as in
    /// [`path_to_nearest`](Self::path_to_nearest).
    ///
    /// # Errors
    ///
    /// As for that.
    pub fn paths_to_nearest(
        &self,
        from: impl Into<Place>,
        goals: &[impl Into<Place> + Copy],
        count: usize,
        agent: impl Into<Agent>,
    ) -> Result<Vec<(usize, Path)>, NoPath> {
        self.nearest_of(from.into(), &self.checked_places(goals)?, count, agent.into())
    }

    pub(super) fn nearest_of(
        &self,
        from: Place,
        goals: &[Place],
        count: usize,
        agent: Agent,
    ) -> Result<Vec<(usize, Path)>, NoPath> {
        if count == 0 {
            return self.locate(from, agent, NoPath::StartBlocked).map(|_| Vec::new());
        }
        let mut list = Shortlist::new(self, from, goals, count, agent);
        let factor = self.chart_for(agent).map_or(1.0, |chart| chart.least_factor());
        let least_by = |jump: &Jump| {
            let [near, far] = [(jump.from, jump.spans[0]), (jump.to, jump.spans[1])]
                .map(|(end, span)| Segment::new(end, end + span).distance_squared(from.point));
            jump.cost + factor * if jump.two_way { near.min(far) } else { near }.sqrt()
        };
        let jumps = self.jumps.iter().filter(|jump| agent.may_take(jump));
        let by_jump = jumps.map(least_by).fold(f64::INFINITY, f64::min);
        let squares =
            || goals.iter().map(|&goal| (goal.point - from.point).length_squared()).zip(0..);
        // The closest goal is often the answer, and then rules out the rest before any is sorted.
        let closest = squares().fold((f64::INFINITY, 0), |a, b| if b.0 < a.0 { b } else { a }).1;
        list.consider(closest);
        if list.found.is_empty() {
            self.locate(from, agent, NoPath::StartBlocked)?;
        }
        let limit = if by_jump < list.limit() { f64::INFINITY } else { list.limit() / factor };
        let rivals = squares().filter(|&(square, goal)| square < limit * limit && goal != closest);
        let mut candidates: Vec<Candidate> =
            rivals.map(|(square, goal)| ((square.sqrt() * factor).min(by_jump), goal)).collect();
        let tries = if by_jump < list.limit() { 0 } else { count.saturating_add(SPARE_TRIES - 1) };
        list.consider_in_order(&mut candidates, tries);
        if !candidates.is_empty() {
            list.consider_by_spread(candidates)?;
        }
        match list.into_paths() {
            paths if !paths.is_empty() => Ok(paths),
            _ if goals.iter().any(|&goal| self.spot(goal, agent).is_some()) => {
                Err(NoPath::Unreachable)
            }
            _ => Err(NoPath::GoalBlocked),
        }
    }
}

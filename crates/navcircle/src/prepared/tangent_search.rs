//! A* over the tangents, for maps that have changed, or whose hub labels would be too large.

use super::Prepared;
use super::arcs::Node;
use super::ends::{End, Ends};
use super::fan::{Finder, Tangent};
use super::horizons::Outlook;
use super::tangents::Tangents;
use super::walk::{Visit, Walk};
use crate::Point;
use crate::axis::{Axis, NONE, Spot};
use crate::search::{Bend, IN_LINE, Marks, SWELL, Space};

/// The links that a query may cross to find unknown tangents, before it gives up. That is about half
/// of what the search for any radius crosses, and the next query profits from what it found.
fn allowance(axis: &Axis) -> usize {
    axis.lane_count() / 16 + 1000
}

#[derive(Clone, Debug, Default)]
pub(crate) struct TangentSearch {
    ends: Ends,
    walk: Walk,
    outlook: Outlook,
    /// For each node, the angle and the cost at which a path leaves it for the goal.
    exits: Marks<(f64, f64)>,
    goal: Point,
    /// The cost and the last visit of the best path so far.
    best: (f64, u32),
    finder: Finder,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Progress {
    Unfinished,
    Finished,
    /// The search for any radius has to answer.
    GivenUp,
}

impl TangentSearch {
    /// For a start and a goal that do not see each other.
    pub fn begin(&mut self, axis: &Axis, prepared: &Prepared, spots: &[Spot; 2]) {
        let Prepared { dead_ends, arcs, .. } = prepared;
        self.ends.find(axis, prepared.radius(), (dead_ends, arcs), spots);
        (self.goal, self.best, self.finder.crossed) = (spots[1].point, (f64::INFINITY, NONE), 0);
        self.walk.reset(arcs.len(), arcs.radius);
        self.exits.reset(arcs.len() * 2);
        let [starts, goals] = &self.ends.lists;
        for end in goals {
            self.exits.set(end.node.reversed().index(), (-end.angle, end.cost));
        }
        if let Some(tangents) = &prepared.tangents {
            let exits = goals.iter().map(|end| (end.node.reversed(), -end.angle as f32));
            self.outlook.begin(tangents, exits);
        }
        for &End { node, angle, cost } in starts {
            let (arriving, source) = (angle as f32, Node(0));
            let visit = Visit { cost, node, arriving, source, leaving: 0.0, parent: NONE };
            self.walk.offer(visit, || arcs.bend(node).0.distance(self.goal) - arcs.radius - SWELL);
        }
    }

    /// Searches on for about `budget` steps, and deducts them.
    pub fn run(&mut self, axis: &Axis, prepared: &Prepared, budget: &mut usize) -> Progress {
        let Some(tangents) = &prepared.tangents else { return Progress::GivenUp };
        let progress = self.search(axis, prepared, tangents, budget);
        if progress != Progress::Unfinished {
            self.outlook.finish(tangents, 8 * allowance(axis));
        }
        progress
    }

    fn search(
        &mut self,
        axis: &Axis,
        prepared: &Prepared,
        tangents: &Tangents,
        budget: &mut usize,
    ) -> Progress {
        let (space, goal) = (Space { axis, radius: prepared.radius(), toward: None }, self.goal);
        while *budget > 0 {
            let Some(id) = self.walk.next(self.best.0) else { return Progress::Finished };
            let visit = self.walk.visits[id as usize];
            if let Some((angle, cost)) = self.exits.get(visit.node.index())
                && angle >= f64::from(visit.arriving) - IN_LINE
                && visit.cost + cost < self.best.0
            {
                self.best = (visit.cost + cost, id);
            }
            if tangents.get(visit.node).is_none() && self.finder.crossed <= allowance(axis) {
                let before = self.finder.crossed;
                tangents.find_both(space, &prepared.arcs, visit.node, &mut self.finder);
                *budget = budget.saturating_sub(self.finder.crossed - before);
            }
            let Some(fan) = tangents.get(visit.node) else { return Progress::GivenUp };
            self.outlook.note(visit.node, fan);
            let goes_on = |tangent: &Tangent| self.outlook.goes_on(tangent.to, tangent.arriving);
            self.walk.expand(id, fan, goes_on, |tangent| tangent.least_to(goal));
            *budget = budget.saturating_sub(4);
        }
        Progress::Unfinished
    }

    /// The best path's corners, from the last to the first: none, if there is no path.
    pub fn bends_back(&self, prepared: &Prepared) -> impl Iterator<Item = Bend> {
        let visit = |id: u32| self.walk.visits.get(id as usize);
        std::iter::successors(visit(self.best.1), move |at| visit(at.parent))
            .map(|at| prepared.arcs.bend(at.node))
    }
}

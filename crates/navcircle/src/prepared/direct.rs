//! A* over the stored tangents, for maps whose hub labels would be too large.

use super::End;
use super::arcs::{Arcs, Node};
use super::tangents::Tangents;
use super::walk::{Visit, Walk};
use crate::Point;
use crate::axis::NONE;
use crate::search::{IN_LINE, Marks, Root};

#[derive(Clone, Debug, Default)]
pub(super) struct Direct {
    walk: Walk,
    /// For each node, the angle and the cost at which a path leaves it for the goal.
    exits: Marks<(f64, f64)>,
    goal: Point,
    radius: f64,
    /// The length and the last visit of the best path so far.
    best: (f64, u32),
}

impl Direct {
    pub fn begin(
        &mut self,
        arcs: &Arcs,
        radius: f64,
        [starts, goals]: &[Vec<End>; 2],
        goal: Point,
    ) {
        (self.goal, self.radius, self.best) = (goal, radius, (f64::INFINITY, NONE));
        self.walk.reset(arcs.len(), radius);
        self.exits.reset(arcs.len() * 2);
        for end in goals {
            self.exits.set(end.node.reversed().index(), (-end.angle, end.cost));
        }
        for &End { node, angle, cost } in starts {
            let visit = Visit {
                cost,
                node,
                arriving: angle as f32,
                source: Node(0),
                leaving: 0.0,
                parent: NONE,
            };
            self.walk.offer(visit, || arcs.bend(node).0.distance(goal) - radius);
        }
    }

    /// Searches on for about `budget` steps, and deducts them. Returns whether it has finished.
    pub fn run(&mut self, arcs: &Arcs, tangents: &Tangents, budget: &mut usize) -> bool {
        let (goal, radius) = (self.goal, self.radius);
        let estimate = |from: Node, to: Node| {
            let [from, to] = [from, to].map(|node| Root::round(arcs.bend(node), radius));
            to.origin(from.ray_past(to.center, to.reach)).distance(goal) - 1e-6 * radius
        };
        while *budget > 0 {
            let Some(id) = self.walk.next(self.best.0) else { return true };
            let visit = self.walk.visits[id as usize];
            if let Some((angle, cost)) = self.exits.get(visit.node.index())
                && angle >= f64::from(visit.arriving) - IN_LINE
                && visit.cost + cost < self.best.0
            {
                self.best = (visit.cost + cost, id);
            }
            self.walk.expand(id, tangents, |_| true, estimate);
            *budget = budget.saturating_sub(4);
        }
        false
    }

    /// The best path's nodes, from the last to the first.
    pub fn nodes_back(&self) -> impl Iterator<Item = Node> {
        let visit = |id: u32| self.walk.visits.get(id as usize);
        std::iter::successors(visit(self.best.1), move |at| visit(at.parent)).map(|at| at.node)
    }
}

//! Shortest paths over the stored tangents, from one point or from all of one arc.

use std::f64::consts::PI;

use super::arcs::Node;
use super::fan::{Fan, Tangent};
use crate::axis::NONE;
use crate::search::{MOST_TOLL, Marks, Queue, SAME_COST};

/// The end of a path that no other is known to beat.
#[derive(Clone, Copy, Debug)]
pub(super) struct Visit {
    /// The sum of its tangents' costs.
    pub cost: f64,
    pub node: Node,
    pub arriving: f32,
    /// Where it left its source arc. The same for all, if the source is a point.
    pub source: Node,
    pub leaving: f32,
    pub parent: u32,
}

/// A path, measured between its two touching points. Positions on an arc are counter-clockwise
/// distances, the same for both hands.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Span {
    pub length: f64,
    pub from: f32,
    pub to: f32,
}

impl Visit {
    #[inline]
    pub fn span(&self, radius: f64) -> Span {
        let position = |node: Node, angle: f32| (node.hand().sign() * radius) as f32 * angle;
        Span {
            length: self.cost + radius * (f64::from(self.arriving) - f64::from(self.leaving)),
            from: position(self.source, self.leaving),
            to: position(self.node, self.arriving),
        }
    }

    /// Whether every shortest path that holds `other` could as well hold this.
    #[inline]
    fn beats(&self, other: &Self, radius: f64) -> bool {
        let covers = (self.node, self.source) == (other.node, other.source)
            && self.arriving <= other.arriving
            && self.leaving >= other.leaving;
        (covers && self.cost <= other.cost + SAME_COST)
            || self.span(radius).is_shortcut_for(&other.span(radius), radius)
    }
}

impl Span {
    /// Whether `other` is longer than going round both arcs and taking this, by more than
    /// the rounding of the angles and the tolls at both ends.
    #[inline]
    pub fn is_shortcut_for(&self, other: &Self, radius: f64) -> bool {
        let round_arcs = (self.from - other.from).abs() + (self.to - other.to).abs();
        self.length + f64::from(round_arcs) + 2.0 * MOST_TOLL + 1e-5 * radius < other.length
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Walk {
    pub visits: Vec<Visit>,
    /// For each visit, the next older one at its arc, and whether it has been beaten.
    rivals: Vec<(u32, bool)>,
    /// For each arc, the newest visit and the least length.
    reached: Marks<(u32, f64)>,
    queue: Queue,
    radius: f64,
    /// A visit that is this much longer than another at its arc is beaten, wherever they touch.
    hopeless: f64,
}

impl Walk {
    pub fn reset(&mut self, arcs: usize, radius: f64) {
        self.visits.clear();
        self.rivals.clear();
        self.reached.reset(arcs);
        self.queue.clear();
        (self.radius, self.hopeless) = (radius, 2.001 * PI * radius + 2.0 * MOST_TOLL);
    }

    /// Queues a visit, unless it is beaten. `estimate` adds a lower bound for the rest of the way.
    #[inline]
    pub fn offer(&mut self, visit: Visit, estimate: impl FnOnce() -> f64) {
        let length = visit.span(self.radius).length;
        let (newest, least) = self.reached.get(visit.node.arc()).unwrap_or((NONE, f64::INFINITY));
        if length < least + self.hopeless && self.holds_up(&visit, newest) {
            let id = self.visits.len() as u32;
            self.reached.set(visit.node.arc(), (id, least.min(length)));
            self.visits.push(visit);
            self.rivals.push((newest, false));
            self.queue.push((length + estimate()).max(0.0), id);
        }
    }

    /// Compares a visit with the earlier ones at its arc, and marks those that it beats.
    fn holds_up(&mut self, visit: &Visit, mut next: u32) -> bool {
        while let Some((older, is_beaten)) = self.rivals.get_mut(next as usize) {
            let rival = &self.visits[next as usize];
            if rival.beats(visit, self.radius) {
                return false;
            }
            *is_beaten = *is_beaten || visit.beats(rival, self.radius);
            next = *older;
        }
        true
    }

    /// The most promising visit that is left, if it may lead to a path shorter than `limit`.
    #[inline]
    pub fn next(&mut self, limit: f64) -> Option<u32> {
        let mut ids = std::iter::from_fn(|| self.queue.pop_below(limit)).map(|(_, id)| id);
        ids.find(|&id| !self.rivals[id as usize].1)
    }

    /// Offers every way on from a visit that `admit` accepts.
    #[inline]
    pub fn expand(
        &mut self,
        id: u32,
        fan: &Fan,
        admit: impl Fn(&Tangent) -> bool,
        estimate: impl Fn(&Tangent) -> f64,
    ) {
        let from = self.visits[id as usize];
        for tangent in fan.after(from.arriving).filter(|tangent| admit(tangent)) {
            let visit = Visit {
                cost: from.cost + tangent.cost,
                node: tangent.to,
                arriving: tangent.arriving,
                parent: id,
                ..from
            };
            self.offer(visit, || estimate(tangent));
        }
    }
}

//! Leaving circles out of a draft.

use super::cover::Rows;
use super::draft::{Draft, Node, Way};
use crate::Circle;
use crate::circles::hull::Hull;

/// A dead end may be left out if it is at most this many of its mouth's radii deep.
const ALCOVE_DEPTH: f64 = 4.0;

/// A place is a room, and keeps a circle, if it is this many times as wide as every way out.
const ROOM: f64 = 2.5;

/// The rows on which a merge's loss is measured.
const ROWS: usize = 12;

/// A guess is seldom more than this many times too high. So few rows can miss a loss altogether.
const GENEROSITY: f64 = 6.0;

/// A node hands its links to a neighbor, the heir, and is gone.
struct Merge {
    node: usize,
    heir: usize,
    /// The heir's circle and `overhang` afterwards.
    circle: Circle,
    overhang: f64,
    /// The heir's new links, and the circles at their far ends, shrunk to suit.
    ways: Vec<(Way, Circle)>,
}

impl Draft<'_> {
    /// Merges every circle that adds at most `worth` to the area, smallest circles first.
    pub fn thin(&mut self, worth: f64) {
        let mut nodes = self.smallest_first();
        while nodes.iter().any(|&node| self.nodes[node].worth <= worth) {
            for &node in &nodes {
                if self.nodes[node].worth > worth {
                    continue;
                }
                match self.best_merge(node, worth) {
                    Some((merge, loss)) if loss <= worth => self.apply(&merge),
                    best => self.nodes[node].worth = best.map_or(f64::INFINITY, |(_, loss)| loss),
                }
            }
            nodes.retain(|&node| !self.nodes[node].is_merged);
        }
    }

    /// With the area that it loses. That is measured only if the guess is over `worth`.
    fn best_merge(&self, node: usize, worth: f64) -> Option<(Merge, f64)> {
        if self.nodes[node].stands_for > ROOM * self.nodes[self.largest_neighbor(node)].most {
            return None;
        }
        let merges = self.nodes[node].neighbors().filter_map(|heir| self.plan(node, heir));
        let guessed = merges.map(|merge| (self.guess_loss(&merge), merge));
        let (guess, merge) = guessed.min_by(|a, b| a.0.total_cmp(&b.0))?;
        let loss =
            if guess <= worth { guess } else { self.measure_loss(&merge).max(guess / GENEROSITY) };
        Some((merge, loss))
    }

    /// `None` if the merge would cross a wall, or close or narrow a passage.
    fn plan(&self, node: usize, heir: usize) -> Option<Merge> {
        let (gone, kept) = (&self.nodes[node], &self.nodes[heir]);
        let overhang = if gone.ways.len() == 1 { alcove_depth(gone, kept)? } else { 0.0 };
        let overhang = overhang.max(kept.overhang);
        let mut merge = Merge { node, heir, circle: kept.circle, overhang, ways: Vec::new() };
        let mut least = kept.least_without(node);
        for way in gone.ways.iter().filter(|way| way.to != heir) {
            let other = &self.nodes[way.to];
            // Whatever came this way had to stop there, or go on by another.
            let onward = gone.least_without(way.to).max(gone.demand);
            let way = Way { least: way.least.min(onward), ..*way };
            least = least.max(way.least);
            if merge.circle.radius < least
                || kept.neighbors().any(|neighbor| neighbor == way.to)
                || !self.corners.are_outside([gone, kept, other].map(|node| node.circle.center))
            {
                return None;
            }
            let other_least = other.least_without(node).max(way.least);
            let Hull([near, far]) = self.fit([merge.circle, other.circle], [least, other_least])?;
            merge.circle = near;
            merge.ways.push((way, far));
        }
        Some(merge)
    }

    fn apply(&mut self, merge: &Merge) {
        let Merge { node, heir, .. } = *merge;
        let (largest, stands_for) = (self.largest_neighbor(node), self.nodes[node].stands_for);
        self.nodes[largest].stands_for = self.nodes[largest].stands_for.max(stands_for);
        let widest_way = self.nodes[node].least_without(node);
        self.nodes[heir].demand =
            self.nodes[heir].demand.max(self.nodes[node].demand.min(widest_way));
        self.nodes[node].is_merged = true;
        self.nodes[heir].circle = merge.circle;
        self.nodes[heir].overhang = merge.overhang;
        for &(way, circle) in &merge.ways {
            self.nodes[way.to].circle = circle;
            self.link(heir, way);
        }
        for way in std::mem::take(&mut self.nodes[node].ways) {
            self.nodes[way.to].ways.retain(|back| back.to != node);
            self.regrow(way.to);
            for near in self.nodes[way.to].neighbors().chain([way.to]).collect::<Vec<_>>() {
                self.nodes[near].worth = f64::NEG_INFINITY;
            }
        }
    }

    fn largest_neighbor(&self, node: usize) -> usize {
        let by_size = |&a: &usize, &b: &usize| self.nodes[a].most.total_cmp(&self.nodes[b].most);
        self.nodes[node].neighbors().max_by(by_size).unwrap_or(node)
    }

    fn circle_after(&self, merge: &Merge, node: usize) -> Circle {
        let shrunk = merge.ways.iter().find(|(way, _)| way.to == node).map(|&(_, circle)| circle);
        if node == merge.heir { merge.circle } else { shrunk.unwrap_or(self.nodes[node].circle) }
    }

    /// A generous guess: how far the floor's edge moves in, times how long an edge that can be.
    fn guess_loss(&self, merge: &Merge) -> f64 {
        let gone = self.nodes[merge.node].circle;
        let past = |far| Hull([merge.circle, far]).distance(gone.center) + gone.radius;
        let sticks_out = merge.ways.iter().map(|&(_, far)| past(far)).reduce(f64::max);
        let sticks_out = sticks_out.unwrap_or_else(|| past(merge.circle)).max(0.0);
        let losses = self.nodes[merge.node].neighbors().map(|other| {
            let (before, node) = (self.nodes[other].circle, &self.nodes[other]);
            let to = |far: usize| self.nodes[far].circle.center.distance(before.center);
            let edge = node.neighbors().map(to).sum::<f64>() + before.radius;
            let shrinks = before.radius - self.circle_after(merge, other).radius;
            sticks_out * (to(merge.node) + gone.radius) / 2.0 + shrinks * edge
        });
        losses.sum()
    }

    /// The area of the hulls around the merge, before it less after it.
    fn measure_loss(&self, merge: &Merge) -> f64 {
        let gone = &self.nodes[merge.node];
        let hull = |ends: [usize; 2]| Hull(ends.map(|end| self.nodes[end].circle));
        let mut before: Vec<_> = gone.neighbors().map(|other| hull([merge.node, other])).collect();
        let mut after: Vec<_> =
            merge.ways.iter().map(|&(_, far)| Hull([merge.circle, far])).collect();
        after.push(Hull([merge.circle; 2]));
        for other in gone.neighbors() {
            for far in self.nodes[other].neighbors().filter(|&far| far != merge.node) {
                before.push(hull([other, far]));
                after.push(Hull([other, far].map(|end| self.circle_after(merge, end))));
            }
        }
        let changed = before.iter().filter(|hull| !after.contains(hull));
        let bounds = changed.fold(gone.circle.bounds(), |bounds, hull| bounds.union(hull.bounds()));
        let rows = Rows { bounds, count: ROWS };
        rows.area(&before) - rows.area(&after)
    }
}

/// How far the dead end at `leaf` reaches past the rim of `mouth`, if it is only an alcove.
fn alcove_depth(leaf: &Node, mouth: &Node) -> Option<f64> {
    let reach = leaf.circle.center.distance(mouth.circle.center) + leaf.most + leaf.overhang;
    Some(reach - mouth.most).filter(|&depth| depth <= ALCOVE_DEPTH * mouth.most)
}

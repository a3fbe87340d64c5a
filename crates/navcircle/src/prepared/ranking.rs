//! Choosing the next hubs: the arcs that lie on the most paths of a sample.
//!
//! The arcs near a sampled tree's root lie on many of its paths only because it was drawn. So a
//! path counts for an arc by how far along it the arc is (Geisberger, Sanders and Schultes, 2008).

use std::collections::BinaryHeap;

use super::labelling::Tree;
use crate::axis::NONE;
use crate::pace::Pace;

const WHOLE: u64 = 1 << 16;

/// One visit of one tree.
#[derive(Clone, Copy)]
struct Stop {
    arc: u32,
    parent: u32,
    first_child: u32,
    sibling: u32,
    /// The next one at the same arc.
    next_at_arc: u32,
    /// How many arcs its path has.
    depth: u32,
    /// The paths that end here or pass through and are not yet covered, each as [`WHOLE`] divided
    /// by its depth.
    paths: u64,
}

/// Up to `count` arcs. Each is the one that covers the most of what those before it left.
pub(super) async fn most_passed(
    sample: &[Tree],
    arcs: usize,
    count: usize,
    pace: &Pace,
) -> Vec<usize> {
    let mut forest = Forest::new(sample, arcs, pace).await;
    let mut queue: BinaryHeap<(u64, usize)> =
        forest.scores.iter().copied().zip(0..).filter(|entry| entry.0 > 0).collect();
    let mut chosen = Vec::new();
    while let Some((score, arc)) = queue.pop().filter(|_| chosen.len() < count) {
        if score == forest.scores[arc] {
            forest.cover(arc);
            chosen.push(arc);
            pace.spend(forest.stops.len() / count).await;
        } else if forest.scores[arc] > 0 {
            queue.push((forest.scores[arc], arc));
        }
    }
    chosen
}

struct Forest {
    stops: Vec<Stop>,
    /// For each arc, its first stop, and the sum of its stops' paths times their depths.
    firsts: Vec<u32>,
    scores: Vec<u64>,
}

impl Forest {
    async fn new(sample: &[Tree], arcs: usize, pace: &Pace) -> Self {
        let mut stops: Vec<Stop> = Vec::with_capacity(sample.iter().map(Vec::len).sum());
        for tree in sample {
            pace.spend(tree.len()).await;
            let first = stops.len() as u32;
            for visit in tree {
                let parent =
                    if (2..NONE).contains(&visit.parent) { first + visit.parent } else { NONE };
                let depth = stops.get(parent as usize).map_or(1, |parent| parent.depth + 1);
                let (arc, paths) = (visit.node.arc() as u32, WHOLE.div_ceil(depth.into()));
                stops.push(Stop {
                    arc,
                    parent,
                    first_child: NONE,
                    sibling: NONE,
                    next_at_arc: NONE,
                    depth,
                    paths,
                });
            }
        }
        let (mut firsts, mut scores) = (vec![NONE; arcs], vec![0; arcs]);
        for id in (0..stops.len()).rev() {
            let Stop { arc, parent, depth, paths, .. } = stops[id];
            scores[arc as usize] += paths * u64::from(depth);
            stops[id].next_at_arc = std::mem::replace(&mut firsts[arc as usize], id as u32);
            if let Some(parent) = stops.get_mut(parent as usize) {
                parent.paths += paths;
                stops[id].sibling = std::mem::replace(&mut parent.first_child, id as u32);
            }
        }
        Self { stops, firsts, scores }
    }

    /// Takes away every path through an arc.
    fn cover(&mut self, arc: usize) {
        let (mut next, mut below) = (self.firsts[arc], Vec::new());
        while let Some(&Stop { parent, paths, next_at_arc, .. }) = self.stops.get(next as usize) {
            let mut above = parent;
            while let Some(stop) = self.stops.get_mut(above as usize).filter(|_| paths > 0) {
                stop.paths -= paths;
                self.scores[stop.arc as usize] -= paths * u64::from(stop.depth);
                above = stop.parent;
            }
            below.push(next);
            while let Some(id) = below.pop() {
                let stop = &mut self.stops[id as usize];
                let mut child = if stop.paths > 0 { stop.first_child } else { NONE };
                self.scores[stop.arc as usize] -=
                    std::mem::take(&mut stop.paths) * u64::from(stop.depth);
                while child != NONE {
                    below.push(child);
                    child = self.stops[child as usize].sibling;
                }
            }
            next = next_at_arc;
        }
    }
}

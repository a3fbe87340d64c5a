//! Choosing the next hubs: the arcs that lie on the most paths of a sample.
//!
//! The arcs near a sampled tree's root lie on many of its paths only because it was drawn. So a
//! path counts for an arc by how far along it the arc is (Geisberger, Sanders and Schultes, 2008).

use std::collections::BinaryHeap;

use super::labelling::Tree;
use crate::axis::NONE;

const WHOLE: u64 = 1 << 16;

/// One visit of one tree.
#[derive(Clone, Copy)]
struct Twig {
    arc: u32,
    parent: u32,
    first_child: u32,
    sibling: u32,
    /// The next one at the same arc.
    namesake: u32,
    /// How many arcs its path has.
    depth: u32,
    /// The paths that end here or pass through and are not yet covered, each as [`WHOLE`] divided
    /// by its depth.
    paths: u64,
}

/// Up to `count` arcs. Each is the one that covers the most of what those before it left.
pub(super) fn most_passed(sample: &[Tree], arcs: usize, count: usize) -> Vec<usize> {
    let mut forest = Forest::new(sample, arcs);
    let mut queue: BinaryHeap<(u64, usize)> =
        forest.scores.iter().copied().zip(0..).filter(|entry| entry.0 > 0).collect();
    let mut chosen = Vec::new();
    while let Some((score, arc)) = queue.pop().filter(|_| chosen.len() < count) {
        if score == forest.scores[arc] {
            forest.cover(arc);
            chosen.push(arc);
        } else if forest.scores[arc] > 0 {
            queue.push((forest.scores[arc], arc));
        }
    }
    chosen
}

struct Forest {
    twigs: Vec<Twig>,
    /// For each arc, its first twig, and the sum of its twigs' paths times their depths.
    firsts: Vec<u32>,
    scores: Vec<u64>,
}

impl Forest {
    fn new(sample: &[Tree], arcs: usize) -> Self {
        let mut twigs: Vec<Twig> = Vec::with_capacity(sample.iter().map(Vec::len).sum());
        for tree in sample {
            let first = twigs.len() as u32;
            for visit in tree {
                let parent =
                    if (2..NONE).contains(&visit.parent) { first + visit.parent } else { NONE };
                let depth = twigs.get(parent as usize).map_or(1, |parent| parent.depth + 1);
                let (arc, paths) = (visit.node.arc() as u32, WHOLE.div_ceil(depth.into()));
                twigs.push(Twig {
                    arc,
                    parent,
                    first_child: NONE,
                    sibling: NONE,
                    namesake: NONE,
                    depth,
                    paths,
                });
            }
        }
        let (mut firsts, mut scores) = (vec![NONE; arcs], vec![0; arcs]);
        for id in (0..twigs.len()).rev() {
            let Twig { arc, parent, depth, paths, .. } = twigs[id];
            scores[arc as usize] += paths * u64::from(depth);
            twigs[id].namesake = std::mem::replace(&mut firsts[arc as usize], id as u32);
            if let Some(parent) = twigs.get_mut(parent as usize) {
                parent.paths += paths;
                twigs[id].sibling = std::mem::replace(&mut parent.first_child, id as u32);
            }
        }
        Self { twigs, firsts, scores }
    }

    /// Takes away every path through an arc.
    fn cover(&mut self, arc: usize) {
        let (mut next, mut below) = (self.firsts[arc], Vec::new());
        while let Some(&Twig { parent, paths, namesake, .. }) = self.twigs.get(next as usize) {
            let mut above = parent;
            while let Some(twig) = self.twigs.get_mut(above as usize).filter(|_| paths > 0) {
                twig.paths -= paths;
                self.scores[twig.arc as usize] -= paths * u64::from(twig.depth);
                above = twig.parent;
            }
            below.push(next);
            while let Some(id) = below.pop() {
                let twig = &mut self.twigs[id as usize];
                let mut child = if twig.paths > 0 { twig.first_child } else { NONE };
                self.scores[twig.arc as usize] -=
                    std::mem::take(&mut twig.paths) * u64::from(twig.depth);
                while child != NONE {
                    below.push(child);
                    child = self.twigs[child as usize].sibling;
                }
            }
            next = namesake;
        }
    }
}

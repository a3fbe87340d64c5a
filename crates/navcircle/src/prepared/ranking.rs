//! Choosing the next hubs: the arcs that lie on the most paths of a sample.

use std::collections::BinaryHeap;

use super::labelling::Tree;
use crate::axis::NONE;

/// One visit of one tree.
#[derive(Clone, Copy)]
struct Twig {
    arc: u32,
    parent: u32,
    first_child: u32,
    sibling: u32,
    /// The next one at the same arc.
    namesake: u32,
    /// How many paths that are not yet covered end here or pass through.
    paths: u32,
}

/// Up to `count` arcs. Each is the one that covers the most of what those before it left.
pub(super) fn most_passed(sample: &[Tree], arcs: usize, count: usize) -> Vec<usize> {
    let mut forest = Forest::new(sample, arcs);
    let mut queue: BinaryHeap<(u32, usize)> =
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
    /// For each arc, its first twig, and the sum of its twigs' paths.
    firsts: Vec<u32>,
    scores: Vec<u32>,
}

impl Forest {
    fn new(sample: &[Tree], arcs: usize) -> Self {
        let mut twigs = Vec::with_capacity(sample.iter().map(Vec::len).sum());
        for tree in sample {
            let first = twigs.len() as u32;
            twigs.extend(tree.iter().map(|visit| {
                // A root lies on all its tree's paths only because it was drawn, so it has no twigs.
                let parent =
                    if (2..NONE).contains(&visit.parent) { first + visit.parent } else { NONE };
                Twig {
                    arc: visit.node.arc() as u32,
                    parent,
                    first_child: NONE,
                    sibling: NONE,
                    namesake: NONE,
                    paths: 1,
                }
            }));
        }
        let (mut firsts, mut scores) = (vec![NONE; arcs], vec![0; arcs]);
        for id in (0..twigs.len()).rev() {
            let Twig { arc, parent, paths, .. } = twigs[id];
            scores[arc as usize] += paths;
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
                self.scores[twig.arc as usize] -= paths;
                above = twig.parent;
            }
            below.push(next);
            while let Some(id) = below.pop() {
                let twig = &mut self.twigs[id as usize];
                let mut child = if twig.paths > 0 { twig.first_child } else { NONE };
                self.scores[twig.arc as usize] -= std::mem::take(&mut twig.paths);
                while child != NONE {
                    below.push(child);
                    child = self.twigs[child as usize].sibling;
                }
            }
            next = namesake;
        }
    }
}

//! Building hub labels, by pruned landmark labelling (Akiba, Iwata and Yoshida, 2013).
//!
//! Arcs become hubs one after another, the most important first. Each grows a tree of the paths
//! from it that pass no earlier hub, and for which the labels so far know no shortcut. So a
//! shortest path is found in two halves from the earliest hub on it.

use super::arcs::Node;
use super::fan::Fan;
use super::labels::{Entry, Labels};
use super::ranking::most_passed;
use super::walk::{Span, Visit, Walk};
use crate::axis::NONE;
use crate::pace::{Pace, in_one_go};
use crate::random::Random;
use crate::search::Hand;
use crate::threads;

/// Paths from one arc. Parents come before their children, and the arc's own two nodes first.
pub(super) type Tree = Vec<Visit>;

pub(super) struct Labelling<'a> {
    /// By node.
    fans: &'a [Fan],
    radius: f64,
    /// For each arc, its place in the order of hubs, once it has one.
    ranks: Vec<u32>,
    known: Vec<Known>,
    trees: Vec<Tree>,
}

/// The paths to one arc so far.
#[derive(Clone, Default)]
struct Known {
    /// Each one's hub and rough length. Reading these is most of the work, so they stand apart.
    rough: Vec<(u32, f32)>,
    spans: Vec<Span>,
}

#[derive(Default)]
struct Scratch {
    walk: Walk,
    to_root: ToRoot,
    /// For each visit, its index in the tree.
    indices: Vec<u32>,
}

/// By rank, a path from each hub to the root of the tree that is growing.
#[derive(Default)]
struct ToRoot {
    /// Infinite where there is none.
    rough: Vec<f32>,
    spans: Vec<Span>,
}

/// Each round samples trees until they hold this many visits for each arc.
const SAMPLED: usize = 5;

/// The hubs of the first round. Each later one doubles their number.
const FIRST_HUBS: usize = 8;

/// Hubs that grow side by side cannot prune each other, so they are at most this share of all so far.
const BATCHES: usize = 8;

impl<'a> Labelling<'a> {
    /// None if the labels would hold more than `most` entries.
    pub async fn build(fans: &'a [Fan], radius: f64, most: usize, pace: &Pace) -> Option<Labels> {
        let arcs = fans.len() / 2;
        let mut this = Self {
            fans,
            radius,
            ranks: vec![NONE; arcs],
            known: vec![Known::default(); arcs],
            trees: Vec::new(),
        };
        let mut waiting: Vec<usize> = (0..arcs).collect();
        let mut random = Random::new(0);
        (1..arcs).for_each(|last| waiting.swap(last, (random.bits() % (last as u64 + 1)) as usize));
        let (mut scratches, mut tree_size) = (Vec::new(), arcs);
        while !waiting.is_empty() {
            let done = this.trees.len();
            let samples =
                (SAMPLED * arcs).div_ceil(tree_size).next_multiple_of(2).min(waiting.len());
            let sample = this.grow_all(&waiting[..samples], &mut scratches, pace).await;
            tree_size = sample.iter().map(Vec::len).sum::<usize>() / samples;
            // Trees shrink a little faster than hubs are added, which foretells the labels' size.
            let rounds_left = (arcs / done.max(1)).ilog2() as usize;
            if this.entries() + tree_size * done * rounds_left / 2 > most {
                return None;
            }
            let hubs = most_passed(&sample, arcs, done.max(FIRST_HUBS), pace).await;
            for batch in hubs.chunks((done / BATCHES).max(2)) {
                batch
                    .iter()
                    .zip(this.trees.len() as u32..)
                    .for_each(|(&arc, rank)| this.ranks[arc] = rank);
                for tree in this.grow_all(batch, &mut scratches, pace).await {
                    pace.spend(tree.len()).await;
                    this.add(tree);
                }
            }
            waiting.rotate_left(samples);
            waiting.retain(|&arc| this.ranks[arc] == NONE);
        }
        if this.entries() <= most { Some(this.finish(pace).await) } else { None }
    }

    fn entries(&self) -> usize {
        self.trees.iter().map(Vec::len).sum()
    }

    async fn grow_all(
        &self,
        roots: &[usize],
        scratches: &mut Vec<Scratch>,
        pace: &Pace,
    ) -> Vec<Tree> {
        if !pace.is_sliced() {
            return threads::map(roots, scratches, |scratch, &root| {
                in_one_go(self.grow(root, scratch, pace))
            });
        }
        scratches.resize_with(1, Scratch::default);
        let mut trees = Vec::with_capacity(roots.len());
        for &root in roots {
            trees.push(self.grow(root, &mut scratches[0], pace).await);
        }
        trees
    }

    async fn grow(&self, root: usize, scratch: &mut Scratch, pace: &Pace) -> Tree {
        let Scratch { walk, to_root, indices } = scratch;
        walk.reset(self.ranks.len(), self.radius);
        let known = &self.known[root];
        to_root.rough.resize(self.ranks.len(), f32::INFINITY);
        to_root.spans.resize(self.ranks.len(), Span::default());
        for (&(rank, length), &span) in known.rough.iter().zip(&known.spans).rev() {
            (to_root.rough[rank as usize], to_root.spans[rank as usize]) = (length, span);
        }
        let is_later =
            |node: Node| self.ranks[node.arc()] >= self.ranks[root] && node.arc() != root;
        let own = [Hand::Left, Hand::Right].map(|hand| Node::new(root, hand));
        let mut tree = Tree::from(own.map(|node| Visit {
            cost: 0.0,
            node,
            arriving: 0.0,
            source: node,
            leaving: 0.0,
            parent: NONE,
        }));
        for source in own {
            for tangent in
                self.fans[source.index()].tangents.iter().filter(|tangent| is_later(tangent.to))
            {
                let (node, arriving, leaving) = (tangent.to, tangent.arriving, tangent.leaving);
                walk.offer(
                    Visit { cost: tangent.cost, node, arriving, source, leaving, parent: NONE },
                    || 0.0,
                );
            }
        }
        while let Some(id) = walk.next(f64::INFINITY) {
            let visit = walk.visits[id as usize];
            if !self.has_shortcut(&visit, to_root) {
                let parent = if visit.parent == NONE {
                    visit.source.hand() as u32
                } else {
                    indices[visit.parent as usize]
                };
                indices.resize(walk.visits.len(), NONE);
                indices[id as usize] = tree.len() as u32;
                tree.push(Visit { parent, ..visit });
                walk.expand(
                    id,
                    &self.fans[visit.node.index()],
                    |tangent| is_later(tangent.to),
                    |_| 0.0,
                );
            }
            pace.spend(8).await;
        }
        known.rough.iter().for_each(|&(rank, _)| to_root.rough[rank as usize] = f32::INFINITY);
        tree
    }

    #[inline]
    fn has_shortcut(&self, visit: &Visit, to_root: &ToRoot) -> bool {
        let (span, known) = (visit.span(self.radius), &self.known[visit.node.arc()]);
        let length = span.length as f32;
        known.rough.iter().enumerate().rev().any(|(index, &(rank, out))| {
            to_root.rough[rank as usize] + out < length && {
                let (back, out) = (to_root.spans[rank as usize], known.spans[index]);
                let length = back.length + f64::from((back.from - out.from).abs()) + out.length;
                Span { length, from: back.to, to: out.to }.is_shortcut_for(&span, self.radius)
            }
        })
    }

    fn add(&mut self, tree: Tree) {
        let rank = self.trees.len() as u32;
        for visit in &tree[2..] {
            let (known, span) = (&mut self.known[visit.node.arc()], visit.span(self.radius));
            known.rough.push((rank, span.length as f32));
            known.spans.push(span);
        }
        self.trees.push(tree);
    }

    async fn finish(self, pace: &Pace) -> Labels {
        drop(self.known);
        let mut starts = vec![0; self.fans.len() + 1];
        self.trees.iter().flatten().for_each(|visit| starts[visit.node.index() + 1] += 1);
        (1..starts.len()).for_each(|node| starts[node] += starts[node - 1]);
        let mut entries = vec![Entry::default(); starts[starts.len() - 1] as usize];
        let (mut free, mut placed) = (starts.clone(), Vec::new());
        for (rank, tree) in (0..).zip(self.trees) {
            pace.spend(tree.len()).await;
            placed.clear();
            for visit in tree {
                let slot = &mut free[visit.node.index()];
                let parent = placed.get(visit.parent as usize).copied().unwrap_or(NONE);
                entries[*slot as usize] =
                    Entry { cost: visit.cost, hub: rank * 2 + visit.source.hand() as u32, parent };
                placed.push(*slot);
                *slot += 1;
            }
        }
        Labels::new(starts, entries)
    }
}

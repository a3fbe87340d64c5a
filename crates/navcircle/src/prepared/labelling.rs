//! Building hub labels, by pruned landmark labelling (Akiba, Iwata and Yoshida, 2013).
//!
//! Arcs become hubs one after another, the most important first. Each grows a tree of the paths
//! from it that pass no earlier hub, and for which the labels so far know no shortcut. So a
//! shortest path is found in two halves from the earliest hub on it.

use super::arcs::Node;
use super::labels::{Entry, Labels};
use super::ranking::most_passed;
use super::tangents::Tangents;
use super::walk::{Span, Visit, Walk};
use crate::axis::NONE;
use crate::random::Random;
use crate::search::{Hand, Marks};
use crate::threads;

/// Paths from one arc. Parents come before their children, and the arc's own two nodes first.
pub(super) type Tree = Vec<Visit>;

pub(super) struct Labelling<'a> {
    tangents: &'a Tangents,
    radius: f64,
    /// For each arc, its place in the order of hubs, once it has one.
    ranks: Vec<u32>,
    /// For each arc, the paths to it so far, with their hubs' ranks.
    known: Vec<Vec<(u32, Span)>>,
    trees: Vec<Tree>,
}

#[derive(Default)]
struct Scratch {
    walk: Walk,
    /// By rank, the shortest path from each hub to the tree's root.
    to_root: Marks<Span>,
    /// For each visit, its index in the tree.
    indices: Vec<u32>,
}

pub(super) fn knob(name: &str, default: f64) -> f64 {
    std::env::var(name).map_or(default, |v| v.parse().unwrap())
}

impl<'a> Labelling<'a> {
    /// None if the labels would hold more than `most` entries.
    pub fn build(tangents: &'a Tangents, radius: f64, most: usize) -> Option<Labels> {
        let arcs = tangents.starts.len() / 2;
        let mut this = Self {
            tangents,
            radius,
            ranks: vec![NONE; arcs],
            known: vec![Vec::new(); arcs],
            trees: Vec::new(),
        };
        let mut waiting: Vec<usize> = (0..arcs).collect();
        let mut random = Random::new(0);
        (1..arcs).for_each(|last| waiting.swap(last, random.bits() as usize % (last + 1)));
        let (mut scratches, mut entries, mut tree_size) = (Vec::new(), 0, arcs);
        let (mut ts, mut tr, mut tc, mut sampled) = (0.0, 0.0, 0.0, 0);
        while !waiting.is_empty() {
            let t0 = std::time::Instant::now();
            let done = this.trees.len();
            let samples = (knob("SAMPLE", 4.0) as usize * arcs)
                .div_ceil(tree_size)
                .next_multiple_of(2)
                .min(waiting.len());
            let sample = threads::map(&waiting[..samples], &mut scratches, |scratch, &arc| {
                this.grow(arc, scratch)
            });
            tree_size = sample.iter().map(Vec::len).sum::<usize>() / samples;
            sampled += tree_size * samples;
            // Trees shrink about as fast as hubs are added.
            let foreseen = entries + tree_size * done * (arcs / done.max(1)).ilog2() as usize / 2;
            if std::env::var("NAV_DEBUG").is_ok() {
                eprintln!("done {done} entries {entries} tree {tree_size} foreseen {foreseen}");
            }
            if foreseen > most {
                return None;
            }
            ts += t0.elapsed().as_secs_f64();
            let t0 = std::time::Instant::now();
            let hubs = most_passed(
                &sample,
                arcs,
                ((done as f64 * knob("GROW", 1.0)) as usize).max(knob("FIRST", 8.0) as usize),
            );
            tr += t0.elapsed().as_secs_f64();
            let t0 = std::time::Instant::now();
            for batch in hubs.chunks((done / knob("BATCH", 8.0) as usize).max(2)) {
                batch
                    .iter()
                    .zip(this.trees.len() as u32..)
                    .for_each(|(&arc, rank)| this.ranks[arc] = rank);
                for tree in
                    threads::map(batch, &mut scratches, |scratch, &arc| this.grow(arc, scratch))
                {
                    entries += tree.len();
                    this.add(tree);
                }
            }
            tc += t0.elapsed().as_secs_f64();
            waiting.rotate_left(samples);
            waiting.retain(|&arc| this.ranks[arc] == NONE);
        }
        if std::env::var("NAV_TIME").is_ok() {
            eprintln!(
                "\n arcs {arcs} tangents {} entries {entries} sampled {sampled} sample {ts:.3} rank {tr:.3} commit {tc:.3}",
                tangents.list.len()
            );
        }
        (entries <= most).then(|| this.finish())
    }

    fn grow(&self, root: usize, scratch: &mut Scratch) -> Tree {
        let Scratch { walk, to_root, indices } = scratch;
        walk.reset(self.ranks.len(), self.radius);
        to_root.reset(self.ranks.len());
        for &(rank, span) in self.known[root].iter().rev() {
            to_root.set(rank as usize, span);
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
                self.tangents.leaving(source).iter().filter(|tangent| is_later(tangent.to))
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
                walk.expand(id, self.tangents, is_later, |_, _| 0.0);
            }
        }
        tree
    }

    #[inline]
    fn has_shortcut(&self, visit: &Visit, to_root: &Marks<Span>) -> bool {
        let span = visit.span(self.radius);
        self.known[visit.node.arc()].iter().rev().any(|(rank, out)| {
            to_root.get(*rank as usize).is_some_and(|back| {
                let length = back.length + out.length;
                length < span.length && {
                    let length = length + f64::from((back.from - out.from).abs());
                    Span { length, from: back.to, to: out.to }.is_shortcut_for(&span, self.radius)
                }
            })
        })
    }

    fn add(&mut self, tree: Tree) {
        let rank = self.trees.len() as u32;
        for visit in &tree[2..] {
            self.known[visit.node.arc()].push((rank, visit.span(self.radius)));
        }
        self.trees.push(tree);
    }

    fn finish(self) -> Labels {
        drop(self.known);
        let mut starts = vec![0; self.tangents.starts.len()];
        self.trees.iter().flatten().for_each(|visit| starts[visit.node.index() + 1] += 1);
        (1..starts.len()).for_each(|node| starts[node] += starts[node - 1]);
        let mut entries = vec![Entry::default(); starts[starts.len() - 1] as usize];
        let (mut free, mut placed) = (starts.clone(), Vec::new());
        for (rank, tree) in (0..).zip(self.trees) {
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

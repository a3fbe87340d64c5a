//! Hub labels: shortest paths by table look-up.
//!
//! Each node lists some paths that lead to it from important arcs, its hubs. Every shortest path
//! is one such path of its first node, reversed, and one of its last, from the same hub
//! (Cohen, Halperin, Kaplan and Zwick, 2002).

use super::arcs::Node;
use super::ends::End;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Entry {
    pub cost: f64,
    /// Twice the hub's rank, plus the hand that the path leaves it on.
    pub hub: u32,
    /// The entry for the same path without its last tangent.
    pub parent: u32,
}

#[derive(Clone, Debug)]
pub(super) struct Labels {
    /// Where each node's entries begin, and where the last one's end.
    pub starts: Vec<u32>,
    pub entries: Vec<Entry>,
    /// The node of every [`STRIDE`]th entry.
    nodes: Vec<Node>,
}

const STRIDE: usize = 16;

impl Labels {
    pub fn new(starts: Vec<u32>, entries: Vec<Entry>) -> Self {
        let mut nodes = Vec::with_capacity(entries.len().div_ceil(STRIDE));
        for (node, &end) in (0..).zip(&starts[1..]) {
            nodes.resize((end as usize).div_ceil(STRIDE), Node(node));
        }
        Self { starts, entries, nodes }
    }

    /// Lists the nodes of the cheapest path from the start's tangents to the goal's, and returns its
    /// cost. That is added up as if a path could also run backward round an arc, so the caller must
    /// check that it does not. `through` is scratch memory, all infinite before and after.
    pub fn join(
        &self,
        [starts, goals]: &[Vec<End>; 2],
        through: &mut Vec<f64>,
        mut visit: impl FnMut(Node, bool),
    ) -> f64 {
        through.resize(through.len().max(self.starts.len()), f64::INFINITY);
        for end in starts {
            for entry in self.of(end).1 {
                let (least, cost) = (&mut through[entry.hub as usize ^ 1], end.cost + entry.cost);
                *least = if cost < *least { cost } else { *least };
            }
        }
        let mut best = (f64::INFINITY, usize::MAX);
        for end in goals {
            let (first, entries) = self.of(end);
            for (index, entry) in (first..).zip(entries) {
                let cost = through[entry.hub as usize] + (end.cost + entry.cost);
                if cost < best.0 {
                    best = (cost, index);
                }
            }
        }
        let hub = self.entries.get(best.1).map_or(u32::MAX, |entry| entry.hub ^ 1);
        let mut to_hub = (f64::INFINITY, usize::MAX);
        for end in starts {
            let (first, entries) = self.of(end);
            for (index, entry) in (first..).zip(entries) {
                through[entry.hub as usize ^ 1] = f64::INFINITY;
                if entry.hub == hub && end.cost + entry.cost < to_hub.0 {
                    to_hub = (end.cost + entry.cost, index);
                }
            }
        }
        self.nodes_back(to_hub.1).for_each(|node| visit(node.reversed(), false));
        self.nodes_back(best.1).for_each(|node| visit(node, true));
        best.0
    }

    /// The paths that can go on to an end along its tangent, and the first one's index.
    #[inline]
    pub fn of(&self, end: &End) -> (usize, &[Entry]) {
        let node = end.node.reversed().index();
        let (first, last) = (self.starts[node] as usize, self.starts[node + 1] as usize);
        (first, &self.entries[first..last])
    }

    /// An entry's path, from its node back to its hub. The count guards against damaged labels.
    fn nodes_back(&self, entry: usize) -> impl Iterator<Item = Node> {
        let known = |entry: usize| (entry < self.entries.len()).then_some(entry);
        let entries = std::iter::successors(known(entry), move |&entry| {
            known(self.entries[entry].parent as usize)
        });
        entries.take(self.starts.len()).map(|entry| self.node_of(entry))
    }

    fn node_of(&self, entry: usize) -> Node {
        let first = self.nodes[entry / STRIDE];
        let ends = self.starts[first.index() + 1..].iter();
        Node(first.0 + ends.take_while(|&&end| end as usize <= entry).count() as u32)
    }

    pub fn memory(&self) -> usize {
        size_of_val(&*self.starts) + size_of_val(&*self.entries) + size_of_val(&*self.nodes)
    }
}

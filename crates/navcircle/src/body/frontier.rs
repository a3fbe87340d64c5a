//! What the searches for manoeuvres share: hybrid A* (Dolgov, Thrun, Montemerlo and Diebel, 2008)
//! keeps exact poses, but goes on from only one in each cell of a grid of positions and headings.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};
use std::hash::{BuildHasherDefault, Hasher};

use super::course::Place;
use crate::NoPath;

/// Estimates count this many times. A manoeuvre is found far sooner, and may be a little longer.
pub(super) const GREED: f64 = 1.6;

/// The poses that are still to be gone on from, most promising first.
pub(super) struct Frontier<Node> {
    nodes: Vec<Node>,
    queue: BinaryHeap<Reverse<(u64, u32)>>,
    visited: HashSet<u64, BuildHasherDefault<Verbatim>>,
    /// How many more poses may be gone on from.
    pub budget: usize,
}

impl<Node: Copy> Frontier<Node> {
    pub fn new(budget: usize) -> Self {
        Self { nodes: Vec::new(), queue: BinaryHeap::new(), visited: HashSet::default(), budget }
    }

    /// Returns its index.
    pub fn push(&mut self, node: Node, cost: f64, estimate: f64) -> u32 {
        // Numbers that are not negative are in the order of their bits.
        let rank = (cost + GREED * estimate).max(0.0).to_bits();
        self.queue.push(Reverse((rank, self.nodes.len() as u32)));
        self.nodes.push(node);
        self.nodes.len() as u32 - 1
    }

    /// The next node and its index, or why there is none.
    pub fn pop(&mut self) -> Result<(u32, Node), NoPath> {
        let Reverse((_, index)) = self.queue.pop().ok_or(NoPath::Unreachable)?;
        if self.budget == 0 { Err(NoPath::SearchLimit) } else { Ok((index, self.node(index))) }
    }

    pub fn node(&self, index: u32) -> Node {
        self.nodes[index as usize]
    }

    pub fn has_visited(&self, cell: Cell) -> bool {
        self.visited.contains(&cell.0)
    }

    /// Says whether this is the first visit to the cell.
    pub fn visit(&mut self, cell: Cell) -> bool {
        let is_first = self.visited.insert(cell.0);
        self.budget = self.budget.saturating_sub(usize::from(is_first));
        is_first
    }
}

/// A hash of the whole numbers that name a cell.
#[derive(Clone, Copy)]
pub(super) struct Cell(u64);

impl Cell {
    /// The cell of a place, where cells are `size` across and about `turn` radians wide.
    pub fn new(place: Place, size: f64, turn: f64) -> Self {
        let Place { at, facing } = place;
        let measures = [size, at.x / size, at.y / size, facing.x / turn, facing.y / turn];
        measures[1..].iter().fold(Self(size.to_bits()), |cell, &measure| cell.and(measure))
    }

    /// Divides the cell by one more measure, rounded to a whole number.
    pub fn and(self, measure: f64) -> Self {
        let whole = (measure + 0.5_f64.copysign(measure)) as i64 as u64;
        let mixed = (self.0 ^ whole).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        Self(mixed ^ mixed >> 29)
    }
}

/// A cell is a hash already.
#[derive(Default)]
struct Verbatim(u64);

impl Hasher for Verbatim {
    fn finish(&self) -> u64 {
        self.0
    }

    fn write(&mut self, bytes: &[u8]) {
        self.0 = bytes.iter().fold(self.0, |hash, &byte| hash << 8 | u64::from(byte));
    }

    fn write_u64(&mut self, cell: u64) {
        self.0 = cell;
    }
}

//! A* over the posts of a chart's gates.
//!
//! Each square that the search comes to gets a row of slots, one for each such post. A slot stands
//! for arriving at its post across that square. Its twin is the same post in the square beyond.

use std::sync::Arc;

use crate::Point;
use crate::axis::NONE;
use crate::geometry::Storey;
use crate::search::Queue;
use crate::terrain::border::by_place;
use crate::terrain::chart::{Bound, Chart, Marks, Square, Table};

#[derive(Clone, Debug, Default)]
pub(in crate::terrain) struct Wave {
    squares: Vec<Opened>,
    /// Indices into `squares`, in their order.
    index: Vec<(Square, usize)>,
    /// These stand apart from the slots, since reading them is most of the work.
    costs: Vec<f64>,
    slots: Vec<Slot>,
    queue: Queue,
    /// Where to steer, and what the landmarks tell of the way there.
    pub aim: Option<(Point, Option<Bound>)>,
}

#[derive(Clone, Debug)]
struct Opened {
    table: Arc<Table>,
    first: usize,
    first_mark: Option<usize>,
}

#[derive(Clone, Copy, Debug)]
struct Slot {
    square: u32,
    twin: u32,
    /// The slot that the way across the square set out from.
    parent: u32,
    /// At most the cost that is left. It is negative until it is needed.
    left: f32,
    is_waiting: bool,
}

impl Wave {
    pub fn clear(&mut self) {
        self.squares.clear();
        self.index.clear();
        self.costs.clear();
        self.slots.clear();
        self.queue.clear();
    }

    pub fn len(&self) -> usize {
        self.slots.len()
    }

    /// The table of the square that holds `point`, and its first slot.
    pub fn open<'a>(
        &mut self,
        chart: &'a Chart,
        point: Point,
        storey: Storey,
    ) -> (&'a Table, usize) {
        let table = chart.table_at(point, storey);
        match self.index.binary_search_by_key(&table.square, |entry| entry.0) {
            Ok(found) => (table, self.squares[self.index[found].1].first),
            Err(place) => {
                let (first, square) = (self.len(), self.squares.len() as u32);
                let slot = Slot { square, twin: NONE, parent: NONE, left: -1.0, is_waiting: false };
                self.slots.resize(first + table.outer, slot);
                self.costs.resize(first + table.outer, f64::INFINITY);
                self.index.insert(place, (table.square, self.squares.len()));
                let first_mark = chart.landmarks.get().and_then(|all| all.first_of(table.square));
                self.squares.push(Opened { table: Arc::clone(table), first, first_mark });
                (table, first)
            }
        }
    }

    /// The table of a slot, and the index of its post there.
    #[inline]
    pub fn post(&self, slot: usize) -> (&Table, usize) {
        let square = &self.squares[self.slots[slot].square as usize];
        (&square.table, slot - square.first)
    }

    #[inline]
    pub fn point(&self, slot: usize) -> Point {
        let (table, post) = self.post(slot);
        table.posts[post].point
    }

    #[inline]
    pub fn marks<'a>(&self, chart: &'a Chart, slot: usize) -> Option<&'a Marks> {
        let square = &self.squares[self.slots[slot].square as usize];
        chart.landmarks.get()?.marks.get(square.first_mark? + slot - square.first)
    }

    /// The slot in the same square that the way to `slot` came in by.
    pub fn entry_to(&self, slot: usize) -> Option<usize> {
        Some(self.slots[slot].parent).filter(|&parent| parent != NONE).map(|parent| parent as usize)
    }

    /// For a slot that the search came in by.
    pub fn twin_of(&self, entry: usize) -> usize {
        self.slots[entry].twin as usize
    }

    /// Of two ways that cost the same, the one from the lesser point holds. So the path does not
    /// depend on the order of the search.
    #[inline]
    pub fn offer(&mut self, chart: &Chart, slot: usize, cost: f64, parent: u32) {
        if cost == self.costs[slot] {
            let rival = self.slots[slot].parent;
            let place = |slot: u32| self.point(slot as usize);
            if rival != NONE && parent != NONE && by_place(place(parent), place(rival)).is_lt() {
                self.slots[slot].parent = parent;
            }
            return;
        }
        if self.slots[slot].left < 0.0 {
            self.slots[slot].left = self.least_left(chart, slot) as f32;
        }
        let entry = &mut self.slots[slot];
        (self.costs[slot], entry.parent, entry.is_waiting) = (cost, parent, true);
        self.queue.push(cost + f64::from(entry.left), slot as u32);
    }

    /// Goes on from the most promising post, if that may lead to a path below `limit`. Returns its
    /// slot and, if that has led into the next square, its twin and their cost.
    #[inline]
    pub fn advance(&mut self, chart: &Chart, limit: f64) -> Option<(usize, Option<(usize, f64)>)> {
        let slot = self.queue.pop_below(limit)?.1 as usize;
        if !std::mem::take(&mut self.slots[slot].is_waiting) {
            return Some((slot, None));
        }
        let cost = self.costs[slot];
        let Some(entry) = self.twin(chart, slot).filter(|&twin| cost < self.costs[twin]) else {
            return Some((slot, None));
        };
        (self.costs[entry], self.slots[entry].is_waiting) = (cost, false);
        let square = self.slots[entry].square as usize;
        let (first, outer) = (self.squares[square].first, self.squares[square].table.outer);
        // Few ways are any good. Noting them in bits first keeps branches out of the long loop.
        for start in (0..outer).step_by(64) {
            let row = &self.squares[square].table.row(entry - first)[start..outer.min(start + 64)];
            let ways = row.iter().zip(&self.costs[first + start..first + start + row.len()]).rev();
            let is_good =
                |across: f32, known: f64| (cost + f64::from(across) <= known) & (across < f32::MAX);
            let mut good = ways.fold(0u64, |bits, (&a, &b)| bits << 1 | u64::from(is_good(a, b)));
            while good != 0 {
                let post = start + good.trailing_zeros() as usize;
                let across = self.squares[square].table.row(entry - first)[post];
                self.offer(chart, first + post, cost + f64::from(across), entry as u32);
                good &= good - 1;
            }
        }
        Some((slot, Some((entry, cost))))
    }

    /// The cost from one slot's post to all that can be reached.
    pub fn flood(&mut self, chart: &Chart, from: usize) -> Vec<(usize, f64)> {
        let (table, post) = self.post(from);
        let across: Vec<f32> = table.row(post)[..table.outer].to_vec();
        for (slot, cost) in (from - post..).zip(across).filter(|way| way.1.is_finite()) {
            self.offer(chart, slot, if slot == from { 0.0 } else { cost.into() }, NONE);
        }
        let mut reached = Vec::new();
        while let Some((slot, _)) = self.advance(chart, f64::INFINITY) {
            let both = [slot, self.twin(chart, slot).unwrap_or(slot)];
            let cost = self.costs[both[0]].min(self.costs[both[1]]);
            reached.extend(both.map(|slot| (slot, cost)));
        }
        reached.iter().for_each(|&(slot, _)| self.costs[slot] = f64::INFINITY);
        reached
    }

    #[inline]
    fn twin(&mut self, chart: &Chart, slot: usize) -> Option<usize> {
        if self.slots[slot].twin == NONE {
            let (table, post) = self.post(slot);
            let gate = table.gates.iter().find(|gate| gate.posts.contains(&post))?.clone();
            let (own, first) = (table.square, slot - (post - gate.posts.start));
            let (beyond, other) = self.open(chart, gate.beyond.center(), gate.beyond.storey);
            let back = beyond.gates.iter().find(|gate| gate.beyond == own)?;
            debug_assert_eq!(back.posts.len(), gate.posts.len());
            for (a, b) in
                (first..).take(gate.posts.len()).zip(back.posts.clone().map(|it| other + it))
            {
                (self.slots[a].twin, self.slots[b].twin) = (b as u32, a as u32);
            }
        }
        Some(self.slots[slot].twin as usize).filter(|&twin| twin < self.len())
    }

    #[inline]
    fn least_left(&self, chart: &Chart, slot: usize) -> f64 {
        let Some((goal, bound)) = &self.aim else { return 0.0 };
        let straight = self.point(slot).distance(*goal) * (1.0 - 1e-5);
        let marks = bound.as_ref().zip(self.marks(chart, slot));
        marks.map_or(straight, |(bound, marks)| bound.at(marks).max(straight))
    }
}

//! The priority queue of the searches.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// Numbers, cheapest first. Costs are not negative, so their bits order as they do.
#[derive(Clone, Debug, Default)]
pub(crate) struct Queue(BinaryHeap<Reverse<u64>>);

impl Queue {
    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// The cost is rounded down to an `f32`, which keeps a lower bound a lower bound, and makes
    /// an entry one word. Of equal costs the latest comes first.
    #[inline]
    pub fn push(&mut self, cost: f64, item: u32) {
        let cost = (cost * (1.0 - f64::from(f32::EPSILON))) as f32;
        self.0.push(Reverse(u64::from(cost.to_bits()) << 32 | u64::from(!item)));
    }

    /// The cost of the cheapest: infinite if there is none.
    #[inline]
    pub fn least(&self) -> f64 {
        let cost = |entry: &Reverse<u64>| f64::from(f32::from_bits((entry.0 >> 32) as u32));
        self.0.peek().map_or(f64::INFINITY, cost)
    }

    /// The cheapest, if it costs less than `limit`.
    #[inline]
    pub fn pop_below(&mut self, limit: f64) -> Option<(f64, u32)> {
        let Reverse(entry) = self.0.pop()?;
        let cost = f64::from(f32::from_bits((entry >> 32) as u32));
        (cost < limit).then_some((cost, !(entry as u32)))
    }
}

//! What the rest of a journey costs at least, after each jump.
//!
//! This is Dijkstra's search backward from the goal, with every walk at its lower bound. With a
//! table those are nearly exact, so the journey's own search goes straight along the best way.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::Agent;
use super::journey::Ends;
use super::leg::Ground;
use super::network::{Linked, Network, least_between};
use crate::prepared::{Signpost, Surveyor};

#[derive(Clone, Debug, Default)]
pub(super) struct Estimate {
    /// For each hop, the walk from the start to its entrance, and that from its exit to the goal.
    pub walks: [Vec<f64>; 2],
    /// For each hop, the cheapest way found from its exit.
    rest: Vec<f64>,
    /// The bits of what a way costs from a hop's entrance, and the hop.
    queue: BinaryHeap<Reverse<(u64, usize)>>,
    /// Every hop that has not been settled costs at least this from its entrance.
    horizon: f64,
    /// The cheapest way found from the start.
    pub best: f64,
    /// How many times that it searches on to, as bounds that are loose fall short of the true cost.
    beyond: f64,
    /// No walk costs less than its length times this.
    pub least_factor: f64,
    surveyor: Surveyor,
    posts: [Signpost; 2],
}

impl Estimate {
    /// Returns a bound for walking all the way.
    pub fn begin(
        &mut self,
        Linked { network, spots, parts, is_walkable }: &Linked,
        ground: Ground,
        ends: &Ends,
    ) -> f64 {
        let factor = ground.chart.map_or(1.0, |chart| chart.least_factor());
        for list in self.walks.iter_mut().chain([&mut self.rest]) {
            list.clear();
            list.resize(network.hops.len(), f64::INFINITY);
        }
        let is_tight = network.table.is_some() && ground.atlas.is_some_and(|it| it.is_exact);
        (self.least_factor, self.beyond) = (factor, if is_tight { 1.0 } else { 2.0 });
        let mut direct = least_between(ends.points[0], ends.points[1]);
        let (first, last) = (network.leaving(parts[0]), network.arriving_in(parts[1]));
        let Self { walks: [to_entry, from_exit], surveyor, posts, .. } = self;
        if let Some(table) = &network.table {
            let (atlas, scale) = (&*table.atlas, ends.frame.step * factor);
            (0..2).for_each(|end| surveyor.put_up(atlas, &spots[end], &mut posts[end]));
            let mut measure = |end, hops: &mut dyn Iterator<Item = usize>, walks: &mut [f64]| {
                let hop = std::cell::Cell::new(0);
                let others = hops.inspect(|&it| hop.set(it)).map(|it| table.post(it, end));
                surveyor.measure(atlas, &posts[end], others, |it| walks[hop.get()] = it * scale);
            };
            measure(0, &mut { first }, to_entry);
            measure(1, &mut last.clone(), from_exit);
            if *is_walkable {
                let goal = [&posts[1]].into_iter();
                surveyor.measure(atlas, &posts[0], goal, |it| direct = it * ends.frame.step);
            }
        } else {
            let jump = |hop: usize| &network.hops[hop].hop.jump;
            for hop in first {
                to_entry[hop] = least_between(ends.points[0], jump(hop).from) * factor;
            }
            for hop in last.clone() {
                from_exit[hop] = least_between(jump(hop).to, ends.points[1]) * factor;
            }
        }
        self.best = if *is_walkable { direct * factor } else { f64::INFINITY };
        self.queue.clear();
        last.for_each(|hop| self.offer(network, hop, self.walks[1][hop]));
        self.horizon = 0.0;
        self.best
    }

    /// Searches on for about `budget` steps, and deducts them. Returns whether it has finished.
    pub fn run(&mut self, network: &Network, agent: Agent, budget: &mut usize) -> bool {
        while self.horizon < self.best * self.beyond {
            if *budget == 0 {
                return false;
            }
            let Some(Reverse((bits, hop))) = self.queue.pop() else {
                self.horizon = f64::INFINITY;
                break;
            };
            let (cost, way, factor) = (f64::from_bits(bits), &network.hops[hop], self.least_factor);
            self.horizon = cost;
            if cost > way.hop.jump.cost + self.rest[hop] || !agent.may_take(&way.hop.jump) {
                continue;
            }
            self.best = self.best.min(self.walks[0][hop] + cost);
            let mut reach_from = |feeder: usize, walk: f64| {
                if walk * factor + cost < self.rest[feeder] {
                    self.offer(network, feeder, walk * factor + cost);
                }
            };
            let feeders = way.feeders.clone();
            match &network.table {
                Some(table) => feeders
                    .zip(&table.walks[hop])
                    .for_each(|(it, &walk)| reach_from(it, walk.into())),
                None => feeders.for_each(|it| reach_from(it, network.least_walk(it, hop))),
            }
            *budget = budget.saturating_sub(1 + way.feeders.len() / 16);
        }
        true
    }

    /// Once it has finished: what the way from a hop's exit to the goal costs at least.
    pub fn after(&self, network: &Network, hop: usize) -> f64 {
        self.rest[hop].min((self.horizon - network.hops[hop].hop.jump.cost).max(0.0))
    }

    fn offer(&mut self, network: &Network, hop: usize, rest: f64) {
        self.rest[hop] = rest;
        self.queue.push(Reverse(((network.hops[hop].hop.jump.cost + rest).to_bits(), hop)));
    }
}

//! What the rest of a journey costs at least, after each jump.
//!
//! This is Dijkstra's search backward from the goal, with every walk at its lower bound. With a
//! table those are nearly exact, so the journey's own search goes straight along the best way.
//! Without one they are straight lines, or, among many jumps, a [`Scout`] does the work.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use wide::f32x8;

use super::journey::Ends;
use super::leg::Ground;
use super::network::{Linked, Network, least_between};
use super::scout::Scout;
use crate::prepared::{Signpost, Surveyor};

/// With more hops than this, a spread is quicker than the walks that straight lines cannot rule out.
const FEW_HOPS: usize = 32;

/// Takes off what sums in `f32` may have gained. Those fit twice as many in a vector.
const ROUNDED: f64 = 1.0 - 2e-5;

#[derive(Clone, Debug, Default)]
pub(super) struct Estimate {
    /// For each hop, the walk from the start to its entrance, and that from its exit to the goal.
    walks: [Vec<f64>; 2],
    /// The walk from the start to the goal.
    direct: f64,
    /// For each hop, the cheapest way found from its exit.
    rest: Vec<f32>,
    /// For each hop its own cost, or infinity once it is settled.
    fares: Vec<f32>,
    /// The cheapest open hop into each part: the bits of what it costs from its entrance, and the hop.
    queue: BinaryHeap<Reverse<(u32, usize)>>,
    /// Every hop that has not been settled costs at least this from its entrance.
    horizon: f64,
    /// The cheapest way found from the start.
    best: f64,
    /// How many times that it searches on to, as bounds that are loose fall short of the true cost.
    beyond: f64,
    /// No walk costs less than its length times this.
    least_factor: f64,
    /// The network's number for the part that the start is in.
    first_part: u32,
    scout: Scout,
    surveyor: Surveyor,
    posts: [Signpost; 2],
}

impl Estimate {
    pub fn begin(
        &mut self,
        Linked { network, spots, parts, is_walkable }: &Linked,
        ground: Ground,
        ends: &Ends,
    ) {
        let factor = ground.chart.map_or(1.0, |chart| chart.least_factor());
        self.rest.clear();
        self.rest.resize(network.hops.len(), f32::INFINITY);
        for list in &mut self.walks {
            list.clear();
            list.resize(network.hops.len(), f64::INFINITY);
        }
        self.first_part = parts[0];
        let is_tight = network.table.is_some() && ground.atlas.is_some_and(|it| it.is_exact);
        (self.least_factor, self.beyond) = (factor, if is_tight { 1.0 } else { 2.0 });
        if is_scouted(network) {
            self.horizon = f64::INFINITY;
            return self.scout.begin(network, ground, ends, factor);
        }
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
        self.fares.clear();
        self.fares.extend(
            network.hops.iter().map(|way| way.hop.jump).map(|jump| {
                if ends.agent.may_take(&jump) { jump.cost as f32 } else { f32::INFINITY }
            }),
        );
        last.clone().for_each(|hop| self.rest[hop] = self.walks[1][hop] as f32);
        self.queue_cheapest(last);
        (self.horizon, self.direct) = (0.0, self.best);
    }

    /// Searches on for about `budget` steps, and deducts them. Returns whether it has finished.
    pub fn run(
        &mut self,
        network: &Network,
        ground: Ground,
        ends: &Ends,
        budget: &mut usize,
    ) -> bool {
        if is_scouted(network) {
            let has_finished = self.scout.run(ground, &ends.spots[0], budget);
            for (rest, way) in self.rest.iter_mut().zip(&network.hops).filter(|_| has_finished) {
                *rest = self.scout.least(ground, &way.hop.exit) as f32;
            }
            return has_finished;
        }
        while self.horizon < self.best * self.beyond {
            if *budget == 0 {
                return false;
            }
            let Some(Reverse((bits, hop))) = self.queue.pop() else {
                self.horizon = f64::INFINITY;
                break;
            };
            let (cost, way) = (f32::from_bits(bits), &network.hops[hop]);
            if cost != self.fares[hop] + self.rest[hop] {
                continue;
            }
            (self.horizon, self.fares[hop]) = (cost.into(), f32::INFINITY);
            self.best = self.best.min(self.walks[0][hop] + self.horizon);
            let (feeders, factor) = (way.feeders.clone(), self.least_factor as f32);
            let rests = self.rest[feeders.clone()].iter_mut();
            let offer = |(rest, walk): (&mut f32, f32)| *rest = lesser(*rest, walk * factor + cost);
            match &network.table {
                Some(table) => rests.zip(table.walks[hop].iter().copied()).for_each(offer),
                None => rests
                    .zip(feeders.clone().map(|it| network.least_walk(it, hop) as f32))
                    .for_each(offer),
            }
            self.queue_cheapest(feeders);
            self.queue_cheapest(network.arriving_in(way.parts[1]));
            *budget = budget.saturating_sub(1 + way.feeders.len() / 16);
        }
        true
    }

    /// Once it has finished: what the way from a hop's exit to the goal costs at least.
    pub fn after(&self, network: &Network, hop: usize) -> f64 {
        let unsettled = self.horizon * ROUNDED - network.hops[hop].hop.jump.cost;
        (f64::from(self.rest[hop]) * ROUNDED).min(unsettled.max(0.0))
    }

    /// Lists the hops that can be walked to from a hop's exit, or from the start, and then the goal,
    /// each with what that walk costs at least. Getting there has cost `so_far`.
    pub fn list_walks(
        &mut self,
        (network, ground, ends): (&Network, Ground, &Ends),
        (from, so_far): (usize, f64),
        walks: &mut Vec<(usize, f64)>,
    ) {
        let (hop, goal) = (network.hops.get(from), network.hops.len());
        walks.clear();
        let onward = network.leaving(hop.map_or(self.first_part, |way| way.parts[1]));
        let allowed = onward.filter(|&to| ends.agent.may_take(&network.hops[to].hop.jump));
        walks.extend(allowed.chain([goal]).map(|to| (to, 0.0)));
        if is_scouted(network) {
            self.scout.set_out(ground, hop.map_or(ends.spots[0], |way| way.hop.exit), so_far);
        }
        for (to, least) in walks {
            *least = match (hop, network.hops.get(*to)) {
                (_, to) if is_scouted(network) => {
                    self.scout.least(ground, to.map_or(&ends.spots[1], |way| &way.hop.entry))
                }
                (None, None) => self.direct,
                (None, Some(_)) => self.walks[0][*to],
                (Some(_), None) => self.walks[1][from],
                (Some(_), Some(_)) => network.least_walk(from, *to) * self.least_factor,
            };
        }
    }

    /// Every walk within a part is an edge, so a scan is quicker than a queue of all its hops.
    fn queue_cheapest(&mut self, hops: Range<usize>) {
        let (fares, rests) = (&self.fares[hops.clone()], &self.rest[hops.clone()]);
        let [(whole_fares, _), (whole_rests, _)] = [fares, rests].map(<[f32]>::as_chunks::<8>);
        let chunks = whole_fares.iter().zip(whole_rests);
        let lanes = chunks.fold(f32x8::splat(f32::INFINITY), |least, (&fare, &rest)| {
            least.fast_min(f32x8::new(fare) + f32x8::new(rest))
        });
        let costs = fares.iter().zip(rests).map(|(fare, rest)| fare + rest);
        let others = costs.clone().skip(8 * whole_fares.len());
        let least = others.chain(lanes.to_array()).fold(f32::INFINITY, lesser);
        if least.is_finite() {
            let hop = hops.start + costs.take_while(|&cost| cost != least).count();
            self.queue.push(Reverse((least.to_bits(), hop)));
        }
    }
}

#[inline]
fn lesser(a: f32, b: f32) -> f32 {
    if b < a { b } else { a }
}

fn is_scouted(network: &Network) -> bool {
    network.table.is_none() && network.hops.len() > FEW_HOPS
}

//! The cheapest way that may take jumps: A* over the jumps, with walks for edges.
//!
//! A walk is first queued at the length of the straight line, and only searched for when that is
//! the cheapest thing left. Without jumps, this is just one walk.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use super::leg::{Ground, Leg};
use super::reach::Hop;
use crate::axis::Spot;
use crate::frame::Frame;
use crate::search::Route;
use crate::{Path, Piece, Point};

/// The two ends of a journey, in the level's units and located.
#[derive(Clone, Copy, Debug)]
pub(super) struct Ends {
    pub points: [Point; 2],
    pub spots: [Spot; 2],
    pub radius: f64,
    pub frame: Frame,
}

/// Stops are numbered as the hops. One past the last stands for the start where a walk leaves it,
/// and for the goal where a walk leads to it.
#[derive(Clone, Debug, Default)]
pub(super) struct Journey {
    pub leg: Leg,
    pub route: Route,
    pub hops: Vec<Hop>,
    stops: Vec<Stop>,
    /// Those of the walks that have been found.
    pieces: Vec<Piece>,
    /// No walk costs less than its length times this.
    least_factor: f64,
    /// The bits of a lower bound for the whole journey, a stop, and the stop to walk to it from.
    /// Without that, the best way found to the stop is ready to be settled.
    queue: BinaryHeap<Reverse<(u64, usize, Option<usize>)>>,
    /// The walk that `leg` is searching for.
    walking: Option<(usize, usize)>,
    /// No journey that still has a jump to take ends for less than this.
    least_by_jump: f64,
    scratch: Path,
}

#[derive(Clone, Debug)]
struct Stop {
    /// Of the best way so far, with the stop's own jump.
    cost: f64,
    previous: usize,
    pieces: Range<usize>,
    is_settled: bool,
}

impl Journey {
    /// `hops` must be filled first.
    pub fn begin(&mut self, ground: Ground, ends: &Ends) {
        if self.hops.is_empty() {
            return self.leg.begin(ground, &ends.spots);
        }
        let unreached = Stop { cost: f64::INFINITY, previous: 0, pieces: 0..0, is_settled: false };
        self.stops.clear();
        self.stops.resize(self.hops.len() + 1, unreached);
        self.pieces.clear();
        self.least_factor = ground.chart.map_or(1.0, |chart| chart.least_factor());
        self.queue.clear();
        self.walking = None;
        let last_jumps =
            self.hops.iter().map(|hop| hop.jump.cost + self.least(hop.jump.to, ends.points[1]));
        self.least_by_jump = last_jumps.fold(f64::INFINITY, f64::min);
        self.queue_walks(self.hops.len(), ground, ends);
    }

    /// Searches on for about `budget` steps. Once it has finished, tells whether there is a way,
    /// and draws that into `path`.
    pub fn run(
        &mut self,
        ground: Ground,
        ends: &Ends,
        mut budget: usize,
        path: &mut Path,
    ) -> Option<bool> {
        let goal = self.hops.len();
        if goal == 0 {
            let is_found = self.leg.run(ground, &mut budget)?;
            if is_found {
                self.leg.draw(&mut self.route, ends, ends.points[1], path);
                ground.survey(path);
            }
            return Some(is_found);
        }
        while budget > 0 {
            if let Some((from, to)) = self.walking {
                if self.leg.run(ground, &mut budget)? {
                    self.note_walk(from, to, ground, ends);
                }
                self.walking = None;
            }
            let Some(Reverse((bound, to, from))) = self.queue.pop() else { return Some(false) };
            let is_useless = self.stops[to].is_settled
                || f64::from_bits(bound) > self.stops[to].cost + self.least_from(to, ends);
            match from {
                _ if is_useless => {}
                Some(from) => {
                    self.leg.begin(ground, &[self.exit(from, ends).1, self.entry(to, ends).1]);
                    self.walking = Some((from, to));
                    budget = budget.saturating_sub(Self::STEPS_TO_BEGIN);
                }
                None if to == goal => {
                    self.draw(goal, path);
                    ground.survey(path);
                    return Some(true);
                }
                None => {
                    self.stops[to].is_settled = true;
                    self.queue_walks(to, ground, ends);
                }
            }
        }
        None
    }

    /// What beginning a walk counts as: its ends find their tangents at once.
    const STEPS_TO_BEGIN: usize = 200;

    fn exit(&self, stop: usize, ends: &Ends) -> (Point, Spot, f64) {
        match self.hops.get(stop) {
            Some(hop) => (hop.jump.to, hop.exit, self.stops[stop].cost),
            None => (ends.points[0], ends.spots[0], 0.0),
        }
    }

    fn entry(&self, stop: usize, ends: &Ends) -> (Point, Spot, f64) {
        self.hops.get(stop).map_or((ends.points[1], ends.spots[1], 0.0), |hop| {
            (hop.jump.from, hop.entry, hop.jump.cost)
        })
    }

    fn least(&self, from: Point, to: Point) -> f64 {
        from.distance(to) * self.least_factor
    }

    fn least_from(&self, stop: usize, ends: &Ends) -> f64 {
        self.hops
            .get(stop)
            .map_or(0.0, |hop| self.least(hop.jump.to, ends.points[1]).min(self.least_by_jump))
    }

    fn queue_walks(&mut self, from: usize, ground: Ground, ends: &Ends) {
        let (start, start_spot, so_far) = self.exit(from, ends);
        for to in 0..self.stops.len() {
            let (end, end_spot, jump) = self.entry(to, ends);
            let least = so_far + self.least(start, end) + jump;
            if least < self.stops[to].cost
                && !self.stops[to].is_settled
                && !ground.is_cut_off(&[start_spot, end_spot])
            {
                self.queue.push(Reverse((
                    (least + self.least_from(to, ends)).to_bits(),
                    to,
                    Some(from),
                )));
            }
        }
    }

    fn note_walk(&mut self, from: usize, to: usize, ground: Ground, ends: &Ends) {
        let ((start, _, so_far), (end, _, jump)) = (self.exit(from, ends), self.entry(to, ends));
        self.scratch.restart(start);
        self.leg.draw(&mut self.route, ends, end, &mut self.scratch);
        ground.survey(&mut self.scratch);
        let cost = so_far + self.scratch.cost() + jump;
        if cost < self.stops[to].cost {
            let pieces = self.pieces.len()..self.pieces.len() + self.scratch.pieces().len();
            self.pieces.extend(self.scratch.pieces());
            self.stops[to] = Stop { cost, previous: from, pieces, is_settled: false };
            self.queue.push(Reverse(((cost + self.least_from(to, ends)).to_bits(), to, None)));
        }
    }

    fn draw(&self, stop: usize, path: &mut Path) {
        let Stop { previous, ref pieces, .. } = self.stops[stop];
        if previous < self.hops.len() {
            self.draw(previous, path);
        }
        self.pieces[pieces.clone()].iter().for_each(|&piece| path.push(piece));
        if let Some(Hop { jump, .. }) = self.hops.get(stop) {
            path.push(Piece::Jump { from: jump.from, to: jump.to, cost: jump.cost, tag: jump.tag });
        }
    }
}

//! The cheapest way that may take jumps: A* over the jumps, with walks for edges.
//!
//! A walk is first queued at a lower bound, and only searched for when that is the cheapest thing
//! left. Bounds depend on the caches, but only true costs decide, and ties go to fewer jumps, and
//! then by the order of the map's. Without jumps, this is just one walk.

mod sliding;

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;
use std::sync::Arc;

use super::Agent;
use super::estimate::Estimate;
use super::leg::{Ground, Leg};
use super::network::{Linked, Network};
use super::reach::Hop;
use crate::axis::Spot;
use crate::frame::Frame;
use crate::search::Route;
use crate::{Jump, Path, Piece, Point};

/// The two ends of a journey, in the level's units and located.
#[derive(Clone, Copy, Debug)]
pub(super) struct Ends {
    pub points: [Point; 2],
    pub spots: [Spot; 2],
    pub agent: Agent,
    pub frame: Frame,
}

/// Stops are numbered as the hops. One past the last stands for the start where a walk leaves it,
/// and for the goal where a walk leads to it.
#[derive(Clone, Debug, Default)]
pub(super) struct Journey {
    pub leg: Leg,
    pub route: Route,
    network: Option<Arc<Network>>,
    estimate: Estimate,
    has_set_out: bool,
    /// The walks from the stop that is being left.
    onward: Vec<(usize, f64)>,
    stops: Vec<Stop>,
    /// Those of the walks that have been found, with their storeys.
    pieces: Vec<(Piece, usize)>,
    /// The bits of a lower bound for the whole journey, a stop, and the stop to walk to it from.
    /// Without that, the best way found to the stop is ready to be taken further.
    queue: BinaryHeap<Reverse<(u64, usize, Option<usize>)>>,
    /// The walk that `leg` is searching for.
    walking: Option<(usize, usize, Between)>,
    /// The way that was found.
    stages: Vec<Stage>,
    /// Those stages that are being tried elsewhere along their wide jumps.
    slid: Vec<Stage>,
    scratch: Path,
}

#[derive(Clone, Debug)]
struct Stop {
    /// Of the best way so far, with the stop's own jump.
    cost: f64,
    jumps: usize,
    previous: usize,
    walk: Walk,
    /// Whether the walks from it have been queued since that way was found.
    is_left: bool,
}

#[derive(Clone, Debug, Default)]
struct Walk {
    cost: f64,
    pieces: Range<usize>,
}

/// A walk, and the jump that it leads to. The last has none.
type Stage = (Walk, Option<Hop>);

/// The jumps before and after a walk. None is the start or the goal.
type Between = [Option<Hop>; 2];

impl Journey {
    /// What beginning a walk counts as: its ends find their tangents at once.
    const STEPS_TO_BEGIN: usize = 200;

    pub fn begin(&mut self, ground: Ground, ends: &Ends, linked: Option<Linked>) {
        self.network = linked.as_ref().map(|linked| Arc::clone(&linked.network));
        let Some(linked) = linked else { return self.leg.begin(ground, &ends.spots) };
        let (cost, walk) = (f64::INFINITY, Walk::default());
        self.stops.clear();
        self.stops.resize(
            linked.network.hops.len() + 1,
            Stop { cost, jumps: 0, previous: 0, walk, is_left: false },
        );
        self.pieces.clear();
        self.queue.clear();
        (self.walking, self.has_set_out) = (None, false);
        self.estimate.begin(&linked, ground, ends);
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
        let is_found = match self.network.clone() {
            Some(network) => self.search(&network, ground, ends, budget)?,
            None => self.leg.run(ground, &mut budget)?,
        };
        if is_found {
            self.draw(ground, ends, path);
            ground.survey(path);
        }
        Some(is_found)
    }

    fn search(
        &mut self,
        network: &Network,
        ground: Ground,
        ends: &Ends,
        mut budget: usize,
    ) -> Option<bool> {
        let (goal, agent) = (network.hops.len(), ends.agent);
        if !self.has_set_out {
            self.estimate.run(network, ground, ends, &mut budget).then_some(())?;
            self.leave(network, goal, ground, ends);
            self.has_set_out = true;
        }
        // A table may be older than the map, so a hop is located again when it is walked to.
        let located = |stop: usize| match network.hops.get(stop) {
            Some(way) => way.hop.moved(0.0, &ground.layer.axis, ends.frame, agent).map(Some),
            None => Some(None),
        };
        while budget > 0 {
            if let Some((from, to, between)) = self.walking {
                if self.leg.run(ground, &mut budget)? {
                    let walk = self.keep_walk(between, ground, ends);
                    self.arrive(network, from, to, walk);
                }
                self.walking = None;
            }
            let Some(Reverse((bound, to, from))) = self.queue.pop() else { return Some(false) };
            let is_useless =
                f64::from_bits(bound) > self.stops[to].cost + self.least_after(network, to);
            match from {
                _ if is_useless => {}
                Some(from) => {
                    let Some(between) = located(from).zip(located(to)) else { continue };
                    self.begin_walk(between.into(), ground, ends);
                    self.walking = Some((from, to, between.into()));
                    budget = budget.saturating_sub(Self::STEPS_TO_BEGIN);
                }
                None if to == goal => {
                    let before =
                        |&stop: &usize| Some(self.stops[stop].previous).filter(|&it| it != goal);
                    let stage =
                        |stop: usize| (self.stops[stop].walk.clone(), located(stop).flatten());
                    self.stages.clear();
                    self.stages.extend(std::iter::successors(Some(goal), before).map(stage));
                    self.stages.reverse();
                    self.slide_wide_jumps(network, ground, ends);
                    return Some(true);
                }
                None if std::mem::replace(&mut self.stops[to].is_left, true) => {}
                None => self.leave(network, to, ground, ends),
            }
        }
        None
    }

    fn leave(&mut self, network: &Network, from: usize, ground: Ground, ends: &Ends) {
        let so_far = self.way_to(from).0;
        self.estimate.list_walks((network, ground, ends), (from, so_far), &mut self.onward);
        for walk in 0..self.onward.len() {
            let (to, least) = self.onward[walk];
            self.queue_walk(network, from, to, least);
        }
    }

    /// The cost and the jumps of the best way to a stop that a walk leaves.
    fn way_to(&self, from: usize) -> (f64, usize) {
        let stop = self.stops[..self.stops.len() - 1].get(from);
        stop.map_or((0.0, 0), |stop| (stop.cost, stop.jumps))
    }

    fn least_after(&self, network: &Network, stop: usize) -> f64 {
        if stop < network.hops.len() { self.estimate.after(network, stop) } else { 0.0 }
    }

    /// What the way costs that walks from one stop to another at this cost.
    fn cost_by(&self, network: &Network, from: usize, to: usize, walk: f64) -> f64 {
        self.way_to(from).0 + walk + network.hops.get(to).map_or(0.0, |way| way.hop.jump.cost)
    }

    fn queue_walk(&mut self, network: &Network, from: usize, to: usize, least: f64) {
        let (cost, stop) = (self.cost_by(network, from, to, least), &self.stops[to]);
        let bound = cost + self.least_after(network, to);
        if cost <= stop.cost && bound.is_finite() {
            self.queue.push(Reverse((bound.to_bits(), to, Some(from))));
        }
    }

    fn arrive(&mut self, network: &Network, from: usize, to: usize, walk: Walk) {
        let cost = self.cost_by(network, from, to, walk.cost);
        let rank = |stop: usize| network.hops.get(stop).map(|way| way.rank);
        let (jumps, old) = (self.way_to(from).1 + 1, &self.stops[to]);
        if (cost, jumps, rank(from)) < (old.cost, old.jumps, rank(old.previous)) {
            self.stops[to] = Stop { cost, jumps, previous: from, walk, is_left: false };
            self.queue.push(Reverse(((cost + self.least_after(network, to)).to_bits(), to, None)));
        }
    }

    fn begin_walk(&mut self, [from, to]: Between, ground: Ground, Ends { spots, .. }: &Ends) {
        let spots = [from.map_or(spots[0], |hop| hop.exit), to.map_or(spots[1], |hop| hop.entry)];
        self.leg.begin(ground, &spots);
    }

    /// Stores the walk that `leg` has found.
    fn keep_walk(&mut self, [from, to]: Between, ground: Ground, ends: &Ends) -> Walk {
        self.scratch.restart(from.map_or(ends.points[0], |hop| hop.jump.to));
        let end = to.map_or(ends.points[1], |hop| hop.jump.from);
        self.leg.draw(&mut self.route, ground, ends, end, &mut self.scratch);
        ground.survey(&mut self.scratch);
        let first = self.pieces.len();
        let pieces = self.scratch.pieces().iter().enumerate();
        self.pieces.extend(pieces.map(|(index, &piece)| (piece, self.scratch.storey_of(index))));
        Walk { cost: self.scratch.cost(), pieces: first..self.pieces.len() }
    }

    fn draw(&mut self, ground: Ground, ends: &Ends, path: &mut Path) {
        if self.network.is_none() {
            return self.leg.draw(&mut self.route, ground, ends, ends.points[1], path);
        }
        for (walk, hop) in &self.stages {
            for &(piece, storey) in &self.pieces[walk.pieces.clone()] {
                path.enter(storey);
                path.push(piece);
            }
            if let Some(Hop { jump: Jump { from, to, cost, tag, .. }, entry, .. }) = *hop {
                path.enter(entry.storey.into());
                path.push(Piece::Jump { from, to, cost, tag });
            }
        }
        path.enter(ends.spots[1].storey.into());
    }
}

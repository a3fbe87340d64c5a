//! Finding a jointed body a manoeuvre.
//!
//! The end that leads, the head or in reverse the tail, lays rail before itself in short strides:
//! turning either way, straight, toward its aim, or along the rail that it already has. At any pose
//! the other end may take the lead. A head also *shoots* for its guide on Dubins' curves.
//!
//! The rails of all poses form one tree of *beads*. A stride is checked only when its turn comes.

mod ending;
mod moves;

use super::fit::Fit;
use super::rail::Rail;
use super::track::{Lying, Track};
use crate::body::course::{Place, Stride};
use crate::body::frontier::{Cell, Frontier};
use crate::body::room::Capsule;
use crate::body::trail::is_straight_on;
use crate::{Bounds, NoPath, Point};

/// A stride at full lock turns by this many radians.
const STRIDE: f64 = 0.5;

/// A long stride is this many short ones.
const LONG: f64 = 4.0;

/// What a unit of length costs in reverse, and what turning by a radian costs in turning radii.
const REVERSE_COST: f64 = 2.0;
const TURN_COST: f64 = 0.3;

#[derive(Clone, Copy)]
pub(super) enum Aim<'a> {
    /// The end of a guide that is open from this distance on.
    Join(&'a Rail, f64),
    /// This far along a unit vector.
    Toward(Point, f64),
    /// Anywhere off these.
    Leave(&'a [Capsule]),
    /// Anywhere, so long as the rail comes to hold the whole body.
    Unroll,
}

#[derive(Clone, Copy)]
enum Move {
    Stay,
    Stride(Stride),
    /// Along the known rail, from one distance to another.
    Ride(f64, f64),
    Switch,
}

#[derive(Clone, Copy)]
struct Node {
    /// Where the leader is after the move.
    place: Place,
    by: Move,
    /// The leader's bead and the leg before the move and, once it is made, after it.
    bead: u32,
    leg: u32,
    is_reverse: bool,
    cost: f64,
    /// How far it has got: beside the guide, along the direction, or since it left the zone.
    progress: f64,
    /// Where it is on the known rail, if it has never left that.
    riding: Option<f64>,
}

#[derive(Clone, Copy)]
struct Bead {
    at: Point,
    along: f64,
    previous: Option<u32>,
}

/// Where a leg begins.
#[derive(Clone, Copy)]
struct Outset {
    along: f64,
    is_reverse: bool,
    /// The leg before, and the bead at which that ends.
    after: Option<(u32, u32)>,
}

pub(super) struct Search<'a> {
    fit: Fit<'a>,
    aim: Aim<'a>,
    frontier: Frontier<Node>,
    beads: Vec<Bead>,
    outsets: Vec<Outset>,
    /// The known rail and the links' lengths, for each gear.
    known: [Rail; 2],
    lengths: [Vec<f64>; 2],
    behind: Vec<Rail>,
    /// A body that already touches itself may stay as near.
    self_gap: f64,
    /// Those of the others that its links could swing into as they follow.
    beside: Vec<Capsule>,
    /// Those of the others that reach into an area round the last move.
    near: (Bounds, Vec<Capsule>),
    /// The rail under the body in hand, up to its leader.
    trail: Vec<Point>,
    joints: Vec<Point>,
    /// The least estimate so far, and the pose that had it.
    nearest: Option<(f64, Node)>,
}

impl<'a> Search<'a> {
    pub fn new(fit: Fit<'a>, lying: &Lying, aim: Aim<'a>) -> Self {
        let mut search = Self {
            fit,
            aim,
            frontier: Frontier::new(fit.budget),
            beads: Vec::new(),
            outsets: Vec::new(),
            known: [lying.rail.clone(), lying.rail.reversed()],
            lengths: [fit.lengths.to_vec(), fit.lengths.iter().rev().copied().collect()],
            behind: lying.behind.clone(),
            self_gap: 1.95 * fit.half_width,
            beside: Vec::new(),
            near: (Bounds::EMPTY, Vec::new()),
            trail: Vec::new(),
            joints: Vec::new(),
            nearest: None,
        };
        search.begin(lying.at, false, if lying.is_reversing { fit.turning } else { 0.0 });
        let link =
            |ends: &[Point]| Capsule::new(ends[0], ends[1], fit.half_width + 0.4 * fit.reach);
        let is_beside =
            |other: &Capsule| search.joints.windows(2).any(|ends| link(ends).touches(*other));
        search.beside = fit.room.others.iter().copied().filter(is_beside).collect();
        if search.may_reverse() {
            let at = lying.rail.length() - lying.rail.tail(lying.at, fit.lengths).max(0.0);
            search.begin(at, true, if lying.is_reversing { 0.0 } else { search.cost_of_backing() });
        }
        search
    }

    /// Lets a body that is only a point so far set out this way, at a cost.
    pub fn may_face(&mut self, facing: Point, cost: f64) {
        let first = self.frontier.node(0);
        self.push(Node { place: Place::new(first.place.at, facing), cost, ..first });
    }

    pub fn run(&mut self) -> Result<Track, NoPath> {
        loop {
            let (_, mut node) = self.frontier.pop()?;
            let cell = self.cell(&node);
            if node.place.facing == Point::ZERO
                || self.frontier.has_visited(cell)
                || !self.make(&mut node)
            {
                continue;
            }
            self.frontier.visit(cell);
            let estimate = self.estimate(&node);
            if self.nearest.is_none_or(|(least, _)| estimate < least - 0.1 * self.fit.turning) {
                self.nearest = Some((estimate, node));
            }
            if let Some(ending) = self.finish(&node) {
                return Ok(self.track(&node, ending));
            }
            self.expand(&node);
        }
    }

    /// After a search that failed, the way to the pose that came nearest.
    pub fn nearest(&self) -> Option<Track> {
        self.nearest.map(|(_, node)| self.track(&node, Vec::new()))
    }

    fn may_reverse(&self) -> bool {
        self.behind.is_empty() && !matches!(self.aim, Aim::Unroll)
    }

    /// A body turns round rather than back up, if it has the room.
    fn cost_of_backing(&self) -> f64 {
        self.fit.turning * if matches!(self.aim, Aim::Toward(..)) { 8.0 } else { 2.0 }
    }

    fn begin(&mut self, at: f64, is_reverse: bool, cost: f64) {
        let rail = &self.known[usize::from(is_reverse)];
        let (place, trail) = (rail.place(at), Rail::new(rail.between(0.0, at)));
        let bead = self.thread(None, trail.points());
        self.trail = trail.points().to_vec();
        self.pose(is_reverse);
        let gap = self.fit.gap_to_itself(&self.joints, &self.lengths[usize::from(is_reverse)]);
        self.self_gap = self.self_gap.min(0.99 * gap);
        let leg = self.outsets.len() as u32;
        self.outsets.push(Outset { along: trail.length(), is_reverse, after: None });
        let progress = self.progress_at(place.at, if is_reverse { self.fit.length } else { 0.0 });
        self.push(Node {
            place,
            by: Move::Stay,
            bead,
            leg,
            is_reverse,
            cost,
            progress,
            riding: Some(at),
        });
    }

    fn progress_at(&self, leader: Point, about: f64) -> f64 {
        match self.aim {
            Aim::Join(guide, _) => guide.nearest(leader, 1.5 * about),
            Aim::Unroll => self.known[0].length(),
            _ => 0.0,
        }
    }

    /// Adds beads after `previous`, and returns the last.
    fn thread(&mut self, mut previous: Option<u32>, points: &[Point]) -> u32 {
        for &at in points {
            let before = previous.map(|index| self.beads[index as usize]);
            let along = before.map_or(0.0, |before| before.along + before.at.distance(at));
            if let Some(last) = before
                && let Some(earlier) = last.previous
                && is_straight_on(self.beads[earlier as usize].at, last.at, at)
            {
                previous = Some(earlier);
            }
            self.beads.push(Bead { at, along, previous });
            previous = Some(self.beads.len() as u32 - 1);
        }
        previous.unwrap_or(0)
    }

    fn beads_back_from(&self, bead: u32) -> impl Iterator<Item = Bead> {
        let previous = |bead: &Bead| bead.previous.map(|index| self.beads[index as usize]);
        std::iter::successors(Some(self.beads[bead as usize]), previous)
    }

    fn cell(&self, node: &Node) -> Cell {
        let cell = Cell::new(node.place, 0.7 * STRIDE * self.fit.turning, 0.7 * STRIDE);
        let cell = cell.and(f64::from(node.is_reverse)).and(f64::from(node.riding.is_some()));
        match self.aim {
            Aim::Leave(_) | Aim::Unroll => cell.and(4.0 * node.progress / self.fit.length),
            _ => cell,
        }
    }

    fn push(&mut self, node: Node) {
        if !self.frontier.has_visited(self.cell(&node)) {
            self.frontier.push(node, node.cost, self.estimate(&node));
        }
    }

    fn estimate(&self, node: &Node) -> f64 {
        let Fit { turning, length, .. } = self.fit;
        let turn = |way: Point| 1.5 * turning * node.place.facing.distance(way.unit());
        match self.aim {
            Aim::Join(guide, _) if node.is_reverse && node.progress >= guide.length() => {
                REVERSE_COST * (guide.length() + length - node.progress).abs()
            }
            Aim::Join(guide, _) => {
                let ahead = (node.progress + 3.0 * turning).min(guide.length());
                let way = guide.at(ahead) - node.place.at;
                let rest = way.length() + guide.length() - ahead
                    + turn(way) * (way.length() / turning).min(1.0);
                if node.is_reverse { REVERSE_COST * (rest + length) } else { rest }
            }
            Aim::Toward(way, far) => (far - node.progress).max(0.0) + turn(way),
            Aim::Leave(_) | Aim::Unroll => (length - node.progress).max(0.0),
        }
    }

    /// The curvature that takes the leader toward its aim.
    fn pursuit(&self, node: &Node) -> f64 {
        let (turning, facing) = (self.fit.turning, node.place.facing);
        let curvature = match self.aim {
            Aim::Join(guide, _) if node.progress < guide.length() => {
                node.place.curvature_to(guide.at(node.progress + 4.0 * turning))
            }
            Aim::Toward(way, _) => facing.angle_to(way) / (STRIDE * turning),
            _ => return 0.0,
        };
        let is_felt = curvature.abs() * turning > 1e-6;
        if is_felt { curvature.clamp(-1.0 / turning, 1.0 / turning) } else { 0.0 }
    }

    fn expand(&mut self, node: &Node) {
        let (lock, short) = (1.0 / self.fit.turning, STRIDE * self.fit.turning);
        let known = &self.known[usize::from(node.is_reverse)];
        if let Some(from) = node.riding.filter(|&from| from < known.length() - 1e-3 * short) {
            let to = (from + 2.0 * short).min(known.length());
            let place = known.place(to);
            self.go(node, Move::Ride(from, to), place, to - from, 0.0);
        }
        // The last stride of a layout is no longer than the tail needs.
        let is_unrolling = matches!(self.aim, Aim::Unroll);
        let needed = if is_unrolling { self.fit.length - node.progress } else { f64::MAX };
        let pursuit = self.pursuit(node);
        let is_gentle =
            pursuit.abs() * LONG < lock && !matches!(self.aim, Aim::Toward(..) if pursuit != 0.0);
        let long = (pursuit, if is_gentle { LONG * short } else { short });
        for (curvature, length) in [long, (0.0, short), (-lock, short), (lock, short)] {
            let length = length.min(if needed < 1e-6 * short { self.fit.pace } else { needed });
            let stride = Stride { from: node.place, curvature, length };
            self.go(node, Move::Stride(stride), stride.end(), length, stride.turn());
        }
        if self.may_reverse() && !matches!(node.by, Move::Stay | Move::Switch) {
            let far = self.pose(node.is_reverse);
            let (before, is_reverse) = (self.trail[far.older], !node.is_reverse);
            let before = if before == far.at {
                self.trail[(far.older + 1).min(self.trail.len() - 1)]
            } else {
                before
            };
            let about = if is_reverse { node.progress + self.fit.length } else { node.progress };
            let progress = match self.aim {
                Aim::Toward(..) => node.progress - self.fit.turning,
                _ => self.progress_at(far.at, about),
            };
            let cost =
                node.cost + if is_reverse { self.cost_of_backing() } else { self.fit.turning };
            let place = Place::new(far.at, (far.at - before).unit());
            self.push(Node {
                place,
                by: Move::Switch,
                is_reverse,
                cost,
                progress,
                riding: None,
                ..*node
            });
        }
    }

    fn go(&mut self, node: &Node, by: Move, place: Place, length: f64, turn: f64) {
        let moved = place.at - node.place.at;
        let progress = match self.aim {
            Aim::Join(guide, _) if node.is_reverse && node.progress >= guide.length() => {
                node.progress + length
            }
            Aim::Join(guide, _) => {
                let beside = guide.place(node.progress + 0.5 * length);
                let onward = beside.facing.dot(place.at - guide.at(node.progress));
                (node.progress + onward.clamp(-1.5 * length, 1.5 * length))
                    .clamp(0.0, guide.length())
            }
            Aim::Toward(way, _) => node.progress + way.dot(moved),
            Aim::Leave(zone) => {
                let tip = Capsule::new(place.at, place.at, self.fit.half_width);
                if self.fit.room.among(zone).is_vacant(tip) { node.progress + length } else { 0.0 }
            }
            Aim::Unroll => node.progress + length,
        };
        let is_dear = node.is_reverse && !matches!(self.aim, Aim::Leave(_));
        let length = length * if is_dear { REVERSE_COST } else { 1.0 };
        let cost = node.cost + length + TURN_COST * self.fit.turning * turn.abs();
        let riding = if let Move::Ride(_, to) = by { Some(to) } else { None };
        self.push(Node { place, by, cost, progress, riding, ..*node });
    }
}

//! Finding a vehicle a manoeuvre.
//!
//! From each pose it drives short strides, at full lock either way, straight, and toward the guide.
//! It also *shoots* for the guide on the curves of open ground, which is how a search ends exactly.

use super::dock::Dock;
use super::guide::Guide;
use super::rig::{Rig, Stance};
use crate::body::course::{Course, Place, Stride};
use crate::body::frontier::{Cell, Frontier, GREED};
use crate::body::room::Capsule;
use crate::{NoPath, Point};

/// A stride at full lock turns by this many radians.
const STRIDE: f64 = 0.5;

/// A stride that is blocked is halved up to this many times.
const HALVINGS: u32 = 4;

/// What a change of gear costs, in turning radii.
const GEAR_CHANGE: f64 = 0.5;

/// How far ahead, in turning radii, a pose shoots for the guide.
const SHOTS: [f64; 2] = [1.5, 4.0];

/// How near, in turning radii, the open part of the guide must be before a pose shoots for it.
const RANGE: f64 = 8.0;

pub(super) enum Aim<'a> {
    /// The end of a guide, and the way to face there if that matters.
    Join(Guide, Option<Point>),
    /// Along a unit vector, until its product with the position is this. Less will do.
    Toward(Point, f64),
    /// Anywhere off these, and if a way is given, with all its links facing about that way.
    Leave(&'a [Capsule], Option<Point>),
}

#[derive(Clone, Copy)]
struct Node {
    stance: Stance,
    parent: Option<u32>,
    stride: Stride,
    cost: f64,
    /// The distance along the guide that it is beside.
    beside: f64,
    /// The rest of the way, in `Search::endings`, if this is a whole manoeuvre.
    ending: Option<u32>,
}

pub(super) struct Search<'a> {
    rig: Rig<'a>,
    aim: Aim<'a>,
    /// Where to back into from the end of the guide.
    pub dock: Option<&'a Dock>,
    frontier: Frontier<Node>,
    endings: Vec<Course>,
    /// The cost of the best whole manoeuvre so far.
    best: f64,
    /// The least estimate so far, and the node that had it.
    nearest: (f64, u32),
}

impl<'a> Search<'a> {
    pub fn new(rig: Rig<'a>, aim: Aim<'a>) -> Self {
        Self {
            rig,
            aim,
            dock: None,
            frontier: Frontier::new(rig.budget),
            endings: Vec::new(),
            best: f64::MAX,
            nearest: (f64::MAX, 0),
        }
    }

    /// Deducts the poses that it tries from `budget`.
    pub fn run(mut self, starts: &[Stance], budget: &mut usize) -> Result<Course, NoPath> {
        let found = self.search(starts);
        *budget = budget.saturating_sub(self.rig.budget - self.frontier.budget);
        found
    }

    fn search(&mut self, starts: &[Stance]) -> Result<Course, NoPath> {
        for &stance in starts {
            let stride = Stride::default();
            self.push(Node { stance, parent: None, stride, cost: 0.0, beside: 0.0, ending: None });
        }
        loop {
            let (index, node) = match (self.frontier.pop(), &self.aim) {
                (Err(_), Aim::Toward(..)) => {
                    let node = self.frontier.node(self.nearest.1);
                    return Ok(self.course_to(node, &Course::new([], node.stance.place)));
                }
                (next, _) => next?,
            };
            if let Some(ending) = node.ending {
                return Ok(self.course_to(node, &self.endings[ending as usize]));
            }
            if self.frontier.visit(self.cell(&node)) {
                self.finish(&node);
                self.expand(index, &node);
            }
        }
    }

    fn course_to(&self, last: Node, ending: &Course) -> Course {
        let parent = |node: &Node| node.parent.map(|parent| self.frontier.node(parent));
        let mut strides: Vec<_> =
            std::iter::successors(Some(last), parent).map(|node| node.stride).collect();
        strides.reverse();
        strides.extend(ending.strides());
        Course::new(strides, ending.end)
    }

    /// Short strides get small cells, or they would never leave the one that they start in.
    fn cell(&self, node: &Node) -> Cell {
        let size = 0.6 * node.stride.length.abs().max(1e-3 * self.rig.turning_radius());
        let turn = size / self.rig.turning_radius();
        let Stance { place, trailers } = &node.stance;
        let hinges = trailers.iter().take(self.rig.vehicle.trailers.len().min(2));
        hinges.fold(Cell::new(*place, size, turn), |cell, way| {
            cell.and(way.cross(place.facing) / turn)
        })
    }

    fn expand(&mut self, index: u32, node: &Node) {
        let (radius, steering) = (self.rig.turning_radius(), self.rig.vehicle.steering);
        let full = STRIDE * radius;
        for gear in [1.0, -1.0].into_iter().take(1 + usize::from(steering.reverse_cost.is_some())) {
            let lock = 1.0 / radius;
            let pursuit =
                self.pursuit(node, gear < 0.0).filter(|it| (1e-4 * lock..lock).contains(&it.abs()));
            for curvature in pursuit.into_iter().chain([0.0, lock, -lock]) {
                let changes_gear = gear * node.stride.length < 0.0;
                if changes_gear && curvature == node.stride.curvature {
                    continue;
                }
                let strides = (0..=HALVINGS).map(|halvings| Stride {
                    from: node.stance.place,
                    curvature,
                    length: gear * full / f64::from(1 << halvings),
                });
                let mut driven =
                    strides.filter_map(|it| Some((it, self.rig.stride(node.stance, it)?)));
                let Some((stride, stance)) = driven.next() else { continue };
                // Creeping costs as much as striding, and so is left for where nothing else helps.
                let cost = node.cost
                    + steering.cost_of(gear * full)
                    + if changes_gear { GEAR_CHANGE * radius } else { 0.0 };
                self.push(Node { stance, parent: Some(index), stride, cost, ..*node });
            }
        }
    }

    fn pursuit(&self, node: &Node, is_reverse: bool) -> Option<f64> {
        let ahead = self.rig.turning_radius()
            + if is_reverse { self.rig.vehicle.full_length() } else { 0.0 };
        let aim = match &self.aim {
            Aim::Join(guide, _) => guide.course.place_at(node.beside + ahead).at,
            Aim::Toward(way, _) if !is_reverse => {
                return Some(node.stance.place.facing.angle_to(*way) / (STRIDE * ahead));
            }
            Aim::Toward(way, _) => self.rig.leader(&node.stance, true).at + *way * ahead,
            Aim::Leave(..) => self.rig.leader(&node.stance, is_reverse).ahead(ahead),
        };
        Some(self.rig.steer_toward(&node.stance, aim, is_reverse))
    }

    fn push(&mut self, mut node: Node) {
        if self.frontier.has_visited(self.cell(&node)) {
            return;
        }
        let (place, radius) = (node.stance.place, self.rig.turning_radius());
        let estimate = match &self.aim {
            Aim::Toward(way, line) => {
                (line - way.dot(place.at)).max(0.0) + 1.5 * radius * way.distance(place.facing)
            }
            Aim::Leave(_, way) => way.map_or(0.0, |way| {
                let last = self.rig.leader(&node.stance, true).facing;
                radius * (way.distance(place.facing) + 2.0 * way.distance(last))
            }),
            Aim::Join(Guide { course, .. }, facing) => {
                if let Some((index, into)) =
                    course.stride_at(node.beside.min(course.length() * 0.999))
                {
                    let stride = course.strides()[index];
                    let near = stride.place_at(into);
                    let onward = near.facing.dot(place.at - near.at) * stride.length.signum();
                    node.beside =
                        (node.beside + onward.clamp(-radius, radius)).clamp(0.0, course.length());
                }
                let ahead = (node.beside + 2.0 * radius).min(course.length());
                let facing = facing.filter(|_| ahead == course.length());
                let mut curves =
                    self.rig.vehicle.steering.curves::<1>(place, course.place_at(ahead).at, facing);
                curves.next().map_or(0.0, |curve| curve.cost) + course.length() - ahead
            }
        };
        let index = self.frontier.push(node, node.cost, estimate);
        if estimate < self.nearest.0 - 0.05 * radius {
            self.nearest = (estimate, index);
        }
    }

    /// Tries for a whole manoeuvre.
    fn finish(&mut self, node: &Node) {
        let found = match &self.aim {
            Aim::Join(guide, facing) => self.shoot(node, guide, *facing),
            Aim::Toward(way, line) => (way.dot(node.stance.place.at) >= *line)
                .then(|| (Course::new([], node.stance.place), node.cost, 0.0)),
            Aim::Leave(zone, way) => {
                let room = self.rig.room.among(zone);
                let is_off = self.rig.links(&node.stance).all(|link| room.is_vacant(link));
                let (facing, last) =
                    (node.stance.place.facing, self.rig.leader(&node.stance, true).facing);
                let is_straight = way
                    .is_none_or(|way| way.distance(facing) < 0.4 && facing.distance(last) < 0.12);
                (is_off && is_straight)
                    .then(|| (Course::new([], node.stance.place), node.cost, 0.0))
            }
        };
        if let Some((ending, cost, left)) = found {
            self.best = cost + left;
            let node = Node { ending: Some(self.endings.len() as u32), ..*node };
            self.endings.push(ending);
            // As if the shot were an estimate, which it more than is: little better is left to find.
            self.frontier.push(node, node.cost + (cost - node.cost) / GREED.sqrt(), left);
        }
    }

    /// The rest of the way, if it is the best so far, with the cost as far as the guide and the
    /// length along that.
    fn shoot(
        &self,
        node: &Node,
        guide: &Guide,
        facing: Option<Point>,
    ) -> Option<(Course, f64, f64)> {
        let (Guide { course, clear_from }, radius) = (guide, self.rig.turning_radius());
        let range = node.beside + RANGE * radius + self.rig.vehicle.full_length();
        let joins = SHOTS.map(|ahead| {
            (node.beside + ahead * radius).max(clear_from + (ahead - SHOTS[0]) * radius)
        });
        let joins =
            joins.into_iter().filter(|&join| join < course.length()).chain([course.length()]);
        let (from, mut best) = (node.stance.place, None);
        let mut least = self.best;
        for join in joins.filter(|&join| join < range) {
            let (to, left) = (course.place_at(join), course.length() - join);
            let facing = if left > 0.0 { Some(to.facing) } else { facing };
            for curve in self.rig.vehicle.steering.curves::<3>(from, to.at, facing) {
                let strides = curve.strides(from);
                let gears = [node.stride]
                    .into_iter()
                    .chain(strides.clone())
                    .chain(course.after(join).take(1));
                let cost = node.cost + curve.cost + GEAR_CHANGE * radius * gear_changes(gears);
                if cost + left >= least {
                    continue;
                }
                let Some(joined) = self.rig.drive(node.stance, strides.clone()) else { continue };
                let Some(rest) = self.rest(joined, course, join) else { continue };
                let end = Place::new(
                    course.end.at,
                    facing.map_or(joined.place.facing, |_| course.end.facing),
                );
                let end = self.dock.map_or(end, Dock::goal);
                least = cost + left;
                best = Some((Course::new(strides.chain(rest), end), cost, left));
            }
        }
        best
    }

    /// What follows a shot that has ended at `joined`, this far along the guide.
    fn rest(&self, joined: Stance, guide: &Course, join: f64) -> Option<Vec<Stride>> {
        if self.rig.vehicle.trailers.is_empty() {
            return Some(guide.after(join).collect());
        }
        let end = self.rig.drive(joined, guide.after(join))?;
        let backing = self.dock.map_or(Some(Vec::new()), |dock| dock.back_in(&self.rig, end))?;
        Some(guide.after(join).chain(backing).collect())
    }
}

fn gear_changes(strides: impl Iterator<Item = Stride>) -> f64 {
    let count = |(changes, before): (f64, f64), stride: Stride| {
        (changes + f64::from(before * stride.length < 0.0), stride.length)
    };
    strides.fold((0.0, 0.0), count).0
}

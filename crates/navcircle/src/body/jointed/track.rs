//! A jointed body's whole journey.

use super::rail::Rail;
use crate::body::course::Place;
use crate::body::room::{Capsule, Swath};
use crate::body::trail::{Mark, step_back};
use crate::saved::saved_fields;
use crate::{Path, Piece, Point};

/// How many of its own lengths of rail a body keeps behind its tail, to back up along.
const KEPT_BEHIND: f64 = 8.0;

/// How a body lies: where its head is on a rail that is known to be good.
#[derive(Clone, Debug)]
pub(crate) struct Lying {
    pub rail: Rail,
    pub at: f64,
    pub is_reversing: bool,
    /// See [`Track::behind`].
    pub behind: Vec<Rail>,
}

impl Lying {
    /// At the end of a trail that is given oldest point first.
    pub fn along(trail: impl IntoIterator<Item = Point>) -> Self {
        let rail = Rail::new(trail);
        Self { at: rail.length(), rail, is_reversing: false, behind: Vec::new() }
    }

    pub fn head(&self) -> Point {
        self.rail.at(self.at)
    }
}

/// A link that is part way through a jump.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Split {
    pub link: usize,
    pub exit: Point,
    pub entrance: Point,
}

saved_fields!(Split { link, exit, entrance });

/// A stretch in one gear. The rail always runs from tail to head, so in reverse `to` is the less.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Leg {
    pub rail: Rail,
    pub from: f64,
    pub to: f64,
}

saved_fields!(Leg { rail, from, to });

impl Leg {
    fn length(&self) -> f64 {
        (self.to - self.from).abs()
    }

    pub fn is_reverse(&self) -> bool {
        self.to < self.from
    }
}

/// Distances along a track are those that the head covers.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Track {
    /// There is always at least one.
    pub(super) legs: Vec<Leg>,
    /// The rails that led to the jumps which the tail has yet to take, oldest first.
    pub(super) behind: Vec<Rail>,
}

saved_fields!(Track { legs, behind });

impl Track {
    pub fn parked(lying: Lying) -> Self {
        let Lying { rail, at, behind, .. } = lying;
        Self { legs: vec![Leg { rail, from: at, to: at }], behind }
    }

    /// Forward to the end of the rail.
    pub(super) fn onward(lying: &Lying, ahead: impl IntoIterator<Item = Point>) -> Self {
        let trail = Rail::new(lying.rail.between(0.0, lying.at));
        let rail = Rail::new(trail.points().iter().copied().chain(ahead));
        let (from, to) = (trail.length().min(rail.length()), rail.length());
        Self { legs: vec![Leg { rail, from, to }], behind: lying.behind.clone() }
    }

    pub fn is_sound(&self) -> bool {
        let is_on =
            |leg: &Leg| [leg.from, leg.to].iter().all(|at| (0.0..=leg.rail.length()).contains(at));
        !self.legs.is_empty() && self.legs.iter().all(is_on)
    }

    pub fn length(&self) -> f64 {
        self.legs.iter().map(Leg::length).sum()
    }

    /// The leg that goes on from `distance`, where on its rail that is, and where the leg ends.
    pub(super) fn leg_at(&self, distance: f64) -> (usize, f64, f64) {
        let mut end = 0.0;
        for (index, leg) in self.legs.iter().enumerate() {
            end += leg.length();
            if distance < end {
                let left = (end - distance).min(leg.length());
                let at = if left < leg.length() {
                    leg.to - left.copysign(leg.to - leg.from)
                } else {
                    leg.from
                };
                return (index, at, end);
            }
        }
        (self.legs.len() - 1, self.legs[self.legs.len() - 1].to, end)
    }

    /// The distance at which it next has to stop, and whether it reverses until then.
    pub fn next_stop(&self, distance: f64) -> (f64, bool) {
        let (index, _, end) = self.leg_at(distance);
        (end, self.legs[index].is_reverse())
    }

    /// Finds the joints. A link that is part way through a jump has an end on either side of it.
    pub fn pose(
        &self,
        distance: f64,
        lengths: &[f64],
        joints: &mut Vec<Point>,
        splits: &mut Vec<Split>,
    ) {
        let (index, at, _) = self.leg_at(distance);
        let (mut rail, mut behind) = (&self.legs[index].rail, self.behind.iter().rev());
        let mut joint = rail.mark(at);
        joints.clear();
        joints.push(joint.at);
        for (link, &length) in lengths.iter().enumerate() {
            let (mut front, mut left) = (joint, length);
            joint = step_back(rail.points(), front, left);
            // What of a link has not come out of a jump is still before its entrance.
            while joint.older == 0
                && index == 0
                && let Some(earlier) = behind.next()
            {
                let exit = splits
                    .pop_if(|split| split.link == link)
                    .map_or(rail.points()[0], |split| split.exit);
                left = (left - front.at.distance(rail.points()[0])).max(0.0);
                (rail, front) = (earlier, earlier.mark(earlier.length()));
                splits.push(Split { link, exit, entrance: front.at });
                joint = step_back(rail.points(), front, left);
            }
            joints.push(joint.at);
        }
    }

    /// Where the end that leads is, and the way in which it goes.
    pub fn leader_at(&self, distance: f64, lengths: &[f64]) -> Place {
        let (index, at, _) = self.leg_at(distance);
        let rail = &self.legs[index].rail;
        if self.legs[index].is_reverse() {
            rail.place(rail.tail(at, lengths)).turned_round()
        } else {
            rail.place(at)
        }
    }

    /// Whether some link is part way through a jump.
    fn straddles(&self, distance: f64, lengths: &[f64]) -> bool {
        let (index, at, _) = self.leg_at(distance);
        !self.behind.is_empty() && index == 0 && self.legs[0].rail.tail(at, lengths) < 0.0
    }

    /// How the body lies there, without what is far behind the tail or ahead of the head.
    pub fn lying(&self, distance: f64, lengths: &[f64]) -> Lying {
        let (index, at, end) = self.leg_at(distance);
        let (leg, length) = (&self.legs[index], lengths.iter().sum::<f64>());
        let kept = KEPT_BEHIND * length;
        let from = (leg.rail.tail(at, lengths) - kept).max(0.0);
        let rail = Rail::new(leg.rail.between(from, at + kept));
        let mut behind = Vec::new();
        if self.straddles(distance, lengths) {
            let mut covered = 0.0;
            let is_enough = |rail: &Rail| {
                covered += rail.length();
                covered > 2.0 * length
            };
            behind = self.behind[self.behind.iter().rposition(is_enough).unwrap_or(0)..].to_vec();
        }
        let is_reversing = leg.is_reverse() && distance < end;
        Lying { at: (at - from).min(rail.length()), rail, is_reversing, behind }
    }

    /// How it lies once the head, at the end of this track, has jumped to `exit`.
    pub fn jumped(&self, exit: Point, lengths: &[f64]) -> Lying {
        let Lying { rail, at, mut behind, .. } = self.lying(self.length(), lengths);
        behind.push(Rail::new(rail.between(0.0, at)));
        Lying { behind, ..Lying::along([exit]) }
    }

    /// The rail ahead, if the rest of the way is forward along it.
    pub fn last_stretch(&self, distance: f64) -> Option<Vec<Point>> {
        let (index, at, _) = self.leg_at(distance);
        let leg = &self.legs[index];
        (index + 1 == self.legs.len() && at < leg.to)
            .then(|| leg.rail.between(at, leg.to).collect())
    }

    /// The points that the head has yet to pass, each with whether it gets there in reverse.
    pub fn ahead(&self, distance: f64) -> impl Iterator<Item = (Point, bool)> + '_ {
        let (first, at, _) = self.leg_at(distance);
        self.legs.iter().enumerate().skip(first).flat_map(move |(index, leg)| {
            let from = if index == first { at } else { leg.from };
            let forward = (from < leg.to).then(|| leg.rail.between(from, leg.to).skip(1));
            let back = (from > leg.to).then(|| leg.rail.between(leg.to, from).rev().skip(1));
            let points = forward.into_iter().flatten().chain(back.into_iter().flatten());
            points.map(|point| (point, leg.is_reverse()))
        })
    }

    pub fn head_path(&self, start: Point) -> Path {
        let mut path = Path::default();
        path.restart(start);
        for (to, is_reverse) in self.ahead(0.0) {
            path.push_in_gear(Piece::Line { from: path.end(), to }, is_reverse);
        }
        path
    }

    /// Lists the floor that it newly covers from one distance to another: the longest link, as if
    /// that went first.
    pub fn sweep(&self, from: f64, to: f64, lengths: &[f64], radius: f64, swaths: &mut Vec<Swath>) {
        let (reach, mut distance) = (super::fit::longest(lengths), from);
        while distance < to.min(self.length()) {
            let (index, at, end) = self.leg_at(distance);
            let (leg, span) = (&self.legs[index], end.min(to) - distance);
            if leg.is_reverse() {
                let tail = leg.rail.tail(at, lengths);
                let rail = Rail::new(leg.rail.between(tail - span, at).rev());
                let first = (at - tail).min(rail.length());
                sweep(&rail, first, rail.length(), distance - first, [reach, radius], swaths);
            } else {
                sweep(&leg.rail, at, at + span, distance - at, [reach, radius], swaths);
            }
            distance = end;
        }
    }
}

/// A swath is reached at `offset` more than its distance along the rail.
fn sweep(
    rail: &Rail,
    from: f64,
    to: f64,
    offset: f64,
    [reach, radius]: [f64; 2],
    swaths: &mut Vec<Swath>,
) {
    let (mut front, to) = (from, to.min(rail.length()));
    while front < to {
        let start = rail.mark(front);
        front = (front + (0.4 * reach).max(1e-9 * to)).min(to);
        let mut head = rail.mark(front);
        let mut back = step_back(rail.points(), head, reach);
        if back.older == head.older {
            front = rail.along()[head.older].min(to);
            (head, back) = (rail.mark(front), start);
        } else if back.older == 0 {
            back = Mark { at: rail.points()[0], older: 0 };
        }
        swaths.push(Swath {
            capsule: Capsule::new(back.at, head.at, radius),
            reached: front + offset,
        });
    }
}

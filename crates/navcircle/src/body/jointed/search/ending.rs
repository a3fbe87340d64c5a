//! Ending a search, and reading its track off the beads.

use super::{Aim, Node, Outset, Search};
use crate::Point;
use crate::body::curves::Steering;
use crate::body::jointed::fit::Fit;
use crate::body::jointed::rail::Rail;
use crate::body::jointed::track::{Leg, Track};
use crate::body::room::Capsule;

/// How near, in turning radii, the open part of the guide must be before a head shoots for it.
const RANGE: f64 = 10.0;

impl Search<'_> {
    /// The rest of the leader's way, if this pose ends the search.
    pub(super) fn finish(&mut self, node: &Node) -> Option<Vec<Point>> {
        let is_done = match self.aim {
            Aim::Join(guide, open) => return self.shoot(node, guide, open),
            Aim::Toward(_, far) => node.progress >= far,
            Aim::Leave(zone) => {
                self.pose(node.is_reverse);
                let room = self.fit.room.among(zone);
                let link = |ends: &[Point]| Capsule::new(ends[0], ends[1], self.fit.half_width);
                self.joints.windows(2).all(|ends| room.is_vacant(link(ends)))
            }
            Aim::Unroll => {
                node.progress >= self.fit.length * (1.0 - 1e-6) && {
                    let rail = Rail::new(self.trail.iter().rev().copied());
                    rail.tail(rail.length(), &self.lengths[1]) >= -1e-9 * self.fit.length
                }
            }
        };
        is_done.then(Vec::new)
    }

    pub(super) fn shoot(&mut self, node: &Node, guide: &Rail, open: f64) -> Option<Vec<Point>> {
        let Fit { turning, length, reach, .. } = self.fit;
        if node.is_reverse || open > node.progress + RANGE * turning + length {
            return None;
        }
        if open >= guide.length() && node.place.at == guide.at(open) {
            return Some(Vec::new());
        }
        // A snake that turns back has to get past its own tail before it joins the way it came.
        let is_facing_away = node.place.facing.dot(guide.place(node.progress).facing) < 0.0;
        let furthest = 8.0 * turning + if is_facing_away { length } else { 0.0 };
        let (old, mut tried) = (self.trail.len(), f64::NAN);
        for (ahead, radius) in [(furthest, 1.6), (furthest, 1.0), (3.0 * turning, 1.0)] {
            let join =
                (node.progress + ahead).max(open + ahead - 3.0 * turning).min(guide.length());
            let to = guide.place(join);
            let steering = Steering { radius: radius * turning, reverse_cost: None };
            let facing = (join < guide.length()).then_some(to.facing);
            let Some(curve) = steering.curves::<1>(node.place, to.at, facing).next() else {
                continue;
            };
            let is_a_loop = curve.cost
                > node.place.at.distance(to.at) + 1.3 * std::f64::consts::PI * steering.radius;
            if curve.cost == std::mem::replace(&mut tried, curve.cost) || is_a_loop && radius > 1.0
            {
                continue;
            }
            let joined = (join + 1.6 * reach).min(guide.length());
            let is_clear = curve.strides(node.place).all(|stride| self.stride(stride, false))
                && guide.between(join, joined).skip(1).all(|point| self.line_to(point, true));
            let mut ending = self.trail.split_off(old);
            if is_clear {
                ending.extend(guide.between(joined, guide.length()));
                let whole = Rail::new(self.trail.iter().chain(&ending).copied());
                let from = whole.length() - (guide.length() - join);
                let near = Rail::new(whole.between(0.0, from + length));
                if from >= near.length() || self.fit.last_bad_bend(&near, from).is_none() {
                    return Some(ending);
                }
            }
        }
        None
    }

    pub(super) fn track(&self, node: &Node, mut ending: Vec<Point>) -> Track {
        let (mut legs, mut last) = (Vec::new(), Some((node.leg, node.bead)));
        while let Some((leg, bead)) = last {
            let Outset { along, is_reverse, after } = self.outsets[leg as usize];
            let mut points: Vec<_> = self.beads_back_from(bead).map(|bead| bead.at).collect();
            points.reverse();
            points.append(&mut ending);
            let rail = Rail::new(points);
            let [from, to] = [along.min(rail.length()), rail.length()];
            legs.push(if is_reverse {
                let head = |tail: f64| (rail.length() - rail.tail(tail, &self.lengths[1])).max(0.0);
                let rail_back = rail.reversed();
                let [from, to] = [from, to].map(|tail| head(tail).min(rail_back.length()));
                Leg { rail: rail_back, from, to }
            } else {
                Leg { rail, from, to }
            });
            last = after;
        }
        legs.reverse();
        Track { legs, behind: self.behind.clone() }
    }
}

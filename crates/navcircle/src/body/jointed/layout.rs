//! Laying a body on free floor: a trail along which it could have come.

use std::f64::consts::TAU;

use super::fit::Fit;
use super::plan::DIRECTIONS;
use super::rail::Rail;
use super::search::{Aim, Search};
use super::track::Lying;
use crate::Point;
use crate::body::room::Capsule;

/// A layout tries this many poses, and as many again for each turning radius of the body's length.
const POSES: f64 = 100.0;

impl Fit<'_> {
    /// The body behind `head`, facing as nearly along the unit vector `facing` as there is room for.
    pub fn lay_out(&self, head: Point, facing: Point) -> Option<Lying> {
        if !self.room.holds(Capsule::new(head, head, self.half_width)) {
            return None;
        }
        let tail = head - facing * (self.length * (1.0 + 1e-9));
        if self.room.holds(Capsule::new(head, tail, self.half_width)) {
            return Some(Lying::along([tail, head]));
        }
        self.unroll(vec![head], |search| {
            for index in 0..DIRECTIONS {
                let turn = f64::from(index.div_ceil(2)) * TAU / f64::from(DIRECTIONS);
                let way = -facing.rotated(if index % 2 == 0 { turn } else { -turn });
                search.may_face(way, turn * (self.length + self.turning));
            }
        })
    }

    /// The same body on the same trail, if it fits there with these measures, among these walls
    /// and off the others. `kept` of the trail is under it now; a new tail is laid on from there.
    pub fn refit(&self, lying: &Lying, kept: f64) -> Option<Lying> {
        let part =
            |length: f64| lying.rail.between(lying.at - length, lying.at).collect::<Vec<_>>();
        let needed = lying.at - lying.rail.tail(lying.at, self.lengths);
        if needed <= lying.at + 1e-9 * self.length || !lying.behind.is_empty() {
            let same =
                Lying { behind: lying.behind.clone(), ..Lying::along(part(needed * (1.0 + 1e-9))) };
            if self.is_good(&same) {
                return Some(same);
            }
        }
        let mut body = part(kept);
        (kept < needed && self.is_good(&Lying::along(body.clone()))).then_some(())?;
        body.reverse();
        self.unroll(body, |_| {})
    }

    /// The same body on a trail that runs along its links, if only that is clear. A trail bulges
    /// past the links on the outside of a bend, so they swing into whoever has come up there.
    pub fn pull_taut(&self, Lying { rail, at, behind, .. }: &Lying) -> Option<Lying> {
        let mut joints = Vec::from_iter(rail.joints(*at, self.lengths).map(|joint| joint.at));
        joints.reverse();
        let slack = Vec::from_iter(rail.between(rail.tail(*at, self.lengths), *at));
        let is_clear = |trail: &[Point], minds_walls: bool| {
            (2..=trail.len()).all(|end| self.follows(&trail[..end], minds_walls))
        };
        let is_freed = behind.is_empty() && !is_clear(&slack, false) && is_clear(&joints, true);
        is_freed
            .then(|| Lying::along(joints))
            .filter(|it| self.last_bad_bend(&it.rail, 0.0).is_none())
    }

    /// Whether the links fit where they lie, and could have come there.
    fn is_good(&self, lying: &Lying) -> bool {
        let Lying { rail, at, .. } = lying;
        let start = rail.at(0.0);
        let joints = rail
            .joints(*at, self.lengths)
            .map(|joint| if joint.older == 0 { start } else { joint.at });
        let joints: Vec<_> = joints.collect();
        let head = Capsule::new(joints[0], joints[0], self.half_width);
        self.room.is_on_the_floor(joints[0])
            && self.room.holds(head)
            && joints
                .windows(2)
                .all(|ends| self.room.holds(Capsule::new(ends[0], ends[1], self.half_width)))
            && self.slimmer().clears(rail.points())
            && (self.hinge_limit.is_none() || self.last_bad_bend(rail, 0.0).is_none())
    }

    /// Leads a trail on from the last of `body`, which runs from the head back.
    fn unroll(&self, body: Vec<Point>, prepare: impl FnOnce(&mut Search)) -> Option<Lying> {
        let flipped: Vec<f64> = self.lengths.iter().rev().copied().collect();
        let poses = (POSES * (1.0 + self.length / self.turning)) as usize;
        let fit = Fit { lengths: &flipped, ..self.within(poses.min(self.budget)) };
        let mut search = Search::new(fit, &Lying::along(body), Aim::Unroll);
        prepare(&mut search);
        let rail: Rail = search.run().ok()?.legs.pop()?.rail;
        Some(Lying::along(rail.points().iter().rev().copied()))
    }
}

//! Backing trailers into a tight place.
//!
//! No curve of open ground does that: in reverse, trailers swing out further and further. But they
//! can be pulled out forward. So the vehicle drives to where it would be after pulling out, and
//! backs along those tracks, correcting as a driver does by the mirrors.

use std::f64::consts::{FRAC_PI_2, FRAC_PI_4};

use super::rig::{Rig, Stance};
use super::{Haul, Vehicle};
use crate::Point;
use crate::body::course::{Course, Place, Stride};
use crate::body::curves::Steering;

/// The tracks are this many times as wide in their turns, which leaves lock to correct with.
const SPARE_LOCK: f64 = 1.25;

/// They are made by a vehicle this many times as wide, if one fits, which leaves room to err.
const GIRTHS: [f64; 2] = [1.3, 1.03];

/// The turns that it may make as it pulls out.
const TURNS: [f64; 5] = [0.0, FRAC_PI_2, -FRAC_PI_2, FRAC_PI_4, -FRAC_PI_4];

/// The tracks that a vehicle leaves as it pulls out of its goal.
pub(super) struct Dock {
    tracks: Haul,
}

impl Dock {
    /// The ways to pull out, first those that end up facing as the vehicle does on its `approach`.
    pub fn all(rig: Rig, goal: Place, approach: &Course) -> impl Iterator<Item = Self> {
        let near = approach.place_at(approach.length() - 2.0 * rig.vehicle.full_length()).facing;
        let mut ways = TURNS.map(|turn| goal.facing.rotated(turn));
        ways.sort_by(|a, b| b.dot(near).total_cmp(&a.dot(near)));
        ways.into_iter().filter_map(move |way| Self::new(rig, Stance::straight(goal), way))
    }

    fn new(rig: Rig, start: Stance, way: Point) -> Option<Self> {
        let mut gentle = rig.vehicle.clone();
        gentle.steering.reverse_cost.take()?;
        gentle.steering.radius *= SPARE_LOCK;
        gentle.hinge_limit /= SPARE_LOCK;
        let zone: Vec<_> = rig.links(&start).collect();
        let course = GIRTHS.into_iter().find_map(|girth| {
            gentle.agent.radius = girth * rig.vehicle.radius();
            Rig { vehicle: &gentle, ..rig }.leave(start, &zone, Some(way)).ok()
        })?;
        Some(Self { tracks: Haul::new(rig.vehicle, start, course) })
    }

    /// Where to back up from.
    pub fn staging(&self) -> Place {
        self.tracks.course.end
    }

    pub fn goal(&self) -> Place {
        self.tracks.course.start()
    }

    /// The strides that take a vehicle from about the staging place to exactly the goal.
    pub fn back_in(&self, rig: &Rig, mut stance: Stance) -> Option<Vec<Stride>> {
        let (vehicle, course): (&Vehicle, _) = (rig.vehicle, &self.tracks.course);
        let (lock, towed) = (1.0 / rig.turning_radius(), vehicle.full_length() - vehicle.length);
        let mut strides = Vec::new();
        let mut left = course.length();
        while left > 0.4 * rig.turning_radius() {
            let (index, into) = course.stride_at(left * (1.0 - 1e-9))?;
            let length = into.min(2.0 * vehicle.step());
            let model = self.tracks.stance_at(vehicle, left);
            let aim = rig.leader(&model, true).ahead(-1.2 * towed);
            let [own, due] = [&stance, &model].map(|it| rig.steer_toward(it, aim, true));
            let curvature = (course.strides()[index].curvature + own - due).clamp(-lock, lock);
            let curvature = if curvature.abs() < 1e-4 * lock { 0.0 } else { curvature };
            let lag = model.place.facing.dot(stance.place.at - model.place.at);
            let length_driven = length + lag.clamp(-0.5 * length, 0.5 * length);
            strides.push(Stride { from: stance.place, curvature, length: -length_driven });
            stance = rig.stride(stance, strides[strides.len() - 1])?;
            left -= length.max(1e-6 * rig.turning_radius());
        }
        let goal = self.goal();
        let one_gear = Steering { reverse_cost: None, ..vehicle.steering };
        let last = one_gear
            .curves::<1>(stance.place.turned_round(), goal.at, Some(-goal.facing))
            .next()?;
        let last =
            last.strides(stance.place.turned_round()).map(|Stride { from, curvature, length }| {
                Stride { from: from.turned_round(), curvature: -curvature, length: -length }
            });
        rig.drive(stance, last.clone())?;
        strides.extend(last);
        Some(strides)
    }
}

//! A vehicle's whole journey, trailers and all.

use super::Vehicle;
use super::rig::Stance;
use crate::Point;
use crate::body::course::{Course, Place};
use crate::limits::MAX_POINTS;

/// A course, and where the trailers are along it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Haul {
    pub course: Course,
    /// The stances that the planner checked, by distance. Trailers in reverse magnify any error,
    /// so they are towed on from the last of these, whatever the time step.
    marks: Vec<(f64, Stance)>,
}

impl Haul {
    pub fn new(vehicle: &Vehicle, start: Stance, course: Course) -> Self {
        let mut marks = vec![(0.0, start)];
        for &stride in course.strides().iter().filter(|_| !vehicle.trailers.is_empty()) {
            let (before, stance) = marks[marks.len() - 1];
            marks.extend(vehicle.stances(stance, stride).map(|(into, it)| (before + into, it)));
        }
        Self { course, marks }
    }

    /// The same from saved data, unless that makes no sense.
    pub fn restore(vehicle: &Vehicle, start: Stance, course: Course) -> Option<Self> {
        let is_sound = start.trailers.iter().all(|&way| Place::new(start.place.at, way).is_sound())
            && start.place.is_sound()
            && (vehicle.trailers.is_empty()
                || course.length() < MAX_POINTS as f64 * vehicle.step());
        is_sound.then(|| Self::new(vehicle, start, course))
    }

    pub fn start(&self) -> Stance {
        self.marks[0].1
    }

    /// Visits lines that stand for the floor which it covers from one distance to another, each
    /// with the distance at which it has covered it.
    pub fn sweep(
        &self,
        vehicle: &Vehicle,
        from: f64,
        to: f64,
        mut visit: impl FnMut(Point, Point, f64),
    ) {
        let (mut distance, mut before) = (from, self.stance_at(vehicle, from));
        while let Some((index, _)) = self.course.stride_at(distance).filter(|_| distance < to) {
            let stride = self.course.strides()[index];
            let mut ways = before.trailers.iter().take(vehicle.trailers.len());
            let is_straight = stride.curvature == 0.0
                && ways.all(|way| way.cross(stride.from.facing).abs() < 0.02);
            let step = if is_straight { to } else { (2.0 * vehicle.step()).max(1e-9 * to) };
            distance = (distance + step).min(to).min(self.course.end_of(index));
            let after = self.stance_at(vehicle, distance);
            let [old, new] = [&before, &after].map(|stance| {
                let mut joints = vehicle.joints(stance);
                let nose = joints.next().unwrap_or_default();
                if stride.is_reverse() { joints.last().unwrap_or(nose) } else { nose }
            });
            visit(old, new, distance);
            if !is_straight {
                let links = vehicle.joints(&after).zip(vehicle.joints(&after).skip(1));
                links.for_each(|(front, back)| {
                    visit(back, front, distance + 0.5 * front.distance(back))
                });
            }
            before = after;
        }
    }

    pub fn parked(stance: Stance) -> Self {
        Self { course: Course::new([], stance.place), marks: vec![(0.0, stance)] }
    }

    pub fn stance_at(&self, vehicle: &Vehicle, distance: f64) -> Stance {
        let passed = self.marks.partition_point(|&(at, _)| at <= distance);
        let (at, mark) = &self.marks[passed.saturating_sub(1)];
        let place = self.course.place_at(distance);
        match self.marks.get(passed) {
            _ if *at == distance => Stance { place, ..*mark },
            Some((_, next)) if *next == Stance::straight(next.place) => Stance::straight(place),
            _ => vehicle.towed(mark, place),
        }
    }
}

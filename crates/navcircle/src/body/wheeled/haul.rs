//! A vehicle's whole journey, trailers and all.

use super::Vehicle;
use super::rig::Stance;
use crate::body::course::Course;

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

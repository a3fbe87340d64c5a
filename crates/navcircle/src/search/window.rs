//! The piece of a chord that a beam passes through.

use super::beam::Beam;
use super::root::Root;
use super::space::Space;
use crate::Point;

pub(super) struct Window {
    /// From left to right.
    pub chord: [Point; 2],
    /// Where along the chord the window begins and ends, from 0 to 1. It errs on the wide side.
    pub part: [f64; 2],
}

impl Window {
    /// Where a beam enters its lane.
    #[inline]
    pub fn new(Space { axis, radius, .. }: Space, root: &Root, beam: &Beam) -> Self {
        let chord = [axis.previous(beam.lane), beam.lane.back()]
            .map(|lane| axis.side(lane).contact.moved(radius));
        let crossing = |ray: Point, otherwise: f64| {
            let [left, right] = chord.map(|end| root.left_of(ray, end));
            if left - right > 1.0 { (left / (left - right)).clamp(0.0, 1.0) } else { otherwise }
        };
        Self { chord, part: [crossing(beam.rays[0], 0.0), crossing(beam.rays[1], 1.0)] }
    }

    #[inline]
    pub fn at(&self, fraction: f64) -> Point {
        self.chord[0].lerp(self.chord[1], fraction)
    }

    /// The shortest way from `origin` that touches the window, and goes on to `aim` if there is one.
    #[inline]
    pub fn shortest_through(&self, origin: Point, aim: Option<Point>) -> f64 {
        let (start, span) = (self.chord[0], self.chord[1] - self.chord[0]);
        let along_and_off =
            |point: Point| (span.dot(point - start), span.cross(point - start).abs());
        let (a, b) = (along_and_off(origin), along_and_off(aim.unwrap_or(origin)));
        let best = (a.0 * b.1 + b.0 * a.1) / ((a.1 + b.1) * span.length_squared());
        if best.is_nan() {
            return aim.map_or(0.0, |aim| origin.distance(aim));
        }
        let via = self.at(best.max(self.part[0]).min(self.part[1]));
        origin.distance(via) + aim.map_or(0.0, |aim| via.distance(aim))
    }
}

//! The points at one distance from a target.

use crate::Point;
use crate::crowd::state::{Errand, encloses};

#[derive(Clone, Copy)]
pub(crate) struct Ring<'a> {
    pub errand: &'a Errand,
    /// From the target, or from its outline.
    pub distance: f64,
}

impl Ring<'_> {
    /// The point of the ring on the same side as `point`.
    pub fn nearest(&self, point: Point) -> Point {
        let foot = self.errand.nearest(point);
        let is_inside = self.errand.outline.as_ref().is_some_and(|shape| encloses(shape, point));
        let outward = (point - foot).unit() * if is_inside { -1.0 } else { 1.0 };
        foot + if outward == Point::ZERO { Point::new(1.0, 0.0) } else { outward } * self.distance
    }

    /// The point that is `chord` on from one on the ring: to the left as seen from the target if
    /// that is positive, else to the right.
    pub fn step(&self, from: Point, chord: f64) -> Point {
        let along = (from - self.errand.nearest(from)).unit().perp() * chord.signum();
        // A step along the tangent comes out too short on a tight bend, so it is stretched again.
        (0..3).fold(from + along, |to, _| self.nearest(from + (to - from).unit() * chord.abs()))
    }

    /// Points `pitch` apart, from the one nearest to `first` and then to both sides in turn, until
    /// they meet or there are `most` on each.
    pub fn points(self, first: Point, pitch: f64, most: usize) -> impl Iterator<Item = Point> {
        let first = self.nearest(first);
        let mut ends = [first; 2];
        let further = (0..2 * most).map_while(move |turn| {
            let next = self.step(ends[turn % 2], [pitch, -pitch][turn % 2]);
            ends[turn % 2] = next;
            (next.distance(ends[1 - turn % 2]) > 0.9 * pitch).then_some(next)
        });
        std::iter::once(first).chain(further)
    }
}

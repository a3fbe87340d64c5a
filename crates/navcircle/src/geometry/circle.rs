//! Circles.

use super::{Bounds, Point};

/// A circle, or the disc inside it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Circle {
    /// The middle.
    pub center: Point,
    /// The distance from the middle to the rim.
    pub radius: f64,
}

impl Circle {
    /// The circle of this radius round `center`.
    #[inline]
    pub fn new(center: impl Into<Point>, radius: f64) -> Self {
        Self { center: center.into(), radius }
    }

    /// The smallest upright rectangle that holds it.
    #[inline]
    pub fn bounds(self) -> Bounds {
        Bounds { min: self.center, max: self.center }.grown(self.radius)
    }

    /// How far a ray from `inside`, along the unit vector `direction`, runs until it leaves.
    ///
    /// That is the larger root of t² + 2bt + c; the smaller is where the ray's line enters. Of the
    /// root's two forms, this takes the one that subtracts no nearly equal numbers.
    pub(crate) fn exit_distance(self, inside: Point, direction: Point) -> f64 {
        let offset = inside - self.center;
        let b = offset.dot(direction);
        let c = (offset.length_squared() - self.radius * self.radius).min(0.0);
        let root = (b * b - c).sqrt();
        if b > 0.0 { -c / (b + root) } else { root - b }
    }
}

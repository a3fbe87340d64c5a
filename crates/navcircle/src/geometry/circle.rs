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
}

//! Polygons with holes.

use crate::{Circle, Point};

/// A polygon that may have holes. All its rings together are filled even-odd, so a ring outside
/// the outer one, or inside a hole, is filled too. A ring's last point joins its first.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Shape {
    /// The ring round the outside.
    pub outer: Vec<Point>,
    /// The other rings.
    pub holes: Vec<Vec<Point>>,
}

impl Shape {
    /// The polygon through these points.
    pub fn polygon(points: impl IntoIterator<Item = impl Into<Point>>) -> Self {
        Self { outer: points.into_iter().map(Into::into).collect(), holes: Vec::new() }
    }

    /// The upright rectangle between two opposite corners.
    pub fn rectangle(corner: impl Into<Point>, opposite: impl Into<Point>) -> Self {
        let (a, b): (Point, Point) = (corner.into(), opposite.into());
        Self::polygon([a, Point::new(b.x, a.y), b, Point::new(a.x, b.y)])
    }

    /// Adds a hole through these points.
    #[must_use]
    pub fn hole(mut self, points: impl IntoIterator<Item = impl Into<Point>>) -> Self {
        self.holes.push(points.into_iter().map(Into::into).collect());
        self
    }

    /// The outer ring, then the holes.
    pub fn rings(&self) -> impl Iterator<Item = &[Point]> {
        std::iter::once(&self.outer).chain(&self.holes).map(Vec::as_slice)
    }
}

impl<P: Into<Point>, const N: usize> From<[P; N]> for Shape {
    fn from(points: [P; N]) -> Self {
        Self::polygon(points)
    }
}

impl<P: Into<Point>> From<Vec<P>> for Shape {
    fn from(points: Vec<P>) -> Self {
        Self::polygon(points)
    }
}

impl From<Circle> for Shape {
    /// The regular polygon of 32 sides round the disc. Its corners are 0.5% further out.
    fn from(Circle { center, radius }: Circle) -> Self {
        const SIDES: u32 = 32;
        let half_side = std::f64::consts::PI / f64::from(SIDES);
        let reach = radius / libm::cos(half_side);
        Self::polygon(
            (0..SIDES).map(|side| {
                center + Point::from_angle(f64::from(2 * side + 1) * half_side) * reach
            }),
        )
    }
}

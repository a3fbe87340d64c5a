//! Straight pieces between two points.

use super::{Bounds, Point};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Segment {
    pub from: Point,
    pub to: Point,
}

impl Segment {
    #[inline]
    pub fn new(from: Point, to: Point) -> Self {
        Self { from, to }
    }

    #[inline]
    pub fn span(self) -> Point {
        self.to - self.from
    }

    #[inline]
    pub fn reversed(self) -> Self {
        Self::new(self.to, self.from)
    }

    #[inline]
    pub fn bounds(self) -> Bounds {
        Bounds::around([self.from, self.to])
    }

    /// Positive if `point` is to the left. Exact for points of the snapping grid.
    #[inline]
    pub fn side(self, point: Point) -> f64 {
        self.span().cross(point - self.from)
    }

    #[inline]
    pub fn nearest(self, point: Point) -> Point {
        let span = self.span();
        let along = span.dot(point - self.from);
        if along <= 0.0 {
            self.from
        } else if along >= span.length_squared() {
            self.to
        } else {
            self.from + span * (along / span.length_squared())
        }
    }

    #[inline]
    pub fn distance_squared(self, point: Point) -> f64 {
        (point - self.nearest(point)).length_squared()
    }

    /// Whether each has its ends strictly on either side of the other.
    #[inline]
    pub fn crosses(self, other: Self) -> bool {
        self.side(other.from) * self.side(other.to) < 0.0
            && other.side(self.from) * other.side(self.to) < 0.0
    }

    /// Whether it may pass through the rectangle.
    #[inline]
    pub fn meets(self, area: &Bounds) -> bool {
        let (span, half) = (self.span(), area.size() * 0.5);
        let reach = span.x.abs() * half.y + span.y.abs() * half.x;
        self.bounds().overlaps(area) && self.side(area.center()).abs() <= reach
    }

    /// The least distance between a point of each.
    pub fn gap(self, other: Self) -> f64 {
        if self.crosses(other) {
            return 0.0;
        }
        let to_ends = |a: Self, b: Self| a.distance_squared(b.from).min(a.distance_squared(b.to));
        to_ends(self, other).min(to_ends(other, self)).sqrt()
    }
}

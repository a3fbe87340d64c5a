//! Upright rectangles.

use super::Point;

/// An upright rectangle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    /// The corner with the least coordinates.
    pub min: Point,
    /// The corner with the greatest coordinates.
    pub max: Point,
}

impl Bounds {
    /// Holds nothing, and adds nothing to a union.
    pub(crate) const EMPTY: Self = Self {
        min: Point::new(f64::INFINITY, f64::INFINITY),
        max: Point::new(f64::NEG_INFINITY, f64::NEG_INFINITY),
    };

    /// The smallest rectangle that holds all the points. With none, `min` is above `max`.
    #[inline]
    pub fn around(points: impl IntoIterator<Item = Point>) -> Self {
        points.into_iter().fold(Self::EMPTY, |bounds, at| bounds.union(Self { min: at, max: at }))
    }

    /// The smallest rectangle that holds both.
    #[inline]
    pub fn union(self, other: Self) -> Self {
        let least = |a: f64, b: f64| if b < a { b } else { a };
        let most = |a: f64, b: f64| if b > a { b } else { a };
        Self {
            min: Point::new(least(self.min.x, other.min.x), least(self.min.y, other.min.y)),
            max: Point::new(most(self.max.x, other.max.x), most(self.max.y, other.max.y)),
        }
    }

    /// Larger by `margin` on every side.
    #[inline]
    pub fn grown(self, margin: f64) -> Self {
        let margin = Point::new(margin, margin);
        Self { min: self.min - margin, max: self.max + margin }
    }

    /// The width and the height.
    #[inline]
    pub fn size(self) -> Point {
        self.max - self.min
    }

    /// The middle.
    #[inline]
    pub fn center(self) -> Point {
        (self.min + self.max) * 0.5
    }

    /// The part within another, which it overlaps.
    pub(crate) fn clamped_to(self, Self { min, max }: Self) -> Self {
        let clamped =
            |at: Point| Point::new(at.x.max(min.x).min(max.x), at.y.max(min.y).min(max.y));
        Self { min: clamped(self.min), max: clamped(self.max) }
    }

    #[inline]
    pub(crate) fn overlaps(&self, other: &Self) -> bool {
        (self.min.x <= other.max.x)
            & (other.min.x <= self.max.x)
            & (self.min.y <= other.max.y)
            & (other.min.y <= self.max.y)
    }

    /// Zero inside.
    #[inline]
    pub(crate) fn distance_squared(&self, to: Point) -> f64 {
        let gap = |below: f64, above: f64| {
            let gap = if below > above { below } else { above };
            if gap > 0.0 { gap } else { 0.0 }
        };
        let (below, above) = (self.min - to, to - self.max);
        Point::new(gap(below.x, above.x), gap(below.y, above.y)).length_squared()
    }
}

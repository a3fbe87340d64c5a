//! Single curves, and cutting them into pieces that are nearly straight.

use navcircle::limits::MAX_COORDINATE;
use navcircle::{Bounds, Point};

use super::Affine;
use crate::Error;
use crate::limits::MAX_SHAPE_POINTS;

/// The default tolerance, as a share of the curve's size. A circle gets 64 sides.
const RELATIVE_TOLERANCE: f64 = 1e-3;

/// The finest tolerance, likewise. The bake resolves no more than this.
const FINEST_TOLERANCE: f64 = 1e-8;

/// A Bézier curve, which lies within the convex hull of its points.
#[derive(Clone, Copy, Debug)]
pub(super) enum Curve {
    Line([Point; 2]),
    /// A rational quadratic with this weight on its middle point: exact for arcs of ellipses.
    Conic([Point; 3], f64),
    Cubic([Point; 4]),
}

impl Curve {
    pub fn points(&self) -> &[Point] {
        match self {
            Self::Line(points) => points,
            Self::Conic(points, _) => points,
            Self::Cubic(points) => points,
        }
    }

    pub fn ends(&self) -> (Point, Point) {
        let points = self.points();
        (points[0], points[points.len() - 1])
    }

    pub fn transformed(self, transform: Affine) -> Self {
        let moved = |point| transform.point(point);
        match self {
            Self::Line(points) => Self::Line(points.map(moved)),
            Self::Conic(points, weight) => Self::Conic(points.map(moved), weight),
            Self::Cubic(points) => Self::Cubic(points.map(moved)),
        }
    }

    /// Gives `visit` pieces whose chords and hulls are both within `tolerance` of the curve.
    pub fn cut(self, tolerance: Option<f64>, visit: &mut impl FnMut(Self)) {
        let size = Bounds::around(self.points().iter().copied()).size().length();
        let tolerance = tolerance.unwrap_or(size * RELATIVE_TOLERANCE).max(size * FINEST_TOLERANCE);
        // Each halving quarters the error, so only rounding could use up this depth.
        self.halve_until(tolerance, 16, visit);
    }

    /// Refuses curves that reach too far, or would be cut into too many pieces, without keeping
    /// any.
    pub fn check_all<'a>(
        curves: impl Iterator<Item = &'a Self>,
        tolerance: Option<f64>,
    ) -> Result<(), Error> {
        let in_range =
            |point: &Point| point.x.abs() <= MAX_COORDINATE && point.y.abs() <= MAX_COORDINATE;
        let mut pieces = 0;
        for curve in curves {
            if !curve.points().iter().all(in_range) {
                return Err(Error::invalid(format!(
                    "the shape reaches beyond ±{MAX_COORDINATE:e}"
                )));
            }
            curve.cut(tolerance, &mut |_| pieces += 1);
            if pieces > MAX_SHAPE_POINTS {
                return Err(Error::too_large(
                    "points in one shape at this --tolerance",
                    MAX_SHAPE_POINTS,
                ));
            }
        }
        Ok(())
    }

    /// The corners of the hull that lie left of the chord, or right of it if `side` is −1.
    pub fn hull_corners(&self, side: f64) -> impl Iterator<Item = Point> {
        let (from, to) = self.ends();
        let beyond = |a: Point, b: Point, point: Point| (b - a).cross(point - a) * side > 0.0;
        let corners = match *self {
            Self::Line(_) => [None, None],
            Self::Conic([_, middle, _], _) => [beyond(from, to, middle).then_some(middle), None],
            Self::Cubic([_, first, second, _]) => {
                match [first, second].map(|at| beyond(from, to, at)) {
                    [true, true] if !beyond(from, second, first) => [Some(second), None],
                    [true, true] => [Some(first), beyond(first, to, second).then_some(second)],
                    [keep_first, keep_second] => {
                        [keep_first.then_some(first), keep_second.then_some(second)]
                    }
                }
            }
        };
        corners.into_iter().flatten()
    }

    fn halve_until(self, tolerance: f64, depth: u32, visit: &mut impl FnMut(Self)) {
        if depth > 0 && self.error() > tolerance {
            self.halves()
                .into_iter()
                .for_each(|half| half.halve_until(tolerance, depth - 1, visit));
        } else {
            visit(self);
        }
    }

    /// A bound on how far the chord, or the hull, lies from the curve.
    fn error(&self) -> f64 {
        let (from, to) = self.ends();
        let height = |point: Point| {
            let along =
                (point - from).dot(to - from) / (to - from).dot(to - from).max(f64::MIN_POSITIVE);
            point.distance(from.lerp(to, along.clamp(0.0, 1.0)))
        };
        match *self {
            Self::Line(_) => 0.0,
            Self::Conic([_, middle, _], weight) => height(middle) / (1.0 + weight),
            Self::Cubic([_, first, second, _]) => height(first).max(height(second)),
        }
    }

    /// De Casteljau's construction.
    fn halves(self) -> [Self; 2] {
        let mid = |a: Point, b: Point| a.lerp(b, 0.5);
        match self {
            Self::Line([a, b]) => [Self::Line([a, mid(a, b)]), Self::Line([mid(a, b), b])],
            Self::Conic([a, b, c], weight) => {
                let [left, right] = [a, c].map(|end| end.lerp(b, weight / (1.0 + weight)));
                let (middle, weight) = (mid(left, right), ((1.0 + weight) / 2.0).sqrt());
                [Self::Conic([a, left, middle], weight), Self::Conic([middle, right, c], weight)]
            }
            Self::Cubic([a, b, c, d]) => {
                let (ab, bc, cd) = (mid(a, b), mid(b, c), mid(c, d));
                let (left, right) = (mid(ab, bc), mid(bc, cd));
                let middle = mid(left, right);
                [Self::Cubic([a, ab, left, middle]), Self::Cubic([middle, right, cd, d])]
            }
        }
    }
}

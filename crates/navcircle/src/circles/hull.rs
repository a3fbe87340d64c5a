//! The convex hull of two circles.

use crate::geometry::Segment;
use crate::{Bounds, Circle, Point};

impl Circle {
    /// The two lines that touch both circles and do not pass between them, each from its point on
    /// this circle to its point on `other`. There are none if one circle holds the other.
    pub fn outer_tangents(self, other: Self) -> Option<[[Point; 2]; 2]> {
        let normals = Hull([self, other]).normals()?;
        Some(normals.map(|normal| [self, other].map(|end| end.center + normal * end.radius)))
    }
}

/// All the discs that lie between two, as center and radius change evenly from one to the other.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Hull(pub [Circle; 2]);

/// A stretch of a line, as distances along it.
pub(super) type Stretch = [f64; 2];

impl Hull {
    pub fn axis(self) -> Point {
        self.0[1].center - self.0[0].center
    }

    pub fn bounds(self) -> Bounds {
        self.0[0].bounds().union(self.0[1].bounds())
    }

    pub fn grown(self, margin: f64) -> Self {
        Self(self.0.map(|end| Circle::new(end.center, end.radius + margin)))
    }

    /// Where the tangents touch, seen from either center: the axis turned by ±acos((R − r) / |D|).
    /// The left one comes first.
    pub fn normals(self) -> Option<[Point; 2]> {
        let cos = (self.0[0].radius - self.0[1].radius) / self.axis().length();
        let axis = self.axis().unit();
        let sin = ((1.0 - cos) * (1.0 + cos)).sqrt();
        (cos.abs() < 1.0).then(|| [sin, -sin].map(|sin| axis * cos + axis.perp() * sin))
    }

    /// The distance from the hull, negative inside.
    pub fn distance(self, point: Point) -> f64 {
        let [a, b] = self.0;
        let [to_a, to_b] = [a, b].map(|end| point.distance(end.center) - end.radius);
        let Some([left, right]) = self.normals() else { return to_a.min(to_b) };
        let is_left = self.axis().cross(point - a.center) > 0.0;
        let (normal, forward) = if is_left { (left, -left.perp()) } else { (right, right.perp()) };
        if forward.dot(point - a.center) <= 0.0 {
            to_a
        } else if forward.dot(point - b.center) >= 0.0 {
            to_b
        } else {
            normal.dot(point - a.center) - a.radius
        }
    }

    /// Finds the stretch of the line through a leg that lies inside, measured from the leg's start.
    pub fn clipper(self) -> impl Fn(Segment) -> Option<Stretch> {
        let tangents = self.0[0].outer_tangents(self.0[1]);
        move |leg| {
            let direction = leg.span().unit();
            let (mut enters, mut leaves) = (f64::INFINITY, f64::NEG_INFINITY);
            // A miss gives NaN, which `min` and `max` pass over.
            let mut meet = |at: f64| (enters, leaves) = (enters.min(at), leaves.max(at));
            for Circle { center, radius } in self.0 {
                let aside = direction.cross(center - leg.from);
                let half_chord = ((radius - aside) * (radius + aside)).sqrt();
                meet(direction.dot(center - leg.from) - half_chord);
                meet(direction.dot(center - leg.from) + half_chord);
            }
            for [a, b] in tangents.into_iter().flatten() {
                let [side_a, side_b] = [a, b].map(|end| direction.cross(end - leg.from));
                if side_a * side_b <= 0.0 {
                    meet(direction.dot(a.lerp(b, side_a / (side_a - side_b)) - leg.from));
                }
            }
            (enters <= leaves).then_some([enters, leaves])
        }
    }

    /// If the circles' rims meet, the chord between the points where they do, from right to left.
    pub fn shared_chord(self) -> Option<Segment> {
        let [a, b] = self.0;
        let (apart, axis) = (self.axis().length(), self.axis().unit());
        let along = (apart + (a.radius - b.radius) * (a.radius + b.radius) / apart) / 2.0;
        let half = axis.perp() * (a.radius * a.radius - along * along).sqrt();
        let middle = a.center + axis * along;
        (along.abs() <= a.radius).then(|| Segment::new(middle - half, middle + half))
    }
}

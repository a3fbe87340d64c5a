//! The circles that touch two sites, and the first third site that they run into.
//!
//! Their centers form a line or a parabola, `c(t) = c0 + c1 t + c2 t²`, with `t` rising in the
//! direction of travel. A third site is touched at a root of a quadratic in `t`. Every
//! coefficient comes from exact differences of grid points, and every discriminant has a closed
//! form without cancellation, so a circle is accurate however it was approached.

use super::walls::{Site, Wall, Walls};
use crate::{Circle, Point};

/// A circle whose center is an offset from a grid point, to keep small circles precise.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Disc {
    pub anchor: Point,
    pub offset: Point,
    pub radius: f64,
}

impl From<Circle> for Disc {
    fn from(Circle { center, radius }: Circle) -> Self {
        Self { anchor: center, offset: Point::ZERO, radius }
    }
}

impl Disc {
    #[inline]
    pub fn center(&self) -> Point {
        self.anchor + self.offset
    }

    /// The center as seen from a grid point.
    #[inline]
    pub fn seen_from(&self, point: Point) -> Point {
        self.anchor - point + self.offset
    }

    #[inline]
    pub fn distance(&self, other: &Self) -> f64 {
        (self.seen_from(other.anchor) - other.offset).length()
    }
}

pub(super) struct Bisector<'a> {
    /// A corner if there is one, and otherwise the start of the right wall.
    anchor: Point,
    /// `c0`, from the anchor. Beside a corner, the narrowest place.
    base: Point,
    /// `c1`: a unit vector.
    along: Point,
    kind: Kind<'a>,
}

enum Kind<'a> {
    /// The radius is `radius + growth t`, and each contact slides `pace t` along its wall.
    Walls { right: &'a Wall, radius: f64, growth: f64, pace: f64 },
    /// `other` is the second corner; the radius is `√(|base|² + t²)`.
    Corners { other: Point },
    /// The corner stands `height` in front of the wall; the radius is `(height² + t²) / 2 height`.
    Mixed { wall: &'a Wall, height: f64 },
}

/// `a t² + b t + c`: positive while the circle is clear of some site.
pub(super) struct Gap {
    a: f64,
    b: f64,
    c: f64,
    discriminant: f64,
}

impl Gap {
    /// Where the gap closes, if that is after `start`, or before it and still closing.
    #[inline]
    pub fn closes(&self, start: f64) -> Option<f64> {
        let Self { a, b, c, discriminant } = *self;
        let root = discriminant.sqrt();
        let t = if b <= 0.0 { 2.0 * c / (root - b) } else { -(b + root) / (2.0 * a) };
        (t.is_finite() && (t >= start || 2.0 * a * start + b < 0.0)).then_some(t)
    }
}

impl<'a> Bisector<'a> {
    /// None if no circle touches both.
    pub fn new(walls: &'a Walls, left: Site, right: Site) -> Option<Self> {
        let (left_wall, right_wall) = (walls.of(left), walls.of(right));
        let (left_point, right_point) = (left_wall.segment.from, right_wall.segment.from);
        match (left.is_corner(), right.is_corner()) {
            (false, false) => Self::between_walls(left_wall, right_wall),
            (true, false) => Self::mixed(left_point, right_wall, right_wall.direction()),
            (false, true) => Self::mixed(right_point, left_wall, -left_wall.direction()),
            (true, true) => (left_point != right_point).then(|| Self {
                anchor: left_point,
                base: (right_point - left_point) * 0.5,
                along: (right_point - left_point).perp().unit(),
                kind: Kind::Corners { other: right_point },
            }),
        }
    }

    fn between_walls(left: &Wall, right: &'a Wall) -> Option<Self> {
        // Of the two ways to find the bisector, take the one that adds rather than cancels.
        let (along, pace) = if left.normal.dot(right.normal) > 0.0 {
            let sum = left.normal + right.normal;
            let sine = left.sine_to(right);
            (sum.unit() * sine.signum(), sine.abs() / sum.length())
        } else {
            let sum = right.direction() - left.direction();
            (sum.unit(), sum.length() / 2.0)
        };
        let radius = left.height(right.segment.from) / 2.0;
        (pace > 0.0).then(|| Self {
            anchor: right.segment.from,
            base: along.perp() * (radius / pace),
            along,
            kind: Kind::Walls { right, radius, growth: right.normal.dot(along), pace },
        })
    }

    fn mixed(corner: Point, wall: &'a Wall, along: Point) -> Option<Self> {
        let height = wall.height(corner);
        let base = wall.normal * (-height / 2.0);
        (height > 0.0).then_some(Self {
            anchor: corner,
            base,
            along,
            kind: Kind::Mixed { wall, height },
        })
    }

    #[inline]
    pub fn disc(&self, t: f64) -> Disc {
        let offset = self.base + self.along * t;
        let (offset, radius) = match self.kind {
            Kind::Walls { radius, growth, .. } => (offset, (radius + growth * t).max(0.0)),
            Kind::Corners { .. } => (offset, offset.length()),
            Kind::Mixed { wall, height } => {
                let rise = t * t / (2.0 * height);
                (offset + wall.normal * rise, height / 2.0 + rise)
            }
        };
        Disc { anchor: self.anchor, offset, radius }
    }

    /// The `t` of a circle on the bisector.
    #[inline]
    pub fn place(&self, disc: &Disc) -> f64 {
        disc.seen_from(self.anchor).dot(self.along)
    }

    /// How far from the waist the circle has this radius. None if there is no waist.
    pub fn past_waist(&self, radius: f64) -> Option<f64> {
        let squared = match self.kind {
            Kind::Walls { .. } => return None,
            Kind::Corners { .. } => radius * radius - self.base.length_squared(),
            Kind::Mixed { height, .. } => height * (2.0 * radius - height),
        };
        Some(squared.max(0.0).sqrt())
    }

    /// Whether the circles shrink up to `t = 0` and grow after it.
    pub fn has_waist(&self) -> bool {
        !matches!(self.kind, Kind::Walls { .. })
    }

    /// Where the contact with one of its two walls reaches that wall's point `end`.
    pub fn reaches_end(&self, forward: Point, end: Point) -> f64 {
        match self.kind {
            Kind::Walls { pace, .. } => forward.dot(end - self.anchor - self.base) / pace,
            _ => forward.dot(end - self.anchor),
        }
    }

    /// Where the circle, going on from `start`, comes to touch `wall` at its end `corner`, which
    /// is one of the bisector's sites.
    pub fn rounds_corner(&self, corner: Point, wall: &Wall, start: f64) -> f64 {
        match self.kind {
            Kind::Corners { other } => {
                let height = wall.height(if corner == other { self.anchor } else { other });
                let t = 2.0 * self.base.length_squared() / height * wall.normal.dot(self.along);
                if height > 0.0 { t } else { f64::INFINITY }
            }
            Kind::Mixed { wall: far, height } => {
                let sine = wall.sine_to(far) * far.direction().dot(self.along).signum();
                let cosine = wall.normal.dot(far.normal);
                let t = height
                    * if cosine > 0.0 { (1.0 + cosine) / sine } else { sine / (1.0 - cosine) };
                // Past facing straight away from the far wall, `t` wraps round to −∞. A corner turns
                // half a turn at most, so it then ends at least twice the height before the start.
                let wrapped = t < start - height;
                if t.is_finite() && !wrapped { t } else { f64::INFINITY }
            }
            Kind::Walls { .. } => f64::INFINITY,
        }
    }

    /// The gap to a corner that lies in front of the bisector's walls.
    #[inline]
    pub fn gap_to_corner(&self, corner: Point) -> Gap {
        let to = corner - self.anchor;
        let b = -2.0 * to.dot(self.along);
        match self.kind {
            Kind::Walls { right, radius, growth, pace } => {
                let (height, aside) = (right.height(corner), right.direction().dot(self.base - to));
                let level = 2.0 * pace * (pace * radius - aside * growth);
                Gap {
                    a: pace * pace,
                    b: 2.0 * (aside * pace - height * growth),
                    c: aside * aside + height * (height - 2.0 * radius),
                    discriminant: 4.0 * height * (level + height * (growth * growth - pace * pace)),
                }
            }
            Kind::Corners { other } => {
                let span = other - self.anchor;
                let b = -2.0 * span.cross(to) / span.length();
                Gap { a: 0.0, b, c: to.dot(corner - other), discriminant: b * b }
            }
            Kind::Mixed { wall, height } => {
                let rise = wall.segment.span().cross(to) / wall.length;
                Gap {
                    a: -rise / height,
                    b,
                    c: to.length_squared() + height * rise,
                    discriminant: 4.0 * to.length_squared() * wall.height(corner) / height,
                }
            }
        }
    }

    /// The gap to the line of a wall that has the bisector's corners in front of it.
    #[inline]
    pub fn gap_to_wall(&self, wall: &Wall) -> Gap {
        let over = wall.height(self.anchor);
        match self.kind {
            Kind::Walls { right, .. } => {
                let tilt = wall.normal - right.normal;
                let b = tilt.dot(self.along);
                Gap { a: 0.0, b, c: over + tilt.dot(self.base), discriminant: b * b }
            }
            Kind::Corners { other } => {
                let other_over = wall.height(other);
                let (middle, slant) = ((over + other_over) / 2.0, wall.normal.cross(self.along));
                Gap {
                    a: -slant * slant,
                    b: 2.0 * middle * wall.normal.dot(self.along),
                    c: middle * middle - self.base.length_squared(),
                    discriminant: 4.0 * over * other_over,
                }
            }
            Kind::Mixed { wall: own, height } => {
                let tilt = wall.normal - own.normal;
                let versine = tilt.length_squared() / 2.0;
                Gap {
                    a: -versine / (2.0 * height),
                    b: tilt.dot(self.along),
                    c: over - height + height * versine / 2.0,
                    discriminant: 2.0 * versine * over / height,
                }
            }
        }
    }
}

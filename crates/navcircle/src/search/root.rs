//! What the straight parts of a path are tangent to.

use std::f64::consts::{FRAC_PI_2, TAU};

use crate::Point;
use crate::axis::{NONE, Site};
use crate::tolerance::TOUCH;

/// A search may leave a corner this many radians before it arrives, as its angles are rounded.
pub(crate) const IN_LINE: f64 = 1e-5;

/// Whether a turn with this sine goes forward round its corner, or backward only by rounding. Over
/// long lines, even [`IN_LINE`] is steps aside, and straightening that could cut another corner.
#[inline]
pub(super) fn is_forward(sine: f64, lengths: impl FnOnce() -> [f64; 2]) -> bool {
    sine >= 0.0 || (sine >= -IN_LINE && lengths().iter().any(|length| -sine * length <= TOUCH))
}

/// A corner, and the side that it is passed on.
pub(crate) type Bend = (Point, Hand);

/// The side that a corner is passed on, with y up. A path turns toward it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Hand {
    Left,
    Right,
}

impl Hand {
    #[inline]
    pub fn sign(self) -> f64 {
        if self == Self::Left { 1.0 } else { -1.0 }
    }

    #[inline]
    pub fn other(self) -> Self {
        if self == Self::Left { Self::Right } else { Self::Left }
    }

    /// The direction of travel round a corner, where its outward normal is this.
    #[inline]
    pub fn heading_at(self, normal: Point) -> Point {
        normal.perp() * self.sign()
    }

    #[inline]
    pub fn normal_at(self, heading: Point) -> Point {
        heading.perp() * -self.sign()
    }

    /// The turn toward this side between two headings. Round one corner it is at most half a
    /// turn, so it is negative only if it is less than a quarter turn the other way.
    pub fn turn(self, from: Point, to: Point) -> f64 {
        let turn = self.sign() * from.angle_to(to);
        if turn < -FRAC_PI_2 { turn + TAU } else { turn }
    }
}

/// An end of a path, or the disc round a corner and the way round it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Root {
    pub center: Point,
    /// How far the center is to the left of every tangent: ± the radius, or 0.
    pub reach: f64,
    pub site: Site,
}

impl Root {
    #[inline]
    pub fn point(center: Point) -> Self {
        Self { center, reach: 0.0, site: Site(NONE) }
    }

    #[inline]
    pub fn round((center, hand): Bend, radius: f64) -> Self {
        Self { reach: hand.sign() * radius, ..Self::point(center) }
    }

    /// The side that it is passed on, if it has a radius.
    #[inline]
    pub fn hand(&self) -> Hand {
        if self.reach > 0.0 { Hand::Left } else { Hand::Right }
    }

    /// Where the tangent in this direction leaves it.
    #[inline]
    pub fn origin(&self, direction: Point) -> Point {
        self.center - direction.perp() * self.reach
    }

    /// How far `point` is to the left of the tangent in this direction.
    #[inline]
    pub fn left_of(&self, direction: Point, point: Point) -> f64 {
        direction.cross(point - self.center) + self.reach
    }

    /// The direction and length of the tangent that passes with `center` this far to its left.
    ///
    /// With `D` between the centers, the direction `d` has `d × D = reach − self.reach`, and
    /// `d · D` is the length.
    #[inline]
    pub fn tangent(&self, center: Point, reach: f64) -> Option<(Point, f64)> {
        let (between, across) = (center - self.center, reach - self.reach);
        let squared = between.length_squared();
        let length = (squared - across * across).sqrt();
        (length > 0.0)
            .then(|| ((between * length - between.perp() * across) * (1.0 / squared), length))
    }

    /// The direction of the tangent through a point that is not inside it.
    #[inline]
    pub fn ray_through(&self, point: Point) -> Point {
        self.ray_past(point, 0.0)
    }

    /// Like [`Root::tangent`], taking discs that overlap as touching.
    #[inline]
    pub fn ray_past(&self, center: Point, reach: f64) -> Point {
        match self.tangent(center, reach) {
            Some((direction, _)) => direction,
            None => ((center - self.center).perp() * (self.reach - reach)).unit(),
        }
    }
}

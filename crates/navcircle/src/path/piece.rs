//! The parts of a path.

use crate::Point;

/// One part of a [`Path`](crate::Path).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Piece {
    /// A straight line.
    Line {
        /// Where it begins.
        from: Point,
        /// Where it ends.
        to: Point,
    },
    /// A turn round a corner.
    Arc {
        /// Where it begins.
        from: Point,
        /// Where it ends.
        to: Point,
        /// The corner.
        center: Point,
        /// The distance kept from the corner.
        radius: f64,
        /// The turn in radians, positive from +x toward +y.
        sweep: f64,
    },
    /// A teleporter, a ladder or a drop.
    Jump {
        /// Where it is entered.
        from: Point,
        /// Where it is left.
        to: Point,
        /// The length that it counts as.
        cost: f64,
        /// The number that the level gave it.
        tag: u64,
    },
}

impl Piece {
    /// Where it begins.
    pub fn from(&self) -> Point {
        let (Self::Line { from, .. } | Self::Arc { from, .. } | Self::Jump { from, .. }) = *self;
        from
    }

    /// Where it ends.
    pub fn to(&self) -> Point {
        let (Self::Line { to, .. } | Self::Arc { to, .. } | Self::Jump { to, .. }) = *self;
        to
    }

    /// Its length, or a jump's cost.
    pub fn length(&self) -> f64 {
        match *self {
            Self::Line { from, to } => from.distance(to),
            Self::Arc { radius, sweep, .. } => radius * sweep.abs(),
            Self::Jump { cost, .. } => cost,
        }
    }

    pub(crate) fn position_at(&self, distance: f64) -> Point {
        match *self {
            _ if distance >= self.length() => self.to(),
            _ if distance <= 0.0 => self.from(),
            Self::Line { from, to } => from.lerp(to, distance / self.length()),
            Self::Arc { from, center, sweep, .. } => {
                center + (from - center).rotated(sweep * distance / self.length())
            }
            Self::Jump { from, .. } => from,
        }
    }

    /// What lies beyond `distance`, which must be less than its length.
    pub(crate) fn after(&self, distance: f64) -> Self {
        let (from, share) = (self.position_at(distance), 1.0 - distance / self.length());
        match *self {
            Self::Line { to, .. } => Self::Line { from, to },
            Self::Arc { to, center, radius, sweep, .. } => {
                Self::Arc { from, to, center, radius, sweep: sweep * share }
            }
            Self::Jump { to, cost, tag, .. } => Self::Jump { from, to, cost: cost * share, tag },
        }
    }

    /// What lies before `distance`, on a line or an arc.
    pub(crate) fn before(&self, distance: f64) -> Self {
        let (to, share) = (self.position_at(distance), distance / self.length());
        match *self {
            Self::Arc { from, center, radius, sweep, .. } => {
                Self::Arc { from, to, center, radius, sweep: sweep * share }
            }
            _ => Self::Line { from: self.from(), to },
        }
    }

    /// How far along a line or an arc it is nearest to `point`, which is near it.
    pub(crate) fn distance_beside(&self, point: Point) -> f64 {
        let along = match *self {
            Self::Arc { center, radius, sweep, .. } => {
                let middle = self.position_at(self.length() / 2.0) - center;
                self.length() / 2.0 + radius * sweep.signum() * middle.angle_to(point - center)
            }
            _ => self.heading_at(0.0).dot(point - self.from()),
        };
        along.clamp(0.0, self.length())
    }

    pub(crate) fn heading_at(&self, distance: f64) -> Point {
        match *self {
            Self::Line { from, to } | Self::Jump { from, to, .. } => (to - from).unit(),
            Self::Arc { center, sweep, .. } => {
                (self.position_at(distance) - center).unit().perp() * sweep.signum()
            }
        }
    }
}

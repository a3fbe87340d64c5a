//! Positions on a map with storeys.

use super::Point;

/// A point, and the storey that it is on. Wherever one is asked for, a bare point will do: it
/// means the first storey that has floor there.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Place {
    /// Where it is, seen from above.
    pub point: Point,
    /// An index into [`NavMap::storeys`](crate::NavMap::storeys).
    pub storey: Option<usize>,
}

impl Point {
    /// This point on a storey.
    #[inline]
    pub const fn on(self, storey: usize) -> Place {
        Place { point: self, storey: Some(storey) }
    }
}

impl Place {
    #[inline]
    pub(crate) fn new(point: Point, storey: Option<Storey>) -> Self {
        Self { point, storey: storey.map(usize::from) }
    }

    /// Its storey, for a place that a map has accepted.
    #[inline]
    pub(crate) fn short(self) -> Option<Storey> {
        self.storey.map(|storey| storey as Storey)
    }
}

impl<P: Into<Point>> From<P> for Place {
    #[inline]
    fn from(point: P) -> Self {
        Self { point: point.into(), storey: None }
    }
}

/// The index of a storey, where room is scarce.
pub(crate) type Storey = u16;

//! Teleporters, ladders and drops.

use std::fmt::Display;

use crate::limits::MAX_COORDINATE;
use crate::{Error, Point};

/// A way from one point to another that ignores the walls. An agent must fit at both ends.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Jump {
    /// Where it is entered.
    pub from: Point,
    /// Where it is left.
    pub to: Point,
    /// The length of path that it counts as.
    pub cost: f64,
    /// Whether it can also be taken backward.
    pub two_way: bool,
    /// The radius of the largest agent that can take it.
    pub max_radius: f64,
    /// An agent needs one of these keys. With 0, it needs none.
    pub keys: u64,
    /// For the game: it comes back in the path's piece.
    pub tag: u64,
}

impl Jump {
    /// A one-way jump for everyone, which costs the distance between its ends.
    pub fn new(from: impl Into<Point>, to: impl Into<Point>) -> Self {
        let (from, to): (Point, Point) = (from.into(), to.into());
        Self {
            from,
            to,
            cost: from.distance(to),
            two_way: false,
            max_radius: MAX_COORDINATE,
            keys: 0,
            tag: 0,
        }
    }

    pub(crate) fn check(&self, place: impl Display) -> Result<(), Error> {
        self.from.checked(&place)?;
        self.to.checked(&place)?;
        for (name, value) in [("cost", self.cost), ("max_radius", self.max_radius)] {
            if !(0.0..=MAX_COORDINATE).contains(&value) {
                let cause = format!("{name} is {value}, not a number from 0 to {MAX_COORDINATE:e}");
                return Err(Error::invalid(place, cause));
            }
        }
        Ok(())
    }
}

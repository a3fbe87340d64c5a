//! A toll on turning, which makes the shortest path unique.
//!
//! Among square pillars, many routes are equally long, and which one a search meets first depends
//! on its method and on its caches. So every search counts each corner as moved by a fraction of a
//! step, hashed from where it is. To first order, moving a corner by `d` lengthens a path round it
//! by `d · (arriving − leaving)`. That is the same for the path walked backward, and differs
//! between the two ways round the tip of a thin wall. The corner also counts as [`SWELL`] larger,
//! so that no toll is negative, and the straight line stays a lower bound.
//!
//! The toll only chooses among routes. It is far below the map's tolerance, and a path's own
//! pieces and length know nothing of it.

use super::root::Hand;
use crate::Point;
use crate::frame::grid_key;
use crate::random::Random;

/// In steps. No corner is moved as far.
pub(crate) const SWELL: f64 = 0.75;

/// A way that is this many steps shorter than another is cheaper too, whichever way each turns
/// where they meet: a full turn pays less.
pub(crate) const MOST_TOLL: f64 = 10.0;

/// Costs that differ by less are those of one path, added up in two orders.
pub(crate) const SAME_COST: f64 = 3e-8;

#[inline]
pub(crate) fn shift(corner: Point) -> Point {
    let bits = Random::new(grid_key(corner)).bits();
    let [x, y] =
        [bits as i32, (bits >> 32) as i32].map(|half| f64::from(half) / (1u64 << 32) as f64);
    Point::new(x, y)
}

/// The way round a corner from one heading to another, with its toll.
#[inline]
pub(super) fn round_corner(shift: Point, hand: Hand, [from, to]: [Point; 2], radius: f64) -> f64 {
    ((radius + SWELL) * hand.turn(from, to) + shift.dot(from - to)).max(0.0)
}

/// A length just under that of a way which a search has priced at `cost`. Each radian of an arc pays
/// up to two swells, the ends may have been moved off a wall, and some sums are in `f32`.
pub(crate) fn untolled(cost: f64, radius: f64) -> f64 {
    (cost * (1.0 - (2.0 * SWELL / radius).min(1e-3) - 1e-6) - 4.0 * MOST_TOLL).max(0.0)
}

//! From goals to places.
//!
//! All who are sent to one target are a [`party`], whether by one call or by many. In each round's
//! [`review`], those who have come near get places to [`gather`] on or to [`surround`] it from, and
//! swap them toward a good [`matching`]. A [`formation`] has its places from the start. Those on
//! [`flights`] choose their own.

mod flights;
mod formation;
mod gather;
mod matching;
mod party;
mod review;
mod surround;

pub use formation::{Formation, Order};

pub(super) use flights::Flights;
pub(super) use formation::lay_out;
pub(super) use review::Review;

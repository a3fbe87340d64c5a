//! Jointed bodies: snakes, trains and articulated buses, whose joints all follow in one trail.
//!
//! A body lies on a [`rail`]: a polyline that holds where it has been and where it will go. Each
//! link is a chord of the rail, so a rail whose chords all [`fit`], and that has no sharp
//! [`bends`], is good at any speed and in either gear: a body that reverses is one that is led by
//! its tail. A [`track`] is a whole journey, with a rail for each change of gear.
//!
//! A [`plan`] takes one of the [`routes`] of discs, [`swing`]s it wide where a chord would clip,
//! and has a [`search`] lead the body onto it from how it lies. The same search finds a
//! [`layout`] for a new body, steers one, and takes one out of another's way.

mod bends;
mod fit;
mod follow;
mod layout;
mod plan;
mod rail;
mod routes;
mod search;
mod shape;
mod swing;
mod track;

pub(crate) use fit::{Fit, bridge};
pub(crate) use routes::Destination;
pub(crate) use shape::check_links;
pub use shape::{Body, BodyPath};
pub(crate) use track::{Lying, Split, Track};

//! Exact shortest paths for a disc of any radius.
//!
//! `space` finds the tangents from a point or a corner, `flood` joins them into the shortest path,
//! and `route` turns that into lines and arcs. All but `route` work in grid steps.

mod arrivals;
mod beam;
mod crossing;
mod flood;
mod marks;
mod queue;
mod root;
mod route;
mod space;
mod storeys;
mod toll;
mod window;

pub(crate) use beam::{Beam, Touch};
pub(crate) use flood::Flood;
pub(crate) use marks::Marks;
pub(crate) use queue::Queue;
pub(crate) use root::{Bend, Hand, IN_LINE, Root};
pub(crate) use route::{Route, drop_grazed};
pub(crate) use space::Space;
pub(crate) use toll::{MOST_TOLL, SAME_COST, SWELL, shift};

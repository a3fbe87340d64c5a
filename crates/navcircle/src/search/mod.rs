//! Exact shortest paths for a disc of any radius.
//!
//! `beam` finds the tangents from a point or a corner, `flood` joins them into the shortest path,
//! and `route` turns that into lines and arcs. All but `route` work in grid steps.

mod arrivals;
mod beam;
mod flood;
mod marks;
mod queue;
mod root;
mod route;

pub(crate) use beam::Space;
pub(crate) use flood::Flood;
pub(crate) use route::Route;

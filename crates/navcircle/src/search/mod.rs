//! Exact shortest paths for a disc of any radius.
//!
//! `space` finds the tangents from a point or a corner, `flood` joins them into the shortest path,
//! and `route` turns that into lines and arcs. `spread` follows the same beams to everywhere at once.
//! All but `route` work in grid steps.

mod arrivals;
mod beam;
mod cell;
mod crossing;
mod flood;
mod marks;
mod queue;
mod root;
mod route;
mod space;
mod spread;
mod storeys;
mod toll;
mod ways;
mod window;

pub(crate) use beam::{Beam, Touch};
pub(crate) use cell::{CellId, Hull, Rim};
pub(crate) use flood::Flood;
pub(crate) use marks::Marks;
pub(crate) use queue::Queue;
pub(crate) use root::{Bend, Hand, IN_LINE, Root};
pub(crate) use route::{Route, drop_grazed};
pub(crate) use space::Space;
pub(crate) use spread::{Shortcut, Spread};
pub(crate) use storeys::Crossings;
pub(crate) use toll::{MOST_TOLL, SAME_COST, SWELL, shift, untolled};
pub(crate) use ways::{Departure, Origin, Slice, Ways};

//! Plane geometry, with no knowledge of maps.

mod bounds;
mod box_tree;
mod circle;
mod half_planes;
mod place;
mod point;
mod segment;

pub use bounds::Bounds;
pub(crate) use box_tree::BoxTree;
pub use circle::Circle;
pub(crate) use half_planes::{HalfPlane, at_most, nearest_within};
pub use place::Place;
pub(crate) use place::Storey;
pub use point::Point;
pub(crate) use segment::Segment;

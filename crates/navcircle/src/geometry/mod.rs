//! Plane geometry, with no knowledge of maps.

mod bounds;
mod box_tree;
mod circle;
mod half_planes;
mod point;
mod segment;

pub use bounds::Bounds;
pub(crate) use box_tree::BoxTree;
pub use circle::Circle;
pub(crate) use half_planes::{HalfPlane, at_most, nearest_within};
pub use point::Point;
pub(crate) use segment::Segment;

//! Plane geometry, with no knowledge of maps.

mod bounds;
mod box_tree;
mod circle;
mod point;
mod segment;

pub use bounds::Bounds;
pub(crate) use box_tree::{BoxTree, push_sparingly};
pub use circle::Circle;
pub use point::Point;
pub(crate) use segment::Segment;

//! The answers by brute force. Nothing here is clever, and nothing is shared with the library but
//! the arithmetic of points.

mod floor;
mod places;
mod shortest;
mod strokes;

pub use floor::{Floor, encloses};
pub use shortest::Reference;
pub use strokes::{Arc, Line, ring_edges};

//! Exact 2D navigation and movement for games.

mod error;
mod geometry;
mod level;
mod path;
mod random;

pub mod limits;

pub use error::Error;
pub use geometry::{Bounds, Circle, Point};
pub use level::{Grid, Level, Shape};
pub use path::{NoPath, Path, Piece};

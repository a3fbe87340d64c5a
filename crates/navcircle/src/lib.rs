//! Exact 2D navigation and movement for games.

mod circles;
mod error;
mod geometry;
mod level;
mod motion;
mod path;
mod random;

pub mod limits;

pub use circles::{CircleLink, CircleMap, Style};
pub use error::Error;
pub use geometry::{Bounds, Circle, Point};
pub use level::{Grid, Level, Shape};
pub use motion::{Chain, ChainLink, Walker};
pub use path::{NoPath, Path, Piece};

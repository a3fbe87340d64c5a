//! navcircle's own JSON files, and what all readers of JSON share.

mod level;
mod syntax;

pub(crate) use level::read_level;
pub use level::{level_json, open_obstacles};

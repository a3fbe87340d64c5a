//! Opens levels for [`navcircle`] as their editors save them.

// Readers share code, and not every choice of features uses all of it.
#![cfg_attr(not(feature = "default"), allow(dead_code, unused))]

mod atomic_file;
mod disk;
mod error;
mod format;
mod import;
#[cfg(feature = "json")]
mod json;
#[cfg(feature = "ldtk")]
mod ldtk;
#[cfg(feature = "mesh")]
mod mesh;
#[cfg(feature = "moving-ai")]
mod moving_ai;
mod object;
mod opened;
mod options;
#[cfg(feature = "image")]
mod raster;
mod source;
#[cfg(feature = "svg")]
mod svg;
#[cfg(feature = "tables")]
mod tables;
mod text;
#[cfg(feature = "tiled")]
mod tiled;
#[cfg(feature = "wkt")]
mod wkt;
#[cfg(any(feature = "svg", feature = "tiled"))]
mod xml;

pub mod limits;

pub use atomic_file::{AtomicFile, write_atomically};
pub use error::{Error, ErrorKind};
pub use format::Format;
#[cfg(feature = "json")]
pub use json::{circles_json, level_json, open_obstacles};
pub use object::{Geometry, Object};
pub use opened::{Content, LayerReport, Opened};
pub use options::Options;
#[cfg(feature = "tiled")]
pub use source::read_tiled_json;
pub use source::{open, read};
#[cfg(feature = "tables")]
pub use tables::{
    AgentRow, QueryRow, open_agents, open_queries, open_trail, read_agents, read_queries,
    read_trail,
};

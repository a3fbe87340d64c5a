//! Opens levels for [`navcircle`] as their editors save them.

// Readers share code, and not every choice of features uses all of it.
#![cfg_attr(not(feature = "default"), allow(dead_code, unused))]

mod atomic_file;
mod disk;
mod error;
mod format;
#[cfg(feature = "json")]
mod json;
#[cfg(feature = "mesh")]
mod mesh;
#[cfg(feature = "moving-ai")]
mod moving_ai;
mod object;
mod opened;
mod options;
mod source;
#[cfg(feature = "tables")]
mod tables;
mod text;

pub mod limits;

pub use atomic_file::{AtomicFile, write_atomically};
pub use error::{Error, ErrorKind};
pub use format::Format;
#[cfg(feature = "json")]
pub use json::{level_json, open_obstacles};
pub use object::{Geometry, Object};
pub use opened::{Content, LayerReport, Opened};
pub use options::Options;
pub use source::{open, read};
#[cfg(feature = "tables")]
pub use tables::{
    AgentRow, QueryRow, open_agents, open_queries, open_trail, read_agents, read_queries,
    read_trail,
};

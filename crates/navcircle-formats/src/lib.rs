//! Opens levels for [`navcircle`] as their editors save them: Tiled, LDtk, SVG, images, ROS maps,
//! WKT, GeoJSON, benchmark grids and meshes, and navcircle's own files.
//!
//! ```no_run
//! use navcircle_formats::{Options, open};
//!
//! let map = open("maps/town.tmx", &Options::default())?.bake()?;
//! let path = map.path([352.0, 1216.0], [640.0, 320.0], 6.0);
//! # Ok::<(), navcircle_formats::Error>(())
//! ```
//!
//! [`open`] reads from disk, and [`read`] from memory. [`Options`] choose what blocks when the
//! defaults do not suit, and [`Opened`] tells what was made of each layer.
//!
//! Each format is a cargo feature, and all are on by default: `tiled`, `ldtk`, `svg`, `image`,
//! `ros`, `wkt`, `geojson`, `moving-ai`, `mesh`, `json`, and `tables` for queries, trails and
//! agents.

// Readers share code, and not every choice of features uses all of it.
#![cfg_attr(not(feature = "default"), allow(dead_code, unused))]

mod atomic_file;
mod disk;
mod error;
mod format;
#[cfg(any(feature = "geojson", feature = "wkt"))]
mod gis;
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
#[cfg(any(feature = "tables", feature = "wkt"))]
mod records;
mod source;
#[cfg(feature = "svg")]
mod svg;
#[cfg(feature = "tables")]
mod tables;
mod terrain;
mod text;
#[cfg(feature = "tiled")]
mod tiled;
#[cfg(any(feature = "svg", feature = "tiled"))]
mod xml;

pub mod limits;

pub use atomic_file::{AtomicFile, write_atomically};
pub use error::{Error, ErrorKind};
pub use format::Format;
#[cfg(feature = "json")]
pub use json::{FloorChange, circles_json, level_json, open_changes, open_obstacles};
pub use object::{Geometry, Object};
pub use opened::{Content, LayerReport, Opened};
pub use options::Options;
pub use source::{open, read};
#[cfg(feature = "tables")]
pub use tables::{
    AgentRow, QueryRow, open_agents, open_agents_on, open_places, open_queries, open_queries_on,
    open_trail,
};

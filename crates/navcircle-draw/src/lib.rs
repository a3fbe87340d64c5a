//! Pictures of navcircle's maps, paths and bodies, as SVG, moving SVG and PNG.
//!
//! A [`View`] says what part of a level is seen. Things are added to a [`Picture`] from the bottom
//! up, in the level's own coordinates.
//!
//! ```
//! use navcircle::{Level, NavMap, Shape};
//! use navcircle_draw::{Color, Picture, View};
//!
//! let level = Level::new()
//!     .floor(Shape::rectangle([0.0, 0.0], [20.0, 10.0]))
//!     .obstacle(Shape::rectangle([8.0, 0.0], [12.0, 7.0]));
//! let map = NavMap::bake(&level)?;
//! let path = map.path([2.0, 2.0], [18.0, 2.0], 1.0)?;
//!
//! let mut picture = Picture::new(View::new(map.bounds()));
//! picture.floor(&map, 1.0);
//! picture.path(&path, 1.0, Color::series(0));
//! assert!(picture.to_svg().starts_with("<svg"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bodies;
mod color;
mod fittings;
mod maps;
mod mark;
mod paths;
mod picture;
#[cfg(feature = "png")]
mod png;
mod storeys;
mod svg;
mod view;

pub use color::Color;
pub use picture::{Ink, Picture};
pub use view::View;

//! Each reader, on small files whose floors can be worked out by hand.

#![cfg(feature = "default")]

mod files;
mod fixtures;
mod fuzz;
mod geojson;
mod grids;
mod images;
mod json;
mod ldtk;
mod manual;
mod reading;
mod storeys;
mod svg;
mod tables;
mod terrain;
mod tiled;
mod tiled_layouts;
mod tiled_projects;
mod wkt;

//! Telling the formats apart.

use std::fmt;
use std::path::Path;

use crate::{Error, text};

/// A kind of level file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// navcircle's own floors, obstacles and walls, in JSON.
    Level,
    /// navcircle's own circles and links, in JSON.
    Circles,
    /// A baked map, `.navc`.
    Baked,
    /// A Moving AI grid, `.map`.
    MovingAi,
    /// A Polyanya or Iron Harvest mesh, `.mesh`.
    Mesh,
    /// A Tiled map or world, in XML or JSON.
    Tiled,
    /// An LDtk project, or one of its levels.
    Ldtk,
    /// A PNG, PGM, BMP or JPEG mask.
    Image,
    /// A ROS map's `.yaml`.
    Ros,
    /// An SVG drawing.
    Svg,
    /// Well-known text.
    Wkt,
    /// GeoJSON.
    GeoJson,
}

const EXTENSIONS: [(&str, Format); 21] = [
    ("json", Format::Level),
    ("navc", Format::Baked),
    ("map", Format::MovingAi),
    ("mesh", Format::Mesh),
    ("tmx", Format::Tiled),
    ("tmj", Format::Tiled),
    ("world", Format::Tiled),
    ("ldtk", Format::Ldtk),
    ("ldtkl", Format::Ldtk),
    ("png", Format::Image),
    ("pgm", Format::Image),
    ("pbm", Format::Image),
    ("ppm", Format::Image),
    ("bmp", Format::Image),
    ("jpg", Format::Image),
    ("jpeg", Format::Image),
    ("yaml", Format::Ros),
    ("yml", Format::Ros),
    ("svg", Format::Svg),
    ("wkt", Format::Wkt),
    ("geojson", Format::GeoJson),
];

/// Files that lie beside levels, or hold them in a form that is not read, and what they are.
const NEAR_MISSES: [(&[&str], &str); 6] = [
    (
        &["tsx", "tsj", "tx", "tj", "tiled-project"],
        "a Tiled tileset, template or project: open a map that uses it",
    ),
    (
        &["gif", "tif", "tiff", "webp", "tga", "psd", "ase", "aseprite"],
        "a kind of image that is not read: save it as PNG",
    ),
    (
        &["svgz", "ai", "pdf", "eps", "dxf", "dwg"],
        "a kind of drawing that is not read: save it as plain SVG",
    ),
    (
        &["shp", "gpkg", "kml", "kmz", "gml", "topojson"],
        "a kind of GIS file that is not read: export it as GeoJSON",
    ),
    (&["obj", "gltf", "glb", "fbx", "stl", "blend"], "a 3D model, and levels are plans"),
    (&["scen"], "a list of queries, and no level"),
];

/// How much of a file is searched for what it is. A table's geometry may be far along its row.
const OPENING_BYTES: usize = 1 << 20;

impl Format {
    /// Goes by the extension, or else by how the file starts. JSON's keys are looked at later.
    pub(crate) fn detect(name: &Path, bytes: &[u8]) -> Result<Self, Error> {
        let extension = name.extension().unwrap_or_default();
        let is = |known: &&str| extension.eq_ignore_ascii_case(known);
        let known = EXTENSIONS.iter().find(|(known, _)| is(known)).map(|&(_, format)| format);
        if let Some(format) = Self::from_signature(bytes).or(known) {
            return Ok(format);
        } else if let Some((_, what)) = NEAR_MISSES.iter().find(|(all, _)| all.iter().any(is)) {
            return Err(Error::unsupported(format_args!("this is {what}")));
        }
        let table = ["csv", "tsv"].iter().any(is).then_some(Self::Wkt);
        Self::from_opening(bytes).or(table).ok_or_else(|| {
            let known = text::listed(EXTENSIONS.map(|(extension, _)| format!(".{extension}")));
            Error::unsupported(format!("not a kind of level that is read: those are {known}"))
        })
    }

    fn from_signature(bytes: &[u8]) -> Option<Self> {
        match bytes {
            [b'N', b'A', b'V', b'C', ..] => Some(Self::Baked),
            [0x89, b'P', b'N', b'G', ..] | [0xFF, 0xD8, 0xFF, ..] => Some(Self::Image),
            [b'P', b'1'..=b'6', b'\n' | b'\r' | b' ', ..] => Some(Self::Image),
            _ => None,
        }
    }

    fn from_opening(bytes: &[u8]) -> Option<Self> {
        let opening = text::decode(&bytes[..bytes.len().min(OPENING_BYTES)]).ok()?.to_lowercase();
        let first_word = opening.trim_start().split(|letter: char| !letter.is_alphabetic()).next();
        let names_geometry = |kind: &&str| {
            let mut rests = opening.split(kind).skip(1);
            rests.any(|rest| rest.trim_start_matches([' ', 'z', 'm', '\r', '\n']).starts_with('('))
        };
        match first_word? {
            "" if opening.trim_start().starts_with('{') => Some(Self::Level),
            "" if opening.contains("<svg") => Some(Self::Svg),
            "" if opening.contains("<map") => Some(Self::Tiled),
            _ if ["polygon", "linestring", "point"].iter().any(names_geometry) => Some(Self::Wkt),
            "type" => Some(Self::MovingAi),
            "mesh" => Some(Self::Mesh),
            _ => None,
        }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Level => "JSON level",
            Self::Circles => "circle map",
            Self::Baked => "baked map",
            Self::MovingAi => "Moving AI grid",
            Self::Mesh => "Iron Harvest mesh",
            Self::Tiled => "Tiled map",
            Self::Ldtk => "LDtk project",
            Self::Image => "image mask",
            Self::Ros => "ROS map",
            Self::Svg => "SVG drawing",
            Self::Wkt => "WKT geometry",
            Self::GeoJson => "GeoJSON geometry",
        })
    }
}

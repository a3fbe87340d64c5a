//! Telling the formats apart.

use std::fmt;
use std::path::Path;

use crate::{Error, ErrorKind, text};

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
    /// An Iron Harvest mesh, `.mesh`.
    Mesh,
    /// A Tiled map, in XML or JSON.
    Tiled,
    /// An LDtk project, or one of its levels.
    Ldtk,
    /// A PNG, PGM or BMP mask.
    Image,
    /// A ROS map's `.yaml`.
    Ros,
    /// An SVG drawing.
    Svg,
    /// Well-known text.
    Wkt,
}

const EXTENSIONS: [(&str, Format); 17] = [
    ("json", Format::Level),
    ("navc", Format::Baked),
    ("map", Format::MovingAi),
    ("mesh", Format::Mesh),
    ("tmx", Format::Tiled),
    ("tmj", Format::Tiled),
    ("ldtk", Format::Ldtk),
    ("ldtkl", Format::Ldtk),
    ("png", Format::Image),
    ("pgm", Format::Image),
    ("pbm", Format::Image),
    ("ppm", Format::Image),
    ("bmp", Format::Image),
    ("yaml", Format::Ros),
    ("yml", Format::Ros),
    ("svg", Format::Svg),
    ("wkt", Format::Wkt),
];

impl Format {
    /// Goes by the extension, or else by how the file starts. JSON's keys are looked at later.
    pub(crate) fn detect(name: &Path, bytes: &[u8]) -> Result<Self, Error> {
        let extension = name.extension().unwrap_or_default();
        let known = EXTENSIONS.iter().find(|(known, _)| extension.eq_ignore_ascii_case(known));
        let format = Self::from_signature(bytes).or(known.map(|&(_, format)| format));
        format.or_else(|| Self::from_opening(bytes)).ok_or_else(|| {
            let known = text::listed(EXTENSIONS.map(|(extension, _)| format!(".{extension}")));
            Error::new(ErrorKind::Unsupported, format!("not a level: the known kinds are {known}"))
        })
    }

    fn from_signature(bytes: &[u8]) -> Option<Self> {
        match bytes {
            [b'N', b'A', b'V', b'C', ..] => Some(Self::Baked),
            [0x89, b'P', b'N', b'G', ..] => Some(Self::Image),
            [b'P', b'1'..=b'6', b'\n' | b'\r' | b' ', ..] => Some(Self::Image),
            _ => None,
        }
    }

    fn from_opening(bytes: &[u8]) -> Option<Self> {
        let opening = text::decode(&bytes[..bytes.len().min(2048)]).ok()?.to_lowercase();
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
        })
    }
}

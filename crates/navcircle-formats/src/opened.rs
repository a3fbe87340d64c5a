//! What comes of reading a level file.

use std::path::PathBuf;

use navcircle::Level;

use crate::{Format, Object};

/// A level file's content, with an account of how it was read.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Opened {
    /// The level itself.
    pub content: Content,
    /// The format that it was saved in.
    pub format: Format,
    /// Whether the format's y axis points up the picture.
    pub y_up: bool,
    /// What each layer added to the level.
    pub layers: Vec<LayerReport>,
    /// Properties of placed tiles that decided nothing: candidates for [`blocked`](crate::Options::blocked).
    pub unused_properties: Vec<String>,
    /// What was read, but may not be what its author meant.
    pub warnings: Vec<String>,
    /// The level's other objects.
    pub objects: Vec<Object>,
    pub(crate) file: PathBuf,
}

/// What a level file holds.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Content {
    /// Floors, obstacles and walls.
    Level(Level),
}

/// What one layer added to a level.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LayerReport {
    /// The layer's name.
    pub name: String,
    /// In words, such as `blocked 12 tiles and 3 shapes`.
    pub effect: String,
}

impl Opened {
    pub(crate) fn new(format: Format, content: Content) -> Self {
        Self {
            content,
            format,
            y_up: matches!(format, Format::Mesh | Format::Ros | Format::Wkt),
            layers: Vec::new(),
            unused_properties: Vec::new(),
            warnings: Vec::new(),
            objects: Vec::new(),
            file: PathBuf::new(),
        }
    }
}

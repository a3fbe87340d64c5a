//! What comes of reading a level file.

use std::path::PathBuf;

use navcircle::{CircleMap, Level, NavMap};

use crate::{Error, Format, Object};

/// A level file's content, with an account of how it was read.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Opened {
    /// The level itself.
    pub content: Content,
    /// The format that it was saved in.
    pub format: Format,
    /// Whether the format's y axis points up the picture. A baked map remembers its level's.
    pub y_up: bool,
    /// The columns and rows of a Moving AI grid or an image, blocked ones included.
    pub grid_size: Option<[usize; 2]>,
    /// What each layer added to the level.
    pub layers: Vec<LayerReport>,
    /// Properties of placed tiles that decided nothing: candidates for
    /// [`blocked`](crate::Options::blocked).
    pub unused_properties: Vec<String>,
    /// What was read, but may not be what its author meant.
    pub warnings: Vec<String>,
    /// The other files that were read for it, such as tilesets.
    pub files: Vec<PathBuf>,
    /// The level's other objects.
    pub objects: Vec<Object>,
    pub(crate) file: PathBuf,
}

/// What a level file holds.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[allow(clippy::large_enum_variant, reason = "there is one for each file")]
pub enum Content {
    /// Floors, obstacles and walls.
    Level(Level),
    /// Circles and links, as a designer draws them.
    Circles(CircleMap),
    /// A map that is ready for queries.
    Baked(NavMap),
}

/// What one layer added to a level.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct LayerReport {
    /// The layer's name.
    pub name: String,
    /// In words, such as `blocked 3 shapes and 12 tiles`.
    pub effect: String,
}

impl From<Level> for Opened {
    /// For a program that treats its own levels and those from files alike.
    fn from(level: Level) -> Self {
        Self::new(Format::Level, Content::Level(level))
    }
}

impl Opened {
    /// The level, to add to before it is baked. A baked or a drawn map has none.
    pub fn level_mut(&mut self) -> Result<&mut Level, Error> {
        let Content::Level(level) = &mut self.content else {
            let cause = "it is a baked or a drawn map, which is changed after the bake, not before";
            return Err(Error::invalid(cause).in_file(&self.file));
        };
        Ok(level)
    }

    /// The content as a baked map, whichever kind it is. One that is baked already is copied.
    pub fn bake(&self) -> Result<NavMap, Error> {
        let baked = match &self.content {
            Content::Level(level) => NavMap::bake(level),
            Content::Circles(circles) => circles.baked().cloned(),
            Content::Baked(map) => Ok(map.clone()),
        };
        let mut map = baked.map_err(|error| Error::from(error).in_file(&self.file))?;
        map.set_y_up(self.y_up);
        Ok(map)
    }

    /// The first of the [`objects`](Self::objects) with this name, or else of this class, or else
    /// with this id, in any letter case.
    pub fn object(&self, name: &str) -> Option<&Object> {
        let name = name.to_lowercase();
        let by = |label: fn(&Object) -> &str| {
            self.objects.iter().find(|object| label(object).to_lowercase() == name)
        };
        by(|object| &object.name)
            .or_else(|| by(|object| &object.class))
            .or_else(|| by(|object| &object.id))
    }

    /// Whether text that a game will see has letters that could not be decoded.
    pub(crate) fn has_garbled_names(&self) -> bool {
        let of_objects =
            self.objects.iter().flat_map(|Object { name, class, properties, .. }| {
                [name, class].into_iter().chain(properties.keys()).chain(properties.values())
            });
        let mut names = self.layers.iter().map(|layer| &layer.name).chain(of_objects);
        names.any(|name| name.contains(char::REPLACEMENT_CHARACTER))
    }

    pub(crate) fn new(format: Format, content: Content) -> Self {
        let y_up = match &content {
            Content::Baked(map) => map.y_up(),
            _ => matches!(format, Format::Mesh | Format::Ros | Format::Wkt | Format::GeoJson),
        };
        Self {
            content,
            format,
            y_up,
            grid_size: None,
            layers: Vec::new(),
            unused_properties: Vec::new(),
            warnings: Vec::new(),
            files: Vec::new(),
            objects: Vec::new(),
            file: PathBuf::new(),
        }
    }
}

//! navcircle's own JSON files, and what all readers of JSON share.

mod circles;
mod level;
mod syntax;

use std::collections::BTreeMap;

use serde::de::IgnoredAny;

use crate::import::Choices;
use crate::{Content, Error, Format, Opened, Options};
pub use circles::circles_json;
pub use level::{level_json, open_obstacles};
pub(crate) use syntax::{flatten_into, parse};

/// What a `.json` file turned out to be.
pub(crate) enum Reading {
    Own(Box<Opened>),
    /// Another program's, which has a reader of its own.
    Foreign(Format),
}

pub(crate) fn read(text: &str, options: &Options) -> Result<Reading, Error> {
    let text = syntax::standardized(text);
    // If this fails, so will the level's reader, which can say more about where.
    let keys: BTreeMap<String, IgnoredAny> = serde_json::from_str(&text).unwrap_or_default();
    let has = |wanted: &[&str]| wanted.iter().any(|&key| keys.contains_key(key));
    let opened = if has(&["tilesets", "tilewidth"]) && !has(&["floors"]) {
        return Ok(Reading::Foreign(Format::Tiled));
    } else if has(&["jsonversion", "layerinstances"]) {
        return Ok(Reading::Foreign(Format::Ldtk));
    } else if has(&["circles", "links"]) && !has(&["floors"]) {
        Opened::new(Format::Circles, Content::Circles(circles::parse_circles(&text)?))
    } else {
        let level = level::parse_level(&text)?;
        if level.floors.is_empty() {
            return Err(Error::invalid("a level needs \"floors\", with at least one shape"));
        }
        Opened::new(Format::Level, Content::Level(level))
    };
    Choices::new(options).check_all_met()?;
    Ok(Reading::Own(Box::new(opened)))
}

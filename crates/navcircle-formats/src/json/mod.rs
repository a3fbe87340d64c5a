//! navcircle's own JSON files, and what all readers of JSON share.

mod changes;
mod circles;
mod forms;
mod level;
mod passages;
mod syntax;

use std::collections::BTreeMap;

use serde::de::IgnoredAny;

use crate::import::Choices;
use crate::text::{listed, quoted};
use crate::{Content, Error, Format, Opened, Options};
pub use changes::{FloorChange, open_changes};
pub use circles::circles_json;
pub use level::{level_json, open_obstacles};
pub(crate) use syntax::{flatten_into, parse, uncommented};

/// What a `.json` file turned out to be.
pub(crate) enum Reading {
    Own(Box<Opened>),
    /// Another program's, which has a reader of its own.
    Foreign(Format),
}

pub(crate) fn read(text: &str, options: &Options) -> Result<Reading, Error> {
    let has = |key| has_key(text, key);
    if has("tilewidth") && (has("layers") || has("tilecount")) || has("maps") && has("fileName") {
        return Ok(Reading::Foreign(Format::Tiled));
    } else if has("layerInstances") {
        return Ok(Reading::Foreign(Format::Ldtk));
    } else if has("type") && (has("coordinates") || has("features")) && !has("arcs") {
        return Ok(Reading::Foreign(Format::GeoJson));
    }
    let text = syntax::standardized(text);
    let opened = read_own(&text).map_err(|error| other_kind(&text).unwrap_or(error))?;
    Choices::new(options).check_all_met()?;
    Ok(Reading::Own(Box::new(opened)))
}

fn read_own(text: &str) -> Result<Opened, Error> {
    if (has_key(text, "circles") || has_key(text, "links")) && !has_key(text, "floors") {
        return Ok(Opened::new(Format::Circles, Content::Circles(circles::parse_circles(text)?)));
    }
    let level = level::parse_level(text)?;
    if level.all_storeys().all(|(_, storey)| storey.floors.is_empty()) {
        return Err(Error::invalid("a level needs \"floors\", with at least one shape"));
    }
    Ok(Opened::new(Format::Level, Content::Level(level)))
}

/// The refusal of sound JSON that was never meant as a level or a circle map.
fn other_kind(text: &str) -> Option<Error> {
    const KINDS: [(&str, &str); 6] = [
        ("arcs", "TopoJSON"),
        ("ogmoversion", "an Ogmo Editor file"),
        ("uniqueidentifer", "LDtk's simplified export"),
        ("propertytypes", "a Tiled project"),
        ("object", "a Tiled template"),
        ("accessors", "a glTF model"),
    ];
    parse::<IgnoredAny>(text).ok()?;
    let keys: BTreeMap<String, IgnoredAny> = parse(text).unwrap_or_default();
    if ["floors", "circles", "storeys"].iter().any(|&key| keys.contains_key(key)) {
        return None;
    }
    let cause = match KINDS.iter().find(|(key, _)| keys.contains_key(*key)) {
        Some((_, kind)) => format!("this is {kind}, which is not read as a level"),
        None => format!(
            "this kind of JSON is not read: it is not from Tiled or LDtk, not GeoJSON, and has \
             neither \"floors\" nor \"circles\". Its keys are {}",
            listed(keys.keys().map(|key| quoted(key)))
        ),
    };
    Some(Error::unsupported(cause))
}

/// Whether any object has this key. Within a string the quotes would be escaped, so no parsing is
/// needed.
fn has_key(text: &str, key: &str) -> bool {
    let key = format!("\"{key}\"");
    text.contains(&key) && text.split(&key).skip(1).any(|after| after.trim_start().starts_with(':'))
}

//! The JSON level: floors, obstacles, walls, doors, jumps and terrain.

use std::path::Path;

use navcircle::{Level, Shape};
use serde::Deserialize;

use super::forms::{self, LineForm, ShapeForm};
use super::passages::{self, DoorForm, JumpForm};
use super::syntax::{parse, standardized};
use crate::{Error, disk};

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object with \"floors\"")]
struct LevelFile {
    floors: Option<Vec<ShapeForm>>,
    obstacles: Option<Vec<ShapeForm>>,
    walls: Option<Vec<LineForm>>,
    doors: Option<Vec<DoorForm>>,
    jumps: Option<Vec<JumpForm>>,
    terrain: Option<Vec<TerrainForm>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object with \"kind\" and \"shape\"")]
struct TerrainForm {
    kind: String,
    shape: ShapeForm,
}

fn terrain_text((kind, shape): &(String, Shape)) -> String {
    let kind = serde_json::Value::from(kind.as_str());
    format!(r#"{{"kind": {kind}, "shape": {}}}"#, forms::shape_text(shape))
}

/// Opens a JSON level that needs no floors: obstacles, walls and terrain to add to a baked map. Doors and
/// jumps cannot be added to one, and are refused.
pub fn open_obstacles(path: impl AsRef<Path>) -> Result<Level, Error> {
    disk::with_text(path.as_ref(), |text| match parse_level(&standardized(text))? {
        level if level.doors.is_empty() && level.jumps.is_empty() => Ok(level),
        _ => Err(Error::invalid("doors and jumps cannot be placed: put them in the level itself")),
    })
}

/// A level as the text of a JSON file, which reads back exactly.
///
/// ```
/// use navcircle::{Level, Shape};
///
/// let level = Level::new().floor(Shape::rectangle([0.0, 0.0], [8.0, 5.0]));
/// assert!(navcircle_formats::level_json(&level).contains("[8, 5]"));
/// ```
pub fn level_json(level: &Level) -> String {
    forms::document([
        ("floors", level.floors.iter().map(forms::shape_text).collect()),
        ("obstacles", level.obstacles.iter().map(forms::shape_text).collect()),
        ("walls", level.walls.iter().map(|wall| forms::line_text(wall)).collect()),
        ("doors", level.doors.iter().map(passages::door_text).collect()),
        ("jumps", level.jumps.iter().map(passages::jump_text).collect()),
        ("terrain", level.terrain.iter().map(terrain_text).collect()),
    ])
}

pub(super) fn parse_level(text: &str) -> Result<Level, Error> {
    let file: LevelFile = parse(text)?;
    let mut level = Level::new();
    level.floors = file.floors.into_iter().flatten().map(forms::shape).collect();
    level.obstacles = file.obstacles.into_iter().flatten().map(forms::shape).collect();
    level.walls = file.walls.into_iter().flatten().map(forms::line).collect();
    level.jumps = file.jumps.into_iter().flatten().map(passages::jump).collect();
    let terrain = file.terrain.into_iter().flatten();
    level.terrain = terrain.map(|it| (it.kind, forms::shape(it.shape))).collect();
    for (index, form) in file.doors.into_iter().flatten().enumerate() {
        let door = passages::door(form).map_err(|error| error.at(format_args!("doors[{index}]")));
        level.doors.push(door?);
    }
    Ok(level)
}

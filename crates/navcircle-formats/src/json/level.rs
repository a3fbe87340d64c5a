//! The JSON level: floors, obstacles, walls, doors, jumps, terrain and storeys.

use std::path::Path;

use navcircle::{Level, Obstacle, Shape};
use serde::Deserialize;

use super::forms::{self, LineForm, PointForm, ShapeForm};
use super::passages::{self, DoorForm, JumpForm, ObstacleForm};
use super::syntax::{Pair, parse, standardized};
use crate::{Error, disk};

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object with \"floors\"")]
struct LevelFile {
    floors: Option<Vec<ShapeForm>>,
    obstacles: Option<Vec<ShapeForm>>,
    walls: Option<Vec<LineForm>>,
    see_through: Option<Vec<ObstacleForm>>,
    doors: Option<Vec<DoorForm>>,
    jumps: Option<Vec<JumpForm>>,
    terrain: Option<Vec<TerrainForm>>,
    storeys: Option<Vec<LevelFile>>,
    joins: Option<Vec<JoinForm>>,
    /// Only a storey has one.
    name: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a join, with \"storeys\" and \"edge\"")]
struct JoinForm {
    storeys: Pair<String>,
    edge: Pair<PointForm>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object with \"kind\" and \"shape\"")]
struct TerrainForm {
    kind: String,
    shape: ShapeForm,
}

fn see_through_text(obstacle: &Obstacle) -> String {
    format!("{{{}}}", passages::obstacle_text(obstacle))
}

fn terrain_text((kind, shape): &(String, Shape)) -> String {
    let kind = serde_json::Value::from(kind.as_str());
    format!(r#"{{"kind": {kind}, "shape": {}}}"#, forms::shape_text(shape))
}

/// Opens a JSON level that needs no floors: obstacles, walls and terrain to add to a baked map. Doors and
/// jumps cannot be added to one, and are refused.
pub fn open_obstacles(path: impl AsRef<Path>) -> Result<Level, Error> {
    disk::with_text(path.as_ref(), |text| match parse_level(&standardized(text))? {
        level if !level.joins.is_empty() => {
            Err(Error::invalid("joins cannot be placed: put them in the level itself"))
        }
        level
            if level
                .all_storeys()
                .map(|it| it.1)
                .chain([&level])
                .all(|it| it.doors.is_empty() && it.jumps.is_empty()) =>
        {
            Ok(level)
        }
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
    level_text(level, &Vec::from_iter(level.all_storeys().map(|(name, _)| name)))
}

fn level_text(level: &Level, names: &[&str]) -> String {
    let storey_text = |(name, storey): &(String, Level)| {
        let lists = level_text(storey, names).trim().replace('\n', "\n    ");
        let comma = if lists.contains('"') { "," } else { "" };
        format!(r#"{{"name": {}{comma}{}"#, serde_json::Value::from(&**name), &lists[1..])
    };
    let join_text = |join: &navcircle::Join| {
        let (storeys, edge) =
            (serde_json::Value::from(&join.storeys[..]), forms::line_text(&join.edge));
        format!(r#"{{"storeys": {storeys}, "edge": {edge}}}"#)
    };
    forms::document([
        ("floors", level.floors.iter().map(forms::shape_text).collect()),
        ("obstacles", level.obstacles.iter().map(forms::shape_text).collect()),
        ("walls", level.walls.iter().map(|wall| forms::line_text(wall)).collect()),
        ("see_through", level.see_through.iter().map(see_through_text).collect()),
        ("doors", level.doors.iter().map(|door| passages::door_text(door, names)).collect()),
        ("jumps", level.jumps.iter().map(|jump| passages::jump_text(jump, names)).collect()),
        ("terrain", level.terrain.iter().map(terrain_text).collect()),
        ("storeys", level.storeys.iter().map(storey_text).collect()),
        ("joins", level.joins.iter().map(join_text).collect()),
    ])
}

pub(super) fn parse_level(text: &str) -> Result<Level, Error> {
    let file: LevelFile = parse(text)?;
    if file.name.is_some() {
        return Err(Error::invalid("unknown field `name`: only a storey has one"));
    }
    let is_a_storey = file.floors.as_ref().is_some_and(|it| !it.is_empty())
        || file.storeys.as_ref().is_none_or(Vec::is_empty);
    let others = file.storeys.iter().flatten().map(|it| it.name.clone().unwrap_or_default());
    let names: Vec<String> =
        is_a_storey.then(|| "ground".into()).into_iter().chain(others).collect();
    level_of(file, &names)
}

fn level_of(file: LevelFile, names: &[String]) -> Result<Level, Error> {
    let mut level = Level::new();
    level.floors = file.floors.into_iter().flatten().map(forms::shape).collect();
    level.obstacles = file.obstacles.into_iter().flatten().map(forms::shape).collect();
    level.walls = file.walls.into_iter().flatten().map(forms::line).collect();
    for (index, form) in file.jumps.into_iter().flatten().enumerate() {
        let jump =
            passages::jump(form, names).map_err(|error| error.at(format_args!("jumps[{index}]")));
        level.jumps.push(jump?);
    }
    let terrain = file.terrain.into_iter().flatten();
    level.terrain = terrain.map(|it| (it.kind, forms::shape(it.shape))).collect();
    for (index, form) in file.see_through.into_iter().flatten().enumerate() {
        let obstacle = passages::obstacle(form, "an obstacle");
        level.see_through.push(obstacle.map_err(|it| it.at(format_args!("see_through[{index}]")))?);
    }
    for (index, form) in file.doors.into_iter().flatten().enumerate() {
        let door =
            passages::door(form, names).map_err(|error| error.at(format_args!("doors[{index}]")));
        level.doors.push(door?);
    }
    for (index, mut form) in file.storeys.into_iter().flatten().enumerate() {
        let name = form.name.take().ok_or_else(|| Error::invalid("a storey needs a \"name\""));
        let storey = name.and_then(|name| {
            let mut named = form.doors.iter().flatten().filter_map(|door| door.storey.as_ref());
            match named.find(|&other| *other != name) {
                Some(other) => {
                    Err(Error::invalid(format_args!("it lists a door of the storey \"{other}\"")))
                }
                None => Ok((name, level_of(form, names)?)),
            }
        });
        level.storeys.push(storey.map_err(|error| error.at(format_args!("storeys[{index}]")))?);
    }
    for JoinForm { storeys: Pair([a, b]), edge: Pair([from, to]) } in
        file.joins.into_iter().flatten()
    {
        level = level.join([&a, &b], forms::point(from), forms::point(to));
    }
    Ok(level)
}

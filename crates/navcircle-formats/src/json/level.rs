//! The JSON level: floors, obstacles and walls.

use std::path::Path;

use navcircle::{Level, Point, Shape};
use serde::Deserialize;

use super::syntax::{Either, Number, Pair, parse, standardized};
use crate::{Error, disk, text};

/// Opens a JSON level that needs no floors: obstacles and walls to add to a baked map.
pub fn open_obstacles(path: impl AsRef<Path>) -> Result<Level, Error> {
    let bytes = disk::load(path.as_ref())?;
    let level = text::decode(&bytes).and_then(|text| parse_level(&standardized(&text)));
    level.map_err(|error| error.in_file(path.as_ref()))
}

/// A level as the text of a JSON file, which reads back exactly.
pub fn level_json(level: &Level) -> String {
    let shape = |shape: &Shape| match &shape.holes[..] {
        [] => line(&shape.outer),
        holes => {
            let holes = row(holes.iter().map(|hole| line(hole)));
            format!(r#"{{"outer": {}, "holes": {holes}}}"#, line(&shape.outer))
        }
    };
    document([
        ("floors", level.floors.iter().map(shape).collect()),
        ("obstacles", level.obstacles.iter().map(shape).collect()),
        ("walls", level.walls.iter().map(|wall| line(wall)).collect()),
    ])
}

/// An object of lists, with an item on each line.
pub(super) fn document<const N: usize>(lists: [(&str, Vec<String>); N]) -> String {
    let lists = lists.iter().filter(|(_, items)| !items.is_empty());
    let lists: Vec<_> = lists
        .map(|(key, items)| format!("  \"{key}\": [\n    {}\n  ]", items.join(",\n    ")))
        .collect();
    format!("{{\n{}\n}}\n", lists.join(",\n"))
}

fn row(items: impl Iterator<Item = String>) -> String {
    format!("[{}]", items.collect::<Vec<_>>().join(", "))
}

fn line(points: &[Point]) -> String {
    row(points.iter().map(|Point { x, y }| format!("[{x}, {y}]")))
}

pub(super) fn parse_level(text: &str) -> Result<Level, Error> {
    let file: LevelFile = parse(text)?;
    let mut level = Level::new();
    level.floors = file.floors.into_iter().flatten().map(shape).collect();
    level.obstacles = file.obstacles.into_iter().flatten().map(shape).collect();
    level.walls = file.walls.into_iter().flatten().map(points).collect();
    Ok(level)
}

fn shape(form: ShapeForm) -> Shape {
    match form {
        Either::List(ring) => points(ring).into(),
        Either::Object(Rings { outer, holes }) => {
            Shape { outer: points(outer), holes: holes.into_iter().flatten().map(points).collect() }
        }
    }
}

fn points(line: Line) -> Vec<Point> {
    line.into_iter().map(|Pair([x, y])| Point::new(x.0, y.0)).collect()
}

type Line = Vec<Pair<Number>>;
type ShapeForm = Either<Line, Rings>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object with \"floors\"")]
struct LevelFile {
    floors: Option<Vec<ShapeForm>>,
    obstacles: Option<Vec<ShapeForm>>,
    walls: Option<Vec<Line>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Rings {
    outer: Line,
    holes: Option<Vec<Line>>,
}

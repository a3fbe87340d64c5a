//! The JSON level: floors, obstacles and walls.

use std::fmt;
use std::path::Path;

use navcircle::{Level, Point, Shape};
use serde::Deserialize;
use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{self, Deserializer, MapAccess, SeqAccess, Visitor};

use super::syntax::{parse, standardized};
use crate::{Content, Error, Format, Opened, disk, text};

/// Opens a JSON level that needs no floors: obstacles and walls to add to a baked map.
pub fn open_obstacles(path: impl AsRef<Path>) -> Result<Level, Error> {
    let path = path.as_ref();
    parse_level(&text::decode(&disk::load(path)?).map_err(|error| error.in_file(path))?)
        .map_err(|error| error.in_file(path))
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

pub(crate) fn read_level(text: &str) -> Result<Opened, Error> {
    let level = parse_level(text)?;
    if level.floors.is_empty() {
        return Err(Error::invalid("a level needs \"floors\", with at least one shape"));
    }
    Ok(Opened::new(Format::Level, Content::Level(level)))
}

fn parse_level(text: &str) -> Result<Level, Error> {
    let file: LevelFile = parse(&standardized(text))?;
    let mut level = Level::new();
    level.floors = file.floors.into_iter().flatten().map(|shape| shape.0).collect();
    level.obstacles = file.obstacles.into_iter().flatten().map(|shape| shape.0).collect();
    level.walls = file.walls.into_iter().flatten().map(|wall| wall.0).collect();
    Ok(level)
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object with \"floors\"")]
struct LevelFile {
    floors: Option<Vec<ShapeForm>>,
    obstacles: Option<Vec<ShapeForm>>,
    walls: Option<Vec<Line>>,
}

#[derive(Deserialize)]
#[serde(from = "Vec<Pair>")]
struct Line(Vec<Point>);

impl From<Vec<Pair>> for Line {
    fn from(pairs: Vec<Pair>) -> Self {
        Self(pairs.into_iter().map(|pair| pair.0).collect())
    }
}

/// `[x, y]`
struct Pair(Point);

impl<'de> Deserialize<'de> for Pair {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(PairVisitor)
    }
}

struct PairVisitor;

impl<'de> Visitor<'de> for PairVisitor {
    type Value = Pair;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a point, [x, y]")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Pair, A::Error> {
        match (items.next_element()?, items.next_element()?) {
            (Some(x), Some(y)) if items.next_element::<f64>()?.is_none() => {
                Ok(Pair(Point::new(x, y)))
            }
            _ => Err(de::Error::custom("a point is two numbers, [x, y]")),
        }
    }
}

/// A ring, or an object with `outer` and `holes`.
struct ShapeForm(Shape);

impl<'de> Deserialize<'de> for ShapeForm {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(ShapeVisitor).map(Self)
    }
}

struct ShapeVisitor;

impl<'de> Visitor<'de> for ShapeVisitor {
    type Value = Shape;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a shape: a list of points, or an object with \"outer\" and \"holes\"")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<Shape, A::Error> {
        Line::deserialize(SeqAccessDeserializer::new(items)).map(|ring| ring.0.into())
    }

    fn visit_map<A: MapAccess<'de>>(self, entries: A) -> Result<Shape, A::Error> {
        #[derive(Deserialize)]
        #[serde(deny_unknown_fields)]
        struct Rings {
            outer: Line,
            holes: Option<Vec<Line>>,
        }
        let Rings { outer, holes } = Rings::deserialize(MapAccessDeserializer::new(entries))?;
        Ok(Shape {
            outer: outer.0,
            holes: holes.into_iter().flatten().map(|hole| hole.0).collect(),
        })
    }
}

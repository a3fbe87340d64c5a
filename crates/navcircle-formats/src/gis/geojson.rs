//! GeoJSON (RFC 7946), with its coordinates taken as planar.

use navcircle::limits::MAX_POINTS;
use navcircle::{Bounds, Point, Shape};
use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;

use super::{Feature, area, finish};
use crate::import::{Draft, Properties};
use crate::text::quoted;
use crate::{Content, Error, Format, Geometry, Opened, Options, json};

/// A collection, a feature or a geometry.
#[derive(Deserialize)]
#[serde(expecting = "an object with \"type\"")]
struct Node<'a> {
    #[serde(rename = "type")]
    kind: String,
    #[serde(default, borrow, alias = "geometries")]
    features: Vec<Node<'a>>,
    geometry: Option<Box<Node<'a>>>,
    /// How deep they nest is known only from the type, which may come after them.
    coordinates: Option<&'a RawValue>,
    #[serde(default)]
    id: Value,
    #[serde(default)]
    properties: Value,
}

/// A height may follow x and y, and is dropped.
#[derive(Deserialize)]
#[serde(try_from = "Vec<f64>")]
struct Position(Point);

impl TryFrom<Vec<f64>> for Position {
    type Error = &'static str;

    fn try_from(numbers: Vec<f64>) -> Result<Self, Self::Error> {
        numbers
            .first_chunk::<2>()
            .map(|&pair| Self(pair.into()))
            .ok_or("expected a position, [x, y]")
    }
}

pub(crate) fn read_geojson(text: &str, options: &Options) -> Result<Opened, Error> {
    let mut draft = Draft::new(options);
    let nameless = Feature::new(String::new(), Properties::new(), &mut draft);
    add(&json::parse(&json::uncommented(text))?, &nameless, &mut draft)?;
    let mut opened = finish(draft, Format::GeoJson)?;
    if let Content::Level(level) = &opened.content
        && is_in_degrees(Bounds::around(
            level.floors.iter().flat_map(Shape::rings).flatten().copied(),
        ))
    {
        let warning = "the coordinates look like longitude and latitude, but are taken as planar: \
            project them to metres first";
        opened.warnings.push(warning.to_owned());
    }
    Ok(opened)
}

fn is_in_degrees(bounds: Bounds) -> bool {
    bounds.size().length() < 1.0 && bounds.min.x.abs() <= 180.0 && bounds.min.y.abs() <= 90.0
}

fn add(node: &Node, feature: &Feature, draft: &mut Draft) -> Result<(), Error> {
    match (&*node.kind, &node.geometry) {
        (kind @ ("FeatureCollection" | "GeometryCollection"), _) => {
            let key = if kind == "FeatureCollection" { "features" } else { "geometries" };
            node.features.iter().enumerate().try_for_each(|(index, member)| {
                add(member, feature, draft)
                    .map_err(|error| error.at(format_args!("{key}[{index}]")))
            })
        }
        ("Feature", Some(geometry)) => add(geometry, &described(node, draft), draft),
        ("Feature", None) => {
            draft.warn("features that have no geometry are left out".to_owned());
            Ok(())
        }
        (kind, _) => {
            let parts = parts(kind, node.coordinates.map_or("null", RawValue::get))?;
            parts.into_iter().try_for_each(|part| feature.add(part, draft))
        }
    }
}

fn described(feature: &Node, draft: &mut Draft) -> Feature {
    let mut properties = Properties::new();
    for (name, value) in feature.properties.as_object().into_iter().flatten() {
        json::flatten_into(&mut properties, name, value);
    }
    let id = match &feature.id {
        Value::Number(number) => number.to_string(),
        id => id.as_str().unwrap_or_default().to_owned(),
    };
    Feature::new(id, properties, draft)
}

fn parts(kind: &str, coordinates: &str) -> Result<Vec<Geometry>, Error> {
    if coordinates.matches(']').count() > 2 * MAX_POINTS {
        return Err(Error::too_large("points in the level", MAX_POINTS));
    }
    let points = |line: Vec<Position>| Vec::from_iter(line.into_iter().map(|it| it.0));
    let point = |it: Position| Geometry::Point(it.0);
    let line = |it| Geometry::Line(points(it));
    let polygon = |rings: Vec<_>| area(rings.into_iter().map(points));
    let parts = match kind {
        "Point" if coordinates.trim_matches(['[', ']', ' ']).is_empty() => Ok(Vec::new()),
        "Point" => json::parse(coordinates).map(|it| vec![point(it)]),
        "LineString" => json::parse(coordinates).map(|it| vec![line(it)]),
        "Polygon" => json::parse(coordinates).map(|it| vec![polygon(it)]),
        "MultiPoint" => each(coordinates, point),
        "MultiLineString" => each(coordinates, line),
        "MultiPolygon" => each(coordinates, polygon),
        _ => return Err(Error::invalid(format!("{} is not a type of GeoJSON", quoted(kind)))),
    };
    parts.map_err(|error| error.at("within its coordinates"))
}

fn each<'a, T: Deserialize<'a>>(
    list: &'a str,
    part: impl Fn(T) -> Geometry,
) -> Result<Vec<Geometry>, Error> {
    Ok(json::parse::<Vec<T>>(list)?.into_iter().map(part).collect())
}

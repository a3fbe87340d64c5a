//! GeoJSON (RFC 7946), with its coordinates taken as planar.

use navcircle::{Bounds, Point, Shape};
use serde_json::Value;

use super::{Feature, area, finish};
use crate::import::{Draft, Properties};
use crate::text::quoted;
use crate::{Content, Error, Format, Geometry, Opened, Options, json};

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

fn add(node: &Value, feature: &Feature, draft: &mut Draft) -> Result<(), Error> {
    let mut each = |key| {
        let mut members = list(&node[key]).map_err(|error| error.at(key))?.iter().enumerate();
        members.try_for_each(|(index, member)| {
            add(member, feature, draft).map_err(|error| error.at(format_args!("{key}[{index}]")))
        })
    };
    match node["type"].as_str().ok_or_else(|| Error::invalid("\"type\" is missing"))? {
        "FeatureCollection" => each("features"),
        "GeometryCollection" => each("geometries"),
        "Feature" if node["geometry"].is_null() => {
            draft.warn("features that have no geometry are left out".to_owned());
            Ok(())
        }
        "Feature" => add(&node["geometry"], &described(node, draft), draft),
        kind => {
            let coordinates = &node["coordinates"];
            let (kind, parts) = match kind.strip_prefix("Multi") {
                Some(kind) => (kind, list(coordinates)?),
                None => (kind, std::slice::from_ref(coordinates)),
            };
            parts.iter().try_for_each(|part| feature.add(geometry(kind, part)?, draft))
        }
    }
}

fn described(feature: &Value, draft: &mut Draft) -> Feature {
    let mut properties = Properties::new();
    for (name, value) in feature["properties"].as_object().into_iter().flatten() {
        json::flatten_into(&mut properties, name, value);
    }
    let id = match &feature["id"] {
        Value::Number(number) => number.to_string(),
        id => id.as_str().unwrap_or_default().to_owned(),
    };
    Feature::new(id, properties, draft)
}

fn geometry(kind: &str, coordinates: &Value) -> Result<Geometry, Error> {
    let line = |points| list(points)?.iter().map(position).collect::<Result<Vec<_>, _>>();
    match kind {
        "Point" => position(coordinates).map(Geometry::Point),
        "LineString" => line(coordinates).map(Geometry::Line),
        "Polygon" => {
            let rings: Result<Vec<_>, _> = list(coordinates)?.iter().map(line).collect();
            Ok(area(rings?.into_iter()))
        }
        _ => Err(Error::invalid(format!("{} is not a type of GeoJSON", quoted(kind)))),
    }
}

/// A height may follow, and is dropped.
fn position(numbers: &Value) -> Result<Point, Error> {
    let point = numbers[0].as_f64().zip(numbers[1].as_f64()).map(Point::from);
    point.ok_or_else(|| unexpected(numbers, "a position, [x, y]"))
}

fn list(items: &Value) -> Result<&[Value], Error> {
    items.as_array().map(Vec::as_slice).ok_or_else(|| unexpected(items, "a list"))
}

fn unexpected(found: &Value, wanted: &str) -> Error {
    Error::invalid(format!("expected {wanted}, not {}", quoted(&found.to_string())))
}

//! Reading shapes: ours, Shapely's and pygame's.

use navcircle::{Circle, Obstacle, Point, Shape};
use pyo3::prelude::*;

use crate::errors::Outcome;
use crate::input::{Read, expected, field, is};
use crate::output::Object;

impl Read for Obstacle {
    fn read(object: &Object<'_>) -> Outcome<Self> {
        let corners = |names: [&str; 2]| -> Outcome<Self> {
            let [corner, opposite] = names.map(|name| field::<Point>(object, name));
            Ok(Shape::rectangle(corner?, opposite?).into())
        };
        if is(object, "Disc")? {
            Circle::read(object).map(Self::from)
        } else if is(object, "SeeThrough")? {
            field::<Self>(object, "shape").map(Self::see_through)
        } else if is(object, "Wall")? {
            field(object, "points").map(Self::Wall)
        } else if is(object, "Rectangle")? {
            corners(["corner", "opposite"])
        } else if object.hasattr("bottomright")? {
            corners(["topleft", "bottomright"])
        } else if let Some(geometry) = object.getattr_opt("__geo_interface__")? {
            from_geometry(&geometry)
        } else {
            Ok(Shape::from(Vec::<Point>::read(object)?).into())
        }
    }
}

impl Read for Shape {
    fn read(object: &Object<'_>) -> Outcome<Self> {
        Ok(Obstacle::read(object)?.try_into()?)
    }
}

/// From the mapping of a GeoJSON geometry. Heights are dropped.
fn from_geometry(geometry: &Object<'_>) -> Outcome<Obstacle> {
    type Line = Vec<Vec<f64>>;
    let points = |line: Line| -> Vec<Point> {
        let number = |at: &[f64], axis: usize| at.get(axis).copied().unwrap_or(f64::NAN);
        line.iter().map(|at| Point::new(number(at, 0), number(at, 1))).collect()
    };
    let (kind, coordinates) = (geometry.get_item("type")?, || geometry.get_item("coordinates"));
    let rings: Vec<Line> = match kind.extract::<String>()?.as_str() {
        "LineString" | "LinearRing" => {
            return Ok(Obstacle::Wall(points(coordinates()?.extract()?)));
        }
        "Polygon" => coordinates()?.extract()?,
        // Rings are filled even-odd, so one shape holds them all.
        "MultiPolygon" => coordinates()?.extract::<Vec<Vec<Line>>>()?.concat(),
        _ => return expected("a Polygon, a MultiPolygon or a LineString", &kind),
    };
    let mut rings = rings.into_iter().map(points);
    Ok(Shape { outer: rings.next().unwrap_or_default(), holes: rings.collect() }.into())
}

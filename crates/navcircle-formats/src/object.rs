//! The things in a level that are neither floor nor wall.

use std::collections::BTreeMap;

use navcircle::{Point, Shape};

/// A spawn point, a portal, a trigger, or anything else that a level's editor placed.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Object {
    /// Its own name, which may be empty.
    pub name: String,
    /// What sort of thing it is, which may be empty.
    pub class: String,
    /// The layer that holds it.
    pub layer: String,
    /// Where it is, in the level's coordinates.
    pub geometry: Geometry,
    /// Its properties as text. Members of a nested value are named `outer.inner`.
    pub properties: BTreeMap<String, String>,
}

/// The place and form of an [`Object`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Geometry {
    /// One spot.
    Point(Point),
    /// A polyline.
    Line(Vec<Point>),
    /// A filled shape.
    Area(Shape),
}

impl Geometry {
    pub(crate) fn point_count(&self) -> usize {
        match self {
            Self::Point(_) => 1,
            Self::Line(line) => line.len(),
            Self::Area(shape) => shape.rings().map(<[Point]>::len).sum(),
        }
    }
}

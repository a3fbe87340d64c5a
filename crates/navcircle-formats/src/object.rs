//! The things in a level that are neither floor nor wall.

use std::collections::BTreeMap;

use navcircle::{Bounds, Point, Shape};

/// A spawn point, a portal, a trigger, or anything else that a level's editor placed.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Object {
    /// What the editor tells it from all others by: Tiled's number, LDtk's `iid`, or the `id` of
    /// SVG and GeoJSON. It may be empty.
    pub id: String,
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
    /// The middle of the upright rectangle round it: where to spawn, however the spot was drawn.
    ///
    /// ```
    /// use navcircle::Shape;
    /// use navcircle_formats::Geometry;
    ///
    /// let start = Geometry::Area(Shape::rectangle([0.0, 0.0], [16.0, 32.0]));
    /// assert_eq!(start.center(), [8.0, 16.0].into());
    /// ```
    pub fn center(&self) -> Point {
        match self {
            Self::Point(point) => *point,
            Self::Line(line) => Bounds::around(line.iter().copied()).center(),
            Self::Area(shape) => Bounds::around(shape.rings().flatten().copied()).center(),
        }
    }

    pub(crate) fn point_count(&self) -> usize {
        match self {
            Self::Point(_) => 1,
            Self::Line(line) => line.len(),
            Self::Area(shape) => shape.rings().map(<[Point]>::len).sum(),
        }
    }
}

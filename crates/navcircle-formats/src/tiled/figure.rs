//! Tiled's objects: on a layer, in a template, or as a tile's collision shapes.

use navcircle::Point;

use super::classes::Classes;
use super::library::TileRef;
use super::node::Node;
use crate::Error;
use crate::import::{Affine, Contour, Fill, Outline, Properties};
use crate::text::{coordinate, quoted};

/// One of Tiled's objects.
#[derive(Clone, Default)]
pub(super) struct Figure {
    pub name: String,
    pub class: String,
    pub properties: Properties,
    pub position: Point,
    pub size: Point,
    /// In degrees, clockwise round the position.
    pub rotation: f64,
    pub form: Form,
    pub tile: Option<TileRef>,
}

#[derive(Clone, Default, PartialEq)]
pub(super) enum Form {
    #[default]
    Rectangle,
    Ellipse,
    Capsule,
    Point,
    Text,
    Polygon(Vec<Point>),
    Polyline(Vec<Point>),
}

impl Figure {
    /// This figure, which may come from a template, with what `object` says in place of its own.
    pub fn overridden(mut self, object: Node, classes: &Classes) -> Result<Self, Error> {
        self.name =
            object.text("name").filter(|name| !name.is_empty()).map_or(self.name, str::to_owned);
        self.class = object.class().map_or(self.class, str::to_owned);
        self.properties.extend(object.properties(classes)?);
        self.position = object.point(["x", "y"], Point::ZERO)?;
        self.size = object.point(["width", "height"], self.size)?;
        self.rotation = object.number("rotation")?.unwrap_or(self.rotation);
        self.form = Form::read(object)?.unwrap_or(self.form);
        Ok(self)
    }

    /// About how much memory a copy takes.
    pub fn bytes(&self) -> usize {
        let points = match &self.form {
            Form::Polygon(points) | Form::Polyline(points) => size_of_val(&points[..]),
            _ => 0,
        };
        self.name.len() + self.class.len() + bytes_of(&self.properties) + points
    }

    /// Takes points that are measured from the figure's position, as drawn, to their places.
    pub fn pose(&self, projection: Affine) -> Affine {
        Affine::rotation(self.rotation).moved(projection.point(self.position))
    }

    /// The outline as drawn: projected, and only then rotated.
    pub fn outline(&self, projection: Affine) -> Outline {
        let boxed = |radii| Contour::rounded_box(Point::ZERO, self.size, radii);
        let Point { x: width, y: height } = self.size;
        let cap = width.abs().min(height.abs()) / 2.0;
        let contour = match &self.form {
            Form::Rectangle | Form::Text => boxed(Point::ZERO),
            Form::Ellipse => boxed(self.size / 2.0),
            Form::Capsule => boxed(Point::new(cap.copysign(width), cap.copysign(height))),
            Form::Point => Contour::new(Point::ZERO),
            Form::Polygon(points) | Form::Polyline(points) => {
                Contour::through(points.iter().copied())
            }
        };
        let fill =
            if matches!(self.form, Form::Polyline(_)) { Fill::Unfilled } else { Fill::EvenOdd };
        Outline::of(contour, fill)
            .transformed(Affine { origin: Point::ZERO, ..projection }.then(self.pose(projection)))
    }
}

pub(super) fn bytes_of(properties: &Properties) -> usize {
    properties.iter().map(|(name, value)| name.len() + value.len() + 2 * size_of::<String>()).sum()
}

impl Form {
    fn read(object: Node) -> Result<Option<Self>, Error> {
        if let Some(polygon) = object.child("polygon") {
            return Ok(Some(Self::Polygon(points(polygon)?)));
        }
        if let Some(polyline) = object.child("polyline") {
            return Ok(Some(Self::Polyline(points(polyline)?)));
        }
        let plain = [
            ("ellipse", Self::Ellipse),
            ("capsule", Self::Capsule),
            ("point", Self::Point),
            ("text", Self::Text),
        ];
        Ok(plain.into_iter().find_map(|(name, form)| object.child(name).and(Some(form))))
    }
}

fn points(list: Node) -> Result<Vec<Point>, Error> {
    match list {
        Node::Xml(_) => {
            let pairs = list.text("points").unwrap_or_default().split_whitespace();
            let point = |pair: &str| {
                let fault = || Error::invalid(format!("{} is not a point, x,y", quoted(pair)));
                let (x, y) = pair.split_once(',').ok_or_else(fault)?;
                Ok(Point::new(coordinate(x)?, coordinate(y)?))
            };
            pairs.map(point).collect()
        }
        Node::Json(list) => {
            let points =
                list.as_array().filter(|points| points.iter().all(|point| point.is_object()));
            let points =
                points.ok_or_else(|| Error::invalid("expected a list of points with x and y"))?;
            points.iter().map(|point| Node::Json(point).point(["x", "y"], Point::ZERO)).collect()
        }
    }
}

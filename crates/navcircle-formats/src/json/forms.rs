//! Points, lines, shapes and circles in navcircle's JSON, read and written.

use navcircle::{Circle, Point, Shape};
use serde::Deserialize;

use super::syntax::{Either, Number, Pair};

pub(super) type PointForm = Pair<Number>;
pub(super) type LineForm = Vec<PointForm>;
pub(super) type ShapeForm = Either<LineForm, Rings>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Rings {
    outer: LineForm,
    holes: Option<Vec<LineForm>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a circle, with \"x\", \"y\" and \"r\"")]
pub(super) struct CircleForm {
    x: Number,
    y: Number,
    #[serde(alias = "radius")]
    r: Number,
}

pub(super) fn point(Pair([x, y]): PointForm) -> Point {
    Point::new(x.0, y.0)
}

pub(super) fn line(form: LineForm) -> Vec<Point> {
    form.into_iter().map(point).collect()
}

pub(super) fn shape(form: ShapeForm) -> Shape {
    match form {
        Either::List(ring) => line(ring).into(),
        Either::Object(Rings { outer, holes }) => {
            Shape { outer: line(outer), holes: holes.into_iter().flatten().map(line).collect() }
        }
    }
}

pub(super) fn circle(CircleForm { x, y, r }: CircleForm) -> Circle {
    Circle::new([x.0, y.0], r.0)
}

pub(super) fn point_text(Point { x, y }: &Point) -> String {
    format!("[{x}, {y}]")
}

pub(super) fn line_text(points: &[Point]) -> String {
    row(points.iter().map(point_text))
}

pub(super) fn shape_text(shape: &Shape) -> String {
    let outer = line_text(&shape.outer);
    if shape.holes.is_empty() {
        return outer;
    }
    let holes = row(shape.holes.iter().map(|hole| line_text(hole)));
    format!(r#"{{"outer": {outer}, "holes": {holes}}}"#)
}

pub(super) fn circle_text(Circle { center, radius }: &Circle) -> String {
    format!(r#"{{"x": {}, "y": {}, "r": {radius}}}"#, center.x, center.y)
}

/// An object of lists, with an item on each line. Empty lists are left out.
pub(super) fn document<const N: usize>(lists: [(&str, Vec<String>); N]) -> String {
    let filled = lists.iter().filter(|(_, items)| !items.is_empty());
    let members =
        filled.map(|(key, items)| format!("  \"{key}\": [\n    {}\n  ]", items.join(",\n    ")));
    format!("{{\n{}\n}}\n", members.collect::<Vec<_>>().join(",\n"))
}

fn row(items: impl Iterator<Item = String>) -> String {
    format!("[{}]", items.collect::<Vec<_>>().join(", "))
}

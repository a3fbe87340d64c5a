//! Points, places and shapes.

use navcircle::{Circle, Obstacle, Place, Point, Shape};

use crate::arguments::{given, variant};
use crate::outcome::{Failure, Outcome};

/// As the storey of a place: the first that has floor there.
pub const NAVC_ANY_STOREY: i32 = -1;

/// A position or a direction.
#[repr(C)]
#[derive(Clone, Copy, Default, PartialEq)]
pub struct NavcPoint {
    pub x: f64,
    pub y: f64,
}

/// A position on a map.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct NavcPlace {
    pub x: f64,
    pub y: f64,
    /// The index of a storey, or `NAVC_ANY_STOREY`. A flat map has only 0.
    pub storey: i32,
}

/// What the points of a shape stand for.
#[repr(i32)]
pub enum NavcShapeKind {
    /// The corners of the outer ring, and then those of each hole.
    Polygon,
    /// Two opposite corners of an upright rectangle.
    Rectangle,
    /// The center of a disc.
    Disc,
    /// A polyline without thickness. Only an obstacle or a door can be one.
    Wall,
}

/// A polygon, a rectangle, a disc or a thin wall. Rings may run either way round.
#[repr(C)]
pub struct NavcShape {
    /// A `NavcShapeKind`.
    pub kind: i32,
    pub points: *const NavcPoint,
    pub point_count: usize,
    /// For a disc.
    pub radius: f64,
    /// For a polygon: the index in `points` at which each hole begins.
    pub holes: *const usize,
    pub hole_count: usize,
    /// For an obstacle or a door that blocks walking but not sight, as a fence does.
    pub is_see_through: bool,
}

impl From<NavcPoint> for Point {
    fn from(NavcPoint { x, y }: NavcPoint) -> Self {
        Self { x, y }
    }
}

impl From<Point> for NavcPoint {
    fn from(Point { x, y }: Point) -> Self {
        Self { x, y }
    }
}

impl From<Place> for NavcPlace {
    fn from(Place { point: Point { x, y }, storey }: Place) -> Self {
        Self { x, y, storey: storey.map_or(NAVC_ANY_STOREY, |storey| storey as i32) }
    }
}

impl NavcPoint {
    /// For a call that would take nonsense for a point off the floor.
    pub(crate) fn checked(self) -> Outcome<Point> {
        Ok(Point::from(self).checked("a point")?)
    }
}

impl NavcPlace {
    pub(crate) fn checked(self) -> Outcome<Place> {
        let Self { x, y, storey } = self;
        if storey < NAVC_ANY_STOREY {
            return Err(Failure::invalid("a place", format_args!("{storey} is no storey")));
        }
        Ok(Place { point: NavcPoint { x, y }.checked()?, storey: storey.try_into().ok() })
    }
}

pub fn points_of(points: &[NavcPoint]) -> Vec<Point> {
    points.iter().map(|&point| point.into()).collect()
}

pub unsafe fn obstacle(shape: Option<&NavcShape>) -> Outcome<Obstacle> {
    use NavcShapeKind::{Disc, Polygon, Rectangle, Wall};
    let shape = given(shape, "shape")?;
    let points = array!(shape.points, shape.point_count);
    let solid = match (variant(shape.kind, [Polygon, Rectangle, Disc, Wall], "shape.kind")?, points)
    {
        (Polygon, _) => polygon(points, array!(shape.holes, shape.hole_count))?.into(),
        (Rectangle, &[corner, opposite]) => Shape::rectangle(corner, opposite).into(),
        (Disc, &[center]) => Circle::new(center, shape.radius).into(),
        (Wall, _) => Obstacle::Wall(points_of(points)),
        _ => return Err(Failure::invalid("shape", "a rectangle has two points, and a disc one")),
    };
    Ok(if shape.is_see_through { Obstacle::see_through(solid) } else { solid })
}

pub unsafe fn area(shape: Option<&NavcShape>) -> Outcome<Shape> {
    Ok(obstacle(shape)?.try_into()?)
}

fn polygon(points: &[NavcPoint], holes: &[usize]) -> Outcome<Shape> {
    let starts = [0].into_iter().chain(holes.iter().copied());
    let ends = holes.iter().copied().chain([points.len()]);
    let rings = starts.zip(ends).map(|(start, end)| points.get(start..end).map(points_of));
    let mut rings = rings.collect::<Option<Vec<_>>>().ok_or_else(|| {
        Failure::invalid("shape.holes", "they must be indices into the points, in order")
    })?;
    Ok(Shape { outer: rings.remove(0), holes: rings })
}

//! Moving, turning, scaling and skewing.

use navcircle::{Point, Shape};

/// Takes (x, y) to `origin + x × x_axis + y × y_axis`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Affine {
    pub x_axis: Point,
    pub y_axis: Point,
    pub origin: Point,
}

impl Affine {
    pub const IDENTITY: Self = Self::scale(1.0, 1.0);

    pub const fn linear(x_axis: Point, y_axis: Point) -> Self {
        Self { x_axis, y_axis, origin: Point::ZERO }
    }

    pub const fn scale(x: f64, y: f64) -> Self {
        Self::linear(Point::new(x, 0.0), Point::new(0.0, y))
    }

    pub const fn shift(by: Point) -> Self {
        Self { origin: by, ..Self::IDENTITY }
    }

    /// Quarter turns are exact, so that turned boxes still meet their neighbours.
    pub fn rotation(degrees: f64) -> Self {
        let mut turn = Point::from_angle(degrees.to_radians());
        if degrees % 90.0 == 0.0 {
            turn = Point::new(turn.x.round(), turn.y.round());
        }
        Self::linear(turn, turn.perp())
    }

    /// This, and after it `next`.
    pub fn then(self, next: Self) -> Self {
        let (x_axis, y_axis) = (next.direction(self.x_axis), next.direction(self.y_axis));
        Self { x_axis, y_axis, origin: next.point(self.origin) }
    }

    /// It is not finite if this flattens the plane.
    pub fn inverse(self) -> Self {
        let Self { x_axis, y_axis, origin } = self;
        let area = x_axis.cross(y_axis);
        let linear = Self::linear(
            Point::new(y_axis.y, -x_axis.y) / area,
            Point::new(-y_axis.x, x_axis.x) / area,
        );
        Self::shift(-origin).then(linear)
    }

    pub fn moved(self, by: Point) -> Self {
        Self { origin: self.origin + by, ..self }
    }

    pub fn point(self, point: Point) -> Point {
        self.origin + self.direction(point)
    }

    pub fn shape(self, mut shape: Shape) -> Shape {
        for point in shape.outer.iter_mut().chain(shape.holes.iter_mut().flatten()) {
            *point = self.point(*point);
        }
        shape
    }

    fn direction(self, direction: Point) -> Point {
        self.x_axis * direction.x + self.y_axis * direction.y
    }
}

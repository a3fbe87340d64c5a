//! Positions and directions.

use std::cmp::Ordering;
use std::fmt;
use std::ops::{Add, AddAssign, Div, Mul, Neg, Sub, SubAssign};

use crate::Error;
use crate::limits::MAX_COORDINATE;

/// A position or a direction in the plane. Angles run from +x toward +y.
///
/// Wherever one is asked for, an array or a tuple of `f64` or `f32` will do.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    /// The first coordinate.
    pub x: f64,
    /// The second coordinate.
    pub y: f64,
}

impl Point {
    /// The origin.
    pub const ZERO: Self = Self::new(0.0, 0.0);

    /// The point at these coordinates.
    #[inline]
    pub const fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }

    /// The unit vector at `angle` radians.
    pub fn from_angle(angle: f64) -> Self {
        let (y, x) = libm::sincos(angle);
        Self { x, y }
    }

    /// The direction in radians, from −π to π.
    pub fn angle(self) -> f64 {
        libm::atan2(self.y, self.x)
    }

    /// The dot product.
    #[inline]
    pub fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y
    }

    /// The cross product: positive if `other` points to the left, with y up.
    #[inline]
    pub fn cross(self, other: Self) -> f64 {
        self.x * other.y - self.y * other.x
    }

    /// The distance from the origin.
    #[inline]
    pub fn length(self) -> f64 {
        self.length_squared().sqrt()
    }

    /// The distance to `other`.
    #[inline]
    pub fn distance(self, other: Self) -> f64 {
        (other - self).length()
    }

    /// The same direction at length 1. Zero stays zero.
    #[inline]
    pub fn unit(self) -> Self {
        let length = self.length();
        if length > 0.0 { self / length } else { Self::ZERO }
    }

    /// Turned a quarter turn, from +x toward +y.
    #[inline]
    pub fn perp(self) -> Self {
        Self::new(-self.y, self.x)
    }

    /// The point that is `fraction` of the way to `other`.
    #[inline]
    pub fn lerp(self, other: Self, fraction: f64) -> Self {
        self + (other - self) * fraction
    }

    /// Turned about the origin by `angle` radians.
    pub fn rotated(self, angle: f64) -> Self {
        let turn = Self::from_angle(angle);
        self * turn.x + self.perp() * turn.y
    }

    /// Rounded to what most game engines use.
    pub fn to_f32(self) -> [f32; 2] {
        [self.x as f32, self.y as f32]
    }

    #[inline]
    pub(crate) fn length_squared(self) -> f64 {
        self.dot(self)
    }

    /// The turn from this direction to `other`, from −π to π.
    pub(crate) fn angle_to(self, other: Self) -> f64 {
        libm::atan2(self.cross(other), self.dot(other))
    }

    /// Orders directions counter-clockwise from +x, without trigonometry.
    #[inline]
    pub(crate) fn by_angle(self, other: Self) -> Ordering {
        let is_lower = |to: Self| to.y < 0.0 || (to.y == 0.0 && to.x < 0.0);
        let within_half = other.cross(self).partial_cmp(&0.0).unwrap_or(Ordering::Equal);
        is_lower(self).cmp(&is_lower(other)).then(within_half)
    }

    /// Whether both coordinates are numbers within the limit.
    #[inline]
    pub(crate) fn is_valid(self) -> bool {
        self.x.abs() <= MAX_COORDINATE && self.y.abs() <= MAX_COORDINATE
    }

    /// This point, if it is a pair of numbers within the [`limits`](crate::limits).
    ///
    /// # Errors
    /// Otherwise, with `place` as where it stands.
    pub fn checked(self, place: impl fmt::Display) -> Result<Self, Error> {
        if self.is_valid() {
            return Ok(self);
        }
        let Self { x, y } = self;
        let cause = format!("({x:?}, {y:?}) is not a pair of numbers within ±{MAX_COORDINATE:e}");
        Err(Error::invalid(place, cause))
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("(")?;
        self.x.fmt(f)?;
        f.write_str(", ")?;
        self.y.fmt(f)?;
        f.write_str(")")
    }
}

impl Add for Point {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl AddAssign for Point {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Point {
    #[inline]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl Mul<f64> for Point {
    type Output = Self;
    #[inline]
    fn mul(self, factor: f64) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

impl Div<f64> for Point {
    type Output = Self;
    #[inline]
    fn div(self, divisor: f64) -> Self {
        Self::new(self.x / divisor, self.y / divisor)
    }
}

impl Neg for Point {
    type Output = Self;
    #[inline]
    fn neg(self) -> Self {
        Self::new(-self.x, -self.y)
    }
}

impl From<[f64; 2]> for Point {
    fn from([x, y]: [f64; 2]) -> Self {
        Self { x, y }
    }
}

impl From<(f64, f64)> for Point {
    fn from((x, y): (f64, f64)) -> Self {
        Self { x, y }
    }
}

impl From<[f32; 2]> for Point {
    fn from([x, y]: [f32; 2]) -> Self {
        Self::new(x.into(), y.into())
    }
}

impl From<(f32, f32)> for Point {
    fn from((x, y): (f32, f32)) -> Self {
        Self::new(x.into(), y.into())
    }
}

impl From<&Self> for Point {
    fn from(point: &Self) -> Self {
        *point
    }
}

impl From<Point> for [f64; 2] {
    fn from(point: Point) -> Self {
        [point.x, point.y]
    }
}

#[cfg(feature = "mint")]
mod mint_conversions {
    use super::Point;

    macro_rules! convert {
        ($($kind:ident),*) => {$(
            impl<T: Into<f64>> From<mint::$kind<T>> for Point {
                fn from(point: mint::$kind<T>) -> Self {
                    Self::new(point.x.into(), point.y.into())
                }
            }

            impl From<Point> for mint::$kind<f64> {
                fn from(Point { x, y }: Point) -> Self {
                    Self { x, y }
                }
            }

            impl From<Point> for mint::$kind<f32> {
                fn from(Point { x, y }: Point) -> Self {
                    Self { x: x as f32, y: y as f32 }
                }
            }
        )*};
    }

    convert!(Point2, Vector2);
}

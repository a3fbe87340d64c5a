//! Where a level lies in the world.

use bevy_math::{Quat, Vec2, Vec3, Vec3Swizzles, ops};
use navcircle::{Bounds, Point};
use serde::{Deserialize, Serialize};

/// How a level is lined up with the world. Seen from above, it looks as it does in its editor.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Placement {
    /// World units for each of the level's. The default is 1.
    pub scale: f32,
    /// The point of the level that lies on the world's origin.
    pub anchor: LevelAnchor,
    /// The two axes that it lies along.
    pub plane: LevelPlane,
    /// Whether the level's y points up its picture. By default the file's format decides, and a
    /// map made in code has the world's own coordinates.
    pub y_up: Option<bool>,
}

impl Default for Placement {
    fn default() -> Self {
        Self { scale: 1.0, anchor: LevelAnchor::Origin, plane: LevelPlane::Xy, y_up: None }
    }
}

/// A point of a level. The center and the corners are those of the rectangle round its floors,
/// before obstacles are cut out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum LevelAnchor {
    /// Its own (0, 0).
    #[default]
    Origin,
    /// Its middle.
    Center,
    /// The top left corner of its picture.
    TopLeft,
    /// The bottom left corner of its picture.
    BottomLeft,
    /// This x and y, in its own coordinates.
    At(f64, f64),
}

/// The plane that a level lies in. An entity's third coordinate is left alone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum LevelPlane {
    /// For 2D: the top of the picture is +Y, and an entity's front is +X.
    #[default]
    Xy,
    /// For 3D: the top of the picture is -Z, and so is an entity's front.
    Xz,
}

impl LevelPlane {
    pub(crate) fn flatten(self, vector: Vec3) -> Vec2 {
        match self {
            Self::Xy => vector.xy(),
            Self::Xz => vector.xz(),
        }
    }

    /// `flat`, with the third coordinate of `beside`.
    pub(crate) fn lift(self, flat: Vec2, beside: Vec3) -> Vec3 {
        match self {
            Self::Xy => beside.with_xy(flat),
            Self::Xz => beside.with_xz(flat),
        }
    }

    pub(crate) fn front(self) -> Vec3 {
        match self {
            Self::Xy => Vec3::X,
            Self::Xz => Vec3::NEG_Z,
        }
    }

    /// The rotation that turns the [front](Self::front) this way.
    pub(crate) fn facing(self, way: Vec3) -> Quat {
        match self {
            Self::Xy => Quat::from_rotation_z(ops::atan2(way.y, way.x)),
            Self::Xz => Quat::from_rotation_y(ops::atan2(-way.x, -way.z)),
        }
    }
}

/// Converts between a level's coordinates and the world's. The default changes nothing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LevelSpace {
    pub(crate) plane: LevelPlane,
    anchor: Point,
    scale: f64,
    /// The scale of y, which is negative if that is mirrored.
    y_scale: f64,
}

impl Default for LevelSpace {
    fn default() -> Self {
        Self { plane: LevelPlane::Xy, anchor: Point::ZERO, scale: 1.0, y_scale: 1.0 }
    }
}

impl LevelSpace {
    pub(crate) fn new(placement: Placement, extent: Bounds) -> Result<Self, String> {
        let (Placement { plane, anchor, y_up, .. }, Bounds { min, max }) = (placement, extent);
        let y_up = y_up.unwrap_or(plane == LevelPlane::Xy);
        let (top, bottom) = if y_up { (max.y, min.y) } else { (min.y, max.y) };
        let anchor = match anchor {
            LevelAnchor::Origin => Point::ZERO,
            LevelAnchor::Center => extent.center(),
            LevelAnchor::TopLeft => Point::new(min.x, top),
            LevelAnchor::BottomLeft => Point::new(min.x, bottom),
            LevelAnchor::At(x, y) if x.is_finite() && y.is_finite() => Point::new(x, y),
            LevelAnchor::At(x, y) => return Err(format!("anchor: ({x}, {y}) is not a point")),
        };
        let scale = f64::from(placement.scale);
        if !(scale > 0.0 && scale.is_finite()) {
            return Err(format!("scale: {scale} is not a finite number above 0"));
        }
        let y_scale = if y_up == (plane == LevelPlane::Xy) { scale } else { -scale };
        Ok(Self { plane, anchor, scale, y_scale })
    }

    /// The point of the level under a place in the world.
    pub fn to_level(&self, place: Vec3) -> Point {
        self.anchor + self.vector_to_level(place)
    }

    /// The place in the world of a point of the level. Its third coordinate is 0.
    pub fn to_world(&self, point: impl Into<Point>) -> Vec3 {
        self.vector_to_world(point.into() - self.anchor)
    }

    /// A radius, a speed or another length, in the level's units.
    pub fn length_to_level(&self, length: f32) -> f64 {
        f64::from(length) / self.scale
    }

    /// A length of the level, in world units.
    pub fn length_to_world(&self, length: f64) -> f32 {
        (length * self.scale) as f32
    }

    /// A velocity or an offset, in the level's axes and units.
    pub fn vector_to_level(&self, vector: Vec3) -> Point {
        let flat = self.plane.flatten(vector).as_dvec2();
        Point::new(flat.x / self.scale, flat.y / self.y_scale)
    }

    /// A velocity or an offset of the level, in the world's axes and units.
    pub fn vector_to_world(&self, vector: Point) -> Vec3 {
        let flat = Vec2::new((vector.x * self.scale) as f32, (vector.y * self.y_scale) as f32);
        self.plane.lift(flat, Vec3::ZERO)
    }
}

//! The walls round a point, for whatever steers among them.

use super::{Access, NavMap};
use crate::geometry::{HalfPlane, Segment};
use crate::{Place, Point};

/// The walls within `range` of a place, nearest first, in an order that depends on them alone.
pub(crate) fn list_walls(
    map: &NavMap,
    place: Place,
    range: f64,
    access: impl Into<Access>,
    walls: &mut Vec<Segment>,
) {
    walls.clear();
    walls.reserve(128);
    let point = place.point;
    map.walls_near(place, range, access, |wall: Segment| walls.push(wall));
    walls.sort_unstable_by_key(|wall| {
        [wall.distance_squared(point), wall.from.x, wall.from.y, wall.to.x, wall.to.y]
            .map(f64::to_bits)
    });
}

/// The moves from `position` that keep a disc out of `wall`. They always include standing still.
#[inline]
pub(crate) fn room_before(wall: Segment, position: Point, radius: f64, map: &NavMap) -> HalfPlane {
    let offset = wall.nearest(position) - position;
    let distance = offset.length();
    // A little of the map's tolerance lets a disc through a gap of exactly its own width.
    let give = (0.25 * map.tolerance()).min(0.01 * radius);
    let normal = if distance > 0.0 { offset / distance } else { -wall.span().perp().unit() };
    HalfPlane::new(normal, (distance - radius + give).max(0.0))
}

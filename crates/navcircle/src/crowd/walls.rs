//! Keeping a disc out of the walls.
//!
//! A wall is convex, so it lies wholly behind the line through its point nearest to the disc. A
//! move that stays a radius short of that line is clear of the wall all along, at any speed.

use super::half_planes::HalfPlane;
use super::presence::Presence;
use super::step::Scene;
use crate::geometry::Segment;
use crate::saved::saved_fields;
use crate::{Agent, NavMap, Point};

const CAPACITY: usize = 6;

/// The walls round a member, remembered until it has moved on.
#[derive(Clone, Debug, Default)]
pub(super) struct NearbyWalls {
    center: Point,
    /// Every wall within this distance of the center is in the list.
    range: f64,
    count: u8,
    walls: [Segment; CAPACITY],
}

saved_fields!(NearbyWalls { center, range, count, walls });

impl NearbyWalls {
    pub fn forget(&mut self) {
        self.range = 0.0;
    }

    /// How far from `position` there is known to be no wall.
    #[inline]
    pub fn open_space(&self, position: Point) -> f64 {
        if self.count == 0 { self.range - position.distance(self.center) } else { 0.0 }
    }

    /// At least the walls within `reach` of `position`. `spare` holds them if they are many.
    #[inline]
    pub fn within<'a>(
        &'a mut self,
        reach: f64,
        position: Point,
        agent: Agent,
        map: &NavMap,
        spare: &'a mut Vec<Segment>,
    ) -> &'a [Segment] {
        let slack = self.range - reach;
        if slack < 0.0 || (position - self.center).length_squared() > slack * slack {
            self.refill(reach, position, agent, map, spare);
            if self.range < reach {
                return spare;
            }
        }
        &self.walls[..CAPACITY.min(self.count.into())]
    }

    fn refill(
        &mut self,
        reach: f64,
        position: Point,
        agent: Agent,
        map: &NavMap,
        found: &mut Vec<Segment>,
    ) {
        // In the open a wide look is cheap, and lasts long. Among many walls only a narrow one is.
        let radii = match self.count {
            _ if self.range < reach + 0.25 * agent.radius => 1.0,
            0 => 12.0,
            _ => 4.0,
        };
        let range = reach + radii * agent.radius;
        list_walls(map, position, range, agent.keys, found);
        let distance = |index: usize| {
            found.get(index).map_or(range, |wall| wall.distance_squared(position).sqrt().min(range))
        };
        let count =
            if distance(0) > reach + 2.0 * agent.radius { 0 } else { found.len().min(CAPACITY) };
        self.walls[..count].copy_from_slice(&found[..count]);
        (self.center, self.range, self.count) = (position, distance(count), count as u8);
    }
}

/// The walls within `range` of `point`, nearest first, in an order that depends on them alone.
pub(super) fn list_walls(
    map: &NavMap,
    point: Point,
    range: f64,
    keys: u64,
    walls: &mut Vec<Segment>,
) {
    walls.clear();
    walls.reserve(128);
    map.walls_near(point, range, keys, |wall: Segment| walls.push(wall));
    walls.sort_unstable_by_key(|wall| {
        [wall.distance_squared(point), wall.from.x, wall.from.y, wall.to.x, wall.to.y]
            .map(f64::to_bits)
    });
}

/// The limits that those of `walls` within `reach` put on the velocity of `me`.
#[inline]
pub(super) fn limits<'a>(
    walls: &'a [Segment],
    reach: f64,
    me: &'a Presence,
    scene: &'a Scene,
) -> impl Iterator<Item = HalfPlane> + 'a {
    // The back of a wall is hidden by the front of another.
    let is_hidden = |wall: &Segment| {
        wall.side(me.position) < -1e-3 * me.radius * (wall.span().x.abs() + wall.span().y.abs())
    };
    let near = walls
        .iter()
        .filter(move |wall| wall.distance_squared(me.position) < reach * reach && !is_hidden(wall));
    near.map(|&wall| room_before(wall, me.position, me.radius, scene.map))
        .map(|room| HalfPlane::new(room.normal, room.limit / scene.seconds))
}

/// The moves from `position` that keep a disc out of `wall`. They always include standing still.
#[inline]
pub(super) fn room_before(wall: Segment, position: Point, radius: f64, map: &NavMap) -> HalfPlane {
    let offset = wall.nearest(position) - position;
    let distance = offset.length();
    // A little of the map's tolerance lets a disc through a gap of exactly its own width.
    let give = (0.25 * map.tolerance()).min(0.01 * radius);
    let normal = if distance > 0.0 { offset / distance } else { -wall.span().perp().unit() };
    HalfPlane::new(normal, (distance - radius + give).max(0.0))
}

/// Whether two of the walls that gave these limits leave no room to pass a member of this radius.
#[inline]
pub(super) fn is_single_file(walls: &[HalfPlane], radius: f64, seconds: f64) -> bool {
    walls.iter().enumerate().any(|(index, a)| {
        let faces = |b: &HalfPlane| a.normal.dot(b.normal) < -0.7;
        walls[..index].iter().any(|b| faces(b) && (a.limit + b.limit) * seconds < 2.0 * radius)
    })
}

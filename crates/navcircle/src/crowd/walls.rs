//! Keeping a disc out of the walls.
//!
//! A wall is convex, so it lies wholly behind the line through its point nearest to the disc. A
//! move that stays a radius short of that line is clear of the wall all along, at any speed.

use super::half_planes::HalfPlane;
use super::saved::saved_fields;
use crate::geometry::Segment;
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

    /// Adds a limit on the velocity for each wall that is within `gap` of the rim.
    #[inline]
    pub fn limit(
        &mut self,
        map: &NavMap,
        (position, agent): (Point, Agent),
        (gap, seconds): (f64, f64),
        planes: &mut Vec<HalfPlane>,
    ) {
        let reach = agent.radius + gap;
        let mut add = |wall: Segment| {
            if wall.distance_squared(position) < reach * reach {
                let plane = room_before(wall, position, agent.radius, map);
                planes.push(HalfPlane::new(plane.normal, plane.limit / seconds));
            }
        };
        if self.covers(position, reach) || self.refill(map, position, agent, reach) {
            self.walls.iter().take(self.count.into()).copied().for_each(add);
        } else {
            map.walls_near(position, reach, agent.keys, &mut add);
        }
    }

    #[inline]
    fn covers(&self, position: Point, reach: f64) -> bool {
        let slack = self.range - reach;
        slack >= 0.0 && (position - self.center).length_squared() <= slack * slack
    }

    /// Remembers the nearest walls, and says whether those within `reach` all found room.
    fn refill(&mut self, map: &NavMap, position: Point, agent: Agent, reach: f64) -> bool {
        // In the open a wide look is cheap, and lasts long.
        let was_open = self.count == 0 && self.range > 0.0;
        let range = reach + agent.radius * if was_open { 12.0 } else { 4.0 };
        let mut nearest = [(range * range, Segment::default()); CAPACITY + 1];
        map.walls_near(position, range, agent.keys, |wall: Segment| {
            let squared = wall.distance_squared(position);
            let place = nearest.partition_point(|&(nearer, _)| nearer <= squared);
            if place <= CAPACITY {
                nearest[place..].rotate_right(1);
                nearest[place] = (squared, wall);
            }
        });
        let far_off = nearest[0].0.sqrt() > reach + 2.0 * agent.radius;
        let left_out = nearest[if far_off { 0 } else { CAPACITY }].0;
        self.count = nearest.partition_point(|&(squared, _)| squared < left_out) as u8;
        self.walls = std::array::from_fn(|index| nearest[index].1);
        (self.center, self.range) = (position, left_out.sqrt());
        self.range >= reach
    }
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

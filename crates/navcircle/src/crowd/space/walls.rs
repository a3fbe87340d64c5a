//! Keeping a disc out of the walls.
//!
//! A wall is convex, so it lies wholly behind the line through its point nearest to the disc. A
//! move that stays a radius short of that line is clear of the wall all along, at any speed.

use crate::crowd::space::Surroundings;
use crate::crowd::state::Presence;
use crate::geometry::HalfPlane;
use crate::geometry::Segment;
use crate::map::{list_walls, room_before};
use crate::saved::saved_fields;
use crate::{Agent, Bounds, NavMap, Place, Point};

const CAPACITY: usize = 4;

/// The walls round a member, remembered until it has moved on.
#[derive(Clone, Debug, Default)]
pub(crate) struct NearbyWalls {
    center: Point,
    /// Every wall within this distance of the center is in the list.
    range: f64,
    count: u8,
    /// Their ends on the map's grid, which takes half the room.
    walls: [[i32; 4]; CAPACITY],
}

saved_fields!(NearbyWalls { center, range, count, walls });

impl NearbyWalls {
    pub fn forget(&mut self) {
        self.range = 0.0;
    }

    /// Whether what it remembers reaches into `bounds`.
    pub fn reaches(&self, bounds: Bounds) -> bool {
        bounds.distance_squared(self.center) <= self.range * self.range
    }

    /// How far from `position` there is known to be no wall.
    #[inline]
    pub fn open_space(&self, position: Point) -> f64 {
        if self.count == 0 { self.range - position.distance(self.center) } else { 0.0 }
    }

    /// Whether it remembers all the walls round `line`, and none of them crosses it.
    pub fn were_clear(&self, line: Segment, map: &NavMap) -> bool {
        let is_known = |end: Point| end.distance(self.center) < self.range;
        is_known(line.from) && is_known(line.to) && !self.any_crosses(line, map)
    }

    /// Whether any wall that it remembers crosses `line`.
    pub fn any_crosses(&self, line: Segment, map: &NavMap) -> bool {
        self.remembered(map).any(|wall| wall.crosses(line))
    }

    /// Adds a limit on the velocity of `me` for each wall within `reach` of its center.
    #[inline]
    pub fn limit(
        &mut self,
        me: &Presence,
        reach: f64,
        options: &crate::MemberOptions,
        scene: &Surroundings,
        spare: &mut Vec<Segment>,
        limits: &mut Vec<HalfPlane>,
    ) {
        let slack = self.range - reach;
        if slack < 0.0 || (me.position - self.center).length_squared() > slack * slack {
            self.refill(
                reach,
                me.place(),
                Agent { radius: me.radius, ..options.agent() },
                scene.map,
                spare,
            );
        }
        let add = |wall: Segment| {
            // The back of a wall is hidden by the front of another.
            let is_hidden = wall.side(me.position)
                < -1e-3 * me.radius * (wall.span().x.abs() + wall.span().y.abs());
            if !is_hidden & (wall.distance_squared(me.position) < reach * reach) {
                let room = room_before(wall, me.position, me.radius, scene.map);
                limits.push(HalfPlane::new(room.normal, room.limit / scene.seconds));
            }
        };
        if self.range < reach {
            spare.iter().copied().for_each(add)
        } else {
            self.remembered(scene.map).for_each(add)
        }
    }

    #[inline]
    fn remembered(&self, map: &NavMap) -> impl Iterator<Item = Segment> + '_ {
        let frame = map.frame();
        let end = move |x: i32, y: i32| frame.to_level(Point::new(x.into(), y.into()));
        self.walls
            .iter()
            .take(self.count.into())
            .map(move |&[a, b, c, d]| Segment::new(end(a, b), end(c, d)))
    }

    /// Lists the walls within `reach` and somewhat beyond in `found`, and remembers the nearest.
    fn refill(
        &mut self,
        reach: f64,
        place: Place,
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
        list_walls(map, place, range, agent, found);
        // Beyond a join, other walls count.
        let (position, range) = (place.point, map.distance_to_join(place, range));
        let distance = |index: usize| {
            found.get(index).map_or(range, |wall| wall.distance_squared(position).sqrt().min(range))
        };
        let count =
            if distance(0) > reach + 2.0 * agent.radius { 0 } else { found.len().min(CAPACITY) };
        for (packed, wall) in self.walls.iter_mut().zip(found.iter()) {
            let [from, to] = [wall.from, wall.to].map(|end| map.frame().to_grid(end));
            *packed = [from.x, from.y, to.x, to.y].map(|part| part.round() as i32);
        }
        (self.center, self.range, self.count) = (position, distance(count), count as u8);
    }
}

/// Whether two of the walls that gave these limits leave no room to pass a member of this radius.
#[inline]
pub(crate) fn is_single_file(walls: &[HalfPlane], radius: f64, seconds: f64) -> bool {
    walls.iter().enumerate().any(|(index, a)| {
        let faces = |b: &HalfPlane| a.normal.dot(b.normal) < -0.7;
        walls[..index].iter().any(|b| faces(b) && (a.limit + b.limit) * seconds < 2.0 * radius)
    })
}

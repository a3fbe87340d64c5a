//! The walls of a map, joined in rings, and the sites that circles touch.

use super::{Lane, NONE, Seams};
use crate::geometry::{BoxTree, Segment, Storey};
use crate::resolve::{Edge, Outline, successors_across};
use crate::storage::{Slot, Slots};
use crate::tolerance::TIE;
use crate::{Bounds, Error, Point};

/// A wall with the floor on its left. A thin wall is two of these, back to back.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Wall {
    pub segment: Segment,
    /// The unit vector into the floor.
    pub normal: Point,
    pub length: f64,
    pub previous: u32,
    pub next: u32,
    /// Whether it is a whole wall of the ground, which the scene then need not store.
    pub is_ground: bool,
    pub storey: Storey,
    /// How it joins the previous wall.
    pub joint: Joint,
    /// The first lane along the corner at its start, and along the wall itself.
    pub first_lanes: [Lane; 2],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Joint {
    /// It juts into the floor, and paths bend round it.
    Corner,
    Straight,
    /// The floor ends in a point.
    Nook,
}

/// Something that a circle can touch: a wall, or the corner at its start.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Site(pub u32);

impl Site {
    #[inline]
    pub fn wall(wall: u32) -> Self {
        Self(wall * 2 + 1)
    }

    #[inline]
    pub fn corner(wall: u32) -> Self {
        Self(wall * 2)
    }

    #[inline]
    pub fn is_corner(self) -> bool {
        self.0 & 1 == 0
    }

    /// The wall that it is, or starts.
    #[inline]
    pub fn owner(self) -> u32 {
        self.0 / 2
    }
}

impl Wall {
    pub fn new(Edge { segment, storey }: Edge) -> Self {
        let length = segment.span().length();
        Self { segment, normal: segment.span().perp() / length, length, storey, ..Self::VACANT }
    }

    pub fn edge(&self) -> Edge {
        Edge { segment: self.segment, storey: self.storey }
    }

    #[inline]
    pub fn direction(&self) -> Point {
        -self.normal.perp()
    }

    /// The sine of the turn to `other`: exactly 0 if they are parallel.
    pub fn sine_to(&self, other: &Self) -> f64 {
        self.segment.span().cross(other.segment.span()) / (self.length * other.length)
    }

    /// How far `point` is in front of the wall's line. The sign is exact for a grid point.
    #[inline]
    pub fn height(&self, point: Point) -> f64 {
        self.segment.side(point) / self.length
    }
}

impl Slot for Wall {
    const VACANT: Self = Self {
        segment: Segment { from: Point::ZERO, to: Point::ZERO },
        normal: Point::ZERO,
        length: 0.0,
        previous: NONE,
        next: NONE,
        is_ground: false,
        storey: 0,
        joint: Joint::Straight,
        first_lanes: [Lane::NONE; 2],
    };

    fn is_vacant(&self) -> bool {
        self.length == 0.0
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Walls {
    pub list: Slots<Wall>,
    /// Of all storeys.
    pub tree: BoxTree,
    pub seams: Seams,
}

/// The site nearest to some point.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Nearest {
    pub site: Site,
    pub contact: Point,
    pub distance: f64,
    pub on_floor: bool,
    /// That of the point.
    pub storey: Storey,
}

impl Nearest {
    /// Negative off the floor.
    #[inline]
    pub fn clearance(&self) -> f64 {
        if self.on_floor { self.distance } else { -self.distance }
    }
}

impl Walls {
    pub fn new(outline: &Outline, storeys: usize) -> Result<Self, Error> {
        let list: Vec<Wall> = outline.walls.iter().copied().map(Wall::new).collect();
        let mut walls = Self::unjoined(&list, Seams::new(outline.seams.clone(), storeys));
        for (wall, next) in (0..).zip(successors_across(&outline.walls, &outline.seams)) {
            let next = next.ok_or_else(|| Error::Unsound("a ring of walls is open".into()))?;
            walls.join(wall, next as u32);
        }
        Ok(walls)
    }

    pub fn unjoined(list: &[Wall], seams: Seams) -> Self {
        let list = Slots::new(list);
        let tree = BoxTree::new(list.iter().map(|(id, wall)| (id, wall.segment.bounds())));
        let mut walls = Self { list, tree, seams: Seams::default() };
        walls.sew(seams);
        walls
    }

    pub fn sew(&mut self, mut seams: Seams) {
        if !seams.is_flat() {
            self.list.iter().for_each(|(_, wall)| seams.make_room_for(wall));
        }
        self.seams = seams;
    }

    /// The number of the wall with exactly these ends.
    pub fn find(&self, edge: Edge) -> Option<u32> {
        let mut found = None;
        self.tree.overlapping(Bounds::around([edge.segment.from]), |wall| {
            found = found.or((self.list[wall].edge() == edge).then_some(wall));
        });
        found
    }

    pub fn add(&mut self, wall: Wall) -> u32 {
        let id = self.list.add(wall);
        self.tree.insert(id, wall.segment.bounds());
        self.seams.make_room_for(&wall);
        id
    }

    pub fn remove(&mut self, id: u32) {
        self.tree.remove(id, self.list[id].segment.bounds());
        self.list.remove(id);
    }

    pub fn join(&mut self, wall: u32, next: u32) {
        let (before, after) = (self.list[wall].segment.span(), self.list[next].segment.span());
        self.list[wall].next = next;
        let next = &mut self.list[next];
        next.previous = wall;
        next.joint = match before.cross(after) {
            turn if turn > 0.0 => Joint::Nook,
            turn if turn == 0.0 && before.dot(after) > 0.0 => Joint::Straight,
            _ => Joint::Corner,
        };
    }

    #[inline]
    pub fn of(&self, site: Site) -> &Wall {
        &self.list[site.owner()]
    }

    /// The site that a lane has on its left after `site`: lanes run against their walls.
    pub fn before(&self, site: Site) -> Site {
        let wall = self.of(site);
        if !site.is_corner() && wall.joint == Joint::Corner {
            Site::corner(site.owner())
        } else {
            Site::wall(wall.previous)
        }
    }

    pub fn after(&self, site: Site) -> Site {
        let next = self.of(site).next;
        match self.list[next].joint {
            _ if site.is_corner() => Site::wall(site.owner()),
            Joint::Corner => Site::corner(next),
            _ => Site::wall(next),
        }
    }

    #[inline]
    pub fn first_lane(&self, site: Site) -> Lane {
        self.of(site).first_lanes[site.0 as usize & 1]
    }

    pub fn set_first_lane(&mut self, site: Site, lane: Lane) {
        self.list[site.owner()].first_lanes[site.0 as usize & 1] = lane;
    }

    /// None if no wall is within `reach`.
    pub fn nearest(&self, point: Point, storey: Storey, reach: f64) -> Option<Nearest> {
        let mut best = (reach * reach, None);
        self.tree.best_first(
            best.0,
            |bounds| bounds.distance_squared(point),
            |wall| {
                let contact = self.list[wall].segment.nearest(point);
                let mut cost = (point - contact).length_squared();
                if cost <= best.0 {
                    let counts =
                        |site: Site| self.is_beside(point, storey, self.facing(site, point));
                    // A corner may be out of sight on another storey, while one of its walls is not.
                    let site = self
                        .site_facing(wall, point)
                        .filter(|&site| self.is_flat() || counts(site));
                    // From beyond a seam, the storey's walls are seen too, but do not lead back to it.
                    let faces = site.is_some_and(|it| {
                        self.is_flat() || self.storey_before(it, point) == storey
                    });
                    // Of walls that tie, as those back to back do, the one facing the point wins.
                    // The lead is a fixed length, or from afar the back of a thin floor would win.
                    cost += if faces { 0.0 } else { (2.0 * cost.sqrt() + 0.1) * TIE };
                    let is_nearer = cost < best.0
                        || (cost == best.0 && best.1.is_some_and(|(other, _, _, _)| wall < other));
                    if is_nearer && (self.is_flat() || site.is_some() || counts(Site::wall(wall))) {
                        best = (cost, Some((wall, site, contact, faces)));
                    }
                }
                best.0
            },
        );
        best.1.map(|(wall, site, contact, faces)| Nearest {
            site: site.unwrap_or(Site::wall(wall)),
            contact,
            distance: point.distance(contact),
            // From very far off, all walls tie.
            on_floor: faces && self.tree.bounds().distance_squared(point) <= TIE,
            storey,
        })
    }

    /// The wall, or a corner at one of its ends, if `point` lies straight out from it.
    fn site_facing(&self, id: u32, point: Point) -> Option<Site> {
        let is_before = |wall: &Wall| wall.segment.span().dot(point - wall.segment.from) < 0.0;
        let is_after = |wall: &Wall| wall.segment.span().dot(point - wall.segment.to) > 0.0;
        let corner = |id: u32| {
            let wall = &self.list[id];
            let faces = is_before(wall) && is_after(&self.list[wall.previous]);
            (wall.joint == Joint::Corner && faces).then_some(Site::corner(id))
        };
        // Near the tip of a sharp nook, a point beyond one wall is as near to the other.
        let hides = |joint: Joint, other: &Wall| {
            joint == Joint::Nook
                && other.segment.side(point) < 0.0
                && !is_before(other)
                && !is_after(other)
        };
        match &self.list[id] {
            wall if is_before(wall) => corner(id),
            wall if is_after(wall) => corner(wall.next),
            wall => {
                let (previous, next) = (&self.list[wall.previous], &self.list[wall.next]);
                let faces = wall.segment.side(point) >= 0.0
                    && !hides(wall.joint, previous)
                    && !hides(next.joint, next);
                faces.then_some(Site::wall(id))
            }
        }
    }

    /// Each ring's points, in order.
    pub fn rings(&self) -> Vec<Vec<Point>> {
        let mut seen = vec![false; self.list.all().len()];
        let rings = self.list.iter().map(|(mut id, _)| {
            let mut ring = Vec::new();
            while !std::mem::replace(&mut seen[id as usize], true) {
                ring.push(self.list[id].segment.from);
                id = self.list[id].next;
            }
            ring
        });
        rings.filter(|ring| !ring.is_empty()).collect()
    }

    pub fn floor_area(&self) -> f64 {
        let twice = |wall: &Wall| wall.segment.from.cross(wall.segment.to) as i128;
        self.list.iter().map(|(_, wall)| twice(wall)).sum::<i128>() as f64 / 2.0
    }
}

//! The invariants of a medial axis.
//!
//! The local ones suffice. If each circle touches its sites in one full turn, each link moves
//! forward along both of its own, and each site is passed exactly once, then the links tile the
//! floor, and their radii are the distance to the nearest wall.

use super::walls::{Joint, Site};
use super::{Axis, Lane};
use crate::storage::Slot;
use crate::tolerance::SOUND;
use crate::{Error, Point};

type Check = Result<(), &'static str>;

fn require(holds: bool, otherwise: &'static str) -> Check {
    if holds { Ok(()) } else { Err(otherwise) }
}

fn at(place: Point) -> impl Fn(&'static str) -> Error {
    move |fault| Error::Unsound(format!("{fault}, near grid point {place:.1}"))
}

impl Axis {
    /// Checks the local invariants. Safe on any numbers at all, provided that the walls are joined.
    pub fn check_structure(&self) -> Result<(), Error> {
        self.check_numbers().map_err(|fault| Error::Unsound(fault.into()))?;
        self.check_lanes(self.lanes())?;
        let mut passed = 0;
        for (id, wall) in self.walls.list.iter() {
            passed += self.count_lanes_of(id).map_err(at(wall.segment.from))?;
        }
        require(passed == self.lanes().count(), "a site is passed more than once")
            .map_err(|fault| Error::Unsound(fault.into()))
    }

    /// Checks directly that no walls cross, and that none reaches into a circle.
    pub fn check_clearances(&self) -> Result<(), Error> {
        let segment = |wall: u32| self.walls.list[wall].segment;
        self.walls.tree.pairs(|a, b| {
            let is_apart = self.walls.list[a].storey != self.walls.list[b].storey;
            require(is_apart || !segment(a).crosses(segment(b)), "two walls cross")
                .map_err(at(segment(a).from))
        })?;
        self.circles().try_for_each(|lane| {
            let circle = self.side(lane).circle();
            let storey = self.walls.storey_before(self.side(lane).site, circle.center);
            let nearer =
                self.walls.nearest(circle.center, storey, (circle.radius - SOUND).max(0.0));
            require(nearer.is_none(), "a wall reaches into a circle").map_err(at(circle.center))
        })
    }

    pub(super) fn check_lanes(&self, mut lanes: impl Iterator<Item = Lane>) -> Result<(), Error> {
        lanes.try_for_each(|lane| {
            let checks = self.check_circle(lane).and_then(|()| self.check_step(lane));
            checks.map_err(at(self.side(lane).contact.point))
        })
    }

    /// How many lanes pass a wall and its corner.
    pub(super) fn count_lanes_of(&self, wall: u32) -> Result<usize, &'static str> {
        let has_corner = self.walls.list[wall].joint == Joint::Corner;
        let count = |site: Site| {
            let first = self.walls.first_lane(site);
            let is_passed = first.index() < self.lane_count() && self.side(first).site == site;
            require(is_passed, "no link passes a site")?;
            let count = self.lanes_along(site).take(self.lane_count()).count();
            require(count < self.lane_count(), "the links along a site never end").map(|()| count)
        };
        Ok(count(Site::wall(wall))? + if has_corner { count(Site::corner(wall))? } else { 0 })
    }

    fn check_numbers(&self) -> Check {
        let mut followed = vec![false; self.lane_count()];
        for lane in self.lanes() {
            let side = self.side(lane);
            let wall = self.walls.list.all().get(side.site.owner() as usize);
            require(wall.is_some_and(|wall| !wall.is_vacant()), "a link names a missing wall")?;
            let next = self.links.all().get(side.next.link() as usize);
            require(next.is_some_and(|link| !link.is_vacant()), "a link leads to a missing link")?;
            let again = std::mem::replace(&mut followed[side.next.index()], true);
            require(!again, "two lanes lead into one")?;
        }
        Ok(())
    }

    /// The circle that `lane` arrives in.
    fn check_circle(&self, lane: Lane) -> Check {
        let side = self.side(lane);
        let (wall, contact) = (self.walls.of(side.site), side.contact);
        let on_site = if side.site.is_corner() {
            contact.point == wall.segment.from
                && (contact.normal.length_squared() - 1.0).abs() < 1e-9
        } else {
            wall.height(contact.point).abs() <= SOUND && contact.normal == wall.normal
        };
        require(on_site && side.radius >= 0.0, "a contact is off its site")?;
        let neighbour = self.side(side.next.back());
        let apart = neighbour.circle().center - side.circle().center;
        let agree = neighbour.radius == side.radius && apart.length_squared() <= SOUND * SOUND;
        require(agree, "a circle is not equally far from its sites")?;
        let next_site = self.side(side.next).site;
        let hands_over =
            next_site == self.walls.before(side.site) && contact.point == wall.segment.from;
        require(next_site == side.site || hands_over, "the links skip a site")?;
        require(
            side.next.back() < lane || neighbour.next.back() == lane || self.turns_once(lane),
            "a circle's contacts are out of order",
        )
    }

    /// Contacts go round clockwise, so their angles rise only where they pass 0.
    fn turns_once(&self, lane: Lane) -> bool {
        let rises = |arriving: &Lane| {
            let side = self.side(*arriving);
            side.contact.normal.by_angle(self.side(side.next.back()).contact.normal).is_lt()
        };
        self.arriving_with(lane).filter(rises).count() <= 1
    }

    /// The link after `lane`.
    fn check_step(&self, lane: Lane) -> Check {
        let (start, onward) = (self.side(lane), self.side(lane).next);
        let (end, across) = (self.side(onward), self.side(onward.back()));
        let wall = self.walls.of(end.site);
        if !end.site.is_corner() {
            let forward = (start.contact.point - end.contact.point).dot(wall.direction());
            return require(forward >= -SOUND, "a link runs backward along a wall");
        }
        let (from, to) = (start.contact.normal, end.contact.normal);
        let turned = from.cross(to) * start.radius.min(end.radius);
        require(turned >= -SOUND, "a link runs backward round a corner")?;
        let waist = match self.walls.of(across.site) {
            other if across.site.is_corner() => (other.segment.from - wall.segment.from).unit(),
            other => -other.normal,
        };
        let before_and_after = (from.cross(waist) * start.radius).min(waist.cross(to) * end.radius);
        require(before_and_after <= SOUND, "a link is narrowest in its middle")
    }
}

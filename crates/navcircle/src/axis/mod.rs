//! The medial axis: a level's largest empty circles, and the links between them.
//!
//! A link runs between two sites, and has a lane each way with one of them on its left. A lane
//! records where its site touches the circle that it arrives in, and which lane follows the same
//! ring of walls onward. That is all there is: a circle is the lanes that arrive in it.

mod advance;
mod bisector;
mod bytes;
mod check;
mod dead_ends;
mod draft;
mod flooding;
mod locate;
mod nearby;
mod regions;
mod repair;
mod rim;
mod seams;
mod sight;
mod trace;
mod walls;
mod widths;

pub(crate) use dead_ends::DeadEnds;
pub(crate) use locate::{Cell, Spot, search_radius};
pub(crate) use regions::Regions;
pub(crate) use seams::Seams;
pub(crate) use walls::{Joint, Site, Walls};
pub(crate) use widths::Widths;

use crate::resolve::Outline;
use crate::storage::{Slot, Slots};
use crate::{Circle, Error, Point};

pub(crate) const NONE: u32 = u32::MAX;

/// One direction of a link.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Lane(pub u32);

impl Lane {
    pub const NONE: Self = Self(NONE);

    #[inline]
    pub fn both_of(link: u32) -> [Self; 2] {
        [Self(link * 2), Self(link * 2 + 1)]
    }

    #[inline]
    pub fn back(self) -> Self {
        Self(self.0 ^ 1)
    }

    #[inline]
    pub fn link(self) -> u32 {
        self.0 / 2
    }

    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// Where a circle touches a site.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Contact {
    pub point: Point,
    /// The unit vector toward the circle's center.
    pub normal: Point,
}

impl Contact {
    /// Where the center of an agent that touches here is.
    #[inline]
    pub fn moved(&self, radius: f64) -> Point {
        self.point + self.normal * radius
    }
}

/// What a lane has on its left.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Side {
    /// With the circle that it arrives in.
    pub contact: Contact,
    /// Of that circle.
    pub radius: f64,
    pub site: Site,
    /// The leftmost way out of that circle.
    pub next: Lane,
}

impl Side {
    pub fn circle(&self) -> Circle {
        Circle::new(self.contact.moved(self.radius), self.radius)
    }
}

pub(crate) type Link = [Side; 2];

impl Slot for Link {
    const VACANT: Self = [Side {
        contact: Contact { point: Point::ZERO, normal: Point::ZERO },
        radius: 0.0,
        site: Site(NONE),
        next: Lane::NONE,
    }; 2];

    fn is_vacant(&self) -> bool {
        self[0].next == Lane::NONE
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Axis {
    pub walls: Walls,
    pub links: Slots<Link>,
}

impl Axis {
    /// Traces and checks the axis of these walls.
    pub fn new(outline: &Outline, storeys: usize) -> Result<Self, Error> {
        if outline.walls.is_empty() {
            return Err(Error::NoFloor);
        }
        let mut axis = Self { walls: Walls::new(outline, storeys)?, links: Slots::new(&[]) };
        let all = 0..outline.walls.len() as u32;
        trace::Tracer::new(&axis.walls).finish(all)?.write_into(&mut axis);

        axis.check_structure()?;
        Ok(axis)
    }

    #[inline]
    pub fn side(&self, lane: Lane) -> &Side {
        self.links.all().half(lane.index())
    }

    fn side_mut(&mut self, lane: Lane) -> &mut Side {
        &mut self.links[lane.link()][lane.index() % 2]
    }

    /// One more than the highest lane number.
    pub fn lane_count(&self) -> usize {
        self.links.all().len() * 2
    }

    /// Whether there is a link of this number.
    pub fn has_link(&self, link: u32) -> bool {
        self.links.all().get(link as usize).is_some_and(|link| !link.is_vacant())
    }

    /// The numbers of the links that are not as in `earlier`, which this was copied from.
    pub fn links_changed_since(&self, earlier: &Self) -> Vec<u32> {
        let (now, then) = (self.links.all(), earlier.links.all());
        let changed = now.unshared(then).filter(|&link| now.get(link) != then.get(link));
        changed.map(|link| link as u32).collect()
    }

    pub fn lanes(&self) -> impl Iterator<Item = Lane> {
        (0..self.lane_count() as u32).map(Lane).filter(|&lane| self.side(lane).next != Lane::NONE)
    }

    /// The other ways out of the circle that `lane` arrives in, from left to right.
    #[inline]
    pub fn onward(&self, lane: Lane) -> impl Iterator<Item = Lane> {
        let mut arriving = lane;
        std::iter::from_fn(move || {
            let out = self.side(arriving).next;
            arriving = out.back();
            (arriving != lane).then_some(out)
        })
    }

    /// All the lanes that arrive in the same circle as `lane`, itself first.
    #[inline]
    pub fn arriving_with(&self, lane: Lane) -> impl Iterator<Item = Lane> {
        std::iter::once(lane).chain(self.onward(lane).map(Lane::back))
    }

    /// The lane that `lane` follows. Its contact is on `lane`'s left as that sets out.
    #[inline]
    pub fn previous(&self, lane: Lane) -> Lane {
        self.arriving_with(lane.back()).last().unwrap_or(lane)
    }

    /// The lanes along a site, in order.
    pub fn lanes_along(&self, site: Site) -> impl Iterator<Item = Lane> {
        std::iter::successors(Some(self.walls.first_lane(site)), move |&lane| {
            Some(self.side(lane).next).filter(|&next| self.side(next).site == site)
        })
    }

    /// One lane into each circle.
    pub fn circles(&self) -> impl Iterator<Item = Lane> {
        self.lanes().filter(|&lane| self.arriving_with(lane).all(|other| other >= lane))
    }

    /// The largest radius that passes a link from end to end.
    #[inline]
    pub fn width(&self, lane: Lane) -> f64 {
        self.side(lane).radius.min(self.side(lane.back()).radius)
    }

    /// The bytes that it does not share with `other`.
    pub fn memory_beyond(&self, other: &Self) -> usize {
        self.links.all().memory_beyond(other.links.all())
            + self.walls.list.all().memory_beyond(other.walls.list.all())
            + self.walls.tree.memory_beyond(&other.walls.tree)
    }

    pub fn memory(&self) -> usize {
        self.links.memory()
            + self.walls.list.memory()
            + self.walls.tree.memory()
            + self.walls.seams.memory()
    }
}

//! What members see of each other. In a step, each reads only what the others showed before it,
//! so the order in which they move, and the thread that moves them, make no difference.

use super::{Claim, PartyKey, Request, Stage, Standing, Task};
use crate::crowd::tuning::{GIVE, SAME_SPOT};
use crate::geometry::Segment;
use crate::{Member, NavMap, Place, Point};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Stance {
    #[default]
    Walking,
    Resting,
    /// Steered by the game, or holding its ground.
    Player,
    /// The head of a long body.
    Head,
    Link,
}

/// A disc, or one link of a long body.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C, align(64))]
pub(crate) struct Presence {
    // What the grid and the guards read fills the first cache line.
    pub position: Point,
    pub radius: f64,
    pub velocity: Point,
    pub slot: u32,
    pub groups: u32,
    pub avoids: u32,
    pub stance: Stance,
    /// Whether it has stopped steering round those who must give way to it.
    pub insists: bool,
    /// Whether it means to stand still, and gives way to nobody.
    pub holds: bool,

    /// How many stand before it in a queue that has stopped.
    pub place_in_queue: u8,
    pub request: Request,
    pub storey: u8,
    /// The same for all who are sent to one target.
    pub party: PartyKey,
    /// The velocity it would have if those who must give way were gone.
    pub intent: Point,
    /// The direction in which its route leads. Zero at rest. For a link, from middle to front end.
    pub course: Point,
    /// Where its route ends.
    pub spot: Point,
    pub claim: Claim,
}

const _: () = assert!(size_of::<Presence>() == 128, "a third cache line slows every step");

const _: () = assert!(crate::limits::MAX_STOREYS <= 1 << u8::BITS);

impl Presence {
    #[inline]
    pub fn place(&self) -> Place {
        self.position.on(self.storey.into())
    }

    /// Whether it is on the same floor as a place near it, and not above or beneath that.
    #[inline]
    pub fn is_level_with(&self, place: Place, map: &NavMap) -> bool {
        map.is_flat() || map.leads(place, map.carry(self.place(), self.nearest(place.point)))
    }
    #[inline]
    pub fn is_resting(&self) -> bool {
        self.stance == Stance::Resting
    }

    /// Whether it has taken the spot that `other` is sent to, and means to stay.
    #[inline]
    pub fn stands_on_goal_of(&self, other: &Self) -> bool {
        let width = (1.0 - GIVE) * (self.radius + other.radius);
        let to_spot = |point: Point| (point - other.spot).length_squared();
        // One that has made do with the rim of another spot leaves this one free.
        let apart = if to_spot(self.position) < width * width { width } else { SAME_SPOT * width };
        let shares_spot =
            to_spot(self.spot) < apart * apart && to_spot(self.position) < to_spot(other.position);
        (self.is_resting() || self.holds) && shares_spot
            || self.holds && to_spot(self.nearest(other.spot)) < width * width
    }

    /// Whether no disc can make it move.
    #[inline]
    pub fn is_firm(&self) -> bool {
        matches!(self.stance, Stance::Player | Stance::Head | Stance::Link)
    }

    #[inline]
    pub fn heeds(&self, other: &Self) -> bool {
        self.avoids & other.groups != 0 && self.slot != other.slot
    }

    /// Whether `other` would overlap it by standing at a place, and either would mind.
    pub fn is_in_the_way(&self, other: &Self, place: Place, map: &NavMap) -> bool {
        (self.heeds(other) || other.heeds(self))
            && self.nearest(place.point).distance(place.point) < self.radius + other.radius
            && self.is_level_with(place, map)
    }

    /// The points that it lies within its radius of.
    #[inline]
    pub fn spine(&self) -> Segment {
        let half = if self.stance == Stance::Link { self.course } else { Point::ZERO };
        Segment::new(self.position - half, self.position + half)
    }

    /// The point of its spine that is nearest to `point`.
    #[inline]
    pub fn nearest(&self, point: Point) -> Point {
        if self.stance == Stance::Link { self.spine().nearest(point) } else { self.position }
    }

    /// The radius of a disc round its position that holds it.
    #[inline]
    pub fn extent(&self) -> f64 {
        if self.stance == Stance::Link { self.radius + self.course.length() } else { self.radius }
    }
}

impl Member {
    #[inline]
    pub(crate) fn presence(&self) -> Presence {
        let stance = match (self.errand.task, self.errand.stage) {
            _ if self.train.is_some() => Stance::Head,
            _ if self.is_in_the_games_hands() => Stance::Player,
            (Task::Steer | Task::Hold, _) => Stance::Player,
            (_, Stage::Arrived | Stage::Gathered) => Stance::Resting,
            (_, Stage::Going | Stage::Returning) => Stance::Walking,
        };
        Presence {
            position: self.position,
            storey: self.storey as u8,
            radius: self.options.radius,
            velocity: self.velocity,
            intent: self.manner.intent,
            course: self.manner.course,
            spot: if self.errand.has_route() { self.errand.spot } else { self.position },
            party: self.party,
            place_in_queue: self.manner.place_in_queue,
            claim: self.claim(),
            slot: self.id.slot,
            groups: self.options.groups,
            avoids: self.options.avoids,
            stance,
            insists: self.manner.insists(),
            holds: match stance {
                // Those behind it queue, and look for no way round it.
                _ if self.is_in_the_games_hands() => false,
                Stance::Player => self.errand.target == Point::ZERO,
                stance => stance == Stance::Head && self.errand.is_resting(),
            },
            request: if self.is_in_the_games_hands() { Request::Jump } else { self.request },
        }
    }

    #[inline]
    pub(crate) fn claim(&self) -> Claim {
        let priority = self.options.priority;
        if let Some(borrowed) = self.manner.borrowed {
            return Claim { priority: priority.max(borrowed.priority), ..borrowed };
        }
        let standing = match self.errand.stage {
            _ if self.errand.task == Task::Hold || self.is_in_the_games_hands() => Standing::Firm,
            Stage::Arrived | Stage::Gathered if self.manner.overlaps => Standing::Returning,
            Stage::Arrived | Stage::Gathered => Standing::Resting,
            _ if self.train.is_some() || self.errand.task == Task::Steer => Standing::Firm,
            _ if self.manner.trade.is_some_and(|trade| trade.is_waiting()) => Standing::Resting,
            _ if self.manner.trade.is_some() => Standing::Going,
            Stage::Returning => Standing::Returning,
            Stage::Going if self.manner.confined => Standing::Confined,
            Stage::Going => Standing::Going,
        };
        let nearness = !(self.progress.remaining as f32).to_bits();
        Claim {
            priority,
            level: self.manner.level,
            standing,
            nearness,
            owner: self.id.slot,
            hops: 0,
        }
    }
}

//! What members see of each other. In a step, each reads only what the others showed before it,
//! so the order in which they move, and the thread that moves them, make no difference.

use crate::crowd::avoiding::Claim;
use crate::crowd::orders::Party;
use crate::crowd::planning::Request;
use crate::crowd::state::{Stage, Task};
use crate::geometry::Segment;
use crate::{Member, Point};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::crowd) enum Stance {
    #[default]
    Walking,
    Resting,
    /// Resting against others who were sent to the same spot.
    Gathered,
    /// Steered by the game.
    Player,
    /// The head of a long body.
    Head,
    Link,
}

/// A disc, or one link of a long body.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C, align(64))]
pub(in crate::crowd) struct Presence {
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
    pub party: Party,
    /// How many stand before it in a queue that has stopped.
    pub place_in_queue: u8,
    pub request: Request,
    /// The velocity it would have if those who must give way were gone.
    pub intent: Point,
    /// The direction in which its route leads. Zero at rest. For a link, from middle to front end.
    pub course: Point,
    /// Where its route ends.
    pub spot: Point,
    pub claim: Claim,
}

impl Presence {
    #[inline]
    pub fn is_resting(&self) -> bool {
        matches!(self.stance, Stance::Resting | Stance::Gathered)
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
    pub(in crate::crowd) fn presence(&self) -> Presence {
        let stance = match (self.errand.task, self.errand.stage) {
            _ if self.train.is_some() => Stance::Head,
            (Task::Steer, _) => Stance::Player,
            (_, Stage::Arrived) => Stance::Resting,
            (_, Stage::Gathered) => Stance::Gathered,
            (_, Stage::Going | Stage::Returning) => Stance::Walking,
        };
        Presence {
            position: self.position,
            radius: self.options.radius,
            velocity: self.velocity,
            intent: self.manner.intent,
            course: self.manner.course,
            spot: self.meeting_point(),
            party: self.party(),
            place_in_queue: self.manner.place_in_queue,
            claim: self.claim(),
            slot: self.id.slot,
            groups: self.options.groups,
            avoids: self.options.avoids,
            stance,
            insists: self.manner.insists(),
            request: self.request,
        }
    }
}

//! Who gives way to whom.
//!
//! Members share the work of avoiding each other until one is held up. That one then *insists*:
//! it stops steering round those whom it precedes, and they get out of its way. One who is pushed
//! borrows the pusher's claim, so it can push those behind it in turn, and a whole file backs out
//! of a corridor. One who is pushed but cannot move is *cornered*, and raises its own claim above
//! the pusher's. This is priority inheritance with backtracking (Okumura, Machida, Défago and
//! Tamura, 2019), carried from graphs to the plane.
//!
//! Between equals, the one with less far to go wins. Winning shortens its way and losing lengthens
//! the other's, so the outcome does not flip back and forth.

use crate::crowd::avoiding::Trade;
use crate::crowd::bytes::{are_modest, are_modest_points};
use crate::crowd::state::Presence;
use crate::crowd::state::Traffic;
use crate::crowd::state::{Stage, Task};
use crate::saved::{saved_fields, saved_variants};
use crate::{Member, Point};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Standing {
    #[default]
    Resting,
    Returning,
    Going,
    /// In a place where nobody can pass it: those outside let it out first.
    Confined,
    Firm,
}

saved_variants!(Standing { Resting, Returning, Going, Confined, Firm });

/// A right of way. The greater wins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::crowd) struct Claim {
    pub priority: i32,
    /// Raised by being cornered.
    level: u16,
    standing: Standing,
    /// Greater for less far to go.
    nearness: u32,
    /// The slot of the member whose claim this first was.
    owner: u32,
    /// How often it has been lent on.
    hops: u8,
}

saved_fields!(Claim { priority, level, standing, nearness, owner, hops });

impl Claim {
    #[inline]
    pub fn is_borrowed(&self) -> bool {
        self.hops > 0
    }

    /// The claim of one who is pushed by this one. It runs out, or a ring of members could keep a
    /// claim alive after its owner has left.
    pub fn lent(self) -> Option<Self> {
        Some(Self { hops: self.hops.checked_add(1)?, ..self })
    }

    pub fn beats(&self, other: &Self) -> bool {
        if self.owner == other.owner { self.hops < other.hops } else { self > other }
    }
}

/// Whether `b` gives way to `a`. Of two members, exactly one precedes the other.
#[inline]
pub(in crate::crowd) fn precedes(a: &Presence, b: &Presence) -> bool {
    let (ours, theirs) = (&a.claim, &b.claim);
    if ours.owner == theirs.owner {
        return (ours.hops, a.slot) < (theirs.hops, b.slot);
    }
    if (ours.priority, ours.level) == (theirs.priority, theirs.level)
        && a.course.dot(b.course) > 0.2
    {
        // Those who go the same way queue: nobody pushes the one ahead, unless pushed into it.
        let lead = (a.position - b.position).dot(a.course + b.course);
        match (ours.is_borrowed(), theirs.is_borrowed()) {
            (false, false) if lead != 0.0 => return lead > 0.0,
            (pushed, other) if pushed != other => return pushed,
            _ => {}
        }
    }
    ours > theirs
}

/// A member's dealings with those around it.
#[derive(Clone, Debug, Default)]
pub(in crate::crowd) struct Manner {
    pub intent: Point,
    pub course: Point,
    /// The share of its speed that it has lately lost to others.
    pub hindrance: f64,
    /// The beats for which it will still insist.
    pub insistence: f64,
    pub borrowed: Option<Claim>,
    /// The beats for which it has been pushed without getting anywhere.
    cornered: f64,
    level: u16,
    pub confined: bool,
    /// Whether it is making its way out from on top of others.
    pub heaped: bool,
    pub trade: Option<Trade>,
    pub place_in_queue: u8,
    /// The way it is going round something that will not move: 1 left, −1 right, 0 neither.
    pub side: f64,
    /// The beats for which it will still expect oncoming traffic.
    wary: f64,
    /// The beats for which it will still not queue.
    unruly: f64,
}

saved_fields!(Manner {
    intent,
    course,
    hindrance,
    insistence,
    borrowed,
    cornered,
    level,
    confined,
    heaped,
    trade,
    place_in_queue,
    side,
    wary,
    unruly
});

/// The share of its speed that a member must lose before it insists.
const PATIENCE: f64 = 0.5;

/// The beats for which it goes on insisting once nobody is in its way.
const INSISTENCE: f64 = 2.0;

/// The beats after which a member that is pushed in vain is cornered.
const CORNERED: f64 = 6.0;

/// The beats for which it keeps to its side after the last oncoming member.
const WARINESS: f64 = 12.0;

/// The place in a queue at which a member gives up queueing, and for how many beats.
const LONGEST_QUEUE: u8 = 32;
const UNRULINESS: f64 = 16.0;

impl Manner {
    pub fn is_sound(&self) -> bool {
        are_modest_points([self.intent, self.course])
            && are_modest_points(self.trade.map(|trade| trade.course()))
            && are_modest([self.hindrance, self.side])
    }

    #[inline]
    pub fn insists(&self) -> bool {
        self.insistence > 0.0 || self.borrowed.is_some() || self.heaped
    }

    #[inline]
    pub fn is_wary(&self) -> bool {
        self.wary > 0.0
    }

    #[inline]
    pub fn queues(&self) -> bool {
        self.unruly <= 0.0
    }

    /// Notes `beats` at this place in a queue. In a ring of members who each wait for the next, the
    /// places count up without end: so one who is absurdly far back stops queueing for a while.
    #[inline]
    pub fn note_queue(&mut self, place: u8, beats: f64) {
        self.place_in_queue = place;
        self.unruly =
            if place >= LONGEST_QUEUE { UNRULINESS } else { (self.unruly - beats).max(0.0) };
    }

    /// The traffic to expect, having `seen` this in the last `beats`.
    #[inline]
    pub fn recall(&mut self, seen: Traffic, beats: f64) -> Traffic {
        self.wary = if seen == Traffic::Oncoming { WARINESS } else { (self.wary - beats).max(0.0) };
        if self.wary > 0.0 { Traffic::Oncoming } else { seen }
    }

    /// Notes `beats` in which the member lost the share `lost` of its speed. `pressing` says that
    /// someone was just ahead who has to give way.
    #[inline]
    pub fn note_hindrance(&mut self, lost: f64, pressing: bool, beats: f64) {
        self.hindrance += (lost - self.hindrance) * beats.min(1.0);
        if self.hindrance > PATIENCE || pressing && self.insistence > 0.0 {
            self.insistence = INSISTENCE;
        } else if self.insistence > beats {
            self.insistence -= beats;
        } else {
            (self.insistence, self.level) = (0.0, 0);
        }
    }

    /// Notes `beats` in which the member was pushed by `pusher`, if by anyone. `in_vain` says that
    /// it has somewhere to be and could not get out of the way.
    #[inline]
    pub fn note_push(&mut self, pusher: Option<Claim>, in_vain: bool, beats: f64) {
        self.borrowed = pusher.and_then(Claim::lent);
        self.cornered = (self.cornered + if in_vain { beats } else { -beats }).max(0.0);
        if let Some(pusher) = pusher.filter(|_| self.cornered > CORNERED) {
            self.level = pusher.level.saturating_add(1);
            (self.borrowed, self.cornered, self.insistence) = (None, 0.0, 2.0 * INSISTENCE);
        }
    }
}

impl Member {
    #[inline]
    pub(in crate::crowd) fn claim(&self) -> Claim {
        let priority = self.options.priority;
        if let Some(borrowed) = self.manner.borrowed {
            return Claim { priority: priority.max(borrowed.priority), ..borrowed };
        }
        let standing = match self.errand.stage {
            Stage::Arrived | Stage::Gathered if self.manner.heaped => Standing::Returning,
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

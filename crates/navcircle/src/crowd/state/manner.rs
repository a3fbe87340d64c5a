//! What a member remembers of its dealings with those around it.

use super::Claim;
use crate::Point;
use crate::crowd::tuning::{
    CORNERED, INSISTENCE, LONGEST_QUEUE, OUT_OF_QUEUE, PATIENCE, TRADE_WAIT, WARINESS,
};

/// Whom a member shares its way with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Traffic {
    #[default]
    None,
    SameWay,
    Oncoming,
}

/// Walking on past its goal, to let another by in a passage for one.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Trade {
    /// The slot of the other.
    pub partner: u32,
    pub direction: Point,
    /// The beats until it is over. The last of them are spent waiting.
    pub left: f64,
}

impl Trade {
    pub fn is_waiting(&self) -> bool {
        self.left <= TRADE_WAIT
    }

    /// The unit vector in which it walks, or zero while it waits.
    pub fn course(&self) -> Point {
        if self.is_waiting() { Point::ZERO } else { self.direction }
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Manner {
    pub intent: Point,
    pub course: Point,
    /// The share of its speed that it has lately lost to others.
    pub hindrance: f64,
    /// The beats for which it will still insist.
    pub insistence: f64,
    pub borrowed: Option<Claim>,
    /// The beats for which it has been pushed without getting anywhere.
    pub cornered: f64,
    pub level: u16,
    pub confined: bool,
    /// Whether it is making its way out from on top of others.
    pub overlaps: bool,
    pub trade: Option<Trade>,
    pub place_in_queue: u8,
    /// The way it is going round something that will not move: 1 left, −1 right, 0 neither.
    pub side: f64,
    /// The beats for which it will still expect oncoming traffic.
    pub wary: f64,
    /// The beats for which it will still not queue.
    pub out_of_queue: f64,
}

impl Manner {
    #[inline]
    pub fn insists(&self) -> bool {
        self.insistence > 0.0 || self.borrowed.is_some() || self.overlaps
    }

    #[inline]
    pub fn is_wary(&self) -> bool {
        self.wary > 0.0
    }

    #[inline]
    pub fn queues(&self) -> bool {
        self.out_of_queue <= 0.0
    }

    /// Notes `beats` at this place in a queue. In a ring of members who each wait for the next, the
    /// places count up without end: so one who is absurdly far back stops queueing for a while.
    #[inline]
    pub fn note_queue(&mut self, place: u8, beats: f64) {
        self.place_in_queue = place;
        self.out_of_queue = if place >= LONGEST_QUEUE {
            OUT_OF_QUEUE
        } else {
            (self.out_of_queue - beats).max(0.0)
        };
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

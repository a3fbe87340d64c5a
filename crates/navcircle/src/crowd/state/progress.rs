//! Whether a member is getting anywhere.
//!
//! Progress is a new least of the route that is left, so shoving to and fro is none.

use crate::Point;
use crate::crowd::tuning::{HEADWAY_MADE, STUCK_BEATS, STUCK_SECONDS, UNSTUCK};

#[derive(Clone, Debug, Default)]
pub(crate) struct Progress {
    /// The length of the rest of its route.
    pub remaining: f64,
    /// Whether that is of the present route.
    pub is_current: bool,
    /// By how much more remains than ever has, since it last set off.
    pub behind: f64,
    /// The beats since it last got nearer than ever before.
    pub stalled: f64,
    /// How much nearer it has to get to be no longer stuck.
    pub to_recover: f64,
    /// The beats that it has lost, less those that it has made good, since it was given its goal.
    pub delay: f64,
    pub anchor: Point,
    /// The beats for which it has stayed within a radius of the anchor.
    pub still: f64,
}

impl Progress {
    /// Notes that it has come to rest, or sets off again.
    pub fn restart(&mut self) {
        (self.is_current, self.behind, self.stalled, self.still) = (false, 0.0, 0.0, 0.0);
    }

    /// Notes that the route has changed, so that its new length is neither gain nor loss.
    #[inline]
    pub fn rebase(&mut self) {
        self.is_current = false;
    }

    /// Notes `beats` after which this much is `remaining`, and returns the progress made.
    #[inline]
    pub fn note(&mut self, position: Point, remaining: f64, radius: f64, beats: f64) -> f64 {
        if std::mem::replace(&mut self.is_current, true) {
            self.behind += remaining - self.remaining;
        }
        self.remaining = remaining;
        self.stalled += beats;
        self.still += beats;
        if (position - self.anchor).length_squared() > radius * radius {
            (self.anchor, self.still) = (position, 0.0);
        }
        if self.behind >= -HEADWAY_MADE * radius {
            return 0.0;
        }
        let gain = -std::mem::take(&mut self.behind);
        (self.stalled, self.to_recover) = (0.0, (self.to_recover - gain).max(0.0));
        gain
    }

    /// Keeps it stuck until it has made real progress, so that a creeping queue does not flicker.
    #[inline]
    pub fn give_up(&mut self, radius: f64) {
        self.to_recover = UNSTUCK * radius;
    }

    #[inline]
    pub fn has_stalled(&self, beat: f64) -> bool {
        self.stalled > STUCK_BEATS && self.stalled * beat > STUCK_SECONDS
    }

    #[inline]
    pub fn is_stuck(&self, beat: f64) -> bool {
        self.to_recover > 0.0 || self.has_stalled(beat)
    }

    /// Whether the last `beats` took its stillness past a multiple of `period`.
    #[inline]
    pub fn still_for_another(&self, period: f64, beats: f64) -> bool {
        self.still >= period && self.still % period < beats
    }
}

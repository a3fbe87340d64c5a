//! Whether a member is getting anywhere.

use crate::Point;
use crate::crowd::bytes::are_modest;
use crate::saved::saved_fields;

#[derive(Clone, Debug, Default)]
pub(in crate::crowd) struct Progress {
    /// The length of the rest of its route.
    pub remaining: f64,
    /// The least that has remained.
    best: f64,
    /// The beats since it last got nearer than ever before.
    pub stalled: f64,
    anchor: Point,
    /// The beats for which it has stayed within a radius of the anchor.
    pub still: f64,
}

saved_fields!(Progress { remaining, best, stalled, anchor, still });

impl Progress {
    pub fn is_sound(&self) -> bool {
        are_modest([self.remaining, self.stalled, self.still])
    }

    pub fn restart(&mut self) {
        (self.best, self.stalled, self.still) = (f64::MAX, 0.0, 0.0);
    }

    #[inline]
    pub fn note(&mut self, position: Point, remaining: f64, radius: f64, beats: f64) {
        self.remaining = remaining;
        self.stalled += beats;
        self.still += beats;
        if remaining < self.best - 0.5 * radius {
            (self.best, self.stalled) = (remaining, 0.0);
        }
        if (position - self.anchor).length_squared() > radius * radius {
            (self.anchor, self.still) = (position, 0.0);
        }
    }

    /// Lets it count its progress from where it has been pushed back to.
    #[inline]
    pub fn lose_ground(&mut self) {
        self.best = self.best.max(self.remaining);
    }

    /// Whether it has got no nearer for 40 beats, and for 2 seconds.
    pub fn is_stuck(&self, beat: f64) -> bool {
        self.stalled > 40.0 && self.stalled * beat > 2.0
    }

    /// Whether the last `beats` took its stillness past a multiple of `period`.
    #[inline]
    pub fn still_for_another(&self, period: f64, beats: f64) -> bool {
        self.still >= period && self.still % period < beats
    }
}

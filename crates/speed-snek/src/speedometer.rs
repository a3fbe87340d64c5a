//! How fast the head is going.

use navcircle::Point;

use crate::rules::{LINK_LENGTH, TICK, TICKS_PER_SECOND};

/// The speed is the mean over this many ticks.
const WINDOW: usize = TICKS_PER_SECOND / 2;

/// Measures in strides of one link, so that neither a coarse screen's staircase nor a hand that
/// trembles on the spot adds any distance.
pub(crate) struct Speedometer {
    last_footprint: Point,
    strides: f64,
    /// The distance covered by each of the last ticks, oldest first.
    readings: [f64; WINDOW + 1],
}

impl Speedometer {
    pub fn new(head: Point) -> Self {
        Self { last_footprint: head, strides: 0.0, readings: [0.0; WINDOW + 1] }
    }

    pub fn follow(&mut self, head: Point) {
        let stride = self.last_footprint.distance(head);
        if stride >= LINK_LENGTH {
            self.strides += stride;
            self.last_footprint = head;
        }
    }

    pub fn tick(&mut self, head: Point) {
        self.readings.rotate_left(1);
        self.readings[WINDOW] = self.strides + self.last_footprint.distance(head);
    }

    pub fn speed(&self) -> f64 {
        (self.readings[WINDOW] - self.readings[0]).max(0.0) / (WINDOW as f64 * TICK)
    }
}

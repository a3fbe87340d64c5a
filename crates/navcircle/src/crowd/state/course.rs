//! The way of a company: a line, and the band of floor beside it in which they march abreast.
//!
//! ```text
//!   ██████████████████████████████████████
//!   ──┬───────┬───────┬─╮████████╭─┬──────   the band's left edge
//!   ··│·······│·······│··╰┬────┬╯··│······   a lane: the same share of every gate
//!   ──┼───────┼───────┼───┼────┼───┼─────►   the line
//!   ──┴───────┴───────┴───┴────┴───┴──────   the right edge
//! ```

use std::sync::Arc;

use crate::geometry::Storey;
use crate::{Place, Point};

/// A line across the band.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Gate {
    /// Where the course crosses it.
    pub at: Point,
    pub storey: Option<Storey>,
    /// The unit vector in which it does.
    pub forward: Point,
    /// The length of the way after it.
    pub after: f64,
    /// How far to the left of `at` the band's right and left edges are.
    pub edges: [f64; 2],
}

impl Gate {
    #[inline]
    pub fn place(&self) -> Place {
        Place::new(self.at, self.storey)
    }
    /// The point in a lane, from 0 at the right edge to 1 at the left.
    #[inline]
    pub fn point(&self, lane: f64) -> Point {
        let [right, left] = self.edges;
        self.at + self.forward.perp() * (right + (left - right) * lane)
    }

    pub fn width(&self) -> f64 {
        self.edges[1] - self.edges[0]
    }
}

/// It has at least one gate, and ends at the goal or before the first jump.
#[derive(Clone, Debug)]
pub(crate) struct Course {
    pub gates: Vec<Gate>,
    /// That of the band, where there is room.
    pub width: f64,
}

/// One member's part in a course.
#[derive(Clone, Debug)]
pub(crate) struct March {
    pub course: Arc<Course>,
    /// The first gate that it has not passed.
    pub next: usize,
    pub lane: f64,
}

impl March {
    pub fn ahead(&self) -> &[Gate] {
        &self.course.gates[self.next..]
    }
}

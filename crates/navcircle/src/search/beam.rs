//! Beams: the straight lines that leave one root and pass the same cells.

use super::root::Hand;
use crate::Point;
use crate::axis::Lane;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Beam {
    /// The lane that it is about to follow.
    pub lane: Lane,
    /// Unit directions, by [`Hand`].
    pub rays: [Point; 2],
    pub(super) edges: [Edge; 2],
}

/// What limits a beam on one side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Edge {
    Plain,
    /// The ray leaves the root's own arc at the chord, and turns as the beam follows that arc.
    Hugging,
    /// The ray touches a corner, whose own beam finds whatever else lies on that line.
    Grazing,
    /// The root is inside the cell, so it sees all of the cell's sides.
    Inside,
}

/// A tangent from a beam's root to a corner.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Touch {
    /// The lane along which the corner is touched.
    pub lane: Lane,
    /// Which side the corner is on.
    pub hand: Hand,
    pub direction: Point,
    pub length: f64,
}

impl Touch {
    /// The lane of its link that has the corner on the left.
    #[inline]
    pub fn lane_round_corner(&self) -> Lane {
        if self.hand == Hand::Left { self.lane } else { self.lane.back() }
    }
}

/// Receives what a beam meets.
pub(crate) trait Observer {
    fn touch(&mut self, touch: Touch);
    /// One of the parts that a fork split the beam into.
    fn part(&mut self, beam: Beam);
    /// The beam is about to go along its lane, for some of the way at least.
    #[inline]
    fn enter(&mut self, _beam: &Beam) {}
    /// What is left of the beam at the far end of that lane.
    #[inline]
    fn leave(&mut self, _beam: &Beam) {}
}

impl Beam {
    /// The lines that leave a corner after touching it.
    pub fn round(lane: Lane, hand: Hand, direction: Point) -> Self {
        let mut edges = [Edge::Plain; 2];
        edges[hand as usize] = Edge::Hugging;
        Self { lane, rays: [direction; 2], edges }
    }
}

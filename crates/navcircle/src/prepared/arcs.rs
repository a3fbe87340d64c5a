//! The corners' arcs for one radius, numbered.

use crate::Point;
use crate::axis::{Lane, NONE};
use crate::search::{Bend, Hand, Space, Touch};

/// An arc, and the hand that a path has it on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Node(pub u32);

impl Node {
    #[inline]
    pub fn new(arc: usize, hand: Hand) -> Self {
        Self(arc as u32 * 2 + hand as u32)
    }

    #[inline]
    pub fn arc(self) -> usize {
        self.index() / 2
    }

    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }

    #[inline]
    pub fn hand(self) -> Hand {
        if self.0.is_multiple_of(2) { Hand::Left } else { Hand::Right }
    }

    /// The same arc, for the path walked backward.
    #[inline]
    pub fn reversed(self) -> Self {
        Self(self.0 ^ 1)
    }
}

/// A place on an arc, and the way round.
#[derive(Clone, Copy, Debug)]
pub(super) struct Place {
    pub node: Node,
    /// Radians, rising in the direction of travel. Reversing a path negates them.
    pub angle: f64,
}

#[derive(Clone, Debug)]
pub(super) struct Arcs {
    /// The last lane of each.
    pub lanes: Vec<Lane>,
    /// For each lane, the arc on its left.
    numbers: Vec<u32>,
    /// Each one's corner, and the normal at its end.
    ends: Vec<(Point, Point)>,
}

impl Arcs {
    pub fn new(space: Space) -> Self {
        let axis = space.axis;
        let is_open =
            |lane: Lane| axis.side(lane).radius.max(axis.side(lane.back()).radius) >= space.radius;
        let mut arcs =
            Self { lanes: Vec::new(), numbers: vec![NONE; axis.lane_count()], ends: Vec::new() };
        for lane in axis.lanes().filter(|&lane| axis.side(lane).site.is_corner() && is_open(lane)) {
            let last = space.arc_along(lane);
            if arcs.numbers[last.index()] == NONE {
                arcs.numbers[last.index()] = arcs.lanes.len() as u32;
                arcs.lanes.push(last);
                arcs.ends.push((axis.side(last).contact.point, axis.side(last).contact.normal));
            }
            arcs.numbers[lane.index()] = arcs.numbers[last.index()];
        }
        arcs
    }

    pub fn len(&self) -> usize {
        self.lanes.len()
    }

    #[inline]
    pub fn node_of(&self, touch: &Touch) -> Node {
        Node::new(self.numbers[touch.lane_round_corner().index()] as usize, touch.hand)
    }

    #[inline]
    pub fn place(&self, node: Node, heading: Point) -> Place {
        let before_end = Hand::Left.turn(node.hand().normal_at(heading), self.ends[node.arc()].1);
        Place { node, angle: -before_end * node.hand().sign() }
    }

    #[inline]
    pub fn bend(&self, node: Node) -> Bend {
        (self.ends[node.arc()].0, node.hand())
    }

    pub fn memory(&self) -> usize {
        size_of_val(&*self.lanes) + size_of_val(&*self.numbers) + size_of_val(&*self.ends)
    }
}

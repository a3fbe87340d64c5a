//! The corners' arcs for one radius, numbered.

use std::collections::{BTreeMap, BTreeSet};

use crate::Point;
use crate::axis::{Contact, Lane, NONE, Site};
use crate::frame::grid_key;
use crate::geometry::Storey;
use crate::random::digest;
use crate::search::{Bend, Hand, SWELL, Space, Touch, shift};
use crate::storage::{Pages, Slot, Slots};
use crate::tolerance::INSET;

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
    /// The way round the arc, with its toll, costs the difference of these.
    pub potential: f64,
}

#[derive(Clone, Copy, Debug)]
struct CornerArc {
    corner: Point,
    /// At its end.
    normal: Point,
    last_lane: Lane,
    /// Also at its end: corners may lie exactly over one another, and have a wall on the same storey.
    storey: Storey,
}

impl Slot for CornerArc {
    const VACANT: Self =
        Self { corner: Point::ZERO, normal: Point::ZERO, last_lane: Lane::NONE, storey: 0 };

    fn is_vacant(&self) -> bool {
        self.last_lane == Lane::NONE
    }
}

impl CornerArc {
    fn ending_with(last_lane: Lane, space: Space) -> Self {
        let side = space.axis.side(last_lane);
        let Contact { point, normal } = side.contact;
        let storey = space.axis.walls.storey_before(side.site, side.contact.moved(INSET));
        Self { corner: point, normal, last_lane, storey }
    }

    /// The same for an arc whose links have been traced again.
    fn identity(&self) -> ([u64; 3], Storey) {
        ([grid_key(self.corner), self.normal.x.to_bits(), self.normal.y.to_bits()], self.storey)
    }
}

/// An arc keeps its number through changes that leave it as it is.
#[derive(Clone, Debug)]
pub(super) struct Arcs {
    list: Slots<CornerArc>,
    /// For each lane, the arc on its left.
    numbers: Pages<u32>,
    /// With the toll's swell.
    pub radius: f64,
}

impl Arcs {
    pub fn new(space: Space) -> Self {
        let mut arcs =
            Self { list: Slots::new(&[]), numbers: Pages::default(), radius: space.radius + SWELL };
        arcs.numbers.grow_to(space.axis.lane_count(), NONE);
        arcs.number(space, space.axis.lanes(), |list, arc| list.add(arc));
        arcs
    }

    /// Catches up with a change to these links. Returns the arcs that came or went, and their corners.
    pub fn repair(&mut self, space: Space, links: &[u32]) -> Vec<(usize, Point)> {
        let axis = space.axis;
        let changed = links.iter().copied().flat_map(Lane::both_of);
        let present = changed.clone().filter(|lane| axis.has_link(lane.link()));
        let corners: BTreeSet<Site> =
            present.map(|lane| axis.side(lane).site).filter(|site| site.is_corner()).collect();
        let lanes = corners.iter().flat_map(|&corner| axis.lanes_along(corner));
        self.numbers.grow_to(links.last().map_or(0, |&last| 2 * last as usize + 2), NONE);
        let mut old = BTreeMap::new();
        for lane in changed.chain(lanes) {
            let number = std::mem::replace(&mut self.numbers[lane.index()], NONE);
            old.extend((number != NONE).then(|| (self.list[number].identity(), number)));
        }
        let mut moved = Vec::new();
        let lanes = corners.iter().flat_map(|&corner| axis.lanes_along(corner));
        self.number(space, lanes, |list, arc| {
            let kept = old.remove(&arc.identity()).inspect(|&number| list[number] = arc);
            let number = kept.unwrap_or_else(|| list.add(arc));
            moved.extend(kept.is_none().then_some((number as usize, arc.corner)));
            number
        });
        for number in old.into_values() {
            moved.push((number as usize, self.list[number].corner));
            self.list.remove(number);
        }
        moved
    }

    fn number(
        &mut self,
        space: Space,
        lanes: impl Iterator<Item = Lane>,
        mut enter: impl FnMut(&mut Slots<CornerArc>, CornerArc) -> u32,
    ) {
        let axis = space.axis;
        let is_open =
            |lane: Lane| axis.side(lane).radius.max(axis.side(lane.back()).radius) >= space.radius;
        for lane in lanes.filter(|&lane| axis.side(lane).site.is_corner() && is_open(lane)) {
            let last = space.arc_along(lane);
            if self.numbers[last.index()] == NONE {
                let arc = CornerArc::ending_with(last, space);
                self.numbers[last.index()] = enter(&mut self.list, arc);
            }
            self.numbers[lane.index()] = self.numbers[last.index()];
        }
    }

    /// One more than the highest number.
    pub fn len(&self) -> usize {
        self.list.all().len()
    }

    /// Differs if another version of the library would number the arcs or toll them otherwise.
    pub fn fingerprint(&self) -> u64 {
        let toll = |arc: &CornerArc| [shift(arc.corner).x.to_bits()];
        let words =
            self.list.iter().flat_map(|(_, arc)| arc.identity().0.into_iter().chain(toll(arc)));
        digest(self.radius.to_bits(), words)
    }

    pub fn last_lane(&self, node: Node) -> Lane {
        self.list[node.0 / 2].last_lane
    }

    #[inline]
    pub fn node_of(&self, touch: &Touch) -> Node {
        Node::new(self.numbers[touch.lane_round_corner().index()] as usize, touch.hand)
    }

    #[inline]
    pub fn place(&self, node: Node, heading: Point) -> Place {
        let CornerArc { corner, normal, .. } = self.list[node.0 / 2];
        let angle = -Hand::Left.turn(node.hand().normal_at(heading), normal) * node.hand().sign();
        Place { node, angle, potential: self.radius * angle - shift(corner).dot(heading) }
    }

    #[inline]
    pub fn bend(&self, node: Node) -> Bend {
        (self.list[node.0 / 2].corner, node.hand())
    }

    pub fn memory(&self) -> usize {
        self.list.memory() + self.numbers.memory()
    }
}

//! The tangents that leave one arc on one hand.
//!
//! The way round a corner costs the difference of two potentials. Each tangent's cost takes over
//! the two that belong to it, so costs simply add up along a path.

use std::sync::Arc;

use super::arcs::{Arcs, Node};
use crate::axis::Lane;
use crate::geometry::Segment;
use crate::search::{Beam, Hand, IN_LINE, Space};
use crate::tolerance::GRID_REACH;
use crate::{Bounds, Circle, Point};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Tangent {
    /// Its length, plus the potential where it leaves, less that where it arrives.
    pub cost: f64,
    pub to: Node,
    pub leaving: f32,
    pub arriving: f32,
    /// Where it arrives, in units of [`COARSE`] steps.
    pub touch: [i16; 2],
}

const COARSE: f64 = GRID_REACH / i16::MAX as f64;

impl Tangent {
    /// At most the distance from where it arrives to `goal`.
    #[inline]
    pub fn least_to(&self, goal: Point) -> f64 {
        self.rough_end().distance(goal) - 0.75 * COARSE
    }

    #[inline]
    fn rough_end(&self) -> Point {
        Point::from(self.touch.map(f64::from)) * COARSE
    }
}

#[derive(Clone, Debug)]
pub(super) struct Fan {
    /// The last to leave first.
    pub tangents: Arc<[Tangent]>,
    /// Holds the cells that were looked into. A change outside them alters no tangent.
    pub view: Bounds,
}

impl Fan {
    /// Also returns how many links were crossed.
    pub fn find(space: Space, arcs: &Arcs, node: Node, stack: &mut Vec<Beam>) -> (Self, usize) {
        let mut tangents = Vec::new();
        let (view, crossed) =
            look(space, arcs, node, None, stack, |tangent| tangents.push(tangent));
        (Self::new(tangents, view), crossed)
    }

    /// With the tangents through an area found again. Also returns how many links were crossed.
    pub fn mended(
        &self,
        space: Space,
        arcs: &Arcs,
        node: Node,
        area: Bounds,
        stack: &mut Vec<Beam>,
    ) -> (Self, usize) {
        // A tangent keeps within this of the line from the corner to its rough end.
        let stray = space.radius + COARSE;
        let (corner, area) = (arcs.bend(node).0, area.grown(stray));
        let is_through = |tangent: &Tangent| Segment::new(corner, tangent.rough_end()).meets(&area);
        let mut tangents: Vec<_> =
            self.tangents.iter().copied().filter(|it| !is_through(it)).collect();
        let aim = Circle::new(area.center(), area.size().length() / 2.0 + stray);
        let (view, crossed) = look(space, arcs, node, Some(aim), stack, |tangent| {
            tangents.extend(Some(tangent).filter(is_through));
        });
        (Self::new(tangents, self.view.union(view)), crossed)
    }

    fn new(mut tangents: Vec<Tangent>, view: Bounds) -> Self {
        crate::compact::sort_by(&mut tangents, |a, b| {
            b.leaving.total_cmp(&a.leaving).then(a.to.cmp(&b.to))
        });
        Self { tangents: tangents.into(), view }
    }

    /// The last angle at which a tangent leaves that `old` lacks.
    pub fn last_new_leaving(&self, old: &Self) -> f32 {
        let new = self.tangents.iter().find(|tangent| !old.tangents.contains(tangent));
        new.map_or(f32::NEG_INFINITY, |tangent| tangent.leaving)
    }

    /// Those that a path can take after arriving at this angle.
    #[inline]
    pub fn after(&self, angle: f32) -> impl Iterator<Item = &Tangent> {
        self.tangents.iter().take_while(move |tangent| tangent.leaving >= angle - IN_LINE as f32)
    }
}

/// Finds the tangents from a node: all, or at least those on lines through `aim`. Returns the
/// bounds of the cells that it looked into, and how many those were.
fn look(
    space: Space,
    arcs: &Arcs,
    node: Node,
    aim: Option<Circle>,
    stack: &mut Vec<Beam>,
    mut found: impl FnMut(Tangent),
) -> (Bounds, usize) {
    let (axis, hand, last) = (space.axis, node.hand(), arcs.last_lane(node));
    let root = space.root_at(last, hand);
    let (lane, normal) = match hand {
        Hand::Right => (last.back(), axis.side(last).contact.normal),
        Hand::Left => {
            let is_first = |lane: &Lane| space.arc_along(*lane) == last;
            let first = axis.lanes_along(root.site).find(is_first).unwrap_or(last);
            (first, axis.side(axis.previous(first)).contact.normal)
        }
    };
    stack.push(Beam::round(lane, hand, hand.heading_at(normal)));
    space.survey(&root, aim, stack, |touch| {
        if space.is_open_at(lane, hand, root.origin(touch.direction)) {
            let [from, to] =
                [node, arcs.node_of(&touch)].map(|node| arcs.place(node, touch.direction));
            let end = root.origin(touch.direction) + touch.direction * touch.length;
            found(Tangent {
                cost: touch.length + (from.potential - to.potential),
                to: to.node,
                leaving: from.angle as f32,
                arriving: to.angle as f32,
                touch: [end.x, end.y].map(|value| (value / COARSE).round() as i16),
            });
        }
    })
}

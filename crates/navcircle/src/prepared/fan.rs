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
        rough_end(self.touch).distance(goal) - 0.75 * COARSE
    }
}

#[inline]
fn rough_end([x, y]: [i16; 2]) -> Point {
    Point::new(x.into(), y.into()) * COARSE
}

#[derive(Clone, Debug)]
pub(super) struct Fan {
    /// The last to leave first.
    pub tangents: Arc<[Tangent]>,
    /// Holds the cells that were looked into. A change outside them alters no tangent.
    pub view: Bounds,
}

/// The memory for finding fans.
#[derive(Clone, Debug, Default)]
pub(super) struct Finder {
    stack: Vec<Beam>,
    found: Vec<Tangent>,
    /// The links that it has crossed so far.
    pub crossed: usize,
}

impl Fan {
    /// Those that a path can take after arriving at this angle.
    #[inline]
    pub fn after(&self, angle: f32) -> impl Iterator<Item = &Tangent> {
        self.tangents.iter().take_while(move |tangent| tangent.leaving >= angle - IN_LINE as f32)
    }
}

impl Finder {
    pub fn find(&mut self, space: Space, arcs: &Arcs, node: Node) -> Fan {
        self.found.clear();
        let view = self.look(space, arcs, node, None, |_| true);
        Fan { tangents: self.found[..].into(), view }
    }

    /// Finds a fan's tangents through an area again. If they are others now, returns the last angle
    /// at which a new one leaves.
    pub fn mend(
        &mut self,
        fan: &mut Fan,
        space: Space,
        arcs: &Arcs,
        node: Node,
        area: Bounds,
    ) -> Option<f32> {
        // A tangent keeps within this of the line from the corner to its rough end.
        let stray = space.radius + COARSE;
        let (corner, area) = (arcs.bend(node).0, area.grown(stray));
        let is_through = |touch| Segment::new(corner, rough_end(touch)).meets(&area);
        self.found.clear();
        self.found.extend(fan.tangents.iter().filter(|tangent| !is_through(tangent.touch)));
        let aim = Circle::new(area.center(), area.size().length() / 2.0 + stray);
        fan.view = fan.view.union(self.look(space, arcs, node, Some(aim), is_through));
        (*fan.tangents != self.found).then(|| {
            let old = std::mem::replace(&mut fan.tangents, self.found[..].into());
            let new = self.found.iter().find(|tangent| !old.contains(tangent));
            new.map_or(f32::NEG_INFINITY, |tangent| tangent.leaving)
        })
    }

    /// Adds the wanted tangents from a node, all of which lie on lines through `aim` if there is
    /// one. Returns the bounds of the cells that it looked into.
    fn look(
        &mut self,
        space: Space,
        arcs: &Arcs,
        node: Node,
        aim: Option<Circle>,
        is_wanted: impl Fn([i16; 2]) -> bool,
    ) -> Bounds {
        let (axis, hand, last) = (space.axis, node.hand(), arcs.last_lane(node));
        // Only a forged file has a tangent to an arc that is gone.
        if last == Lane::NONE {
            return Bounds::EMPTY;
        }
        let root = space.root_at(last, hand);
        let is_first = |lane: &Lane| space.arc_along(*lane) == last;
        let first = axis.lanes_along(root.site).find(is_first).unwrap_or(last);
        let (lane, ends) = match hand {
            Hand::Left => (first, [axis.previous(first), first, last]),
            Hand::Right => (last.back(), [last, axis.previous(last), axis.previous(first)]),
        };
        let [earliest, widened, latest] =
            ends.map(|end| hand.heading_at(axis.side(end).contact.normal));
        let is_past_the_arc = |aim: Circle| {
            hand.sign() * root.left_of(latest, aim.center) > aim.radius + 2.0 * space.radius
        };
        if !aim.is_some_and(is_past_the_arc) {
            self.stack.push(Beam::round(lane, hand, earliest));
        }
        let (view, crossed) = space.survey(&root, aim, &mut self.stack, |touch| {
            let origin = root.origin(touch.direction);
            let end = (origin + touch.direction * touch.length) / COARSE;
            let rough = [end.x.round() as i16, end.y.round() as i16];
            // Past its first link, the wall across that may lie on a storey beneath the arc.
            let is_past = hand.sign() * widened.cross(touch.direction) > IN_LINE;
            if is_wanted(rough) && (is_past || space.is_open_at(lane, hand, origin)) {
                let [from, to] =
                    [node, arcs.node_of(&touch)].map(|node| arcs.place(node, touch.direction));
                self.found.push(Tangent {
                    cost: touch.length + (from.potential - to.potential),
                    to: to.node,
                    leaving: from.angle as f32,
                    arriving: to.angle as f32,
                    touch: rough,
                });
            }
        });
        self.crossed += crossed + 1;
        crate::compact::sort_by(&mut self.found, |a, b| {
            b.leaving.total_cmp(&a.leaving).then(a.to.cmp(&b.to))
        });
        view
    }
}

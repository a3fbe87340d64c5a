//! The tangents between arcs, found when they are first needed and kept until a change is in sight.
//!
//! The way round a corner costs the difference of two potentials. Each tangent's cost takes over
//! the two that belong to it, so costs simply add up along a path.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::arcs::{Arcs, Node};
use crate::Bounds;
use crate::axis::Lane;
use crate::search::{Beam, Hand, IN_LINE, Space};

#[derive(Clone, Copy, Debug)]
pub(super) struct Tangent {
    /// Its length, plus the potential where it leaves, less that where it arrives.
    pub cost: f64,
    pub to: Node,
    pub leaving: f32,
    pub arriving: f32,
}

/// The tangents that leave one node.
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
        let mut tangents = Vec::new();
        let (view, crossed) = space.survey(&root, stack, |touch| {
            if space.is_open_at(lane, hand, root.origin(touch.direction)) {
                let [from, to] =
                    [node, arcs.node_of(&touch)].map(|node| arcs.place(node, touch.direction));
                tangents.push(Tangent {
                    cost: touch.length + (from.potential - to.potential),
                    to: to.node,
                    leaving: from.angle as f32,
                    arriving: to.angle as f32,
                });
            }
        });
        crate::compact::sort_by(&mut tangents, |a, b| b.leaving.total_cmp(&a.leaving));
        (Self { tangents: tangents.into(), view }, crossed)
    }

    /// Those that a path can take after arriving at this angle.
    #[inline]
    pub fn after(&self, angle: f32) -> impl Iterator<Item = &Tangent> {
        self.tangents.iter().take_while(move |tangent| tangent.leaving >= angle - IN_LINE as f32)
    }
}

/// Nodes whose views a change is first held against together. Their numbers are close, and so
/// mostly are they.
const GROUP: usize = 64;

/// The fan of each node, if it is known.
#[derive(Clone, Debug, Default)]
pub(super) struct Tangents(Vec<Group>);

#[derive(Debug)]
struct Group {
    fans: OnceLock<Box<[OnceLock<Fan>; GROUP]>>,
    view: Mutex<Bounds>,
}

impl Default for Group {
    fn default() -> Self {
        Self { fans: OnceLock::new(), view: Mutex::new(Bounds::EMPTY) }
    }
}

impl Clone for Group {
    fn clone(&self) -> Self {
        // In this order, the view also holds a fan that another thread has just added.
        let fans = self.fans.clone();
        Self { fans, view: Mutex::new(*self.view.lock().unwrap_or_else(PoisonError::into_inner)) }
    }
}

impl Tangents {
    pub fn unknown(arcs: &Arcs) -> Self {
        let mut tangents = Self::default();
        tangents.forget(arcs, &[]);
        tangents
    }

    #[inline]
    pub fn get(&self, node: Node) -> Option<&Fan> {
        self.0[node.index() / GROUP].fans.get()?[node.index() % GROUP].get()
    }

    pub fn keep(&self, node: Node, fan: Fan) -> &Fan {
        let Group { fans, view } = &self.0[node.index() / GROUP];
        let mut view = view.lock().unwrap_or_else(PoisonError::into_inner);
        *view = view.union(fan.view);
        let fans = fans.get_or_init(|| Box::new([const { OnceLock::new() }; GROUP]));
        fans[node.index() % GROUP].get_or_init(|| fan)
    }

    /// Drops the fans that look into these areas, and makes room for those of new arcs.
    pub fn forget(&mut self, arcs: &Arcs, areas: &[Bounds]) {
        self.0.resize_with((2 * arcs.len()).div_ceil(GROUP), Group::default);
        let all = areas.iter().copied().fold(Bounds::EMPTY, Bounds::union);
        let sees = |view: &Bounds| view.overlaps(&all) && areas.iter().any(|it| view.overlaps(it));
        for Group { fans, view } in &mut self.0 {
            let view = view.get_mut().unwrap_or_else(PoisonError::into_inner);
            if let Some(fans) = fans.get_mut().filter(|_| sees(view)) {
                *view = Bounds::EMPTY;
                for slot in fans.iter_mut() {
                    match slot.get() {
                        Some(fan) if !sees(&fan.view) => *view = view.union(fan.view),
                        _ => drop(slot.take()),
                    }
                }
            }
        }
    }

    pub fn memory(&self) -> usize {
        let slots = self.0.iter().filter_map(|group| group.fans.get()).flat_map(|fans| fans.iter());
        let size = |slot: &OnceLock<Fan>| {
            size_of_val(slot) + slot.get().map_or(0, |fan| size_of_val(&*fan.tangents))
        };
        size_of_val(&*self.0) + slots.map(size).sum::<usize>()
    }
}

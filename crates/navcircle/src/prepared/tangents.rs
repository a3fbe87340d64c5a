//! The tangents between arcs, found when they are first needed and kept until a change is in sight.
//!
//! The way round a corner costs the difference of two potentials. Each tangent's cost takes over
//! the two that belong to it, so costs simply add up along a path.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::arcs::{Arcs, Node};
use super::horizons::Horizons;
use crate::axis::Lane;
use crate::search::{Beam, Hand, IN_LINE, Space};
use crate::tolerance::GRID_REACH;
use crate::{Bounds, Point};

#[derive(Clone, Copy, Debug)]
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
        (Point::from(self.touch.map(f64::from)) * COARSE).distance(goal) - 0.75 * COARSE
    }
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
                let end = root.origin(touch.direction) + touch.direction * touch.length;
                tangents.push(Tangent {
                    cost: touch.length + (from.potential - to.potential),
                    to: to.node,
                    leaving: from.angle as f32,
                    arriving: to.angle as f32,
                    touch: [end.x, end.y].map(|value| (value / COARSE).round() as i16),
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
#[derive(Debug, Default)]
pub(super) struct Tangents {
    groups: Vec<Group>,
    pub horizons: Horizons,
}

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

impl Clone for Tangents {
    fn clone(&self) -> Self {
        // In this order, no horizon has been lowered by a fan that the copy lacks.
        let horizons = self.horizons.clone();
        Self { groups: self.groups.clone(), horizons }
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
        self.groups[node.index() / GROUP].fans.get()?[node.index() % GROUP].get()
    }

    pub fn keep(&self, node: Node, fan: Fan) {
        let Group { fans, view } = &self.groups[node.index() / GROUP];
        let mut view = view.lock().unwrap_or_else(PoisonError::into_inner);
        *view = view.union(fan.view);
        let fans = fans.get_or_init(|| Box::new([const { OnceLock::new() }; GROUP]));
        fans[node.index() % GROUP].get_or_init(|| fan);
    }

    /// Finds the fans of a node's arc, for both hands. Returns how many links were crossed.
    #[cold]
    pub fn find_both(&self, space: Space, arcs: &Arcs, node: Node, stack: &mut Vec<Beam>) -> usize {
        let find = |node| {
            let (fan, crossed) = Fan::find(space, arcs, node, stack);
            self.keep(node, fan);
            crossed
        };
        [node.reversed(), node].map(find).iter().sum()
    }

    /// Drops the fans that look into these areas, and makes room for those of new arcs.
    pub fn forget(&mut self, arcs: &Arcs, areas: &[Bounds]) {
        self.groups.resize_with((2 * arcs.len()).div_ceil(GROUP), Group::default);
        let all = areas.iter().copied().fold(Bounds::EMPTY, Bounds::union);
        let sees = |view: &Bounds| view.overlaps(&all) && areas.iter().any(|it| view.overlaps(it));
        let (mut outdated, mut touched) = (Vec::new(), Vec::new());
        for (index, Group { fans, view }) in self.groups.iter_mut().enumerate() {
            let view = view.get_mut().unwrap_or_else(PoisonError::into_inner);
            if let Some(fans) = fans.get().filter(|_| sees(view)) {
                let nodes = (index as u32 * GROUP as u32..).map(Node).zip(fans.iter());
                let seeing =
                    nodes.filter(|(_, slot)| slot.get().is_some_and(|fan| sees(&fan.view)));
                outdated.extend(seeing.map(|(node, _)| node));
                touched.push(index);
            }
        }
        let both_hands = outdated.iter().flat_map(|&node| [node, node.reversed()]);
        self.horizons.forget(2 * arcs.len(), both_hands.clone(), self);
        for node in both_hands {
            let fans = self.groups[node.index() / GROUP].fans.get_mut();
            fans.into_iter().for_each(|fans| drop(fans[node.index() % GROUP].take()));
        }
        for index in touched {
            let Group { fans, view } = &mut self.groups[index];
            let kept = fans.get().into_iter().flat_map(|fans| fans.iter()).flat_map(OnceLock::get);
            *view = Mutex::new(kept.map(|fan| fan.view).fold(Bounds::EMPTY, Bounds::union));
        }
    }

    pub fn memory(&self) -> usize {
        let slots =
            self.groups.iter().filter_map(|group| group.fans.get()).flat_map(|fans| fans.iter());
        let size = |slot: &OnceLock<Fan>| {
            size_of_val(slot) + slot.get().map_or(0, |fan| size_of_val(&*fan.tangents))
        };
        size_of_val(&*self.groups) + self.horizons.memory() + slots.map(size).sum::<usize>()
    }
}

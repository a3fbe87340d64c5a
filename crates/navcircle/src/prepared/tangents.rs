//! The fan of each node, found when it is first needed and mended when a change is in its view.

use std::sync::{Mutex, OnceLock, PoisonError};

use super::arcs::{Arcs, Node};
use super::fan::{Fan, Finder};
use super::horizons::Horizons;
use crate::Bounds;
use crate::search::Space;

/// Nodes whose views a change is first held against together. Their numbers are close, and so
/// mostly are they.
const GROUP: usize = 64;

/// One change crosses about this many links to mend fans, which takes a few milliseconds. It drops
/// the rest, for queries to find again.
const MOST_MENDED: usize = 100_000;

#[derive(Debug, Default)]
pub(super) struct Tangents {
    groups: Vec<Group>,
    pub horizons: Horizons,
}

#[derive(Debug)]
struct Group {
    fans: OnceLock<Box<[OnceLock<Fan>; GROUP]>>,
    /// Holds those of its fans.
    view: Mutex<Bounds>,
}

impl Group {
    fn view(&self) -> Bounds {
        *self.view.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn slots(&self) -> impl Iterator<Item = &OnceLock<Fan>> {
        self.fans.get().into_iter().flat_map(|fans| fans.iter())
    }
}

impl Default for Group {
    fn default() -> Self {
        Self { fans: OnceLock::new(), view: Mutex::new(Bounds::EMPTY) }
    }
}

// Queries may add fans meanwhile. In this order, the copy has every fan that has lowered one of its
// horizons, and its views hold all its fans'.
impl Clone for Tangents {
    fn clone(&self) -> Self {
        let horizons = self.horizons.clone();
        let copy =
            |group: &Group| Group { fans: group.fans.clone(), view: Mutex::new(group.view()) };
        Self { groups: self.groups.iter().map(copy).collect(), horizons }
    }
}

impl Tangents {
    pub fn unknown(arcs: &Arcs) -> Self {
        let mut tangents = Self::default();
        tangents.make_room(arcs);
        tangents
    }

    fn make_room(&mut self, arcs: &Arcs) {
        self.groups.resize_with((2 * arcs.len()).div_ceil(GROUP), Group::default);
        self.horizons.make_room(2 * arcs.len());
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

    /// Finds the fans of a node's arc, for both hands.
    #[cold]
    pub fn find_both(&self, space: Space, arcs: &Arcs, node: Node, finder: &mut Finder) {
        for node in [node.reversed(), node] {
            self.keep(node, finder.find(space, arcs, node));
        }
    }

    /// Catches up with a change within these areas, in which the `replaced` arcs came or went.
    pub fn repair(
        &mut self,
        space: Space,
        arcs: &Arcs,
        mut replaced: Vec<usize>,
        areas: &[Bounds],
    ) {
        self.make_room(arcs);
        let (mut raised, mut dropped, mut finder) = (Vec::new(), Vec::new(), Finder::default());
        replaced.sort_unstable();
        for (node, area) in self.seeing(areas) {
            let group = &mut self.groups[node.index() / GROUP];
            let fan = group.fans.get_mut().and_then(|fans| fans[node.index() % GROUP].get_mut());
            let is_replaced = replaced.binary_search(&node.arc()).is_ok();
            match fan.filter(|_| !is_replaced && finder.crossed < MOST_MENDED) {
                Some(fan) => {
                    raised.extend(
                        finder.mend(fan, space, arcs, node, area).map(|angle| (node, angle)),
                    );
                    let view = fan.view;
                    group.view = Mutex::new(group.view().union(view));
                }
                None => dropped.extend([node, node.reversed()]),
            }
        }
        let mut to_lower: Vec<Node> = raised.iter().map(|&(node, _)| node).collect();
        raised.extend(dropped.iter().map(|&node| (node, f32::INFINITY)));
        self.horizons.raise(raised, self);
        for node in dropped {
            let fans = self.groups[node.index() / GROUP].fans.get_mut();
            fans.into_iter().for_each(|fans| fans[node.index() % GROUP] = OnceLock::new());
        }
        self.horizons.lower(&mut to_lower, self, MOST_MENDED);
    }

    /// The nodes whose fans look into some of these areas, each with the bounds of those.
    pub fn seeing(&self, areas: &[Bounds]) -> Vec<(Node, Bounds)> {
        let all = areas.iter().copied().fold(Bounds::EMPTY, Bounds::union);
        let mut seeing = Vec::new();
        for (index, group) in self.groups.iter().enumerate() {
            let view = group.view();
            if !view.overlaps(&all) {
                continue;
            }
            let near: Vec<Bounds> = areas.iter().copied().filter(|it| view.overlaps(it)).collect();
            for (node, slot) in ((index * GROUP) as u32..).map(Node).zip(group.slots()) {
                let in_view = |area: &Bounds| slot.get().is_some_and(|fan| fan.view.overlaps(area));
                let area = near.iter().copied().filter(in_view).reduce(Bounds::union);
                seeing.extend(area.map(|area| (node, area)));
            }
        }
        seeing
    }

    pub fn count_known(&self) -> usize {
        self.groups.iter().flat_map(Group::slots).filter_map(OnceLock::get).count()
    }

    pub fn memory(&self) -> usize {
        let size = |slot: &OnceLock<Fan>| {
            size_of_val(slot) + slot.get().map_or(0, |fan| size_of_val(&*fan.tangents))
        };
        let fans: usize = self.groups.iter().flat_map(Group::slots).map(size).sum();
        size_of_val(&*self.groups) + self.horizons.memory() + fans
    }
}

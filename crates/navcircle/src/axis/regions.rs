//! The parts of the map that one radius cannot get between, kept right through changes.
//!
//! A change can split a part or join several. Floods spread in step from the changed links until
//! no two that are still spreading come from the same old part (Even and Shiloach, 1981). So a
//! split costs as much as its smaller side, and most changes are settled where they are.

use std::collections::{BTreeMap, VecDeque};

use super::{Axis, Lane, NONE};
use crate::storage::Pages;

/// The links that a flood takes before the next has its turn.
const TURN: usize = 16;

#[derive(Clone, Debug)]
pub(crate) struct Regions {
    pub radius: f64,
    /// For each link that the radius fits an end of.
    labels: Pages<u32>,
    /// Labels are united by rank: for each, its parent and its rank.
    unions: Pages<(u32, u8)>,
}

#[derive(Default)]
struct Flood {
    /// The old links that it has reached and not yet left.
    front: VecDeque<u32>,
    /// The old parts that it has reached.
    parts: Vec<u32>,
}

impl Regions {
    pub fn new(axis: &Axis, radius: f64) -> Self {
        let mut regions = Self { radius, labels: Pages::default(), unions: Pages::default() };
        regions.relabel(axis, &Vec::from_iter(0..axis.links.all().len() as u32));
        regions
    }

    /// The same for all links that the radius can get between.
    #[inline]
    pub fn of(&self, link: u32) -> u32 {
        self.root(self.labels[link as usize])
    }

    /// Catches up with a change to these links.
    pub fn repair(&mut self, axis: &Axis, links: &[u32]) {
        if self.unions.len() > axis.links.all().len() {
            *self = Self::new(axis, self.radius);
        } else {
            self.relabel(axis, links);
        }
    }

    fn relabel(&mut self, axis: &Axis, links: &[u32]) {
        self.labels.grow_to(links.last().map_or(0, |&last| last as usize + 1), NONE);
        links.iter().for_each(|&link| self.labels[link as usize] = NONE);
        let first = self.unions.len() as u32;
        let mut floods = BTreeMap::new();
        let mut new_links = Vec::new();
        for &seed in links.iter().filter(|&&link| axis.has_link(link)) {
            let is_open = axis.links[seed].iter().any(|side| side.radius >= self.radius);
            if is_open && self.labels[seed as usize] == NONE {
                let label = self.unions.len() as u32;
                self.unions.push((label, 0));
                self.labels[seed as usize] = label;
                floods.insert(label, Flood::default());
                new_links.push(seed);
                while let Some(link) = new_links.pop() {
                    self.spread(axis, link, first, &mut floods, &mut new_links);
                }
            }
        }
        let mut rivals = contested(floods.keys().copied(), &floods);
        while !rivals.is_empty() {
            for &label in rivals.iter().cycle().take(TURN * rivals.len()) {
                if let Some(link) = floods.get_mut(&label).and_then(|it| it.front.pop_front()) {
                    self.spread(axis, link, first, &mut floods, &mut new_links);
                }
            }
            rivals = contested(rivals.into_iter(), &floods);
        }
        // What no flood has reached of an old part belongs to the only one still spreading in it.
        for (label, flood) in floods.into_iter().filter(|(_, flood)| !flood.front.is_empty()) {
            flood.parts.into_iter().for_each(|part| _ = self.unite(label, part));
        }
    }

    /// Gives the neighbours of a link its label. Those from `first` on are the floods'.
    fn spread(
        &mut self,
        axis: &Axis,
        link: u32,
        first: u32,
        floods: &mut BTreeMap<u32, Flood>,
        new_links: &mut Vec<u32>,
    ) {
        for next in axis.neighbours(Lane(link * 2), self.radius).map(Lane::link) {
            let (own, other) = (self.of(link), self.of(next));
            if other == NONE {
                self.labels[next as usize] = own;
                new_links.push(next);
            } else if other < first {
                self.labels[next as usize] = own;
                let flood = floods.entry(own).or_default();
                flood.front.push_back(next);
                flood.parts.extend((!flood.parts.contains(&other)).then_some(other));
            } else if other != own {
                let root = self.unite(own, other);
                let Flood { front, parts } =
                    floods.remove(&(own ^ other ^ root)).unwrap_or_default();
                let flood = floods.entry(root).or_default();
                flood.front.extend(front);
                flood.parts.extend(parts);
                flood.parts.sort_unstable();
                flood.parts.dedup();
            }
        }
    }

    #[inline]
    fn root(&self, mut label: u32) -> u32 {
        while let Some(&(parent, _)) = self.unions.get(label as usize).filter(|it| it.0 != label) {
            label = parent;
        }
        label
    }

    /// Returns the root of both.
    fn unite(&mut self, a: u32, b: u32) -> u32 {
        let [a, b] = [a, b].map(|label| self.unions[self.root(label) as usize]);
        let (low, high) = if a.1 <= b.1 { (a, b) } else { (b, a) };
        if low != high {
            self.unions[low.0 as usize].0 = high.0;
            self.unions[high.0 as usize].1 = high.1.max(low.1 + 1);
        }
        high.0
    }

    pub fn memory(&self) -> usize {
        self.labels.memory() + self.unions.memory()
    }
}

/// Those of these floods that are still spreading in a part where another is too.
fn contested(labels: impl Iterator<Item = u32>, floods: &BTreeMap<u32, Flood>) -> Vec<u32> {
    let spreading = labels.filter(|label| floods.get(label).is_some_and(|it| !it.front.is_empty()));
    let mut claims: Vec<(u32, u32)> = spreading
        .flat_map(|label| floods[&label].parts.iter().map(move |&part| (part, label)))
        .collect();
    claims.sort_unstable();
    let shared = claims.chunk_by(|a, b| a.0 == b.0).filter(|claims| claims.len() > 1);
    let mut rivals: Vec<u32> = shared.flatten().map(|claim| claim.1).collect();
    rivals.sort_unstable();
    rivals.dedup();
    rivals
}

//! A spatial index: a binary tree of nested rectangles.

use super::{Bounds, Point};
use crate::storage::Pages;

/// Marks a child that is an item, not a node.
const ITEM: u32 = 1 << 31;

/// Finds numbered items by their bounds. Items can be added and removed; a branch that grows
/// lopsided is built again, so the depth stays logarithmic.
#[derive(Clone, Debug, Default)]
pub(crate) struct BoxTree {
    nodes: Pages<[Branch; 2]>,
    spare: Vec<u32>,
    root: Option<Branch>,
}

#[derive(Clone, Copy, Debug)]
struct Branch {
    bounds: Bounds,
    child: u32,
    items: u32,
}

impl Branch {
    fn leaf(item: u32, bounds: Bounds) -> Self {
        Self { bounds, child: item | ITEM, items: 1 }
    }

    #[inline]
    fn item(&self) -> Option<u32> {
        (self.child & ITEM != 0).then_some(self.child & !ITEM)
    }
}

impl BoxTree {
    pub fn new(items: impl IntoIterator<Item = (u32, Bounds)>) -> Self {
        let leaves: Vec<Branch> =
            items.into_iter().map(|(item, bounds)| Branch::leaf(item, bounds)).collect();
        let mut tree = Self::default();
        tree.root = (!leaves.is_empty()).then(|| tree.build(&leaves));
        tree
    }

    /// Holds every item.
    pub fn bounds(&self) -> Bounds {
        self.root.map_or(Bounds::EMPTY, |root| root.bounds)
    }

    pub fn memory(&self) -> usize {
        self.nodes.memory() + size_of_val(&*self.spare)
    }

    /// The bytes that it does not share with `other`.
    pub fn memory_beyond(&self, other: &Self) -> usize {
        self.nodes.memory_beyond(&other.nodes)
    }

    /// Visits every item whose bounds overlap `area`.
    #[inline]
    pub fn overlapping(&self, area: Bounds, visit: impl FnMut(u32)) {
        self.matching(|bounds| bounds.overlaps(&area), visit);
    }

    /// Visits every item whose bounds pass `test`, which must also pass all that holds them.
    #[inline]
    pub fn matching(&self, test: impl Fn(&Bounds) -> bool, mut visit: impl FnMut(u32)) {
        if let Some(root) = self.root.as_ref().filter(|root| test(&root.bounds)) {
            self.descend(root, &test, &mut visit);
        }
    }

    /// Visits items, roughly the cheapest first, while `least_cost` of their bounds is within
    /// `limit`. Each visit returns a new limit, which holds if it is lower.
    #[inline]
    pub fn best_first(
        &self,
        mut limit: f64,
        least_cost: impl Fn(&Bounds) -> f64,
        mut visit: impl FnMut(u32) -> f64,
    ) {
        if let Some(root) = &self.root {
            self.descend_best(root, &mut limit, &least_cost, &mut visit);
        }
    }

    /// Visits each pair of items whose bounds overlap, once, until a visit fails.
    pub fn pairs<E>(&self, mut visit: impl FnMut(u32, u32) -> Result<(), E>) -> Result<(), E> {
        self.root.as_ref().map_or(Ok(()), |root| self.pairs_within(root, &mut visit))
    }

    pub fn insert(&mut self, item: u32, bounds: Bounds) {
        let leaf = Branch::leaf(item, bounds);
        self.root = Some(self.root.map_or(leaf, |root| self.with(root, leaf)));
    }

    /// `bounds` are those that the item was added with.
    pub fn remove(&mut self, item: u32, bounds: Bounds) {
        self.root = self.root.and_then(|root| self.without(root, &Branch::leaf(item, bounds)));
    }

    fn descend(&self, at: &Branch, test: &impl Fn(&Bounds) -> bool, visit: &mut impl FnMut(u32)) {
        if let Some(item) = at.item() {
            return visit(item);
        }
        for branch in &self.nodes[at.child as usize] {
            if test(&branch.bounds) {
                self.descend(branch, test, visit);
            }
        }
    }

    fn descend_best(
        &self,
        at: &Branch,
        limit: &mut f64,
        least_cost: &impl Fn(&Bounds) -> f64,
        visit: &mut impl FnMut(u32) -> f64,
    ) {
        if let Some(item) = at.item() {
            *limit = limit.min(visit(item));
            return;
        }
        let node = &self.nodes[at.child as usize];
        let costs = [least_cost(&node[0].bounds), least_cost(&node[1].bounds)];
        let first = usize::from(costs[1] < costs[0]);
        for side in [first, 1 - first] {
            if costs[side] <= *limit {
                self.descend_best(&node[side], limit, least_cost, visit);
            }
        }
    }

    fn pairs_within<E>(
        &self,
        at: &Branch,
        visit: &mut impl FnMut(u32, u32) -> Result<(), E>,
    ) -> Result<(), E> {
        if at.item().is_some() {
            return Ok(());
        }
        let [a, b] = &self.nodes[at.child as usize];
        self.pairs_within(a, visit)?;
        self.pairs_within(b, visit)?;
        self.pairs_between(a, b, visit)
    }

    fn pairs_between<E>(
        &self,
        a: &Branch,
        b: &Branch,
        visit: &mut impl FnMut(u32, u32) -> Result<(), E>,
    ) -> Result<(), E> {
        if !a.bounds.overlaps(&b.bounds) {
            return Ok(());
        }
        if let (Some(a), Some(b)) = (a.item(), b.item()) {
            return visit(a, b);
        }
        let (larger, smaller) = if a.items > b.items { (a, b) } else { (b, a) };
        let halves = &self.nodes[larger.child as usize];
        halves.iter().try_for_each(|half| self.pairs_between(half, smaller, visit))
    }

    fn build(&mut self, leaves: &[Branch]) -> Branch {
        let area = Bounds::around(leaves.iter().map(|leaf| leaf.bounds.center()));
        let mut order: Vec<(u64, u32)> =
            leaves.iter().map(|leaf| z_order(leaf.bounds.center(), area)).zip(0..).collect();
        order.sort_unstable();
        self.build_sorted(leaves, &order)
    }

    /// Splits where the highest bit of the Z-order changes: at a side of a quadtree's square.
    fn build_sorted(&mut self, leaves: &[Branch], order: &[(u64, u32)]) -> Branch {
        if let [(_, only)] = order {
            return leaves[*only as usize];
        }
        let middle = match (order[0].0 ^ order[order.len() - 1].0).checked_ilog2() {
            Some(bit) => order.partition_point(|(code, _)| code >> bit & 1 == 0),
            None => order.len() / 2,
        };
        let halves =
            [&order[..middle], &order[middle..]].map(|half| self.build_sorted(leaves, half));
        self.join(halves)
    }

    fn join(&mut self, halves: [Branch; 2]) -> Branch {
        let spare = self.spare.pop();
        let child = spare.unwrap_or(self.nodes.len() as u32);
        match spare {
            Some(node) => self.nodes[node as usize] = halves,
            None => self.nodes.push(halves),
        }
        let [a, b] = halves;
        Branch { bounds: a.bounds.union(b.bounds), child, items: a.items + b.items }
    }

    fn split(&mut self, branch: Branch) -> [Branch; 2] {
        self.spare.push(branch.child);
        self.nodes[branch.child as usize]
    }

    fn with(&mut self, mut at: Branch, leaf: Branch) -> Branch {
        let mut passed = Vec::new();
        while at.item().is_none() {
            let [a, b] = self.split(at);
            let growth = |half: Branch| girth(half.bounds.union(leaf.bounds)) - girth(half.bounds);
            let into_a = (growth(a), a.items) <= (growth(b), b.items);
            passed.push(if into_a { b } else { a });
            at = if into_a { a } else { b };
        }
        at = self.join([at, leaf]);
        let mut depth = 1;
        for other in passed.into_iter().rev() {
            at = self.join([at, other]);
            depth += 1;
            if depth > 2 * at.items.ilog2() + 8 {
                let mut leaves = Vec::with_capacity(at.items as usize);
                self.dismantle(at, &mut leaves);
                at = self.build(&leaves);
                depth = at.items.ilog2();
            }
        }
        at
    }

    fn without(&mut self, at: Branch, leaf: &Branch) -> Option<Branch> {
        if at.child == leaf.child {
            return None;
        }
        if at.item().is_some() || at.bounds.union(leaf.bounds) != at.bounds {
            return Some(at);
        }
        let halves = self.nodes[at.child as usize].map(|half| self.without(half, leaf));
        if halves.iter().flatten().map(|half| half.items).sum::<u32>() == at.items {
            return Some(at);
        }
        self.spare.push(at.child);
        match halves {
            [Some(a), Some(b)] => Some(self.join([a, b])),
            [a, b] => a.or(b),
        }
    }

    fn dismantle(&mut self, at: Branch, leaves: &mut Vec<Branch>) {
        match at.item() {
            Some(_) => leaves.push(at),
            None => self.split(at).into_iter().for_each(|half| self.dismantle(half, leaves)),
        }
    }
}

fn girth(bounds: Bounds) -> f64 {
    bounds.size().x + bounds.size().y
}

/// The place of `point` along a Z-shaped curve that fills `area`.
fn z_order(point: Point, area: Bounds) -> u64 {
    let scale = f64::from(u32::MAX) / area.size().x.max(area.size().y);
    let spread = |offset: f64| {
        let mut bits = u64::from((offset * scale) as u32);
        for shift in [16, 8, 4, 2, 1] {
            // The mask has runs of `shift` ones and `shift` zeros.
            bits = (bits | bits << shift) & (u64::MAX / ((1 << shift) + 1));
        }
        bits
    };
    spread(point.x - area.min.x) | spread(point.y - area.min.y) << 1
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    #[test]
    fn finds_what_a_plain_list_finds_while_items_come_and_go() {
        let mut random = Random::new(1);
        let mut rectangle = |shift: f64| {
            let at = Point::new(random.fraction() * 20.0 + shift, random.fraction() * 20.0);
            Bounds::around([at]).grown(random.fraction() * 2.0)
        };
        let mut list: Vec<(u32, Bounds)> = (0..50).map(|item| (item, rectangle(0.0))).collect();
        let mut tree = BoxTree::new(list.clone());
        for item in 50..1500 {
            let bounds = rectangle(f64::from(item));
            tree.insert(item, bounds);
            list.push((item, bounds));
            if item % 3 == 0 {
                let (item, bounds) = list.remove(item as usize * 7 % list.len());
                tree.remove(item, bounds);
            }
            let area = rectangle(f64::from(item) * 0.99).grown(5.0);
            let mut found = Vec::new();
            tree.overlapping(area, |item| found.push(item));
            found.sort_unstable();
            let expected = list.iter().filter(|(_, bounds)| bounds.overlaps(&area));
            assert_eq!(found, expected.map(|(item, _)| *item).collect::<Vec<_>>());
        }
        assert_eq!(tree.nodes.len() - tree.spare.len(), list.len() - 1);
    }
}

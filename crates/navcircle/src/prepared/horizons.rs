//! Which tangents a taut path can take and still go on for ever.
//!
//! A node's *horizon* is the last angle at which such a tangent leaves it. A path that arrives
//! past the horizon runs out of corners to turn round, so a search leaves it out, unless the goal
//! comes first. For that, each query raises the horizons that lie behind its goal.
//!
//! A horizon that is too high only costs time. So all begin endless, a change raises those that
//! gain or lose tangents, and they are lowered as the tangents become known. One is lowered only while the tangents of its
//! arc are known for both hands, since those that arrive are those that leave, reversed.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::arcs::Node;
use super::fan::Fan;
use super::tangents::Tangents;
use crate::search::{IN_LINE, Marks};
use crate::storage::Pages;

/// By node.
#[derive(Debug, Default)]
pub(super) struct Horizons(Mutex<Arc<Pages<f32>>>);

impl Clone for Horizons {
    fn clone(&self) -> Self {
        Self(Mutex::new(Arc::clone(&self.lock())))
    }
}

impl Horizons {
    fn lock(&self) -> MutexGuard<'_, Arc<Pages<f32>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn make_room(&self, nodes: usize) {
        Arc::make_mut(&mut self.lock()).grow_to(nodes, f32::INFINITY);
    }

    /// Raises each of these nodes' to its angle at least. Their tangents must still be known.
    pub fn raise(&self, mut waiting: Vec<(Node, f32)>, tangents: &Tangents) {
        let mut shared = self.lock();
        let horizons = Arc::make_mut(&mut shared);
        raise_behind(&mut waiting, tangents, |node, angle| {
            let is_higher = angle > horizons[node.index()];
            is_higher.then(|| horizons[node.index()] = angle).is_some()
        });
    }

    /// Lowers those of these nodes as far as they go, and then those of the nodes that lead to them.
    /// Stops after about `most` tangents, and returns how many it has looked at.
    pub fn lower(&self, waiting: &mut Vec<Node>, tangents: &Tangents, most: usize) -> usize {
        let (mut shared, mut work) = (self.lock(), 0);
        while let Some(node) = waiting.pop_if(|_| work < most) {
            let Some((fan, back)) = tangents.get(node).zip(tangents.get(node.reversed())) else {
                continue;
            };
            let (old, new) = (shared[node.index()], horizon_of(fan, &shared));
            work += fan.tangents.len() + 1;
            if new < old {
                Arc::make_mut(&mut shared)[node.index()] = new;
                let ended = back
                    .tangents
                    .iter()
                    .filter(|it| is_within(-it.leaving, old) && !is_within(-it.leaving, new));
                waiting.extend(ended.map(|tangent| tangent.to.reversed()));
            }
        }
        work
    }

    pub fn memory(&self) -> usize {
        self.lock().memory()
    }
}

/// The horizons as one query sees them: as they were when it began, and raised for its goal.
#[derive(Clone, Debug, Default)]
pub(super) struct Outlook {
    horizons: Option<Arc<Pages<f32>>>,
    raised: Marks<f32>,
    waiting: Vec<(Node, f32)>,
    /// The nodes whose horizons have turned out too high.
    too_high: Vec<Node>,
}

impl Outlook {
    /// The goal can be reached by leaving each of these nodes at its angle.
    pub fn begin(&mut self, tangents: &Tangents, exits: impl Iterator<Item = (Node, f32)>) {
        let horizons = self.horizons.insert(Arc::clone(&tangents.horizons.lock()));
        self.raised.reset(horizons.len());
        self.too_high.clear();
        self.waiting.extend(exits);
        raise_behind(&mut self.waiting, tangents, |node, angle| {
            let is_higher = angle > self.raised.get(node.index()).unwrap_or(horizons[node.index()]);
            is_higher.then(|| self.raised.set(node.index(), angle)).is_some()
        });
    }

    /// Whether a path that arrives at this angle can go on for ever, or to the goal.
    #[inline]
    pub fn goes_on(&self, node: Node, arriving: f32) -> bool {
        let standing = || self.horizons.as_ref().map_or(f32::INFINITY, |all| all[node.index()]);
        is_within(arriving, self.raised.get(node.index()).unwrap_or_else(standing))
    }

    /// Takes note of a node's tangents, as the search comes by.
    #[inline]
    pub fn note(&mut self, node: Node, fan: &Fan) {
        if self.horizons.as_ref().is_some_and(|all| horizon_of(fan, all) < all[node.index()]) {
            self.too_high.push(node);
        }
    }

    /// Passes on to later queries what this one has learned.
    pub fn finish(&mut self, tangents: &Tangents, most: usize) {
        self.horizons = None;
        if !self.too_high.is_empty() {
            tangents.horizons.lower(&mut self.too_high, tangents, most);
        }
    }
}

#[inline]
fn is_within(arriving: f32, horizon: f32) -> bool {
    arriving - IN_LINE as f32 <= horizon
}

#[inline]
fn horizon_of(fan: &Fan, horizons: &Pages<f32>) -> f32 {
    let last = fan.tangents.iter().find(|it| is_within(it.arriving, horizons[it.to.index()]));
    last.map_or(f32::NEG_INFINITY, |tangent| tangent.leaving)
}

/// Raises each node's horizon to its angle, and so on back along the tangents that lead there.
/// `raise` says whether the horizon was lower.
fn raise_behind(
    waiting: &mut Vec<(Node, f32)>,
    tangents: &Tangents,
    mut raise: impl FnMut(Node, f32) -> bool,
) {
    while let Some((node, angle)) = waiting.pop() {
        if let Some(back) = raise(node, angle).then(|| tangents.get(node.reversed())).flatten() {
            // With room for a tangent that was found from its other end, and rounded otherwise.
            let arriving = back.after(-angle - IN_LINE as f32);
            waiting.extend(arriving.map(|tangent| (tangent.to.reversed(), -tangent.arriving)));
        }
    }
}

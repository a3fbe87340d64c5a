//! Preparing a radius: as much of it as pays on this map.

use super::arcs::{Arcs, Node};
use super::labelling::Labelling;
use super::tangents::{Fan, Tangents};
use super::{Atlas, Prepared};
use crate::axis::Axis;
use crate::limits::{MAX_LABEL_ENTRIES, MAX_TANGENTS};
use crate::pace::Pace;
use crate::search::Space;
use crate::threads;

/// Nodes that a thread takes at a time.
const SHARE: usize = 128;

/// The nodes whose fans foretell the size of all.
const SAMPLE: usize = 64;

/// In an open field, a node has more tangents than this in the mean. Beams then beat them, since
/// they are followed only toward the goal.
const MOST_TANGENTS_EACH: usize = 40;

impl Prepared {
    /// With all its tangents, and its atlas, unless they are too many.
    pub async fn make(axis: &Axis, radius: f64, pace: &Pace) -> (Self, Option<Atlas>) {
        let mut prepared = Self::new(axis, radius, false);
        pace.spend(2 * axis.lane_count()).await;
        let space = Space { axis, radius, toward: None };
        let Some(fans) = all_fans(space, &prepared.arcs, pace).await else {
            return (prepared, None);
        };
        let labels = Labelling::build(&fans, prepared.arcs.radius, MAX_LABEL_ENTRIES, pace).await;
        let tangents = Tangents::unknown(&prepared.arcs);
        (0..).map(Node).zip(fans).for_each(|(node, fan)| _ = tangents.keep(node, fan));
        prepared.tangents = Some(tangents);
        let atlas = labels.map(|labels| Atlas::new(axis, &prepared, labels));
        (prepared, atlas)
    }
}

/// By node. None if they have too many tangents.
async fn all_fans(space: Space<'_>, arcs: &Arcs, pace: &Pace) -> Option<Vec<Fan>> {
    let nodes: Vec<Node> = (0..arcs.len() as u32 * 2).map(Node).collect();
    // An odd stride samples both hands.
    let sample: Vec<Node> = nodes.iter().copied().step_by((nodes.len() / SAMPLE) | 1).collect();
    let sampled = fans_of(space, arcs, &sample, pace).await;
    let found: usize = sampled.iter().map(|fan| fan.tangents.len()).sum();
    if std::env::var("NC").is_ok() {
        eprintln!("nodes {} mean {}", nodes.len(), found as f64 / sample.len() as f64);
    }
    let most = MOST_TANGENTS_EACH.min(MAX_TANGENTS / nodes.len().max(1));
    if found > most * sample.len() {
        return None;
    }
    Some(fans_of(space, arcs, &nodes, pace).await)
}

async fn fans_of(space: Space<'_>, arcs: &Arcs, nodes: &[Node], pace: &Pace) -> Vec<Fan> {
    if !pace.is_sliced() {
        let shares: Vec<&[Node]> = nodes.chunks(SHARE).collect();
        let found = threads::map(&shares, &mut Vec::new(), |stack, share| {
            Vec::from_iter(share.iter().map(|&node| Fan::find(space, arcs, node, stack).0))
        });
        return found.into_iter().flatten().collect();
    }
    let (mut fans, mut stack) = (Vec::with_capacity(nodes.len()), Vec::new());
    for &node in nodes {
        let (fan, crossed) = Fan::find(space, arcs, node, &mut stack);
        fans.push(fan);
        pace.spend(crossed).await;
    }
    fans
}

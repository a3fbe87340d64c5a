//! Preparing a radius: as much of it as pays on this map.

use super::arcs::{Arcs, Node};
use super::fan::{Fan, Finder};
use super::labelling::Labelling;
use super::tangents::Tangents;
use super::{Atlas, Prepared};
use crate::axis::{Axis, Regions, Spot};

use crate::limits::{MAX_LABEL_ENTRIES, MAX_TANGENTS};
use crate::pace::Pace;
use crate::random::Random;
use crate::search::{Flood, Root, Space};
use crate::threads;
use crate::tolerance::SLACK;

/// Nodes that a thread takes at a time.
const SHARE: usize = 128;

/// The nodes whose fans foretell the size of all.
const SAMPLE: usize = 64;

/// Labels that are longer than this in the mean are slow to build, and no faster than tangents.
const MOST_ENTRIES_EACH: usize = 80;

/// The queries that tell whether a map is an open field.
const TRIALS: usize = 16;

/// A place in an open field sees more links than this.
const WIDE_VIEW: usize = 400;

impl Prepared {
    /// With all its tangents, and its atlas, unless they are too many.
    pub async fn make(axis: &Axis, radius: f64, pace: &Pace) -> (Self, Option<Atlas>) {
        let mut prepared = Self::new(axis, radius, false);
        pace.spend(2 * axis.lane_count()).await;
        let space = Space { axis, radius, toward: None };
        if is_open_field(space, &prepared.regions, pace).await {
            return (prepared, None);
        }
        let Some(fans) = all_fans(space, &prepared.arcs, pace).await else {
            return (prepared, None);
        };
        let most = MAX_LABEL_ENTRIES.min(MOST_ENTRIES_EACH * fans.len());
        let labels = Labelling::build(&fans, prepared.arcs.radius, most, pace).await;
        let tangents = Tangents::unknown(&prepared.arcs);
        let mut waiting = Vec::from_iter((0..fans.len() as u32).map(Node));
        waiting.iter().zip(fans).for_each(|(&node, fan)| tangents.keep(node, fan));
        while !waiting.is_empty() {
            pace.spend(tangents.horizons.lower(&mut waiting, &tangents, 8 * SHARE) / 8).await;
        }
        prepared.tangents = Some(tangents);
        let atlas = labels.map(|labels| Atlas::new(axis, &prepared, labels));
        (prepared, atlas)
    }
}

/// Whether the beams to a goal cross fewer links than a look all round. A prepared query takes
/// one look more, and joins all that it sees, so then it would be the slower.
async fn is_open_field(space: Space<'_>, regions: &Regions, pace: &Pace) -> bool {
    let (axis, mut random) = (space.axis, Random::new(0));
    let mut roomy = |_| {
        let link = (random.bits() % axis.links.all().len() as u64) as u32;
        let side = axis.has_link(link).then(|| axis.links[link][0])?;
        let center = side.circle().center;
        axis.locate(
            center.on(axis.walls.storey_before(side.site, center).into()),
            space.radius + SLACK,
        )
    };
    let spots: Vec<Spot> = (0..8 * TRIALS).filter_map(&mut roomy).collect();
    let connects =
        |pair: &&[Spot]| regions.of(pair[0].lane.link()) == regions.of(pair[1].lane.link());
    let (mut flood, mut stack) = (Flood::default(), Vec::new());
    let (mut trials, mut seen, mut searched) = (0, 0, 0);
    for pair in spots.chunks_exact(2).filter(connects).take(TRIALS) {
        space.beams_from(&pair[0], |beam| stack.push(beam));
        let (_, view) = space.survey(&Root::point(pair[0].point), None, &mut stack, |_| {});
        let allowed = 4 * view;
        let mut left = allowed;
        if !axis.walls.is_in_sight(&[pair[0], pair[1]], space.radius) {
            flood.begin(space, &pair[0], Some(pair[1].point));
            flood.add_goal(space, &pair[1]);
            flood.run(space, &mut left);
        }
        (trials, seen, searched) = (trials + 1, seen + view, searched + allowed - left);
        pace.spend(2 * view + allowed - left).await;
    }
    seen > WIDE_VIEW * trials && searched < seen
}

/// By node. None if they have too many tangents.
async fn all_fans(space: Space<'_>, arcs: &Arcs, pace: &Pace) -> Option<Vec<Fan>> {
    let nodes: Vec<Node> = (0..arcs.len() as u32 * 2).map(Node).collect();
    // An odd stride samples both hands.
    let sample: Vec<Node> = nodes.iter().copied().step_by((nodes.len() / SAMPLE) | 1).collect();
    let sampled = fans_of(space, arcs, &sample, pace).await;
    let found: usize = sampled.iter().map(|fan| fan.tangents.len()).sum();
    if found > MAX_TANGENTS / nodes.len().max(1) * sample.len() {
        return None;
    }
    Some(fans_of(space, arcs, &nodes, pace).await)
}

async fn fans_of(space: Space<'_>, arcs: &Arcs, nodes: &[Node], pace: &Pace) -> Vec<Fan> {
    if !pace.is_sliced() {
        let shares: Vec<&[Node]> = nodes.chunks(SHARE).collect();
        let found = threads::map(&shares, &mut Vec::new(), |finder: &mut Finder, share| {
            Vec::from_iter(share.iter().map(|&node| finder.find(space, arcs, node)))
        });
        return found.into_iter().flatten().collect();
    }
    let (mut fans, mut finder) = (Vec::with_capacity(nodes.len()), Finder::default());
    for &node in nodes {
        fans.push(finder.find(space, arcs, node));
        pace.spend(std::mem::take(&mut finder.crossed)).await;
    }
    fans
}

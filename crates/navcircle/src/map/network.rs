//! The jumps that agents of one size can take, located, with bounds for the walks between them.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use super::journey::Ends;
use super::leg::Ground;
use super::prepare::Made;
use super::reach::{Hop, hops};
use super::{Agent, Layer, NavMap};
use crate::axis::{Axis, Lane, Spot};
use crate::frame::Frame;
use crate::limits::MAX_WALKS;
use crate::pace::Pace;
use crate::prepared::{Atlas, Signpost, Surveyor};
use crate::{Jump, Point};

#[derive(Debug)]
pub(super) struct Network {
    /// Those that lead into one part of the map stand together. Whoever asks looks at their keys.
    pub hops: Vec<Way>,
    /// The numbers of the hops, by the part that they lead out of.
    by_entry: Vec<u32>,
    /// One in each part that a hop leads into or out of, by the number of that part.
    lanes: Vec<Lane>,
    pub table: Option<Table>,
}

#[derive(Clone, Debug)]
pub(super) struct Way {
    pub hop: Hop,
    /// Its place in the map's own order, which no cache changes.
    pub rank: u32,
    /// Those of its entrance and its exit.
    pub parts: [u32; 2],
    /// The hops from whose exits one can walk to it.
    pub feeders: Range<usize>,
}

/// The lengths of the walks, from just below. They stay bounds while the map only gains walls.
#[derive(Debug)]
pub(super) struct Table {
    pub atlas: Arc<Atlas>,
    posts: Vec<Signpost>,
    /// For each hop, the numbers of the posts at its entrance and its exit.
    ends: Vec<[u32; 2]>,
    /// For each hop, the walk to it from each of its feeders, in the level's units.
    pub walks: Vec<Box<[f32]>>,
}

impl Table {
    /// That at a hop's entrance, 0, or its exit, 1.
    pub fn post(&self, hop: usize, end: usize) -> &Signpost {
        &self.posts[self.ends[hop][end] as usize]
    }
}

impl Network {
    fn new(
        axis: &Axis,
        frame: Frame,
        jumps: &[Jump],
        radius: f64,
        part_of: impl Fn(Lane) -> u32,
    ) -> Self {
        let (mut lanes, mut numbers) = (Vec::new(), BTreeMap::new());
        let mut part = |spot: &Spot| {
            *numbers.entry(part_of(spot.lane)).or_insert_with(|| {
                lanes.push(spot.lane);
                lanes.len() as u32 - 1
            })
        };
        let located = hops(axis, frame, jumps, Agent::new(radius).with_keys(u64::MAX));
        let mut hops = Vec::from_iter((0..).zip(located).map(|(rank, hop)| Way {
            hop,
            rank,
            parts: [part(&hop.entry), part(&hop.exit)],
            feeders: 0..0,
        }));
        hops.sort_by_key(|way| way.parts[1]);
        let mut by_entry = Vec::from_iter(0..hops.len() as u32);
        by_entry.sort_by_key(|&hop| hops[hop as usize].parts[0]);
        let mut network = Self { hops, by_entry, lanes, table: None };
        for hop in 0..network.hops.len() {
            network.hops[hop].feeders = network.arriving_in(network.hops[hop].parts[0]);
        }
        network
    }

    /// With a table, for the radius of an atlas. None if that would be too large, or empty.
    pub async fn prepare(
        atlas: Option<&Arc<Atlas>>,
        frame: Frame,
        jumps: &[Jump],
        radius: f64,
        pace: &Pace,
    ) -> Option<Arc<Self>> {
        let atlas = atlas?;
        let part = |lane: Lane| atlas.regions.of(lane.link());
        let network = Self::new(&atlas.axis, frame, jumps, radius, part);
        let count: usize = network.hops.iter().map(|way| way.feeders.len()).sum();
        (!network.hops.is_empty() && count <= MAX_WALKS).then_some(())?;
        let (posts, ends, walks) = Default::default();
        let mut table = Table { atlas: Arc::clone(atlas), posts, ends, walks };
        let (mut surveyor, mut numbers) = (Surveyor::default(), BTreeMap::new());
        for Way { hop, .. } in &network.hops {
            table.ends.push([hop.entry, hop.exit].map(|spot| {
                let key = (spot.lane.index(), spot.point.x.to_bits(), spot.point.y.to_bits());
                *numbers.entry(key).or_insert_with(|| {
                    let mut post = Signpost::default();
                    surveyor.put_up(atlas, &spot, &mut post);
                    table.posts.push(post.clone());
                    table.posts.len() as u32 - 1
                })
            }));
            pace.spend(500).await;
        }
        for (hop, Way { feeders, .. }) in network.hops.iter().enumerate() {
            let mut row = Vec::with_capacity(feeders.len());
            let exits = feeders.clone().map(|feeder| table.post(feeder, 1));
            surveyor
                .measure(atlas, table.post(hop, 0), exits, |it| row.push((it * frame.step) as f32));
            table.walks.push(row.into());
            pace.spend(10 * feeders.len()).await;
        }
        Some(Arc::new(Self { table: Some(table), ..network }))
    }

    /// The hops whose exits lie in a part.
    pub fn arriving_in(&self, part: u32) -> Range<usize> {
        self.hops.partition_point(|way| way.parts[1] < part)
            ..self.hops.partition_point(|way| way.parts[1] <= part)
    }

    /// The hops whose entrances lie in a part.
    pub fn leaving(&self, part: u32) -> impl Iterator<Item = usize> + Clone {
        let part_of = move |hop: &u32| self.hops[*hop as usize].parts[0];
        let first = self.by_entry.partition_point(|hop| part_of(hop) < part);
        let hops = self.by_entry[first..].iter().take_while(move |hop| part_of(hop) == part);
        hops.map(|&hop| hop as usize)
    }

    /// A length that the walk from one hop's exit to another's entrance exceeds.
    pub fn least_walk(&self, from: usize, to: usize) -> f64 {
        match &self.table {
            Some(table) => table.walks[to][from - self.hops[to].feeders.start].into(),
            None => least_between(self.hops[from].hop.jump.to, self.hops[to].hop.jump.from),
        }
    }

    pub fn memory(&self) -> usize {
        let table = self.table.iter().map(|Table { posts, ends, walks, .. }| {
            let rows = walks.iter().map(|row| size_of_val(&**row));
            posts.iter().map(Signpost::memory).chain(rows).sum::<usize>() + size_of_val(&**ends)
        });
        size_of_val(&*self.hops) + size_of_val(&*self.by_entry) + table.sum::<usize>()
    }
}

/// Just under the straight line, so that a search looks at every walk that could tie.
pub(super) fn least_between(from: Point, to: Point) -> f64 {
    from.distance(to) * (1.0 - 1e-9)
}

/// A network, with the two ends of a journey as it knows them.
pub(super) struct Linked {
    pub network: Arc<Network>,
    pub spots: [Spot; 2],
    pub parts: [u32; 2],
    pub is_walkable: bool,
}

impl Linked {
    /// Caches number the parts each in their own way, so the network keeps numbers of its own.
    fn new(network: Arc<Network>, spots: [Spot; 2], part_of: impl Fn(Lane) -> u32) -> Self {
        let own = spots.map(|spot| part_of(spot.lane));
        let number = |part| network.lanes.iter().take_while(|&&it| part_of(it) != part).count();
        let parts = own.map(|part| number(part) as u32);
        Self { network, spots, parts, is_walkable: own[0] == own[1] }
    }
}

impl NavMap {
    /// Without a table.
    pub(super) fn located_jumps(&self, layer: &Layer, radius: f64) -> Arc<Network> {
        layer.networks.get_or_make((self.revision(), radius), || {
            let parts = layer.parts(radius / self.frame.step);
            Network::new(&layer.axis, self.frame, &self.jumps, radius, |lane| parts.of(lane))
        })
    }

    /// None if the agent has no jump to think of.
    pub(super) fn link_to_jumps(&self, ground: Ground, ends: &Ends) -> Option<Linked> {
        let Ends { agent, spots, .. } = *ends;
        (agent.jumps && !self.jumps.is_empty()).then_some(())?;
        let has_only_closed = |revision| {
            // The history does not tell where painting has moved an agent's walls.
            agent.costs.barred_on(&self.terrain) == 0
                && self.history.walls_since(revision).is_some_and(|mut it| it.all(|it| !it.opens))
        };
        let by_table = |made: &Made| {
            (made.revision == self.revision() || has_only_closed(made.revision)).then_some(())?;
            let (network, atlas) = (made.network.clone()?, made.atlas.as_ref()?);
            let [start, goal] = spots.map(|spot| atlas.axis.locate(spot.place(), ground.radius));
            Some(Linked::new(network, [start?, goal?], |lane| atlas.regions.of(lane.link())))
        };
        let by_straight_lines = || {
            let parts = ground.layer.parts(ground.radius);
            Linked::new(self.located_jumps(ground.layer, agent.radius), spots, |it| parts.of(it))
        };
        let entries = self.entries_with(agent).filter(|entry| entry.agent.radius == agent.radius);
        let linked = entries.flat_map(|entry| &entry.made).find_map(by_table);
        Some(linked.unwrap_or_else(by_straight_lines)).filter(|it| !it.network.hops.is_empty())
    }
}

//! An axis, with what stands on it and the caches that speed up searches on it.
//!
//! A cache goes by the numbers of links. Only this file can change a layer's axis or take in a
//! cache, and either way it tells the cache which links are no longer as it knew them.

use std::ops::Deref;
use std::sync::{Arc, OnceLock};

use super::network::Network;
use crate::axis::{Axis, DeadEnds, Lane, Regions, Spot, Widths, search_radius};
use crate::frame::WHOLE_GRID;
use crate::pace::{Pace, in_one_go};
use crate::prepared::Prepared;
use crate::scene::{Edit, Outcome, Scene};
use crate::search::Space;
use crate::storage::Recent;
use crate::tolerance::LEAST_RADIUS;
use crate::{Bounds, Error};

#[derive(Clone, Debug)]
pub(super) struct Layer {
    floor: Floor,
    dead_ends: DeadEnds,
    /// A change drops it. Only [`Layer::widths`] cannot do without, and builds it again.
    widths: OnceLock<Arc<Widths>>,
    /// In its place, for radii that are not prepared and have been found cut off.
    regions: Recent<f64, Regions, 8>,
    prepared: Vec<Prepared>,
    /// The jumps as located on it, by the map's revision and the radius. A change drops them.
    pub networks: Recent<(u64, f64), Network, 16>,
    is_fresh: bool,
    /// Terrain that is a wall to its agents has left them no floor, which an axis cannot show.
    pub is_all_barred: bool,
}

/// What a layer shows to be read.
#[derive(Clone, Debug)]
pub(super) struct Floor {
    pub axis: Axis,
    pub scene: Scene,
}

impl Deref for Layer {
    type Target = Floor;

    #[inline]
    fn deref(&self) -> &Floor {
        &self.floor
    }
}

/// A cache, and the axis that it was built on.
#[derive(Debug)]
pub(super) struct Built<T> {
    cache: T,
    axis: Axis,
}

impl<T> Built<T> {
    pub fn on(axis: &Axis, cache: T) -> Self {
        Self { cache, axis: axis.clone() }
    }
}

/// The caches for any radius.
pub(super) type Overview = (DeadEnds, Widths);

pub(super) async fn overview(axis: &Axis, pace: &Pace) -> Overview {
    let dead_ends = DeadEnds::new(axis, LEAST_RADIUS);
    pace.spend(axis.lane_count()).await;
    (dead_ends, Widths::new(axis, pace).await)
}

/// Tells the parts of the map apart that one radius cannot get between.
pub(super) enum Parts<'a> {
    Widths(&'a Widths, f64),
    Prepared(&'a Regions),
    Kept(Arc<Regions>),
}

impl Parts<'_> {
    #[inline]
    pub fn of(&self, lane: Lane) -> u32 {
        match self {
            Self::Widths(widths, radius) => widths.root(lane.link(), *radius),
            Self::Prepared(regions) => regions.of(lane.link()),
            Self::Kept(regions) => regions.of(lane.link()),
        }
    }
}

impl Layer {
    /// Not yet fresh.
    pub fn new((scene, axis): (Scene, Axis)) -> Self {
        let dead_ends = DeadEnds::new(&axis, LEAST_RADIUS);
        let (widths, regions, prepared, is_fresh, is_all_barred) = Default::default();
        Self {
            floor: Floor { axis, scene },
            dead_ends,
            widths,
            regions,
            prepared,
            networks: Recent::default(),
            is_fresh,
            is_all_barred,
        }
    }

    /// A copy to be edited, which shares nearly all its memory. It is prepared for those of the
    /// prepared radii, in steps, that `keeps`.
    pub fn fork(&self, keeps: impl Fn(f64) -> bool) -> Self {
        let prepared = self.prepared.iter().filter(|prepared| keeps(prepared.radius()));
        Self {
            floor: self.floor.clone(),
            dead_ends: self.dead_ends.clone(),
            widths: self.widths.clone(),
            regions: self.regions.clone(),
            prepared: prepared.map(Prepared::fork).collect(),
            networks: Recent::default(),
            is_fresh: self.is_fresh,
            is_all_barred: false,
        }
    }

    /// Returns the bounds of each stretch of wall that went or came. On an error, nothing has.
    pub fn edit(&mut self, edit: &Edit) -> Result<Vec<Bounds>, Error> {
        let Floor { axis, scene } = &mut self.floor;
        let Outcome::Repaired { links, stretches } = scene.edit(axis, edit)? else {
            let new = Self::new((scene.clone(), axis.clone()));
            for prepared in std::mem::replace(self, new).prepared {
                self.keep_prepared(prepared.radius(), prepared.has_tangents());
            }
            return Ok(vec![WHOLE_GRID]);
        };
        let areas: Vec<Bounds> = stretches.iter().map(|stretch| stretch.bounds()).collect();
        if !links.is_empty() {
            self.dead_ends.repair(axis, &links);
            self.regions.change_each(|regions| regions.repair(axis, &links));
            self.prepared.iter_mut().for_each(|prepared| prepared.repair(axis, &links, &areas));
            (self.widths, self.networks, self.is_fresh) = Default::default();
        }
        Ok(areas)
    }

    /// Moves an obstacle to an empty slot.
    pub fn move_slot(&mut self, from: u32, to: u32) {
        self.floor.scene.move_slot(from, to);
    }

    /// Whether the caches for any radius are as good as they can be.
    pub fn is_fresh(&self) -> bool {
        self.is_fresh
    }

    /// For a layer that has just been made.
    pub fn freshen(&mut self) {
        self.widths();
        self.is_fresh = true;
    }

    pub fn take_overview(&mut self, Built { cache: (dead_ends, widths), axis }: Built<Overview>) {
        if !self.is_fresh {
            let links = self.axis.links_changed_since(&axis);
            self.dead_ends = dead_ends;
            self.dead_ends.repair(&self.floor.axis, &links);
            if links.is_empty() {
                (self.widths, self.is_fresh) = (Arc::new(widths).into(), true);
            }
        }
    }

    /// Since it was built, walls have moved only within these areas.
    pub fn take_prepared(&mut self, Built { mut cache, axis }: Built<Prepared>, areas: &[Bounds]) {
        let links = self.axis.links_changed_since(&axis);
        if !links.is_empty() {
            // The one in use has followed the changes, and may well know more.
            let own = self.prepared.iter().find(|own| own.radius() == cache.radius());
            let knows_more = |own: &Prepared| own.count_known() > cache.count_untouched(areas);
            if own.is_some_and(knows_more) {
                return;
            }
            cache.repair(&self.axis, &links, areas);
        }
        self.prepared.retain(|prepared| prepared.radius() != cache.radius());
        self.prepared.push(cache);
    }

    /// Sees to it that a radius is prepared, if only to find its tangents as they are needed.
    pub fn keep_prepared(&mut self, radius: f64, has_tangents: bool) {
        if self.prepared.iter().all(|prepared| prepared.radius() != radius) {
            self.prepared.push(Prepared::new(&self.axis, radius, has_tangents));
        }
    }

    /// For an agent of this true radius.
    #[inline]
    pub fn prepared(&self, radius: f64) -> Option<&Prepared> {
        self.prepared.iter().find(|prepared| prepared.radius() == search_radius(radius))
    }

    /// The space for an agent of this true radius, without dead ends that do not hold `toward`.
    pub fn space(&self, radius: f64, toward: Option<&Spot>) -> Space<'_> {
        let toward = toward.map(|spot| (&self.dead_ends, self.dead_ends.rank(spot.lane)));
        Space { axis: &self.axis, radius: search_radius(radius), toward }
    }

    /// The dead ends that hold none of these links. Rank 0 leads into none of them.
    pub fn dead_ends_without(&self, links: &[u32]) -> DeadEnds {
        let mut dead_ends = self.dead_ends.clone();
        dead_ends.repair(&self.axis, links);
        dead_ends
    }

    pub fn widths(&self) -> &Widths {
        self.widths.get_or_init(|| Arc::new(in_one_go(Widths::new(&self.axis, &Pace::default()))))
    }

    /// For an agent of this true radius, if they are known without a flood of the whole map.
    #[inline]
    pub fn known_parts(&self, radius: f64) -> Option<Parts<'_>> {
        let widths = self.widths.get().map(|widths| Parts::Widths(widths, search_radius(radius)));
        widths
            .or_else(|| Some(Parts::Prepared(&self.prepared(radius)?.regions)))
            .or_else(|| self.regions.get(&search_radius(radius)).map(Parts::Kept))
    }

    /// They are known from then on, whatever changes.
    pub fn parts(&self, radius: f64) -> Parts<'_> {
        self.known_parts(radius).unwrap_or_else(|| {
            let radius = search_radius(radius);
            Parts::Kept(self.regions.get_or_make(radius, || Regions::new(&self.axis, radius)))
        })
    }

    pub fn memory(&self) -> usize {
        self.axis.memory()
            + self.scene.memory()
            + self.dead_ends.memory()
            + self.widths.get().map_or(0, |widths| widths.memory())
            + self.regions.sum(Regions::memory)
            + self.networks.sum(Network::memory)
            + self.prepared.iter().map(Prepared::memory).sum::<usize>()
    }

    /// What a fork holds beyond the layer that it was made from.
    pub fn memory_beyond(&self, original: &Self) -> usize {
        self.axis.memory_beyond(&original.axis)
            + self.regions.sum(Regions::memory)
            + self.prepared.iter().map(Prepared::own_memory).sum::<usize>()
    }
}

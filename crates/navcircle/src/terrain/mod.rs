//! Kinds of terrain, and the search that weighs them.
//!
//! [`Terrain`] is the borders between kinds, in the level's units. It knows nothing of walls or
//! costs. For one agent, a [`Chart`] cuts walls and borders into small squares, each with a table of
//! the cheapest ways across. `search` joins those into a rough path, and `polish` makes that
//! straight and refracts it. These three work in steps of the grid.

mod border;
mod bytes;
mod chart;
mod costs;
mod paint;
mod polish;
mod search;
mod storeys;
mod survey;

pub(crate) use chart::{Chart, Tables};
pub use costs::Costs;
pub(crate) use search::TerrainSearch;

use std::sync::Arc;

use border::{Border, Facing};

use crate::geometry::BoxTree;
use crate::storage::Slots;
use crate::{Bounds, Point};

/// An index into [`Terrain::names`].
pub(crate) type Kind = u16;

/// A bit for each kind.
pub(crate) type KindSet = u128;

/// The kind of all that is not painted.
pub(crate) const GROUND: Kind = 0;

#[derive(Clone, Debug)]
pub(crate) struct Terrain {
    /// A kind that was painted once stays known.
    names: Arc<[String]>,
    /// They meet only at their ends, and each has different kinds on its two sides.
    borders: Slots<Border>,
    tree: BoxTree,
    /// Points that are nearer than this are one.
    grain: f64,
    /// That of the other storeys. Only the first has these, and it knows all their kinds.
    above: Vec<Self>,
}

impl Default for Terrain {
    fn default() -> Self {
        Self::new(Arc::new(["ground".into()]), Vec::new(), 0.0)
    }
}

impl Terrain {
    fn new(names: Arc<[String]>, borders: Vec<Border>, grain: f64) -> Self {
        let tree = BoxTree::new((0..).zip(borders.iter().map(|border| border.line.bounds())));
        Self { names, borders: Slots::new(&borders), tree, grain, above: Vec::new() }
    }

    pub fn names(&self) -> &Arc<[String]> {
        &self.names
    }

    pub fn kind_named(&self, name: &str) -> Option<Kind> {
        self.names.iter().position(|known| known == name).map(|index| index as Kind)
    }

    pub fn kind_at(&self, point: Point) -> Kind {
        self.facing(point).kinds[0]
    }

    /// With the distance to the nearest border.
    pub fn kind_around(&self, point: Point) -> (Kind, f64) {
        let facing = self.facing(point);
        (facing.kinds[0], facing.distance_squared.sqrt())
    }

    pub fn is_painted(&self) -> bool {
        self.grain > 0.0
    }

    fn facing(&self, point: Point) -> Facing {
        let mut facing = Facing::nothing(GROUND);
        let least = |bounds: &Bounds| bounds.distance_squared(point);
        self.tree.best_first(f64::INFINITY, least, |id| {
            facing.offer(&self.borders[id], point);
            facing.distance_squared
        });
        facing
    }

    pub fn memory(&self) -> usize {
        self.borders.memory()
            + self.tree.memory()
            + self.above.iter().map(Self::memory).sum::<usize>()
    }
}

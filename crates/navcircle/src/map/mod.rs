//! The baked map, and everything that can be asked of it.

mod agent;
mod bake;
mod batch;
mod digging;
mod doors;
mod editing;
mod estimate;
mod handles;
mod history;
mod inspect;
mod journey;
mod jumps;
mod layer;
mod leg;
#[cfg(test)]
mod leg_tests;
mod nearby;
mod network;
mod obstacles;
mod obstruction;
mod paths;
mod places;
mod prepare;
mod questions;
mod reach;
mod refresh;
mod refresher;
mod saved;
mod scout;
mod search;
mod storeys;
mod sweep;
mod terrain;

pub(crate) use agent::Access;
pub use agent::Agent;
pub use batch::Query;
pub use handles::ObstacleId;
pub use history::Change;
pub(crate) use nearby::{list_walls, room_before};
pub use questions::{Field, View};
pub use refresh::{Refresh, Refreshed};
pub use refresher::Refresher;
pub use search::Search;
pub use sweep::Hit;

use std::sync::Arc;

use handles::Handles;
use history::History;
use layer::Layer;

use crate::frame::Frame;
use crate::terrain::Terrain;
use crate::{Door, Jump, Level};

/// A level's largest empty circles. One bake serves agents of every size.
///
/// ```
/// use navcircle::{Level, NavMap, Shape};
///
/// let level = Level::new()
///     .floor(Shape::rectangle([0.0, 0.0], [20.0, 10.0]))
///     .obstacle(Shape::rectangle([8.0, 2.0], [12.0, 10.0]));
/// let map = NavMap::bake(&level)?;
/// let path = map.path([2.0, 8.0], [18.0, 8.0], 0.5)?;
/// assert_eq!(path.pieces().len(), 5);
/// assert!(map.path([2.0, 8.0], [18.0, 8.0], 1.5).is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct NavMap {
    frame: Frame,
    /// As an agent without keys sees it.
    layer: Arc<Layer>,
    keyed: doors::KeyedLayers,
    opaque: questions::Opaque,
    handles: Handles,
    doors: Vec<Door>,
    jumps: Vec<Jump>,
    prepared: Vec<prepare::Entry>,
    history: History,
    terrain: Terrain,
    charts: terrain::Charts,
    y_up: bool,
    storeys: Arc<[String]>,
}

impl NavMap {
    fn new(frame: Frame, layer: Layer, history: History, level: &Level) -> Self {
        let (doors, jumps, layer) = (level.all_doors(), level.all_jumps(), Arc::new(layer));
        let (keyed, handles, prepared, terrain, charts, y_up) = Default::default();
        Self {
            frame,
            layer,
            keyed,
            opaque: Default::default(),
            handles,
            doors,
            jumps,
            prepared,
            history,
            terrain,
            charts,
            y_up,
            storeys: level.all_storeys().map(|(name, _)| name.into()).collect(),
        }
    }

    /// Clones of the map, and searches that are under way, keep the layer as it was.
    fn layer_mut(&mut self) -> &mut Layer {
        Arc::make_mut(&mut self.layer)
    }
}

impl std::fmt::Debug for NavMap {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("NavMap").field("bounds", &self.bounds()).finish_non_exhaustive()
    }
}

//! The baked map, and everything that can be asked of it.

mod agent;
mod bake;
mod batch;
mod bytes;
mod doors;
mod history;
mod inspect;
mod journey;
mod layer;
mod leg;
mod nearby;
mod obstacles;
mod obstruction;
mod paths;
mod places;
mod prepare;
mod reach;
mod search;
mod sweep;

pub use agent::Agent;
pub use batch::Query;
pub use history::Change;
pub(crate) use nearby::{list_walls, room_before};
pub use obstacles::ObstacleId;
pub use prepare::{Refresh, Refreshed};
pub use search::Search;
pub use sweep::Hit;

use std::sync::Arc;

use layer::Layer;

use crate::frame::Frame;
use crate::prepared::Prepared;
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
    layer: Layer,
    keyed: doors::KeyedLayers,
    shelf: obstacles::Shelf,
    doors: Vec<Door>,
    jumps: Vec<Jump>,
    /// Those that are kept prepared. A change empties the entries until the next refresh.
    prepared: Vec<(Agent, Option<Arc<Prepared>>)>,
    history: history::History,
}

impl NavMap {
    fn new(frame: Frame, layer: Layer, revision: u64, level: &Level) -> Self {
        let (doors, jumps) = (level.doors.clone(), level.jumps.clone());
        let (keyed, shelf, prepared) = Default::default();
        Self {
            frame,
            layer,
            keyed,
            shelf,
            doors,
            jumps,
            prepared,
            history: history::History::new(revision),
        }
    }
}

impl std::fmt::Debug for NavMap {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("NavMap").field("bounds", &self.bounds()).finish_non_exhaustive()
    }
}

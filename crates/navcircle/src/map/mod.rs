//! The baked map, and everything that can be asked of it.

mod agent;
mod bake;
mod batch;
mod inspect;
mod layer;
mod paths;
mod places;
mod prepare;
mod sweep;

pub use agent::Agent;
pub use batch::Query;
pub use paths::Search;
pub use sweep::Hit;

use layer::Layer;

use crate::frame::Frame;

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
    layer: Layer,
    revision: u64,
    /// The radii that are kept prepared.
    radii: Vec<f64>,
}

impl NavMap {
    /// The map as an agent with these keys sees it.
    fn layer_for(&self, _keys: u64) -> &Layer {
        &self.layer
    }
}

impl std::fmt::Debug for NavMap {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("NavMap").field("bounds", &self.bounds()).finish_non_exhaustive()
    }
}

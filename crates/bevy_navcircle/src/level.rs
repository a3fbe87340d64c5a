//! Levels as assets.

use bevy_asset::{Asset, Handle};
use bevy_ecs::prelude::*;
use bevy_reflect::{Reflect, TypePath};
use navcircle::NavMap;
use navcircle_formats::Object;

use crate::{LevelSpace, Placement};

/// A baked level, and where it lies in the world. The asset server loads one from any format that
/// [`navcircle_formats`] reads. The game never changes it: [`Navigation`](crate::Navigation) holds
/// the copy in play.
#[derive(Asset, TypePath, Clone, Debug)]
pub struct NavLevel {
    pub(crate) map: NavMap,
    pub(crate) space: LevelSpace,
    pub(crate) objects: Vec<Object>,
}

impl NavLevel {
    /// A level from a map made in code. Its anchor refers to the map's bounds.
    ///
    /// ```
    /// use bevy_navcircle::navcircle::{Level, NavMap, Shape};
    /// use bevy_navcircle::prelude::*;
    ///
    /// let map = NavMap::bake(&Level::new().floor(Shape::rectangle([0.0, 0.0], [20.0, 10.0])))?;
    /// let level = NavLevel::new(map, Placement::default())?;
    /// # Ok::<(), bevy_ecs::error::BevyError>(())
    /// ```
    ///
    /// # Errors
    /// If the scale is not above 0, or it or the anchor is not finite.
    pub fn new(map: NavMap, placement: Placement) -> Result<Self> {
        let space = LevelSpace::new(placement, map.bounds())?;
        Ok(Self { map, space, objects: Vec::new() })
    }
}

/// The level that agents walk on. Replace it to change levels. Without it, and while its level is
/// loading, they stand still.
#[derive(Resource, Reflect, Clone, Debug, PartialEq, Eq)]
#[reflect(Resource)]
pub struct ActiveLevel(pub Handle<NavLevel>);

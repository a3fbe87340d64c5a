//! Reading and baking level files, off the main thread.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

use bevy_asset::io::Reader;
use bevy_asset::{AssetLoader, AssetPath, LoadContext};
use bevy_ecs::error::{BevyError, Result};
use bevy_reflect::TypePath;
use bevy_tasks::AsyncComputeTaskPool;
use navcircle::{Bounds, Shape};
use navcircle_formats::{Content, Opened, Options};
use serde::{Deserialize, Serialize};

use crate::{LevelSpace, NavLevel, Placement};

/// How a level file is read, and where it lies in the world.
///
/// ```
/// # use {bevy_asset::prelude::*, bevy_navcircle::prelude::*};
/// fn load(assets: &AssetServer) -> Handle<NavLevel> {
///     let settings = |settings: &mut LevelSettings| {
///         settings.import.blocked.push("Water".into());
///         settings.placement.scale = 1.0 / 32.0;
///         settings.placement.plane = LevelPlane::Xz;
///     };
///     assets.load_builder().with_settings(settings).load("town.tmx")
/// }
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct LevelSettings {
    /// What is blocked, floor or a door, and how curves are flattened.
    pub import: Options,
    /// Where it lies in the world.
    pub placement: Placement,
    /// The radii, in world units, to [prepare](navcircle::NavMap::prepare) for faster searches.
    pub prepare: Vec<f32>,
}

/// The loader of [`NavLevel`]s. Bevy picks it by the handle's type, so it takes no `.png` or `.tmx`
/// away from other loaders.
#[derive(TypePath, Debug, Default)]
#[type_path = "bevy_navcircle"]
#[non_exhaustive]
pub struct LevelLoader;

impl AssetLoader for LevelLoader {
    type Asset = NavLevel;
    type Settings = LevelSettings;
    type Error = BevyError;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        settings: &LevelSettings,
        context: &mut LoadContext<'_>,
    ) -> Result<NavLevel> {
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes).await?;
        let opened = open(&bytes, &settings.import, context).await?;
        for warning in &opened.warnings {
            tracing::warn!("{}: {warning}", context.path());
        }
        let settings = settings.clone();
        AsyncComputeTaskPool::get().spawn(async move { bake(opened, &settings) }).await
    }

    fn extensions(&self) -> &[&str] {
        &["navc"]
    }
}

/// The readers ask for other files synchronously, and Bevy delivers them asynchronously. So the
/// level is read again each time that it has asked for a new one.
async fn open(bytes: &[u8], options: &Options, context: &mut LoadContext<'_>) -> Result<Opened> {
    let mut files = BTreeMap::<PathBuf, Result<Vec<u8>, String>>::new();
    loop {
        let mut wanted = None;
        let opened = navcircle_formats::read(context.path().path(), bytes, options, |path| {
            let Some(file) = files.get(path) else {
                wanted = Some(path.to_owned());
                return Err(io::ErrorKind::WouldBlock.into());
            };
            file.clone().map_err(io::Error::other)
        });
        let Some(path) = wanted else { return Ok(opened?) };
        let file = fetch(&path, context).await;
        files.insert(path, file);
    }
}

/// Reads a file from the level's own asset source. A change to it reloads the level too.
async fn fetch(path: &Path, context: &mut LoadContext<'_>) -> Result<Vec<u8>, String> {
    let source = context.path().source().clone_owned();
    let path = AssetPath::from_path_buf(path.to_owned()).with_source(source);
    if path.is_unapproved() {
        return Err("it lies outside the assets folder".into());
    }
    context.read_asset_bytes(path).await.map_err(|error| error.to_string())
}

fn bake(opened: Opened, settings: &LevelSettings) -> Result<NavLevel> {
    let y_up = settings.placement.y_up.or(Some(opened.y_up));
    let extent = floor_extent(&opened.content);
    let mut map = opened.bake()?;
    let placement = Placement { y_up, ..settings.placement };
    let space = LevelSpace::new(placement, extent.unwrap_or_else(|| map.bounds()))?;
    for &radius in &settings.prepare {
        map.prepare(space.length_to_level(radius))?;
    }
    Ok(NavLevel { map, space, objects: opened.objects })
}

/// A tile map's floor is its whole rectangle, walls round the edge included.
fn floor_extent(content: &Content) -> Option<Bounds> {
    let Content::Level(level) = content else { return None };
    Some(Bounds::around(level.floors.iter().flat_map(Shape::rings).flatten().copied()))
}

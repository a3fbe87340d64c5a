//! Reading and baking level files, off the main thread.

use std::collections::{BTreeMap, BTreeSet};
use std::error::Error;
use std::io;
use std::path::PathBuf;

use bevy_asset::io::Reader;
use bevy_asset::{AssetLoader, AssetPath, AssetServer, AssetServerMode, Handle, LoadContext};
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
        let path = context.path().clone();
        load(&path, &bytes, settings.clone(), Files::Watched(context)).await
    }

    fn extensions(&self) -> &[&str] {
        &["navc"]
    }
}

impl NavLevel {
    /// Loads a level as a new asset, whatever has been loaded from that file before.
    ///
    /// Bevy keeps one asset for each path, so its own `load` gives the first again, whatever the
    /// settings. This is the way to several levels of one LDtk project. The asset takes no settings
    /// from a `.meta` file, and is not reloaded when its file changes.
    ///
    /// ```
    /// # use {bevy_asset::prelude::*, bevy_navcircle::prelude::*};
    /// fn cellar(assets: &AssetServer) -> ActiveLevel {
    ///     let mut settings = LevelSettings::default();
    ///     settings.import.level = Some("Cellar".into());
    ///     ActiveLevel(NavLevel::load(assets, "world.ldtk", settings))
    /// }
    /// ```
    pub fn load<'a>(
        assets: &AssetServer,
        path: impl Into<AssetPath<'a>>,
        settings: LevelSettings,
    ) -> Handle<Self> {
        let (server, path) = (assets.clone(), path.into().into_owned());
        assets.add_async(async move {
            let mut files = Files::Unwatched(&server);
            let level = match files.fetch(path.clone()).await {
                Ok(bytes) => load(&path, &bytes, settings, files).await,
                Err(error) => Err(error.to_string().into()),
            };
            level.map_err(|error| io::Error::other(format!("{path}: {error}")))
        })
    }
}

/// Where a level's files come from.
enum Files<'a, 'c> {
    /// A change to one reloads the level.
    Watched(&'a mut LoadContext<'c>),
    Unwatched(&'a AssetServer),
}

impl Files<'_, '_> {
    async fn fetch(
        &mut self,
        path: AssetPath<'static>,
    ) -> Result<Vec<u8>, Box<dyn Error + Send + Sync>> {
        if path.is_unapproved() {
            return Err("it lies outside the assets folder".into());
        }
        let server = match self {
            Self::Watched(context) => return Ok(context.read_asset_bytes(path).await?),
            Self::Unwatched(server) => server,
        };
        let source = server.get_source(path.source())?;
        let reader = match server.mode() {
            AssetServerMode::Unprocessed => source.reader(),
            AssetServerMode::Processed => source.processed_reader()?,
        };
        let mut bytes = Vec::new();
        reader.read(path.path()).await?.read_to_end(&mut bytes).await?;
        Ok(bytes)
    }
}

async fn load(
    path: &AssetPath<'_>,
    bytes: &[u8],
    settings: LevelSettings,
    files: Files<'_, '_>,
) -> Result<NavLevel> {
    let opened = open(path, bytes, &settings.import, files).await?;
    for warning in &opened.warnings {
        tracing::warn!("{path}: {}", reworded(warning));
    }
    AsyncComputeTaskPool::get().spawn(async move { bake(opened, &settings) }).await
}

/// The readers ask for other files synchronously, and Bevy delivers them asynchronously. So the
/// level is read again each time that it has asked for a new one.
async fn open(
    level: &AssetPath<'_>,
    bytes: &[u8],
    options: &Options,
    mut files: Files<'_, '_>,
) -> Result<Opened> {
    let mut fetched = BTreeMap::<PathBuf, Result<Vec<u8>, String>>::new();
    loop {
        let mut wanted = None;
        let opened = navcircle_formats::read(level.path(), bytes, options, |path| {
            let Some(file) = fetched.get(path) else {
                wanted = Some(path.to_owned());
                return Err(io::ErrorKind::WouldBlock.into());
            };
            file.clone().map_err(io::Error::other)
        });
        let Some(path) = wanted else {
            return opened.map_err(|error| reworded(&format!("{error:#}")).into());
        };
        let asset =
            AssetPath::from_path_buf(path.clone()).with_source(level.source().clone_owned());
        let file = files.fetch(asset).await.map_err(|error| error.to_string());
        fetched.insert(path, file);
    }
}

/// A game has no flags.
fn reworded(message: &str) -> String {
    Options::reworded(message, "import.")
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
    let radii = map.prepared_radii().chain([0.0]);
    for warning in BTreeSet::from_iter(radii.flat_map(|radius| map.jump_warnings(radius))) {
        tracing::warn!("{warning}");
    }
    Ok(NavLevel { map, space, objects: opened.objects })
}

/// A tile map's floor is its whole rectangle, walls round the edge included.
fn floor_extent(content: &Content) -> Option<Bounds> {
    let Content::Level(level) = content else { return None };
    Some(Bounds::around(level.floors.iter().flat_map(Shape::rings).flatten().copied()))
}

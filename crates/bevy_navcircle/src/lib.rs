//! A [Bevy](https://bevy.org) plugin for [`navcircle`]: load a level as an asset, give an entity a
//! [`NavAgent`] and a [`NavTarget`], and its `Transform` moves there, round walls and other agents.
//!
//! ```
//! # use {bevy_app::prelude::*, bevy_asset::prelude::*, bevy_ecs::prelude::*};
//! # use {bevy_math::prelude::*, bevy_transform::prelude::*};
//! use bevy_navcircle::prelude::*;
//!
//! fn setup(mut commands: Commands, assets: Res<AssetServer>) {
//!     commands.insert_resource(ActiveLevel(assets.load("town.tmx")));
//!     commands
//!         .spawn((
//!             Transform::from_xyz(352.0, -1216.0, 1.0),
//!             NavAgent::new(6.0, 80.0),
//!             NavTarget::Point(Vec3::new(640.0, -320.0, 0.0)),
//!         ))
//!         .observe(|arrived: On<Arrived>| println!("{} is there", arrived.entity));
//! }
//!
//! # let mut app = App::new();
//! # app.add_plugins(AssetPlugin::default());
//! // After `DefaultPlugins`:
//! app.add_plugins(NavPlugin::default()).add_systems(Startup, setup);
//! ```
//!
//! [`LevelSettings`] say how a file is read and where it lies in the world. A [`NavObstacle`]
//! changes the map, [`NavLink`]s make a long body, and [`Navigation`] answers questions. The
//! `debug` feature adds `NavDebugPlugin`, which draws it all.

#![allow(clippy::type_complexity, reason = "a system's query reads best where it is used")]
#![cfg_attr(feature = "debug", allow(unexpected_cfgs, reason = "they come from Reflect's derive"))]

mod agent;
mod chain;
mod crowd;
#[cfg(feature = "debug")]
mod debug;
mod events;
mod level;
mod loader;
mod navigation;
mod obstacle;
mod order;
mod plugin;
mod poses;
mod space;
mod storey;
mod target;

pub use {navcircle, navcircle_formats};

pub use agent::{NavAgent, NavState};
pub use chain::{LinkOf, Links, NavLink};
pub use crowd::NavCrowd;
#[cfg(feature = "debug")]
pub use debug::{NavDebugPlugin, NavGizmos};
pub use events::{Arrived, Failed, Failure, LevelReady};
pub use level::{ActiveLevel, NavLevel};
pub use loader::{LevelLoader, LevelSettings};
pub use navigation::Navigation;
pub use obstacle::{NavObstacle, SeeThrough};
pub use order::NavOrder;
pub use plugin::{NavPlugin, NavSystems};
pub use space::{LevelAnchor, LevelPlane, LevelSpace, Placement};
pub use storey::NavStorey;
pub use target::{NavPath, NavTarget};

/// What most games need. No name in it clashes with Bevy's prelude.
pub mod prelude {
    pub use crate::{
        ActiveLevel, Arrived, Failed, Failure, LevelAnchor, LevelPlane, LevelReady, LevelSettings,
        LinkOf, Links, NavAgent, NavCrowd, NavLevel, NavLink, NavObstacle, NavOrder, NavPath,
        NavPlugin, NavState, NavSystems, NavTarget, Navigation, Placement, SeeThrough,
    };
    #[cfg(feature = "debug")]
    pub use crate::{NavDebugPlugin, NavGizmos};
}

//! The plugin, and the order of its systems.

use bevy_app::{App, Plugin, PostUpdate, PreUpdate};
use bevy_asset::{AssetApp, AssetTrackingSystems};
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{InternedScheduleLabel, ScheduleLabel};
use bevy_transform::TransformSystems;
use navcircle::{Crowd, CrowdOptions};

use crate::crowd::NavCrowd;
use crate::{ActiveLevel, LevelLoader, LinkOf, Links, NavAgent, NavLevel, NavLink, NavObstacle};
use crate::{NavTarget, chain, crowd, navigation, obstacle, order, target};

/// Loads levels and moves agents. Add it after Bevy's `AssetPlugin`. It also needs
/// `TaskPoolPlugin` and `TimePlugin`; all three are in `DefaultPlugins`.
#[derive(Clone, Debug)]
pub struct NavPlugin {
    schedule: InternedScheduleLabel,
    crowd: CrowdOptions,
    threads: usize,
}

/// The systems that update obstacles, and move agents and links.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NavSystems;

impl Default for NavPlugin {
    fn default() -> Self {
        Self { schedule: PostUpdate.intern(), crowd: CrowdOptions::default(), threads: 0 }
    }
}

impl NavPlugin {
    /// Runs [`NavSystems`] in this schedule, such as `FixedUpdate`. By default they run in
    /// `PostUpdate`, before transforms are propagated.
    #[must_use]
    pub fn in_schedule(self, schedule: impl ScheduleLabel) -> Self {
        Self { schedule: schedule.intern(), ..self }
    }

    /// Sets how far ahead agents look. Options out of range are logged, and the defaults used.
    #[must_use]
    pub fn with_crowd_options(self, crowd: CrowdOptions) -> Self {
        Self { crowd, ..self }
    }

    /// With the `parallel` feature, shares each step among this many threads. The default, 0, is
    /// one for each core.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }
}

impl Plugin for NavPlugin {
    fn build(&self, app: &mut App) {
        let mut crowd = Crowd::with_options(&self.crowd)
            .inspect_err(|error| tracing::error!("the crowd's options are ignored: {error}"))
            .unwrap_or_default();
        crowd.set_threads(self.threads);
        let on_the_level = (
            obstacle::place,
            crowd::dismiss,
            crowd::enroll,
            target::aim,
            order::give,
            crowd::step,
            crowd::show,
        )
            .chain()
            .run_if(navigation::is_current);
        app.init_asset::<NavLevel>()
            .register_asset_loader(LevelLoader)
            .register_type::<(ActiveLevel, NavAgent, NavTarget, NavObstacle, crate::SeeThrough)>()
            .register_type::<(NavLink, LinkOf, Links, crate::NavStorey)>()
            .insert_resource(NavCrowd(crowd))
            .init_resource::<order::Orders>()
            .add_observer(order::receive)
            .add_systems(
                PreUpdate,
                (navigation::adopt, navigation::refresh).chain().after(AssetTrackingSystems),
            )
            .configure_sets(self.schedule, NavSystems.before(TransformSystems::Propagate))
            .add_systems(self.schedule, (on_the_level, chain::drag).chain().in_set(NavSystems));
    }
}

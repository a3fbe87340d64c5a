//! The level in play.

use bevy_asset::{AssetEvent, AssetId, Assets};
use bevy_ecs::entity::EntityHashMap;
use bevy_ecs::prelude::*;
use bevy_math::Vec3;
use bevy_transform::components::GlobalTransform;
use navcircle::{Error, NavMap, Refresher};
use navcircle_formats::Object;

use crate::crowd::NavCrowd;
use crate::obstacle::Placed;
use crate::{ActiveLevel, LevelReady, LevelSpace, NavAgent, NavLevel, NavObstacle, NavState};

/// The [`ActiveLevel`] as it stands now, with its obstacles and doors. This resource exists only
/// while that level is loaded, so ask for `If<Res<Navigation>>`.
///
/// ```
/// # use {bevy_ecs::prelude::*, bevy_math::Vec3, bevy_navcircle::Navigation};
/// fn can_see(navigation: &Navigation, eye: Vec3, player: Vec3) -> bool {
///     let space = navigation.space();
///     navigation.map().sweep(space.to_level(eye), space.to_level(player), 0.0).is_none()
/// }
/// ```
#[derive(Resource, Debug)]
pub struct Navigation {
    source: AssetId<NavLevel>,
    pub(crate) level: NavLevel,
    pub(crate) obstacles: EntityHashMap<Placed>,
}

impl Navigation {
    /// The map, in the level's coordinates.
    pub fn map(&self) -> &NavMap {
        &self.level.map
    }

    /// The map, to dig and fill it, or change its doors and jumps. Agents
    /// notice by themselves. A reload undoes changes.
    pub fn map_mut(&mut self) -> &mut NavMap {
        &mut self.level.map
    }

    /// The map as the game has changed it, but without the [`NavObstacle`]s, which their entities
    /// place again. [`NavMap::from_bytes`] loads it.
    ///
    /// # Errors
    /// If an obstacle cannot be taken away.
    pub fn to_bytes(&self) -> Result<Vec<u8>, Error> {
        let mut ids = Vec::from_iter(self.obstacles.values().filter_map(|placed| placed.id));
        // No hash order may reach the map.
        ids.sort();
        let mut map = self.map().clone();
        ids.into_iter().try_for_each(|id| map.remove_obstacle(id).map(drop))?;
        Ok(map.to_bytes())
    }

    /// Converts between the level's coordinates and the world's.
    pub fn space(&self) -> LevelSpace {
        self.level.space
    }

    /// The spawn points, triggers and other objects of the level's file, in its coordinates.
    pub fn objects(&self) -> &[Object] {
        &self.level.objects
    }

    /// Whether `agent` could not get from one place to the other with `obstacle` standing `at`.
    /// The map is left as it was.
    ///
    /// # Errors
    /// If the obstacle, a place or the radius is not valid.
    pub fn would_block(
        &mut self,
        obstacle: &NavObstacle,
        at: impl Into<GlobalTransform>,
        from: Vec3,
        to: Vec3,
        agent: &NavAgent,
    ) -> Result<bool, Error> {
        let NavLevel { map, space, .. } = &mut self.level;
        let agent = navcircle::Agent::new(space.length_to_level(agent.radius))
            .with_keys(agent.keys)
            .with_costs(agent.costs);
        let obstacle = obstacle.on_level(&at.into(), space);
        map.would_block(obstacle, space.to_level(from), space.to_level(to), agent)
    }
}

/// False also for the rest of the frame in which the game changes levels: what it spawns for the
/// new one must not be fitted into the old.
pub(crate) fn is_current(
    active: Option<Res<ActiveLevel>>,
    navigation: Option<Res<Navigation>>,
) -> bool {
    active.zip(navigation).is_some_and(|(active, navigation)| active.0.id() == navigation.source)
}

/// Keeps [`Navigation`] in step with the active level and its file.
pub(crate) fn adopt(
    mut commands: Commands,
    mut events: MessageReader<AssetEvent<NavLevel>>,
    active: Option<Res<ActiveLevel>>,
    levels: Res<Assets<NavLevel>>,
    navigation: Option<Res<Navigation>>,
    mut crowd: ResMut<NavCrowd>,
    mut states: Query<&mut NavState>,
) {
    let wanted = active.map(|active| active.0.id());
    let edits =
        events.read().filter(|event| wanted.is_some_and(|id| event.is_modified(id))).count();
    let current = navigation.as_ref().map(|navigation| navigation.source);
    let Some((source, level)) = wanted.and_then(|id| Some((id, levels.get(id)?))) else {
        if current.is_some() {
            commands.remove_resource::<Navigation>();
            crowd.clear(&mut states);
        }
        return;
    };
    if current == wanted && edits == 0 {
        return;
    }
    // Across a reload that moves nothing, agents keep their velocities and their bodies' curves.
    if current != wanted || navigation.is_some_and(|old| old.space() != level.space) {
        crowd.clear(&mut states);
    }
    let obstacles = EntityHashMap::default();
    commands.insert_resource(Navigation { source, level: level.clone(), obstacles });
    commands.trigger(LevelReady);
}

/// Brings a changed map back to full speed, on another thread.
pub(crate) fn refresh(navigation: Option<ResMut<Navigation>>, mut refresher: Local<Refresher>) {
    if let Some(mut navigation) = navigation {
        // A refresh changes no answer.
        refresher.update(navigation.bypass_change_detection().map_mut());
    }
}

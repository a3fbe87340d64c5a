//! Which storey an entity is on.

use bevy_ecs::prelude::*;
use bevy_reflect::Reflect;

/// The [storey](navcircle::NavMap::storey) of an agent, a link, an obstacle or a target.
///
/// On a map with storeys, the plugin gives one to every agent and link, and keeps it up to date:
/// read it to choose what is drawn on top. Set it to put an agent on another storey.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[reflect(Component)]
pub struct NavStorey(pub usize);

pub(crate) type Storeys<'w, 's> = Query<'w, 's, &'static NavStorey>;

pub(crate) fn storey_of(storeys: &Storeys, entity: Entity) -> Option<usize> {
    storeys.get(entity).ok().map(|storey| storey.0)
}

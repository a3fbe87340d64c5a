//! Reading and setting where entities are in the world, whatever their parents.

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_math::Vec3;
use bevy_transform::components::{GlobalTransform, Transform};
use navcircle::{ChainLink, Point};

use crate::LevelSpace;

/// Works from `Transform`s, because a `GlobalTransform` is a frame old, and wrong in the first.
#[derive(SystemParam)]
pub(crate) struct Poses<'w, 's> {
    transforms: Query<'w, 's, (&'static mut Transform, Option<&'static ChildOf>)>,
}

impl Poses<'_, '_> {
    /// Relative to its parent.
    pub fn translation(&self, entity: Entity) -> Option<Vec3> {
        self.transforms.get(entity).ok().map(|(transform, _)| transform.translation)
    }

    pub fn global(&self, entity: Entity) -> Option<GlobalTransform> {
        let (&local, parent) = self.transforms.get(entity).ok()?;
        let above = parent.and_then(|parent| self.global(parent.parent()));
        Some(above.map_or_else(|| local.into(), |above| above * local))
    }

    /// Its position and heading on the level.
    pub fn on_level(&self, entity: Entity, space: &LevelSpace) -> Option<(Point, Option<Point>)> {
        let global = self.global(entity)?;
        let front = global.affine().transform_vector3(space.plane.front());
        let heading = Some(space.vector_to_level(front).unit()).filter(|way| way.length() > 0.0);
        Some((space.to_level(global.translation()), heading))
    }

    /// Moves it, turns it if a heading is given, and returns its new translation.
    pub fn set(
        &mut self,
        entity: Entity,
        space: &LevelSpace,
        position: Point,
        heading: Option<Point>,
    ) -> Option<Vec3> {
        let plane = space.plane;
        let beside = |old: Vec3| plane.lift(plane.flatten(space.to_world(position)), old);
        let rotation = heading.map(|heading| plane.facing(space.vector_to_world(heading)));
        let (&old, parent) = self.transforms.get(entity).ok()?;
        let (translation, rotation) = match parent.and_then(|parent| self.global(parent.parent())) {
            None => (beside(old.translation), rotation),
            Some(above) => {
                let place = beside(above.transform_point(old.translation));
                let translation = above.affine().inverse().transform_point3(place);
                if !translation.is_finite() {
                    // The parent is scaled to nothing.
                    return None;
                }
                (translation, rotation.map(|rotation| above.rotation().inverse() * rotation))
            }
        };
        let new = Transform { translation, rotation: rotation.unwrap_or(old.rotation), ..old };
        self.transforms.get_mut(entity).ok()?.0.set_if_neq(new);
        Some(translation)
    }

    /// Puts each entity on the middle of its link, facing the head's end.
    pub fn lay(
        &mut self,
        entities: impl Iterator<Item = Entity>,
        space: &LevelSpace,
        links: impl Iterator<Item = ChainLink>,
    ) {
        for (entity, link) in entities.zip(links) {
            self.set(entity, space, link.center(), Some(link.front - link.back));
        }
    }
}

//! Entities that block the way.

use bevy_ecs::prelude::*;
use bevy_math::{Vec2, Vec3};
use bevy_reflect::Reflect;
use bevy_transform::components::{GlobalTransform, Transform};
use navcircle::{Circle, Obstacle, ObstacleId, Point, Shape};

use crate::events::Told;
use crate::poses::Poses;
use crate::storey::{Storeys, storey_of};
use crate::{Failure, LevelSpace, Navigation};

/// Blocks the map where its entity stands, until that is despawned or loses this. It moves, turns
/// and scales with the entity. Points are the entity's own x and y, or x and z.
///
/// Each move repairs the map and has agents check their routes, so for something that never
/// stands still a [`NavAgent`](crate::NavAgent) is much cheaper.
///
/// ```
/// # use {bevy_ecs::prelude::*, bevy_math::Vec2, bevy_transform::prelude::*};
/// # use bevy_navcircle::NavObstacle;
/// fn build_tower(mut commands: Commands) {
///     commands.spawn((NavObstacle::Rectangle(Vec2::splat(32.0)), Transform::from_xyz(96.0, 64.0, 0.0)));
/// }
/// ```
#[derive(Component, Reflect, Clone, Debug, PartialEq)]
#[reflect(Component)]
#[require(Transform)]
#[non_exhaustive]
pub enum NavObstacle {
    /// A disc of this radius.
    Circle(f32),
    /// A rectangle of this full size, centered on the entity.
    Rectangle(Vec2),
    /// The polygon through these points.
    Polygon(Vec<Vec2>),
    /// A polyline without thickness.
    Wall(Vec<Vec2>),
}

/// Makes the entity's [`NavObstacle`] block walking but not sight, as a fence or a river does.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[reflect(Component)]
pub struct SeeThrough;

impl NavObstacle {
    pub(crate) fn on_level(&self, pose: &GlobalTransform, space: &LevelSpace) -> Obstacle {
        let place =
            |&own: &Vec2| space.to_level(pose.transform_point(space.plane.lift(own, Vec3::ZERO)));
        let stretched = |unit: Shape, size: Vec2| {
            let own = unit.outer.into_iter().map(|at| Vec2::new(at.x as f32, at.y as f32) * size);
            Shape::polygon(own.map(|own| place(&own))).into()
        };
        match self {
            // As a polygon, so that an uneven scale makes an ellipse of it.
            Self::Circle(radius) => {
                stretched(Circle::new(Point::ZERO, 1.0).into(), Vec2::splat(*radius))
            }
            Self::Rectangle(size) => stretched(Shape::rectangle([-0.5, -0.5], [0.5, 0.5]), *size),
            Self::Polygon(points) => Shape::polygon(points.iter().map(place)).into(),
            Self::Wall(points) => Obstacle::Wall(points.iter().map(place).collect()),
        }
    }
}

/// What the map has been told of an entity.
#[derive(Debug, Default)]
pub(crate) struct Placed {
    pose: Option<GlobalTransform>,
    obstacle: Option<Obstacle>,
    storey: usize,
    pub id: Option<ObstacleId>,
    told: Told,
}

/// Adds, moves and removes the map's obstacles. One that is refused stays as it was.
pub(crate) fn place(
    mut commands: Commands,
    mut navigation: ResMut<Navigation>,
    entities: Query<(Entity, Ref<NavObstacle>, Has<SeeThrough>)>,
    (poses, storeys): (Poses, Storeys),
) {
    let revision = navigation.map().revision();
    let Navigation { level, obstacles, .. } = navigation.bypass_change_detection();
    let mut gone: Vec<_> = obstacles.extract_if(|&entity, _| !entities.contains(entity)).collect();
    // No hash order may reach the map.
    gone.sort_by_key(|(_, placed)| placed.id);
    for (entity, mut placed) in gone {
        if let Some(Err(error)) = placed.id.map(|id| level.map.remove_obstacle(id)) {
            placed.told.fail(&mut commands, entity, Failure::Refused(error));
        }
    }
    for (entity, shape, is_clear) in &entities {
        let (placed, Some(pose)) = (obstacles.entry(entity).or_default(), poses.global(entity))
        else {
            continue;
        };
        let storey = storey_of(&storeys, entity).unwrap_or(0);
        if std::mem::replace(&mut placed.storey, storey) != storey {
            if let Some(Err(error)) = placed.id.take().map(|id| level.map.remove_obstacle(id)) {
                placed.told.fail(&mut commands, entity, Failure::Refused(error));
            }
            (placed.pose, placed.obstacle) = (None, None);
        }
        let was_clear = matches!(placed.obstacle, Some(Obstacle::SeeThrough(_)));
        if placed.pose.replace(pose) == Some(pose) && !shape.is_changed() && is_clear == was_clear {
            continue;
        }
        let obstacle = shape.on_level(&pose, &level.space);
        let obstacle = if is_clear { Obstacle::see_through(obstacle) } else { obstacle };
        if placed.obstacle.replace(obstacle.clone()).as_ref() == Some(&obstacle) {
            continue;
        }
        let outcome = match placed.id {
            Some(id) => level.map.replace_obstacle(id, obstacle).map(|()| id),
            None => level.map.add_obstacle_on(storey, obstacle),
        };
        match outcome {
            Ok(id) => (placed.id, placed.told) = (Some(id), Told::Nothing),
            Err(error) => placed.told.fail(&mut commands, entity, Failure::Refused(error)),
        }
    }
    if navigation.map().revision() != revision {
        navigation.set_changed();
    }
}

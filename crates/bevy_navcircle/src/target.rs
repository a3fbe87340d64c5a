//! Where agents are sent.

use bevy_ecs::prelude::*;
use bevy_math::Vec3;
use bevy_reflect::Reflect;
use navcircle::{Goal, MemberId, Obstacle, Path, Target};

use crate::crowd::NavCrowd;
use crate::events::Told;
use crate::poses::Poses;
use crate::storey::{Storeys, storey_of};
use crate::{Failure, LevelSpace, NavAgent, NavObstacle, NavState, Navigation};

/// Where a [`NavAgent`] goes, in world coordinates. The third coordinate is ignored. An agent
/// without one stands, and steps aside for others.
///
/// It stays on the entity after [`Arrived`](crate::Arrived). Setting it again, even to the same
/// value, asks for that event again.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq)]
#[reflect(Component)]
#[non_exhaustive]
pub enum NavTarget {
    /// Go to a place.
    Point(Vec3),
    /// Go to a place on a storey.
    Place {
        /// Where that is.
        place: Vec3,
        /// As in a [`NavStorey`](crate::NavStorey).
        storey: usize,
    },
    /// Keep near an entity, which may move.
    Entity {
        /// Another agent, or anything with a `Transform`.
        #[entities]
        entity: Entity,
        /// The gap at which to stop: from rim to rim, or to the origin of what is no agent.
        distance: f32,
    },
    /// Move at this velocity, as a player does: up to the agent's speed, sliding along walls.
    Velocity(Vec3),
    /// Stand, and give way to nobody. Routes go round those who do.
    Hold,
    /// Get within range of an entity, on the agent's own side of it.
    InRange {
        /// Another agent, a [`NavObstacle`], or anything with a `Transform`.
        #[entities]
        entity: Entity,
        /// The gap at which to stop: to an agent's rim, an obstacle's outline, or else the origin.
        distance: f32,
        /// Whether there must be no wall between.
        needs_sight: bool,
    },
    /// Go to a place and, if the agent is a vehicle, end up facing this way.
    Pose {
        /// Where its rear axle is to stand.
        place: Vec3,
        /// A direction of any length but zero.
        heading: Vec3,
    },
    /// Run from an entity whenever it is near, and otherwise stand.
    Flee {
        /// Another agent, a [`NavObstacle`], or anything with a `Transform`.
        #[entities]
        entity: Entity,
        /// The gap to keep, measured as for `InRange`.
        distance: f32,
    },
}

/// A path for a [`NavAgent`] to follow, in the level's coordinates. It goes to the start first. While
/// it has one, its [`NavTarget`] waits.
#[derive(Component, Clone, Debug, PartialEq)]
pub struct NavPath(pub Path);

impl NavTarget {
    fn goal(
        self,
        space: &LevelSpace,
        poses: &Poses,
        member_of: impl Fn(Entity) -> Option<MemberId>,
        obstacles: &Query<&NavObstacle>,
        storeys: &Storeys,
    ) -> Option<Goal> {
        let target = |entity: Entity| {
            let pose = poses.global(entity)?;
            let obstacle = || obstacles.get(entity).ok().map(|it| it.on_level(&pose, space));
            Some(match member_of(entity).ok_or_else(obstacle) {
                Ok(member) => Target::Member(member),
                Err(Some(Obstacle::Shape(shape))) => Target::Shape(shape),
                Err(_) => Target::Point(space.to_level(pose.translation())),
            })
        };
        let storey = match self {
            Self::Place { storey, .. } => Some(storey),
            Self::Entity { entity, .. }
            | Self::InRange { entity, .. }
            | Self::Flee { entity, .. } => storey_of(storeys, entity),
            _ => None,
        };
        let goal = match self {
            Self::Point(place) | Self::Place { place, .. } => Goal::Point(space.to_level(place)),
            Self::Velocity(velocity) => Goal::Velocity(space.vector_to_level(velocity)),
            Self::Pose { place, heading } => Goal::Pose(navcircle::Pose::new(
                space.to_level(place),
                space.vector_to_level(heading),
            )),
            Self::Hold => Goal::Hold,
            Self::InRange { entity, distance, needs_sight } => {
                let distance = space.length_to_level(distance);
                Goal::InRange { target: target(entity)?, distance, needs_sight }
            }
            Self::Flee { entity, distance } => {
                Goal::Flee { threat: target(entity)?, distance: space.length_to_level(distance) }
            }
            Self::Entity { entity, distance } => {
                let distance = space.length_to_level(distance);
                match member_of(entity) {
                    Some(member) => Goal::Chase { member, distance },
                    None => {
                        let point = space.to_level(poses.global(entity)?.translation());
                        Goal::Near { point, distance }
                    }
                }
            }
        };
        Some(storey.into_iter().fold(goal, Goal::on))
    }
}

/// What the crowd has been told of an agent's target.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Aim {
    #[default]
    Nothing,
    Point,
    Path,
    Entity,
    Velocity,
}

/// Passes on the targets that have changed, or may have moved.
pub(crate) fn aim(
    mut commands: Commands,
    navigation: Res<Navigation>,
    mut crowd: ResMut<NavCrowd>,
    targets: Query<(Entity, Option<Ref<NavTarget>>, Option<Ref<NavPath>>), With<NavAgent>>,
    mut states: Query<&mut NavState, With<NavAgent>>,
    (poses, obstacles, storeys): (Poses, Query<&NavObstacle>, Storeys),
) {
    let space = navigation.space();
    for (entity, target, path) in &targets {
        let Ok(&NavState { member: Some(member), aim, .. }) = states.get(entity) else { continue };
        let is_new = match &path {
            Some(path) => path.is_changed(),
            None => aim == Aim::Path || target.as_ref().is_some_and(Ref::is_changed),
        };
        let wanted = match target.as_deref() {
            _ if path.is_some() => Aim::Path,
            None => Aim::Nothing,
            Some(NavTarget::Point(_) | NavTarget::Place { .. } | NavTarget::Pose { .. }) => {
                Aim::Point
            }
            Some(NavTarget::Entity { .. } | NavTarget::InRange { .. } | NavTarget::Flee { .. }) => {
                Aim::Entity
            }
            Some(NavTarget::Velocity(_) | NavTarget::Hold) => Aim::Velocity,
        };
        if let Some(mut state) = states.get_mut(entity).ok().filter(|state| state.is_resumed) {
            (state.aim, state.is_resumed) = (wanted, false);
            continue;
        }
        if aim == wanted && aim != Aim::Entity && !is_new {
            continue;
        }
        let member_of = |entity| states.get(entity).ok()?.member;
        let goal = match (path, target) {
            (Some(path), _) => Some(Goal::Path(path.0.clone())),
            (None, Some(target)) => target.goal(&space, &poses, member_of, &obstacles, &storeys),
            (None, None) => Some(Goal::Stay),
        };
        let outcome = goal
            .ok_or(Failure::TargetGone)
            .and_then(|goal| crowd.0.set_goal(member, goal).map_err(Failure::Refused));
        let Ok(mut state) = states.get_mut(entity) else { continue };
        if is_new {
            state.told = Told::Nothing;
        }
        state.aim = if outcome.is_ok() { wanted } else { Aim::Nothing };
        if let Err(reason) = outcome {
            crowd.0.set_goal(member, Goal::Stay).ok();
            state.told.fail(&mut commands, entity, reason);
        }
    }
}

//! What the plugin tells observers.

use std::fmt;

use bevy_ecs::prelude::*;
use navcircle::{Error, NoPath};

/// The active level has been loaded, or loaded again, and [`Navigation`](crate::Navigation) has it.
#[derive(Event, Clone, Copy, Debug)]
#[non_exhaustive]
pub struct LevelReady;

/// An agent has reached its [`NavTarget`](crate::NavTarget), or come to rest among others who were
/// sent there. For an entity, this comes again each time that the agent catches up.
#[derive(EntityEvent, Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Arrived {
    /// The agent.
    pub entity: Entity,
}

/// An agent cannot do as it was told, or an obstacle or a chain cannot be placed. This comes once,
/// and the plugin tries again by itself when the cause may have gone.
#[derive(EntityEvent, Clone, Debug)]
#[non_exhaustive]
pub struct Failed {
    /// The agent, the obstacle or the chain's head.
    pub entity: Entity,
    /// What went wrong.
    pub reason: Failure,
}

/// The reason for a [`Failed`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Failure {
    /// The target cannot be reached. A disc goes as near as it can.
    NoPath(NoPath),
    /// The target entity is despawned, or has no `Transform`. The agent stops.
    TargetGone,
    /// A number is out of range, or the agent fits nowhere. This is also logged as an error.
    Refused(Error),
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoPath(why) => why.fmt(f),
            Self::TargetGone => f.write_str("the target is gone, or has no Transform"),
            Self::Refused(error) => error.fmt(f),
        }
    }
}

impl std::error::Error for Failure {}

/// The last thing that was said of an entity, so that it is not said again.
#[derive(Debug, Default, PartialEq)]
pub(crate) enum Told {
    #[default]
    Nothing,
    Arrived,
    Failed(Box<Failure>),
}

impl Told {
    pub fn arrive(&mut self, commands: &mut Commands, entity: Entity) {
        if std::mem::replace(self, Self::Arrived) != Self::Arrived {
            commands.trigger(Arrived { entity });
        }
    }

    pub fn fail(&mut self, commands: &mut Commands, entity: Entity, reason: Failure) {
        if matches!(self, Self::Failed(told) if **told == reason) {
            return;
        }
        *self = Self::Failed(Box::new(reason.clone()));
        if let Failure::Refused(error) = &reason {
            tracing::error!("entity {entity}: {error}");
        }
        commands.trigger(Failed { entity, reason });
    }
}

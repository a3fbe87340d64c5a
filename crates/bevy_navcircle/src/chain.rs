//! Long bodies: link entities that follow a head.

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_reflect::Reflect;
use bevy_transform::components::Transform;
use navcircle::{Chain, Error, Point};

use crate::events::Told;
use crate::poses::Poses;
use crate::{ActiveLevel, Failure, LevelSpace, NavAgent, Navigation};

/// One rigid link of a long body, which needs a [`LinkOf`] too. Its `Transform` is put on the
/// link's middle, with its [front](crate::LevelPlane) toward the head.
///
/// If the head is a [`NavAgent`], the whole body keeps off the walls and other agents. Otherwise
/// the game moves the head, and the links follow its trail.
///
/// ```
/// # use {bevy_ecs::prelude::*, bevy_navcircle::prelude::*};
/// fn spawn_snake(mut commands: Commands) {
///     let head = commands.spawn(NavAgent::new(4.0, 60.0).rotating()).id();
///     for _ in 0..12 {
///         commands.spawn((NavLink::new(10.0), LinkOf(head)));
///     }
/// }
/// ```
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq)]
#[reflect(Component)]
#[require(Transform)]
#[non_exhaustive]
pub struct NavLink {
    /// From joint to joint, in world units.
    pub length: f32,
}

impl NavLink {
    /// A link of this length.
    pub fn new(length: f32) -> Self {
        Self { length }
    }
}

/// The head that a [`NavLink`] follows. Links line up in the order that they get this.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Eq)]
#[reflect(Component)]
#[relationship(relationship_target = Links)]
pub struct LinkOf(pub Entity);

/// A head's links, from front to back. Bevy keeps this up to date from [`LinkOf`], and despawns
/// the links with the head.
#[derive(Component, Reflect, Debug, Default, PartialEq, Eq)]
#[reflect(Component)]
#[relationship_target(relationship = LinkOf, linked_spawn)]
#[require(Transform, Trail)]
pub struct Links(Vec<Entity>);

#[derive(SystemParam)]
pub(crate) struct Lengths<'w, 's> {
    links: Query<'w, 's, &'static NavLink>,
}

impl Lengths<'_, '_> {
    /// Those that have a length.
    pub fn entities(&self, links: &Links) -> impl Iterator<Item = Entity> {
        links.iter().filter(|&link| self.links.contains(link))
    }

    pub fn of(&self, links: &Links, space: &LevelSpace) -> impl Iterator<Item = f64> {
        self.links.iter_many(links.iter()).map(|link| space.length_to_level(link.length))
    }
}

/// Where a head that is no agent has been.
#[derive(Component, Default)]
pub(crate) struct Trail {
    chain: Option<Chain>,
    /// What the chain's coordinates mean.
    space: LevelSpace,
    told: Told,
}

/// Draws links along behind the heads that the game moves.
pub(crate) fn drag(
    mut commands: Commands,
    (active, navigation): (Option<Res<ActiveLevel>>, Option<Res<Navigation>>),
    mut heads: Query<(Entity, Option<&Links>, Has<NavAgent>, &mut Trail)>,
    (lengths, mut poses): (Lengths, Poses),
) {
    let space = match (navigation, active) {
        (Some(navigation), _) => navigation.space(),
        (None, None) => LevelSpace::default(),
        (None, Some(_)) => return,
    };
    for (head, links, is_agent, mut trail) in &mut heads {
        let old = trail.chain.take().filter(|_| trail.space == space);
        let Some(links) = links.filter(|_| !is_agent) else { continue };
        let Some((position, heading)) = poses.on_level(head, &space) else { continue };
        let lengths_now = || lengths.of(links, &space);
        let chain = match old {
            _ if lengths_now().next().is_none() => continue,
            None => {
                Chain::new(position, heading.unwrap_or(Point::new(1.0, 0.0)), lengths_now(), 0.0)
            }
            Some(chain) if lengths_now().eq(chain.link_lengths().iter().copied()) => Ok(chain),
            Some(chain) => Chain::along(chain.trail().iter().copied(), lengths_now(), 0.0),
        };
        let moved =
            |mut chain: Chain| -> Result<_, Error> { chain.move_to(position).map(|()| chain) };
        match chain.and_then(moved) {
            Ok(chain) => {
                poses.lay(lengths.entities(links), &space, chain.links());
                *trail = Trail { chain: Some(chain), space, told: Told::Nothing };
            }
            Err(error) => trail.told.fail(&mut commands, head, Failure::Refused(error)),
        }
    }
}

//! Orders for many agents at once.

use bevy_ecs::prelude::*;
use bevy_math::{Vec2, Vec3};
use navcircle::{Formation, Order, Point};

use crate::crowd::NavCrowd;
use crate::{Failure, LevelSpace, NavState, NavTarget, Navigation};

/// Sends many agents to a place together. Trigger it, and each gets that place as its [`NavTarget`].
///
/// ```
/// # use {bevy_ecs::prelude::*, bevy_math::Vec3, bevy_navcircle::prelude::*};
/// use bevy_navcircle::navcircle::Formation;
///
/// fn advance(mut commands: Commands, soldiers: Query<Entity, With<NavAgent>>) {
///     let order = NavOrder::new(soldiers.iter(), Vec3::new(640.0, 0.0, 0.0));
///     commands.trigger(order.in_formation(Formation::Line));
/// }
/// ```
#[derive(Event, Clone, Debug)]
#[non_exhaustive]
pub struct NavOrder {
    /// Those that are not agents by the next step are left out.
    pub agents: Vec<Entity>,
    /// In world coordinates.
    pub to: Vec3,
    /// The storey of that place. By default, the first with floor there.
    pub storey: Option<usize>,
    /// How they stand. Its places are in world units, with x the way they face and y to the left
    /// of that, or on the XZ plane to the right.
    pub formation: Formation,
    /// The way they face on arrival. By default a formation faces the way from where it stands.
    pub facing: Option<Vec3>,
    /// Whether they go at the pace of the slowest.
    pub together: bool,
}

impl NavOrder {
    /// A loose order, in which each goes at its own speed.
    pub fn new(agents: impl IntoIterator<Item = Entity>, to: Vec3) -> Self {
        let agents = agents.into_iter().collect();
        Self {
            agents,
            to,
            storey: None,
            formation: Formation::Loose,
            facing: None,
            together: false,
        }
    }

    /// The same order, in formation and together.
    #[must_use]
    pub fn in_formation(self, formation: Formation) -> Self {
        Self { formation, together: true, ..self }
    }

    fn target(&self) -> NavTarget {
        self.storey
            .map_or(NavTarget::Point(self.to), |storey| NavTarget::Place { place: self.to, storey })
    }

    /// The order for the agents at these places in its list.
    fn on_level(&self, numbers: &[usize], space: &LevelSpace) -> Order {
        let mut order =
            Order::new(navcircle::Place { point: space.to_level(self.to), storey: self.storey });
        order.facing = self.facing.map(|facing| space.vector_to_level(facing));
        (order.formation, order.together) = (self.formation.clone(), self.together);
        if let Formation::Places(places) = &mut order.formation {
            // The level may be a mirror image of the world.
            let [x, y] = [Vec2::X, Vec2::Y]
                .map(|axis| space.vector_to_level(space.plane.lift(axis, Vec3::ZERO)));
            let scaled =
                |place: &Point| Point::new(place.x, place.y * x.cross(y).signum()) * x.length();
            *places = numbers.iter().filter_map(|&number| places.get(number)).map(scaled).collect();
        }
        order
    }
}

/// The orders since the last step.
#[derive(Resource, Default)]
pub(crate) struct Orders(Vec<NavOrder>);

pub(crate) fn receive(order: On<NavOrder>, mut commands: Commands, mut orders: ResMut<Orders>) {
    for &agent in &order.agents {
        if let Ok(mut agent) = commands.get_entity(agent) {
            agent.try_insert(order.target());
        }
    }
    orders.0.push(order.event().clone());
}

/// Passes the orders on. If one is refused, its agents go to the place each by itself.
pub(crate) fn give(
    mut commands: Commands,
    navigation: Res<Navigation>,
    mut crowd: ResMut<NavCrowd>,
    mut orders: ResMut<Orders>,
    mut agents: Query<(&NavTarget, &mut NavState)>,
) {
    for order in orders.0.drain(..) {
        // One may have been given another target since.
        let member = |(number, &agent): (usize, &Entity)| {
            let (&target, state) = agents.get(agent).ok()?;
            Some((number, state.member.filter(|_| target == order.target())?))
        };
        let (numbers, ids): (Vec<_>, Vec<_>) =
            order.agents.iter().enumerate().filter_map(member).unzip();
        let Err(error) = crowd.0.order(&ids, &order.on_level(&numbers, &navigation.space())) else {
            continue;
        };
        for agent in numbers.into_iter().map(|number| order.agents[number]) {
            if let Ok((_, mut state)) = agents.get_mut(agent) {
                state.told.fail(&mut commands, agent, Failure::Refused(error.clone()));
            }
        }
    }
}

//! The components of an entity that walks.

use bevy_ecs::prelude::*;
use bevy_math::{Vec2, Vec3};
use bevy_reflect::Reflect;
use bevy_transform::components::Transform;
use navcircle::{Costs, MemberId, MemberOptions, MemberState};

use crate::LevelSpace;
use crate::events::Told;
use crate::target::Aim;

/// An entity that walks to its [`NavTarget`](crate::NavTarget), keeps off the walls and avoids
/// other agents. Lengths are in world units, whatever the entity's own scale.
///
/// Any field may be changed at any time. To teleport the agent, set its `Transform`.
///
/// ```
/// # use bevy_navcircle::NavAgent;
/// let ogre = NavAgent::new(14.0, 40.0).with_priority(1).with_turn_rate(3.0).rotating();
/// ```
#[derive(Component, Reflect, Clone, Debug, PartialEq)]
#[reflect(Component)]
#[require(Transform, NavState)]
#[non_exhaustive]
pub struct NavAgent {
    /// The radius of its disc or, with [`Links`](crate::Links), its half-width. Above 0.
    pub radius: f32,
    /// The greatest distance that it covers in a second. Above 0: to stop it, remove its target.
    pub speed: f32,
    /// The greatest change of velocity in a second. By default it is all but instant.
    pub acceleration: Option<f32>,
    /// The greatest change of heading in a second, in radians. By default it turns at once.
    pub turn_rate: Option<f32>,
    /// Makes it a vehicle, which drives on arcs no tighter than this and never sideways. Its
    /// `Transform` is its rear axle. Its first link reaches from there to its nose, and any others
    /// are trailers.
    pub turning_radius: Option<f32>,
    /// Gives a vehicle a reverse gear, in which each unit of length counts this many times.
    pub reverse_cost: Option<f32>,
    /// The greatest angle between two neighboring links, in radians.
    pub hinge_limit: Option<f32>,
    /// Agents give way to those of a higher priority.
    pub priority: i32,
    /// The doors and jumps that it may use, a bit each.
    pub keys: u64,
    /// What terrain costs it, from [`NavMap::costs`](navcircle::NavMap::costs).
    #[reflect(ignore, clone)]
    pub costs: Costs,
    /// The groups that it belongs to, a bit each. By default, the first.
    pub groups: u32,
    /// The groups that it avoids. By default, all.
    pub avoids: u32,
    /// Whether its `Transform` turns its [front](crate::LevelPlane) the way that it goes.
    pub rotates: bool,
    /// Whether the game moves its `Transform`, by [`NavState::velocity`].
    pub own_physics: bool,
    /// Whether it waits on a jump until the game [ends](navcircle::Crowd::end_jump) that.
    pub manual_jumps: bool,
}

impl NavAgent {
    /// An agent of this radius and speed.
    pub fn new(radius: f32, speed: f32) -> Self {
        let MemberOptions { priority, keys, costs, groups, avoids, own_physics, .. } =
            MemberOptions::new(radius.into(), speed.into());
        let (acceleration, turn_rate, rotates) = (None, None, false);
        Self {
            radius,
            speed,
            acceleration,
            turn_rate,
            turning_radius: None,
            reverse_cost: None,
            hinge_limit: None,
            priority,
            keys,
            costs,
            groups,
            avoids,
            rotates,
            own_physics,
            manual_jumps: false,
        }
    }

    /// Sets [`acceleration`](Self::acceleration).
    #[must_use]
    pub fn with_acceleration(self, acceleration: f32) -> Self {
        Self { acceleration: Some(acceleration), ..self }
    }

    /// Sets [`turn_rate`](Self::turn_rate).
    #[must_use]
    pub fn with_turn_rate(self, turn_rate: f32) -> Self {
        Self { turn_rate: Some(turn_rate), ..self }
    }

    /// Sets [`turning_radius`](Self::turning_radius).
    #[must_use]
    pub fn with_turning_radius(self, turning_radius: f32) -> Self {
        Self { turning_radius: Some(turning_radius), ..self }
    }

    /// Sets [`reverse_cost`](Self::reverse_cost).
    #[must_use]
    pub fn with_reverse(self, cost: f32) -> Self {
        Self { reverse_cost: Some(cost), ..self }
    }

    /// Sets [`hinge_limit`](Self::hinge_limit).
    #[must_use]
    pub fn with_hinge_limit(self, radians: f32) -> Self {
        Self { hinge_limit: Some(radians), ..self }
    }

    /// Sets [`priority`](Self::priority).
    #[must_use]
    pub fn with_priority(self, priority: i32) -> Self {
        Self { priority, ..self }
    }

    /// Sets [`keys`](Self::keys).
    #[must_use]
    pub fn with_keys(self, keys: u64) -> Self {
        Self { keys, ..self }
    }

    /// Sets [`costs`](Self::costs).
    #[must_use]
    pub fn with_costs(self, costs: Costs) -> Self {
        Self { costs, ..self }
    }

    /// Sets [`groups`](Self::groups) and [`avoids`](Self::avoids).
    #[must_use]
    pub fn with_groups(self, groups: u32, avoids: u32) -> Self {
        Self { groups, avoids, ..self }
    }

    /// Turns [`rotates`](Self::rotates) on.
    #[must_use]
    pub fn rotating(self) -> Self {
        Self { rotates: true, ..self }
    }

    /// Turns [`own_physics`](Self::own_physics) on.
    #[must_use]
    pub fn with_own_physics(self) -> Self {
        Self { own_physics: true, ..self }
    }

    pub(crate) fn options(&self, space: &LevelSpace) -> MemberOptions {
        let [radius, speed] = [self.radius, self.speed].map(|it| space.length_to_level(it));
        let mut options = MemberOptions::new(radius, speed);
        options.acceleration = self.acceleration.map(|it| space.length_to_level(it));
        options.turn_rate = self.turn_rate.map(f64::from);
        options.turning_radius = self.turning_radius.map(|it| space.length_to_level(it));
        options.reverse_cost = self.reverse_cost.map(f64::from);
        options.hinge_limit = self.hinge_limit.map(f64::from);
        (options.priority, options.keys) = (self.priority, self.keys);
        (options.groups, options.avoids) = (self.groups, self.avoids);
        options.costs = self.costs;
        (options.own_physics, options.manual_jumps) = (self.own_physics, self.manual_jumps);
        options
    }
}

/// How a [`NavAgent`] is getting on. Every agent has one, which the plugin keeps up to date.
#[derive(Component, Debug, Default)]
pub struct NavState {
    pub(crate) member: Option<MemberId>,
    pub(crate) status: Option<MemberState>,
    pub(crate) velocity: Vec3,
    /// Its translation in the plane when last seen or set. If that differs, the game has moved it.
    pub(crate) left_at: Vec2,
    /// The lengths of its links when last seen.
    pub(crate) body: Vec<f64>,
    /// The revision of the map on which the crowd refused it.
    pub(crate) refused_on: Option<u64>,
    pub(crate) aim: Aim,
    pub(crate) told: Told,
    /// Its member comes from a saved crowd, and has its place and its goal already.
    pub(crate) is_resumed: bool,
}

impl NavState {
    /// For an agent that is spawned to take over a member of a loaded [`NavCrowd`](crate::NavCrowd).
    pub fn of_member(id: MemberId) -> Self {
        Self { member: Some(id), is_resumed: true, ..Self::default() }
    }

    /// Its member of the [`NavCrowd`](crate::NavCrowd). None while it is on no level, or is refused.
    pub fn member(&self) -> Option<MemberId> {
        self.member
    }

    /// Moving, arrived, stuck or without a path. None while it is on no level, or is refused.
    pub fn status(&self) -> Option<MemberState> {
        self.status
    }

    /// Its velocity in the world. With [`own_physics`](NavAgent::own_physics), the one that the
    /// game should give it.
    pub fn velocity(&self) -> Vec3 {
        self.velocity
    }

    pub(crate) fn leave_crowd(&mut self) {
        (self.member, self.refused_on, self.is_resumed) = (None, None, false);
        (self.status, self.velocity, self.aim) = (None, Vec3::ZERO, Aim::Nothing);
    }
}

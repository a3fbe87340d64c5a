//! Keeping one crowd member for each agent, and moving the agent as that moves.

use std::collections::BTreeSet;
use std::ops::{Deref, DerefMut};

use bevy_ecs::prelude::*;
use bevy_time::Time;
use navcircle::limits::MAX_CROWD_STEP;
use navcircle::{Crowd, Error, Goal, Member, MemberId, MemberOptions, MemberState, NavMap, Place};

use crate::chain::Lengths;
use crate::events::Told;
use crate::poses::Poses;
use crate::storey::{NavStorey, Storeys, storey_of};
use crate::target::Aim;
use crate::{Failure, Links, NavAgent, NavState, Navigation};

/// The [`Crowd`] that moves the agents, in the level's coordinates: for its regions, for jumps that
/// the game ends, and for saving. Members come and go with their agents, so add none here.
///
/// One crowd serves every level in turn, so that an old member's id never names a new one.
#[derive(Resource, Debug)]
pub struct NavCrowd(pub(crate) Crowd);

impl Deref for NavCrowd {
    type Target = Crowd;

    fn deref(&self) -> &Crowd {
        &self.0
    }
}

impl DerefMut for NavCrowd {
    fn deref_mut(&mut self) -> &mut Crowd {
        &mut self.0
    }
}

impl NavCrowd {
    pub(crate) fn clear(&mut self, states: &mut Query<&mut NavState>) {
        states.iter_mut().for_each(|mut state| *state = NavState::default());
        self.keep_only(&BTreeSet::new());
    }

    fn keep_only(&mut self, kept: &BTreeSet<MemberId>) {
        let ids = self.0.members().map(Member::id);
        for id in ids.filter(|id| !kept.contains(id)).collect::<Vec<_>>() {
            self.0.remove(id).ok();
        }
    }

    /// Gives the agent's member these options and, if the game has `moved` it, this position. It
    /// gets a new member if it has none, or its old one cannot be changed so.
    fn admit(
        &mut self,
        map: &NavMap,
        state: &mut NavState,
        options: &MemberOptions,
        position: Place,
        moved: bool,
    ) -> Result<(), Error> {
        if let Some(id) = state.member {
            // One who is moved, and not sent to another storey, crosses the joins on its way.
            let own = self.0.member(id).map(Member::storey);
            let position = if position.storey == own { position.point.into() } else { position };
            let is_updated = self.0.set_options(map, id, options).is_ok()
                && (!moved || self.0.place(map, id, position).is_ok());
            if is_updated {
                return Ok(());
            }
            self.0.remove(id)?;
        }
        state.leave_crowd();
        state.member = Some(self.0.add(map, position, options, Goal::Stay)?);
        if state.told != Told::Arrived {
            state.told = Told::Nothing;
        }
        Ok(())
    }
}

/// Removes the members of agents that are despawned, disabled or agents no longer. Counting finds
/// them all, also in a schedule that does not run in every frame.
pub(crate) fn dismiss(
    mut crowd: ResMut<NavCrowd>,
    mut states: Query<(&mut NavState, Has<NavAgent>)>,
) {
    let mut count = 0;
    for (mut state, is_agent) in &mut states {
        match state.member {
            Some(id) if is_agent && crowd.0.member(id).is_some() => count += 1,
            Some(_) => state.leave_crowd(),
            None => {}
        }
    }
    if count != crowd.0.len() {
        crowd.keep_only(&states.iter().filter_map(|(state, _)| state.member).collect());
    }
}

/// Tells the crowd of agents that are new, changed, or moved by the game.
pub(crate) fn enroll(
    mut commands: Commands,
    navigation: Res<Navigation>,
    mut crowd: ResMut<NavCrowd>,
    mut agents: Query<(Entity, Ref<NavAgent>, &mut NavState, Option<&Links>)>,
    (lengths, poses, storeys): (Lengths, Poses, Storeys),
) {
    let (map, space) = (navigation.map(), navigation.space());
    for (entity, agent, mut state, links) in &mut agents {
        let Some(translation) = poses.translation(entity) else { continue };
        let at = space.plane.flatten(translation);
        let is_due = state.member.is_none() && state.refused_on != Some(map.revision());
        let body = || links.iter().flat_map(|links| lengths.of(links, &space));
        let is_reshaped = !body().eq(state.body.iter().copied());
        let storey = storey_of(&storeys, entity);
        let own = state.member.and_then(|id| crowd.0.member(id)).map(Member::storey);
        let moved = at != state.left_at || storey.zip(own).is_some_and(|(set, own)| set != own);
        if !(is_due || is_reshaped || moved || agent.is_changed()) {
            continue;
        }
        let Some((position, heading)) = poses.on_level(entity, &space) else { continue };
        let mut options = agent.options(&space);
        options.links.extend(body());
        let is_jointed = !options.links.is_empty() && agent.turning_radius.is_none();
        options.heading = heading.filter(|_| agent.rotates && !is_jointed);
        state.left_at = at;
        state.body.clone_from(&options.links);
        if !state.is_resumed
            && let Err(error) =
                crowd.admit(map, &mut state, &options, Place { point: position, storey }, moved)
        {
            state.refused_on = Some(map.revision());
            state.told.fail(&mut commands, entity, Failure::Refused(error));
        }
    }
}

pub(crate) fn step(
    navigation: Res<Navigation>,
    time: Res<Time>,
    mut crowd: ResMut<NavCrowd>,
) -> Result {
    Ok(crowd.0.step(navigation.map(), time.delta_secs_f64().min(MAX_CROWD_STEP))?)
}

/// Puts agents and their links where their members are, and tells of arrivals and failures.
pub(crate) fn show(
    mut commands: Commands,
    navigation: Res<Navigation>,
    crowd: Res<NavCrowd>,
    mut agents: Query<(Entity, &NavAgent, &mut NavState, Option<&Links>)>,
    (lengths, mut poses, storeys): (Lengths, Poses, Storeys),
) {
    let space = navigation.space();
    for (entity, agent, mut state, links) in &mut agents {
        let Some(member) = state.member.and_then(|id| crowd.0.member(id)) else { continue };
        let heading = agent.rotates.then(|| member.heading());
        if !agent.own_physics
            && let Some(translation) = poses.set(entity, &space, member.position(), heading)
        {
            state.left_at = space.plane.flatten(translation);
        }
        if let Some(links) = links {
            poses.lay(lengths.entities(links), &space, member.links());
        }
        if navigation.map().storeys().len() > 1 {
            let links = links.into_iter().flat_map(|links| lengths.entities(links));
            for (entity, storey) in
                [(entity, member.storey())].into_iter().chain(links.zip(member.storeys()))
            {
                if storey_of(&storeys, entity) != Some(storey) {
                    commands.entity(entity).try_insert(NavStorey(storey));
                }
            }
        }
        state.velocity = space.vector_to_world(member.velocity());
        state.status = Some(member.state());
        match (member.state(), state.aim) {
            (_, Aim::Nothing | Aim::Velocity) => {}
            (MemberState::Arrived, _) => state.told.arrive(&mut commands, entity),
            (MemberState::NoPath(why), _) => {
                state.told.fail(&mut commands, entity, Failure::NoPath(why));
            }
            // It has only stepped aside for someone.
            (_, Aim::Point | Aim::Path) if state.told == Told::Arrived => {}
            _ => state.told = Told::Nothing,
        }
    }
}

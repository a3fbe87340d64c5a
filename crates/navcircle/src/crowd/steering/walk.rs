//! One step of a disc: see where the route leads, heed the neighbors, stay out of the walls, move.

use super::arrival::review_arrival;
use super::following::{follow_route, turn_toward};
use super::wish::{get_past, make_room, take_stock};
use crate::crowd::avoiding::{Encounters, SoftLimits, guard_against_others, review_trade, survey};
use crate::crowd::space::{Lookout, Neighbors, Surroundings, is_single_file};
use crate::crowd::state::{Presence, Task};
use crate::crowd::tuning::{DECIDE_BEATS, DECIDE_SECONDS, DECIDE_STEPS, TOUCHING};
use crate::geometry::{HalfPlane, Segment, at_most, nearest_within};
use crate::{Member, Point};

/// One thread's working memory, on cache lines of its own.
#[derive(Clone, Debug, Default)]
#[repr(align(128))]
pub(crate) struct Scratch {
    pub neighbors: Neighbors,
    pub limits: SoftLimits,
    pub encounters: Vec<Encounters>,
    pub guards: Vec<HalfPlane>,
    pub joints: Vec<Point>,
    pub walls: Vec<Segment>,
}

/// Returns its new presence. `turn` counts the steps, from a start that differs among members.
#[inline]
pub(crate) fn walk(
    member: &mut Member,
    me: &Presence,
    turn: u32,
    scene: &Surroundings,
    scratch: &mut Scratch,
) -> Presence {
    let place = member.place();
    let speed =
        member.options.speed * member.pace.at(place, &member.options, scene.regions, scene.map);
    let period = (DECIDE_BEATS * member.options.beat()).min(DECIDE_SECONDS);
    let is_steered = member.options.turn_rate.is_some() || member.errand.task == Task::Steer;
    let steps =
        if is_steered { 1 } else { ((period / scene.seconds) as u32).clamp(1, DECIDE_STEPS) };
    let decides = turn.is_multiple_of(steps);
    if decides {
        let until_next = Surroundings { seconds: f64::from(steps) * scene.seconds, ..*scene };
        decide(member, me, speed, &until_next, scratch);
    }
    advance(member, me, speed, scene, scratch);
    if decides || me.is_resting() {
        return member.presence();
    }
    Presence {
        position: member.position,
        storey: member.storey as u8,
        velocity: member.velocity,
        ..*me
    }
}

/// Chooses its intent for the next `scene.seconds`.
fn decide(
    member: &mut Member,
    me: &Presence,
    speed: f64,
    scene: &Surroundings,
    scratch: &mut Scratch,
) {
    let radius = member.options.radius;
    heed_walls(member, me, (speed * scene.seconds).max(radius), scene, scratch);
    member.manner.confined = is_single_file(&scratch.guards, radius, scene.seconds);
    scratch.limits.clear();
    scratch.guards.iter().for_each(|&wall| scratch.limits.push(wall));
    if matches!(member.errand.task, Task::Steer | Task::Hold) {
        member.manner.intent = scratch.limits.compromise(member.errand.target, speed);
        return turn_toward(member, member.errand.target.unit(), scene.seconds);
    }
    let foresight = if me.is_resting() { 0.0 } else { speed * scene.options.horizon };
    let lookout = Lookout {
        least: TOUCHING * radius,
        guess: member.sight,
        most: foresight.max(2.0 * radius),
    };
    member.sight = scratch.neighbors.find(me, scene, lookout);
    let Scratch { neighbors, limits, encounters, .. } = scratch;
    let survey = survey(member, me, speed, scene, neighbors.nearest(), limits, encounters);
    review_trade(member, me, scratch.neighbors.nearest(), scene);
    if member.manner.trade.is_none() {
        review_arrival(member, &survey, scene);
    }
    let traffic = member.manner.recall(survey.traffic, scene.seconds / member.options.beat());
    let plain = follow_route(member, traffic, speed, scene, &mut scratch.neighbors.found);
    let wish = make_room(get_past(member, plain, &survey, scene), &survey, speed);
    member.manner.intent = scratch.limits.compromise(wish, speed);
    take_stock(member, plain, &survey, scene.seconds);
}

/// Starts the guards anew, with one for each wall within `gap` of its rim.
#[inline]
fn heed_walls(
    member: &mut Member,
    me: &Presence,
    gap: f64,
    scene: &Surroundings,
    scratch: &mut Scratch,
) {
    scratch.guards.clear();
    member.walls.limit(
        me,
        me.radius + gap,
        &member.options,
        scene,
        &mut scratch.walls,
        &mut scratch.guards,
    );
}

/// Moves as near to its intent as its acceleration and the guards allow.
#[inline]
fn advance(
    member: &mut Member,
    me: &Presence,
    speed: f64,
    scene: &Surroundings,
    scratch: &mut Scratch,
) {
    if member.manner.intent == Point::ZERO && member.velocity == Point::ZERO {
        return;
    }
    let stride = speed * scene.seconds;
    heed_walls(member, me, stride, scene, scratch);
    guard_against_others(me, stride, scene, &mut scratch.neighbors.found, &mut scratch.guards);
    let change = at_most(
        member.manner.intent - member.velocity,
        member.options.acceleration() * scene.seconds,
    );
    member.velocity = nearest_within(&scratch.guards, member.velocity + change, speed);
    if !member.options.own_physics {
        member.move_to(
            scene.map.carry(member.place(), member.position + member.velocity * scene.seconds),
        );
    }
    if member.options.turn_rate.is_none() && member.manner.course != Point::ZERO {
        // Leaning toward its course keeps a jostled member from spinning.
        member.facing = member.velocity + member.manner.course * (0.25 * speed);
    }
}

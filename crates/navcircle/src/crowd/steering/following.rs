//! The velocity that a disc would have on its route if it were alone.

use super::pursuit::{circle_round, cut_across, is_following, keep_pace};
use super::terrain::keep_to_cheap_ground;
use super::waypoints::{Habit, veer_to_own_side};
use super::{lanes, waypoints};
use crate::crowd::space::{Surroundings, Viewer};
use crate::crowd::state::{Request, Stage, Task, Traffic};
use crate::crowd::tuning::{CLOSE_UP, DELAYED, FAIR_PACE, FIDGET};
use crate::geometry::at_most;
use crate::random::Random;
use crate::{Member, Point};

#[inline]
pub(super) fn follow_route(
    member: &mut Member,
    traffic: Traffic,
    speed: f64,
    scene: &Surroundings,
    found: &mut Vec<u32>,
) -> Point {
    let beats = scene.seconds / member.options.beat();
    if member.errand.is_resting() {
        member.manner.course = Point::ZERO;
        turn_toward(member, facing_at_rest(member), scene.seconds);
        return Point::ZERO;
    }
    if let Some(trade) = member.manner.trade {
        (member.manner.course, member.route.look_in) = (trade.course(), 0.0);
        note_progress(member, member.progress.remaining, beats);
        return trade.course() * speed;
    }
    let speed = member.errand.squad.as_ref().map_or(speed, |squad| speed.min(squad.speed));
    let stride = speed * scene.seconds;
    member.route.look_in -= stride * (1.0 - 0.75 * member.manner.hindrance);
    if member.route.look_in <= 0.0 {
        look_along_route(member, traffic, stride, scene, found);
    }
    let offset = member.route.aim - member.position;
    let distance = offset.length();
    let course = if distance > 0.0 { offset * (1.0 / distance) } else { Point::ZERO };
    member.manner.course = course;
    note_progress(member, distance + member.route.after, beats);

    let follows = member.errand.task == Task::Pursue && is_following(member);
    let velocity = if follows {
        at_most(keep_pace(member, scene.seconds), speed)
    } else {
        course * approach_speed(member, speed, distance, scene.seconds)
    };
    let Some(turn_rate) = member.options.turn_rate else { return velocity };
    turn_toward(member, course, scene.seconds);
    // Any faster and it would circle round its aim.
    let tightest = 0.5 * turn_rate * distance / member.facing.cross(course).abs();
    member.facing * member.facing.dot(velocity).max(0.0).min(tightest)
}

/// As much of `speed` as overshoots neither the goal nor an aim that is `distance` away.
#[inline]
fn approach_speed(member: &Member, speed: f64, distance: f64, seconds: f64) -> f64 {
    let to_stop = member.progress.remaining.max(distance);
    let speed = speed.min(member.options.stoppable(to_stop, seconds)).min(distance / seconds);
    // Easing into its place, it asks for no more room than it will take.
    let eases = member.manner.insists() && member.route.is_on_last_leg();
    if eases { speed.min(CLOSE_UP * distance / member.options.beat()) } else { speed }
}

#[inline]
fn note_progress(member: &mut Member, remaining: f64, beats: f64) {
    let (radius, progress) = (member.options.radius, &mut member.progress);
    let pace = member.errand.squad.as_ref().and_then(|it| it.pace).unwrap_or(member.options.speed);
    // Neither the outer lane of a bend nor a wait for a route is the fault of others.
    let is_excused = member.request == Request::Route
        || member.route.march.is_some()
            && member.velocity.dot(member.manner.course) > FAIR_PACE * pace;
    let beats = if is_excused { 0.0 } else { beats };
    let gain = progress.note(member.position, remaining, radius, beats);
    if progress.has_stalled(member.options.beat()) {
        progress.give_up(radius);
    }
    // A fair pace loses it nothing, but the way back to where it has been is all loss.
    let made_good =
        if member.errand.stage == Stage::Going { gain / (FAIR_PACE * radius) } else { 0.0 };
    note_delay(member, beats - made_good);
}

/// Asks for another way each time that the beats lost have grown by enough.
#[inline]
pub(super) fn note_delay(member: &mut Member, beats: f64) {
    let before = member.progress.delay;
    member.progress.delay = (before + beats).max(0.0);
    if beats > 0.0 && (member.progress.delay / DELAYED) as u32 > (before / DELAYED) as u32 {
        member.ask(Request::Refresh);
    }
}

fn look_along_route(
    member: &mut Member,
    traffic: Traffic,
    stride: f64,
    scene: &Surroundings,
    found: &mut Vec<u32>,
) {
    let (barrier, radius) = (member.route.barrier.clone(), member.options.radius);
    let viewer = Viewer {
        barrier: barrier.as_deref().unwrap_or_default(),
        ..Viewer::new(scene.map, member)
    };
    let open_space = member.walls.open_space(member.position);
    member.route.veer = 0.0;
    if member.errand.task == Task::Pursue {
        cut_across(member, viewer);
    }
    if !lanes::look(member, viewer, scene, found) {
        // Someone may be standing on a waypoint.
        let crowding = member.progress.stalled.min(FIDGET) * member.manner.hindrance;
        let lane = Random::new(member.id.slot.into()).fraction();
        let habit = Habit { leeway: stride + radius * (1.0 + crowding), lane, traffic };
        let need = match waypoints::look(&mut member.route, viewer, habit) {
            _ if member.route.waypoints.is_empty() => Request::Detour,
            Request::None if member.route.is_running_out() => Request::Route,
            need => need,
        };
        member.ask(need);
        if traffic == Traffic::Oncoming && open_space <= 0.0 {
            member.route.veer = veer_to_own_side(member.route.aim, viewer);
        }
    }
    let mut stretch = open_space.max(radius);
    if !member.options.costs.is_none() {
        keep_to_cheap_ground(&mut member.route, viewer);
        stretch = stretch.min(2.0 * radius);
    }
    if member.errand.task == Task::Pursue {
        circle_round(member, viewer);
        stretch = radius;
    }
    let to_aim = member.position.distance(member.route.aim);
    member.route.look_in = stretch.min(0.5 * to_aim).min(to_aim - stride);
}

/// The way that its order says, or toward its target, or zero for any.
#[inline]
fn facing_at_rest(member: &Member) -> Point {
    let errand = &member.errand;
    match errand.squad.as_ref().and_then(|squad| squad.facing) {
        Some(facing) => facing,
        None if errand.task == Task::Pursue => {
            (errand.nearest(member.position) - member.position).unit()
        }
        None => Point::ZERO,
    }
}

#[inline]
pub(super) fn turn_toward(member: &mut Member, direction: Point, seconds: f64) {
    if direction == Point::ZERO {
        return;
    }
    member.facing = match member.options.turn_rate {
        Some(rate) if member.facing != Point::ZERO => {
            let most = rate * seconds;
            member.facing.rotated(member.facing.angle_to(direction).clamp(-most, most)).unit()
        }
        _ => direction,
    };
}

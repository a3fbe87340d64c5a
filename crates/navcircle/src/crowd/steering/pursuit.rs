//! Keeping up with a target that moves, and walking round one to a place.

use crate::crowd::space::{Ring, Surroundings, Viewer};
use crate::crowd::state::Request;
use crate::crowd::tuning::{
    CLOSE_UP, DISPLACED, ON_THE_SPOT, PACE_MEMORY, PITCH, STALE, UNDER_WAY,
};
use crate::geometry::at_most;
use crate::{Member, MemberState, Point};

/// Notes where the target has got to, and says whether it is within range.
#[inline]
pub(crate) fn track_target(member: &mut Member, scene: &Surroundings) -> bool {
    let (viewer, radius) = (Viewer::new(scene.map, member), member.options.radius);
    let was_in_range = member.state() == MemberState::Arrived;
    let errand = &mut member.errand;
    let quarry = errand.quarry.and_then(|id| scene.directory.index(id));
    if let Some(quarry) = quarry.map(|index| &scene.presences[index]) {
        (errand.target, errand.target_radius) = (quarry.position, quarry.radius);
        errand.storey = Some(quarry.storey.into());
        // One who only steps aside is not going anywhere.
        errand.target_velocity = if quarry.is_resting() { Point::ZERO } else { quarry.velocity };
    } else {
        let lately =
            at_most((errand.target - errand.seen_at) / scene.seconds, 4.0 * member.options.speed);
        let share = (scene.seconds / PACE_MEMORY).min(1.0);
        (errand.quarry, errand.target_velocity) =
            (None, errand.target_velocity.lerp(lately, share));
    }
    if errand.target_velocity.length() < 0.1 * UNDER_WAY * member.options.speed
        && errand.target == errand.seen_at
    {
        errand.target_velocity = Point::ZERO;
    }
    // Ground that the target gains is not ground that the member has lost.
    let moved = errand.target - std::mem::replace(&mut errand.seen_at, errand.target);
    if member.route.is_on_last_leg() {
        member.progress.behind -= moved.dot(member.manner.course);
    }
    errand.spot = errand.claimed().unwrap_or(errand.spot);

    let slack = match was_in_range {
        true => DISPLACED,
        false if is_following(member) => 0.5 * DISPLACED,
        false => ON_THE_SPOT,
    };
    let in_range = viewer.is_in_range(&member.errand, slack);
    // A lift takes a target away without moving it.
    let is_passed_over = !scene.map.is_flat()
        && member.errand.shortfall.is_none()
        && member.route.is_on_last_leg()
        && !viewer.is_level_with(member.errand.goal(scene.map));
    let drift = member.errand.target.distance(member.errand.planned_for);
    if in_range {
        member.errand.shortfall = None;
    } else if is_passed_over || drift > (STALE * member.progress.remaining).max(DISPLACED * radius)
    {
        member.ask(Request::Refresh);
    }
    in_range
}

/// Whether its target is moving off, or taking its place along.
#[inline]
pub(super) fn is_following(member: &Member) -> bool {
    let errand = &member.errand;
    let away = (errand.target - member.position).unit();
    let speed = if errand.claimed().is_some() {
        errand.target_velocity.length()
    } else {
        errand.target_velocity.dot(away)
    };
    speed > UNDER_WAY * member.options.speed
}

/// The velocity that closes up on a moving target and then matches its pace.
pub(super) fn keep_pace(member: &Member, seconds: f64) -> Point {
    let (errand, radius) = (&member.errand, member.options.radius);
    let course = member.manner.course;
    let closing_speed = |gap: f64| {
        let gently = gap / (CLOSE_UP * member.options.beat()).max(2.0 * seconds);
        gently.min(member.options.stoppable(gap.max(0.0), seconds))
    };
    if !member.route.is_on_last_leg() {
        let range = if errand.claimed().is_some() { 0.0 } else { errand.standing_range(radius) };
        let gap = member.progress.remaining + errand.planned_for.distance(errand.target) - range;
        return course * (errand.target_velocity.length() + closing_speed(gap.max(0.0)));
    }
    if let Some(place) = errand.claimed() {
        return errand.target_velocity + course * closing_speed(member.position.distance(place));
    }
    let range = errand.standing_range(radius);
    let gap = member.position.distance(errand.target) - range;
    course * (errand.target_velocity.dot(course) + closing_speed(gap)).max(0.0)
}

/// Heads straight for a target that has moved, or its place by that, if it is in sight.
pub(super) fn cut_across(member: &mut Member, viewer: Viewer) {
    let errand = &mut member.errand;
    let spot = errand.claimed().unwrap_or(errand.target);
    if errand.target != errand.planned_for
        && member.route.is_on_last_leg()
        && viewer.may_head_for(viewer.map.carry(errand.goal(viewer.map), spot))
    {
        (errand.planned_for, errand.end, errand.spot) = (errand.target, errand.target, spot);
        errand.shortfall = None;
        member.route.go_straight(spot);
    }
}

/// Bends its aim round the outside of those who stand by the target, until it is behind its place.
pub(super) fn circle_round(member: &mut Member, viewer: Viewer) {
    let (errand, here) = (&member.errand, member.position);
    let Some(place) = errand.claimed() else { return };
    let pitch = PITCH * member.options.radius;
    let ring = Ring { errand, distance: errand.range(member.options.radius) + pitch };
    let (level, behind) = (ring.nearest(here), ring.nearest(place));
    if level.distance(behind) < pitch {
        return;
    }
    let side = (here - errand.target).cross(place - errand.target).signum();
    let is_outside = here.distance(errand.nearest(here)) > ring.distance + pitch;
    let aim = if is_outside { behind } else { ring.step(level, side * pitch) };
    let route = &mut member.route;
    if (aim - here).dot(route.aim - here) > 0.0 && viewer.sees(aim) {
        route.after += here.distance(route.aim) - here.distance(aim);
        route.aim = aim;
    }
}

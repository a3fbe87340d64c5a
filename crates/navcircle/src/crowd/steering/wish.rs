//! Bending the velocity of the route to get past the neighbors, and learning from how that went.

use super::following::note_delay;
use crate::crowd::avoiding::Survey;
use crate::crowd::space::Surroundings;
use crate::crowd::state::Request;
use crate::crowd::tuning::{FIDGET, KEEP_RIGHT, PUSHED_BACK, PUSHED_FAR, RECONSIDER};
use crate::geometry::at_most;
use crate::random::Random;
use crate::{Member, Point};

/// Bends the `plain` velocity to get past the neighbors.
#[inline]
pub(super) fn get_past(
    member: &mut Member,
    plain: Point,
    survey: &Survey,
    scene: &Surroundings,
) -> Point {
    if let Some(toward) = survey.obstacle
        && survey.mate.is_none()
    {
        return skirt(member, toward, plain, scene.seconds / member.options.beat());
    }
    if !member.manner.insists() {
        member.manner.side = 0.0;
    } else if member.progress.still > FIDGET && !survey.is_queueing() {
        let spell = (member.progress.still * 0.5) as u64;
        let turn = Random::new(u64::from(member.id.slot) << 32 | spell).fraction() - 0.5;
        return plain.rotated(3.0 * turn);
    }
    // Near its goal it has no need to get past anyone.
    let need = (member.progress.remaining / (4.0 * member.options.radius)).min(1.0);
    let right = -plain.perp();
    let wish = plain + right * (KEEP_RIGHT * survey.head_on * need + member.route.veer);
    if survey.holding_back <= 0.0 || survey.mate.is_some() {
        return wish;
    }
    // Against traffic a queue sidles right, which turns a knot into a roundabout.
    wish.lerp(
        if member.manner.is_wary() { right * KEEP_RIGHT } else { Point::ZERO },
        survey.holding_back,
    )
}

/// Follows the edge of an obstacle, and tries the other way round when that gets nowhere.
fn skirt(member: &mut Member, toward: Point, plain: Point, beats: f64) -> Point {
    if member.manner.side == 0.0 {
        member.manner.side = if toward.cross(plain) > 0.0 { 1.0 } else { -1.0 };
    } else if member.progress.still_for_another(FIDGET, beats) {
        member.manner.side = -member.manner.side;
    }
    (toward.perp() * member.manner.side + toward * 0.2) * plain.length()
}

/// Puts getting off others, and out of a pusher's way, before the member's own `wish`.
#[inline]
pub(super) fn make_room(wish: Point, survey: &Survey, speed: f64) -> Point {
    let wish = survey.parting.map_or(wish, |parting| wish * 0.3 + at_most(parting, 1.0) * speed);
    let Some(push) = survey.push else { return wish };
    wish.lerp(push.aside * push.retreat.min(speed), (push.retreat / (0.3 * speed)).min(1.0))
}

/// Learns from how things stand.
#[inline]
pub(super) fn take_stock(member: &mut Member, plain: Point, survey: &Survey, seconds: f64) {
    let (beats, wanted) = (seconds / member.options.beat(), plain.length_squared());
    // Speeding up is no hindrance, so until it is held up this goes by its intent.
    let gained = if member.manner.insists() { member.velocity } else { member.manner.intent };
    let lost = if wanted > 0.0 { (1.0 - gained.dot(plain) / wanted).clamp(0.0, 1.0) } else { 0.0 };

    if survey.push.is_some() && is_far_back(member) {
        note_delay(member, PUSHED_BACK * beats);
    }
    member.manner.overlaps = survey.parting.is_some();
    member.manner.note_queue(survey.place_in_queue, beats);
    member.manner.note_hindrance(lost, survey.pressing, beats);
    let is_held = !member.errand.is_resting() && member.progress.still > 2.0;
    let in_vain = survey
        .push
        .is_some_and(|push| is_held && member.velocity.dot(push.away) < 0.2 * push.retreat);
    member.manner.note_push(survey.push.map(|push| push.claim), in_vain, beats);
    if is_held && member.progress.still_for_another(RECONSIDER, beats) && !survey.is_queueing() {
        member.ask(Request::Refresh);
    }
}

/// Whether it has given a long way in a passage for one, and still finds no room to step aside.
fn is_far_back(member: &Member) -> bool {
    let errand = &member.errand;
    let lost = if errand.is_resting() {
        member.position.distance(errand.spot)
    } else {
        member.progress.behind
    };
    member.manner.confined && errand.has_route() && lost > PUSHED_FAR * member.radius()
}

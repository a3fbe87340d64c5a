//! When a member comes to rest, and when it sets off again.

use super::pursuit::{is_following, track_target};
use crate::crowd::avoiding::Survey;
use crate::crowd::space::Surroundings;
use crate::crowd::state::{Ranks, Stage, Task};
use crate::crowd::tuning::{
    DISPLACED, FIDGET, MOST_REFUSALS, MOST_RETURNS, NESTLED, ON_THE_SPOT, PATIENCE, RESIGNED,
    ROUGHLY, STEPPED_ASIDE, STUCK_BEATS,
};
use crate::{Member, Point};

#[inline]
pub(super) fn review_arrival(member: &mut Member, survey: &Survey, scene: &Surroundings) {
    if !member.errand.has_route() {
        return;
    }
    let stage = if member.errand.task == Task::Pursue {
        member.party = member.errand.party();
        member.errand.is_away = !track_target(member, scene);
        stage_of_pursuit(member, survey)
    } else {
        let is_beneath = !(scene.map.is_flat() || member.errand.is_resting())
            && member.route.is_on_last_leg()
            && !scene
                .map
                .leads(member.place(), member.errand.place_near(member.errand.spot, scene.map));
        let stage = if is_beneath { member.errand.stage } else { stage_of_walk(member, survey) };
        member.errand.is_away = match stage {
            Stage::Going => true,
            Stage::Gathered => false,
            _ if stage == Stage::Arrived && !member.errand.is_resting() => false,
            _ => member.errand.is_away || !is_within(member, STEPPED_ASIDE),
        };
        stage
    };
    if stage != member.errand.stage {
        enter(member, stage);
    }
    if !member.errand.is_away {
        member.progress.to_recover = 0.0;
    }
}

fn stage_of_walk(member: &Member, survey: &Survey) -> Stage {
    let (errand, hindrance) = (&member.errand, member.manner.hindrance);
    let is_rough = has_rough_place(member);
    // In a tight formation each return displaces a neighbor, so each makes it easier to please.
    // Two places may even overlap, and then one has to make do with the other's rim.
    let most =
        if survey.is_contested && errand.returns > MOST_RETURNS { 2.0 / DISPLACED } else { 2.0 };
    let patience = (1.0 + 0.25 * f64::from(errand.returns.saturating_sub(1))).min(most);
    let leeway = (patience * if is_rough { ROUGHLY } else { DISPLACED }).min(STEPPED_ASIDE);
    let is_pushed = member.manner.borrowed.is_some();
    let is_taken = survey.occupant.or(survey.mate).is_some();
    match errand.stage {
        Stage::Arrived if is_pushed || is_within(member, leeway) => Stage::Arrived,
        Stage::Gathered if is_pushed || is_taken => Stage::Gathered,
        Stage::Arrived | Stage::Gathered => Stage::Returning,
        // Its party is packed too tightly for it to get through, even if that is in a narrow place.
        _ if is_rough && survey.mate.is_some() && member.progress.stalled > 2.0 * STUCK_BEATS => {
            Stage::Arrived
        }
        stage if !member.route.is_on_last_leg() => stage,
        _ if is_within(member, ON_THE_SPOT) => Stage::Arrived,
        _ if member.progress.stalled > FIDGET && is_within(member, 0.9 * leeway) => Stage::Arrived,
        _ if is_wedged(member) => Stage::Arrived,
        Stage::Returning if hindrance > 0.1 && is_within(member, 0.9 * leeway) => Stage::Arrived,
        // Nobody makes do with a doorway.
        stage if is_rough && member.manner.confined && !is_within(member, leeway) => stage,
        _ if is_rough
            && hindrance > PATIENCE
            && !member.manner.confined
            && is_within(member, leeway) =>
        {
            Stage::Arrived
        }
        _ if survey.occupant.is_some_and(|gap| gap < NESTLED * member.options.radius)
            || is_crowded_out(member, survey) =>
        {
            if is_rough {
                Stage::Arrived
            } else {
                Stage::Gathered
            }
        }
        stage => stage,
    }
}

fn stage_of_pursuit(member: &Member, survey: &Survey) -> Stage {
    let (errand, radius) = (&member.errand, member.options.radius);
    let has_moved = errand.target.distance(errand.planned_for) > ROUGHLY * radius;
    let is_pushed = member.manner.borrowed.is_some();
    let beyond_range =
        member.position.distance(errand.nearest(member.position)) - errand.range(radius);
    let is_settled = errand.claimed().is_none()
        || errand.returns > 0 && !errand.has_waiting_place(radius)
        || errand.stage == Stage::Arrived
        || is_within(member, DISPLACED)
        || member.progress.stalled > RESIGNED;
    match errand.stage {
        _ if is_following(member) => Stage::Going,
        _ if errand.has_waiting_place(radius) => {
            let has_room = if errand.is_resting() {
                is_pushed || is_within(member, 2.0 * ROUGHLY)
            } else {
                is_settled && is_within(member, STEPPED_ASIDE)
            };
            if has_room { Stage::Gathered } else { Stage::Going }
        }
        _ if !errand.is_away && is_settled && beyond_range <= 4.0 * ON_THE_SPOT * radius => {
            Stage::Arrived
        }
        Stage::Arrived if is_pushed => Stage::Arrived,
        Stage::Gathered if !has_moved && (is_pushed || survey.mate.is_some()) => Stage::Gathered,
        // It has got as near as there is a way to.
        Stage::Arrived if errand.shortfall.is_some() && is_within(member, ROUGHLY) => {
            Stage::Arrived
        }
        Stage::Going if errand.shortfall.is_some() && is_within(member, ON_THE_SPOT) => {
            Stage::Arrived
        }
        Stage::Going if errand.place.is_none() && is_crowded_out(member, survey) => Stage::Gathered,
        _ => Stage::Going,
    }
}

/// Whether its own party leaves it no way further.
fn is_crowded_out(member: &Member, survey: &Survey) -> bool {
    let Some(gap) = survey.mate.filter(|&gap| gap < member.radius()) else { return false };
    match member.errand.place {
        Some(_) => {
            has_rough_place(member) && !member.manner.confined && member.progress.stalled > RESIGNED
        }
        None => {
            gap < NESTLED * member.options.radius && member.manner.hindrance > PATIENCE
                || member.progress.stalled > FIDGET
        }
    }
}

/// Whether it covers its spot, and others have long kept it from getting right onto that.
fn is_wedged(member: &Member) -> bool {
    member.progress.still > 2.0 * STUCK_BEATS && is_within(member, ROUGHLY)
}

fn has_rough_place(member: &Member) -> bool {
    member.errand.task == Task::Reach
        && member.errand.claimed().is_some()
        && member.errand.ranks() == Ranks::Loose
}

#[inline]
fn is_within(member: &Member, radii: f64) -> bool {
    (member.errand.spot - member.position).length_squared()
        <= (radii * member.options.radius).powi(2)
}

fn enter(member: &mut Member, stage: Stage) {
    let is_waiting = stage == Stage::Gathered && member.errand.has_waiting_place(member.radius());
    if is_waiting || stage == Stage::Arrived && has_rough_place(member) {
        member.errand.place = Some(member.position - member.errand.target);
        member.errand.spot = member.position;
    }
    if stage == Stage::Arrived && member.errand.task != Task::Pursue && is_wedged(member) {
        member.errand.spot = member.position;
    }
    let errand = &mut member.errand;
    if errand.task == Task::Pursue && (errand.stage, stage) == (Stage::Arrived, Stage::Going) {
        // Where two push each other out of range in turn, there is room for only one.
        errand.returns = if errand.target_velocity == Point::ZERO {
            errand.returns.saturating_add(1)
        } else {
            0
        };
        if errand.returns > MOST_RETURNS && errand.is_closing {
            (errand.place, errand.returns, errand.refusals) = (None, 0, MOST_REFUSALS);
        }
    }
    errand.stage = stage;
    errand.returns = errand.returns.saturating_add(u8::from(stage == Stage::Returning));
    member.progress.restart();
    member.route.look_in = 0.0;
    if errand.is_resting() && (errand.task != Task::Pursue || errand.is_closing) {
        member.route.go_straight(errand.spot);
    }
    if stage == Stage::Gathered && errand.is_away {
        errand.planned_for = errand.target;
        member.progress.give_up(member.options.radius);
    }
}

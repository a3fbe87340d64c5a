//! Places for those who are sent to one point.
//!
//! When the first comes near, places are laid out for all. Those who are still far off only keep
//! theirs in store: whoever comes near takes the best of that store, which is on the far side.

use super::matching::pair_up;
use super::party::{Party, is_near, needs_place};
use crate::crowd::space::{Viewer, places_round, sorted_by_measure, walls_to_either_side};
use crate::crowd::state::{Ranks, Stage};
use crate::crowd::tuning::{DOORWAY, LOOK_COST, PITCH, ROOMY, SHUNNED};
use crate::{Agent, Member, Point};

pub(super) fn gather(party: &mut Party) {
    let places = party.members.iter().map(|&index| party.member(index));
    let formed =
        places.filter(|it| it.errand.ranks() != Ranks::Loose).filter_map(|it| it.errand.place);
    let reach = formed.map(Point::length).fold(party.extent(), f64::max);
    let comes_near = |it: &Member| !it.errand.is_closing && is_near(it, reach);
    party.keep_standing_places(|it| it.errand.stage == Stage::Arrived && needs_place(it));
    if !party.those(|it| needs_place(it) && (it.errand.is_closing || comes_near(it))).is_empty() {
        if *party.credit <= 0.0 {
            return;
        }
        lay_out(party);
    }
    let is_in_store = |it: &Member| {
        it.errand.ranks() == Ranks::Loose && it.errand.place.is_some() && !it.errand.is_closing
    };
    let (near, far): (Vec<_>, Vec<_>) =
        party.those(is_in_store).into_iter().partition(|&index| comes_near(party.member(index)));
    share_store(party, &near, &far);
    for index in party.those(comes_near) {
        let errand = &mut party.roster.members[index].errand;
        errand.is_closing = true;
        if let Some(place) = errand.claimed() {
            party.send_to(index, place);
        }
    }
}

/// Finds a place for each who has none: the free ones with the shortest walk from the goal.
fn lay_out(party: &mut Party) {
    let (needy, map) = (party.those(needs_place), party.ground.map);
    let first = party.member(needy[0]);
    let agent = Agent { radius: party.mean_radius(), ..first.options.agent() };
    let (pitch, end) = (PITCH * agent.radius, first.errand.end);
    let goal = first.errand.place_near(end, map);
    let origin = Viewer::of(map, map.nearest_place(goal, agent).unwrap_or(goal), agent);
    let roomy = (ROOMY * pitch).max(0.5 * party.extent());
    let mut walls = Vec::new();
    let weight = |place: Point| match walls_to_either_side(origin.at(place), roomy, &mut walls) {
        [None, _] => 1.0,
        [Some(wall), None] => (roomy / wall.distance(place)).powi(2).min(SHUNNED),
        [Some(_), Some(_)] => DOORWAY,
    };

    let awaited = party.those(|it| !it.errand.is_resting());
    let awaited = awaited.iter().map(|&index| &party.member(index).errand);
    let mut shunned: Vec<_> =
        awaited.filter_map(|it| Some((it.target + it.place?, 0.8 * pitch))).collect();
    let jumps = map.jumps().iter().flat_map(|jump| [jump.from, jump.to]);
    shunned.extend(jumps.map(|end| (end, 1.5 * pitch)));

    // Their way may end at a gap that is too narrow for them, which smaller members still need.
    let is_cut_off = party.member(needy[0]).errand.shortfall.is_some();
    if is_cut_off && walls_to_either_side(origin, pitch, &mut Vec::new())[1].is_some() {
        shunned.push((end, 1.5 * pitch));
    }

    let mut places = places_round(origin, pitch, weight).take(4 * party.members.len() + 64);
    for &index in &needy {
        let place = places.find(|&place| {
            *party.credit -= 3.0 * LOOK_COST;
            shunned.iter().all(|&(point, gap)| point.distance(place) > gap)
                && !party.is_taken(index, place)
        });
        let errand = &mut party.roster.members[index].errand;
        match place {
            Some(place) if errand.is_closing => party.send_to(index, place),
            Some(place) => errand.place = Some(place - errand.target),
            None => errand.refuse_place(),
        }
    }
}

/// Gives those who are `near` the places that the others will not have to pass.
///
/// Those are the nearest to a focus on the far rim. If they come from all sides, their directions
/// cancel out, and it is in the middle.
fn share_store(party: &mut Party, near: &[usize], far: &[usize]) {
    let Some(&first) = near.first() else { return };
    let target = party.member(first).errand.target;
    let all = || near.iter().chain(far).map(|&index| party.member(index));
    let store: Vec<Point> = all().filter_map(|it| Some(target + it.errand.place?)).collect();
    let count = store.len() as f64;
    let middle = store.iter().fold(Point::ZERO, |sum, &place| sum + place) / count;
    let approach = all().fold(Point::ZERO, |sum, it| sum + approach(it)) / count;
    let focus = middle + approach * (2.0 * party.extent());
    let mut store = sorted_by_measure(store.into_iter().map(|it| (it.distance(focus), it)));
    let positions: Vec<Point> = near.iter().map(|&index| party.member(index).position).collect();
    pair_up(&positions, &mut store[..near.len()]);
    for (&index, place) in near.iter().chain(far).zip(store) {
        party.roster.members[index].errand.place = Some(place - target);
    }
}

/// The direction in which it will come to the end of its route.
fn approach(member: &Member) -> Point {
    let route = &member.route;
    match &route.march {
        Some(march) => march.course.gates.last().map_or(Point::ZERO, |last| last.forward),
        None => {
            (member.errand.end - route.waypoints.get(1).map_or(member.position, |it| it.at)).unit()
        }
    }
}

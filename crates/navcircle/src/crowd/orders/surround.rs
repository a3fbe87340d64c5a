//! Places for those who pursue one target: along their range, each as near to its own side as is
//! free. Those for whom there is no room wait in rings behind.

use super::matching::pair_up;
use super::party::{Party, are_alike, is_near};
use crate::crowd::space::sorted_by_measure;
use crate::crowd::space::{Ring, Viewer};
use crate::crowd::state::Stage;
use crate::crowd::tuning::{
    DISPLACED, GIVE, LOOK_COST, MOST_REFUSALS, NEXT_RING, PITCH, RESIGNED, RING_PITCH, RING_PLACES,
    RINGS,
};
use crate::{Member, Point};

/// After this many have found no place of a kind in a round, the others do not look.
const MOST_MISSES: usize = 2;

/// The center and the radius of a place that is taken.
type Taken = (Point, f64);

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    InRange,
    Waiting,
}

pub(super) fn surround(party: &mut Party) {
    let (map, extent) = (party.ground.map, party.extent());
    let is_untouched = party.members.iter().all(|&index| party.member(index).errand.is_away);
    for &index in party.members {
        party.roster.edit(index, |member| {
            // Whatever kept it from its places is gone when the target moves, or all who stood round it.
            if member.errand.target_velocity != Point::ZERO
                || is_untouched && member.errand.is_resting()
            {
                member.errand.refusals = 0;
            }
            review_place(member, Viewer::new(map, member), extent);
        });
    }
    party.keep_standing_places(|it| {
        !it.errand.is_away
            && it.errand.stage == Stage::Arrived
            && it.errand.refusals < MOST_REFUSALS
    });

    let wants_place = |it: &Member| it.errand.place.is_none() || is_waiting(it);
    let needy =
        party.those(|it| it.errand.is_closing && it.errand.shortfall.is_none() && wants_place(it));
    let to_go = |member: &Member| member.position.distance(member.errand.target);
    let needy =
        sorted_by_measure(needy.into_iter().map(|index| (to_go(party.member(index)), index)));
    if needy.is_empty() {
        return;
    }
    let (mut taken, mut misses) = (taken_by(party, |_| true), [0, 0]);
    for index in needy {
        let kinds = if is_waiting(party.member(index)) { 1 } else { 2 };
        for (kind, misses) in
            [Kind::InRange, Kind::Waiting].into_iter().zip(&mut misses).take(kinds)
        {
            let has_given_up =
                kind == Kind::InRange && party.member(index).errand.refusals >= MOST_REFUSALS;
            if has_given_up || *misses == MOST_MISSES || *party.credit <= 0.0 {
                continue;
            }
            if let [place] = free_places(party, index, &taken, kind, 1)[..] {
                taken.push((place, party.member(index).radius()));
                party.send_to(index, place);
                break;
            }
            *misses += 1;
            if kind == Kind::InRange && *misses == 1 && close_ranks(party, index) {
                taken = taken_by(party, |_| true);
                break;
            }
        }
    }
}

/// Notes whether the member is near enough for a place, and takes away one that no longer serves.
fn review_place(member: &mut Member, viewer: Viewer, extent: f64) {
    let reach = member.errand.range(member.radius()) + 2.0 * extent;
    let gap = member.position.distance(member.errand.nearest(member.position));
    if gap > 2.0 * reach && !is_near(member, 2.0 * reach) {
        let errand = &mut member.errand;
        return (errand.place, errand.is_closing, errand.refusals) = (None, false, 0);
    }
    member.errand.is_closing |= is_near(member, reach);
    let Some(place) = member.errand.claimed() else { return };
    if member.errand.is_resting() {
        // One who has settled in range elsewhere gives its place up, and claims where it stands.
        if !member.errand.is_away && place.distance(member.position) > member.radius() {
            member.errand.place = None;
        }
        return;
    }
    let there = viewer.on(member.errand.place_near(place, viewer.map));
    if member.progress.stalled > 2.0 * RESIGNED {
        member.errand.refuse_place();
        member.progress.restart();
    } else if there.fits() && (is_waiting(member) || there.is_in_range(&member.errand, DISPLACED)) {
        return;
    }
    member.errand.place = None;
    member.ask_for_route();
}

fn is_waiting(member: &Member) -> bool {
    member.errand.has_waiting_place(member.radius())
}

/// The places near the party's target that pursuers have claimed, whatever they pursue.
fn taken_by(party: &Party, test: impl Fn(usize) -> bool) -> Vec<Taken> {
    let first = party.member(party.members[0]);
    let (errand, radius) = (&first.errand, first.radius());
    let reach = 2.0 * (errand.range(radius) + f64::from(RINGS) * PITCH * radius);
    let claims = party.pursuers.iter().filter_map(|&index| {
        let (member, place) = (party.member(index), party.member(index).errand.claimed()?);
        let is_near = member.party == first.party || place.distance(errand.nearest(place)) < reach;
        (is_near && test(index)).then_some((place, member.radius()))
    });
    claims.collect()
}

/// Makes room for one more by having its like shift along their ring, if the gaps that they have
/// left add up to a place. Says whether they did.
fn close_ranks(party: &mut Party, index: usize) -> bool {
    let newcomer = party.member(index);
    let mut peers = party
        .those(|it| it.errand.claimed().is_some() && !is_waiting(it) && are_alike(it, newcomer));
    let others =
        taken_by(party, |other| !peers.contains(&other) && !is_waiting(party.member(other)));
    peers.push(index);
    let mut places = free_places(party, index, &others, Kind::InRange, peers.len());
    if places.len() < peers.len() {
        return false;
    }
    let positions: Vec<Point> = peers.iter().map(|&peer| party.member(peer).position).collect();
    pair_up(&positions, &mut places);
    peers.into_iter().zip(places).for_each(|(peer, place)| party.send_to(peer, place));
    true
}

/// Up to `most` places for the member at `index`, the nearest first.
fn free_places(
    party: &mut Party,
    index: usize,
    taken: &[Taken],
    kind: Kind,
    most: usize,
) -> Vec<Point> {
    let member = party.member(index);
    let (viewer, radius) = (Viewer::new(party.ground.map, member), member.radius());
    let places = places_on_rings(member, taken, kind);
    *party.credit -= LOOK_COST * (1.0 + 0.1 * places.len() as f64);
    let slack = if kind == Kind::InRange { GIVE } else { f64::from(RINGS + 1) * PITCH };
    let is_free = |&place: &Point| {
        let is_clear =
            |&(other, size): &Taken| other.distance(place) > (1.0 - 0.5 * GIVE) * (radius + size);
        if !taken.iter().all(is_clear) || party.is_taken(index, place) {
            return false;
        }
        *party.credit -= LOOK_COST;
        let errand = &party.member(index).errand;
        let there = viewer.on(errand.place_near(place, viewer.map));
        // After two places that it could not get to, it takes only what it can walk straight to.
        there.fits()
            && there.is_in_range(errand, slack)
            && (errand.refusals < 2 || viewer.sees_place(there.place()))
    };
    places.into_iter().filter(is_free).take(most).collect()
}

fn places_on_rings(member: &Member, taken: &[Taken], kind: Kind) -> Vec<Point> {
    let (errand, here, radius) = (&member.errand, member.position, member.radius());
    let spare = errand.standing_range(radius) - radius - errand.target_radius;
    let pitch = radius * if kind == Kind::InRange { RING_PITCH } else { PITCH };
    let depth = |ring: u32| {
        pitch * if kind == Kind::InRange { f64::from(ring) } else { -f64::from(ring + 1) }
    };
    let mut places = Vec::new();
    for depth in (0..RINGS).map(depth).filter(|&depth| depth <= spare) {
        let ring = Ring { errand, distance: radius + errand.target_radius + spare - depth };
        let own = ring.nearest(here);
        // Counting from a place that is taken leaves few gaps that are too small to use.
        let first = taken.iter().map(|it| it.0).min_by_key(|it| it.distance(own).to_bits());
        let first = first.filter(|it| it.distance(own) < 0.5 * RING_PLACES as f64 * pitch);
        let cost = |place: Point| place.distance(own) + NEXT_RING * depth.abs();
        places
            .extend(ring.points(first.unwrap_or(own), pitch, RING_PLACES).map(|it| (cost(it), it)));
    }
    sorted_by_measure(places)
}

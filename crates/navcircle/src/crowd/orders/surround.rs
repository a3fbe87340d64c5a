//! Places for those who pursue one target: along their range, each as near to its own side as is free.

use super::party::{Party, is_near, needs_place};
use crate::crowd::space::{Ring, Viewer};
use crate::crowd::state::Stage;
use crate::crowd::tuning::{
    DISPLACED, GIVE, LOOK_COST, NEXT_RING, PITCH, RESIGNED, RING_PITCH, RING_PLACES, RINGS,
    WELL_IN_RANGE,
};
use crate::{Member, Point};

/// After this many have found no place in a round, the others do not look.
const MOST_MISSES: usize = 2;

pub(super) fn surround(party: &mut Party) {
    let (map, extent) = (party.ground.map, party.extent());
    let reach = |it: &Member| it.errand.range(it.radius()) + 2.0 * extent;
    for &index in party.members {
        party.roster.edit(index, |member| {
            let is_left_behind = member.position.distance(member.errand.nearest(member.position))
                > 2.0 * reach(member)
                && !is_near(member, 2.0 * reach(member));
            member.errand.is_closing =
                !is_left_behind && (member.errand.is_closing || is_near(member, reach(member)));
            let viewer = Viewer::new(map, member);
            let serves = |place| {
                viewer.at(place).fits()
                    && (is_waiting(member)
                        || viewer.at(place).is_in_range(&member.errand, DISPLACED))
            };
            if is_left_behind {
                (member.errand.place, member.errand.refusals) = (None, 0);
            } else if let Some(place) =
                member.errand.claimed().filter(|_| !member.errand.is_resting())
            {
                if member.progress.stalled > 2.0 * RESIGNED {
                    member.errand.refuse_place();
                } else if !serves(place) {
                    member.errand.place = None;
                } else {
                    return;
                }
                member.ask_for_route();
            }
        });
    }
    party.keep_standing_places(|it| !it.errand.is_away && it.errand.stage == Stage::Arrived);

    let mut needy = party.those(|it| {
        it.errand.is_closing && it.errand.shortfall.is_none() && (needs_place(it) || is_waiting(it))
    });
    needy.sort_by_key(|&index| {
        party.member(index).position.distance(party.member(index).errand.target).to_bits()
    });
    let claims = party.members.iter().map(|&index| party.member(index));
    let mut claims: Vec<_> =
        claims.filter_map(|it| Some((it.errand.claimed()?, it.radius()))).collect();
    let mut misses = [0, 0];
    for index in needy {
        let choices = if is_waiting(party.member(index)) { 1 } else { 2 };
        let place =
            misses.iter_mut().zip([true, false]).take(choices).find_map(|(misses, in_range)| {
                let may_look = *misses < MOST_MISSES && *party.credit > 0.0;
                let place = may_look.then(|| free_place(party, index, &claims, in_range))?;
                *misses += usize::from(place.is_none());
                place
            });
        if let Some(place) = place {
            claims.push((place, party.member(index).radius()));
            party.send_to(index, place);
        }
    }
}

fn is_waiting(member: &Member) -> bool {
    member.errand.has_waiting_place(member.radius())
}

/// The nearest place, in range or beyond, that is clear of all `claims`, which are centers and radii.
fn free_place(
    party: &mut Party,
    index: usize,
    claims: &[(Point, f64)],
    in_range: bool,
) -> Option<Point> {
    let member = party.member(index);
    let (viewer, errand) = (Viewer::new(party.ground.map, member), &member.errand);
    let (here, radius) = (member.position, member.radius());
    let pitch = RING_PITCH * radius;
    // Counting from a place that is taken leaves no gaps that are too small to use.
    let taken =
        claims.iter().map(|claim| claim.0).min_by_key(|place| place.distance(here).to_bits());
    let spare = errand.distance - (WELL_IN_RANGE * radius).min(errand.distance);
    let mut places = Vec::new();
    let depth = |ring: u32| {
        if in_range { f64::from(ring) * pitch } else { -f64::from(ring + 1) * PITCH * radius }
    };
    let pitch = if in_range { pitch } else { PITCH * radius };
    for depth in (0..RINGS).map(depth).filter(|&depth| depth <= spare) {
        let ring = Ring { errand, distance: radius + errand.target_radius + spare - depth };
        let own = ring.nearest(here);
        let is_close =
            |&taken: &Point| ring.nearest(taken).distance(own) < 0.5 * RING_PLACES as f64 * pitch;
        let points = ring.points(taken.filter(is_close).unwrap_or(own), pitch, RING_PLACES);
        let cost = |place: Point| (place.distance(own) + NEXT_RING * depth.abs()).to_bits();
        places.extend(points.map(|place| (cost(place), place)));
    }
    places.sort_by_key(|place| place.0);
    *party.credit -= LOOK_COST + 0.1 * LOOK_COST * places.len() as f64;
    places.into_iter().map(|place| place.1).find(|&place| {
        let is_clear = |&(other, size): &(Point, f64)| {
            other.distance(place) > (1.0 - 0.5 * GIVE) * (radius + size)
        };
        if !claims.iter().all(is_clear) || party.is_taken(index, place) {
            return false;
        }
        *party.credit -= LOOK_COST;
        let errand = &party.member(index).errand;
        // After one place that it could not get to, it takes only what it can walk straight to.
        viewer.at(place).fits()
            && viewer
                .at(place)
                .is_in_range(errand, if in_range { GIVE } else { f64::from(RINGS + 1) * PITCH })
            && (errand.refusals == 0 || viewer.sees(place))
    })
}

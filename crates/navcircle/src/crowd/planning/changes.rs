//! What a change to the map does to the members: it pushes some out, and spoils some routes.

use std::cell::LazyCell;

use crate::crowd::bodies::need_after;
use crate::crowd::space::{Grid, Viewer, places_round, refuge, uncovered};
use crate::crowd::state::{Request, Roster, Route};
use crate::crowd::tuning::{RING_PITCH, SLIGHT_GAIN};
use crate::geometry::Segment;
use crate::{Bounds, Change, Jump, Member, NavMap, Place, Point};

/// The most places that are tried for one who is pushed out, beside one for each other who is.
const PLACES_TRIED: usize = 256;

/// Asks for the routes that the changes since `revision` touch or could shorten. Returns the
/// members that they may have left no room.
pub(crate) fn notice_changes(
    map: &NavMap,
    revision: Option<u64>,
    roster: &mut Roster,
) -> Vec<usize> {
    let changes: Option<Vec<Change>> =
        revision.and_then(|it| map.changes_since(it)).map(Iterator::collect);
    let (mut covered, mut gains) = (Vec::new(), Vec::new());
    for index in 0..roster.members.len() {
        if roster.members[index].storey() >= map.storeys().len() {
            // It was on another map.
            roster.edit(index, |member| member.storey = 0);
        }
        let member = &roster.members[index];
        let (is_near, request) = match &changes {
            _ if member.train.is_some() => (true, need_after(member, changes.as_deref())),
            None if member.errand.is_resting() && member.errand.shortfall.is_none() => {
                (true, Request::None)
            }
            None => (true, Request::Route),
            Some(changes) => {
                let is_near = |change: &Change| {
                    member.walls.reaches(change.bounds)
                        || change.bounds.distance_squared(member.position) < member.radius().powi(2)
                };
                let needs = changes.iter().enumerate().map(|(number, change)| {
                    need(member, change, || most_gain(map, member, (number, change), &mut gains))
                });
                (changes.iter().any(is_near), needs.max().unwrap_or_default())
            }
        };
        if is_near && !Viewer::new(map, member).fits() {
            covered.push(index);
        }
        roster.edit(index, |member| {
            if member.errand.has_route() || member.train.is_some() {
                member.ask(request);
            }
            if !member.options.costs.is_none() {
                member.pace = Default::default();
            }
            if is_near {
                member.route.look_in = 0.0;
                // One who is covered still has to remember which side of them it was on.
                if covered.last() != Some(&index) {
                    member.walls.forget();
                }
            }
        });
    }
    covered
}

/// What a change calls for. `most_gain` is how much it could shorten any way by.
fn need(member: &Member, change: &Change, most_gain: impl FnOnce() -> f64) -> Request {
    let (errand, bounds) = (&member.errand, change.bounds.grown(member.radius()));
    let was_covered = errand.end != errand.target && bounds.distance_squared(errand.target) == 0.0;
    if change.opens && (errand.shortfall.is_some() || was_covered && errand.claimed().is_none()) {
        return Request::Refresh;
    }
    if !errand.has_route() || errand.is_resting() {
        return Request::None;
    }
    if touches(member.position, &member.route, bounds) {
        return if change.opens { Request::Refresh } else { Request::Route };
    }
    let by_way_of = |from: Point| {
        bounds.distance_squared(from).sqrt() + bounds.distance_squared(errand.spot).sqrt()
    };
    let (remaining, slight) = (member.progress.remaining, SLIGHT_GAIN * member.progress.remaining);
    let [least, most] = member.options.costs.range();
    let matters = match change.opens {
        // Cheap terrain may be worth a way that is longer.
        true if least < most => by_way_of(member.position) * least < remaining * most,
        true => by_way_of(member.position) < remaining - slight && most_gain() > slight,
        // The part that it does not hold may lead through there.
        false => {
            member.route.horizon().is_some_and(|(last, after)| by_way_of(last) < after)
                && most_gain() > slight
        }
    };
    if matters { Request::Refresh } else { Request::None }
}

fn touches(from: Point, route: &Route, bounds: Bounds) -> bool {
    let (mut last, reach) = (from, 0.5 * bounds.size().length());
    route.points().any(|next| {
        let leg = Segment::new(std::mem::replace(&mut last, next), next);
        leg.bounds().overlaps(&bounds) && leg.distance_squared(bounds.center()) <= reach * reach
    })
}

/// A change with a clear way all round it, and no jump in it, alters no way by more than half of
/// that round. `known` holds the answers so far.
fn most_gain(
    map: &NavMap,
    member: &Member,
    (number, change): (usize, &Change),
    known: &mut Vec<((usize, crate::Agent), f64)>,
) -> f64 {
    let key = (number, member.options.agent());
    if let Some(&(_, gain)) = known.iter().rev().take(16).find(|entry| entry.0 == key) {
        return gain;
    }
    let round @ Bounds { min, max } = change.bounds.grown(1.01 * member.radius());
    let corners = [min, Point::new(max.x, min.y), max, Point::new(min.x, max.y), min];
    let mut ends = map.jumps().iter().flat_map(Jump::bounds);
    let is_island = map.is_flat()
        && corners.windows(2).all(|side| map.sweep(side[0], side[1], key.1).is_none())
        && ends.all(|end| !round.overlaps(&end));
    let gain = if is_island { round.size().x.max(round.size().y) } else { f64::MAX };
    known.push((key, gain));
    gain
}

/// Moves the `covered` members out of the walls, and discs to where nobody else is.
pub(crate) fn push_out(map: &NavMap, roster: &mut Roster, grid: &Grid, covered: &[usize]) {
    let members = || covered.iter().map(|&index| &roster.members[index]);
    let bare = LazyCell::new(|| uncovered(map, members()));
    let refuges: Vec<Option<Place>> = members()
        .map(|member| refuge(member, member.options.agent(), map, || bare.as_ref().unwrap_or(map)))
        .collect();
    let mut found = Vec::new();
    for (done, (&index, refuge)) in covered.iter().zip(refuges).enumerate() {
        let (me, member) = (roster.presences[index], &roster.members[index]);
        let is_free = |&place: &Place| {
            let standing =
                grid.near(place.point, me.radius, &mut found).iter().map(|&other| other as usize);
            let others = standing
                .filter(|other| covered.binary_search(other).is_err())
                .chain(covered[..done].iter().copied());
            others
                .map(|other| &roster.presences[other])
                .all(|other| !other.is_in_the_way(&me, place, map))
        };
        let place = refuge.filter(|_| member.train.is_none()).and_then(|refuge| {
            let places =
                places_round(Viewer::new(map, member).on(refuge), RING_PITCH * me.radius, |_| 1.0)
                    .map(|point| map.carry(refuge, point));
            places.take(PLACES_TRIED + covered.len()).find(is_free)
        });
        roster.edit(index, |member| {
            member.move_to(place.or(refuge).unwrap_or(member.place()));
            member.walls.forget();
        });
    }
}

//! Planning for one disc: to its goal, to its place, or back to its route.

use std::sync::Arc;

use super::barriers::{Barred, go_round};
use super::finder::{Finder, Ground};
use crate::crowd::space::{Ring, Viewer};
use crate::crowd::state::{Errand, Ranks, Request, Roster, Stage, Task};
use crate::crowd::tuning::{
    LONGEST_DETOUR, LOOK_COST, RECONSIDER, RING_PITCH, RING_PLACES, SLIGHT_GAIN,
};
use crate::{Member, NavMap, NoPath, Path, Place};

/// What a search for a goal has found, beside the finder's path.
pub(super) struct Way {
    /// Why the path ends short of the goal, if it does.
    pub shortfall: Option<NoPath>,
    /// The members that the path goes round, if there are any.
    pub barred: Option<Barred>,
}

/// Searches from the viewer toward the goal of the member at `index`.
pub(super) fn find_way(
    finder: &mut Finder,
    ground: Ground,
    roster: &Roster,
    index: usize,
    viewer: Viewer,
) -> Way {
    let (errand, Viewer { map, agent, .. }) = (&roster.members[index].errand, viewer);
    let (position, goal) = (viewer.place(), errand.goal(map));
    let end = destination(errand, viewer, &mut finder.spent);
    let reason = finder.find(map, position, end, agent).err();
    if reason.is_some() {
        finder.find_toward(map, position, goal, agent);
    }
    let end = finder.path.end_place();
    let is_there = match errand.task {
        Task::Pursue => viewer.on(end).is_in_range(errand, 0.01),
        _ => end.point.distance(goal.point) <= 1.01 * agent.radius && map.leads(end, goal),
    };
    let shortfall = (!is_there).then_some(reason.unwrap_or(NoPath::GoalBlocked));
    Way { shortfall, barred: go_round(finder, ground, roster, index, agent) }
}

/// The point to search for. That is the target itself where it is on the floor, since a pursuit
/// stops on the way once it is in range. A building is walked up to on the viewer's own side, as is
/// what it need not see.
fn destination(errand: &Errand, viewer: Viewer, spent: &mut f64) -> Place {
    let (target, radius) = (errand.goal(viewer.map), viewer.agent.radius);
    let nearest = viewer.map.nearest_place(target, viewer.agent).unwrap_or(target);
    let is_solid = errand.outline.is_some() || nearest.point.distance(target.point) > 2.0 * radius;
    let (map, range) = (viewer.map, errand.standing_range(radius));
    if errand.task != Task::Pursue || !is_solid && errand.needs_sight {
        // The way to a target across a river may lead far from where it can be shot at.
        let bank = (errand.task == Task::Pursue && map.has_see_through())
            .then(|| map.path_into_range(viewer.place(), target, range, true, viewer.agent).ok());
        return bank.flatten().map_or(nearest, |path| path.end_place());
    }
    let least =
        if errand.outline.is_some() { 0.0 } else { 1.01 * nearest.point.distance(target.point) };
    let ring = Ring { errand, distance: range.max(least) };
    let pitch = (0.25 * RING_PITCH * radius).max(4.0 * ring.distance / RING_PLACES as f64);
    let serves = |&place: &Place| {
        *spent += LOOK_COST;
        (is_solid || viewer.sees_place(place))
            && viewer.on(place).fits()
            && (range < least || viewer.on(place).is_in_range(errand, 0.01))
    };
    ring.points(viewer.position, pitch, RING_PLACES)
        .map(|point| viewer.map.carry(target, point))
        .find(serves)
        .unwrap_or(nearest)
}

/// Notes that a search has led to `end`. Says whether the member is to take that way: one who is
/// gathering there already, whose march is as good, or who is going round a jam, carries on.
pub(super) fn accept(member: &mut Member, way: &Way, place: Place, length: f64) -> bool {
    let end = place.point;
    let (errand, radius) = (&mut member.errand, member.options.radius);
    let has_moved = errand.end.distance(end) > radius
        || errand.end_storey.is_some_and(|it| Some(it) != place.short());
    let is_due = std::mem::take(&mut member.request) < Request::Detour;
    let is_march_as_good =
        member.route.march.is_some() && length > (1.0 - SLIGHT_GAIN) * member.progress.remaining;
    let is_going_round = member.route.barrier.is_some() && member.progress.still < RECONSIDER;
    let is_no_better = way.barred.is_none() && (is_march_as_good || is_going_round);
    errand.shortfall = way.shortfall;
    if !has_moved && (errand.claimed().is_some() || is_due && is_no_better) {
        return false;
    }
    (errand.planned_for, errand.end, errand.spot) = (errand.target, end, end);
    errand.end_storey = place.short();
    if has_moved && errand.task == Task::Reach {
        errand.place = errand.place.filter(|_| errand.ranks() != Ranks::Loose);
        (errand.is_closing, errand.refusals, errand.stage) = (false, 0, Stage::Going);
    }
    member.progress.remaining = length;
    set_out(member, way.barred.as_ref());
    true
}

fn set_out(member: &mut Member, barred: Option<&Barred>) {
    member.route.barrier = barred.map(|barred| Arc::clone(&barred.barrier));
    member.progress.rebase();
    if barred.is_some() {
        member.progress.delay = 0.0;
    }
}

/// Gives the member the path that was found from where it stands.
pub(super) fn take_way(member: &mut Member, way: &Way, path: &Path) {
    if accept(member, way, path.end_place(), path.length()) {
        member.route.replace(path);
    }
}

/// Plans to the place that a member has claimed. If there is none, or it is out of reach or far
/// round a wall, says so: it then has to make for the goal itself.
pub(super) fn plan_to_place(
    finder: &mut Finder,
    ground: Ground,
    roster: &mut Roster,
    index: usize,
) -> bool {
    let member = &roster.members[index];
    let Some(place) = member.errand.claimed() else { return false };
    let (from, agent) = (member.position, member.options.agent());
    let slack = 3.0 * place.distance(member.errand.end) + LONGEST_DETOUR * agent.radius;
    let longest = member.progress.remaining.max(from.distance(place)) + slack;
    let is_found = finder
        .find(ground.map, member.place(), member.errand.place_near(place, ground.map), agent)
        .is_ok()
        && finder.path.length() < longest;
    let barred = is_found.then(|| go_round(finder, ground, roster, index, agent)).flatten();
    roster.edit(index, |member| {
        if is_found {
            (member.request, member.errand.planned_for) = (Request::None, member.errand.target);
            set_out(member, barred.as_ref());
            member.route.replace(&finder.path);
        } else {
            member.errand.refuse_place();
            member.request = Request::Route;
        }
    });
    is_found
}

/// Leads a member back to its route: a short search, where a whole route would be a long one.
/// Says whether that will do.
pub(super) fn plan_detour(finder: &mut Finder, map: &NavMap, member: &mut Member) -> bool {
    let (from, agent) = (member.place(), member.options.agent());
    let is_given = member.errand.task == Task::Follow;
    member.request = Request::Route;
    let Some(to) = member.route.rejoin_at() else { return false };
    let to = if to.storey.is_some() { to } else { member.errand.place_near(to.point, map) };
    match finder.find(map, from, to, agent) {
        Ok(()) if is_given => {}
        Ok(())
            if finder.path.length()
                < from.point.distance(to.point) + LONGEST_DETOUR * agent.radius => {}
        Err(reason) if is_given => {
            finder.find_toward(map, from, to, agent);
            if member.route.is_on_last_leg() {
                member.errand.planned(finder.path.end_place(), agent.radius, reason);
            }
        }
        _ => return false,
    }
    member.request = Request::None;
    member.route.lead_in(&finder.path);
    true
}

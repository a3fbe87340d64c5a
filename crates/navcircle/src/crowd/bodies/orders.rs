//! From a body's goal to its way.

use super::placing::{find_room, others_near};
use super::train::{Dealings, Jump, Orders, Stretch, Train, capsules, planner, set_way};
use super::tuning::{GOAL_POSES, LONG_PATIENCE, STEERING_POSES, STEERING_SLACK, TRAFFIC_POSES};
use crate::body::{self, Capsule, Course, Ribbon, Room, Way};
use crate::crowd::planning::spots_round;
use crate::crowd::state::{Request, Roster, Stage, Task};
use crate::crowd::tuning::ROUND;
use crate::geometry::Storey;
use crate::limits::MAX_POSES;
use crate::map::Change;
use crate::{Goal, Member, NavMap, NoPath, Path, Piece, Place, Point, Pose};

/// Keeps what only a body needs of a goal that the member has just begun on.
pub(crate) fn note_goal(member: &mut Member, goal: &Goal) {
    let Some(train) = &mut member.train else { return };
    train.orders = Orders::default();
    train.dealings = Dealings::default();
    match goal.plain() {
        Goal::Pose(pose) => train.orders.heading = pose.heading.map(Point::unit),
        Goal::Path(path) => train.orders.given = stretches(path, 1e-6 * member.options.radius),
        _ => {}
    }
    member.ask(Request::Route);
}

impl Train {
    /// Whether the goal asks for the heading that it is bound for already.
    pub fn faces_as(&self, goal: &Goal) -> bool {
        match goal.plain() {
            Goal::Pose(pose) => self.orders.heading == pose.heading.map(Point::unit),
            Goal::Point(_) => self.orders.heading.is_none(),
            _ => true,
        }
    }
}

fn stretches(path: &Path, least: f64) -> Vec<Stretch> {
    let (mut stretches, mut first) = (Vec::new(), 0);
    for (index, piece) in path.pieces().iter().map(Some).chain([None]).enumerate() {
        let jump = match piece {
            Some(&Piece::Jump { to, cost, .. }) => Some(Jump {
                exit: to,
                storey: Some(path.storey_of(index + 1) as Storey),
                toll: cost,
            }),
            Some(_) => continue,
            None => None,
        };
        stretches.push(Stretch { course: Course::along_part(path, first..index, least), jump });
        first = index + 1;
    }
    stretches.reverse();
    stretches
}

/// What these changes to the map call for.
pub(crate) fn need_after(member: &Member, changes: Option<&[Change]>) -> Request {
    let (Some(train), Some(changes)) = (&member.train, changes) else { return Request::Route };
    let mut swaths = Vec::new();
    train.way.sweep(
        train.at,
        train.way.length(),
        &member.options.links,
        member.radius(),
        &mut swaths,
    );
    let floor = || swaths.iter().map(|swath| swath.capsule).chain(capsules(member));
    let need = |change: &Change| {
        // The corner that a link cuts is within a link of where it is swept.
        let slack = 0.1 * member.options.links.iter().copied().fold(0.0, f64::max);
        let (bounds, reach) =
            (change.bounds.grown(slack), 0.5 * change.bounds.size().length() + slack);
        let touches = |it: Capsule| {
            it.bounds().overlaps(&bounds)
                && it.spine.distance_squared(bounds.center()).sqrt() < reach + it.radius
        };
        let by_way_of =
            [member.position, member.errand.spot].map(|end| bounds.distance_squared(end).sqrt());
        match change.opens {
            _ if !train.has_room => Request::Route,
            // A whole search that was in vain is too dear to repeat at each change.
            true if member.errand.shortfall == Some(NoPath::SearchLimit) => Request::Refresh,
            true if member.errand.shortfall.is_some() => Request::Route,
            true if by_way_of[0] + by_way_of[1] < train.remaining() => Request::Refresh,
            _ if floor().any(touches) => Request::Route,
            _ => Request::None,
        }
    };
    changes.iter().map(need).max().unwrap_or_default()
}

/// Does for a body what it cannot do in the middle of a step. Says whether it was put elsewhere.
pub(crate) fn serve(roster: &mut Roster, index: usize, map: &NavMap, is_round: bool) -> bool {
    let member = &roster.members[index];
    let Some(train) = &member.train else { return false };
    let may_retry = is_round && train.dealings.retry_in <= 0.0;
    let is_at_the_end = train.remaining() == 0.0;
    let is_hemmed_in = train.dealings.waited > 2.0 * LONG_PATIENCE;
    let is_at_a_jump = is_at_the_end && train.orders.is_planned && member.request != Request::Route;
    if let Some(crossing) = member.crossing.filter(|_| member.is_in_the_games_hands()) {
        return member.may_land() && take_jump(roster, index, map, crossing.landing());
    }
    if let Some(Jump { exit, storey, toll }) = train.orders.jump.filter(|_| is_at_a_jump) {
        let exit = Place::new(exit, storey);
        let may_land = roster.edit(index, |member| {
            member.board(map, [member.place(), exit]);
            member.may_land()
        });
        return may_land && toll <= 0.0 && take_jump(roster, index, map, exit);
    }
    let budget = match member.request {
        _ if !train.has_room && may_retry => GOAL_POSES,
        Request::Route if member.options.turning_radius.is_some() => MAX_POSES,
        Request::Route => GOAL_POSES,
        _ if !train.has_room => return false,
        _ if train.dealings.is_leaving && (is_at_the_end || is_hemmed_in) => GOAL_POSES,
        _ if train.dealings.is_leaving => return false,
        _ if member.errand.task == Task::Steer && must_steer(member, train, is_round) => {
            STEERING_POSES
        }
        Request::Refresh if may_retry => TRAFFIC_POSES,
        _ => return false,
    };
    let refitted = (train.checked != Some(map.revision()) || !train.has_room)
        .then(|| find_room(member, train, map, &roster.members));
    roster.edit(index, |member| {
        let before = member.joints()[0];
        let has_room = !matches!(refitted, Some(None));
        if let Some(Some(way)) = refitted {
            Train::settle(member, way, map);
            member.errand.shortfall = None;
        }
        if has_room {
            plan(member, map, budget)
        } else {
            give_up(member)
        }
        member.request = Request::None;
        member.joints()[0].distance(before) > 1e-6 * member.radius()
    })
}

fn must_steer(member: &Member, train: &Train, is_round: bool) -> bool {
    let way = member.errand.target.unit();
    let is_turned = train.orders.heading.is_none_or(|before| before.distance(way) > STEERING_SLACK);
    way != Point::ZERO
        && (is_turned || is_round && train.remaining() < 0.5 * steering_range(member))
}

fn steering_range(member: &Member) -> f64 {
    let options = &member.options;
    4.0 * ROUND * options.speed + options.speed * options.speed / options.acceleration()
}

fn give_up(member: &mut Member) {
    let Some(train) = &mut member.train else { return };
    train.has_room = false;
    train.dealings.note_try();
    let way = train.way.parked(train.at, &member.options.links);
    set_way(member, way);
    member.train.iter_mut().for_each(|train| train.orders.is_planned = false);
    member.errand.shortfall = Some(NoPath::StartBlocked);
}

/// Lays the member's ribbon from where it lies, along the game's own path or to where it is bound.
fn lay_ribbon(member: &mut Member, goal: Option<&body::Goal>, map: &NavMap) {
    let (start, options) = (member.place(), &member.options);
    let Some(train) = member.train.as_mut().filter(|_| !map.is_flat()) else { return };
    let reach = options.links.iter().copied().fold(0.0, f64::max);
    let wide =
        Point::new(options.radius, 0.5 * reach).length().max(options.turning_radius.unwrap_or(0.0));
    let mut ribbon = Ribbon::through(train.places().chain([start]), wide);
    let given = member.route.waypoints.iter().rev().map(|waypoint| waypoint.place());
    let to = match goal {
        Some(body::Goal::Pose(pose)) => Some(pose.place()),
        Some(body::Goal::Along(_)) => given.clone().next().inspect(|_| ribbon.add(given)),
        None => None,
    };
    train.floors.ribbon =
        to.into_iter().fold(ribbon, |it, to| it.lead_to(map, [start, to], options.agent(), wide));
}

fn plan(member: &mut Member, map: &NavMap, budget: usize) {
    let bound = member.train.as_ref().and_then(|train| bound_for(member, train, map));
    lay_ribbon(member, bound.as_ref().map(|bound| &bound.0), map);
    let Some(train) = &member.train else { return };
    let (from, errand) = (train.underway(), &member.errand);
    let planner = planner(member, train, map, budget);
    let stop = || train.way.parked(train.at, &member.options.links);
    let steered =
        Some(errand.target.unit()).filter(|&way| errand.task == Task::Steer && way != Point::ZERO);
    let (way, refusal) = match (&bound, steered) {
        (Some((goal, ..)), _) => match planner.go_to(from, goal) {
            Ok(way) => (way, None),
            // A way that is only a little stale is better than none.
            Err(_)
                if budget == TRAFFIC_POSES
                    && train.orders.is_planned
                    && train.remaining() > 0.0 =>
            {
                return member.train.iter_mut().for_each(|train| train.dealings.note_try());
            }
            Err((why, nearest)) => (nearest.map_or_else(stop, |way| *way), Some(why)),
        },
        (None, Some(way)) => (
            planner
                .within(STEERING_POSES)
                .steer(from, way, steering_range(member))
                .unwrap_or_else(stop),
            None,
        ),
        (None, None) => (stop(), None),
    };
    set_way(member, way);
    let Some(train) = &mut member.train else { return };
    (train.orders.is_planned, train.dealings.is_leaving) =
        (bound.is_some() && refusal.is_none(), false);
    train.orders.heading = steered.or(train.orders.heading);
    let Some((_, jump, end, reason)) = bound else { return };
    train.orders.jump = jump;
    member.errand.planned(end, member.options.radius, reason);
    if let Some(why) = refusal {
        member.errand.shortfall = Some(why);
        train.dealings.note_try();
    }
    if train.remaining() > 0.0 && member.errand.task != Task::Pursue {
        member.errand.stage = Stage::Going;
    }
}

/// Where its next way is to end, the jump to take there, where it will get to in the end, and why
/// that may be short of its target.
pub(super) fn bound_for(
    member: &Member,
    train: &Train,
    map: &NavMap,
) -> Option<(body::Goal, Option<Jump>, Place, NoPath)> {
    let (errand, is_a_vehicle) = (&member.errand, matches!(train.way, Way::Wheels(..)));
    errand.has_route().then_some(())?;
    if errand.task == Task::Follow {
        // A crowd that was saved by the first release has only the points.
        let points = || {
            Path::through(member.route.points()).ok().and_then(|path| stretches(&path, 0.0).pop())
        };
        let Stretch { mut course, jump } = train.orders.given.last().cloned().or_else(points)?;
        if train.orders.is_planned {
            course = Course::new(
                course.after((course.length() - train.remaining()).max(0.0)),
                course.end,
            );
        }
        let end =
            if is_a_vehicle && jump.is_some() { course.end.at.into() } else { errand.goal(map) };
        return Some((
            body::Goal::Along(course),
            jump.filter(|_| !is_a_vehicle),
            end,
            NoPath::Unreachable,
        ));
    }
    let agent =
        if is_a_vehicle { member.options.agent().without_jumps() } else { member.options.agent() };
    let target = map.carry(errand.goal(map), errand.nearest(member.position));
    let mut end = map.nearest_place(target, agent).unwrap_or(target);
    let (mut next, mut jump, mut reason) = (end, None, NoPath::GoalBlocked);
    let is_connected = map.connects(member.place(), end, agent.without_jumps());
    if !(is_connected && (map.jumps().is_empty() || is_a_vehicle))
        && let Ok(path) = map.path_toward(member.place(), end, agent)
    {
        (next, end) = (path.end_place(), path.end_place());
        reason = if path.is_partial() { NoPath::Unreachable } else { reason };
        if let Some((index, &Piece::Jump { from, to, cost, .. })) =
            path.pieces().iter().enumerate().find(|it| matches!(it.1, Piece::Jump { .. }))
        {
            let paid = train.orders.jump.filter(|jump| jump.exit == to).map(|jump| jump.toll);
            let storey = Some(path.storey_of(index + 1) as Storey);
            (next, jump) = (
                from.on(path.storey_of(index)),
                Some(Jump { exit: to, storey, toll: paid.unwrap_or(cost) }),
            );
        }
    }
    let heading = train.orders.heading.filter(|_| next.point == target.point);
    Some((
        body::Goal::Pose(heading.map_or(next.into(), |heading| Pose::new(next, heading))),
        jump,
        end,
        reason,
    ))
}

/// Puts the head at the far end, or beside it if someone stands there. With no room, it waits.
fn take_jump(roster: &mut Roster, index: usize, map: &NavMap, landing: Place) -> bool {
    let (exit, ribbon) = (landing.point, Ribbon::through([landing], 0.0));
    let member = &roster.members[index];
    let (radius, agent) = (member.radius(), member.options.agent());
    let others = others_near(member, &member.options, exit, &roster.members);
    let room = Room::new(map, agent).on(landing, &ribbon).among(&others);
    let spots = spots_round(exit, radius).filter(|&spot| map.sweep(landing, spot, agent).is_none());
    let Some(exit) = { spots }.find(|&spot| room.is_vacant(Capsule::new(spot, spot, radius)))
    else {
        if map.sweep(landing, exit, agent).is_some() {
            roster.edit(index, Member::leave_jump);
        }
        return false;
    };
    roster.edit(index, |member| {
        let Some(way) =
            member.train.as_ref().and_then(|it| it.way.jumped(exit, &member.options.links))
        else {
            return false;
        };
        let (left, place) = (member.storey, map.carry(landing, exit));
        set_way(member, way);
        member.move_to(place);
        if let Some(train) = &mut member.train {
            train.floors.left = left;
            train.note_storeys(place, map);
            (train.orders.jump, train.orders.is_planned) = (None, false);
            train.orders.given.pop();
        }
        plan(member, map, GOAL_POSES);
        true
    })
}

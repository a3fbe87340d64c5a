//! Taking aim along a route of one's own.
//!
//! A member in a crowd is seldom on its path, and gains nothing by going back to it. So it heads
//! for the farthest waypoint that it can see, and asks for a detour when it sees none.

use crate::Point;
use crate::crowd::space::Viewer;
use crate::crowd::state::{Request, Route, Traffic, Waypoint};
use crate::crowd::tuning::{REACHED, WIDEST_LANE};

/// How a member likes to take its route.
#[derive(Clone, Copy)]
pub(super) struct Habit {
    /// How near counts as passing a waypoint that is kept.
    pub leeway: f64,
    /// The share of the room beside a corner by which it passes wide in company, from 0 to 1.
    pub lane: f64,
    pub traffic: Traffic,
}

/// Drops the waypoints that are no longer needed, takes aim, and returns what it needs to go on.
pub(super) fn look(route: &mut Route, viewer: Viewer, habit: Habit) -> Request {
    let (position, radius) = (viewer.position, viewer.agent.radius);
    let mut in_sight = false;
    while let [.., after, next] = route.waypoints[..] {
        let is_level = viewer.is_level_with(next.place());
        let distance = if is_level { position.distance(next.at) } else { f64::MAX };
        if after.landing && distance <= radius && viewer.sees_place(next.place()) {
            route.head_for_next();
            return Request::Jump;
        }
        if after.landing || next.kept && distance > habit.leeway {
            break;
        }
        let sees_further = viewer.may_skip(next.at, after.place());
        if !sees_further && distance > REACHED * radius {
            break;
        }
        in_sight = sees_further;
        route.waypoints.pop();
    }
    let Some(&next) = route.waypoints.last() else { return Request::None };
    route.head_for_next();
    if habit.traffic != Traffic::None && next.outward != Point::ZERO {
        let wide = pass_wide(next, viewer, habit);
        if position.distance(wide) > radius
            && viewer.sees_place(viewer.map.carry(next.place(), wide))
        {
            route.aim = wide;
            route.after += (position.distance(next.at) - position.distance(wide)).max(-route.after);
            return Request::None;
        }
    }
    if in_sight || viewer.sees_place(next.place()) { Request::None } else { Request::Detour }
}

/// Where to round a corner, given the room beside it. In company each has a lane of its own
/// instead of all making for the corner, and against traffic everyone keeps to the right half.
fn pass_wide(corner: Waypoint, viewer: Viewer, habit: Habit) -> Point {
    let widest = WIDEST_LANE * viewer.agent.radius;
    let across =
        viewer.map.sweep(corner.place(), corner.at + corner.outward * widest, viewer.agent);
    let room = across.map_or(widest, |hit| hit.distance);
    let approach = corner.at - viewer.position;
    let (least, most) = match habit.traffic {
        Traffic::Oncoming if approach.cross(corner.outward) < 0.0 => (0.75, 0.9),
        Traffic::Oncoming => (0.0, 0.25),
        _ => (0.0, 0.9),
    };
    // Nearer to the corner than the member is, so that heading for it is always progress.
    let wide = (room * (least + (most - least) * habit.lane)).min(0.9 * approach.length());
    corner.at + corner.outward * wide
}

/// How sharply to bear right to get into the right half of a passage.
pub(super) fn veer_to_own_side(aim: Point, viewer: Viewer) -> f64 {
    let (approach, radius) = (aim - viewer.position, viewer.agent.radius);
    if approach.length() < WIDEST_LANE * radius {
        return 0.0;
    }
    let across = approach.unit().perp() * (2.0 * WIDEST_LANE * radius);
    let room = |across: Point| {
        Some(viewer.map.sweep(viewer.place(), viewer.position + across, viewer.agent)?.distance)
    };
    let Some((left, right)) = room(across).and_then(|left| Some((left, room(-across)?))) else {
        return 0.0;
    };
    let short_of_own_half = (0.5 * (right - left) + radius).min(right);
    (short_of_own_half / (4.0 * radius)).clamp(0.0, 0.5)
}

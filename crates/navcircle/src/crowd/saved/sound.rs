//! Whether a step can work with what was loaded. What a member remembers of the map cannot be
//! checked without one.

use crate::crowd::state::{Errand, Manner, Progress, Route, check_shape};
use crate::{Member, Point};

pub(super) fn is_sound(member: &Member) -> bool {
    let Manner { intent, course, hindrance, side, trade, .. } = member.manner;
    let Progress { remaining, behind, stalled, delay, still, .. } = member.progress;
    member.options.check().is_ok()
        && member.position.is_valid()
        && are_modest_points([member.velocity, member.facing, intent, course])
        && are_modest_points(trade.map(|trade| trade.direction))
        && are_modest([member.sight, hindrance, side, remaining, behind, stalled, delay, still])
        && is_sound_errand(&member.errand)
        && is_sound_route(&member.route)
        && (!member.errand.has_route() || member.route.points().next().is_some())
        && member.crossing.is_none_or(|crossing| crossing.exit.is_valid())
        && member.pace.is_sound()
        && member.joints().len() == member.options.links.len() + 1
        && member.train.as_ref().is_none_or(|train| train.is_sound(&member.options))
}

fn is_sound_errand(errand: &Errand) -> bool {
    let Errand { seen_at, target_velocity, planned_for, end, spot, .. } = *errand;
    are_modest_points([errand.target, seen_at, target_velocity, planned_for, end, spot])
        && are_modest_points(errand.place)
        && are_modest([errand.target_radius, errand.distance])
        && errand.outline.as_ref().is_none_or(|shape| check_shape("", shape).is_ok())
        && errand.squad.as_ref().is_none_or(|squad| {
            squad.speed > 0.0
                && squad.pace.is_none_or(|pace| pace > 0.0)
                && are_modest_points(squad.facing)
        })
}

fn is_sound_route(route: &Route) -> bool {
    are_modest_points([route.aim])
        && are_modest([route.after, route.look_in, route.veer])
        && route
            .waypoints
            .iter()
            .all(|it| are_modest_points([it.at, it.outward]) && are_modest([it.after]))
        && route.march.as_ref().is_none_or(|march| {
            let (gates, width) = (&march.course.gates, march.course.width);
            march.next < gates.len()
                && width > 0.0
                && are_modest([march.lane, width])
                && gates.iter().all(|it| {
                    are_modest_points([it.at, it.forward, it.edges.into()])
                        && are_modest([it.after])
                })
        })
}

/// Whether the numbers are so small that a step's products of them stay finite. No play leads to
/// larger ones.
pub(crate) fn are_modest(numbers: impl IntoIterator<Item = f64>) -> bool {
    numbers.into_iter().all(|number| number.abs() <= 1e36)
}

pub(crate) fn are_modest_points(points: impl IntoIterator<Item = Point>) -> bool {
    are_modest(points.into_iter().flat_map(<[f64; 2]>::from))
}

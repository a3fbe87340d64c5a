//! Taking members through teleporters, up ladders and down drops.

use std::f64::consts::FRAC_PI_4;

use crate::crowd::space::Grid;
use crate::crowd::state::Request;

use crate::crowd::state::Roster;
use crate::{NavMap, Point};

/// Moves each of `askers` that waits at a jump to its far end, or beside it if someone stands
/// there. One that finds no room waits. Leaves in `askers` those who jumped.
pub(crate) fn take_jumps(
    map: &NavMap,
    roster: &mut Roster,
    grid: &Grid,
    askers: &mut Vec<u32>,
    found: &mut Vec<u32>,
) {
    let mut jumped = 0;
    for turn in 0..askers.len() {
        let index = askers[turn] as usize;
        let me = roster.presences[index];
        if me.request != Request::Jump {
            continue;
        }
        let member = &roster.members[index];
        let spot = member.route.landing().and_then(|landing| {
            let near = grid.near(landing, 4.0 * me.radius, found).iter().chain(&askers[..jumped]);
            let others = near.map(|&other| &roster.presences[other as usize]);
            spots_round(landing, me.radius).find(|&spot| {
                !others.clone().any(|other| other.is_in_the_way(&me, spot))
                    && map.sweep(landing, spot, member.options.agent()).is_none()
            })
        });
        roster.edit(index, |member| {
            // It asks again when it next looks along its route.
            member.request = Request::None;
            if let Some(spot) = spot {
                member.position = spot;
                member.route.skip_waypoint();
                askers[jumped] = index as u32;
                jumped += 1;
            }
        });
    }
    askers.truncate(jumped);
}

pub(crate) fn spots_round(center: Point, radius: f64) -> impl Iterator<Item = Point> {
    let ring = (0..8).map(move |eighth| {
        center + Point::from_angle(f64::from(eighth) * FRAC_PI_4) * (2.5 * radius)
    });
    std::iter::once(center).chain(ring)
}

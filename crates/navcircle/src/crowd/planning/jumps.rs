//! Taking members through teleporters, up ladders and down drops.

use std::f64::consts::FRAC_PI_4;

use crate::crowd::space::Grid;
use crate::crowd::state::{Request, Roster, Stance};
use crate::{Member, NavMap, Place, Point};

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
        if me.request != Request::Jump || me.stance == Stance::Head {
            continue;
        }
        let landing = roster.edit(index, |member| board(member, map));
        let spot = landing.and_then(|landing| {
            let near =
                grid.near(landing.point, 4.0 * me.radius, found).iter().chain(&askers[..jumped]);
            let others = near.map(|&other| &roster.presences[other as usize]);
            spots_round(landing.point, me.radius).map(|spot| map.carry(landing, spot)).find(
                |&spot| {
                    !others.clone().any(|other| other.is_in_the_way(&me, spot, map))
                        && map
                            .sweep(landing, spot.point, roster.members[index].options.agent())
                            .is_none()
                },
            )
        });
        if let Some(spot) = spot {
            roster.edit(index, |member| land(member, spot));
            askers[jumped] = index as u32;
            jumped += 1;
        }
    }
    askers.truncate(jumped);
}

/// Returns where it is to land, if it may now.
fn board(member: &mut Member, map: &NavMap) -> Option<Place> {
    if member.is_in_the_games_hands() {
        let exit = member.crossing.filter(|_| member.may_land())?.landing();
        if map.sweep(exit, exit.point, member.options.agent()).is_some() {
            // Something has been built there since.
            member.leave_jump();
            member.ask_for_route();
        }
        return Some(exit);
    }
    // It asks again when it next looks along its route.
    member.request = Request::None;
    let ends = [member.route.waypoints.last()?.place(), member.route.landing()?];
    member.board(map, ends);
    member.may_land().then_some(ends[1])
}

fn land(member: &mut Member, spot: Place) {
    let left = member.storey;
    member.move_to(spot);
    if member.storey != left {
        member.walls.forget();
    }
    if member.is_in_the_games_hands() {
        // Its goal and the map may have changed meanwhile.
        member.leave_jump();
        member.progress.restart();
        member.ask_for_route();
    }
    if member.route.landing().is_some() {
        member.route.skip_waypoint();
    }
}

pub(crate) fn spots_round(center: Point, radius: f64) -> impl Iterator<Item = Point> {
    let ring = (0..8).map(move |eighth| {
        center + Point::from_angle(f64::from(eighth) * FRAC_PI_4) * (2.5 * radius)
    });
    std::iter::once(center).chain(ring)
}

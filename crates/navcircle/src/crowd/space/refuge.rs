//! Where a member goes when a change to the map leaves it no room.
//!
//! The nearest free place may be beyond a thin wall that the same obstacle now hides. So the way
//! there is judged on a copy of the map without what has landed on anyone.

use std::f64::consts::TAU;

use super::sorted_by_measure;
use crate::crowd::state::encloses;
use crate::geometry::Segment;
use crate::{Agent, Member, NavMap, Obstacle, Place, Point, Shape};

/// The directions in which a place on the member's own side is looked for.
const RAYS: u32 = 16;

/// The map without the obstacles and shut doors that cover a member's center, if any does.
pub(crate) fn uncovered<'a>(
    map: &NavMap,
    members: impl Iterator<Item = &'a Member>,
) -> Option<NavMap> {
    let is_covered = |member: &&Member| {
        let center = Agent::new(0.0).with_keys(member.options.keys);
        map.sweep(member.place(), member.position, center).is_some()
    };
    let covered: Vec<Point> = members.filter(is_covered).map(|member| member.position).collect();
    if covered.is_empty() {
        return None;
    }
    let holds_any = |shape: &Shape| covered.iter().any(|&center| encloses(shape, center));
    let covers = |obstacle: &Obstacle| match obstacle.solid() {
        Obstacle::Shape(shape) => holds_any(shape),
        Obstacle::Disc(disc) => holds_any(&Shape::from(*disc)),
        _ => false,
    };
    let mut copy = None;
    for (id, _) in map.obstacles().filter(|(_, obstacle)| covers(obstacle)) {
        copy.get_or_insert_with(|| map.clone()).remove_obstacle(id).ok()?;
    }
    for (index, door) in map.doors().iter().enumerate() {
        if !door.open && covers(&door.obstacle) {
            copy.get_or_insert_with(|| map.clone()).set_door_open(index, true).ok()?;
        }
    }
    copy
}

/// The nearest place where `agent` fits that is not beyond a wall: in sight on the `uncovered`
/// map if there is one, or else joined to where it stands. Failing both, the nearest of all.
pub(crate) fn refuge<'a>(
    member: &Member,
    agent: Agent,
    map: &NavMap,
    uncovered: impl FnOnce() -> &'a NavMap,
) -> Option<Place> {
    let (here, center) = (member.place(), Agent::new(0.0).with_keys(agent.keys).without_jumps());
    let nearest = map.nearest_place(here, agent)?;
    let line_to = |free: Place| Segment::new(here.point, free.point);
    let distance = nearest.point.distance(here.point);
    if distance <= map.tolerance() {
        return Some(here);
    }
    if member.walls.were_clear(line_to(nearest), map) {
        return Some(nearest);
    }
    let uncovered = uncovered();
    // Under an obstacle that was baked in, it has only its memory of the walls to go by.
    let is_baked_in = uncovered.sweep(here, here.point, center).is_some();
    let is_in_sight = |&free: &Place| match is_baked_in {
        true => !member.walls.any_crosses(line_to(free), map),
        false => uncovered.sweep(here, free.point, center).is_none(),
    };
    if is_in_sight(&nearest) {
        return Some(nearest);
    }
    let places = places_on_every_side(here, distance, agent, map);
    let is_joined = |&free: &Place| uncovered.connects(here, free, center);
    let own_side = places.iter().copied().find(is_in_sight);
    own_side.or_else(|| places.iter().copied().find(is_joined)).or(Some(nearest))
}

/// Places where the agent fits, on every side of `here` and from `least` away, nearest first.
fn places_on_every_side(here: Place, least: f64, agent: Agent, map: &NavMap) -> Vec<Place> {
    let across = map.bounds().size().length();
    let reaches = std::iter::successors(Some(least.max(agent.radius)), |reach| Some(1.5 * reach));
    let mut places = Vec::new();
    for reach in reaches.take_while(|&reach| reach < across).take(32) {
        let ring = (0..RAYS).map(|ray| Point::from_angle(TAU * f64::from(ray) / f64::from(RAYS)));
        places.extend(
            ring.filter_map(|ray| {
                map.nearest_place(map.carry(here, here.point + ray * reach), agent)
            }),
        );
    }
    sorted_by_measure(places.into_iter().map(|it| (it.point.distance(here.point), it)))
}

//! Finding a body room: when it is added, moved or changed, and when the map changes under it.

use super::train::{Train, capsules, obstacle, planner, set_way};
use super::tuning::{BERTH, GOAL_POSES, PLACES};
use crate::body::{Capsule, Planner, Room, Way};
use crate::crowd::space::{Viewer, places_round};
use crate::crowd::state::Task;
use crate::{Error, Member, MemberOptions, NavMap, Point, Vehicle};

/// Layouts are searched for at no more than this many places that are free for the head.
const MOST_SEARCHES: usize = 48;

/// Lays the member out with its head at `at`, or as near as it is clear of the walls and the others.
pub(crate) fn lay_out(
    member: &Member,
    options: &MemberOptions,
    at: Point,
    map: &NavMap,
    all: &[Member],
) -> Result<Way, Error> {
    let vehicle = options.vehicle()?;
    let others = others_near(member, options, at, all);
    let planner = planner_for(options, vehicle.as_ref(), map);
    let facing = Some(member.facing.unit()).filter(|&facing| facing != Point::ZERO);
    let facing = facing.or_else(|| toward_goal(member, at, map)).unwrap_or(Point::new(1.0, 0.0));
    let places = || {
        places_round(
            Viewer { agent: options.agent(), ..Viewer::new(map, member).at(at) },
            2.0 * options.radius,
            |_| 1.0,
        )
        .take(PLACES)
    };
    let wider: Vec<_> = others
        .iter()
        .map(|&it| Capsule { radius: it.radius + BERTH * options.radius, ..it })
        .collect();
    first_with_room(planner.among(&wider), places(), facing).ok_or_else(|| {
        let is_crowded = !others.is_empty() && first_with_room(planner, places(), facing).is_some();
        let reason = if is_crowded { "other members leave" } else { "the walls leave" };
        Error::invalid("position", format!("{reason} no room for the body at {at}"))
    })
}

/// The member at rest with other measures: as it lies if it fits so, and otherwise laid out again.
pub(crate) fn reshape(
    member: &Member,
    options: &MemberOptions,
    map: &NavMap,
    all: &[Member],
) -> Result<Way, Error> {
    let vehicle = options.vehicle()?;
    let others = others_near(member, options, member.position, all);
    let others: Vec<_> = others.into_iter().map(|other| obstacle(other, member, 0.0)).collect();
    let planner = planner_for(options, vehicle.as_ref(), map).among(&others);
    let same = member
        .train
        .as_ref()
        .and_then(|train| planner.refit(train.underway(), &member.options.links));
    same.map_or_else(|| lay_out(member, options, member.position, map, all), Ok)
}

impl Train {
    /// Gives the member this way to rest on, and a train if it has none.
    pub fn settle(member: &mut Member, way: Way, map: &NavMap) {
        let train = member.train.get_or_insert_with(|| Box::new(Self::new(way.clone(), Some(map))));
        (train.checked, train.has_room) = (Some(map.revision()), true);
        set_way(member, way);
        if let Some(train) = &mut member.train {
            (train.orders.is_planned, train.dealings.is_leaving) = (false, false);
        }
        member.ask_for_route();
    }
}

/// The member at rest on a map that has changed: as it lies, or else at the nearest place on its
/// own side of the change that has room.
pub(super) fn find_room(
    member: &Member,
    train: &Train,
    map: &NavMap,
    all: &[Member],
) -> Option<Way> {
    let planner = planner(member, train, map, GOAL_POSES);
    planner.refit(train.underway(), &member.options.links).or_else(|| {
        let (options, agent) = (&member.options, member.options.agent());
        let others = others_near(member, options, member.position, all);
        let refuges = [member.position].into_iter().chain(train.joints.iter().copied());
        let mut refuges = refuges.filter_map(|at| {
            map.nearest_point(at, agent).filter(|near| near.distance(at) < 2.0 * options.radius)
        });
        let mut tried: Vec<Point> = Vec::new();
        refuges.find_map(|refuge| {
            let is_new = !tried.iter().any(|&other| map.sweep(other, refuge, agent).is_none());
            (is_new && tried.len() < 4).then(|| tried.push(refuge))?;
            let places =
                places_round(Viewer::new(map, member).at(refuge), 2.0 * options.radius, |_| 1.0);
            first_with_room(planner.among(&others), places.take(PLACES), member.heading())
        })
    })
}

fn planner_for<'a>(
    options: &'a MemberOptions,
    vehicle: Option<&'a Vehicle>,
    map: &'a NavMap,
) -> Planner<'a> {
    let MemberOptions { radius, ref links, hinge_limit, .. } = *options;
    Planner {
        room: Room::new(map, options.agent()),
        budget: GOAL_POSES,
        radius,
        lengths: links,
        hinge_limit,
        vehicle,
    }
}

fn first_with_room(
    planner: Planner,
    places: impl Iterator<Item = Point>,
    facing: Point,
) -> Option<Way> {
    let free = places.filter(|&at| planner.room.holds(Capsule::new(at, at, planner.radius)));
    free.take(MOST_SEARCHES).find_map(|at| planner.lay_out(at, facing))
}

pub(super) fn others_near(
    member: &Member,
    options: &MemberOptions,
    at: Point,
    all: &[Member],
) -> Vec<Capsule> {
    let range =
        options.links.iter().sum::<f64>() * 1.6 + (PLACES as f64).sqrt() * 4.0 * options.radius;
    let minds = |other: &&Member| {
        other.id != member.id
            && (options.avoids & other.options.groups) | (other.options.avoids & options.groups)
                != 0
    };
    let others = all.iter().filter(minds).flat_map(capsules);
    others.filter(|other| other.spine.distance_squared(at).sqrt() < range + other.radius).collect()
}

/// The way in which its route will begin.
fn toward_goal(member: &Member, at: Point, map: &NavMap) -> Option<Point> {
    let (errand, agent) = (&member.errand, member.options.agent());
    let way = match errand.task {
        Task::Steer => errand.target,
        Task::Follow => member
            .route
            .points()
            .map(|point| point - at)
            .find(|way| way.length() > 1e-3 * agent.radius)?,
        _ if errand.has_route() => map.path_toward(at, errand.target, agent).ok()?.heading_at(0.0),
        _ => return None,
    };
    (way != Point::ZERO).then(|| way.unit())
}

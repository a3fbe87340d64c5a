//! Finding a body room: when it is added, moved or changed, and when the map changes under it.

use super::train::{Train, capsules, obstacle, planner, set_way};
use super::tuning::{APART, BERTH, GOAL_POSES, PLACES, TRAFFIC_POSES};
use crate::body::{Capsule, Planner, Ribbon, Room, Way};
use crate::crowd::space::{Viewer, places_round};
use crate::crowd::state::Task;
use crate::{Error, Member, MemberOptions, NavMap, Place, Point, Vehicle};

/// Layouts are searched for at no more than this many places that are free for the head.
const MOST_SEARCHES: usize = 48;

/// A way to rest on, and a place from which a straight line leads to the member on that.
pub(crate) type Laid = (Way, Place);

/// Lays the member out with its head at a place, or as near as it is clear of the walls and the others.
pub(crate) fn lay_out(
    member: &Member,
    options: &MemberOptions,
    place: Place,
    map: &NavMap,
    all: &[Member],
) -> Result<Laid, Error> {
    let (vehicle, at) = (options.vehicle()?, place.point);
    let others = others_near(member, options, at, all);
    let ribbon = Ribbon::through([place], 0.0);
    let planner = planner_for(options, vehicle.as_ref(), map, (place, &ribbon));
    let facing = Some(member.facing.unit()).filter(|&facing| facing != Point::ZERO);
    let facing = facing.or_else(|| toward_goal(member, place, map)).unwrap_or(Point::new(1.0, 0.0));
    let places = || {
        places_round(
            Viewer { agent: options.agent(), ..Viewer::new(map, member).on(place) },
            2.0 * options.radius,
            |_| 1.0,
        )
        .take(PLACES)
    };
    let wider = |berth: f64| {
        let grown = |&it: &Capsule| Capsule { radius: it.radius + berth * options.radius, ..it };
        Vec::from_iter(others.iter().map(grown))
    };
    let (close, apart) = (wider(BERTH), wider(APART));
    let can_set_off = |(way, _): &Laid| {
        let head = way.leader_at(0.0, &options.links).at;
        let zone = [Capsule::new(head, head, 3.0 * options.radius)];
        planner.within(TRAFFIC_POSES).leave((way, 0.0), &zone).is_some()
    };
    // If it has to lie elsewhere, it lies clear of tangles and nooks that would lock it in.
    let laid = layouts(planner.among(&close), places().take(1), facing)
        .chain(layouts(planner.among(&apart), places(), facing).filter(can_set_off))
        .chain(layouts(planner.among(&close), places(), facing))
        .next();
    laid.ok_or_else(|| {
        let is_crowded = !others.is_empty() && layouts(planner, places(), facing).next().is_some();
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
) -> Result<Laid, Error> {
    let vehicle = options.vehicle()?;
    let others = others_near(member, options, member.position, all);
    let others: Vec<_> = others.into_iter().map(|other| obstacle(other, member, 0.0)).collect();
    let ribbon = Ribbon::through(
        member.train.iter().flat_map(|it| it.places()).chain([member.place()]),
        options.radius,
    );
    let planner =
        planner_for(options, vehicle.as_ref(), map, (member.place(), &ribbon)).among(&others);
    let same = member
        .train
        .as_ref()
        .and_then(|train| planner.refit(train.underway(), &member.options.links));
    same.map_or_else(
        || lay_out(member, options, member.place(), map, all),
        |way| Ok((way, member.place())),
    )
}

impl Train {
    /// Gives the member this way to rest on, and a train if it has none.
    pub fn settle(member: &mut Member, (way, near): Laid, map: &NavMap) {
        let train = member.train.get_or_insert_with(|| Box::new(Self::new(way.clone(), Some(map))));
        (train.checked, train.has_room) = (Some(map.revision()), true);
        set_way(member, way);
        let place = map.carry(near, member.position);
        member.move_to(place);
        if let Some(train) = &mut member.train {
            train.note_storeys(place, map);
            if !map.is_flat() {
                train.floors.ribbon = Ribbon::through(train.places(), member.options.radius);
            }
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
) -> Option<Laid> {
    let planner = planner(member, train, map, GOAL_POSES);
    planner.refit(train.underway(), &member.options.links).map(|way| (way, member.place())).or_else(
        || {
            let (options, agent) = (&member.options, member.options.agent());
            let others = others_near(member, options, member.position, all);
            let refuges = [member.place()].into_iter().chain(train.places());
            let mut refuges = refuges.filter_map(|at| {
                map.nearest_place(at, agent)
                    .filter(|near| near.point.distance(at.point) < 2.0 * options.radius)
            });
            let mut tried: Vec<Place> = Vec::new();
            refuges.find_map(|refuge| {
                let is_new =
                    !tried.iter().any(|&other| map.sweep(other, refuge.point, agent).is_none());
                (is_new && tried.len() < 4).then(|| tried.push(refuge))?;
                let places =
                    places_round(Viewer::new(map, member).on(refuge), 2.0 * options.radius, |_| {
                        1.0
                    });
                let ribbon = Ribbon::through([refuge], 0.0);
                let planner = Planner { room: planner.room.on(refuge, &ribbon), ..planner };
                layouts(planner.among(&others), places.take(PLACES), member.heading()).next()
            })
        },
    )
}

fn planner_for<'a>(
    options: &'a MemberOptions,
    vehicle: Option<&'a Vehicle>,
    map: &'a NavMap,
    (start, ribbon): (Place, &'a Ribbon),
) -> Planner<'a> {
    let MemberOptions { radius, ref links, hinge_limit, .. } = *options;
    Planner {
        room: Room::new(map, options.agent()).on(start, ribbon),
        budget: GOAL_POSES,
        radius,
        lengths: links,
        hinge_limit,
        vehicle,
    }
}

fn layouts(
    planner: Planner,
    places: impl Iterator<Item = Point>,
    facing: Point,
) -> impl Iterator<Item = Laid> {
    let free = places.filter(move |&at| planner.room.holds(Capsule::new(at, at, planner.radius)));
    free.take(MOST_SEARCHES)
        .filter_map(move |at| Some((planner.lay_out(at, facing)?, planner.room.place(at))))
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
fn toward_goal(member: &Member, at: Place, map: &NavMap) -> Option<Point> {
    let (errand, agent) = (&member.errand, member.options.agent());
    let way = match errand.task {
        Task::Steer => errand.target,
        Task::Follow => member
            .route
            .points()
            .map(|point| point - at.point)
            .find(|way| way.length() > 1e-3 * agent.radius)?,
        _ if errand.has_route() => {
            map.path_toward(at, errand.goal(map), agent).ok()?.heading_at(0.0)
        }
        _ => return None,
    };
    (way != Point::ZERO).then(|| way.unit())
}

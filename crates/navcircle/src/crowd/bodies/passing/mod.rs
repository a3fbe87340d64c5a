//! What a body does where waiting will not get it past another.
//!
//! In this order: two that meet each draw aside; one goes round the other; one gets out of the
//! other's way altogether, backing up if need be, and waits there until the other has passed; or it
//! takes another route. One who is getting out of the way has those behind it do the same.

mod aside;
mod conflicts;

use super::orders::bound_for;
use super::traffic::{Traffic, is_under_way, sight, standoff, sweep};
use super::train::{Dealings, Train, capsules, obstacle, planner, set_way, taken};
use super::tuning::{BERTH, CONFLICTS, MOST_EVICTIONS, RESERVE, TRAFFIC_POSES};
use crate::body::{Capsule, Planner, Room, Way};
use crate::crowd::space::Grid;
use crate::crowd::state::{Roster, Task};
use crate::crowd::tuning::GIVE;
use crate::{Bounds, Member, NavMap, Point};

/// How many bodies of a queue are looked along.
const LONGEST_QUEUE: usize = 32;

enum Remedy {
    /// Other ways to the same goals, by the members' indices.
    Ways(Vec<(usize, Way)>),
    Leave {
        who: usize,
        way: Way,
        for_whom: usize,
    },
    Gather,
}

struct Scene<'a> {
    map: &'a NavMap,
    roster: &'a Roster,
    grid: &'a Grid,
    traffic: &'a Traffic,
}

/// Settles the most pressing conflicts of a round that has just been surveyed.
pub(crate) fn settle_conflicts(
    traffic: &Traffic,
    roster: &mut Roster,
    bodies: usize,
    map: &NavMap,
    grid: &Grid,
    found: &mut Vec<u32>,
) {
    let mut left = CONFLICTS[0] + bodies / CONFLICTS[1];
    let mut changed: Vec<usize> = Vec::new();
    for number in 0..bodies {
        let (scene, index) = (Scene { map, roster, grid, traffic }, traffic.parties[number].index);
        let Some((other, is_meeting)) = scene
            .conflict(number, found)
            .filter(|(other, _)| !changed.contains(other) && !changed.contains(&index))
        else {
            continue;
        };
        let remedy = scene.remedy(index, other, is_meeting);
        dealings(roster, index, Dealings::note_try);
        match remedy {
            Some(Remedy::Ways(ways)) => {
                for (who, way) in ways {
                    reroute(roster, who, way, index + other - who);
                    changed.push(who);
                }
            }
            Some(Remedy::Leave { who, way, for_whom }) => {
                let (slot, is_evicted) =
                    (roster.members[for_whom].id.slot, !is_under_way(&roster.members[who]));
                reroute(roster, who, way, for_whom);
                roster.members[who]
                    .train
                    .iter_mut()
                    .for_each(|train| train.orders.is_planned = false);
                dealings(roster, who, |it| {
                    (it.is_leaving, it.defers_to, it.waited, it.retry_in) =
                        (true, Some(slot), 0.0, 1.0)
                });
                dealings(roster, for_whom, |it| {
                    it.evictions = it.evictions.saturating_add(u8::from(is_evicted))
                });
                changed.extend([who, for_whom]);
            }
            Some(Remedy::Gather) => dealings(roster, index, |it| it.is_gathered = true),
            None if is_meeting => dealings(roster, other, Dealings::note_try),
            None => {}
        }
        left -= 1;
        if left == 0 {
            break;
        }
    }
}

/// Gives a body a way that was planned with `other` in mind, and lets it come nearer than before.
fn reroute(roster: &mut Roster, index: usize, way: Way, other: usize) {
    let [me, them] = [index, other].map(|index| &roster.members[index]);
    let gaps = capsules(me).flat_map(|own| capsules(them).map(move |it| own.spine.gap(it.spine)));
    let gap = gaps.fold(f64::MAX, f64::min) - me.radius() - them.radius();
    let left = (gap / me.radius().min(them.radius()) + GIVE) / RESERVE;
    roster.edit(index, |member| set_way(member, way));
    dealings(roster, index, |it| it.reserve = 0.4 * left.clamp(0.0, 1.0));
}

fn dealings(roster: &mut Roster, index: usize, change: impl FnOnce(&mut Dealings)) {
    if let Some(train) = &mut roster.members[index].train {
        change(&mut train.dealings);
    }
}

/// Whether it is a body that will make room for another.
fn is_movable(member: &Member) -> bool {
    member.train.as_ref().is_some_and(|train| train.has_room)
        && !matches!(member.errand.task, Task::Hold | Task::Steer)
}

fn is_standing(member: &Member) -> bool {
    match &member.train {
        Some(train) => !is_under_way(member) || train.dealings.waited > 0.3,
        None => member.velocity.length() < 0.1 * member.options.speed,
    }
}

/// All the floor that it has yet to cover, with a berth for one of this half-width.
fn zone(member: &Member, radius: f64, map: &NavMap) -> Vec<Capsule> {
    let mut swaths = Vec::new();
    sweep(member, f64::MAX, map, &mut swaths);
    let mut zone: Vec<_> = swaths.into_iter().map(|swath| swath.capsule).collect();
    if member.train.is_none() {
        zone.push(
            Capsule::new(member.position, member.position, 3.0 * member.radius())
                .on([member.storey]),
        );
    }
    zone.into_iter()
        .map(|it| Capsule { radius: it.radius + 2.0 * BERTH * radius.max(it.radius), ..it })
        .collect()
}

impl Scene<'_> {
    fn remedy(&self, index: usize, other: usize, is_meeting: bool) -> Option<Remedy> {
        let (me, them) = (&self.roster.members[index], &self.roster.members[other]);
        let dealings = &me.train.as_ref()?.dealings;
        let is_blocker = dealings.touched.or(dealings.blocker) == Some(them.id.slot);
        if them.train.is_none() && !(is_blocker && is_under_way(me)) {
            return self.give_way(index, other);
        }
        if me.errand.quarry == Some(them.id) && !dealings.is_leaving && !is_meeting {
            return dealings.has_stalled().then_some(Remedy::Gather);
        }
        if !is_meeting && !dealings.has_stalled() && !is_standing(them) {
            return Some(Remedy::Ways(vec![(index, self.overtake(index, other)?)]));
        }
        let goal = Capsule::new(me.errand.spot, me.errand.spot, me.radius());
        let is_on_goal = !dealings.is_leaving
            && !is_under_way(them)
            && capsules(them).any(|it| it.touches(goal));
        let is_mate = !dealings.is_leaving
            && !is_under_way(them)
            && them.party == me.party
            && them.train.is_some();
        let stays =
            is_mate || is_on_goal && (!is_movable(them) || dealings.evictions >= MOST_EVICTIONS);
        if stays && (them.train.is_some() || them.errand.task != Task::Stay || dealings.tries > 4) {
            return dealings.has_stalled().then_some(Remedy::Gather);
        }
        let round = |who: usize, whom: usize| {
            Some(Remedy::Ways(vec![(who, self.go_round(who, whom, is_meeting)?)]))
        };
        // Two who have tried the same thing again and again are going round in circles.
        let is_futile = dealings.tries % 4 == 3;
        (is_meeting.then(|| self.draw_aside(index, other)).flatten())
            .or_else(|| round(index, other).filter(|_| !is_futile))
            .or_else(|| (is_meeting && !is_futile).then(|| round(other, index)).flatten())
            .or_else(|| self.give_way(index, other))
            .or_else(|| (dealings.has_stalled() && is_on_goal).then_some(Remedy::Gather))
            .or_else(|| Some(Remedy::Ways(vec![(index, self.go_another_way(index, other)?)])))
    }

    /// A way round the other and all who stand about. One who is coming goes on for a while.
    fn go_round(&self, index: usize, other: usize, is_meeting: bool) -> Option<Way> {
        let (me, them) = (&self.roster.members[index], &self.roster.members[other]);
        let (planner, train) =
            self.planner(index).filter(|(_, train)| is_movable(me) && train.orders.is_planned)?;
        let mut obstacles = self.obstacles(
            index,
            |it, member| it == other || is_standing(member),
            them.train.is_none(),
        );
        if is_meeting && !is_standing(them) {
            let (mut swaths, apart) = (Vec::new(), me.position.distance(them.position));
            sweep(
                them,
                (apart - 3.0 * planner.turning_radius() - standoff(me)).clamp(0.0, 0.6 * apart),
                self.map,
                &mut swaths,
            );
            obstacles.extend(
                swaths.iter().map(|swath| obstacle(swath.capsule, me, BERTH * me.radius())),
            );
        }
        planner.among(&obstacles).go_round(train.underway(), &bound_for(me, train, self.map)?.0)
    }

    /// Whichever of the two has less to lose gets out of the other's way.
    fn give_way(&self, index: usize, other: usize) -> Option<Remedy> {
        let members = &self.roster.members;
        let tries = members[index].train.as_ref()?.dealings.tries;
        [true, false].into_iter().find_map(|minds_all| {
            let both = [(other, index), (index, other)].into_iter();
            let ways = both.filter_map(|(who, for_whom)| {
                Some((who, self.leave(who, for_whom, minds_all)?, for_whom))
            });
            let loss = |(who, way, _): &(usize, Way, usize)| {
                let is_leaving =
                    members[*who].train.as_ref().is_some_and(|train| train.dealings.is_leaving);
                let length = if tries % 8 == 7 { -way.length() } else { way.length() };
                (is_leaving && tries % 8 != 7, members[*who].options.priority, length)
            };
            let (who, way, for_whom) =
                ways.reduce(|a, b| if loss(&b) < loss(&a) { b } else { a })?;
            Some(Remedy::Leave { who, way, for_whom })
        })
    }

    /// A way off all that the other has yet to cover. Unless it `minds_all`, it may lead through
    /// bodies that can make room in their turn.
    fn leave(&self, index: usize, other: usize, minds_all: bool) -> Option<Way> {
        let (me, them) = (&self.roster.members[index], &self.roster.members[other]);
        let (planner, train) = self.planner(index).filter(|_| is_movable(me))?;
        let mut zone = zone(them, me.radius(), self.map);
        if them.train.as_ref().is_some_and(|train| train.dealings.touched == Some(me.id.slot)) {
            // Its links swing as they follow, into whoever is just beside them.
            let swing = 0.25 * standoff(them);
            zone.extend(capsules(them).map(|link| Capsule { radius: link.radius + swing, ..link }));
        }
        let is_in_zone = |link| !Room::new(self.map, 0).among(&zone).is_vacant(link);
        (them.train.is_none() || is_under_way(them)).then_some(())?;
        capsules(me).any(is_in_zone).then_some(())?;
        let first = them
            .train
            .as_ref()
            .and_then(|it| self.roster.directory.index_of_slot(it.dealings.defers_to?));
        let own = zone.len();
        if let Some(first) = first.filter(|&first| first != index) {
            zone.extend(self::zone(&self.roster.members[first], me.radius(), self.map));
        }
        let minds = |it: usize, member: &Member| {
            it == other || is_standing(member) && (minds_all || !is_movable(member))
        };
        let mut obstacles = self.obstacles(index, minds, false);
        if them.train.is_none() {
            obstacles.extend(capsules(them).map(|it| obstacle(it, me, 0.0)));
        }
        let planner = planner.among(&obstacles).within(4 * planner.budget);
        planner.leave(train.underway(), &zone).or_else(|| {
            (own < zone.len()).then(|| planner.leave(train.underway(), &zone[..own]))?
        })
    }

    /// A way on a copy of the map on which the other is a wall.
    fn go_another_way(&self, index: usize, other: usize) -> Option<Way> {
        let (me, them) = (&self.roster.members[index], &self.roster.members[other]);
        let (planner, train) = self
            .planner(index)
            .filter(|(_, train)| train.dealings.has_stalled() && train.orders.is_planned)?;
        let mut barred = self.map.clone();
        let nearest = capsules(them).min_by(|a, b| {
            a.spine.distance_squared(me.position).total_cmp(&b.spine.distance_squared(me.position))
        })?;
        for link in capsules(them)
            .filter(|link| link.spine.gap(nearest.spine) < sight(me))
            .take(LONGEST_QUEUE)
        {
            let Capsule { spine, radius, storeys } = obstacle(link, me, 0.0);
            let along = if spine.from == spine.to {
                Point::new(radius, 0.0)
            } else {
                spine.span().unit() * radius
            };
            let corners = [
                spine.from - along,
                spine.from - along.perp(),
                spine.to - along.perp(),
                spine.to + along,
                spine.to + along.perp(),
                spine.from + along.perp(),
            ];
            for storey in
                (0..self.map.storeys().len()).filter(|storey| storeys >> (storey % 64) & 1 == 1)
            {
                barred.add_obstacle_on(storey, crate::Shape::polygon(corners)).ok()?;
            }
        }
        let planner = Planner {
            room: Room::new(&barred, me.options.agent()).on(me.place(), &train.floors.ribbon),
            ..planner.within(4 * planner.budget)
        };
        planner.go_to(train.underway(), &bound_for(me, train, self.map)?.0).ok()
    }

    /// It searches harder each time that it has got nowhere.
    fn planner(&self, index: usize) -> Option<(Planner<'_>, &Train)> {
        let member = &self.roster.members[index];
        let train = member.train.as_deref()?;
        Some((
            planner(
                member,
                train,
                self.map,
                TRAFFIC_POSES * (1 + usize::from(train.dealings.tries.min(6)) / 2),
            ),
            train,
        ))
    }

    /// The floor that some of those round a body take up, and perhaps the discs just beside it too.
    fn obstacles(
        &self,
        index: usize,
        minds: impl Fn(usize, &Member) -> bool,
        with_discs: bool,
    ) -> Vec<Capsule> {
        let (members, me) = (&self.roster.members, &self.roster.members[index]);
        let bounds = Bounds::around(me.joints().iter().copied());
        let mut near: Vec<_> = self.traffic.lying_in(bounds.grown(1.5 * sight(me))).collect();
        if with_discs {
            let mut found = Vec::new();
            let found = self.grid.near(
                bounds.center(),
                0.5 * bounds.size().length() + 2.0 * standoff(me),
                &mut found,
            );
            near.extend(found.iter().map(|&it| it as usize).filter(|&it| it < members.len()));
        }
        near.sort_unstable();
        near.dedup();
        let others = near.into_iter().filter(|&it| {
            it != index
                && me.options.avoids & members[it].options.groups != 0
                && minds(it, &members[it])
        });
        others
            .flat_map(|it| taken(&members[it]))
            .map(|it| obstacle(it, me, BERTH * me.radius()))
            .collect()
    }
}

//! How far each body may go before it has to stop for another.
//!
//! A body shows the floor that it covers, and the floor that it is about to. It stops short of the
//! first. It also stays off the second, if the other is to have it first: so one of two waits
//! before a crossing or a narrow place, and not in it.

use std::ops::Range;

use super::train::{Train, taken};
use super::tuning::{HORIZON, LONG_PATIENCE, SLIM};
use crate::body::{Capsule, Swath};
use crate::crowd::state::{Roster, Stance, Task};
use crate::crowd::tuning::ROUND;
use crate::{Bounds, Member, NavMap};

/// A body, or a disc that bodies have to mind.
#[derive(Clone, Debug)]
pub(super) struct Party {
    pub index: usize,
    links: Range<usize>,
    /// Distances are from where it is now.
    swaths: Range<usize>,
    /// Round its links, and round those and its swaths.
    present: Bounds,
    bounds: Bounds,
    /// The nearest other that is in its way, and how far ahead.
    pub meets: Option<(usize, f64)>,
}

/// Where everyone is, and is going. It is worked out afresh in each round.
#[derive(Default)]
pub(crate) struct Traffic {
    pub(super) parties: Vec<Party>,
    links: Vec<Capsule>,
    swaths: Vec<Swath>,
    /// The slot of each party, and its number, in the order of the slots.
    slots: Vec<(u32, usize)>,
    discs: Vec<u32>,
}

/// How far short of another it stops, which leaves room to draw aside.
pub(super) fn standoff(member: &Member) -> f64 {
    member.options.links.iter().copied().fold(0.0, f64::max).min(6.0 * member.radius())
        + member.radius()
}

/// How far ahead it heeds the others: far enough for two to draw aside, tails and all.
pub(super) fn sight(member: &Member) -> f64 {
    let options = &member.options;
    let braking = 0.5 * options.speed * options.speed / options.acceleration();
    let turning = options.turning_radius.unwrap_or(0.0).max(standoff(member));
    1.5 * options.links.iter().sum::<f64>() + 4.0 * turning + braking + 4.0 * ROUND * options.speed
}

/// Whether it means to go on along its way.
pub(super) fn is_under_way(member: &Member) -> bool {
    member.train.as_ref().map_or(
        member.errand.has_route() && !member.errand.is_resting(),
        |train| {
            let is_steered = member.errand.task == Task::Steer;
            let is_resting = if is_steered {
                member.errand.target == crate::Point::ZERO
            } else {
                member.errand.is_resting()
            };
            (train.remaining() > 0.0 || train.orders.jump.is_some())
                && !member.is_in_the_games_hands()
                && (train.dealings.is_leaving || !is_resting)
        },
    )
}

/// Lists the floor that the member is about to cover in `distance`.
pub(super) fn sweep(member: &Member, distance: f64, map: &NavMap, swaths: &mut Vec<Swath>) {
    let (first, radius) = (swaths.len(), member.radius());
    match &member.train {
        _ if !is_under_way(member) => {}
        Some(train) => {
            let to = (train.at + distance).min(train.way.length());
            train.way.sweep(train.at, to, &member.options.links, radius, swaths);
            swaths[first..].iter_mut().for_each(|swath| swath.reached -= train.at);
            put_on_storeys(member, map, first, swaths);
            let jump = train
                .orders
                .jump
                .filter(|_| train.orders.is_planned && train.remaining() < distance);
            swaths.extend(jump.map(|it| Swath {
                capsule: Capsule::new(it.exit, it.exit, radius),
                reached: train.remaining() + standoff(member),
            }));
        }
        None => {
            let (mut from, mut reached) = (member.position, 0.0);
            for to in member.route.points() {
                reached += from.distance(to);
                swaths.push(Swath {
                    capsule: Capsule::new(std::mem::replace(&mut from, to), to, radius),
                    reached,
                });
            }
            put_on_storeys(member, map, first, swaths);
        }
    }
}

/// Cuts a member's swaths, from `first` on, where they cross a join, and gives each its storey.
fn put_on_storeys(member: &Member, map: &NavMap, first: usize, swaths: &mut Vec<Swath>) {
    if map.is_flat() {
        return;
    }
    let reversing = member.train.as_ref().filter(|train| train.way.next_stop(train.at).1);
    let mut last = reversing.and_then(|train| train.places().last()).unwrap_or(member.place());
    for Swath { capsule: Capsule { spine, radius, .. }, reached } in swaths.split_off(first) {
        let start = map.carry(last, spine.from);
        let (mut from, mut storey) = (spine.from, start.short().unwrap_or(0));
        let mut add = |fraction: f64, next| {
            let to = spine.from.lerp(spine.to, fraction);
            let capsule = Capsule::new(from, to, radius).on([storey]);
            swaths.push(Swath { capsule, reached: reached - to.distance(spine.to) });
            (from, storey) = (to, next);
        };
        last = map.follow(start, spine.to, &mut add);
        add(1.0, 0);
    }
}

impl Traffic {
    /// Sets each body's limit for the round that begins.
    pub fn survey(&mut self, roster: &mut Roster, bodies: &[u32], map: &NavMap) {
        self.list(roster, bodies, map);
        for number in 0..bodies.len() {
            self.release(roster, number);
            let (limit, blocker) = self.look(&roster.members, number, map);
            if let Some(train) = &mut roster.members[self.parties[number].index].train {
                (train.limit, train.dealings.blocker) = (train.at + limit.max(0.0), blocker);
                train.dealings.is_gathered &= blocker.or(train.dealings.touched).is_some();
            }
        }
    }

    fn list(&mut self, roster: &Roster, bodies: &[u32], map: &NavMap) {
        self.parties.clear();
        self.links.clear();
        self.swaths.clear();
        self.slots.clear();
        let mut discs = std::mem::take(&mut self.discs);
        let presences = (0..).zip(&roster.presences[..roster.members.len()]);
        discs.clear();
        discs.extend(
            presences.filter(|(_, it)| it.stance == Stance::Player).map(|(index, _)| index),
        );
        let trains =
            bodies.iter().filter_map(|&index| roster.members[index as usize].train.as_ref());
        let deferred =
            trains.filter_map(|train| roster.directory.index_of_slot(train.dealings.defers_to?));
        discs.extend(
            deferred
                .filter(|&index| roster.members[index].train.is_none())
                .map(|index| index as u32),
        );
        discs.sort_unstable();
        discs.dedup();
        for &index in bodies.iter().chain(&discs) {
            self.add(&roster.members[index as usize], index as usize, map);
        }
        self.discs = discs;
        self.slots.sort_unstable();
    }

    fn add(&mut self, member: &Member, index: usize, map: &NavMap) {
        let (links, swaths) = (self.links.len(), self.swaths.len());
        self.links.extend(taken(member));
        let length: f64 = member.options.links.iter().sum();
        sweep(
            member,
            sight(member).max(HORIZON[0] * length + HORIZON[1] * member.options.speed),
            map,
            &mut self.swaths,
        );
        self.swaths[swaths..].iter_mut().for_each(|swath| swath.capsule.radius *= SLIM);
        let present =
            self.links[links..].iter().map(|link| link.bounds()).fold(Bounds::EMPTY, Bounds::union);
        let bounds =
            self.swaths[swaths..].iter().map(|it| it.capsule.bounds()).fold(present, Bounds::union);
        self.slots.push((member.id.slot, self.parties.len()));
        let (links, swaths) = (links..self.links.len(), swaths..self.swaths.len());
        self.parties.push(Party { index, links, swaths, present, bounds, meets: None });
    }

    pub(super) fn party_of(&self, slot: u32) -> Option<usize> {
        self.slots.binary_search_by_key(&slot, |&(slot, _)| slot).ok().map(|at| self.slots[at].1)
    }

    /// The indices of the members that lie in an area.
    pub(super) fn lying_in(&self, area: Bounds) -> impl Iterator<Item = usize> {
        self.parties
            .iter()
            .filter(move |party| party.present.overlaps(&area))
            .map(|party| party.index)
    }

    fn future(&self, party: usize) -> &[Swath] {
        &self.swaths[self.parties[party].swaths.clone()]
    }

    /// How far `party` goes before it touches the links of `other`.
    pub(super) fn distance_to_links(&self, party: usize, other: usize) -> Option<f64> {
        let other = &self.parties[other];
        first_touch(
            self.future(party),
            other.present,
            self.links[other.links.clone()].iter().copied(),
        )
    }

    fn distance_to_future(&self, swaths: &[Swath], other: usize) -> Option<f64> {
        first_touch(
            swaths,
            self.parties[other].bounds,
            self.future(other).iter().map(|it| it.capsule),
        )
    }

    /// Stops deferring to one who has passed, or is not going to.
    fn release(&self, roster: &mut Roster, number: usize) {
        let me = &roster.members[self.parties[number].index];
        let Some(Train { dealings, .. }) = me.train.as_deref().filter(|it| !it.dealings.is_leaving)
        else {
            return;
        };
        let is_to_come =
            dealings.defers_to.and_then(|slot| self.party_of(slot)).is_some_and(|other| {
                let them = &roster.members[self.parties[other].index];
                let waited = them.train.as_ref().map_or(0.0, |train| train.dealings.waited);
                let has_stalled = waited > LONG_PATIENCE
                    || them.train.is_none() && dealings.waited > 3.0 * LONG_PATIENCE;
                !has_stalled && self.distance_to_future(self.future(number), other).is_some()
            });
        if !is_to_come {
            roster.members[self.parties[number].index]
                .train
                .iter_mut()
                .for_each(|it| it.dealings.defers_to = None);
        }
    }

    /// How far it may go, and the slot of the one who allows no more.
    fn look(&mut self, members: &[Member], number: usize, map: &NavMap) -> (f64, Option<u32>) {
        let me = &members[self.parties[number].index];
        let Some(train) = me.train.as_ref().filter(|_| me.errand.task != Task::Steer) else {
            return (f64::MAX, None);
        };
        // One that rests short of its goal shows no way, but still has to know when it is free.
        let (range, first) = (sight(me), self.swaths.len());
        if train.remaining() > 0.0 {
            train.way.sweep(
                train.at,
                train.at + range.min(train.remaining()),
                &me.options.links,
                SLIM * me.radius(),
                &mut self.swaths,
            );
            self.swaths[first..].iter_mut().for_each(|swath| swath.reached -= train.at);
            put_on_storeys(me, map, first, &mut self.swaths);
        }
        let ahead = &self.swaths[first..];
        let area =
            ahead.iter().map(|swath| swath.capsule.bounds()).fold(Bounds::EMPTY, Bounds::union);
        let (mut least, mut meets) = ((f64::MAX, None), None::<(usize, f64)>);
        for (other, party) in self.parties.iter().enumerate() {
            if !party.bounds.overlaps(&area) || other == number {
                continue;
            }
            let them = &members[party.index];
            let is_quarry = me.errand.quarry == Some(them.id) && them.train.is_none();
            let is_firm =
                them.train.is_some() || matches!(them.errand.task, Task::Steer | Task::Hold);
            let minds = me.options.avoids & them.options.groups != 0 && !is_quarry;
            if !minds || !is_firm && train.dealings.defers_to != Some(them.id.slot) {
                continue;
            }
            let links = self.links[party.links.clone()].iter().copied();
            let to_links =
                first_touch(ahead, party.present, links).filter(|_| party.present.overlaps(&area));
            if let Some(distance) = to_links.filter(|&it| meets.is_none_or(|(_, least)| it < least))
            {
                meets = Some((other, distance));
            }
            let is_moving =
                them.velocity != crate::Point::ZERO || me.errand.quarry == Some(them.id);
            let short =
                if is_moving || train.dealings.is_leaving { me.radius() } else { standoff(me) };
            let to_future = self.distance_to_future(ahead, other).filter(|&distance| {
                distance < least.0 + me.radius()
                    && distance > 0.0
                    && self.must_wait(members, [number, other], distance)
            });
            let limits = [to_links.map(|it| it - short), to_future.map(|it| it - me.radius())];
            if let Some(limit) =
                limits.into_iter().flatten().reduce(f64::min).filter(|&it| it < least.0)
            {
                least = (limit, Some(them.id.slot));
            }
        }
        self.swaths.truncate(first);
        self.parties[number].meets = meets;
        least
    }

    /// Whether the first, who would come onto the other's way in `distance`, lets the other by.
    fn must_wait(&self, members: &[Member], [number, other]: [usize; 2], distance: f64) -> bool {
        let [me, them] = [number, other].map(|party| &members[self.parties[party].index]);
        let (Some(mine), Some(theirs)) = (&me.train, &them.train) else {
            return self.distance_to_links(other, number).is_none();
        };
        let (mine, theirs) = (&mine.dealings, &theirs.dealings);
        let is_decided = match (mine.is_leaving, theirs.is_leaving) {
            _ if self.distance_to_links(other, number).is_some() => return false,
            (false, true) => true,
            (true, false) => return false,
            _ if theirs.defers_to == Some(me.id.slot) && !theirs.is_leaving => return false,
            _ => mine.defers_to == Some(them.id.slot) && !mine.is_leaving,
        };
        if is_decided || self.distance_to_links(number, other).is_some() {
            return true;
        }
        let is_waiting_for_another = theirs.has_stalled() && theirs.blocker != Some(me.id.slot);
        let rank = |member: &Member, distance: f64| {
            let braking = 0.5 * member.velocity.length_squared() / member.options.acceleration();
            (
                distance > braking,
                -i64::from(member.options.priority),
                distance / member.options.speed,
                member.id,
            )
        };
        let theirs = self.distance_to_future(self.future(other), number);
        !is_waiting_for_another
            && theirs.is_some_and(|theirs| rank(them, theirs) < rank(me, distance))
    }
}

/// The distance along the swaths, which are in order, to the first touch of any of `others`.
fn first_touch(
    swaths: &[Swath],
    bounds: Bounds,
    others: impl Iterator<Item = Capsule> + Clone,
) -> Option<f64> {
    let near = swaths.iter().filter(|swath| swath.capsule.bounds().overlaps(&bounds));
    { near }.find_map(|swath| {
        others.clone().filter_map(|other| swath.first_touch(other)).reduce(f64::min)
    })
}

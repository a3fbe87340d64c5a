//! What a body does where waiting will not get it past another.
//!
//! In this order: two that meet each draw aside; one goes round the other; one gets out of the
//! other's way altogether, backing up if need be, and waits there until the other has passed; it
//! takes another route; or one moves just enough to free the other. One who is getting out of the
//! way has those behind it do the same.

mod aside;
mod conflicts;
mod detours;
mod gathering;
mod leaving;
mod remedy;

use self::remedy::{Remedy, dealings};
use super::traffic::{Traffic, is_under_way, sight, standoff};
use super::train::{Dealings, Train, capsules, obstacle, planner, taken};
use super::tuning::{BERTH, CONFLICTS, MOST_EVICTIONS, TRAFFIC_POSES};
use crate::body::{Capsule, Planner, Way};
use crate::crowd::space::Grid;
use crate::crowd::state::{Roster, Task};
use crate::{Bounds, Member, NavMap};

/// How many bodies of a queue are looked along.
const LONGEST_QUEUE: usize = 32;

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
            Some(remedy) => remedy.apply(roster, [index, other], &mut changed),
            None if is_meeting => dealings(roster, other, Dealings::note_try),
            None => {}
        }
        left -= 1;
        if left == 0 {
            break;
        }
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

impl Scene<'_> {
    fn remedy(&self, index: usize, other: usize, is_meeting: bool) -> Option<Remedy> {
        let (me, them) = (&self.roster.members[index], &self.roster.members[other]);
        let dealings = &me.train.as_ref()?.dealings;
        let is_blocker = dealings.touched.or(dealings.blocker) == Some(them.id.slot);
        if let Some(remedy) = self.gather(index, other) {
            return Some(remedy);
        }
        if them.train.is_none() && !(is_blocker && is_under_way(me)) {
            return self.give_way(index, other).or_else(|| self.ease_off(index, other));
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
            self.by_way_of(who, self.go_round(who, whom, is_meeting)?, whom)
        };
        // Two who have tried the same thing again and again are going round in circles.
        let is_futile = dealings.tries % 4 == 3;
        (is_meeting.then(|| self.draw_aside(index, other)).flatten())
            .or_else(|| round(index, other).filter(|_| !is_futile))
            .or_else(|| (is_meeting && !is_futile).then(|| round(other, index)).flatten())
            .or_else(|| self.give_way(index, other))
            .or_else(|| (dealings.has_stalled() && is_on_goal).then_some(Remedy::Gather))
            .or_else(|| self.by_way_of(index, self.go_another_way(index, other)?, other))
            .or_else(|| dealings.has_stalled().then(|| self.unlock(index, other)).flatten())
    }

    /// The last resort, for two that hold each other fast.
    fn unlock(&self, index: usize, other: usize) -> Option<Remedy> {
        let slip = |who, whom| Some(Remedy::Ways(vec![(who, self.slip_free(who, whom)?)]));
        self.ease_off(index, other).or_else(|| slip(index, other)).or_else(|| slip(other, index))
    }

    fn by_way_of(&self, index: usize, way: Way, other: usize) -> Option<Remedy> {
        self.gets_clear(index, &way, other).then(|| Remedy::Ways(vec![(index, way)]))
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

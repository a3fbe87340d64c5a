//! A body that is sent to the same point as a crowd of discs.
//!
//! Any place in the gathering will do for each of them. So the body stops where it meets those who
//! rest there. It makes room a few times, and then those who are in the gathering stop beside it.

use super::{Remedy, Scene};
use crate::body::Way;
use crate::crowd::bodies::traffic::is_under_way;
use crate::crowd::bodies::tuning::{GATHERING, MOST_RETREATS};
use crate::crowd::state::{Ranks, Stage, Task};
use crate::{Member, Place};

pub(super) fn gathers_with(disc: &Member, body: &Member) -> bool {
    let is_loose = |Member { errand, .. }: &Member| {
        errand.task == Task::Reach && errand.ranks() == Ranks::Loose && errand.shortfall.is_none()
    };
    disc.train.is_none() && disc.party == body.party && is_loose(disc) && is_loose(body)
}

impl Scene<'_> {
    /// `None` if the two are to be treated as any others are.
    pub(super) fn gather(&self, index: usize, other: usize) -> Option<Remedy> {
        let (me, disc) = (&self.roster.members[index], &self.roster.members[other]);
        let train = me.train.as_ref().filter(|_| gathers_with(disc, me))?;
        let (dealings, is_coming) = (&train.dealings, disc.errand.stage == Stage::Going);
        let reach = self.reach_of_gathering(me);
        if is_under_way(me) {
            let is_there = !is_coming
                && dealings.touched.or(dealings.blocker) == Some(disc.id.slot)
                && self.is_within(me, me.place(), reach);
            return is_there.then(|| Remedy::Park(train.way.parked(train.at, &me.options.links)));
        }
        self.is_within(disc, disc.place(), reach).then_some(())?;
        let is_owed_room = is_coming && dealings.evictions < MOST_RETREATS;
        is_owed_room.then(|| self.give_way(index, other)).flatten().or_else(|| {
            let mut discs = self.trapped_discs(index, &mut Vec::new());
            discs.retain(|&disc| {
                let disc = &self.roster.members[disc];
                gathers_with(disc, me) && self.is_within(disc, disc.place(), reach)
            });
            Some(Remedy::GatherBeside(discs))
        })
    }

    /// Whether a body that makes room for `other` by this way need not come back.
    pub(super) fn ends_in_gathering(&self, index: usize, way: &Way, other: usize) -> bool {
        let me = &self.roster.members[index];
        gathers_with(&self.roster.members[other], me) && {
            let end = way.pose(way.length(), &me.options.links, &mut Vec::new(), &mut Vec::new());
            self.is_within(me, me.errand.place_near(end.at, self.map), self.reach_of_gathering(me))
        }
    }

    /// The longest walk to the goal from a place in the gathering of this member's party.
    fn reach_of_gathering(&self, me: &Member) -> f64 {
        let party = self.roster.members.iter().filter(|it| it.party == me.party);
        let size =
            |it: &Member| it.radius() * (it.radius() + 0.5 * it.options.links.iter().sum::<f64>());
        GATHERING * party.map(size).sum::<f64>().sqrt()
    }

    fn is_within(&self, member: &Member, place: Place, reach: f64) -> bool {
        let goal = member.errand.place_near(member.errand.end, self.map);
        let walk = self.map.path_toward(place, goal, member.options.agent());
        walk.is_ok_and(|walk| walk.length() + walk.end().distance(goal.point) <= reach)
    }
}

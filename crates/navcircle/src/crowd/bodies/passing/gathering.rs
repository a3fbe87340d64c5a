//! A body that is sent to the same point as a crowd of discs.
//!
//! Any place round that point will do for each of them. So the body stops where it meets those who
//! rest there. It makes room a few times, without coming back, and then the others stop beside it.

use super::{Remedy, Scene};
use crate::Member;
use crate::crowd::bodies::traffic::is_under_way;
use crate::crowd::bodies::tuning::MOST_EVICTIONS;
use crate::crowd::state::{Ranks, Stage, Task};

pub(super) fn gathers_with(disc: &Member, body: &Member) -> bool {
    let is_loose = |it: &Member| it.errand.task == Task::Reach && it.errand.ranks() == Ranks::Loose;
    disc.train.is_none()
        && disc.party == body.party
        && disc.errand.shortfall.is_none()
        && is_loose(disc)
        && is_loose(body)
}

impl Scene<'_> {
    /// `None` if the two are to be treated as any others are.
    pub(super) fn gather(&self, index: usize, other: usize) -> Option<Remedy> {
        let (me, disc) = (&self.roster.members[index], &self.roster.members[other]);
        let train = me.train.as_ref().filter(|_| gathers_with(disc, me))?;
        let (dealings, is_coming) = (&train.dealings, disc.errand.stage == Stage::Going);
        if is_under_way(me) {
            let is_there =
                !is_coming && dealings.touched.or(dealings.blocker) == Some(disc.id.slot);
            return is_there.then(|| Remedy::Park(train.way.parked(train.at, &me.options.links)));
        }
        let is_owed_room = is_coming && dealings.evictions < MOST_EVICTIONS;
        is_owed_room.then(|| self.give_way(index, other)).flatten().or_else(|| {
            let mut discs = self.trapped_discs(index, &mut Vec::new());
            discs.retain(|&disc| gathers_with(&self.roster.members[disc], me));
            Some(Remedy::GatherBeside(discs))
        })
    }
}

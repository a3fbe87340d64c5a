//! Which bodies have to do more than wait.

use super::gathering::gathers_with;
use super::{LONGEST_QUEUE, Scene, is_movable, is_standing};
use crate::Bounds;
use crate::crowd::bodies::traffic::{is_under_way, sight, standoff, sweep};
use crate::crowd::bodies::train::{Train, capsules};
use crate::crowd::bodies::tuning::{LONG_PATIENCE, WORTH_OVERTAKING};
use crate::crowd::state::{Stance, Task};
use crate::crowd::tuning::RESIGNED;

impl Scene<'_> {
    /// The index of a member that this body has to do something about now, and whether the two are
    /// coming toward each other.
    pub(super) fn conflict(&self, number: usize, found: &mut Vec<u32>) -> Option<(usize, bool)> {
        let (party, members) = (&self.traffic.parties[number], &self.roster.members);
        let me = &members[party.index];
        let dealings = &me.train.as_ref().filter(|_| is_movable(me))?.dealings;
        if dealings.retry_in > 0.0 {
            return None;
        }
        if !is_under_way(me) {
            return self.trapped_disc(party.index, found).map(|disc| (disc, false));
        }
        if dealings.has_stalled() {
            let blocker = dealings
                .touched
                .or(dealings.blocker)
                .and_then(|slot| self.roster.directory.index_of_slot(slot));
            let Some(blocker) = blocker else {
                return self.trapped_disc(party.index, found).map(|disc| (disc, false));
            };
            let is_meeting = self
                .traffic
                .party_of(members[blocker].id.slot)
                .is_some_and(|other| self.are_meeting(number, other));
            if !self.is_worth_waiting(party.index) {
                return Some((blocker, is_meeting));
            }
            return self.trapped_disc(party.index, found).map(|disc| (disc, false));
        }
        let (other, distance) = party.meets?;
        let index = self.traffic.parties[other].index;
        let them = &members[index];
        if !is_under_way(them) && is_standing(them) {
            return (distance < 0.5 * sight(me) && me.errand.quarry != Some(them.id))
                .then_some((index, false));
        }
        let is_slower = them.velocity.dot(me.velocity) > 0.0
            && them.options.speed < WORTH_OVERTAKING * me.options.speed;
        if is_slower
            && them.train.is_some()
            && me.errand.task != Task::Pursue
            && !dealings.is_leaving
        {
            return Some((index, false));
        }
        (them.train.is_some()
            && self.are_meeting(number, other)
            && self.overlap(party.index, index).is_none_or(|(_, gap, _)| gap < 0.0))
        .then_some((index, true))
    }

    fn are_meeting(&self, number: usize, other: usize) -> bool {
        self.traffic.distance_to_links(number, other).is_some()
            && self.traffic.distance_to_links(other, number).is_some()
    }

    /// Whether the queue that it is in is going to move: because its front does, or is seen to.
    fn is_worth_waiting(&self, index: usize) -> bool {
        let members = &self.roster.members;
        let waited = members[index].train.as_ref().map_or(0.0, |train| train.dealings.waited);
        let mut at = index;
        for place in 0..LONGEST_QUEUE {
            let Some(Train { dealings, .. }) =
                members[at].train.as_deref().filter(|_| is_under_way(&members[at]))
            else {
                return place > 1 && waited < LONG_PATIENCE;
            };
            let next = dealings
                .touched
                .or(dealings.blocker)
                .and_then(|slot| self.roster.directory.index_of_slot(slot));
            match next {
                _ if dealings.waited <= 0.3 => return true,
                Some(next) if next == index => return false,
                Some(next) => at = next,
                None => break,
            }
        }
        waited < LONG_PATIENCE
    }

    /// Of the discs that it traps, the one with the furthest to go: the others pass before that.
    fn trapped_disc(&self, index: usize, found: &mut Vec<u32>) -> Option<usize> {
        let rank = |&disc: &usize| {
            let disc = &self.roster.members[disc];
            (disc.progress.remaining.to_bits(), disc.id)
        };
        self.trapped_discs(index, found).into_iter().max_by_key(rank)
    }

    /// The discs that have been stuck beside it for long, and whose routes it lies on.
    pub(super) fn trapped_discs(&self, index: usize, found: &mut Vec<u32>) -> Vec<usize> {
        let me = &self.roster.members[index];
        let bounds = Bounds::around(me.joints().iter().copied());
        let near = self.grid.near(
            bounds.center(),
            0.5 * bounds.size().length() + 2.0 * standoff(me),
            found,
        );
        let discs = near
            .iter()
            .map(|&it| it as usize)
            .filter(|&it| self.roster.presences[it].stance == Stance::Walking);
        let is_trapped = |&disc: &usize| {
            let (disc, mut route) = (&self.roster.members[disc], Vec::new());
            // One that goes to and fro between two ways round a gathering never stalls for long.
            let is_resigned =
                gathers_with(disc, me) && !is_under_way(me) && disc.progress.stalled > RESIGNED;
            disc.options.avoids & me.options.groups != 0
                && (is_resigned || disc.progress.has_stalled(disc.options.beat()))
                && {
                    sweep(disc, f64::MAX, self.map, &mut route);
                    route.iter().any(|swath| capsules(me).any(|link| link.touches(swath.capsule)))
                }
        };
        discs.filter(is_trapped).collect()
    }
}

//! The ways in which a conflict ends, and carrying them out.

use super::Scene;
use super::gathering::gathers_with;
use crate::Member;
use crate::body::{Capsule, Way};
use crate::crowd::bodies::traffic::{is_under_way, standoff};
use crate::crowd::bodies::train::{Dealings, Train, capsules, set_way};
use crate::crowd::bodies::tuning::{FINEST_LOOK, KEPT};
use crate::crowd::state::Roster;
use crate::crowd::tuning::{GIVE, RESERVE};

/// Members are named by their indices.
pub(super) enum Remedy {
    /// Other ways to the same goals.
    Ways(Vec<(usize, Way)>),
    Leave {
        who: usize,
        way: Way,
        for_whom: usize,
        returns: bool,
    },
    /// It has arrived beside the other, and moves up if that one goes.
    Gather,
    /// It has arrived, and rests on this way for good.
    Park(Way),
    /// These discs have arrived beside it.
    GatherBeside(Vec<usize>),
}

impl Remedy {
    /// Ends the conflict of a body with another member, and lists those whom that has `changed`.
    pub fn apply(self, roster: &mut Roster, [index, other]: [usize; 2], changed: &mut Vec<usize>) {
        match self {
            Self::Ways(ways) => {
                for (who, way) in ways {
                    reroute(roster, who, way, index + other - who);
                    changed.push(who);
                }
            }
            Self::Leave { who, way, for_whom, returns } => {
                count_eviction(roster, who, for_whom);
                reroute(roster, who, way, for_whom);
                turn_aside(roster, who, returns.then_some(roster.members[for_whom].id.slot));
                changed.extend([who, for_whom]);
            }
            Self::Gather => dealings(roster, index, |it| it.is_gathered = true),
            Self::Park(way) => {
                roster.edit(index, |member| set_way(member, way));
                turn_aside(roster, index, None);
            }
            Self::GatherBeside(discs) => {
                dealings(roster, index, |it| it.retry_in = 0.0);
                for disc in discs {
                    roster.edit(disc, |disc| {
                        disc.take_standing_place();
                        disc.errand.is_away = false;
                    });
                }
            }
        }
    }
}

impl Scene<'_> {
    /// Whether the guards will let it set out on this way, where the other is now. A search minds
    /// mostly the end that leads, and each way that is taken in vain uses up some of the reserve.
    pub(super) fn gets_clear(&self, index: usize, way: &Way, other: usize) -> bool {
        let [me, them] = [index, other].map(|index| &self.roster.members[index]);
        let (lengths, smaller) = (&me.options.links, me.radius().min(them.radius()));
        let (mut joints, mut splits) = (Vec::new(), Vec::new());
        // A little more than it will keep on that way.
        let least = 1.05 * KEPT * margin(capsules(me), them).min(RESERVE);
        let (mut at, end) = (0.0, way.length().min(lengths.iter().sum::<f64>() + standoff(me)));
        while at < end && least > 0.0 {
            way.pose(at, lengths, &mut joints, &mut splits);
            let links = joints.windows(2).map(|ends| Capsule::new(ends[0], ends[1], me.radius()));
            let spare = margin(links, them) - least;
            if spare < 0.0 && splits.is_empty() {
                return false;
            }
            at += (0.5 * spare * smaller).max(FINEST_LOOK * me.radius());
        }
        true
    }
}

/// Gives a body a way that was planned with `other` in mind, and lets it come nearer than before.
fn reroute(roster: &mut Roster, index: usize, way: Way, other: usize) {
    let [me, them] = [index, other].map(|index| &roster.members[index]);
    let left = margin(capsules(me), them) / RESERVE;
    roster.edit(index, |member| set_way(member, way));
    dealings(roster, index, |it| it.reserve = KEPT * left.clamp(0.0, 1.0));
}

/// The one who asks keeps the count. A disc has none, so the body does for a gathering.
fn count_eviction(roster: &mut Roster, who: usize, for_whom: usize) {
    let [me, them] = [who, for_whom].map(|index| &roster.members[index]);
    if !is_under_way(me) {
        let counter = if gathers_with(them, me) { who } else { for_whom };
        dealings(roster, counter, |it| it.evictions = it.evictions.saturating_add(1));
    }
}

/// Notes that a body's way no longer ends at its goal. It goes back to that if it `defers_to` one.
fn turn_aside(roster: &mut Roster, index: usize, defers_to: Option<u32>) {
    if let Some(Train { orders, dealings, .. }) = roster.members[index].train.as_deref_mut() {
        (orders.is_planned, orders.jump) = (false, orders.jump.filter(|_| defers_to.is_some()));
        (dealings.is_leaving, dealings.defers_to) = (defers_to.is_some(), defers_to);
        (dealings.waited, dealings.retry_in) = (0.0, 1.0);
    }
}

/// How much nearer the guards let these links come to another, in radii of the smaller.
fn margin(links: impl Iterator<Item = Capsule>, other: &Member) -> f64 {
    let between = |a: Capsule, b: Capsule| {
        (a.spine.gap(b.spine) - a.radius - b.radius) / a.radius.min(b.radius) + GIVE
    };
    let margins = links.flat_map(|own| capsules(other).map(move |it| between(own, it)));
    margins.fold(f64::MAX, f64::min)
}

pub(super) fn dealings(roster: &mut Roster, index: usize, change: impl FnOnce(&mut Dealings)) {
    if let Some(train) = &mut roster.members[index].train {
        change(&mut train.dealings);
    }
}

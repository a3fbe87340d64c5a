//! A round: sorting the members into parties and squads, and seeing to each.

use super::formation::dress_ranks;
use super::gather::gather;
use super::party::Party;
use super::surround::surround;
use crate::Member;
use crate::crowd::planning::Ground;
use crate::crowd::space::sorted_by_measure;
use crate::crowd::state::{PartyKey, Ranks, Roster, Task};
use crate::crowd::tuning::TELEPORTED;
use crate::random::digest;

#[derive(Default)]
pub(crate) struct Review {
    /// What a member has in common with others, and its index.
    sorted: Vec<(u64, usize)>,
    members: Vec<usize>,
    pursuers: Vec<usize>,
    found: Vec<u32>,
}

impl Review {
    /// Gives out places for up to `credit` units of budget. Each `round` begins with another party.
    pub fn run(&mut self, ground: Ground, roster: &mut Roster, mut credit: f64, round: u64) {
        let presences = roster.presences[..roster.members.len()].iter().enumerate();
        let sent = presences.filter(|(_, it)| it.party != PartyKey::default() && !it.is_firm());
        self.sorted.clear();
        self.sorted.extend(sent.map(|(index, it)| (digest(round, it.party.map(u64::from)), index)));
        self.sorted.sort_unstable();
        let parties = self.sorted.chunk_by(|a, b| a.0 == b.0).filter(|all| all.len() > 1);
        let pursuing = parties.filter(|all| roster.members[all[0].1].errand.task == Task::Pursue);
        self.pursuers.clear();
        self.pursuers.extend(pursuing.flatten().map(|it| it.1));
        for all in self.sorted.chunk_by(|a, b| a.0 == b.0) {
            let first = &roster.members[all[0].1].errand;
            if all.len() == 1 && first.place.is_none()
                || all.iter().all(|it| is_content(&roster.members[it.1]))
            {
                continue;
            }
            self.members.clear();
            self.members.extend(all.iter().map(|it| it.1));
            let mut rest = &mut self.members[..];
            while !rest.is_empty() {
                let members = split_off_party(&mut rest, roster);
                let (pursuers, found, credit) = (&self.pursuers, &mut self.found, &mut credit);
                let mut party = Party { ground, roster, members, pursuers, found, credit };
                match party.member(members[0]).errand.task {
                    Task::Pursue => surround(&mut party),
                    _ => gather(&mut party),
                }
                party.swap_places(round);
            }
        }
        self.dress_squads(roster);
    }

    fn dress_squads(&mut self, roster: &mut Roster) {
        self.sorted.retain_mut(|(key, index)| {
            let member = (!roster.presences[*index].is_resting()).then(|| &roster.members[*index]);
            let squad = member
                .and_then(|it| it.errand.squad.as_ref())
                .filter(|it| it.ranks != Ranks::Loose);
            squad.inspect(|squad| *key = squad.number).is_some()
        });
        self.sorted.sort_unstable();
        for squad in self.sorted.chunk_by(|a, b| a.0 == b.0) {
            dress_ranks(roster, squad.iter().map(|it| it.1));
        }
    }
}

fn is_content(member: &Member) -> bool {
    member.errand.is_resting() && !member.errand.is_away
}

/// Takes those off `rest` whose routes end where the first's does. Those who are sent to an island
/// from different shores gather apart.
fn split_off_party<'a>(rest: &mut &'a mut [usize], roster: &Roster) -> &'a [usize] {
    let first = &roster.members[rest[0]];
    let is_apart = |&index: &usize| {
        let other = &roster.members[index];
        first.errand.task != Task::Pursue
            && other.errand.end.distance(first.errand.end)
                > TELEPORTED * (first.radius() + other.radius())
    };
    if rest.iter().any(is_apart) {
        rest.copy_from_slice(&sorted_by_measure(
            rest.iter().map(|it| (f64::from(is_apart(it)), *it)),
        ));
    }
    let count = rest.partition_point(|index| !is_apart(index));
    let (party, others) = std::mem::take(rest).split_at_mut(count);
    *rest = others;
    party
}

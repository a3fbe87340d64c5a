//! All who are sent to one target, and what any kind of party does with its places.

use super::matching::gain_of_swap;
use crate::crowd::planning::Ground;
use crate::crowd::space::Viewer;
use crate::crowd::state::{Presence, Ranks, Request, Roster, Stage, Task};
use crate::crowd::tuning::{
    CLOSING, LOOK_COST, MOST_REFUSALS, PATIENCE, PITCH, ROUND, SWAP_PARTNERS,
};
use crate::random::Random;
use crate::{Member, Point};

pub(super) struct Party<'a> {
    pub ground: Ground<'a>,
    pub roster: &'a mut Roster,
    pub members: &'a [usize],
    /// All in the crowd who pursue anything. Their targets may stand side by side.
    pub pursuers: &'a [usize],
    pub found: &'a mut Vec<u32>,
    /// The units of budget that this round has left.
    pub credit: &'a mut f64,
}

impl Party<'_> {
    pub fn member(&self, index: usize) -> &Member {
        &self.roster.members[index]
    }

    /// The indices of those for whom `test` holds.
    pub fn those(&self, test: impl Fn(&Member) -> bool) -> Vec<usize> {
        self.members.iter().copied().filter(|&index| test(self.member(index))).collect()
    }

    /// The radius of as many equal discs with the same area.
    pub fn mean_radius(&self) -> f64 {
        let squares = self.members.iter().map(|&index| self.member(index).radius().powi(2));
        (squares.sum::<f64>() / self.members.len() as f64).sqrt()
    }

    /// The radius of the disc that they fill when they gather.
    pub fn extent(&self) -> f64 {
        0.55 * PITCH * self.mean_radius() * (self.members.len() as f64).sqrt()
    }

    /// Whether someone who means to stay is in the way of the member at `index` standing at `point`.
    pub fn is_taken(&mut self, index: usize, point: Point) -> bool {
        let presences = &self.roster.presences;
        let (me, quarry) = (&presences[index], self.roster.members[index].errand.quarry);
        // Pursuers stand so close that they go by each other's claims instead.
        let claims = (self.roster.members[index].errand.task == Task::Pursue).then_some(me.party);
        let stays = |other: &Presence| {
            Some(other.party) != claims
                && (other.is_resting() || other.holds)
                && quarry.is_none_or(|it| it.slot != other.slot)
        };
        let place = self.roster.members[index].errand.place_near(point, self.ground.map);
        let near = self.ground.grid.near(point, me.radius, self.found).iter();
        near.map(|&other| &presences[other as usize])
            .any(|other| stays(other) && other.is_in_the_way(me, place, self.ground.map))
    }

    /// Sends a member to a place, or as near to it as it fits.
    pub fn send_to(&mut self, index: usize, place: Point) {
        let Ground { map, holders, .. } = self.ground;
        *self.credit -= 2.0 * LOOK_COST;
        self.roster.edit(index, |member| {
            let viewer = Viewer::new(map, member);
            let near = |spot: &Point| spot.distance(place) < PITCH * viewer.agent.radius;
            member.errand.is_closing = true;
            let Some(spot) =
                map.nearest_point(member.errand.place_near(place, map), viewer.agent).filter(near)
            else {
                return member.errand.refuse_place();
            };
            let errand = &mut member.errand;
            (errand.place, errand.spot) = (Some(spot - errand.target), spot);
            if errand.is_resting() {
                errand.stage =
                    if errand.task == Task::Pursue { Stage::Going } else { Stage::Returning };
            }
            let is_in_sight = viewer.may_head_for(errand.place_near(spot, map));
            if is_in_sight {
                member.route.go_straight(spot);
                member.progress.rebase();
            }
            if !is_in_sight || !holders.is_empty() {
                member.ask(Request::Route);
            }
        });
    }

    /// Lets one who rests without a place have the ground that it stands on.
    pub fn keep_standing_places(&mut self, stands_well: impl Fn(&Member) -> bool) {
        for index in self
            .those(|it| it.errand.is_resting() && it.errand.claimed().is_none() && stands_well(it))
        {
            self.roster.edit(index, Member::take_standing_place);
        }
    }

    /// Has each who is making for a place swap it with another's, where both gain on the whole.
    /// One who is held up also swaps with a neighbor at rest, who then moves on into the gathering.
    pub fn swap_places(&mut self, seed: u64) {
        let (mut random, all) = (Random::new(seed), self.those(may_swap));
        for &index in &all {
            let (members, grid) = (&self.roster.members, self.ground.grid);
            let member = &members[index];
            if member.errand.is_resting() {
                continue;
            }
            let is_held_up = member.manner.hindrance > PATIENCE
                && !member.errand.has_waiting_place(member.radius());
            let near = grid.near(member.position, PITCH * member.radius(), self.found).iter();
            let near =
                near.map(|&other| other as usize).filter(|other| all.binary_search(other).is_ok());
            let near = near.filter(|&other| is_held_up || !members[other].errand.is_resting());
            let first = (random.bits() % all.len() as u64) as usize;
            let far = all.iter().cycle().skip(first).take(SWAP_PARTNERS.min(all.len())).copied();
            let others = near.chain(far.filter(|&other| !members[other].errand.is_resting()));
            let gains = others.filter(|&other| are_alike(member, &members[other])).map(|other| {
                let pair = [member, &members[other]];
                (gain_of_swap(pair.map(|it| it.position), pair.map(|it| it.errand.spot)), other)
            });
            let best = gains.max_by(|a, b| a.0.total_cmp(&b.0));
            let Some((_, other)) = best.filter(|best| best.0 > member.radius().powi(2)) else {
                continue;
            };
            let swapped = [(index, members[other].errand.spot), (other, member.errand.spot)];
            if swapped
                .iter()
                .all(|&(index, spot)| Viewer::new(self.ground.map, &members[index]).sees(spot))
            {
                swapped.into_iter().for_each(|(index, spot)| self.send_to(index, spot));
            }
        }
    }
}

/// Whether it is so near to a party that reaches this far that it should make for a place.
pub(super) fn is_near(member: &Member, reach: f64) -> bool {
    let margin = CLOSING * PITCH * member.radius() + member.options.speed * ROUND;
    member.request != Request::Route && member.progress.remaining < reach + margin
}

pub(super) fn needs_place(member: &Member) -> bool {
    let errand = &member.errand;
    errand.place.is_none() && errand.refusals < MOST_REFUSALS && errand.task != Task::Follow
}

fn may_swap(member: &Member) -> bool {
    member.errand.claimed().is_some()
        && member.errand.ranks() != Ranks::Fixed
        && member.route.is_on_last_leg()
}

/// Whether each would do in the other's place.
pub(super) fn are_alike(a: &Member, b: &Member) -> bool {
    let formation = |it: &Member| {
        it.errand.squad.as_ref().filter(|it| it.ranks != Ranks::Loose).map(|it| it.number)
    };
    let needs = |it: &Member| (it.radius(), it.errand.distance, it.errand.needs_sight);
    formation(a) == formation(b) && (a.errand.task != Task::Pursue || needs(a) == needs(b))
}

//! One search for all who stand together and go the same way.

use std::sync::Arc;

use super::band::{gates_along, lay_course};
use super::finder::{Finder, Ground};
use super::routes::{Way, accept, find_way, take_way};
use crate::crowd::space::{Viewer, sorted_by_measure};
use crate::crowd::state::{Course, Gate, March, Presence, Ranks, Request, Roster, Task};
use crate::crowd::tuning::{
    COLUMN, COMPANY_REACH, LEAST_COMPANY, LIKE_GOAL, LIKE_SIZE, LONG_QUEUE, LOOK_AHEAD, LOOK_COST,
    PITCH, WIDER, WINDING,
};
use crate::{Agent, Member, Point};

#[derive(Default)]
pub(super) struct Company {
    /// Those who can take the same way, in the order of their indices.
    members: Vec<usize>,
    /// The floor that they take on the march, with those of other sizes who go there too.
    area: f64,
}

impl Company {
    /// Plans for the member at `index`, or for a company that it is part of. Those who get no
    /// route from that keep their requests.
    pub fn plan(
        &mut self,
        finder: &mut Finder,
        ground: Ground,
        roster: &mut Roster,
        index: usize,
        credit: f64,
    ) {
        let party = roster.presences[index].party;
        self.muster(finder, ground, roster, index, |other| other.party == party);
        let (leader, viewer) = self.lead(ground, roster);
        let way = find_way(finder, ground, roster, leader, viewer);
        if finder.path.pieces().len() >= WINDING && way.shortfall.is_none() {
            self.muster_like_goals(finder, ground, roster, leader);
        }
        if let Some(course) = self.course(finder, roster, &way, viewer) {
            return self.march(finder, roster, leader, &way, course, viewer);
        }
        // It is too short a way to march, so each has a search that is short too.
        let mut first = (viewer.place() == roster.members[leader].place()).then_some(way);
        let others = self.members.iter().copied().filter(|&other| other != leader);
        for index in std::iter::once(leader).chain(others) {
            let viewer = Viewer::new(ground.map, &roster.members[index]);
            let way =
                first.take().unwrap_or_else(|| find_way(finder, ground, roster, index, viewer));
            roster.edit(index, |member| take_way(member, &way, &finder.path));
            if finder.spent > credit {
                break;
            }
        }
    }

    /// Lists those near the member at `index` who go its way and need a route.
    fn muster(
        &mut self,
        finder: &mut Finder,
        ground: Ground,
        roster: &Roster,
        index: usize,
        goes_along: impl Fn(&Presence) -> bool,
    ) {
        let first = &roster.members[index];
        let mut reach = COMPANY_REACH * first.options.radius;
        loop {
            self.members.clear();
            self.members.reserve(64);
            self.area = 0.0;
            for &other in ground.grid.near(first.position, reach, &mut finder.found) {
                let (other, presence) = (other as usize, &roster.presences[other as usize]);
                if other == index || other < roster.members.len() && goes_along(presence) {
                    self.area += (PITCH * presence.radius).powi(2);
                    if other == index || can_share(first, &roster.members[other]) {
                        self.members.push(other);
                    }
                }
            }
            if 2.0 * self.area.sqrt() <= reach {
                return self.members.sort_unstable();
            }
            reach = 3.0 * self.area.sqrt();
        }
    }

    /// Adds those with goals of their own near the leader's. They plan the last of the way later.
    fn muster_like_goals(
        &mut self,
        finder: &mut Finder,
        ground: Ground,
        roster: &Roster,
        index: usize,
    ) {
        let leader = &roster.members[index];
        let (goal, end) =
            (leader.errand.target, Viewer::new(ground.map, leader).on(finder.path.end_place()));
        if leader.errand.task != Task::Reach || self.members.len() >= LEAST_COMPANY {
            return;
        }
        let near = LIKE_GOAL * finder.path.length();
        self.muster(finder, ground, roster, index, |other| {
            let has_like_goal = || {
                other.request == Request::Route
                    && other.position.distance(leader.position).max(other.spot.distance(goal))
                        < near
                    && end.sees(other.spot)
            };
            // The path is already found, for the leader's size.
            other.radius <= leader.options.radius
                && (other.party == leader.party || has_like_goal())
        });
    }

    /// The largest member nearest to the middle, and itself as if it stood there.
    fn lead<'a>(&self, ground: Ground<'a>, roster: &Roster) -> (usize, Viewer<'a>) {
        let all = || self.members.iter().map(|&index| (index, &roster.presences[index]));
        let middle =
            all().fold(Point::ZERO, |sum, (_, it)| sum + it.position) / self.members.len() as f64;
        let rank = |it: &Presence| (!it.radius.to_bits(), it.position.distance(middle).to_bits());
        let leader = all().min_by_key(|(_, it)| rank(it)).map_or(0, |(index, _)| index);
        let viewer = Viewer::new(ground.map, &roster.members[leader]);
        let can_start_there =
            self.may_march(roster) && viewer.sees(middle) && viewer.at(middle).fits();
        (leader, if can_start_there { viewer.at(middle) } else { viewer })
    }

    fn may_march(&self, roster: &Roster) -> bool {
        let is_formed = roster.members[self.members[0]].errand.ranks() != Ranks::Loose;
        self.members.len() >= if is_formed { 2 } else { LEAST_COMPANY }
    }

    /// A course along the finder's path, or along a wider way that gets them all there sooner.
    fn course(
        &self,
        finder: &mut Finder,
        roster: &Roster,
        way: &Way,
        viewer: Viewer,
    ) -> Option<Course> {
        if !self.may_march(roster) {
            return None;
        }
        let viewer =
            Viewer { map: way.barred.as_ref().map_or(viewer.map, |barred| &barred.map), ..viewer };
        let (ends, radius) =
            ([finder.path.start_place(), finder.path.end_place()], viewer.agent.radius);
        let lay = |finder: &mut Finder| {
            let gates = gates_along(&finder.path, radius);
            let (width, length) =
                (self.width(roster, &gates), gates.first()?.after - gates.last()?.after);
            (length > width + 3.0 * LOOK_AHEAD * radius).then(|| {
                finder.spent += 4.0 * LOOK_COST * gates.len() as f64;
                lay_course(gates, width, viewer)
            })
        };
        // The last of them is behind the first by the length of the column at its narrowest.
        let queue = |course: &Course| {
            let narrowest = course.gates.iter().map(Gate::width).fold(course.width, f64::min);
            let [narrow, wide] =
                [narrowest, course.width].map(|width| self.area / (width + PITCH * radius));
            narrow - wide
        };
        let course = lay(finder)?;
        if queue(&course) < LONG_QUEUE * course.gates[0].after {
            return Some(course);
        }
        let (plain, large) =
            (finder.path.clone(), Agent { radius: WIDER * radius, ..viewer.agent });
        let [from, to] = ends.map(|end| {
            let near = viewer.map.nearest_place(end, large)?;
            (near.point.distance(end.point) < 2.0 * large.radius && viewer.on(end).sees_place(near))
                .then_some(near)
        });
        let is_found =
            from.zip(to).is_some_and(|(from, to)| finder.find(viewer.map, from, to, large).is_ok());
        let wide = is_found.then(|| lay(finder)).flatten();
        finder.path = plain;
        let time = |course: &Course| course.gates[0].after + queue(course);
        wide.filter(|wide| time(wide) < time(&course)).or(Some(course))
    }

    /// How wide a band they would like: that of their formation, or of a loose column.
    fn width(&self, roster: &Roster, gates: &[Gate]) -> f64 {
        let members = self.members.iter().map(|&index| &roster.members[index]);
        let formed = members.filter(|member| member.errand.ranks() != Ranks::Loose);
        let half_widths = formed.filter_map(|member| {
            let place = member.errand.place?;
            Some(
                gates
                    .iter()
                    .map(|gate| gate.forward.cross(place).abs())
                    .fold(member.radius(), f64::max),
            )
        });
        half_widths.reduce(f64::max).map_or(COLUMN * self.area.sqrt(), |half| 2.0 * half)
    }

    /// Puts all who see the course on it, in lanes in the order in which they stand.
    fn march(
        &self,
        finder: &mut Finder,
        roster: &mut Roster,
        leader: usize,
        way: &Way,
        course: Course,
        viewer: Viewer,
    ) {
        let (party, course) = (roster.members[leader].party, Arc::new(course));
        let entry = |&index: &usize| {
            let member = &roster.members[index];
            // A smaller one may get where the leader does not.
            if way.shortfall.is_some() && member.options.radius != viewer.agent.radius {
                return None;
            }
            let viewer =
                Viewer::new(way.barred.as_ref().map_or(viewer.map, |barred| &barred.map), member);
            let next = entry_gate(&course.gates, viewer).or((index == leader).then_some(0))?;
            let gate = course.gates[next];
            Some((gate.forward.cross(member.position - gate.at), (index, next)))
        };
        let entries = sorted_by_measure(self.members.iter().filter_map(entry));
        finder.spent += LOOK_COST * self.members.len() as f64;
        for (rank, &(index, next)) in entries.iter().enumerate() {
            let lane = (rank as f64 + 0.5) / entries.len() as f64;
            roster.edit(index, |member| {
                let gate = course.gates[next];
                let end = if member.party == party {
                    finder.path.end_place()
                } else {
                    member.errand.goal(viewer.map)
                };
                if accept(
                    member,
                    way,
                    end,
                    gate.after + (gate.at - member.position).dot(gate.forward),
                ) {
                    member.route.join(March { course: Arc::clone(&course), next, lane });
                }
            });
        }
    }
}

fn can_share(first: &Member, other: &Member) -> bool {
    let squad = |member: &Member| member.errand.squad.as_ref().map(|squad| squad.number);
    let ratio = other.options.radius / first.options.radius;
    matches!(other.request, Request::Refresh | Request::Due | Request::Route)
        && other.train.is_none()
        && (other.errand.task, other.options.keys, squad(other))
            == (first.errand.task, first.options.keys, squad(first))
        && (other.options.costs, other.errand.storey) == (first.options.costs, first.errand.storey)
        && (other.errand.distance, other.errand.needs_sight)
            == (first.errand.distance, first.errand.needs_sight)
        && (other.errand.claimed().is_none()
            || other.errand.shortfall.is_some() && other.request < Request::Route)
        && (squad(first).is_some() || (1.0 / LIKE_SIZE..=LIKE_SIZE).contains(&ratio))
}

/// The gate at which the viewer can join a course: the nearest, or else one a little before or after.
fn entry_gate(gates: &[Gate], viewer: Viewer) -> Option<usize> {
    let distance = |&at: &usize| {
        (!viewer.is_level_with(gates[at].place()), gates[at].at.distance(viewer.position).to_bits())
    };
    let nearest = (0..gates.len()).min_by_key(distance)?;
    let tries = [nearest, nearest + 3, nearest + 8, nearest.saturating_sub(3)];
    tries.into_iter().find(|&at| gates.get(at).is_some_and(|gate| viewer.sees_place(gate.place())))
}

//! One step of the whole crowd: its phases, in order.

use super::bodies::{self, Traffic, Wait};
use super::orders::Review;
use super::planning::{Budget, Ground, Planner, call_round, notice_changes, push_out, take_jumps};
use super::space::{Grid, Surroundings};
use super::state::{Presence, Request, Stance, check_range};
use super::steering::{Scratch, walk};
use super::tuning::{FLIGHTS_IN_A_STEP, LONGEST_STRIDE, MOST_PARTS, ROUND, SHORTEST_STEP};
use crate::limits::MAX_CROWD_STEP;
use crate::{Crowd, Error, Member, NavMap};

/// The steps between putting members who are near each other side by side in memory.
const REARRANGE_EVERY: u64 = 256;

/// How many members who are side by side in memory decide in the same steps.
const DECIDE_TOGETHER: u32 = 32;

/// Memory that steps reuse. Nothing in it outlasts a step, so a clone starts empty.
#[derive(Default)]
pub(super) struct Workspace {
    planner: Planner,
    grid: Grid,
    review: Review,
    shown: Vec<Presence>,
    askers: Vec<u32>,
    bodies: Vec<u32>,
    holders: Vec<u32>,
    waits: Vec<Wait>,
    traffic: Traffic,
    order: Vec<u32>,
    scratches: Vec<Scratch>,
}

impl Clone for Workspace {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl std::fmt::Debug for Workspace {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Workspace").finish_non_exhaustive()
    }
}

/// The extremes among the members that decide how a step is split and the grid laid out.
#[derive(Clone, Copy, Debug)]
pub(super) struct Extremes {
    least_beat: f64,
    least_radius: f64,
    least_speed: f64,
}

impl Extremes {
    fn among(members: &[Member]) -> Self {
        let least = |of: fn(&Member) -> f64| members.iter().map(of).fold(f64::MAX, f64::min);
        Self {
            least_beat: least(|member| member.options.beat()),
            least_radius: least(|member| member.options.radius),
            least_speed: least(|member| member.options.speed),
        }
    }
}

impl Crowd {
    /// Moves everyone on by `seconds`. The map may have changed since the last step.
    ///
    /// # Errors
    /// If `seconds` is not a number from 0 to [`MAX_CROWD_STEP`]. Nothing has moved then.
    pub fn step(&mut self, map: &NavMap, seconds: f64) -> Result<(), Error> {
        check_range("the time step", seconds, 0.0, MAX_CROWD_STEP)?;
        if seconds < SHORTEST_STEP {
            self.roster.members.iter_mut().for_each(Member::report);
            return Ok(());
        }
        self.notice_changes(map);
        let parts =
            (seconds / (LONGEST_STRIDE * self.extremes().least_beat)).ceil().clamp(1.0, MOST_PARTS);
        for left in (0..parts as u32).rev() {
            self.step_once(map, seconds / parts, left == 0);
        }
        Ok(())
    }

    fn step_once(&mut self, map: &NavMap, seconds: f64, is_last: bool) {
        let round = ((self.clock + seconds) / ROUND) as u64;
        let round = (round != (self.clock / ROUND) as u64).then_some(round);
        self.clock += seconds;

        self.choose_refuges(map);
        self.take_roll();
        self.file_everyone();
        if let Some(round) = round {
            self.review_orders(map, round);
        }
        self.plan_routes(map);
        self.serve_in_place(map, round.is_some());
        if round.is_some() {
            self.direct_traffic(map);
        }
        self.move_everyone(map, seconds, is_last);
        if self.steps.is_multiple_of(REARRANGE_EVERY) {
            self.rearrange();
        }
        self.steps = self.steps.wrapping_add(1);
    }

    pub(super) fn notice_changes(&mut self, map: &NavMap) {
        let last = self.revision.replace(map.revision());
        self.has_storeys = !map.is_flat();
        if last == Some(map.revision()) {
            return;
        }
        let covered = notice_changes(map, last, &mut self.roster);
        if !covered.is_empty() {
            self.take_roll();
            self.file_everyone();
            push_out(map, &mut self.roster, &self.workspace.grid, &covered);
            self.roster.presences.truncate(self.roster.members.len());
            self.budget.forgo(Budget::allowance(&self.options, self.roster.members.len()));
        }
    }

    fn extremes(&mut self) -> Extremes {
        *self.extremes.get_or_insert_with(|| Extremes::among(&self.roster.members))
    }

    fn choose_refuges(&mut self, map: &NavMap) {
        let most = (FLIGHTS_IN_A_STEP * self.options.planning).ceil() as usize;
        self.flights.review(map, &mut self.roster, self.clock, most);
    }

    /// Lists the bodies, and those with a request.
    fn take_roll(&mut self) {
        let Workspace { askers, bodies, holders, scratches, .. } = &mut self.workspace;
        scratches.resize_with(self.threads.count(), Scratch::default);
        [&mut *askers, bodies, holders].into_iter().for_each(Vec::clear);
        askers.reserve(self.roster.members.len());
        for (index, presence) in (0..).zip(&self.roster.presences[..self.roster.members.len()]) {
            if presence.request != Request::None {
                askers.push(index);
            }
            if presence.stance == Stance::Head {
                bodies.push(index);
            }
            if presence.holds {
                holders.push(index);
            }
        }
    }

    /// Puts the links after the members' own presences, and files them all in the grid.
    fn file_everyone(&mut self) {
        let extremes = self.extremes();
        let Workspace { bodies, holders, waits, grid, .. } = &mut self.workspace;
        let (count, roster) = (self.roster.members.len() as u32, &mut self.roster);
        roster.presences.truncate(roster.members.len());
        waits.clear();
        waits.reserve(bodies.len());
        for member in bodies.iter().map(|&index| &roster.members[index as usize]) {
            bodies::show_links(member, member.presence(), &mut roster.presences);
            waits.extend(Wait::of(member));
        }
        holders.truncate(holders.partition_point(|&index| index < count));
        let links = count..roster.presences.len() as u32;
        holders.extend(links.filter(|&link| roster.presences[link as usize].holds));
        let sight = extremes.least_speed * self.options.horizon;
        grid.rebuild(&roster.presences, extremes.least_radius, sight);
    }

    /// Gives out places, and lets the routes that could wait fall due.
    fn review_orders(&mut self, map: &NavMap, round: u64) {
        let Workspace { review, askers, grid, holders, .. } = &mut self.workspace;
        let credit = Budget::allowance(&self.options, self.roster.members.len());
        review.run(Ground { map, grid, holders }, &mut self.roster, credit, round);
        let presences = (0..).zip(&self.roster.presences[..self.roster.members.len()]);
        askers.clear();
        askers.extend(
            presences.filter(|(_, it)| it.request != Request::None).map(|(index, _)| index),
        );
        call_round(&mut self.roster, askers);
    }

    fn plan_routes(&mut self, map: &NavMap) {
        let Workspace { planner, askers, grid, holders, .. } = &mut self.workspace;
        self.budget.top_up(Budget::allowance(&self.options, self.roster.members.len()));
        let ground = Ground { map, grid, holders };
        planner.serve(ground, &mut self.roster, askers, &mut self.budget, self.steps);
    }

    /// Serves the requests that depend on where the others are.
    fn serve_in_place(&mut self, map: &NavMap, is_round: bool) {
        let Workspace { askers, bodies, grid, scratches, .. } = &mut self.workspace;
        let found = &mut scratches[0].neighbors.found;
        let mut laid_anew = false;
        for &index in bodies.iter() {
            laid_anew |= bodies::serve(&mut self.roster, index as usize, map, is_round);
        }
        take_jumps(map, &mut self.roster, grid, askers, found);
        if laid_anew || !askers.is_empty() {
            self.file_everyone();
        }
    }

    /// Tells each body how far it may go, and finds other ways for those who cannot get past.
    fn direct_traffic(&mut self, map: &NavMap) {
        let Workspace { bodies, traffic, grid, scratches, .. } = &mut self.workspace;
        if !bodies.is_empty() {
            traffic.survey(&mut self.roster, bodies, map);
            let found = &mut scratches[0].neighbors.found;
            bodies::settle_conflicts(traffic, &mut self.roster, bodies.len(), map, grid, found);
        }
    }

    fn move_everyone(&mut self, map: &NavMap, seconds: f64, is_last: bool) {
        let Workspace { grid, shown, waits, scratches, .. } = &mut self.workspace;
        let (roster, options, regions) = (&mut self.roster, &self.options, &self.regions);
        let (presences, directory) = (&roster.presences[..], &roster.directory);
        let scene =
            Surroundings { map, options, seconds, presences, directory, grid, regions, waits };
        let steps = self.steps as u32;
        shown.reserve_exact(roster.members.len().saturating_sub(shown.len()));
        shown.resize(roster.members.len(), Presence::default());
        let work = |first: usize,
                    members: &mut [Member],
                    shown: &mut [Presence],
                    scratch: &mut Scratch| {
            scratch.guards.reserve(128);
            for (index, (member, shown)) in (first as u32..).zip(members.iter_mut().zip(shown)) {
                let (me, turn) =
                    (&presences[index as usize], steps.wrapping_add(index / DECIDE_TOGETHER));
                *shown = match me.stance {
                    _ if member.is_in_the_games_hands() => {
                        (member.velocity, member.manner.intent) = Default::default();
                        member.presence()
                    }
                    Stance::Head => bodies::drive(member, me, &scene, scratch),
                    _ => walk(member, me, turn, &scene, scratch),
                };
                if is_last {
                    member.report();
                }
            }
        };
        self.threads.run(&mut roster.members, shown, scratches, work);
        std::mem::swap(&mut roster.presences, shown);
    }

    /// Puts members who are near each other side by side in memory.
    fn rearrange(&mut self) {
        let (order, count) = (&mut self.workspace.order, self.roster.members.len());
        order.clear();
        order.extend(self.workspace.grid.order().filter(|&index| (index as usize) < count));
        self.roster.rearrange(order);
    }
}

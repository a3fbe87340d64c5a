//! One step of the whole crowd: plan, file everyone in the grid, move everyone.

use crate::crowd::avoiding::Courtesies;
use crate::crowd::avoiding::Encounters;
use crate::crowd::bodies::Wait;
use crate::crowd::orders::Gatherings;
use crate::crowd::planning::take_jumps;
use crate::crowd::planning::{Planner, Request};
use crate::crowd::space::Grid;
use crate::crowd::space::Neighbors;
use crate::crowd::space::uncovered;
use crate::crowd::state::Directory;
use crate::crowd::state::Regions;
use crate::crowd::state::check_range;
use crate::crowd::state::{Presence, Stance};
use crate::geometry::HalfPlane;
use crate::geometry::Segment;
use crate::limits::MAX_CROWD_STEP;
use crate::{Crowd, CrowdOptions, Error, Member, NavMap, Point};

/// A step is split until nobody walks more than this many radii in one part, or into `MOST_PARTS`.
/// Longer strides are as safe, but make a dense crowd slow.
const LONGEST_STRIDE: f64 = 0.5;
const MOST_PARTS: f64 = 8.0;

/// The seconds between rounds of planning routes that could wait.
const ROUND: f64 = 0.2;

/// The steps between putting members who are near each other side by side in memory.
const REARRANGE_EVERY: u64 = 256;

/// How many members who are side by side in memory decide in the same steps.
const DECIDE_TOGETHER: u32 = 32;

/// Shorter steps than this change nothing.
const SHORTEST_STEP: f64 = 1e-9;

/// All that a member may read while it moves.
#[derive(Clone, Copy)]
pub(super) struct Surroundings<'a> {
    pub map: &'a NavMap,
    pub options: &'a CrowdOptions,
    pub seconds: f64,
    /// One for each member, then one for each link.
    pub presences: &'a [Presence],
    pub directory: &'a Directory,
    pub grid: &'a Grid,
    pub gatherings: &'a Gatherings,
    pub regions: &'a Regions,
    pub waits: &'a [Wait],
}

/// One thread's working memory, on cache lines of its own.
#[derive(Clone, Debug, Default)]
#[repr(align(128))]
pub(super) struct Scratch {
    pub neighbors: Neighbors,
    pub courtesies: Courtesies,
    pub encounters: Vec<Encounters>,
    pub guards: Vec<HalfPlane>,
    pub joints: Vec<Point>,
    pub walls: Vec<Segment>,
}

/// Memory that steps reuse. Nothing in it outlasts a step, so a clone starts empty.
#[derive(Default)]
pub(super) struct Workspace {
    planner: Planner,
    grid: Grid,
    gatherings: Gatherings,
    shown: Vec<Presence>,
    askers: Vec<u32>,
    bodies: Vec<u32>,
    waits: Vec<Wait>,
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
            return Ok(());
        }
        self.notice_changes(map);
        let extremes = *self.extremes.get_or_insert_with(|| Extremes::among(&self.roster.members));
        let parts =
            (seconds / (LONGEST_STRIDE * extremes.least_beat)).ceil().clamp(1.0, MOST_PARTS);
        for _ in 0..parts as u32 {
            self.step_once(map, seconds / parts, extremes);
        }
        Ok(())
    }

    pub(super) fn notice_changes(&mut self, map: &NavMap) {
        if self.revision.replace(map.revision()) != Some(map.revision()) {
            let uncovered = uncovered(map, &self.roster.members);
            let uncovered = uncovered.as_ref().unwrap_or(map);
            for index in 0..self.roster.members.len() {
                self.roster.edit(index, |member| member.notice_change(map, uncovered));
            }
        }
    }

    fn step_once(&mut self, map: &NavMap, seconds: f64, extremes: Extremes) {
        let round = ((self.clock + seconds) / ROUND) as u64;
        let round = (round != (self.clock / ROUND) as u64).then_some(round);
        self.clock += seconds;
        self.take_roll();
        self.workspace.planner.serve(map, &mut self.roster, &self.workspace.askers, round);
        self.file_everyone(extremes);
        self.serve_in_place(map, round.is_some(), extremes);
        self.move_everyone(map, seconds);
        if self.steps.is_multiple_of(REARRANGE_EVERY) {
            let (order, count) = (&mut self.workspace.order, self.roster.members.len());
            order.clear();
            order.extend(self.workspace.grid.order().filter(|&index| (index as usize) < count));
            self.roster.rearrange(order);
        }
        self.steps = self.steps.wrapping_add(1);
    }

    /// Lists the bodies, the gatherings and those with a request.
    fn take_roll(&mut self) {
        let Workspace { askers, bodies, gatherings, scratches, .. } = &mut self.workspace;
        scratches.resize_with(self.threads.count(), Scratch::default);
        askers.clear();
        askers.reserve(self.roster.members.len());
        bodies.clear();
        gatherings.clear();
        for (index, presence) in (0..).zip(&self.roster.presences) {
            if presence.request != Request::None {
                askers.push(index);
            }
            if presence.stance == Stance::Head {
                bodies.push(index);
            }
            gatherings.count(presence);
        }
    }

    /// Puts the links after the members' own presences, and files them all in the grid.
    fn file_everyone(&mut self, extremes: Extremes) {
        let Workspace { bodies, waits, grid, .. } = &mut self.workspace;
        let roster = &mut self.roster;
        roster.presences.truncate(roster.members.len());
        waits.clear();
        waits.reserve(bodies.len());
        for member in bodies.iter().map(|&index| &roster.members[index as usize]) {
            member.show_links(&mut roster.presences);
            waits.extend(member.wait());
        }
        let sight = extremes.least_speed * self.options.horizon;
        grid.rebuild(&roster.presences, extremes.least_radius, sight);
    }

    /// Serves the requests that depend on where the others are.
    fn serve_in_place(&mut self, map: &NavMap, is_round: bool, extremes: Extremes) {
        let Workspace { askers, grid, scratches, .. } = &mut self.workspace;
        let found = &mut scratches[0].neighbors.found;
        let mut laid_anew = false;
        for &index in askers.iter() {
            if self.roster.presences[index as usize].stance == Stance::Head {
                let member = &mut self.roster.members[index as usize];
                laid_anew |= member.serve_body(map, is_round, &self.roster.presences, grid, found);
                self.roster.presences[index as usize] = member.presence();
            }
        }
        take_jumps(map, &mut self.roster, grid, askers, found);
        if laid_anew || !askers.is_empty() {
            self.file_everyone(extremes);
        }
    }

    fn move_everyone(&mut self, map: &NavMap, seconds: f64) {
        let Workspace { grid, gatherings, shown, waits, scratches, .. } = &mut self.workspace;
        let roster = &mut self.roster;
        let scene = Surroundings {
            map,
            options: &self.options,
            seconds,
            presences: &roster.presences,
            directory: &roster.directory,
            grid,
            gatherings,
            regions: &self.regions,
            waits,
        };
        let steps = self.steps as u32;
        shown.reserve_exact(roster.members.len().saturating_sub(shown.len()));
        shown.resize(roster.members.len(), Presence::default());
        self.threads.run(
            &mut roster.members,
            shown,
            scratches,
            |first, members, shown, scratch| {
                scratch.guards.reserve(128);
                for (index, (member, shown)) in (first as u32..).zip(members.iter_mut().zip(shown))
                {
                    let me = &scene.presences[index as usize];
                    *shown = match me.stance {
                        Stance::Head => member.drive(me, &scene, scratch),
                        _ => member.walk(
                            me,
                            steps.wrapping_add(index / DECIDE_TOGETHER),
                            &scene,
                            scratch,
                        ),
                    };
                }
            },
        );
        std::mem::swap(&mut roster.presences, shown);
    }
}

//! Searching for the routes that members ask for, before they move.

use crate::crowd::state::Roster;
use crate::crowd::state::{Stage, Task};
use crate::saved::saved_variants;
use crate::{Member, NavMap, NoPath, Path, Point, Search};

/// Members of one radius with one goal share a search if there are this many.
const WORTH_SHARING: usize = 24;

/// The most searches in one round for routes that could wait.
const MOST_REFRESHES: usize = 64;

/// What a member needs that it cannot do by itself in the middle of a step, least urgent first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::crowd) enum Request {
    #[default]
    None,
    /// Its route still serves, but a new one may be better.
    Refresh,
    /// A disc has lost sight of its route, or a long body has something on its rail.
    Detour,
    Jump,
    Route,
}

saved_variants!(Request { None, Refresh, Detour, Jump, Route });

/// Those with the same key can share a search.
type Key = [u64; 4];

#[derive(Default)]
pub(in crate::crowd) struct Planner {
    search: Search,
    path: Path,
    wanted: Vec<(Key, u32)>,
}

impl Planner {
    /// Serves the discs among `askers`. Routes that could wait are planned only in a `round`, so
    /// that those who chase one target ask together.
    pub fn serve(&mut self, map: &NavMap, roster: &mut Roster, askers: &[u32], round: Option<u64>) {
        let mut wanted = std::mem::take(&mut self.wanted);
        wanted.clear();
        wanted.reserve(256);
        for &index in askers {
            roster.edit(index as usize, |member| {
                let due = member.request == Request::Refresh && round.is_some();
                if member.train.is_some() {
                    return;
                }
                if member.request == Request::Detour
                    || member.errand.task == Task::Follow
                        && (due || member.request == Request::Route)
                {
                    self.plan_detour(map, member);
                }
                if member.request == Request::Route || due && member.request == Request::Refresh {
                    let (target, options) = (member.errand.target, &member.options);
                    let key = [
                        target.x.to_bits(),
                        target.y.to_bits(),
                        options.radius.to_bits(),
                        options.keys,
                    ];
                    wanted.push((key, index));
                }
            });
        }
        wanted.sort_unstable();
        // Each round begins somewhere else, so that nobody waits for ever.
        let skip =
            round.unwrap_or(0).wrapping_mul(MOST_REFRESHES as u64) % wanted.len().max(1) as u64;
        let first = wanted
            .get(skip as usize)
            .map_or(0, |&(key, _)| wanted.partition_point(|other| other.0 < key));
        wanted.rotate_left(first);
        let mut allowance = MOST_REFRESHES;
        for group in wanted.chunk_by(|a, b| a.0 == b.0) {
            let urgent = group
                .iter()
                .any(|&(_, index)| roster.presences[index as usize].request == Request::Route);
            if urgent || allowance > 0 {
                self.plan_group(map, roster, group);
            }
            if !urgent {
                allowance = allowance.saturating_sub(group.len().min(WORTH_SHARING));
            }
        }
        self.wanted = wanted;
    }

    fn plan_group(&mut self, map: &NavMap, roster: &mut Roster, group: &[(Key, u32)]) {
        let first = &roster.members[group[0].1 as usize];
        let (target, agent) = (first.errand.target, first.options.agent());
        let end = map.nearest_point(target, agent).unwrap_or(target);
        let indices = group.iter().map(|&(_, index)| index as usize);
        if group.len() >= WORTH_SHARING {
            let starts: Vec<Point> =
                indices.clone().map(|index| roster.members[index].position).collect();
            for (index, path) in indices.zip(map.paths_to(&starts, end, agent)) {
                roster.edit(index, |member| {
                    member.take_route(map, path.as_ref().map_err(|&reason| reason))
                });
            }
            return;
        }
        for index in indices {
            roster.edit(index, |member| {
                let found = self.search.path(map, member.position, end, agent, &mut self.path);
                member.take_route(map, found.map(|()| &self.path));
            });
        }
    }

    /// Leads a member back to its route: a short search, where a whole route would be a long one.
    fn plan_detour(&mut self, map: &NavMap, member: &mut Member) {
        member.request = Request::None;
        let (from, agent) = (member.position, member.options.agent());
        let Some(to) = member.route.rejoin_at() else { return };
        let found = self.search.path(map, from, to, agent, &mut self.path);
        let is_short = |path: &Path| path.length() < from.distance(to) + 8.0 * agent.radius;
        match found {
            Ok(()) if member.errand.task == Task::Follow || is_short(&self.path) => {
                member.route.lead_in(&self.path, false);
            }
            Err(reason) if member.errand.task == Task::Follow => {
                let Ok(path) = map.path_toward(from, to, agent) else { return };
                if member.route.is_on_last_leg() {
                    member.errand.planned(path.end(), agent.radius, reason);
                }
                member.route.lead_in(&path, false);
            }
            _ => member.request = Request::Route,
        }
    }
}

impl Member {
    #[inline]
    pub(in crate::crowd) fn ask(&mut self, request: Request) {
        self.request = self.request.max(request);
    }

    fn take_route(&mut self, map: &NavMap, found: Result<&Path, NoPath>) {
        let (radius, before) = (self.options.radius, self.errand.spot);
        self.request = Request::None;
        match found {
            Ok(path) => {
                self.route.replace(path);
                self.errand.planned(path.end(), radius, NoPath::GoalBlocked);
            }
            Err(reason) => {
                let toward =
                    map.path_toward(self.position, self.errand.target, self.options.agent());
                match &toward {
                    Ok(path) => self.route.replace(path),
                    Err(_) => self.route.go_straight(self.position),
                }
                self.errand.planned(
                    toward.map_or(self.position, |path| path.end()),
                    radius,
                    reason,
                );
            }
        }
        self.progress.remaining = self.position.distance(self.route.aim) + self.route.after;
        if self.errand.spot.distance(before) > radius {
            self.errand.stage = Stage::Going;
            self.progress.restart();
        }
    }

    /// Gets out of any wall that a change to the map put on it, and asks for a better route.
    pub(in crate::crowd) fn notice_change(&mut self, map: &NavMap, uncovered: &NavMap) {
        self.route.look_in = 0.0;
        self.position = self.refuge(self.options.agent(), map, uncovered).unwrap_or(self.position);
        if self.train.is_some() {
            return self.ask(Request::Route);
        }
        self.walls.forget();
        if self.errand.has_route() {
            self.ask(Request::Refresh);
        }
    }
}

//! Many paths, answered a share at a time so that results appear early and memory stays small.

use std::cmp::Reverse;

use navcircle::{Agent, NoPath, Path, Place, Query, Style, Vehicle};
use navcircle_draw::{Color, Picture};

use crate::driving::Driving;
use crate::source::World;

/// Enough queries that threads seldom wait for each other.
const SHARE: usize = 512;

/// One path that is asked for.
pub struct Request {
    pub from: Place,
    pub to: Place,
    pub agent: Agent,
    pub vehicle: Option<Vehicle>,
}

pub struct Batch {
    pub requests: Vec<Request>,
    pub driving: Driving,
    pub nearest: bool,
    pub threads: usize,
}

impl Request {
    /// Draws the path, and the ends that were asked for even if it does not reach them.
    pub fn draw(&self, picture: &mut Picture, found: &Result<Path, NoPath>, color: Color) {
        match found {
            Ok(path) => picture.path(path, self.agent.radius, color),
            Err(_) => picture.dot(self.from.point, color),
        }
        if found.as_ref().ok().is_none_or(Path::is_partial) {
            picture.dot(self.to.point, color);
        }
    }
}

impl Batch {
    /// Each agent once: the most asked for first, and of those the smallest.
    pub fn agents(&self) -> Vec<Agent> {
        let mut agents: Vec<Agent> = self.requests.iter().map(|request| request.agent).collect();
        agents.sort_by(|a, b| a.radius.total_cmp(&b.radius));
        let mut alike: Vec<_> = agents.chunk_by(Agent::eq).collect();
        alike.sort_by_key(|alike| Reverse(alike.len()));
        alike.into_iter().map(|alike| alike[0]).collect()
    }

    /// Shares of the requests, in order, each with its answers.
    pub fn answers(
        &self,
        world: &World,
    ) -> impl Iterator<Item = (&[Request], Vec<Result<Path, NoPath>>)> {
        let has_link_rules = world.has_link_rules();
        self.requests.chunks(SHARE).map(move |share| {
            if self.driving.turning_radius.is_some() {
                let drive = |request: &Request| {
                    let [from, to] = self.driving.poses(request.from, request.to);
                    Some(world.map.vehicle_path(from, to, request.vehicle.as_ref()?))
                };
                return (share, share.iter().filter_map(drive).collect());
            }
            let queries: Vec<_> =
                share.iter().map(|it| Query::new(it.from, it.to, it.agent)).collect();
            let mut paths = world.map.paths(&queries, self.threads);
            for (path, &Request { from, to, agent, .. }) in paths.iter_mut().zip(share) {
                // A circle map knows its links, and the slivers that flattening cut off its rims.
                if let Some(circles) = &world.circles
                    && (has_link_rules || path.is_err())
                {
                    *path = circles.path(from.point, to.point, agent.radius, Style::Shortest);
                }
                if self.nearest && path.is_err() {
                    *path = world.map.path_toward(from, to, agent);
                }
            }
            (share, paths)
        })
    }
}

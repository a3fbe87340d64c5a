//! ORCA by `dodgy_2d`, with a neighbor grid: its own simulator compares every pair.

use std::borrow::Cow;

use dodgy_2d::{Agent, AvoidanceOptions, Vec2};
use navcircle::{Crowd, CrowdOptions, Point};

use crate::crowd::{FRAME, RADIUS, SPEED};
use crate::timing::{best_in_turns, timed};

/// The least time in which it finds each member's neighbors and its velocity among them, with the
/// same range, count and horizon as the crowd. It knows no walls, follows no route and moves nobody.
pub fn avoidance_time(crowd: &Crowd, options: &CrowdOptions) -> Option<f64> {
    let single = |point: Point| Vec2::new(point.x as f32, point.y as f32);
    let agents: Vec<(Agent, Vec2)> = crowd
        .members()
        .map(|member| {
            let (position, velocity) = (single(member.position()), single(member.velocity()));
            let aim = member.waypoints().next().map_or(position, single);
            let agent =
                Agent { position, velocity, radius: RADIUS as f32, avoidance_responsibility: 1.0 };
            (agent, (aim - position).normalize_or_zero() * SPEED as f32)
        })
        .collect();
    let mut grid = Grid::default();
    let [best] = best_in_turns(16, [&mut || timed(|| avoid(&agents, &mut grid, options)).1]);
    Some(best)
}

/// The agents, sorted by square cells as wide as their range.
#[derive(Default)]
struct Grid {
    across: usize,
    starts: Vec<usize>,
    sorted: Vec<(Vec2, usize)>,
}

impl Grid {
    fn rebuild(&mut self, agents: &[(Agent, Vec2)], range: f32) {
        let farthest =
            agents.iter().map(|(agent, _)| agent.position.max_element()).fold(0.0, f32::max);
        self.across = (farthest / range) as usize + 3;
        self.starts.clear();
        self.starts.resize(self.across * self.across + 1, 0);
        for (agent, _) in agents {
            let cell = self.cell(agent.position, range);
            self.starts[cell] += 1;
        }
        (1..self.starts.len()).for_each(|cell| self.starts[cell] += self.starts[cell - 1]);
        self.sorted.resize(agents.len(), (Vec2::ZERO, 0));
        for (index, (agent, _)) in agents.iter().enumerate() {
            let cell = self.cell(agent.position, range);
            self.starts[cell] -= 1;
            self.sorted[self.starts[cell]] = (agent.position, index);
        }
    }

    fn cell(&self, position: Vec2, range: f32) -> usize {
        ((position.y / range) as usize + 1) * self.across + (position.x / range) as usize + 1
    }
}

/// The sum of the new velocities.
fn avoid(agents: &[(Agent, Vec2)], grid: &mut Grid, options: &CrowdOptions) -> Vec2 {
    let (range, horizon) =
        ((2.0 * RADIUS + SPEED * options.horizon) as f32, options.horizon as f32);
    let avoidance = AvoidanceOptions {
        obstacle_margin: 0.0,
        time_horizon: horizon,
        obstacle_time_horizon: horizon,
    };
    grid.rebuild(agents, range);
    let (mut near, mut neighbors, mut sum) = (Vec::new(), Vec::new(), Vec2::ZERO);
    for &(position, index) in &grid.sorted {
        let cell = grid.cell(position, range);
        near.clear();
        for middle in [cell - grid.across, cell, cell + grid.across] {
            let row = &grid.sorted[grid.starts[middle - 1]..grid.starts[middle + 2]];
            let others = row.iter().map(|&(at, other)| (at.distance_squared(position), other));
            near.extend(
                others.filter(|&(squared, other)| squared <= range * range && other != index),
            );
        }
        if near.len() > options.neighbors {
            near.select_nth_unstable_by_key(options.neighbors, |&(squared, _)| squared.to_bits());
            near.truncate(options.neighbors);
        }
        neighbors.clear();
        neighbors.extend(near.iter().map(|&(_, other)| Cow::Borrowed(&agents[other].0)));
        let (agent, wish) = &agents[index];
        sum += agent.compute_avoiding_velocity(
            &neighbors,
            &[],
            *wish,
            SPEED as f32,
            FRAME as f32,
            &avoidance,
        );
    }
    sum
}

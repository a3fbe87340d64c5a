//! Moving an agent along a given line or path.

use super::{Agent, NavMap};
use crate::axis::search_radius;
use crate::geometry::Segment;
use crate::tolerance::{GRID_REACH, SLACK};
use crate::{Circle, Path, Piece, Point};

/// Where a swept agent first runs into a wall.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// How far the agent gets.
    pub distance: f64,
    /// Where its center is then.
    pub position: Point,
    /// The unit vector from the wall toward it. Zero if it does not fit at the start.
    pub normal: Point,
}

impl NavMap {
    /// The first wall that the agent runs into on a straight line, if any. Sliding along a wall is
    /// no hit. An agent that does not fit at the start, or has no valid goal, gets nowhere.
    pub fn sweep(
        &self,
        from: impl Into<Point>,
        to: impl Into<Point>,
        agent: impl Into<Agent>,
    ) -> Option<Hit> {
        let (from, to, agent) = (from.into(), to.into(), agent.into());
        let Some(start) = self.spot(from, agent).filter(|_| to.is_valid()) else {
            return Some(Hit { distance: 0.0, position: from, normal: Point::ZERO });
        };
        let (heading, radius) = ((to - from).unit(), agent.radius / self.frame.step);
        let length = (from.distance(to) / self.frame.step).min(4.0 * GRID_REACH);
        let origin = self.frame.to_grid(from);
        let line = Segment::new(origin, origin + heading * length);
        let layer = self.layer_for(agent);
        let wall = layer.axis.walls.first_hit(line, start.point, radius)?;
        // A point that grazes the wall's end stops there.
        let grazing = || {
            let crossing =
                line.from.lerp(line.to, wall.height(origin) / -wall.normal.dot(line.span()));
            heading.dot(wall.segment.nearest(crossing) - origin)
        };
        let reached = wall
            .hit(line, radius)
            .map_or_else(grazing, |fraction| fraction * length)
            .clamp(0.0, length);
        let stop = origin + heading * reached;
        let away = (stop - wall.segment.nearest(stop)).unit();
        let normals = (radius > SLACK).then_some(away).into_iter().chain([wall.normal]);
        let faces = |normal: &Point| normal.dot(heading) <= 0.0 && *normal != Point::ZERO;
        let normal = { normals }.find(faces).unwrap_or(-heading);
        let distance = reached * self.frame.step;
        Some(Hit { distance, position: from + heading * distance, normal })
    }

    /// Whether the agent can still follow a path, for instance after the map has changed. This
    /// looks only at the walls near each piece, unless the agent is a point and seems to be blocked.
    pub fn is_clear(&self, path: &Path, agent: impl Into<Agent>) -> bool {
        let agent = agent.into();
        // The rounding of a path's own points must not block it.
        let slimmer = Agent { radius: (agent.radius - self.tolerance() / 2.0).max(0.0), ..agent };
        let fits = |point: Point| self.spot(point, slimmer).is_some();
        let (layer, reach) =
            (self.layer_for(agent), search_radius(slimmer.radius / self.frame.step));
        let walls = &layer.axis.walls;
        let is_open = |piece: &Piece| match *piece {
            Piece::Line { from, to } if reach > SLACK => walls
                .is_clear(Segment::new(self.frame.to_grid(from), self.frame.to_grid(to)), reach),
            // From the middle, since a point on a corner is on neither side of it, and from a hair
            // to either side, since the line may lie on a thin wall.
            Piece::Line { from, to } => [0.0, 1.0, -1.0].iter().any(|side| {
                let middle =
                    from.lerp(to, 0.5) + (to - from).unit().perp() * (side * self.frame.step);
                [from, to].iter().all(|&end| self.sweep(middle, end, slimmer).is_none())
            }),
            Piece::Arc { from, to, center, radius, sweep } => {
                let around = Circle::new(self.frame.to_grid(center), radius / self.frame.step);
                let ends =
                    if sweep > 0.0 { [from, to] } else { [to, from] }.map(|end| end - center);
                let end = self.frame.to_grid(to);
                walls.is_clear(Segment::new(end, end), reach)
                    && walls.is_clear_round(around, ends, reach)
            }
            Piece::Jump { from, to, .. } => {
                fits(to) && self.jump_between([from, to], agent).is_some()
            }
        };
        let can_turn = |pair: &[Piece]| match *pair {
            [Piece::Line { from, to: bend }, Piece::Line { to, .. }] if reach <= SLACK => walls
                .is_clear_at(self.frame.to_grid(bend), [bend - from, to - bend].map(Point::unit)),
            _ => true,
        };
        let is_walkable = |walk: &[Piece]| {
            (walk.iter().all(is_open) && walk.windows(2).all(can_turn))
                || (reach <= SLACK && self.would_choose(walk, agent))
        };
        let is_jump = |piece: &Piece| matches!(piece, Piece::Jump { .. });
        agent.is_valid()
            && fits(path.start())
            && path.pieces().chunk_by(|a, b| !is_jump(a) && !is_jump(b)).all(is_walkable)
    }

    /// Whether this is the agent's shortest walk between its ends. A point's path can lie on a thin
    /// wall, and then only a search can tell that one side is open all along.
    fn would_choose(&self, walk: &[Piece], agent: Agent) -> bool {
        let (from, to) = (walk[0].from(), walk[walk.len() - 1].to());
        let is_same = |(a, b): (&Piece, &Piece)| a.to().distance(b.to()) <= self.tolerance();
        !matches!(walk[0], Piece::Jump { .. })
            && self.path(from, to, agent.without_jumps()).is_ok_and(|path| {
                path.pieces().len() == walk.len() && path.pieces().iter().zip(walk).all(is_same)
            })
    }
}

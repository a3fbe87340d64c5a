//! Moving an agent along a given line or path.

use super::{Agent, NavMap};
use crate::axis::search_radius;
use crate::geometry::{Segment, Storey};
use crate::tolerance::{GRID_REACH, SLACK, SNAP_REACH};
use crate::{Circle, Path, Piece, Place, Point};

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
    /// The storey that its center is on then.
    pub storey: usize,
}

impl NavMap {
    /// The first wall that the agent runs into on a straight line, if any. Sliding along a wall is
    /// no hit. An agent that does not fit at the start, or has no valid goal, gets nowhere.
    pub fn sweep(
        &self,
        from: impl Into<Place>,
        to: impl Into<Point>,
        agent: impl Into<Agent>,
    ) -> Option<Hit> {
        let (from, to, agent) = (from.into(), to.into(), agent.into());
        let Some(start) = self.spot(from, agent).filter(|_| to.is_valid()) else {
            let storey = self.place(from).storey.unwrap_or(0);
            return Some(Hit { distance: 0.0, position: from.point, normal: Point::ZERO, storey });
        };
        let from = from.point;
        let (heading, radius) = ((to - from).unit(), agent.radius / self.frame.step);
        let length = (from.distance(to) / self.frame.step).min(4.0 * GRID_REACH);
        let origin = self.frame.to_grid(from);
        let line = Segment::new(origin, origin + heading * length);
        let layer = self.layer_for(agent);
        let wall = layer.axis.walls.first_hit(line, &start, radius)?;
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
        let storey = match radius > SLACK {
            true => layer.axis.walls.seams.carry(start.storey, Segment::new(start.point, stop)),
            false => wall.storey,
        };
        Some(Hit { distance, position: from + heading * distance, normal, storey: storey.into() })
    }

    /// Whether the agent can still follow a path, for instance after the map has changed. This
    /// looks only at the walls near each piece, unless the agent is a point and seems to be blocked.
    pub fn is_clear(&self, path: &Path, agent: impl Into<Agent>) -> bool {
        let agent = agent.into();
        // The rounding of a path's own points must not block it.
        let slimmer = Agent { radius: (agent.radius - self.tolerance() / 2.0).max(0.0), ..agent };
        let fits = |place: Place| self.spot(place, slimmer).is_some();
        let (layer, reach) =
            (self.layer_for(agent), search_radius(slimmer.radius / self.frame.step));
        let (walls, pieces) = (&layer.axis.walls, path.pieces());
        let storeys = |index: usize| [index, index + 1].map(|at| path.storey_of(at) as Storey);
        let is_open = |index: usize| match (pieces[index], storeys(index)) {
            (Piece::Line { from, to }, [storey, _]) if reach > SLACK => {
                let line = Segment::new(self.frame.to_grid(from), self.frame.to_grid(to));
                walls.is_clear(line, walls.settled(line.from, storey), reach)
            }
            // From the middle, since a point on a corner is on neither side of it, and from a hair
            // to either side, since the line may lie on a thin wall.
            (Piece::Line { from, to }, [storey, _]) => [0.0, 1.0, -1.0].iter().any(|side| {
                let middle =
                    from.lerp(to, 0.5) + (to - from).unit().perp() * (side * self.frame.step);
                [from, to]
                    .iter()
                    .all(|&end| self.sweep(middle.on(storey.into()), end, slimmer).is_none())
            }),
            (Piece::Arc { from, to, center, radius, sweep }, [storey, _]) => {
                let around = Circle::new(self.frame.to_grid(center), radius / self.frame.step);
                let ends =
                    if sweep > 0.0 { [from, to] } else { [to, from] }.map(|end| end - center);
                let end = self.frame.to_grid(to);
                walls.is_clear(Segment::new(end, end), walls.settled(end, storey), reach)
                    && walls.is_clear_round(around, ends, storey, reach)
            }
            (Piece::Jump { from, to, .. }, [near, far]) => {
                let ends = [from.on(near.into()), to.on(far.into())];
                fits(ends[1]) && self.jump_between(ends, agent).is_some()
            }
        };
        let can_turn = |index: usize| match pieces[index..] {
            [Piece::Line { from, to: bend }, Piece::Line { to, .. }, ..] if reach <= SLACK => walls
                .is_clear_at(
                    self.frame.to_grid(bend),
                    storeys(index),
                    [bend - from, to - bend].map(Point::unit),
                ),
            _ => true,
        };
        let is_jump = |piece: &Piece| matches!(piece, Piece::Jump { .. });
        let can_cross = |index: usize| {
            let ([near, far], end) = (storeys(index), self.frame.to_grid(pieces[index].to()));
            near == far
                || is_jump(&pieces[index])
                || walls.joined_at(end, near, 2.0 * SNAP_REACH).contains(&far)
        };
        let mut first = 0;
        let is_walkable = |walk: &[Piece]| {
            let indices = first..first + walk.len();
            first = indices.end;
            indices.clone().all(|index| is_open(index) && can_turn(index) && can_cross(index))
                || (reach <= SLACK
                    && self.would_choose(
                        walk,
                        [indices.start, indices.end].map(|at| path.storey_of(at)),
                        agent,
                    ))
        };
        agent.is_valid()
            && fits(path.start_place())
            && pieces.chunk_by(|a, b| !is_jump(a) && !is_jump(b)).all(is_walkable)
    }

    /// Whether this is the agent's shortest walk between its ends. A point's path can lie on a thin
    /// wall, and then only a search can tell that one side is open all along.
    fn would_choose(&self, walk: &[Piece], storeys: [usize; 2], agent: Agent) -> bool {
        // An end on a join may have been asked for on either side of it.
        let places = |point: Point, storey: usize| {
            let (walls, at) = (&self.layer.axis.walls, self.frame.to_grid(point));
            let joined = walls.joined_at(at, storey as Storey, SNAP_REACH).into_iter();
            [storey].into_iter().chain(joined.map(usize::from)).map(move |storey| point.on(storey))
        };
        let is_same = |(a, b): (&Piece, &Piece)| a.to().distance(b.to()) <= self.tolerance();
        let leads = |from: Place, to: Place| {
            self.path(from, to, agent.without_jumps()).is_ok_and(|path| {
                path.pieces().len() == walk.len() && path.pieces().iter().zip(walk).all(is_same)
            })
        };
        !matches!(walk[0], Piece::Jump { .. })
            && places(walk[0].from(), storeys[0])
                .any(|from| places(walk[walk.len() - 1].to(), storeys[1]).any(|to| leads(from, to)))
    }
}

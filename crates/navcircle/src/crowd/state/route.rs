//! A disc's way to its goal, as points to head for.

use std::sync::Arc;

use super::March;
use crate::crowd::tuning::{ARC_STEP, FEWEST_WAYPOINTS, MOST_WAYPOINTS};
use crate::geometry::{Segment, Storey};
use crate::{Path, Piece, Place, Point};

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Waypoint {
    pub at: Point,
    /// None for one that it has seen, or that is by its goal.
    pub storey: Option<Storey>,
    /// The length of the route after it.
    pub after: f64,
    /// The unit vector away from the corner that it rounds, or zero.
    pub outward: Point,
    /// Whether it is reached by a jump from the waypoint before.
    pub landing: bool,
    /// Whether the game asked for it. Those are not skipped from afar.
    pub kept: bool,
}

impl Waypoint {
    #[inline]
    pub fn place(&self) -> Place {
        Place::new(self.at, self.storey)
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Route {
    /// The next is last. On a march there are none, but for a detour back to it.
    pub waypoints: Vec<Waypoint>,
    pub march: Option<March>,
    /// The lines of other members that it leads round. No short cut crosses them.
    pub barrier: Option<Arc<[Segment]>>,
    /// The point to head for: the next waypoint, or one beside it.
    pub aim: Point,
    /// The length of the route after that.
    pub after: f64,
    /// The distance to walk before looking along the route again.
    pub look_in: f64,
    /// The tangent of the angle by which to bear right of the aim.
    pub veer: f64,
}

impl Route {
    /// The game's own path, from its start.
    pub fn along(path: &Path) -> Self {
        let mut route = Self::default();
        route.go_straight(path.end());
        route.lead_in(path);
        let start = Waypoint {
            at: path.start(),
            storey: path.start_place().short(),
            after: path.length(),
            ..Waypoint::default()
        };
        route.waypoints.push(start);
        route.waypoints.iter_mut().for_each(|waypoint| waypoint.kept = true);
        route.head_for_next();
        route
    }

    pub fn points(&self) -> impl Iterator<Item = Point> + '_ {
        let gates = self.march.iter().flat_map(March::ahead).map(|gate| gate.at);
        self.waypoints.iter().rev().map(|waypoint| waypoint.at).chain(gates)
    }

    /// The last point that it holds, and the length of the way after that.
    pub fn horizon(&self) -> Option<(Point, f64)> {
        match &self.march {
            Some(march) => march.course.gates.last().map(|last| (last.at, last.after)),
            None => self.waypoints.first().map(|last| (last.at, last.after)),
        }
    }

    #[inline]
    pub fn is_on_last_leg(&self) -> bool {
        self.march.is_none() && matches!(self.waypoints[..], [] | [Waypoint { after: 0.0, .. }])
    }

    /// Whether it is time to plan the part that it does not hold.
    pub fn is_running_out(&self) -> bool {
        self.march.is_none()
            && self.waypoints.len() <= FEWEST_WAYPOINTS
            && self.waypoints.first().is_some_and(|last| last.after > 0.0)
    }

    /// Makes it a straight walk to `end`.
    pub fn go_straight(&mut self, end: Point) {
        (self.march, self.barrier) = (None, None);
        self.head_for(end.into(), 0.0);
    }

    /// Makes `at` its only waypoint.
    pub fn head_for(&mut self, at: Place, after: f64) {
        self.waypoints.clear();
        self.waypoints.push(Waypoint {
            at: at.point,
            storey: at.short(),
            after,
            ..Waypoint::default()
        });
        self.head_for_next();
    }

    /// Makes it as much of `path` as it holds.
    pub fn replace(&mut self, path: &Path) {
        let mut count = 0;
        let fits = |piece: &&Piece| {
            count += waypoints_in(piece);
            count <= MOST_WAYPOINTS
        };
        let (held, rest) = path.pieces().split_at(path.pieces().iter().take_while(fits).count());
        self.march = None;
        self.waypoints.clear();
        if self.waypoints.capacity() < count + FEWEST_WAYPOINTS {
            // Room for a detour or a longer route, so that a step need not allocate.
            self.waypoints.reserve_exact(count + 2 * FEWEST_WAYPOINTS);
        }
        let end = rest.first().map_or(path.end(), Piece::from);
        self.head_for(end.on(path.storey_of(held.len())), rest.iter().map(Piece::length).sum());
        self.put_first(path, held);
    }

    pub fn join(&mut self, march: March) {
        self.waypoints.clear();
        let next = march.ahead()[0];
        (self.aim, self.after, self.look_in) = (next.at, next.after, 0.0);
        self.march = Some(march);
    }

    /// The point that a detour should lead to. Forgets the rest of an earlier detour.
    pub fn rejoin_at(&mut self) -> Option<Place> {
        if let Some(&next) = self.march.as_ref().and_then(|march| march.ahead().first()) {
            self.head_for(next.place(), next.after);
        } else if let Some(kept) = self.waypoints.iter().rposition(|waypoint| waypoint.kept) {
            self.waypoints.truncate(kept + 1);
        }
        self.waypoints.last().map(Waypoint::place)
    }

    /// Puts `path` before the next waypoint, which moves to its end.
    pub fn lead_in(&mut self, path: &Path) {
        if let Some(next) = self.waypoints.last_mut() {
            (next.at, next.storey, next.landing) = (path.end(), path.end_place().short(), false);
            self.put_first(path, path.pieces());
        }
    }

    /// `pieces` are the first of `path`.
    fn put_first(&mut self, path: &Path, pieces: &[Piece]) {
        let mut after = self.waypoints.last().map_or(0.0, |next| next.after);
        for (index, piece) in pieces.iter().enumerate().rev() {
            let storey = Some(path.storey_of(index) as Storey);
            let mut add = |at, after, outward| {
                self.waypoints.push(Waypoint { at, storey, after, outward, ..Waypoint::default() });
            };
            match *piece {
                Piece::Arc { from, center, radius, sweep, .. } => {
                    let steps = waypoints_in(piece);
                    for share in (0..steps).rev().map(|step| step as f64 / steps as f64) {
                        let outward = (from - center).unit().rotated(sweep * share);
                        let after = after + piece.length() * (1.0 - share);
                        add(center + outward * radius, after, outward);
                    }
                }
                Piece::Line { from, .. } if index > 0 => {
                    let outward = match pieces[index - 1] {
                        Piece::Arc { center, .. } => (from - center).unit(),
                        _ => Point::ZERO,
                    };
                    add(from, after + piece.length(), outward);
                }
                Piece::Line { .. } => {}
                Piece::Jump { from, .. } => {
                    add(from, after + piece.length(), Point::ZERO);
                    let landing = self.waypoints.len() - 2;
                    self.waypoints[landing].landing = true;
                }
            }
            after += piece.length();
        }
        self.head_for_next();
    }

    /// Where the jump that starts at the next waypoint ends.
    pub fn landing(&self) -> Option<Place> {
        self.waypoints.iter().rev().nth(1).filter(|after| after.landing).map(Waypoint::place)
    }

    pub fn skip_waypoint(&mut self) {
        self.waypoints.pop();
        self.head_for_next();
    }

    pub fn head_for_next(&mut self) {
        if let Some(next) = self.waypoints.last() {
            (self.aim, self.after, self.look_in) = (next.at, next.after, 0.0);
        }
    }
}

pub(crate) fn waypoints_in(piece: &Piece) -> usize {
    match piece {
        Piece::Arc { sweep, .. } => (sweep.abs() / ARC_STEP).ceil().clamp(1.0, 12.0) as usize,
        Piece::Line { .. } | Piece::Jump { .. } => 1,
    }
}

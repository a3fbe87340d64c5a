//! Holds a map's answers against the reference.
//!
//! A map may be out by its tolerance. So an answer must be as good as the reference's for the
//! radius itself, and no better than the reference's for a slightly smaller disc.

use std::cell::OnceCell;

use navcircle::{NoPath, Path, Piece, Point};

use crate::case::Case;
use crate::property::Verdict;
use crate::reference::{Arc, Floor, Line, Reference};

pub struct Judge<'a> {
    floor: &'a Floor,
    radius: f64,
    tolerance: f64,
    /// How far the reference may move an end to where the disc fits.
    pub play: f64,
    exact: OnceCell<Reference<'a>>,
    lenient: OnceCell<Reference<'a>>,
}

impl<'a> Judge<'a> {
    pub fn new(case: &'a Case, radius: f64) -> Self {
        let tolerance = case.map.tolerance();
        let (exact, lenient) = Default::default();
        Self { floor: &case.floor, radius, tolerance, play: 3.0 * tolerance, exact, lenient }
    }

    /// Even a point need not pass a gap that is much narrower than the tolerance.
    pub fn exact(&self) -> &Reference<'a> {
        self.exact
            .get_or_init(|| Reference::new(self.floor, self.radius.max(self.tolerance / 10.0)))
    }

    pub fn lenient(&self) -> &Reference<'a> {
        self.lenient.get_or_init(|| Reference::new(self.floor, self.least_clearance()))
    }

    /// A map allows its tolerance for the walls' snapping, and may round by as much again.
    fn least_clearance(&self) -> f64 {
        self.radius - 2.0 * self.tolerance
    }

    pub fn must_fit(&self, point: Point) -> bool {
        self.floor.clearance(point) >= self.radius - self.tolerance / 100.0
            && (!self.is_in_crack(point) || self.exact().fits_within(point, self.play))
    }

    /// Whether some floor by the point is narrower than the tolerance: two walls face each other
    /// across it. An end may count as in such a crack or beside it, so its length is left open.
    pub fn is_in_crack(&self, point: Point) -> bool {
        let is_near = |wall: &&Line| wall.distance(point - self.floor.origin) <= self.play;
        let near = self.floor.walls.iter().filter(is_near);
        let face = |a: &Line, b: &Line| {
            let is_speck = a.0.distance(a.1).max(b.0.distance(b.1)) < self.tolerance;
            a.direction().dot(b.direction()) < if is_speck { -0.4 } else { -0.99 }
                && a.height(b.0).max(a.height(b.1)) > self.floor.rounding()
        };
        near.clone().any(|a| near.clone().any(|b| face(a, b)))
    }

    pub fn may_fit(&self, point: Point) -> bool {
        self.floor.clearance(point) >= self.least_clearance()
    }

    /// Whether `answer` is the shortest path, or the right reason for there being none.
    pub fn answer(&self, from: Point, to: Point, answer: &Result<Path, NoPath>) -> Verdict {
        self.outcome(from, to, answer).map_err(|fault| {
            format!("from {from} to {to} at radius {}: {fault}\n{answer:?}", self.radius)
        })
    }

    fn outcome(&self, from: Point, to: Point, answer: &Result<Path, NoPath>) -> Verdict {
        if *answer == Err(NoPath::StartBlocked) {
            ensure!(!self.must_fit(from), "the start fits");
            return Ok(());
        }
        ensure!(self.may_fit(from), "the start is blocked");
        if *answer == Err(NoPath::GoalBlocked) {
            ensure!(!self.must_fit(to), "the goal fits");
            return Ok(());
        }
        ensure!(self.may_fit(to), "the goal is blocked");
        match answer {
            Ok(path) => {
                ensure!(path.start() == from && path.end() == to, "the path has other ends");
                self.walkable(path)?;
                self.length(from, to, path.length())
            }
            Err(NoPath::Unreachable) => self.length(from, to, f64::INFINITY),
            Err(other) => Err(format!("refused as {other:?}")),
        }
    }

    fn length(&self, from: Point, to: Point, length: f64) -> Verdict {
        if self.is_in_crack(from) || self.is_in_crack(to) {
            return Ok(());
        }
        let slack = 2.0 * (self.play + self.tolerance);
        if let Some((least, most)) = self.exact().lengths(from, to, self.play) {
            ensure!(length <= most + slack, "the length is {length}, but {most} is possible");
            if length >= least - slack {
                return Ok(());
            }
        }
        if let Some((least, _)) = self.lenient().lengths(from, to, self.play) {
            ensure!(length >= least - slack, "the length is {length}, but the least is {least}");
        }
        Ok(())
    }

    /// Whether the pieces join up and keep their clearance.
    pub fn walkable(&self, path: &Path) -> Verdict {
        let mut at = path.start();
        for piece in path.pieces() {
            ensure!(piece.from().distance(at) <= self.tolerance, "a break before {piece:?}");
            at = piece.to();
            match *piece {
                Piece::Line { from, to } => self.line(from, to)?,
                Piece::Arc { from, to, center, radius, sweep } => {
                    let end = center + (from - center).unit().rotated(sweep) * radius;
                    let error = end.distance(to).max((from.distance(center) - radius).abs());
                    ensure!(error <= 2.0 * self.tolerance, "the ends are not those of {piece:?}");
                    let start = (from - center).angle() + sweep.min(0.0);
                    let center = center - self.floor.origin;
                    self.arc(Arc { center, radius, start, sweep: sweep.abs() })?;
                }
                _ => {}
            }
        }
        let total: f64 = path.pieces().iter().map(Piece::length).sum();
        ensure!((total - path.length()).abs() <= self.tolerance, "the pieces add up to {total}");
        Ok(())
    }

    /// Whether the disc can go straight from one point to the other.
    pub fn line(&self, from: Point, to: Point) -> Verdict {
        let line = Line(from, to).shifted(-self.floor.origin);
        for wall in &self.floor.walls {
            let gap = wall.gap_at_ends(line);
            let crosses = wall.crosses(line, 2.0 * self.tolerance);
            ensure!(!crosses, "the line from {from} to {to} crosses a wall");
            ensure!(gap >= self.least_clearance(), "{from} to {to} passes {gap} from a wall");
        }
        ensure!(self.may_fit(from.lerp(to, 0.5)), "the line from {from} to {to} leaves the floor");
        Ok(())
    }

    fn arc(&self, arc: Arc) -> Verdict {
        let gap = self.floor.walls.iter().map(|&wall| arc.gap(wall)).fold(f64::INFINITY, f64::min);
        let corner = arc.center + self.floor.origin;
        ensure!(gap >= self.least_clearance(), "the arc round {corner} passes {gap} from a wall");
        Ok(())
    }
}

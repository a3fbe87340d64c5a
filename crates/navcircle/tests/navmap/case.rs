//! A baked level, and awkward points and radii to ask it about.

use fastrand::Rng;
use navcircle::{Circle, Error, Level, NavMap, Obstacle, Point, Shape};

use crate::levels::{between, direction, pick};
use crate::reference::Floor;

pub struct Case {
    pub map: NavMap,
    pub floor: Floor,
}

/// The case of a level. One without floor passes here: the tests of the bake judge that refusal.
macro_rules! case {
    ($level:expr) => {
        match $crate::case::Case::bake($level)? {
            Some(case) => case,
            None => return Ok(()),
        }
    };
}

impl Case {
    pub fn new(map: NavMap) -> Self {
        Self { floor: Floor::new(&map.outline()), map }
    }

    /// Catches up with a change to the map.
    pub fn read_floor(&mut self) {
        self.floor = Floor::new(&self.map.outline());
    }

    pub fn bake(level: &Level) -> Result<Option<Self>, String> {
        match NavMap::bake(level) {
            Ok(map) => Ok(Some(Self::new(map))),
            Err(Error::NoFloor) => Ok(None),
            Err(error) => Err(format!("the bake failed: {error}")),
        }
    }

    /// Zero, a radius that just fills a gap, and one other.
    pub fn radii(&self, rng: &mut Rng) -> [f64; 3] {
        let size = self.floor.size.length();
        let other = match rng.u8(..8) {
            0 => self.map.tolerance() * pick(rng, &[0.3, 1.0, 10.0, 1000.0]),
            1 => self.map.circles().nth(self.circle_index(rng)).unwrap().radius,
            _ => size * between(rng, 0.002, 0.06),
        };
        [0.0, self.gap(rng) / 2.0, other]
    }

    /// The distance from a corner to one of the walls nearest to it.
    fn gap(&self, rng: &mut Rng) -> f64 {
        let corner = pick(rng, &self.floor.corners);
        let others = self.floor.walls.iter().filter(|wall| wall.0 != corner && wall.1 != corner);
        let mut gaps: Vec<f64> = others.map(|wall| wall.distance(corner)).collect();
        gaps.sort_by(f64::total_cmp);
        pick(rng, &gaps[..gaps.len().min(3)])
    }

    fn circle_index(&self, rng: &mut Rng) -> usize {
        rng.usize(..self.map.circles().count())
    }

    /// Any point in or near the level.
    pub fn anywhere(&self, rng: &mut Rng) -> Point {
        let Point { x, y } = self.floor.size;
        self.floor.origin + Point::new(x * between(rng, -0.1, 1.1), y * between(rng, -0.1, 1.1))
    }

    /// Nearly always a point where the disc fits, and often one where it only just does.
    pub fn end(&self, rng: &mut Rng, radius: f64) -> Point {
        for _ in 0..rng.u8(..40) {
            let point = self.awkward_point(rng, radius);
            if self.floor.clearance(point) >= radius - self.map.tolerance() / 100.0 {
                return point;
            }
        }
        self.awkward_point(rng, radius)
    }

    fn awkward_point(&self, rng: &mut Rng, radius: f64) -> Point {
        let wall = pick(rng, &self.floor.walls).shifted(self.floor.origin);
        let normal = wall.direction().perp();
        match rng.u8(..10) {
            0 => wall.at(rng.f64()) + normal * radius,
            1 => wall.at(pick(rng, &[0.0, 0.5, 1.0])) + normal * radius,
            2 => wall.0 + direction(rng) * radius,
            3 => wall.1 + wall.direction() * (radius + self.floor.size.x * rng.f64() / 4.0),
            4 => self.map.circles().nth(self.circle_index(rng)).unwrap().center,
            5 => {
                // Rooms are divided in 4, 6 or 8, so this is in line with corners and middles.
                let mut step = |size: f64| size * f64::from(rng.u8(..=48)) / 48.0;
                self.floor.origin + Point::new(step(self.floor.size.x), step(self.floor.size.y))
            }
            _ => self.anywhere(rng),
        }
    }

    /// Nearly always a point where the disc fits, and in no special place.
    pub fn roomy_point(&self, rng: &mut Rng, radius: f64) -> Point {
        let found =
            (0..10).map(|_| self.anywhere(rng)).find(|&at| self.floor.clearance(at) > radius);
        found.unwrap_or_else(|| self.anywhere(rng))
    }

    /// Something to place, often touching the walls and corners that are there.
    pub fn obstacle(&self, rng: &mut Rng) -> Obstacle {
        let (at, unit) = (self.end(rng, 0.0), self.floor.size.length() / 17.0);
        let near = |rng: &mut Rng| match rng.u8(..4) {
            0 => self.end(rng, 0.0),
            1 => at + direction(rng) * unit * between(rng, 0.1, 4.0),
            _ => at + self.floor.size * (pick(rng, &[-2.0, 1.0, 1.5]) / 12.0),
        };
        match rng.u8(..6) {
            0 => Circle::new(at, unit * between(rng, 0.2, 2.0)).into(),
            1 => Obstacle::Wall(vec![at, near(rng)]),
            2 => Obstacle::Wall(vec![near(rng), at, near(rng)]),
            3 => Shape::polygon([at, near(rng), near(rng)]).into(),
            _ => Shape::rectangle(at, near(rng)).into(),
        }
    }

    pub fn ends(&self, rng: &mut Rng, radius: f64) -> (Point, Point) {
        let from = self.end(rng, radius);
        (from, if rng.u8(..40) == 0 { from } else { self.end(rng, radius) })
    }
}

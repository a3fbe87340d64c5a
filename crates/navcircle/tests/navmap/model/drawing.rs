//! What should be on a map, as plain lists.

use fastrand::Rng;
use navcircle::{Door, Jump, Level, NavMap, Obstacle, ObstacleId, Point, Shape};

use crate::bake::{Picture, edges, is_floor, shape_edges, thin_walls};
use crate::case::Case;
use crate::doors::as_seen_with;
use crate::levels::with_obstacle;
use crate::property::Verdict;
use crate::reference::{Line, encloses};

#[derive(Clone)]
pub struct Drawing {
    level: Level,
    /// Each shape that was dug, or else filled, in order.
    pub ground: Vec<(Shape, bool)>,
    pub obstacles: Vec<(ObstacleId, Obstacle)>,
    pub doors: Vec<Door>,
    pub jumps: Vec<Jump>,
}

impl std::fmt::Debug for Drawing {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{:?} {:?} {:?} {:?}", self.ground, self.obstacles, self.doors, self.jumps)
    }
}

impl Drawing {
    pub fn of(level: &Level) -> Self {
        let (ground, obstacles, doors, jumps) = Default::default();
        Self { level: level.clone(), ground, obstacles, doors, jumps }
    }

    pub fn is_listed_by(&self, map: &NavMap) -> Verdict {
        let mut obstacles: Vec<_> = self.obstacles.iter().map(|(id, it)| (*id, it)).collect();
        obstacles.sort_by_key(|entry| entry.0.to_bits() as u32);
        ensure!(map.obstacles().eq(obstacles), "other obstacles");
        ensure!(map.doors() == self.doors && map.jumps() == self.jumps, "other doors or jumps");
        Ok(())
    }

    /// Whether any of many points by its edges is plainly floor.
    pub fn has_floor(&self, tolerance: f64, rng: &mut Rng) -> bool {
        self.picture(0, tolerance).has_floor(tolerance, rng)
    }

    pub fn is_shown_by(&self, case: &Case, keys: u64, rng: &mut Rng) -> Verdict {
        self.picture(keys, case.map.tolerance()).is_shown_by(case, rng)
    }

    fn picture(&self, keys: u64, tolerance: f64) -> Picture<'_> {
        let added = self.obstacles.iter().map(|entry| &entry.1).fold(Level::new(), with_obstacle);
        let added = as_seen_with(keys, &added, &self.doors);
        let (mut walls, mut doubtful) = (thin_walls(&self.level), Vec::new());
        for (dug, _) in self.ground.iter().filter(|step| step.1) {
            let rim: Vec<Line> = edges(dug).collect();
            let is_on_rim = |at: Point| rim.iter().any(|edge| edge.distance(at) <= 4.0 * tolerance);
            walls = walls.into_iter().flat_map(|wall| cut_by(wall, &rim)).collect();
            doubtful.extend(walls.extract_if(.., |wall| is_on_rim(wall.at(0.5))));
            walls.retain(|wall| !encloses(edges(dug), wall.at(0.5)));
        }
        let ground_edges = self.ground.iter().flat_map(|step| edges(&step.0));
        Picture {
            edges: [shape_edges(&self.level), shape_edges(&added), ground_edges.collect()].concat(),
            thin_walls: [walls, thin_walls(&added)].concat(),
            doubtful,
            is_floor: Box::new(move |point| {
                let last = self.ground.iter().rfind(|step| encloses(edges(&step.0), point));
                last.map_or_else(|| is_floor(&self.level, point), |step| step.1)
                    && !added.obstacles.iter().any(|shape| encloses(edges(shape), point))
            }),
        }
    }
}

/// The parts of a wall between the places where it crosses a rim, or passes a corner of that.
fn cut_by(wall: Line, rim: &[Line]) -> Vec<Line> {
    let span = wall.1 - wall.0;
    let crossing =
        |edge: &Line| (edge.0 - wall.0).cross(edge.1 - edge.0) / span.cross(edge.1 - edge.0);
    let passing = |edge: &Line| (edge.0 - wall.0).dot(span) / span.dot(span);
    let cuts = rim.iter().flat_map(|edge| [crossing(edge), passing(edge)]);
    let mut cuts: Vec<f64> = cuts.filter(|at| (0.0..1.0).contains(at)).chain([0.0, 1.0]).collect();
    cuts.sort_by(f64::total_cmp);
    cuts.dedup();
    cuts.windows(2).map(|ends| Line(wall.at(ends[0]), wall.at(ends[1]))).collect()
}

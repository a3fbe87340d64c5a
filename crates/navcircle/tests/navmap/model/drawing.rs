//! What should be on a map, as plain lists.

use fastrand::Rng;
use navcircle::{Bounds, Door, Join, Jump, Level, NavMap, Obstacle, ObstacleId, Point, Shape};

use crate::bake::{Picture, edges, is_floor, shape_edges, thin_walls};
use crate::case::Case;
use crate::doors::as_seen_with;
use crate::levels::with_obstacle;
use crate::property::Verdict;
use crate::reference::{Floor, Line, encloses};

#[derive(Clone)]
pub struct Drawing {
    storeys: Vec<Level>,
    /// Each with the storeys on its left and right.
    joins: Vec<(Line, [usize; 2])>,
    /// Those at the bake, beyond which a join may have been cut off.
    bounds: Bounds,
    /// Each shape that was dug, or else filled, in order, and its storey.
    pub ground: Vec<(Shape, bool, usize)>,
    pub obstacles: Vec<(ObstacleId, Obstacle, usize)>,
    pub doors: Vec<Door>,
    pub jumps: Vec<Jump>,
}

impl std::fmt::Debug for Drawing {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{:?} {:?} {:?} {:?}", self.ground, self.obstacles, self.doors, self.jumps)
    }
}

impl Drawing {
    /// The bake tells which way round the joins are.
    pub fn of(level: &Level, map: &NavMap) -> Self {
        let storeys = level.all_storeys().map(|(_, storey)| storey.clone()).collect();
        let turned = |join: &Join| {
            let line = Line(join.edge[0], join.edge[1]);
            let mut named = join.storeys.each_ref().map(|name| map.storey(name).unwrap());
            named.sort_unstable();
            let lies_on_it = |ends: &[Point; 2]| {
                ends.iter().all(|&end| line.distance(end) <= map.tolerance())
                    && ends[0].distance(ends[1]) > map.tolerance()
            };
            let ([from, to], _) = map.joins().find(|it| it.1 == named && lies_on_it(&it.0))?;
            let is_along = line.direction().dot(to - from) > 0.0;
            Some((if is_along { line } else { Line(line.1, line.0) }, named))
        };
        let (ground, obstacles, doors, jumps) = Default::default();
        let joins = level.joins.iter().flat_map(turned).collect();
        Self { storeys, joins, bounds: map.bounds(), ground, obstacles, doors, jumps }
    }

    pub fn is_listed_by(&self, map: &NavMap) -> Verdict {
        let mut obstacles: Vec<_> = self.obstacles.iter().map(|(id, it, _)| (*id, it)).collect();
        obstacles.sort_by_key(|entry| entry.0.to_bits() as u32);
        ensure!(map.obstacles().eq(obstacles), "other obstacles");
        let is_on_its_storey = |it: &(_, _, usize)| map.storey_of(it.0) == Some(it.2);
        ensure!(self.obstacles.iter().all(is_on_its_storey), "obstacles on other storeys");
        ensure!(map.doors() == self.doors && map.jumps() == self.jumps, "other doors or jumps");
        Ok(())
    }

    /// Whether any of many points by its edges is plainly floor.
    pub fn has_floor(&self, tolerance: f64, rng: &mut Rng) -> bool {
        (0..self.storeys.len()).any(|on| self.picture(on, 0, tolerance).has_floor(tolerance, rng))
    }

    pub fn is_shown_by(&self, case: &Case, keys: u64, rng: &mut Rng) -> Verdict {
        let (map, tolerance) = (&case.map, case.map.tolerance());
        let pictures =
            Vec::from_iter((0..self.storeys.len()).map(|on| self.picture(on, keys, tolerance)));
        if let [flat] = &pictures[..] {
            return flat.is_shown_by(case, rng);
        }
        for (storey, picture) in pictures.iter().enumerate() {
            let floor = Floor::new(&map.outline_on(storey));
            if floor.walls.is_empty() {
                ensure!(!picture.has_floor(tolerance, rng), "storey {storey} has no floor");
            } else {
                let shown = picture.is_shown_by(&Case { map: map.clone(), floor }, rng);
                shown.map_err(|fault| format!("on storey {storey}: {fault}"))?;
            }
        }
        self.joins.iter().try_for_each(|&(line, storeys)| {
            // A join stays shut where a wall of the level lay on it.
            let walls = storeys.map(|on| thin_walls(&self.storeys[on])).concat();
            let is_kept = |&point: &Point| {
                self.bounds.union(Bounds::around([point])) == self.bounds
                    && walls.iter().all(|wall| wall.distance(point) > 8.0 * tolerance)
            };
            let points = (0..10).map(|_| line.at(rng.f64())).filter(is_kept);
            is_open_as_drawn(map, line, storeys, storeys.map(|on| &pictures[on]), points)
        })
    }

    fn picture(&self, storey: usize, keys: u64, tolerance: f64) -> Picture<'_> {
        let level = &self.storeys[storey];
        let ground = Vec::from_iter(self.ground.iter().filter(|step| step.2 == storey));
        let doors = Vec::from_iter(self.doors.iter().filter(|it| it.storey == storey).cloned());
        let added = self.obstacles.iter().filter(|entry| entry.2 == storey);
        let added = added.map(|entry| &entry.1).fold(Level::new(), with_obstacle);
        let added = as_seen_with(keys, &added, &doors);
        let joins = self.joins.iter().filter(|join| join.1.contains(&storey));
        let (mut walls, mut doubtful) = (thin_walls(level), Vec::from_iter(joins.map(|it| it.0)));
        for (dug, ..) in ground.iter().filter(|step| step.1) {
            let rim: Vec<Line> = edges(dug).collect();
            let is_on_rim = |at: Point| rim.iter().any(|edge| edge.distance(at) <= 4.0 * tolerance);
            walls = walls.into_iter().flat_map(|wall| cut_by(wall, &rim)).collect();
            doubtful.extend(walls.extract_if(.., |wall| is_on_rim(wall.at(0.5))));
            walls.retain(|wall| !encloses(edges(dug), wall.at(0.5)));
        }
        let ground_edges = ground.iter().flat_map(|step| edges(&step.0));
        Picture {
            edges: [shape_edges(level), shape_edges(&added), ground_edges.collect()].concat(),
            thin_walls: [walls, thin_walls(&added)].concat(),
            doubtful,
            is_floor: Box::new(move |point| {
                let last = ground.iter().rfind(|step| encloses(edges(&step.0), point));
                last.map_or_else(|| is_floor(level, point), |step| step.1)
                    && !added.obstacles.iter().any(|shape| encloses(edges(shape), point))
            }),
        }
    }
}

/// A join is open just where it has floor on both hands, and no thin wall.
fn is_open_as_drawn(
    map: &NavMap,
    line: Line,
    storeys: [usize; 2],
    sides: [&Picture; 2],
    points: impl Iterator<Item = Point>,
) -> Verdict {
    let tolerance = map.tolerance();
    for point in points {
        let aside = line.direction().perp() * 4.0 * tolerance;
        let is_near = |other: &Line| other.distance(point) <= 8.0 * tolerance;
        let is_across = |edge: &Line| {
            [edge.0, edge.1].iter().any(|&end| line.height(end).abs() > tolerance / 100.0)
        };
        let is_in_doubt = |side: &&Picture| {
            // A shape without area is a thin wall.
            let is_sliver = side.edges.iter().filter(|it| is_near(it)).count() > 1
                && [point + aside, point - aside].into_iter().all(&side.is_floor);
            is_sliver
                || side.thin_walls.iter().any(is_near)
                || side.doubtful.iter().filter(|it| is_near(it)).count() > 1
                || side.edges.iter().any(|edge| is_near(edge) && is_across(edge))
        };
        if !sides.iter().any(is_in_doubt) {
            let expected = (sides[0].is_floor)(point + aside) && (sides[1].is_floor)(point - aside);
            let mut open = map.joins().filter(|it| it.1 == storeys);
            let is_open = open.any(|([from, to], _)| is_near(&Line(from, to)));
            ensure!(is_open == expected, "the join of {storeys:?} is open at {point}: {is_open}");
        }
    }
    Ok(())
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

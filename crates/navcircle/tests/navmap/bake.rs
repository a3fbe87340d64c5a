//! Every level bakes, to a sound map of the floor that was drawn.

use fastrand::Rng;
use navcircle::{Bounds, Error, Level, NavMap, Point, Shape};

use crate::case::Case;
use crate::levels::{direction, pick};
use crate::property::{Verdict, for_levels};
use crate::reference::{Line, encloses, ring_edges};

pub fn edges(shape: &Shape) -> impl Iterator<Item = Line> {
    shape.rings().flat_map(ring_edges)
}

pub fn shape_edges(level: &Level) -> Vec<Line> {
    level.floors.iter().chain(&level.obstacles).flat_map(edges).collect()
}

pub fn thin_walls(level: &Level) -> Vec<Line> {
    level.walls.iter().flat_map(|wall| wall.windows(2)).map(|ends| Line(ends[0], ends[1])).collect()
}

pub fn is_floor(level: &Level, point: Point) -> bool {
    let inside = |shapes: &[Shape]| shapes.iter().any(|shape| encloses(edges(shape), point));
    inside(&level.floors) && !inside(&level.obstacles)
}

fn count_within(lines: &[Line], point: Point, distance: f64) -> usize {
    lines.iter().filter(|line| line.distance(point) <= distance).count()
}

/// Whether the outline is that of the level.
pub fn outline_matches(level: &Level, case: &Case, rng: &mut Rng) -> Verdict {
    Picture::of(level).is_shown_by(case, rng)
}

/// All that has been drawn.
pub struct Picture<'a> {
    pub edges: Vec<Line>,
    pub thin_walls: Vec<Line>,
    /// Thin walls that may be there or not.
    pub doubtful: Vec<Line>,
    pub is_floor: Box<dyn Fn(Point) -> bool + 'a>,
}

impl<'a> Picture<'a> {
    fn of(level: &'a Level) -> Self {
        let (edges, thin_walls) = (shape_edges(level), thin_walls(level));
        Self {
            edges,
            thin_walls,
            doubtful: Vec::new(),
            is_floor: Box::new(|at| is_floor(level, at)),
        }
    }

    /// Whether some point by an edge is plainly floor.
    pub fn has_floor(&self, tolerance: f64, rng: &mut Rng) -> bool {
        let mut points =
            self.edges.iter().map(|edge| edge.at(0.5) + direction(rng) * 10.0 * tolerance);
        points
            .any(|point| count_within(&self.edges, point, tolerance) == 0 && (self.is_floor)(point))
    }

    /// Whether a map's outline is this, by sampling both.
    pub fn is_shown_by(&self, case: &Case, rng: &mut Rng) -> Verdict {
        let (Self { edges, thin_walls, doubtful, is_floor }, tolerance) =
            (self, case.map.tolerance());
        for _ in 0..300 {
            let by_an_edge = pick(rng, edges).at(rng.f64()) + direction(rng) * 4.0 * tolerance;
            let point = if rng.bool() { by_an_edge } else { case.anywhere(rng) };
            let clearance = case.floor.clearance(point);
            if count_within(edges, point, tolerance) == 0 && clearance.abs() > tolerance {
                ensure!(is_floor(point) == (clearance > 0.0), "{point} is on the wrong side");
            }
        }
        for wall in thin_walls.iter().filter(|wall| wall.0.distance(wall.1) > tolerance) {
            let point = wall.at(rng.f64());
            ensure!(
                case.floor.clearance(point) <= tolerance,
                "the thin wall at {point} is missing"
            );
        }
        for wall in &case.floor.walls {
            let point = case.floor.origin + wall.at(rng.f64());
            if [thin_walls, doubtful].iter().any(|walls| count_within(walls, point, tolerance) > 0)
            {
                continue;
            }
            ensure!(count_within(edges, point, tolerance) > 0, "nothing was drawn at {point}");
            if count_within(edges, point, 8.0 * tolerance) == 1 {
                let aside = wall.direction().perp() * 4.0 * tolerance;
                let sides = [point + aside, point - aside].map(is_floor);
                ensure!(sides == [true, false], "floor left and right of {point}: {sides:?}");
            }
        }
        Ok(())
    }
}

/// Whether the circles are empty and touch a wall, and the figures are those of the outline.
pub fn is_consistent(Case { map, floor }: &Case) -> Verdict {
    map.check().map_err(|error| error.to_string())?;
    let tolerance = map.tolerance();
    for circle in map.circles() {
        let clearance = floor.clearance(circle.center);
        ensure!((clearance - circle.radius).abs() <= tolerance, "{circle:?} has {clearance}");
    }
    let circles = map.circles().count();
    ensure!(map.links().flatten().all(|end| end < circles), "a link to a missing circle");

    let area: f64 = floor.walls.iter().map(|wall| wall.0.cross(wall.1) / 2.0).sum();
    let error = (area - map.floor_area()).abs();
    ensure!(error <= tolerance * floor.size.length(), "area {}, not {area}", map.floor_area());
    let both = map.bounds().union(Bounds::around([floor.origin, floor.origin + floor.size]));
    let overhang = (both.size() - map.bounds().size()).length();
    ensure!(overhang <= tolerance, "the floor is not within {:?}", map.bounds());
    Ok(())
}

#[test]
fn every_level_bakes_to_a_sound_map_of_its_floor() {
    for_levels(1000, |level, rng| {
        let edges = shape_edges(level);
        let drawn = edges
            .iter()
            .chain(&thin_walls(level))
            .flat_map(|edge| [edge.0, edge.1])
            .collect::<Vec<_>>();
        let bounds = Bounds::around(drawn);
        // The judge allows the tolerance, so it must not be a way to pass.
        let most_tolerance = 1e-6 * bounds.size().length();
        let Some(case) = Case::bake(level)? else {
            ensure!(
                !Picture::of(level).has_floor(most_tolerance, rng),
                "refused, but it has floor"
            );
            return Ok(());
        };
        ensure!(case.map.tolerance() <= most_tolerance, "tolerance {}", case.map.tolerance());
        is_consistent(&case)?;
        outline_matches(level, &case, rng)
    });
}

#[test]
fn floors_that_share_an_edge_are_one_floor() {
    let level = Level::new().floor([[0.1, 0.2], [7.3, 0.9], [3.3, 8.1]]).floor([
        [7.3, 0.9],
        [3.3, 8.1],
        [9.7, 9.9],
    ]);
    let outline = NavMap::bake(&level).unwrap().outline();
    assert_eq!(outline.iter().map(Vec::len).collect::<Vec<_>>(), [4]);
}

#[test]
fn a_level_without_floor_is_refused() {
    let room = Shape::rectangle([0.0, 0.0], [4.0, 4.0]);
    for level in [
        Level::new(),
        Level::new().obstacle(room.clone()),
        Level::new().wall([[0.0, 0.0], [4.0, 4.0]]),
        Level::new().floor([[0.0, 0.0], [2.0, 2.0], [4.0, 4.0]]),
        Level::new().floor(room.clone()).obstacle(room.clone()),
        Level::new().floor(room).obstacle(Shape::rectangle([-1.0, -1.0], [5.0, 5.0])),
    ] {
        assert_eq!(NavMap::bake(&level).err(), Some(Error::NoFloor), "{level:?}");
    }
}

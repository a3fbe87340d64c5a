//! The `polyanya` crate, on a mesh of the level's largest connected floor.

use glam::Vec2;
use navcircle::{Bounds, Point};
use polyanya::{Mesh, Triangulation};

use crate::contender::{Contender, Finder, POLYANYA};
use crate::levels::Scene;
use crate::memory::measured;
use crate::timing::timed;

struct Polyanya {
    mesh: Mesh,
    start: Point,
    path: Option<polyanya::Path>,
}

pub fn contender(scene: &Scene, radius: f64) -> Contender {
    let triangulation = triangulation(scene, radius);
    let (mesh, build_time) = timed(|| {
        let mut mesh = triangulation.as_navmesh();
        while mesh.merge_polygons() {}
        mesh.bake();
        mesh
    });
    let bytes = measured(|| mesh.clone()).1.kept;
    let finder = Box::new(Polyanya { mesh, start: Point::ZERO, path: None });
    Contender { name: POLYANYA, build_time, bytes, finder }
}

fn triangulation(scene: &Scene, radius: f64) -> Triangulation {
    let narrowed = |ring: &[Point]| ring.iter().copied().map(narrow).collect::<Vec<_>>();
    let outer = scene.rings().max_by(|a, b| area(a).total_cmp(&area(b))).unwrap_or_default();
    let mut triangulation = Triangulation::from_outer_edges(&narrowed(outer));
    if radius > 0.0 {
        // The radius widens only obstacles, so what lies round the floor has to be one.
        let frame = scene.bounds().grown(2.0);
        let corners = [
            frame.min,
            Point::new(frame.max.x, frame.min.y),
            frame.max,
            Point::new(frame.min.x, frame.max.y),
        ];
        triangulation = Triangulation::from_outer_edges(&narrowed(&corners));
        triangulation.add_obstacles(surroundings(outer, frame).map(|half| narrowed(&half)));
        triangulation.set_agent_radius(radius as f32);
    }
    triangulation.add_obstacles(scene.rings().filter(|ring| area(ring) < 0.0).map(narrowed));
    triangulation
}

/// All that lies between a ring and a frame, as two polygons without holes: one below, one above.
fn surroundings(ring: &[Point], frame: Bounds) -> [Vec<Point>; 2] {
    let by_x = |a: &usize, b: &usize| ring[*a].x.total_cmp(&ring[*b].x);
    let left = (0..ring.len()).min_by(by_x).unwrap_or(0);
    let right = (0..ring.len()).max_by(by_x).unwrap_or(0);
    let half = |first: usize, last: usize, [first_x, last_x]: [f64; 2], y: f64| {
        let steps = (last + ring.len() - first) % ring.len();
        let side = ring.iter().cycle().skip(first).take(steps + 1).copied();
        let back = [[last_x, ring[last].y], [last_x, y], [first_x, y], [first_x, ring[first].y]];
        side.chain(back.map(Point::from)).collect()
    };
    let Bounds { min, max } = frame;
    [half(left, right, [min.x, max.x], min.y), half(right, left, [max.x, min.x], max.y)]
}

/// Negative for a hole.
fn area(ring: &[Point]) -> f64 {
    ring.iter().zip(ring.iter().cycle().skip(1)).map(|(from, to)| from.cross(*to) / 2.0).sum()
}

fn narrow(point: Point) -> Vec2 {
    Vec2::new(point.x as f32, point.y as f32)
}

impl Finder for Polyanya {
    fn find(&mut self, from: Point, to: Point) -> bool {
        self.start = from;
        self.path = self.mesh.path(narrow(from), narrow(to));
        self.path.is_some()
    }

    fn polyline(&self) -> Vec<Point> {
        let turns = self.path.iter().flat_map(|path| &path.path);
        let turns = turns.map(|turn| Point::new(turn.x.into(), turn.y.into()));
        std::iter::once(self.start).chain(turns).collect()
    }
}

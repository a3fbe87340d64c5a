use fastrand::Rng;
use navcircle::{Chain, Grid, Level, NavMap, Path, Piece, Point, Shape, Walker};

use crate::plane::*;

/// A room with crates and thin walls, or a ragged grid.
pub fn random_level(rng: &mut Rng) -> Level {
    if rng.bool() {
        let cells: Vec<bool> = (0..100).map(|_| rng.u8(..4) > 0).collect();
        return Grid::from_slice(10, &cells).unwrap().with_cell_size([3.0, 3.0]).to_level();
    }
    let mut level = Level::new().floor(Shape::rectangle([0.0, 0.0], [30.0, 30.0]));
    for _ in 0..rng.usize(3..14) {
        let (at, a) = (random_point(rng, 30.0), random_direction(rng) * (0.5 + rng.f64() * 4.0));
        let b = a.perp() * rng.f64();
        level = match rng.u8(..4) {
            0 => level.wall([at - a, at + a]),
            _ => level.obstacle([at - a - b, at + a - b, at + a + b, at - a + b]),
        };
    }
    level
}

pub fn walls(map: &NavMap) -> Vec<[Point; 2]> {
    let edges =
        |ring: Vec<Point>| (0..ring.len()).map(move |i| [ring[i], ring[(i + 1) % ring.len()]]);
    map.outline().into_iter().flat_map(edges).collect()
}

fn keeps_clear(line: [Point; 2], walls: &[[Point; 2]], clearance: f64) -> bool {
    let reach = clearance + line[0].distance(line[1]);
    (walls.iter().filter(|wall| distance_to_line(line[0], wall[0], wall[1]) <= reach))
        .all(|&wall| distance_between_lines(line, wall) >= clearance)
}

fn random_path(rng: &mut Rng, map: &NavMap, radius: f64) -> Option<Path> {
    let [from, to] = [(); 2].map(|()| map.nearest_point(random_point(rng, 30.0), radius));
    map.path(from?, to?, radius).ok()
}

#[test]
fn polylines_stay_near_the_path_and_outside_its_arcs() {
    let mut rng = Rng::with_seed(9);
    let mut arcs = 0;
    for _ in 0..120 {
        let map = NavMap::bake(&random_level(&mut rng)).unwrap();
        let (radius, max_error) = (0.1 + rng.f64(), [1e-3, 0.05, 9.0][rng.usize(..3)]);
        let Some(path) = random_path(&mut rng, &map, radius) else { continue };
        let points = path.polyline(max_error).unwrap();
        assert_eq!((points[0], points[points.len() - 1]), (path.start(), path.end()));
        for at in crate::drawn_maps::samples(&path, 300) {
            assert!(distance_to_polyline(at, &points) <= max_error);
        }
        let (walls, clearance) = (walls(&map), radius - max_error.min(radius / 2.0));
        for line in points.windows(2) {
            assert!(keeps_clear([line[0], line[1]], &walls, clearance - map.tolerance()));
        }
        for piece in path.pieces() {
            if let Piece::Arc { center, .. } = *piece {
                assert!(distance_to_polyline(center, &points) >= radius - map.tolerance());
                arcs += 1;
            }
        }
        assert!(path.polyline(0.0).is_err() && path.polyline(f64::NAN).is_err());
    }
    assert!(arcs > 80, "{arcs}");
}

#[test]
fn positions_move_at_unit_speed_along_the_heading() {
    let level = Level::new().floor(Shape::rectangle([0.0, 0.0], [30.0, 30.0]));
    let level = level.wall([[10.0, 0.0], [10.0, 20.0]]).wall([[20.0, 30.0], [20.0, 10.0]]);
    let path = NavMap::bake(&level).unwrap().path([4.0, 4.0], [26.0, 26.0], 3.0).unwrap();
    for at in (0..1000).map(|step| f64::from(step) / 1000.0 * path.length()) {
        let velocity = (path.position_at(at + 1e-4) - path.position_at(at)) / 1e-4;
        assert!(velocity.distance(path.heading_at(at)) < 1e-3, "{at}");
    }
    assert!(path.polyline(1e-300).is_err());
}

#[test]
fn a_chain_planned_at_the_safe_radius_never_touches_a_wall() {
    let mut rng = Rng::with_seed(10);
    let mut walks = 0;
    for _ in 0..120 {
        let map = NavMap::bake(&random_level(&mut rng)).unwrap();
        let lengths: Vec<_> = (0..rng.usize(1..8)).map(|_| 1.0 + rng.f64().min(0.6)).collect();
        let half_width = 0.05 + rng.f64() * 0.5;
        let mut chain = Chain::new(Point::ZERO, Point::ZERO, lengths, half_width).unwrap();
        let Some(path) = random_path(&mut rng, &map, chain.safe_radius()) else { continue };
        if !chain.lay_on(&map, path.start(), path.heading_at(0.0)) {
            assert!(path.length() < 3.0);
            continue;
        }
        // Falling short of the radius by t brings a link nearer by t × radius ÷ half-width.
        let clearance = half_width - map.tolerance() * chain.safe_radius() / half_width;
        let (walls, step) = (walls(&map), [0.05, 0.3, 4.0][rng.usize(..3)]);
        let mut walker = Walker::new(path, 1.0).unwrap();
        while !walker.has_arrived() {
            assert!(chain.links().all(|at| keeps_clear([at.front, at.back], &walls, clearance)));
            let position = walker.lead(&mut chain, step);
            assert!(position.distance(chain.joints()[0]) <= 4e-4 * chain.safe_radius());
        }
        assert_eq!(chain.joints()[0], walker.path().end());
        walks += 1;
    }
    assert!(walks > 80, "{walks}");
}

#[test]
fn a_chain_is_not_laid_where_it_has_no_room() {
    let map = NavMap::bake(&Level::new().floor(Shape::rectangle([0.0; 2], [2.4, 2.4]))).unwrap();
    let mut chain = Chain::new(Point::ZERO, Point::ZERO, [2.0; 3], 0.1).unwrap();
    let before = chain.clone();
    for head in [[1.2, 1.2], [0.1, 0.1], [9.0, 9.0], [f64::NAN, 0.0]] {
        assert!(!chain.lay_on(&map, head, [1.0, 0.0]));
    }
    assert_eq!(chain, before);
}

//! How near to the cheapest a path is.

use fastrand::Rng;
use navcircle::{Costs, Level, NavMap, Path, Piece, Point, Shape};

use crate::{agent, band, field, reference};

const KINDS: [&str; 4] = ["ground", "road", "swamp", "lake"];

fn seeds() -> std::ops::Range<u64> {
    0..std::env::var("NAVCIRCLE_SEEDS").map_or(40, |count| count.parse().unwrap())
}

fn anywhere(rng: &mut Rng) -> Point {
    Point::new(rng.f64(), rng.f64()) * 40.0
}

/// Polygons that may cross themselves, long strips, or tiles that share their edges.
fn shape(rng: &mut Rng, size: f64, is_tiled: bool) -> Shape {
    let center = anywhere(rng);
    if is_tiled {
        let [x, y] = [center.x, center.y].map(|it| (it / 2.0).floor() * 2.0);
        let mut side = || (rng.f64() * size / 2.0).ceil() * 2.0;
        return Shape::rectangle([x, y], [x + side(), y + side()]);
    }
    if rng.u8(..4) == 0 {
        let along = Point::from_angle(rng.f64() * 7.0) * size * 1.5;
        let across = along.unit().perp() * (0.3 + rng.f64());
        let corners = [along + across, across - along, -along - across, along - across];
        return Shape::polygon(corners.map(|corner| center + corner));
    }
    Shape::polygon(
        (0..rng.u8(3..6)).map(|_| center + (anywhere(rng) / 20.0 - Point::new(1.0, 1.0)) * size),
    )
}

fn county(rng: &mut Rng) -> Level {
    let (mut level, is_tiled) = (field(), rng.u8(..3) == 0);
    for kind in KINDS[1..].iter().chain(&KINDS) {
        level = level.terrain(*kind, shape(rng, 12.0, is_tiled));
    }
    (0..rng.u8(..6)).fold(level, |level, _| level.obstacle(shape(rng, 5.0, is_tiled)))
}

#[test]
fn paths_cost_what_they_say_and_little_more_than_brute_force() {
    let mut excesses = Vec::new();
    for seed in seeds() {
        let rng = &mut Rng::with_seed(seed);
        let level = county(rng);
        let map = NavMap::bake(&level).unwrap();
        let lake = if rng.bool() { Costs::NEVER } else { 8.0 };
        let factors =
            [("road", 0.3 + 0.6 * rng.f64()), ("swamp", 1.0 + 3.0 * rng.f64()), ("lake", lake)];
        let agent = agent(&map, [0.0, 0.3, 1.0][rng.usize(..3)], &factors);
        let places = std::iter::repeat_with(|| anywhere(rng));
        let ends: Vec<Point> = places.filter(|&it| map.connects(it, it, agent)).take(12).collect();
        let bests = reference::cheapest(&level, &map, agent, &ends);
        for (&goal, best) in ends.iter().zip(bests).skip(1).filter(|it| it.1.is_finite()) {
            let path = map.path(ends[0], goal, agent).unwrap();
            assert!(map.is_clear(&path, agent), "seed {seed}: {path:?}");
            let points = path.polyline(1e-6).unwrap();
            let prices = points.windows(2).map(|it| reference::price(&level, agent, it[0], it[1]));
            let cost: f64 = prices.sum();
            // A point's path may lie on a wall, whose other side the reference takes for floor.
            let slack = if agent.radius == 0.0 { f64::INFINITY } else { 1e-3 };
            assert!(
                (-1e-3..slack).contains(&(path.cost() / cost - 1.0)),
                "seed {seed}: {cost} for {path:?}"
            );
            excesses.push((path.cost() / best - 1.0, seed, best));
        }
    }
    excesses.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mean = excesses.iter().map(|it| it.0.max(0.0)).sum::<f64>() / excesses.len() as f64;
    println!("{} paths, {mean} over in the mean, at worst {:?}", excesses.len(), &excesses[..8]);
    assert!(mean < 0.003 && excesses[0].0 < 0.02);
}

#[test]
fn painted_shapes_cover_each_other_in_order() {
    for seed in seeds() {
        let rng = &mut Rng::with_seed(seed);
        let (mut level, is_tiled) = (field(), rng.bool());
        let mut map = NavMap::bake(&level).unwrap();
        for _ in 0..60 {
            let (kind, is_tile) = (KINDS[rng.usize(..4)], is_tiled || rng.u8(..4) == 0);
            let again =
                rng.choice(&level.terrain).filter(|_| rng.u8(..5) == 0).map(|it| it.1.clone());
            let shape = again.unwrap_or_else(|| shape(rng, 9.0, is_tile));
            map.paint(kind, shape.clone()).unwrap();
            level = level.terrain(kind, shape);
        }
        let read_back = KINDS.iter().fold(field(), |it, kind| it.terrain(*kind, map.terrain(kind)));
        for point in (0..500).map(|_| anywhere(rng)) {
            let kind = reference::kind_at(&level, point);
            assert_eq!(
                (map.kind_at(point), reference::kind_at(&read_back, point)),
                (kind, kind),
                "seed {seed}"
            );
        }
        map.paint("ground", Shape::rectangle([-50.0, -50.0], [90.0, 90.0])).unwrap();
        assert!(KINDS[1..].iter().all(|kind| map.terrain(kind).outer.is_empty()));
    }
}

fn sine(piece: &Piece) -> f64 {
    (piece.to() - piece.from()).unit().x
}

#[test]
fn a_path_refracts_by_snells_law() {
    let map = NavMap::bake(&field().terrain("sand", band(20.0, 40.0))).unwrap();
    let path = map.path([3.0, 4.0], [36.0, 35.0], agent(&map, 0.5, &[("sand", 2.0)])).unwrap();
    let [before, after] = path.pieces() else { panic!("{path:?}") };
    assert!((sine(before) / sine(after) - 2.0).abs() < 0.01);
    assert_eq!([1.0, path.length()].map(|at| path.kind_at(at)), [Some("ground"), Some("sand")]);
}

#[test]
fn a_road_is_joined_at_the_critical_angle() {
    let map = NavMap::bake(&field().terrain("road", band(18.0, 20.0))).unwrap();
    let path: Path =
        map.path([2.0, 12.0], [38.0, 13.0], agent(&map, 0.5, &[("road", 0.4)])).unwrap();
    assert_eq!(path.pieces().len(), 3);
    assert!((path.cost() - (36.0 * 0.4 + 11.0 * 0.84f64.sqrt())).abs() < 1e-3);
}

#[test]
fn what_lies_beneath_a_wall_is_no_road() {
    let swamp = Shape::rectangle([0.0, 10.1], [40.0, 40.0]);
    let level =
        field().obstacle(Shape::rectangle([5.0, -1.0], [35.0, 10.1])).terrain("swamp", swamp);
    let map = NavMap::bake(&level).unwrap();
    let path = map.path([2.0, 5.0], [38.0, 5.0], agent(&map, 0.0, &[("swamp", 3.0)])).unwrap();
    assert!((path.cost() - (90.0 + 2.0 * 35.01f64.sqrt())).abs() < 1e-3, "{path:?}");
}

#[test]
fn a_cheap_corridor_of_exactly_the_agents_width_is_taken() {
    let level = field()
        .obstacle([[5.0, 5.0], [30.0, 5.0], [30.0, 30.0], [29.0, 30.0], [29.0, 6.0], [5.0, 6.0]])
        .obstacle(Shape::rectangle([5.0, 7.0], [28.0, 30.0]))
        .terrain("road", Shape::rectangle([5.0, 6.0], [29.0, 30.0]));
    let map = NavMap::bake(&level).unwrap();
    let path = map.path([3.0, 7.0], [27.0, 32.0], agent(&map, 0.5, &[("road", 0.2)])).unwrap();
    assert!(path.cost() < 15.0, "{path:?}");
}

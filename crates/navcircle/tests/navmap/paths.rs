//! Paths are the shortest, and keep their clearance.

use std::f64::consts::PI;

use fastrand::Rng;
use navcircle::{Level, NavMap, NoPath, Point, Shape};

use crate::case::Case;
use crate::judge::Judge;
use crate::levels::{between, direction};
use crate::property::{Verdict, for_levels};

/// Whether the map gives the reference's answers between `count` pairs of points.
pub fn are_shortest(case: &Case, radius: f64, count: usize, rng: &mut Rng) -> Verdict {
    let judge = Judge::new(case, radius);
    (0..count).try_for_each(|_| {
        let (from, to) = case.ends(rng, radius);
        judge.answer(from, to, &case.map.path(from, to, radius))
    })
}

#[test]
fn lengths_equal_the_reference() {
    for_levels(280, |level, rng| {
        let case = case!(level);
        case.radii(rng).into_iter().try_for_each(|radius| are_shortest(&case, radius, 10, rng))
    });
}

/// Turned, the walls snap to other places than where they were drawn.
#[test]
fn snapping_closes_no_gap_of_twice_the_radius_and_blocks_no_start_on_a_wall() {
    for seed in 0..200 {
        let rng = &mut Rng::with_seed(seed);
        let (radius, along) = (between(rng, 0.1, 1.0), direction(rng));
        let at = |x: f64, y: f64| along * x + along.perp() * y;
        let (side, tip) = (2.0 * radius, 9.0 - 2.0 * radius);
        let level = Level::new()
            .floor([at(-side, 0.0), at(side, 0.0), at(side, 9.0), at(-side, 9.0)])
            .wall([at(0.0, -1.0), at(0.0, tip)]);
        let map = NavMap::bake(&level).unwrap();
        let (from, to) = (at(-radius, radius), at(radius, 2.0));

        let path = map.path(from, to, radius).unwrap_or_else(|why| panic!("seed {seed}: {why}"));
        let length = (tip - radius) + PI * radius + (tip - 2.0);
        assert!((path.length() - length).abs() < 8.0 * map.tolerance(), "seed {seed}: {path:?}");
        assert_eq!(map.path(from, to, radius + 1e-4), Err(NoPath::StartBlocked), "seed {seed}");
    }
}

#[test]
fn obstacles_that_meet_in_a_point_leave_no_gap() {
    let level = Level::new()
        .floor(Shape::rectangle([0.0, 0.0], [2.0, 2.0]))
        .obstacle(Shape::rectangle([0.0, 0.0], [1.0, 1.0]))
        .obstacle(Shape::rectangle([1.0, 1.0], [2.0, 2.0]));
    let map = NavMap::bake(&level).unwrap();
    assert_eq!(map.path([0.5, 1.5], [1.5, 0.5], 0.0), Err(NoPath::Unreachable));
    assert_eq!(map.path([0.5, 1.5], [0.0, 2.0], 0.0).unwrap().end(), Point::new(0.0, 2.0));
}

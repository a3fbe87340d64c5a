//! Bad input is refused with its place and cause.

use navcircle::limits::{MAX_COORDINATE, MAX_POINTS};
use navcircle::{Error, Level, NavMap, NoPath, Point, Shape};

const BAD_NUMBERS: [f64; 4] = [f64::NAN, f64::INFINITY, f64::NEG_INFINITY, 2.0 * MAX_COORDINATE];

fn room() -> Level {
    Level::new().floor(Shape::rectangle([0.0, 0.0], [10.0, 10.0]))
}

#[test]
fn a_bad_point_in_a_level_is_named() {
    for bad in BAD_NUMBERS {
        let ring = [[1.0, 1.0], [2.0, bad], [3.0, 1.0]];
        let holed = Shape::rectangle([0.0, 0.0], [4.0, 4.0]).hole(ring);
        for (level, place) in [
            (room().floor(ring), "floors[1]"),
            (room().obstacle(holed), "obstacles[0]"),
            (room().wall(ring), "walls[0]"),
        ] {
            let message = NavMap::bake(&level).err().unwrap().to_string();
            assert!(message.contains(place) && message.contains(&format!("{bad:?}")), "{message}");
        }
    }
}

#[test]
fn a_level_past_the_limits_is_refused() {
    let huge = room().wall(vec![Point::ZERO; MAX_POINTS]);
    assert!(matches!(NavMap::bake(&huge), Err(Error::TooLarge { .. })));
    let speck = Level::new().floor(Shape::rectangle([0.0, 0.0], [1e-200, 1e-200]));
    assert!(NavMap::bake(&speck).is_err());
}

#[test]
fn a_level_at_the_limits_works() {
    for side in [MAX_COORDINATE, 1e-8] {
        let level = Level::new().floor(Shape::rectangle([-side, -side], [side, side]));
        let path =
            NavMap::bake(&level).unwrap().path([-side / 2.0, 0.0], [side / 2.0, 0.0], side / 4.0);
        assert_eq!(path.unwrap().length(), side);
    }
}

#[test]
fn a_bad_point_in_a_query_has_no_answer() {
    let map = NavMap::bake(&room()).unwrap();
    let good = Point::new(5.0, 5.0);
    for bad in BAD_NUMBERS.map(|bad| Point::new(5.0, bad)) {
        for (from, to) in [(good, bad), (bad, good)] {
            assert_eq!(map.path(from, to, 1.0), Err(NoPath::InvalidPoint));
            assert_eq!(map.path_toward(from, to, 1.0), Err(NoPath::InvalidPoint));
            assert!(!map.connects(from, to, 1.0));
            assert_eq!(map.widest(from, to), None);
            assert!(map.sweep(from, to, 1.0).is_some(), "the way to {bad} is called clear");
        }
        assert_eq!(map.clearance(bad), 0.0);
        assert_eq!(map.nearest_point(bad, 1.0), None);
        assert_eq!(map.random_point(bad, 1.0, 0), None);
    }
}

#[test]
fn a_bad_radius_has_no_answer() {
    let mut map = NavMap::bake(&room()).unwrap();
    let (from, to) = ([4.0, 5.0], [6.0, 5.0]);
    for bad in BAD_NUMBERS.into_iter().chain([-1.0, -1e-300]) {
        assert_eq!(map.path(from, to, bad), Err(NoPath::InvalidRadius));
        assert_eq!(map.path_toward(from, to, bad), Err(NoPath::InvalidRadius));
        assert!(!map.connects(from, to, bad));
        assert_eq!(map.nearest_point(from, bad), None);
        assert_eq!(map.random_point(from, bad, 0), None);
        assert!(matches!(map.prepare(bad), Err(Error::Invalid { .. })));
    }
    assert_eq!(map.prepared_radii().count(), 0);
}

#[test]
fn an_agent_larger_than_the_level_fits_nowhere() {
    let mut map = NavMap::bake(&room()).unwrap();
    map.prepare(MAX_COORDINATE).unwrap();
    assert_eq!(map.path([5.0, 5.0], [5.0, 5.0], MAX_COORDINATE), Err(NoPath::StartBlocked));
    assert_eq!(map.nearest_point([5.0, 5.0], 5.1), None);
}

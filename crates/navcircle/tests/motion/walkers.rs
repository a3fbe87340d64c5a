use fastrand::Rng;
use navcircle::{Chain, Path, Point, Walker};

use crate::plane::{distance_to_polyline, random_point};

#[test]
fn a_walker_keeps_its_speed_on_the_path_and_stops_on_the_goal() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..200 {
        let points: Vec<_> = (0..rng.usize(1..8)).map(|_| random_point(&mut rng, 20.0)).collect();
        let speed = 0.5 + rng.f64() * 30.0;
        let mut walker = Walker::new(Path::through(points.clone()).unwrap(), speed).unwrap();
        let mut time = 0.0;
        while !walker.has_arrived() {
            let (before, seconds) = (walker.position(), rng.f64() * rng.f64());
            let after = walker.advance(seconds);
            time += seconds;
            assert!(before.distance(after) <= speed * seconds * 1.00001);
            assert!(distance_to_polyline(after, &points) < 1e-12);
            assert!((walker.walked() - (speed * time).min(walker.path().length())).abs() < 1e-9);
        }
        assert_eq!(walker.advance(1.0), points[points.len() - 1]);
    }
}

#[test]
fn rounding_adds_no_step_at_the_end() {
    let mut walker = Walker::new(Path::through([[0.0, 0.0], [1.0, 0.0]]).unwrap(), 1.0).unwrap();
    for _ in 0..10 {
        assert!(!walker.has_arrived());
        walker.advance(0.1);
    }
    assert!(walker.has_arrived());
}

#[test]
fn a_walker_ignores_time_that_makes_no_sense_and_refuses_such_speeds() {
    let path = Path::through([[0.0, 0.0], [4.0, 0.0]]).unwrap();
    let mut walker = Walker::new(path.clone(), 1.0).unwrap();
    walker.advance(1.0);
    for seconds in [-1.0, f64::NAN, f64::NEG_INFINITY] {
        assert_eq!(walker.advance(seconds), Point::new(1.0, 0.0));
    }
    assert_eq!(walker.advance(f64::INFINITY), path.end());
    for speed in [-1.0, f64::NAN, f64::INFINITY] {
        assert!(Walker::new(path.clone(), speed).is_err());
    }
}

#[test]
fn a_path_is_clamped_at_its_ends_and_skips_repeated_points() {
    let path = Path::through([[1.0, 1.0], [1.0, 1.0], [1.0, 5.0], [4.0, 5.0]]).unwrap();
    assert_eq!(path.pieces().len(), 2);
    assert_eq!([-1.0, f64::NAN, 9.0].map(|at| path.position_at(at).y), [1.0, 1.0, 5.0]);
    assert_eq!([-1.0, 4.0, 9.0].map(|at| path.heading_at(at).x), [0.0, 1.0, 1.0]);
    let error = Path::through([[0.0, 0.0], [f64::NAN, 0.0]]).unwrap_err();
    assert!(error.to_string().starts_with("points[1]"));
    assert!(Path::through([Point::ZERO; 0]).is_err());
}

#[test]
fn one_long_step_draws_a_chain_round_the_corner() {
    let path = Path::through([[0.0, 0.0], [10.0, 0.0], [10.0, 3.0]]).unwrap();
    let mut chain = Chain::new(path.start(), path.heading_at(0.0), [5.0, 1.0], 0.0).unwrap();
    Walker::new(path, 1.0).unwrap().lead(&mut chain, 100.0);
    assert_eq!(chain.joints(), [[10.0, 3.0], [6.0, 0.0], [5.0, 0.0]].map(Point::from));
}

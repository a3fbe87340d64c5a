use fastrand::Rng;
use navcircle::{Circle, CircleLink, CircleMap, NoPath, Point, Style};

use crate::drawn_maps::*;

#[test]
fn lengths_match_those_worked_out_separately() {
    let cases = [
        (zigzag(), [0.0, 0.0], [44.0, 0.0], 45.222),
        (zigzag(), [4.0, 2.0], [41.0, 2.0], 37.493),
        (lopsided_ring(), [13.0, -1.0], [11.0, 44.0], 50.834),
    ];
    for (map, from, to, expected) in cases {
        let length = map.path(from, to, 0.0, Style::Shortest).unwrap().length();
        assert!((length - expected).abs() < 1e-3, "{length}, not {expected}");
    }
}

#[test]
fn it_stays_on_the_floor_and_no_other_style_is_shorter() {
    let mut rng = Rng::with_seed(8);
    let mut compared = 0;
    for _ in 0..60 {
        let map = random_map(&mut rng);
        let tolerance = map.baked().unwrap().tolerance();
        for radius in [0.0, 0.0, 0.0, 0.5, 1.0, rng.f64(), rng.f64()] {
            let ends = [(); 2].map(|()| random_place(&mut rng, &map, radius));
            let [Some(from), Some(to)] = ends else { continue };
            let routed = ROUTED.map(|style| map.path(from, to, radius, style));
            let path = match map.path(from, to, radius, Style::Shortest) {
                Err(NoPath::LinkNotHonored) if map.links().iter().any(|link| link.closed) => {
                    continue;
                }
                Err(_) if routed[0].is_err() => continue,
                path => path.unwrap(),
            };
            assert_eq!((path.start(), path.end()), (from, to));
            for at in samples(&path, 20) {
                let mut rim = (0..8).map(|turn| at + Point::from_angle(turn.into()) * radius);
                assert!(rim.all(|point| is_on_floor(&map, point, -tolerance)), "{map:?}");
            }
            for other in routed.iter().flatten() {
                assert!(path.length() <= other.length() + 5e-3, "{from} {to} {radius}");
                compared += 1;
            }
        }
    }
    assert!(compared > 800, "{compared}");
}

#[test]
fn it_refuses_a_link_that_it_cannot_honor_and_only_then() {
    let length = |change: fn(&mut CircleLink), from: [f64; 2], to: [f64; 2]| {
        triangle(change).path(from, to, 0.2, Style::Shortest).map(|path| path.length().round())
    };
    let (left, right, top) = ([0.0, 0.0], [20.0, 0.0], [10.0, 20.0]);
    assert_eq!(length(|link| link.one_way = true, left, right), Ok(20.0));
    assert_eq!(length(|link| link.one_way = true, right, left), Err(NoPath::LinkNotHonored));
    assert_eq!(length(|link| link.cost = 3.0, left, right), Err(NoPath::LinkNotHonored));
    assert_eq!(length(|link| link.cost = 3.0, left, top), Ok(22.0));
    assert_eq!(length(|link| link.closed = true, left, right), Ok(41.0));
}

#[test]
fn closing_a_link_takes_effect_also_between_circles_that_overlap() {
    for (apart, refusal) in [(9.0, NoPath::Unreachable), (3.0, NoPath::LinkNotHonored)] {
        let mut map = drawn(&[[0.0, 0.0, 2.0], [apart, 0.0, 2.0]], &[[0, 1]]);
        assert!(map.path([-1.0, 0.0], [apart, 0.0], 0.0, Style::Shortest).is_ok());
        map.baked().unwrap();
        map.set_closed(0, true).unwrap();
        assert_eq!(map.path([-1.0, 0.0], [apart, 0.0], 0.0, Style::Shortest), Err(refusal));
    }
}

#[test]
fn neither_the_unit_nor_the_origin_changes_a_walk_or_spoils_a_sketch() {
    let plain = zigzag();
    for (scale, offset) in [(1e-6, 0.0), (1e7, 0.0), (1.0, -3e6)] {
        let moved = |point: Point| point * scale + Point::new(offset, offset);
        let circles =
            plain.circles().iter().map(|at| Circle::new(moved(at.center), at.radius * scale));
        let map = CircleMap::new(circles, plain.links().to_vec()).unwrap();
        let (from, to) = (Point::new(0.0, -2.5), Point::new(41.0, 2.0));
        for &style in Style::ALL {
            let length = map.path(moved(from), moved(to), 0.5 * scale, style).unwrap().length();
            let expected = plain.path(from, to, 0.5, style).unwrap().length();
            assert!((length / scale - expected).abs() < 1e-3, "{style} at {scale}");
        }
        assert!(map.baked().unwrap().sketch().unwrap().circles().len() <= 10);
    }
}

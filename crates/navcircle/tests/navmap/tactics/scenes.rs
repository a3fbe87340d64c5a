//! Scenes whose answers are known, and bad input.

use std::f64::consts::PI;

use navcircle::{Agent, Costs, Door, Field, NavMap, NoPath, Obstacle, Point, Shape, View};

use super::{is_inside, room};

fn area(shapes: &[Shape]) -> f64 {
    let twice = |ring: &[Point]| -> f64 {
        ring.iter().zip(ring.iter().cycle().skip(1)).map(|(a, b)| a.cross(*b)).sum()
    };
    shapes.iter().flat_map(Shape::rings).map(twice).sum::<f64>() / 2.0
}

#[test]
fn open_ground_gives_a_disc_and_a_sector() {
    let map = NavMap::bake(&room(100.0, 100.0)).unwrap();
    let disc = map.field_from([50.0, 50.0], 10.0, 1.0).unwrap().shapes(0.001).unwrap();
    assert!((0.0..0.07).contains(&(100.0 * PI - area(&disc))), "{}", area(&disc));
    let view = View::all_round().within(10.0).cone([0.0, 3.0], 1.0);
    let sector = [map.sight([50.0, 50.0], view, 0.001).unwrap()];
    assert!((0.0..0.01).contains(&(50.0 - area(&sector))), "{}", area(&sector));
    assert!(is_inside(&sector, Point::new(50.0, 59.0)));
    assert_eq!(map.field_from([50.0, 50.0], 0.0, 1.0).unwrap().shapes(0.1), Ok(Vec::new()));
    assert_eq!(map.field_from([50.0, 50.0], 0.0, 1.0).unwrap().distance([50.0, 50.0]), Some(0.0));
}

#[test]
fn an_archer_shoots_across_a_river() {
    let river = Shape::rectangle([18.0, 0.0], [22.0, 170.0]);
    let shoot = |level, agent: fn(&NavMap) -> Agent| {
        let map = NavMap::bake(&level).unwrap();
        map.path_into_range([14.0, 5.0], [26.0, 5.0], 20.0, true, agent(&map)).unwrap().length()
    };
    let level = room(40.0, 180.0);
    assert!(shoot(level.clone().obstacle(river.clone()), |_| 0.5.into()) > 300.0);
    assert_eq!(shoot(level.clone().see_through(&river), |_| 0.5.into()), 0.0);
    let dry =
        |map: &NavMap| Agent::new(0.5).with_costs(map.costs([("river", Costs::NEVER)]).unwrap());
    assert_eq!(shoot(level.terrain("river", river), dry), 0.0);
}

#[test]
fn a_building_is_in_range_from_its_wall() {
    let house = Shape::rectangle([20.0, 5.0], [30.0, 15.0]);
    let map = NavMap::bake(&room(40.0, 20.0).obstacle(house.clone())).unwrap();
    let path = map.path_into_range_of_shape([2.0, 8.0], &house, 3.0, true, 0.5).unwrap();
    assert!(path.end().distance(Point::new(17.0, 8.0)) < 1e-5, "{path:?}");
    let too_near = map.path_into_range_of_shape([2.0, 8.0], &house, 0.4, true, 0.5);
    assert_eq!(too_near, Err(NoPath::Unreachable));
    let touching = map.path_into_range_of_shape([2.0, 8.0], &house, 0.5, true, 0.5).unwrap();
    assert!((touching.length() - 17.5).abs() < 1e-5);
    assert_eq!(
        map.path_into_range([2.0, 8.0], [25.0, 8.0], 9.0, true, 0.5),
        Err(NoPath::GoalBlocked)
    );
}

#[test]
fn a_point_peeps_round_the_very_corner() {
    let map = NavMap::bake(
        &room(12.0, 12.0).wall([[4.0, 2.0], [6.0, -2.0]]).wall([[8.0, 6.0], [8.0, 10.0]]),
    )
    .unwrap();
    let (from, corner) = (Point::new(3.535, 1.625), Point::new(4.0, 2.0));
    let path = map.path_into_range(from, [5.4026, 0.2335], 6.65, true, 0.0).unwrap();
    assert!((path.length() - from.distance(corner)).abs() < 1e-4, "{path:?}");
}

#[test]
fn keys_open_doors_to_walking_and_not_to_sight() {
    let gate = |obstacle| {
        let mut door = Door::new(obstacle);
        door.keys = 1;
        NavMap::bake(&room(20.0, 4.0).door(door)).unwrap()
    };
    let bars = Obstacle::wall([[10.0, 0.0], [10.0, 4.0]]);
    let (mut map, guard) = (gate(bars.clone()), Agent::new(0.5).with_keys(1));
    let ([from, beyond], goals) = ([[9.0, 2.0], [12.0, 2.0]], [[12.0, 2.0], [1.0, 2.0]]);
    assert_eq!(map.path_to_nearest(from, &goals, 0.5).unwrap().0, 1);
    assert_eq!(map.path_to_nearest(from, &goals, guard).unwrap().0, 0);
    assert_eq!(map.field_from(from, 9.0, guard).unwrap().distance(beyond), Some(3.0));
    assert!(!map.sees(from, beyond) && gate(Obstacle::see_through(bars)).sees(from, beyond));
    let shut: Field = map.field_from(from, 9.0, 0.5).unwrap();
    map.set_door_open(0, true).unwrap();
    assert!(map.sees(from, beyond));
    assert_eq!(shut.distance(beyond), None);
    assert_ne!(shut.revision(), map.revision());
}

#[test]
fn terrain_is_weighed() {
    let level = room(60.0, 40.0)
        .obstacle(Shape::rectangle([24.0, 22.0], [27.0, 26.0]))
        .terrain("swamp", Shape::rectangle([32.0, 0.0], [44.0, 40.0]))
        .terrain("road", Shape::rectangle([0.0, 14.0], [60.0, 16.0]));
    let map = NavMap::bake(&level).unwrap();
    let rider = Agent::new(0.5).with_costs(map.costs([("swamp", 4.0), ("road", 0.5)]).unwrap());
    let (from, mut rng) = (Point::new(29.0, 20.0), fastrand::Rng::with_seed(1));
    let cost = |to: Point| map.path(from, to, rider).map_or(f64::MAX, |path| path.cost());
    let points = Vec::from_iter((0..1500).map(|_| Point::new(rng.f64() * 60.0, rng.f64() * 40.0)));

    let reach = map.field_from(from, 14.0, rider).unwrap();
    let shapes = reach.shapes(0.02).unwrap();
    for &point in points.iter().filter(|&&it| (map.clearance(it) - 0.5).abs() > 0.02) {
        assert_eq!(reach.distance(point), Some(cost(point)).filter(|&it| it <= 14.0));
        let is_clear_cut = (cost(point) - 14.0).abs() > 0.02 * 14.0;
        assert!(!is_clear_cut || is_inside(&shapes, point) == (cost(point) < 14.0), "{point}");
    }

    let far = Vec::from_iter(points.iter().copied().filter(|it| it.x > 36.0));
    let least = far.iter().map(|&it| cost(it)).fold(f64::MAX, f64::min);
    assert_eq!(map.path_to_nearest(from, &far, rider).unwrap().1.cost(), least);

    let target = Point::new(46.0, 24.0);
    let rim = (0..720).map(|it| target + Point::from_angle(f64::from(it) * PI / 360.0) * 6.0);
    let least = rim.map(cost).fold(f64::MAX, f64::min);
    let found = map.path_into_range(from, target, 6.0, true, rider).unwrap();
    assert!(found.cost() < least * 1.003, "{} for {least}", found.cost());
}

#[test]
fn a_flight_passes_a_dead_end_by() {
    // Straight ahead is a corridor that ends after 14, and to the side one that goes on.
    let level = room(34.0, 4.0).floor(Shape::rectangle([18.0, 0.0], [22.0, 90.0]));
    let map = NavMap::bake(&level).unwrap();
    let path = map.path_away([17.0, 2.0], &[[8.0, 2.0]], 12.0, 0.5).unwrap();
    assert!(path.end().y > 10.0 && path.length() > 11.9, "{path:?}");
    let cornered = map.path_away([28.0, 2.0], &[[25.0, 2.0]], 12.0, 0.5).unwrap();
    assert!(cornered.end().x > 32.5, "{cornered:?}");
    let tunnel = NavMap::bake(&room(200.0, 4.0)).unwrap();
    let at_bay = tunnel.path_away([194.0, 2.0], &[[190.0, 2.0]], 12.0, 0.5).unwrap();
    assert!(at_bay.end().x > 197.5, "{at_bay:?}");
    let open = NavMap::bake(&room(100.0, 100.0)).unwrap();
    let away = open.path_away([50.0, 50.0], &[[47.0, 46.0]], 10.0, 0.5).unwrap();
    assert!(away.end().distance(Point::new(56.0, 58.0)) < 0.01, "{away:?}");
}

#[test]
fn bad_input_is_named() {
    let map = NavMap::bake(&room(10.0, 10.0)).unwrap();
    let (here, off, nan, none) = ([5.0, 5.0], [-1.0, 5.0], [f64::NAN, 0.0], [[0.0, 0.0]; 0]);
    let all = |from: [f64; 2], others: &[[f64; 2]], radius: f64| {
        [
            map.path_to_nearest(from, others, radius).err(),
            map.path_into_hiding(from, others, radius).err(),
            map.path_away(from, others, 1.0, radius).err(),
            map.path_into_range_of_shape(from, &Shape::polygon(others.to_vec()), 1.0, true, radius)
                .err(),
        ]
    };
    assert_eq!(all(here, &none, 0.5), [Some(NoPath::NoGoals); 4]);
    assert_eq!(all(off, &[here], 0.5), [Some(NoPath::StartBlocked); 4]);
    assert_eq!(all(nan, &[here], 0.5), [Some(NoPath::InvalidPoint); 4]);
    assert_eq!(all(here, &[here, nan], 0.5), [Some(NoPath::InvalidPoint); 4]);
    assert_eq!(all(here, &[here], -1.0), [Some(NoPath::InvalidRadius); 4]);
    assert_eq!(map.path_to_nearest(here, &[off], 0.5), Err(NoPath::GoalBlocked));
    assert_eq!(map.path_into_hiding(here, &[[1.0, 1.0]], 0.5), Err(NoPath::Unreachable));
    assert_eq!(map.field_to(&none, 1.0, 0.5).err(), Some(NoPath::NoGoals));
    assert_eq!(map.field_to(&[off], 1.0, 0.5).err(), Some(NoPath::GoalBlocked));
    assert_eq!(map.field_from(off, 1.0, 0.5).err(), Some(NoPath::StartBlocked));
    for bad in [-1.0, f64::NAN] {
        let refusals = [
            map.field_from(here, bad, 0.5).err(),
            map.path_away(here, &[here], bad, 0.5).err(),
            map.path_into_range(here, here, bad, false, 0.5).err(),
        ];
        assert_eq!(refusals, [Some(NoPath::InvalidDistance); 3]);
        assert!(map.sight(here, View::all_round().within(bad), 0.1).is_err());
        assert!(map.sight(here, View::all_round().cone([1.0, 0.0], bad), 0.1).is_err());
        assert!(map.sight(here, View::all_round(), bad).is_err());
        assert!(map.field_from(here, 1.0, 0.5).unwrap().shapes(bad).is_err());
    }
    let refusal = map.sight(off, View::all_round(), 0.1).unwrap_err();
    assert!(refusal.to_string().contains("off the floor"));
    assert!(!map.sees(off, here) && !map.sees(here, nan));
    assert!(map.path_away(here, &[here], f64::INFINITY, 0.5).is_ok());
}

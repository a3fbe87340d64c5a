//! Small levels on which the model once found a wrong answer.

use navcircle::{Level, NavMap, NoPath, Point, Shape};

const GROUND: usize = 0;
const DECK: usize = 1;

/// A square of 40, and a deck from x = 8 to 32 and y = 18 to 22, whose west end is joined to it.
fn ramp() -> Level {
    Level::new()
        .floor(Shape::rectangle([0.0, 0.0], [40.0, 40.0]))
        .storey("deck", Level::new().floor(Shape::rectangle([8.0, 18.0], [32.0, 22.0])))
        .join(["ground", "deck"], [8.0, 18.0], [8.0, 22.0])
}

#[track_caller]
fn assert_near(map: &NavMap, point: Point, expected: [f64; 2]) {
    assert!(point.distance(expected.into()) <= map.tolerance(), "{point} is not {expected:?}");
}

#[test]
fn what_shuts_a_join_is_told_to_open_the_way_beneath_it() {
    let mut map = NavMap::bake(&ramp()).unwrap();
    let seen = map.revision();
    map.add_obstacle_on(DECK, Shape::rectangle([7.0, 17.0], [9.0, 23.0])).unwrap();
    assert_eq!(map.path([2.0, 20.0], [20.0, 20.0], 0.5).unwrap().length(), 18.0);
    assert!(map.changes_since(seen).unwrap().any(|change| change.opens));
}

#[test]
fn the_nearest_place_on_a_storey_may_be_on_a_join() {
    let map = NavMap::bake(&ramp()).unwrap();
    let nearest = map.nearest_point(Point::new(5.0, 20.0).on(DECK), 0.5).unwrap();
    assert_near(&map, nearest, [8.0, 20.0]);
}

#[test]
fn a_path_toward_a_storey_that_is_cut_off_ends_beneath_its_goal() {
    let mut level = ramp();
    level.joins.clear();
    let map = NavMap::bake(&level).unwrap();
    let path = map.path_toward([2.0, 2.0], Point::new(20.0, 20.0).on(DECK), 0.5).unwrap();
    assert_near(&map, path.end(), [20.0, 20.0]);
}

#[test]
fn a_corner_that_two_storeys_share_bounds_them_both() {
    let beneath = Shape::rectangle([8.0, 18.0], [12.0, 20.0]);
    let mut level = ramp().obstacle(beneath);
    level.storeys[0].1.walls.push(vec![[14.0, 20.0].into(), [20.0, 20.0].into()]);
    let map = NavMap::bake(&level).unwrap();
    for x in 0..8 {
        assert_eq!(map.clearance(Point::new(x.into(), 2.0).on(DECK)), 0.0, "at {x}");
    }
}

#[test]
fn a_sliver_along_a_join_has_no_floor_beyond_it() {
    let level = Level::new()
        .floor([[12.0, 0.0], [12.001, 0.0], [12.0, 12.0]])
        .storey("wing", Level::new().floor(Shape::rectangle([0.0, 0.0], [12.0, 12.0])))
        .join(["ground", "wing"], [12.0, 0.0], [12.0, 12.0]);
    let map = NavMap::bake(&level).unwrap();
    for x in [0.0, 6.0, 20.0] {
        let path = map.path(Point::new(x, 12.0).on(GROUND), [6.0, 6.0], 0.0);
        assert_eq!(path, Err(NoPath::StartBlocked), "at {x}");
    }
}

#[test]
fn a_change_that_only_divides_walls_outdates_a_prepared_radius() {
    let mut map = NavMap::bake(&ramp()).unwrap();
    map.prepare(0.5).unwrap();
    map.dig_on(DECK, Shape::rectangle([8.0, 19.0], [10.0, 21.0])).unwrap();
    let bytes = map.to_bytes();
    assert!(NavMap::from_bytes(&bytes).unwrap().to_bytes() == bytes);
    let plain = NavMap::bake(&ramp()).unwrap();
    let length = |map: &NavMap| map.path([9.0, 20.0], Point::new(9.0, 20.0).on(DECK), 0.5);
    assert_eq!(length(&map), length(&plain));
}

//! Costs together with the map's other features, and bad input.

use navcircle::{Agent, Costs, Door, Error, Jump, NavMap, NoPath, Piece, Shape};

use crate::{agent, band, field};

const SOUTH: [f64; 2] = [20.0, 5.0];
const NORTH: [f64; 2] = [20.0, 35.0];

fn river() -> NavMap {
    NavMap::bake(&field().terrain("river", band(18.0, 22.0))).unwrap()
}

#[test]
fn a_forbidden_kind_is_a_wall_for_that_agent_alone() {
    let mut map = river();
    let walker = agent(&map, 0.5, &[("river", Costs::NEVER)]);
    let boat = agent(&map, 0.5, &[("ground", Costs::NEVER)]);
    assert_eq!(map.path(SOUTH, NORTH, walker), Err(NoPath::Unreachable));
    assert_eq!(map.path([20.0, 20.0], NORTH, walker), Err(NoPath::StartBlocked));
    assert_eq!(map.path([20.0, 20.0], NORTH, boat), Err(NoPath::GoalBlocked));
    assert!(
        map.path_toward(SOUTH, NORTH, walker).unwrap().end().distance([20.0, 17.5].into()) < 1e-4
    );
    assert_eq!(map.path(SOUTH, NORTH, 0.5).unwrap().cost(), 30.0);

    map.prepare(walker).unwrap();
    map.paint("bridge", Shape::rectangle([30.0, 17.0], [32.0, 23.0])).unwrap();
    let path = map.path(SOUTH, NORTH, walker).unwrap();
    assert_eq!(path.kind_at(path.length() / 2.0), Some("bridge"));
    assert!((path.position_at(path.length() / 2.0).x - 30.5).abs() < 1e-4);

    let nobody = agent(&map, 0.5, &["ground", "river", "bridge"].map(|kind| (kind, Costs::NEVER)));
    assert_eq!(map.path(SOUTH, NORTH, nobody), Err(NoPath::StartBlocked));
    assert_eq!(map.nearest_point(SOUTH, nobody), None);
}

#[test]
fn without_costs_paths_are_those_of_a_map_without_terrain() {
    let level = field().obstacle(Shape::rectangle([10.0, 10.0], [25.0, 30.0]));
    let bare = NavMap::bake(&level).unwrap().path(SOUTH, NORTH, 0.5).unwrap();
    let map = NavMap::bake(&level.terrain("river", band(18.0, 22.0))).unwrap();
    assert_eq!(map.path(SOUTH, NORTH, 0.5).as_ref(), Ok(&bare));
    assert_eq!(map.path(SOUTH, NORTH, agent(&map, 0.5, &[])).unwrap().pieces(), bare.pieces());
}

#[test]
fn jumps_and_doors_are_weighed_against_the_terrain() {
    let mut map = river();
    let mut ferry = Jump::new([20.0, 17.0], [20.0, 23.0]);
    ferry.cost = 12.0;
    map.add_jump(ferry).unwrap();
    for (factor, cost) in [(2.0, 34.0), (5.0, 36.0)] {
        let path = map.path(SOUTH, NORTH, agent(&map, 0.5, &[("river", factor)])).unwrap();
        assert!((path.cost() - cost).abs() < 1e-3);
        assert_eq!(path.pieces().iter().any(|it| matches!(it, Piece::Jump { .. })), factor > 3.0);
    }

    let mut gate = Door::new(Shape::rectangle([23.0, 18.0], [27.0, 22.0]));
    gate.keys = 1;
    map.add_door(gate).unwrap();
    map.paint("ground", Shape::rectangle([24.0, 18.0], [26.0, 22.0])).unwrap();
    let wader = agent(&map, 0.5, &[("river", 5.0)]).without_jumps();
    let [shut, open] =
        [0, 1].map(|keys| map.path(SOUTH, NORTH, wader.with_keys(keys)).unwrap().cost());
    assert!((shut - 46.0).abs() < 1e-3 && (open - (4.0 + 2.0 * 185f64.sqrt())).abs() < 1e-3);
}

#[test]
fn bad_costs_and_paints_are_named_and_change_nothing() {
    let mut map = river();
    for (kind, factor) in [("rivr", 2.0), ("river", 0.0), ("river", -1.0), ("river", f64::NAN)] {
        assert!(map.costs([(kind, factor)]).unwrap_err().to_string().contains(kind));
    }
    let before = map.to_bytes();
    assert!(
        map.paint("", band(1.0, 2.0)).is_err() && map.paint("mud", band(1.0, f64::NAN)).is_err()
    );
    map.paint("river", band(19.0, 20.0)).unwrap();
    assert_eq!(map.to_bytes(), before);
    let mut painted = (0..200).map(|it| map.paint(&it.to_string(), Shape::default()));
    assert!(matches!(painted.find(Result::is_err), Some(Err(Error::TooLarge { .. }))));
}

#[test]
fn extreme_factors_still_give_paths() {
    let map = river();
    for factor in [1e-300, 1e-9, 1e9, 1e300] {
        let agent: Agent = agent(&map, 0.5, &[("river", factor)]);
        assert!((map.path(SOUTH, NORTH, agent).unwrap().length() - 30.0).abs() < 0.5, "{factor}");
    }
}

//! Which search answers. All give the same path, so no test from outside can tell.

use super::leg::Method;
use crate::{Agent, Door, Grid, Level, NavMap, NoPath, Obstacle, Path, Search, Shape};

const RADIUS: f64 = 0.4;
const ACROSS: [[f64; 2]; 2] = [[0.5, 0.5], [20.5, 14.5]];

fn pillars() -> Level {
    Grid::from_fn(60, 30, |column, row| column % 3 != 1 || row % 3 != 1).unwrap().to_level()
}

fn prepared(level: &Level) -> NavMap {
    let mut map = NavMap::bake(level).unwrap();
    map.prepare(RADIUS).unwrap();
    map
}

fn method(map: &NavMap, [from, to]: [[f64; 2]; 2], agent: impl Into<Agent>) -> &'static str {
    let mut search = Search::new();
    let outcome = search.path(map, from, to, agent, &mut Path::default());
    assert!(matches!(outcome, Ok(()) | Err(NoPath::Unreachable)));
    match search.journey.leg.method {
        Method::CutOff => "cut off",
        Method::Terrain(_) => "terrain",
        Method::Sight => "sight",
        Method::Atlas => "atlas",
        Method::Tangents(_) => "tangents",
        Method::Beams(_) => "beams",
    }
}

/// Just after a change, the first queries go to the beams while they find the tangents again.
fn method_when_warm(map: &NavMap, agent: impl Into<Agent> + Copy) -> &'static str {
    [(); 8].map(|()| method(map, ACROSS, agent))[7]
}

fn block(x: f64, y: f64) -> Shape {
    Shape::rectangle([x, y], [x + 2.0, y + 2.0])
}

#[test]
fn a_prepared_radius_is_looked_up_also_when_loaded() {
    let map = prepared(&pillars());
    for map in [NavMap::from_bytes(&map.to_bytes()).unwrap(), map] {
        assert_eq!(method(&map, ACROSS, RADIUS), "atlas");
        assert_eq!(method(&map, ACROSS, 0.3), "beams");
        assert_eq!(method(&map, [[0.5, 0.5], [9.5, 0.5]], RADIUS), "sight");
    }
}

#[test]
fn an_old_atlas_answers_wherever_no_change_matters() {
    let mut map = prepared(&pillars());
    let far = map.add_obstacle(block(50.0, 20.0)).unwrap();
    map.remove_obstacle(far).unwrap();
    assert_eq!(method(&map, ACROSS, RADIUS), "atlas");

    let path = map.path(ACROSS[0], ACROSS[1], RADIUS).unwrap();
    let middle = path.position_at(path.length() / 2.0);
    let mut blocked = map.clone();
    blocked.add_obstacle(block(middle.x - 1.0, middle.y - 1.0)).unwrap();
    assert_eq!(method_when_warm(&blocked, RADIUS), "tangents");
    map.dig(block(10.0, 7.0)).unwrap();
    assert_eq!(method_when_warm(&map, RADIUS), "tangents");
}

#[test]
fn a_late_refresh_leaves_only_the_later_changes() {
    let mut map = prepared(&pillars());
    map.dig(block(10.0, 7.0)).unwrap();
    let (older, job) = (map.start_refresh(), {
        map.dig(block(4.0, 4.0)).unwrap();
        map.start_refresh()
    });
    map.add_obstacle(block(50.0, 20.0)).unwrap();
    for job in [job, older] {
        assert!(!map.finish_refresh(job.run()));
        assert_eq!(method(&map, ACROSS, RADIUS), "atlas");
    }
}

#[test]
fn a_goal_that_a_change_cuts_off_needs_no_search() {
    let mut map = prepared(&pillars());
    let wall = map.add_obstacle(Obstacle::wall([[9.0, -1.0], [9.0, 31.0]])).unwrap();
    assert_eq!(method(&map, ACROSS, RADIUS), "cut off");
    assert_eq!([(); 2].map(|()| method(&map, ACROSS, 0.3)), ["beams", "cut off"]);
    map.replace_obstacle(wall, Obstacle::wall([[12.0, -1.0], [12.0, 31.0]])).unwrap();
    assert_eq!(method(&map, ACROSS, 0.3), "cut off");
}

#[test]
fn keys_have_their_own_atlas_and_no_copy_of_the_map() {
    let mut gate = Door::new(Obstacle::wall([[9.0, -1.0], [9.0, 1.0]]));
    gate.keys = 1;
    let (mut map, holder) = (prepared(&pillars().door(gate)), Agent::new(RADIUS).with_keys(1));
    let memory = map.memory();
    assert_eq!(method(&map, ACROSS, holder), "beams");
    assert!(map.memory() - memory < NavMap::bake(&pillars()).unwrap().memory() / 2);
    map.prepare(holder).unwrap();
    assert_eq!(method(&map, ACROSS, holder), "atlas");
    map.dig(block(10.0, 7.0)).unwrap();
    assert_eq!(method_when_warm(&map, holder), "tangents");
}

#[test]
fn an_open_field_is_left_to_the_beams() {
    let trees = Grid::from_fn(200, 200, |column, row| column % 10 != 4 || row % 10 != 4).unwrap();
    assert_eq!(method(&prepared(&trees.to_level()), [[0.5, 0.5], [150.5, 150.5]], RADIUS), "beams");
}

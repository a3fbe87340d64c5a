//! The files of the first version, which every later one must read the same.

use std::path::{Path, PathBuf};

use navcircle::{Agent, Circle, Level, Obstacle, Point, Shape};
use navcircle_formats::{Content, Opened, Options, open, open_obstacles};

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(name)
}

fn opened(name: &str) -> Opened {
    open(fixture(name), &Options::default()).unwrap()
}

fn block(min: [f64; 2], max: [f64; 2]) -> [[f64; 2]; 4] {
    [min, [max[0], min[1]], max, [min[0], max[1]]]
}

#[test]
fn a_level_keeps_its_shapes_doors_and_jumps() {
    let Content::Level(level) = opened("level.json").content else { panic!("not a level") };
    let hall = Shape::polygon(block([0.0, 0.0], [20.0, 10.0])).hole(block([2.0, 2.0], [4.0, 4.0]));
    let well = Shape::polygon(block([11.0, 1.0], [14.0, 4.0]));
    assert_eq!(level.floors, [hall, Shape::polygon(block([30.0, 0.0], [34.0, 4.0]))]);
    assert_eq!(
        level.obstacles,
        [Shape::polygon(block([6.0, 2.0], [8.0, 4.5])), well.hole(block([12.0, 2.0], [13.0, 3.0]))]
    );
    assert_eq!(level.walls, [[Point::new(15.0, 0.0), Point::new(15.0, 6.0)]]);

    let doors = level.doors.iter().map(|it| (it.obstacle.clone(), &*it.name, it.keys, it.open));
    assert_eq!(
        Vec::from_iter(doors),
        [
            (Obstacle::Wall(vec![[15.0, 6.0].into(), [15.0, 10.0].into()]), "gate", 2, false),
            (Obstacle::Shape(Shape::polygon([[17.0, 1.0], [18.0, 1.0], [18.0, 2.0]])), "", 0, true),
            (Obstacle::Disc(Circle::new([18.0, 4.0], 0.5)), "plug", 0, true),
        ]
    );

    let ends = level.jumps.iter().map(|it| [it.from.x, it.from.y, it.to.x, it.to.y]);
    assert_eq!(Vec::from_iter(ends), [[19.0, 8.0, 32.0, 2.0], [1.0, 9.0, 4.0, 5.0]]);
    let rules = level.jumps.iter().map(|it| (it.cost, it.two_way, it.keys, it.tag));
    assert_eq!(Vec::from_iter(rules), [(5.0, true, 4, 7), (5.0, false, 0, 0)]);
    assert_eq!(level.jumps[0].max_radius, 0.5);
    assert!(level.jumps[1].max_radius >= navcircle::limits::MAX_COORDINATE);
}

#[test]
fn a_level_keeps_its_meaning() {
    let map = opened("level.json").bake().unwrap();
    assert_eq!(map.floor_area(), 200.0 - 4.0 + 16.0 - 5.0 - 8.0);
    let to_island = |radius, keys| {
        let path = map.path([13.0, 8.0], [32.0, 2.0], Agent::new(radius).with_keys(keys));
        path.ok().map(|path| path.length())
    };
    assert_eq!(to_island(0.5, 2 | 4), Some(6.0 + 5.0));
    assert_eq!([to_island(0.5, 2), to_island(0.5, 4), to_island(0.75, 2 | 4)], [None; 3]);
}

#[test]
fn a_circle_map_keeps_its_rules() {
    let Content::Circles(map) = opened("circles.json").content else { panic!("not circles") };
    let circles = map.circles().iter().map(|it| [it.center.x, it.center.y, it.radius]);
    assert_eq!(
        Vec::from_iter(circles),
        [[0.0, 0.0, 2.0], [9.0, 0.0, 1.0], [9.0, 8.0, 3.0], [-0.5, 8.0, 1.5]]
    );
    let links = map.links().iter().map(|it| (it.from, it.to, it.one_way, it.cost, it.closed));
    assert_eq!(
        Vec::from_iter(links),
        [
            (0, 1, false, 1.0, false),
            (1, 2, true, 1.0, false),
            (2, 3, false, 2.5, false),
            (3, 0, false, 1.0, true),
        ]
    );
}

#[test]
fn obstacles_to_place_need_no_floor() {
    let expected = Level::new().obstacle([[5.0, 6.0], [7.0, 6.0], [6.0, 8.0]]);
    let expected = expected.wall([[9.0, 5.0], [9.0, 7.0], [10.0, 7.0]]);
    assert_eq!(open_obstacles(fixture("obstacles.json")).unwrap(), expected);
}

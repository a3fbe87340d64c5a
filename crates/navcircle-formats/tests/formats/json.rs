//! navcircle's own levels and circle maps.

use navcircle::{Agent, CircleMap, Level, Shape};
use navcircle_formats::{Content, circles_json, level_json};

use crate::reading::{Files, file, resaved};

pub const ROOM: &str = r#"{
"floors": [{"outer": [[0, 0], [10, 0], [10, 10], [0, 10]], "holes": [[[1, 1], [2, 1], [2, 2], [1, 2]]]}],
"obstacles": [[[5, 5], [9, 5], [9, 10], [5, 10]]],
"walls": [[[0, 4], [3.5, 4]]]
}"#;

pub const CIRCLES: &str = r#"{
"circles": [{"x": 0, "y": 0, "r": 2}, {"x": 9, "y": 0.1, "r": 1}, {"x": 9, "y": 8, "r": 3}],
"links": [[0, 1], {"from": 1, "to": 2, "one_way": true, "cost": 2.5}, {"from": 2, "to": 0, "closed": true}]
}"#;

pub fn circle_map(files: &Files) -> CircleMap {
    let Content::Circles(map) = files.open().content else { panic!("not a circle map") };
    map
}

#[test]
fn a_level_reads_the_same_however_it_is_saved() {
    let expected = file("room.json", ROOM).level();
    assert_eq!(expected.walls, Level::new().wall([[0.0, 4.0], [3.5, 4.0]]).walls);
    let retyped = [
        ROOM.replace("floors", "Floors").replace("outer", "OUTER"),
        ROOM.replace("],\n", "], // a \"note\"\n").replace("4]]]", "4],], /* more */],"),
        ROOM.replace("3.5", "\"3.5\""),
        format!("```json\n{ROOM}\n```"),
    ];
    for bytes in resaved(ROOM).into_iter().chain(retyped.map(Vec::from)) {
        assert_eq!(file("ROOM.JSON", bytes).level(), expected);
    }
}

#[test]
fn slips_are_named_with_their_place() {
    for (right, wrong, words) in [
        ("obstacles", "obstacels", ["obstacels", "line 3"]),
        ("holes", "hole", ["floors[0]", "`hole`"]),
        ("walls", "obstacles", ["duplicate", "line 4"]),
        ("[3.5, 4]", "[3,5, 4]", ["walls[0][1]", "two numbers"]),
        ("3.5", "NaN", ["walls[0][1][0]", "line 4"]),
        ("3.5", "1e999", ["walls[0][1][0]", "out of range"]),
        ("[[0, 4], [3.5, 4]]", "/* a\nb */ [[0,, 4]]", ["walls[0]", "line 5"]),
        ("\n}", "", ["cut off", "room.json"]),
    ] {
        file("room.json", ROOM.replace(right, wrong)).is_refused(&words);
    }
    file("room.json", "{}").is_refused(&["floors"]);
    file("room.json", " \n").is_refused(&["empty"]);
}

#[test]
fn a_written_level_reads_back_exactly() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut ring = || [(); 5].map(|()| [random.f64() * 1e9, -random.f64() / 1e9]);
    let level =
        Level::new().floor(Shape::polygon(ring()).hole(ring())).obstacle(ring()).wall(ring());
    assert_eq!(file("out.json", level_json(&level)).level(), level);
}

#[test]
fn links_can_be_one_way_costly_or_closed() {
    let map = circle_map(&file("map.json", CIRCLES));
    let traits: Vec<_> =
        map.links().iter().map(|link| (link.one_way, link.cost, link.closed)).collect();
    assert_eq!(traits, [(false, 1.0, false), (true, 2.5, false), (false, 1.0, true)]);
    assert_eq!(circle_map(&file("a.json", CIRCLES.replace("[0, 1]", "[0.0, \"1\"]"))), map);
    assert_eq!(circle_map(&file("again.json", circles_json(&map))), map);
}

#[test]
fn bad_circle_maps_are_refused() {
    file("map.json", CIRCLES.replace("[0, 1]", "[0, 1.5]")).is_refused(&["links[0][1]", "whole"]);
    file("map.json", CIRCLES.replace("[0, 1]", "[0, 7]")).is_refused(&["map.json", "links[0]"]);
    file("map.json", CIRCLES.replace("\"r\": 1", "\"r\": -1")).is_refused(&["circles[1]"]);
    file("map.json", CIRCLES.replace("one_way", "oneway")).is_refused(&["links[1]", "oneway"]);
    file("map.json", CIRCLES.replace("links", "link")).is_refused(&["`link`"]);
}

pub const GATED: &str = r#"{
"floors": [[[0, 0], [10, 0], [10, 4], [0, 4]]],
"doors": [{"wall": [[5, 0], [5, 4]], "name": "East \"Gate\": // A", "keys": 2},
    {"shape": [[1, 3], [2, 3], [2, 4]], "open": true}, {"disc": {"x": 8, "y": 4, "r": 1}}],
"jumps": [{"from": [9, 1], "to": [1, 1], "cost": 3, "max_radius": 0.5, "tag": 18446744073709551615}]
}"#;

#[test]
fn doors_and_jumps_are_read_and_written() {
    let level = file("a.json", GATED).level();
    assert_eq!(level.doors[0].name, "East \"Gate\": // A");
    assert_eq!((level.doors[1].open, level.jumps[0].tag), (true, u64::MAX));
    assert_eq!(file("b.json", level_json(&level)).level(), level);

    let map = file("a.json", GATED).open().bake().unwrap();
    let length = |from, to, agent: Agent| {
        map.path([from, 1.0], [to, 1.0], agent).ok().map(|path| path.length())
    };
    assert_eq!(length(1.0, 9.0, Agent::new(0.0)), None);
    assert_eq!(length(1.0, 9.0, Agent::new(0.0).with_keys(2)), Some(8.0));
    assert_eq!(length(9.0, 1.0, Agent::new(0.0)), Some(3.0));
    assert_eq!(length(9.0, 1.0, Agent::new(0.75)), None);

    file("a.json", GATED.replace("keys", "key")).is_refused(&["doors[0]", "`key`"]);
    file("a.json", GATED.replace("\"open\": true", "\"wall\": []"))
        .is_refused(&["doors[1]", "just one"]);
}

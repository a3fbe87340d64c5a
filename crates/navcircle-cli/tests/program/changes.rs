//! Placed obstacles, doors and jumps.

use serde_json::json;

use crate::sandbox::{Sandbox, assert_near};

const ACROSS: &str = "--from -5,3 --to 5,3";

/// A door shuts the room's gap. A jump leads past it, but only for key 4.
fn vault() -> Sandbox {
    let sandbox = Sandbox::new();
    let mut level: serde_json::Value = serde_json::from_str(crate::sandbox::ROOM).unwrap();
    level["doors"] = json!([{ "wall": [[0, 7], [0, 10]], "keys": 2, "name": "gate" }]);
    level["jumps"] = json!([{ "from": [-4, 3], "to": [4, 3], "cost": 1, "keys": 4, "tag": 7 }]);
    sandbox.write("vault.json", level.to_string());
    sandbox
}

#[test]
fn placed_things_block_the_way_even_for_a_prepared_radius() {
    let sandbox = Sandbox::new();
    sandbox.run("bake room.json -o room.navc --prepare-radius 0");
    sandbox.write("crate.json", r#"{"obstacles": [[[-2, 6], [2, 6], [2, 8], [-2, 8]]]}"#);
    sandbox.write("fence.json", r#"{"walls": [[[0, 7], [0, 10]]]}"#);
    let answer = sandbox.json(&format!("path room.navc {ACROSS} --place crate.json"));
    assert_near(&answer["length"], 4.0 + 2.0 * 34_f64.sqrt());
    sandbox.exits(1, &format!("path room.navc {ACROSS} --place fence.json"));
}

#[test]
fn a_wide_jump_is_taken_where_the_way_is_shortest() {
    let sandbox = Sandbox::new();
    let mut level: serde_json::Value = serde_json::from_str(crate::sandbox::ROOM).unwrap();
    level["jumps"] = json!([{ "from": [-3, 1], "from_end": [-3, 6], "to": [3, 1], "to_end": [3, 6], "cost": 1 }]);
    sandbox.write("ledge.json", level.to_string());
    assert_near(&sandbox.json(&format!("path ledge.json {ACROSS}"))["length"], 5.0);
}

#[test]
fn info_and_bake_warn_of_jumps_that_cannot_be_taken() {
    let sandbox = Sandbox::new();
    let mut level: serde_json::Value = serde_json::from_str(crate::sandbox::ROOM).unwrap();
    level["jumps"] =
        json!([{ "from": [99, 3], "to": [4, 3] }, { "from": [-4, 3], "to": [4, 0.25] }]);
    sandbox.write("dead.json", level.to_string());
    let (warnings, _) = sandbox.exits(0, "info dead.json --radius 0.5 --json");
    let (_, notes) = sandbox.exits(0, "bake dead.json -o dead.navc --prepare-radius 0.5");
    for text in [warnings, notes] {
        assert_eq!(text.matches("jumps[0] starts off the floor").count(), 1, "{text}");
        assert!(text.contains("jumps[1] ends at (4, 0.25), too near a wall"), "{text}");
    }
}

#[test]
fn a_placement_that_fails_is_named() {
    let sandbox = Sandbox::new();
    sandbox.write("flood.json", r#"{"obstacles": [[[-99, -1], [99, -1], [0, 99]]]}"#);
    let (_, error) = sandbox.exits(2, &format!("path room.json {ACROSS} --place flood.json"));
    assert!(error.contains("flood.json: obstacles[0]: the level has no floor"), "{error}");
}

#[test]
fn a_door_lets_through_its_key_or_everyone_once_open() {
    let sandbox = vault();
    for command in ["path", "walk"] {
        let query = format!("{command} vault.json {ACROSS}");
        for options in ["", "--keys 1", "--open-door gate --shut-door 0"] {
            sandbox.exits(1, &format!("{query} {options}"));
        }
        for options in ["--keys 0b11", "--open-door gate", "--open-door 0"] {
            assert_near(&sandbox.json(&format!("{query} {options}"))["length"], 14.0);
        }
    }
    let snake = format!("walk vault.json {ACROSS} --radius 0.2 --links 3 --link-length 0.5");
    sandbox.exits(1, &snake);
    assert_eq!(sandbox.json(&format!("{snake} --keys 2"))["status"], "found");
    let (_, error) = sandbox.exits(2, "info vault.json --open-door hatch");
    assert!(error.contains("vault.json: there is no door \"hatch\""), "{error}");
}

#[test]
fn a_jump_is_a_piece_of_its_own() {
    let answer =
        vault().json(&format!("path vault.json {ACROSS} --keys 0x4 --draw a.png --size 64"));
    assert_near(&answer["length"], 3.0);
    let jump =
        json!({ "kind": "jump", "from": [-4.0, 3.0], "to": [4.0, 3.0], "cost": 1.0, "tag": 7 });
    assert_eq!(answer["pieces"][1], jump);
}

#[test]
fn a_baked_map_keeps_its_doors_as_they_stood() {
    let sandbox = vault();
    sandbox.run("bake vault.json -o vault.navc --open-door gate");
    let info = sandbox.json("info vault.navc");
    assert_eq!(info["doors"], json!([{ "name": "gate", "open": true, "keys": 2 }]));
    assert_eq!(info["jumps"], 1);
}

#[test]
fn the_floor_is_dug_and_filled_in_order() {
    let sandbox = Sandbox::new();
    let strip = |left: i32, right: i32| json!([[left, 2], [right, 2], [right, 4], [left, 4]]);
    let steps = [json!({ "dig": strip(-5, 500) }), json!({ "fill": strip(100, 101) })];
    sandbox.write("tunnel.json", json!(steps[..1]).to_string());
    sandbox.write("caved.json", json!(steps).to_string());
    let far = "path room.json --from -5,3 --to 499,3 --radius 0.5 --change";
    assert_near(&sandbox.json(&format!("{far} tunnel.json"))["length"], 504.0);
    sandbox.exits(1, &format!("{far} caved.json"));

    for (step, cause) in [
        (json!({ "dig": strip(0, 1), "fill": strip(0, 1) }), "exactly one of"),
        (json!({ "digg": strip(0, 1) }), "digg"),
        (json!({ "dig": [[0, 0], [1, 1]] }), "bad.json: [1]: the dug shape: it has 2 points"),
    ] {
        sandbox.write("bad.json", json!([steps[0], step]).to_string());
        let (_, error) = sandbox.exits(2, &format!("{far} bad.json"));
        assert!(error.contains(cause), "{error}");
    }
}

//! `info`, `bake` and `sketch`.

use serde_json::json;

use crate::sandbox::{Sandbox, assert_near};

#[test]
fn info_measures_the_floor() {
    let sandbox = Sandbox::new();
    let info = sandbox.json("info room.json");
    assert_near(&info["floor_area"], 172.0);
    assert_eq!(info["bounds"], json!([-10.0, 0.0, 10.0, 10.0]));
    // One region without holes has a tree of circles.
    assert_eq!(info["circles"].as_u64().unwrap(), info["links"].as_u64().unwrap() + 1);
    assert!(sandbox.run("info room.json").contains("floor area      172\n"));
}

#[test]
fn info_counts_a_drawn_maps_own_circles() {
    let info = Sandbox::new().json("info levels/burrow.json");
    assert_eq!((&info["circles"], &info["links"]), (&json!(20), &json!(21)));
}

#[test]
fn a_baked_map_answers_as_its_level_does() {
    let sandbox = Sandbox::new();
    sandbox.run("bake levels/temple.json -o temple.navc");
    let query = "--from 14,52 --to 102,30 --radius 1";
    let from_level = sandbox.json(&format!("path levels/temple.json {query}"));
    assert_eq!(sandbox.json(&format!("path temple.navc {query}")), from_level);
}

#[test]
fn a_baked_map_keeps_its_prepared_radii_and_can_gain_more() {
    let sandbox = Sandbox::new();
    sandbox.run("bake room.json -o room.navc --prepare-radius 0.5");
    sandbox.run("bake room.navc -o room.navc --prepare-radius 1");
    assert_eq!(sandbox.json("info room.navc")["prepared_radii"], json!([0.5, 1.0]));
}

#[test]
fn a_sketch_is_a_level_that_keeps_the_passages() {
    let sandbox = Sandbox::new();
    let made = sandbox.json("sketch room.json -o circles.json");
    let info = sandbox.json("info circles.json");
    assert_eq!(info["circles"], made["circles"]);
    assert!((100.0..172.0).contains(&info["floor_area"].as_f64().unwrap()));
    let walk = sandbox.json("walk circles.json --from -6,4 --to 6,4 --style middles");
    assert!(walk["length"].as_f64().unwrap() >= 14.0);
}

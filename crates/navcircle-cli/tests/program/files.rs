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

#[test]
fn a_scenario_for_a_grid_of_another_size_is_warned_of() {
    let sandbox = Sandbox::new();
    sandbox.write("a.map", "type octile\nheight 2\nwidth 4\nmap\n@@@@\n....\n");
    sandbox.write("same.scen", "version 1\n0 a.map 4 2 0 1 3 1 3\n");
    sandbox.write("other.scen", "version 1\n0 a.map 8 4 0 1 3 1 3\n");
    sandbox.run("path a.map --queries same.scen");
    let (_, warning) = sandbox.exits(0, "path a.map --queries other.scen");
    assert!(warning.contains("for 8 × 4 cells, and the map has 4 × 2"), "{warning}");
}

#[test]
fn objects_are_listed_with_their_ids() {
    let sandbox = Sandbox::new();
    let objects = sandbox.json("info levels/cellar.tmx")["objects"].take();
    let id = objects[0]["id"].as_str().unwrap();
    assert!(sandbox.run("info levels/cellar.tmx").contains(&format!(", id {id}\n")));
}

#[cfg(target_os = "linux")]
#[test]
fn an_interrupted_trace_leaves_no_file() {
    let sandbox = Sandbox::new();
    let before = sandbox.names();
    let words = "crowd room.json --random 20 --seconds 900 --step 0.001 --trace out.csv";
    let mut child = sandbox.command(words).spawn().unwrap();
    let is_writing = |child: &std::process::Child| {
        let files = std::fs::read_dir(format!("/proc/{}/fd", child.id())).unwrap().flatten();
        let mut files = files.flat_map(|file| file.path().read_link());
        files.any(|file| file.starts_with(sandbox.path("")) && !file.ends_with("room.json"))
    };
    while !is_writing(&child) {
        assert_eq!(child.try_wait().unwrap(), None);
        std::thread::sleep(std::time::Duration::from_millis(1));
    }
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(sandbox.names(), before);
}

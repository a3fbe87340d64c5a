//! The nearest of many, reach and sight.

use serde_json::json;

use crate::sandbox::{Sandbox, assert_near};

/// A hall of 20 by 10, which a fence cuts in two.
fn paddock() -> Sandbox {
    let sandbox = Sandbox::new();
    let level = json!({
        "floors": [[[0, 0], [20, 0], [20, 10], [0, 10]]],
        "see_through": [{ "wall": [[10, 0], [10, 10]] }],
    });
    sandbox.write("paddock.json", level.to_string());
    sandbox
}

#[test]
fn the_nearest_goal_is_that_by_walking() {
    let sandbox = paddock();
    sandbox.write("goals.csv", "x,y\n11,5\n2,5\n");
    let answer = sandbox.json("path paddock.json --from 9,5 --to-any goals.csv --draw way.png");
    assert_eq!((&answer["goal"], &answer["length"]), (&json!(1), &json!(7.0)));
    sandbox.write("beyond.csv", "x,y\n11,5\n");
    assert!(
        sandbox
            .exits(1, "path paddock.json --from 9,5 --to-any beyond.csv")
            .0
            .contains("unreachable")
    );
    sandbox.write("none.csv", "x,y\n");
    assert!(
        sandbox.exits(2, "path paddock.json --from 9,5 --to-any none.csv").1.contains("none.csv")
    );
}

#[test]
fn a_fence_bounds_reach_and_not_sight() {
    let sandbox = paddock();
    sandbox.run("bake paddock.json -o paddock.navc");
    assert_near(&sandbox.json("sight paddock.navc --from 5,5 --draw sight.svg")["area"], 200.0);
    let quarter = sandbox.json("sight paddock.navc --from 5,5 --facing 180 --angle 90");
    assert_near(&quarter["area"], 25.0);
    let reach =
        sandbox.json("reach paddock.navc --from 5,5 --within 50 --radius 1 --draw reach.svg");
    assert!((reach["area"].as_f64().unwrap() - 64.0).abs() < 1e-3, "{reach}");
    assert_eq!(reach["shapes"][0]["outer"].as_array().unwrap().len(), 4);
    assert!(
        sandbox.exits(1, "reach paddock.navc --from -5,5 --within 5").0.contains("start blocked")
    );
    assert!(sandbox.exits(2, "sight paddock.navc --from -5,5").1.contains("off the floor"));
    sandbox.exits(2, "reach paddock.navc --from 5,5 --within -1");
}

//! Floors that lie over one another.

use serde_json::json;

use crate::sandbox::{Sandbox, assert_near, repository};

fn bridge() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("bridge.json", std::fs::read(repository().join("levels/bridge.json")).unwrap());
    sandbox
}

#[test]
fn a_point_names_its_storey_and_so_does_each_piece() {
    let sandbox = bridge();
    sandbox.run("bake bridge.json -o bridge.navc");
    assert_eq!(sandbox.json("info bridge.navc")["storeys"], json!(["ground", "deck"]));
    let answer = sandbox.json("path bridge.navc --from 5,20 --to 31,20@deck --radius 1");
    assert_near(&answer["length"], 26.0);
    assert_eq!([0, 1].map(|piece| &answer["pieces"][piece]["storey"]), ["ground", "deck"]);
    let (_, error) = sandbox.exits(2, "path bridge.navc --from 5,20 --to 31,20@roof");
    assert!(error.contains("only ground, deck"), "{error}");
}

#[test]
fn those_on_a_bridge_pass_over_those_beneath() {
    let sandbox = bridge();
    let rows = "from_x,from_y,to_x,to_y,radius,speed,from_storey,to_storey\n\
        26,20,31,20,1,2,deck,deck\n31,15,31,20,1,2,,\n";
    sandbox.write("agents.csv", rows);
    sandbox.run("crowd bridge.json --agents agents.csv --seconds 6 --trace trace.csv");
    for [.., x, y] in sandbox.trace("trace.csv").into_iter().rev().take(2) {
        assert!((x - 31.0).hypot(y - 20.0) < 0.3, "{x}, {y}");
    }
}

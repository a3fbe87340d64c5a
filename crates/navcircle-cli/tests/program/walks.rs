//! `walk` and `chain`.

use navcircle::{NavMap, Point};
use serde_json::json;

use crate::sandbox::{Sandbox, assert_near};

fn bake(sandbox: &Sandbox, level: &str) -> NavMap {
    navcircle_formats::open(sandbox.path(level), &Default::default()).unwrap().bake().unwrap()
}

/// Checks that at every step each link has its length, and is clear of the walls all along.
pub fn assert_clear(sandbox: &Sandbox, level: &str, half_width: f64, link_length: f64) {
    let (map, rows) = (bake(sandbox, level), sandbox.trace("trace.csv"));
    let links: Vec<_> = rows.windows(2).filter(|pair| pair[1][2] > 0.0).collect();
    assert!(links.len() > 10);
    for pair in links {
        let [front, back] = [pair[0], pair[1]].map(|[.., x, y]| Point::new(x, y));
        assert!((front.distance(back) - link_length).abs() < 1e-6, "{pair:?}");
        let points = (0..=16).map(|step| front.lerp(back, f64::from(step) / 16.0));
        let clearance = points.map(|at| map.clearance(at)).fold(f64::INFINITY, f64::min);
        assert!(clearance >= half_width - 1e-4, "{clearance} at {pair:?}");
    }
}

#[test]
fn a_trace_moves_at_the_speed_and_stops_on_the_goal() {
    let sandbox = Sandbox::new();
    let walk = "walk room.json --from -9,9 --to 0,9 --speed 4 --step 1 --trace trace.csv";
    assert_near(&sandbox.json(walk)["seconds"], 2.25);
    let rows = [(0.0, -9.0), (1.0, -5.0), (2.0, -1.0), (2.25, 0.0)];
    assert_eq!(sandbox.trace("trace.csv"), rows.map(|(time, x)| [time, 0.0, 0.0, x, 9.0]));
}

#[test]
fn a_snake_never_touches_a_wall_even_in_long_steps() {
    let sandbox = Sandbox::new();
    for step in [0.02, 0.7] {
        sandbox.run(&format!(
            "walk levels/temple.json --from 26,52 --to 105,27 --radius 1.2 \
             --links 16 --link-length 2.8 --step {step} --trace trace.csv"
        ));
        assert_clear(&sandbox, "levels/temple.json", 1.2, 2.8);
    }
}

#[test]
fn a_snake_with_its_back_to_a_wall_starts_clear_of_it() {
    let sandbox = Sandbox::new();
    sandbox.run(
        "walk room.json --from -9,1 --to 8,2 --radius 0.4 \
         --links 9 --link-length 1 --trace trace.csv",
    );
    assert_clear(&sandbox, "room.json", 0.4, 1.0);
}

#[test]
fn a_snake_stays_on_a_drawn_map_in_every_style() {
    let sandbox = Sandbox::new();
    for style in navcircle::Style::ALL {
        sandbox.run(&format!(
            "walk levels/burrow.json --from 6,8 --to 94,46 --style {style} --radius 0.6 \
             --links 8 --link-length 1.5 --step 0.05 --trace trace.csv"
        ));
        assert_clear(&sandbox, "levels/burrow.json", 0.6, 1.5);
    }
}

#[test]
fn middles_goes_through_the_centers() {
    let sandbox = Sandbox::new();
    let circle = |x, y| json!({ "x": x, "y": y, "r": 1 });
    let circles = [circle(0, 0), circle(3, 4), circle(6, 0)];
    sandbox
        .write("bend.json", json!({ "circles": circles, "links": [[0, 1], [1, 2]] }).to_string());
    assert_near(
        &sandbox.json("walk bend.json --from 0,0 --to 6,0 --style middles")["length"],
        10.0,
    );
}

#[test]
fn a_slow_walk_takes_no_longer_to_draw() {
    let sandbox = Sandbox::new();
    let walk = "walk room.json --from -5,3 --to 5,3 --speed 1e-6 --draw slow.svg --animate";
    assert_near(&sandbox.json(walk)["seconds"], 14e6);
    assert!(sandbox.bytes("slow.svg").len() < 100_000);
}

#[test]
fn a_walk_may_end_where_it_starts() {
    let walk =
        "walk room.json --from -5,3 --to -5,3 --links 2 --link-length 1 --draw a.svg --animate";
    let answer = Sandbox::new().json(walk);
    assert_eq!((&answer["length"], &answer["joints"][0]), (&json!(0.0), &json!([-5.0, 3.0])));
}

#[test]
fn a_link_cuts_the_corner_of_its_trail() {
    let sandbox = Sandbox::new();
    sandbox.write("trail.csv", "x,y\n0,0\n10,0\n10,3\n");
    let joints = &sandbox.json("chain trail.csv --links 3 --link-length 5")["joints"];
    assert_eq!(joints.as_array().unwrap().len(), 4);
    for (index, [x, y]) in
        [[10.0, 3.0], [6.0, 0.0], [1.0, 0.0], [-4.0, 0.0]].into_iter().enumerate()
    {
        assert_near(&joints[index][0], x);
        assert_near(&joints[index][1], y);
    }
}

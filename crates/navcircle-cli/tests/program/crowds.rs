//! `crowd`.

use navcircle::Point;
use serde_json::json;

use crate::sandbox::Sandbox;
use crate::walks::assert_clear;

pub const HEADER: &str = "from_x,from_y,to_x,to_y,radius,speed,links,link_length";

#[test]
fn a_disc_and_a_snake_arrive_and_one_that_is_too_large_does_not() {
    let sandbox = Sandbox::new();
    let rows = "-4,2,4,2,0.3,4,0,0\n8,5,-4,6,0.3,4,3,0.8\n-8,2,8,2,1.6,4,0,0";
    sandbox.write("agents.csv", format!("{HEADER}\n{rows}\n"));
    let census = sandbox
        .json("crowd room.json --agents agents.csv --seconds 15 --step 0.1 --trace trace.csv");
    assert_eq!((&census["agents"], &census["arrived"]), (&json!(3), &json!(2)));
    assert_clear(&sandbox, "room.json", 0.3, 0.8);

    let rows = sandbox.trace("trace.csv");
    assert_eq!(rows.len(), 151 * (1 + 4 + 1));
    assert_eq!(rows[0], [0.0, 0.0, 0.0, -4.0, 2.0]);
    let [time, _, _, x, y] = rows[rows.len() - 6];
    assert!((time - 15.0).abs() < 1e-9 && Point::new(x, y).distance(Point::new(4.0, 2.0)) < 0.3);
}

#[test]
fn a_random_crowd_depends_on_its_seed_and_not_on_threads() {
    let sandbox = Sandbox::new();
    let trace = |options: &str| {
        sandbox.run(&format!("crowd room.json --random 30 --seconds 1 --trace a.csv {options}"));
        sandbox.text("a.csv")
    };
    let first = trace("--seed 1 --threads 1");
    assert!(first == trace("--seed 1 --threads 3"));
    assert!(first != trace("--seed 2 --threads 1"));
}

#[test]
fn random_agents_start_apart() {
    let sandbox = Sandbox::new();
    sandbox.run("crowd room.json --random 40 --radius 0.5 --seconds 0 --trace a.csv");
    let starts: Vec<_> =
        sandbox.trace("a.csv").iter().map(|row| Point::new(row[3], row[4])).collect();
    assert_eq!(starts.len(), 40);
    for (index, start) in starts.iter().enumerate() {
        assert!(starts[..index].iter().all(|other| other.distance(*start) >= 1.0));
    }
}

#[test]
fn one_order_forms_a_line() {
    let sandbox = Sandbox::new();
    let order = "--to -5,4 --formation line --facing -90";
    let census = sandbox.json(&format!(
        "crowd room.json --random 4 --radius 0.3 {order} --seconds 20 --trace a.csv"
    ));
    assert_eq!(census["arrived"], json!(4));
    let rows = sandbox.trace("a.csv");
    assert!(
        rows[rows.len() - 4..]
            .iter()
            .all(|row| (row[3] + 5.0).abs() < 1.3 && (row[4] - 4.0).abs() < 0.2)
    );
}

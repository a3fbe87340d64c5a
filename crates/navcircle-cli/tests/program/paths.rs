//! `path`, for one query and for a file of them.

use std::f64::consts::{FRAC_PI_2, PI};
use std::io::Read;
use std::process::Stdio;

use serde_json::{Value, json};

use crate::sandbox::{Sandbox, assert_near};

fn lines(output: &str) -> Vec<Value> {
    output.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn a_disc_turns_round_corners_on_arcs() {
    let answer = Sandbox::new().json("path room.json --from -3,2 --to 3,2 --radius 1");
    assert_eq!(answer["status"], "found");
    assert_near(&answer["length"], 14.0 + PI);

    let pieces = answer["pieces"].as_array().unwrap();
    let kinds: Vec<_> = pieces.iter().map(|piece| &piece["kind"]).collect();
    assert_eq!(kinds, ["line", "arc", "line", "arc", "line"]);
    assert_eq!(pieces[0]["from"], json!([-3.0, 2.0]));
    assert!(pieces.windows(2).all(|pair| pair[0]["to"] == pair[1]["from"]));
    assert_eq!(pieces[1]["center"], json!([-2.0, 7.0]));
    assert_near(&pieces[1]["radius"], 1.0);
    assert_near(&pieces[1]["sweep"], -FRAC_PI_2);
}

#[test]
fn text_is_one_short_line() {
    let output = Sandbox::new().run("path room.json --from -5,3 --to 5,3");
    assert_eq!(output, "found: length 14 in 3 pieces\n");
}

#[test]
fn no_path_is_status_1_with_the_reason() {
    let sandbox = Sandbox::new();
    for (query, status, advice) in [
        ("--from -6,3 --to 6,3 --radius 1.6", "unreachable", "radius of about 1.5\n"),
        ("--from 1,3 --to 6,3", "start_blocked", "about 2,3\n"),
        ("--from -6,3 --to -1,3", "goal_blocked", "about -2,3\n"),
    ] {
        for command in ["path", "walk"] {
            let (output, note) = sandbox.exits(1, &format!("{command} room.json {query} --json"));
            assert_eq!(lines(&output), [json!({ "status": status })]);
            assert!(note.ends_with(advice), "{note}");
        }
    }
}

#[test]
fn nearest_goes_as_far_as_it_can() {
    let answer = Sandbox::new().json("path room.json --from -6,3 --to -1,3 --radius 1 --nearest");
    assert_eq!(answer["status"], "partial");
    assert_near(&answer["length"], 3.0);
}

#[test]
fn a_batch_keeps_its_order_however_it_is_run() {
    let sandbox = Sandbox::new();
    let rows = "-5,3,5,3,0\n-6,3,6,3,1.6\n-3,2,3,2,1\n".repeat(200);
    sandbox.write("queries.csv", format!("from_x,from_y,to_x,to_y,radius\n{rows}"));
    for options in ["--threads 1", "--threads 3", "--prepare"] {
        let output = sandbox.run(&format!("path room.json --queries queries.csv --json {options}"));
        let answers = lines(&output);
        assert_eq!(answers.len(), 600);
        for three in answers.chunks(3) {
            assert_near(&three[0]["length"], 14.0);
            assert_eq!(three[1]["status"], "unreachable");
            assert_near(&three[2]["length"], 14.0 + PI);
        }
    }
}

#[test]
fn a_batch_may_have_more_radii_than_can_be_prepared() {
    let sandbox = Sandbox::new();
    let rows: String = (0..300).map(|row| format!("-8,5,-4,5,0.{row:03}\n")).collect();
    sandbox.write("queries.csv", format!("from_x,from_y,to_x,to_y,radius\n{rows}"));
    let (output, warning) = sandbox.exits(0, "path room.json --queries queries.csv --prepare");
    assert_eq!(output, "found: length 4 in 1 piece\n".repeat(300));
    assert!(warning.contains("can be prepared"), "{warning}");
}

#[test]
fn rows_without_a_radius_take_the_option() {
    let sandbox = Sandbox::new();
    sandbox.write("queries.csv", "from_x,from_y,to_x,to_y\n-3,2,3,2\n");
    let answer = sandbox.json("path room.json --queries queries.csv --radius 1");
    assert_near(&answer["length"], 14.0 + PI);
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    let sandbox = Sandbox::new();
    sandbox.write("queries.csv", format!("from_x,from_y,to_x,to_y\n{}", "-5,3,5,3\n".repeat(3000)));
    for options in ["", "--draw all.svg"] {
        let mut command =
            sandbox.command(&format!("path room.json --queries queries.csv --json {options}"));
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &b""[..]));
    }
    assert!(sandbox.path("all.svg").exists());
}

#[test]
fn a_vehicle_backs_up_only_if_it_has_the_gear() {
    let sandbox = Sandbox::new();
    let query = "path room.json --from -3,4 --to -3,2 --turning-radius 0.5 --from-heading 90 --to-heading 90";
    let backing = sandbox.json(&format!("{query} --reverse"));
    assert_near(&backing["length"], 2.0);
    assert_eq!(backing["pieces"][0]["reverse"], true);
    let circling = sandbox.json(query);
    assert_near(&circling["length"], 2.0 + PI);
    assert!(
        circling["pieces"].as_array().unwrap().iter().all(|piece| piece.get("reverse").is_none())
    );
}

//! Bad input is status 2 and a message that names the cause, and no file is made or harmed.

use crate::crowds::HEADER;
use crate::sandbox::{ROOM, Sandbox};

#[track_caller]
fn assert_refused(sandbox: &Sandbox, words: &str, causes: &[&str]) {
    let before = sandbox.names();
    let (output, error) = sandbox.exits(2, words);
    assert!(causes.iter().all(|cause| error.contains(cause)), "navcircle {words}\n{error}");
    assert_eq!(output, "");
    assert_eq!(sandbox.names(), before);
}

#[test]
fn bad_options() {
    let sandbox = Sandbox::new();
    for (options, causes) in [
        ("--radius -1", &["--radius", "negative"][..]),
        ("--radius nan", &["--radius", "not a number"]),
        ("--radius 0,5", &["--radius", "decimal point"]),
        ("--speed 0", &["--speed", "more than 0"]),
        ("--speed 1e-300", &["--speed", "would take over"]),
        ("--speed 1e-6 --trace a.csv --draw a.svg", &["--trace", "limit"]),
        ("--step 1e-300 --trace a.csv", &["--trace", "limit"]),
        ("--links 99999999999 --link-length 1", &["--links", "from 1 to"]),
        ("--links 3", &["--link-length"]),
        ("--style wobbly", &["wobbly", "closest-last"]),
        ("--style middles", &["room.json", "navcircle sketch"]),
        ("--animate", &["--draw"]),
        ("--animate --draw a.png", &["--animate", ".svg"]),
        ("--draw a.jpg", &[".svg or .png"]),
        ("--draw a.png --size 100000", &["--size"]),
        ("--draw a.png --view 1,1,1,5", &["--view", "empty"]),
        ("--draw missing/a.svg", &["no folder missing"]),
        ("--trace levels", &["levels", "folder"]),
        ("--trace a.svg --draw a.svg", &["a.svg", "already"]),
    ] {
        assert_refused(&sandbox, &format!("walk room.json --from -5,3 --to 5,3 {options}"), causes);
    }
}

#[test]
fn bad_points() {
    let sandbox = Sandbox::new();
    for point in ["1", "1,2,3", "a,b", "inf,0", "1e13,0", "1,5;2,5"] {
        assert_refused(&sandbox, &format!("path room.json --from {point} --to 5,3"), &["--from"]);
    }
    assert_refused(&sandbox, "path room.json --from 5,3", &["--to"]);
}

#[test]
fn bad_levels() {
    let sandbox = Sandbox::new();
    assert_refused(&sandbox, "info absent.json", &["absent.json"]);
    for (level, cause) in [
        (&ROOM[..40], "line 2"),
        (r#"{"floors": []}"#, "\"floors\""),
        (&ROOM.replace("obstacles", "obstacels"), "obstacels"),
        (r#"{"circles": [{"x": 0, "y": 0, "r": -1}], "links": []}"#, "circles[0]"),
        (r#"{"circles": [{"x": 0, "y": 0, "r": 1}], "links": [[0, 4]]}"#, "links[0]"),
    ] {
        sandbox.write("bad.json", level);
        assert_refused(&sandbox, "bake bad.json -o bad.navc", &["bad.json", cause]);
    }
}

#[test]
fn a_damaged_map() {
    let sandbox = Sandbox::new();
    sandbox.run("bake room.json -o room.navc");
    let mut bytes = sandbox.bytes("room.navc");
    sandbox.write("cut.navc", &bytes[..bytes.len() / 2]);
    assert_refused(&sandbox, "info cut.navc", &["cut.navc", "cannot be read"]);
    bytes[40] ^= 1;
    sandbox.write("flipped.navc", bytes);
    assert_refused(&sandbox, "info flipped.navc", &["flipped.navc", "cannot be read"]);
}

#[test]
fn a_bad_row_stops_a_batch_before_its_first_answer() {
    let sandbox = Sandbox::new();
    sandbox.write("rows.csv", "from_x,from_y,to_x,to_y,radius\n-5,3,5,3,0\n-5,3,5,3,-1\n");
    assert_refused(&sandbox, "path room.json --queries rows.csv", &["rows.csv", "3", "radius"]);
}

#[test]
fn an_output_never_replaces_the_level() {
    let sandbox = Sandbox::new();
    for command in
        ["bake room.json -o", "sketch room.json -o", "walk room.json --from 5,3 --to 6,3 --trace"]
    {
        assert_refused(&sandbox, &format!("{command} levels/../room.json"), &["already"]);
    }
    assert_eq!(sandbox.text("room.json"), ROOM);
}

#[test]
fn bad_crowds() {
    let sandbox = Sandbox::new();
    sandbox.write("giant.csv", format!("{HEADER}\n5,5,6,6,1,1,0,0\n5,5,6,6,50,1,0,0\n"));
    sandbox.write("long.csv", format!("{HEADER}\n5,5,6,6,1,1,20000,1\n"));
    for (options, causes) in [
        ("--seconds 1", &["--agents", "--random"][..]),
        ("--random 5 --seconds 1e12", &["--seconds", "limit"]),
        ("--random 5 --seconds 9 --step 2", &["--step"]),
        ("--random 5000 --radius 1 --seconds 1", &["--random", "room for about"]),
        ("--agents giant.csv --seconds 1 --trace a.csv", &["giant.csv", "agent 1"]),
        ("--agents long.csv --seconds 1", &["long.csv", "limit"]),
    ] {
        assert_refused(&sandbox, &format!("crowd room.json {options}"), causes);
    }
}

#[test]
fn a_one_way_link_is_never_walked_backward() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "slide.json",
        r#"{"circles": [{"x": 0, "y": 0, "r": 1}, {"x": 9, "y": 0, "r": 1}],
            "links": [{"from": 0, "to": 1, "one_way": true}]}"#,
    );
    sandbox.run("walk slide.json --from 0,0 --to 9,0 --style middles");
    for command in ["path", "walk", "walk --style middles", "walk --links 1 --link-length 0.5"] {
        sandbox.exits(1, &format!("{command} slide.json --from 9,0 --to 0,0"));
    }
    for command in
        ["bake -o a.navc", "crowd --random 1 --seconds 1", "path --from 9,0 --to 0,0 --nearest"]
    {
        assert_refused(&sandbox, &format!("{command} slide.json"), &["slide.json", "one-way"]);
    }
}

#[test]
fn a_closed_link_is_not_walked_where_its_circles_overlap() {
    let sandbox = Sandbox::new();
    let gate = |x| {
        format!(
            r#"{{"circles": [{{"x": 0, "y": 0, "r": 2}}, {{"x": {x}, "y": 0, "r": 2}}],
                "links": [{{"from": 0, "to": 1, "closed": true}}]}}"#
        )
    };
    sandbox.write("near.json", gate(3));
    for command in ["path", "walk", "walk --style middles", "walk --links 1 --link-length 0.5"] {
        sandbox.exits(1, &format!("{command} near.json --from 0,0 --to 3,0"));
    }
    assert_refused(&sandbox, "bake near.json -o a.navc", &["near.json", "closed"]);
    sandbox.write("far.json", gate(9));
    sandbox.run("bake far.json -o a.navc");
}

#[test]
fn a_sketch_is_not_saved_under_a_name_that_would_not_open() {
    assert_refused(&Sandbox::new(), "sketch room.json -o sketch.svg", &[".json"]);
}

#[test]
fn floors_that_cannot_be_placed_are_warned_of() {
    let sandbox = Sandbox::new();
    sandbox.write("porch.json", r#"{"floors": [[[0, 0], [1, 0], [0, 1]]]}"#);
    let (_, warning) = sandbox.exits(0, "path room.json --from 3,3 --to 3,4 --place porch.json");
    assert!(warning.contains("porch.json: its floors are not placed"));
}

#[test]
fn a_file_that_the_level_refers_to_is_not_written_over() {
    let sandbox = Sandbox::new();
    // A picture, under a name that both commands would write to.
    sandbox.write("scan.json", b"P5 2 2 255\n\xff\xff\xff\xff");
    let settings =
        "resolution: 1\norigin: [0, 0, 0]\nnegate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.2";
    sandbox.write("map.yaml", format!("image: scan.json\n{settings}\n"));
    for command in ["bake", "sketch"] {
        assert_refused(&sandbox, &format!("{command} map.yaml -o scan.json"), &["uses that file"]);
    }
}

#[test]
fn a_choice_that_matches_nothing_lists_the_layers_and_no_code() {
    let (_, error) = Sandbox::new().exits(2, "info levels/cellar.tmx --blocked lava");
    assert!(error.contains("\"Water\"") && !error.contains("Options"), "{error}");
}

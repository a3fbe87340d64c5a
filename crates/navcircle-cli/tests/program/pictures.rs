//! The options for pictures.

use crate::sandbox::Sandbox;

fn png_size(png: &[u8]) -> [u32; 2] {
    assert_eq!(&png[1..4], b"PNG");
    [16, 20].map(|at| u32::from_be_bytes(png[at..at + 4].try_into().unwrap()))
}

#[test]
fn size_and_view_shape_the_picture() {
    let sandbox = Sandbox::new();
    sandbox.run("draw room.json -o whole.PNG --size 400");
    assert_eq!(png_size(&sandbox.bytes("whole.PNG")), [400, 210]);
    sandbox.run("draw room.json -o part.png --size 400 --view -5,0,0,10");
    assert_eq!(png_size(&sandbox.bytes("part.png")), [210, 400]);
}

#[test]
fn y_points_as_the_format_says_unless_it_is_set() {
    let sandbox = Sandbox::new();
    let draw = |options: &str| {
        sandbox.run(&format!("draw room.json -o room.svg {options}"));
        sandbox.text("room.svg")
    };
    assert_eq!(draw(""), draw("--y-axis down"));
    assert_ne!(draw(""), draw("--y-axis up"));
}

#[test]
fn only_animate_makes_it_move() {
    let sandbox = Sandbox::new();
    for (option, moves) in [("", false), ("--animate", true)] {
        sandbox.run(&format!("walk room.json --from -5,3 --to 5,3 --draw walk.svg {option}"));
        assert_eq!(sandbox.text("walk.svg").contains("<animate"), moves);
    }
}

#[test]
fn a_query_without_a_path_is_still_drawn() {
    let sandbox = Sandbox::new();
    for command in ["path", "walk"] {
        sandbox.exits(1, &format!("{command} room.json --from 0,3 --to 5,3 --draw {command}.svg"));
        assert!(sandbox.text(&format!("{command}.svg")).ends_with("</svg>\n"));
    }
}

#[test]
fn extreme_views_and_radii_are_drawn() {
    let sandbox = Sandbox::new();
    for options in ["--radius 1e12", "--view 5,5,5.000001,5.000001", "--view -1e12,0,1e12,1"] {
        sandbox.run(&format!("draw room.json -o a.png --size 100 {options}"));
        assert_eq!(png_size(&sandbox.bytes("a.png"))[0], 100);
    }
}

#[test]
fn a_baked_map_is_drawn_the_same_way_up_as_its_level() {
    let sandbox = Sandbox::new();
    sandbox.write("plan.wkt", "POLYGON ((0 0, 8 0, 8 5, 0 0))");
    sandbox.run("bake plan.wkt -o plan.navc");
    sandbox.run("bake room.json -o room.navc");
    let draw = |words: &str| {
        sandbox.run(&format!("draw {words} -o out.svg"));
        sandbox.text("out.svg")
    };
    assert_eq!(draw("plan.navc"), draw("plan.wkt"));
    assert_ne!(draw("plan.navc"), draw("plan.navc --y-axis down"));
    assert_eq!(sandbox.json("info room.navc")["y_up"], false);
}

//! Tiled maps: where cells, tiles and objects land.

use std::f64::consts::PI;

use navcircle::{Bounds, Point};

use crate::reading::{Files, file, is_floor};
use crate::tiled::{layer, map, map_text};

/// The box round a level's first obstacle.
#[track_caller]
fn assert_box(files: &Files, expected: [f64; 4]) {
    let Bounds { min, max } = Bounds::around(files.level().obstacles[0].outer.iter().copied());
    let found = [min.x, min.y, max.x, max.y];
    assert!(
        found.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-9),
        "{found:?}, not {expected:?}"
    );
}

pub fn custom(map: &str, tileset: &str, layers: &str) -> Files {
    let text = map_text(layers).replace(
        r#"<map width="4" height="2" tilewidth="10" tileheight="10""#,
        &format!("<map {map}"),
    );
    file("a.tmx", text.replace("<tileset ", &format!("<tileset {tileset} ")))
}

fn walls(objects: &str) -> String {
    format!("<objectgroup name='Walls'>{objects}</objectgroup>")
}

#[test]
fn objects_have_every_shape() {
    assert_box(
        &map(&walls("<object x='20' y='5' width='10' height='4' rotation='90'/>")),
        [16.0, 5.0, 20.0, 15.0],
    );
    map(&walls("<object x='5' y='5'><polygon points='0,0 10,0 0,10'/></object>")).has_area(750.0);
    for (form, area) in [("ellipse", 50.0 * PI), ("capsule", 100.0 + 25.0 * PI)] {
        let round =
            map(&walls(&format!("<object x='5' y='5' width='20' height='10'><{form}/></object>")));
        let blocked = 800.0 - round.open().bake().unwrap().floor_area();
        assert!(area < blocked && blocked < area * 1.002, "{form}: {blocked}");
    }
    let thin = map(&walls(
        "<object x='9' height='9'/><object x='1' y='1'><polyline points='0,0 5,0 5,5'/></object>
        <object x='3' y='3'><point/></object><object width='9' height='9'><text>Mind the gap</text></object>",
    ));
    thin.has_area(800.0);
    assert_eq!((thin.level().walls.len(), thin.open().objects.len()), (2, 2));
}

#[test]
fn flips_move_a_tiles_shapes() {
    let size = "width='1' height='1' tilewidth='10' tileheight='10'";
    for (flips, expected) in [
        (0b1000_u32, [5.0, 0.0, 10.0, 2.0]),
        (0b0100, [0.0, 8.0, 5.0, 10.0]),
        (0b0010, [0.0, 0.0, 2.0, 5.0]),
        (0b1010, [8.0, 0.0, 10.0, 5.0]),
        (0b0001, [0.0, 0.0, 5.0, 2.0]),
    ] {
        let text = custom(size, "", &layer("", &(flips << 28 | 3).to_string())).files.remove(0).1;
        assert_box(
            &file(
                "a.tmx",
                String::from_utf8(text).unwrap().replace("height=\"5\"", "height=\"2\""),
            ),
            expected,
        );
    }
    // On hexagons, the same two bits turn by 60° and 120°.
    let hexagonal = format!("{size} orientation='hexagonal' hexsidelength='4'");
    assert_box(
        &custom(&hexagonal, "", &layer("", &(0b0011_u32 << 28 | 3).to_string())),
        [5.0, 5.0, 10.0, 10.0],
    );
}

#[test]
fn tiles_of_another_size_stand_on_the_bottom_left_or_are_fitted() {
    let placed = |tileset| {
        custom("width='1' height='1' tilewidth='40' tileheight='20'", tileset, &layer("", "3"))
    };
    assert_box(&placed(""), [0.0, 10.0, 5.0, 15.0]);
    assert_box(&placed("tilerendersize='grid'"), [0.0, 0.0, 20.0, 10.0]);
    assert_box(
        &placed("tilerendersize='grid' fillmode='preserve-aspect-fit'"),
        [10.0, 0.0, 20.0, 10.0],
    );
}

#[test]
fn tile_objects_are_resized_aligned_and_turned() {
    let placed = |tileset, more| {
        let object = format!(
            "<objectgroup><object x='50' y='50' width='40' height='20' {more}/></objectgroup>"
        );
        custom("width='9' height='9' tilewidth='10' tileheight='10'", tileset, &object)
    };
    assert_box(&placed("", "gid='3'"), [50.0, 30.0, 70.0, 40.0]);
    assert_box(&placed("", "gid='2'"), [50.0, 30.0, 90.0, 50.0]);
    assert_box(&placed("", "gid='2147483651'"), [70.0, 30.0, 90.0, 40.0]);
    assert_box(&placed("objectalignment='center'", "gid='3'"), [30.0, 40.0, 50.0, 50.0]);
    assert_box(
        &placed("objectalignment='topleft'", "gid='3' rotation='90'"),
        [40.0, 50.0, 50.0, 70.0],
    );
}

#[test]
fn isometric_and_oblique_maps_are_in_pixels_as_drawn() {
    let size = "width='2' height='2' tilewidth='40' tileheight='20'";
    let (cell, object) =
        (layer("name='Walls'", "0,1,0,0"), walls("<object x='20' width='20' height='20'/>"));
    let isometric = format!("{size} orientation='isometric'");
    assert_box(&custom(&isometric, "", &cell), [40.0, 10.0, 80.0, 30.0]);
    assert_box(&custom(&isometric, "", &object), [40.0, 10.0, 80.0, 30.0]);
    assert_box(&custom(&isometric, "", &layer("", "0,3,0,0")), [40.0, 20.0, 45.0, 25.0]);
    assert_box(
        &custom(&isometric, "", &walls("<object gid='1' x='20' y='20'/>")),
        [35.0, 10.0, 45.0, 20.0],
    );
    custom(&isometric, "", &cell).has_area(1200.0);
    let oblique = format!("{size} orientation='oblique' skewx='10' skewy='4'");
    assert_box(&custom(&oblique, "", &cell), [40.0, 4.0, 90.0, 28.0]);
    assert_box(&custom(&oblique, "", &object), [20.0, 2.0, 50.0, 24.0]);
}

#[test]
fn staggered_cells_are_traced_exactly() {
    let mut random = fastrand::Rng::with_seed(4);
    for case in 0..32 {
        let (along_x, pushed, side) = (case & 1 == 1, case >> 1 & 1, (case >> 2 & 1) * 8);
        let (axis, index) = (if along_x { "x" } else { "y" }, ["even", "odd"][pushed]);
        let orientation = if side == 0 { "staggered" } else { "hexagonal" };
        let size = "width='6' height='6' tilewidth='20' tileheight='20'";
        let attributes = format!(
            "{size} orientation='{orientation}' hexsidelength='8' staggeraxis='{axis}' staggerindex='{index}'"
        );
        let cells: Vec<&str> =
            (0..36).map(|at| if at > 0 && random.u8(..4) > 0 { "1" } else { "0" }).collect();
        let files = custom(&attributes, "", &layer("name='Walls'", &cells.join(",")));
        let (level, pitch) = (files.level(), 10 + side / 2);
        for (at, &cell) in cells.iter().enumerate() {
            let (along, across) = if along_x { (at / 6, at % 6) } else { (at % 6, at / 6) };
            let middle =
                [20 * along + 10 + 10 * usize::from(across % 2 == pushed), pitch * across + 10]
                    .map(|at| at as f64);
            let middle = Point::new(middle[usize::from(along_x)], middle[usize::from(!along_x)]);
            assert_eq!(is_floor(&level, middle), cell == "0", "case {case}, cell {at}");
        }
        files.has_area((20 * pitch * cells.iter().filter(|&&cell| cell == "0").count()) as f64);
    }
}

pub fn infinite() -> Files {
    let chunk = |x, cells| format!("<chunk x='{x}' y='-2' width='2' height='2'>{cells}</chunk>");
    let layers = layer("name='Walls'", &(chunk(-2, "0,1,0,0") + &chunk(2, "0,0,1,0")))
        + &layer("width='9' height='9'", "");
    custom("infinite='1' width='9' height='9' tilewidth='10' tileheight='10'", "", &layers)
}

#[test]
fn an_infinite_map_reaches_as_far_as_its_tiles() {
    infinite().has_area(600.0);
    assert_box(&infinite(), [-10.0, -20.0, 0.0, -10.0]);
}

//! Moving AI grids, Iron Harvest meshes, and smoothing.

use navcircle::{Level, Point};

use crate::reading::{distance_to_edge, edges, file, is_floor, resaved};

pub const MAP: &str = "type octile\nheight 3\nwidth 4\nmap\n.G@T\n.SW.\nO...\n";

/// A square cut into four triangles. The first is blocked, and a wall parts the last two.
pub const MESH: &str = "mesh\n3\n5 4 // counts\n0 0\n8 0\n8 8\n0 8\n4 4
0 3 1 2 5 -4 0 -2\n1 3 2 3 5 -1 0 3\n1 3 3 4 5 2 0 -4\n1 3 4 1 5 -3 0 -1\n";

#[test]
fn cells_are_unit_squares() {
    for bytes in resaved(MAP) {
        file("ARENA.MAP", bytes).looks_like(1.0, &["..##", "..#.", "#..."]);
    }
    let map = file("a.map", MAP.replace("height 3\nwidth 4", "Width\t4\nHEIGHT 3"));
    map.with("--floor", "W").with("--blocked", "S").looks_like(1.0, &["..##", ".#..", "#..."]);
    file("a.map", MAP.replace('O', "?")).warns(&["'?'", "blocked"]);
}

#[test]
fn grids_must_have_their_stated_size() {
    file("a.map", MAP.replace(".SW.", ".SW")).is_refused(&["line 6", "3 cells"]);
    file("a.map", MAP.replace("height 3", "height 4")).is_refused(&["3 of 4 rows"]);
    file("a.map", MAP.replace("height 3", "height 2")).is_refused(&["line 7", "more rows"]);
    file("a.map", MAP.replace("height 3", "height 4000000000")).is_refused(&["too many cells"]);
    file("a.map", MAP.replace("height", "heigth")).is_refused(&["a height"]);
}

#[test]
fn a_mesh_gives_its_outline_and_its_inner_walls() {
    let mesh = file("a.mesh", MESH);
    mesh.has_area(48.0);
    let level = mesh.level();
    assert_eq!(edges(&level.floors[0]).count(), 5);
    assert_eq!(level.walls, Level::new().wall([[0.0, 8.0], [4.0, 4.0]]).walls);
}

/// A square of two triangles, as Polyanya has them.
pub const POLYANYA: &str = "mesh\n2\n4 2\n0 0 3 0 1 -1\n4 0 2 0 -1\n4 3 3 1 0 -1\n0 3 2 1 -1
3 0 1 2 1 -1 -1\n3 0 2 3 -1 0 -1\n";

#[test]
fn version_2_counts_from_zero_and_may_have_thin_walls() {
    let joined = file("a.mesh", POLYANYA);
    joined.has_area(12.0);
    assert!(joined.level().walls.is_empty());
    let parted =
        file("a.mesh", POLYANYA.replace("2 1 -1 -1", "2 -1 -1 -1").replace("-1 0 -1", "-1 -1 -1"));
    parted.has_area(12.0);
    assert!(parted.open().bake().unwrap().path([3.0, 1.0], [1.0, 2.0], 0.1).is_err());
}

#[test]
fn bad_meshes_are_refused() {
    file("a.mesh", MESH.replace("3 4 5 2", "3 4 6 2")).is_refused(&["line 11", "from 1 to 5"]);
    file("a.mesh", MESH.replace("-1 0 3", "-1 3 3")).is_refused(&["breaks off"]);
    file("a.mesh", MESH.replace("5 4 //", "999999999 4 //")).is_refused(&["count of vertices"]);
    file("a.mesh", &MESH[..MESH.len() - 4]).is_refused(&["ends where"]);
}

fn grid(size: usize, mut is_floor: impl FnMut(usize, usize) -> bool) -> String {
    let mut row = |y| {
        (0..size).map(|x| if is_floor(x, y) { '.' } else { '@' }).chain(['\n']).collect::<String>()
    };
    format!("height {size}\nwidth {size}\nmap\n{}", (0..size).map(&mut row).collect::<String>())
}

#[test]
fn smoothing_makes_a_staircase_one_wall() {
    let ramp = file("ramp.map", grid(40, |x, y| x <= y));
    assert!(ramp.level().floors[0].outer.len() > 80);
    assert!(ramp.with("--simplify", "0.75").level().floors[0].outer.len() <= 5);
}

#[test]
fn smoothing_takes_no_wall_away_and_closes_no_passage() {
    for seed in 0..60 {
        let mut random = fastrand::Rng::with_seed(seed);
        let (density, distance) = (0.5 + random.f64() / 2.0, 0.5 + 3.0 * random.f64());
        let noise = file("noise.map", grid(12, |_, _| random.f64() < density));
        let (rough, smooth) =
            (noise.level(), noise.with("--simplify", &distance.to_string()).level());
        for _ in 0..500 {
            let point = Point::new(random.f64(), random.f64()) * 12.0;
            let (before, after) = (is_floor(&rough, point), is_floor(&smooth, point));
            assert!(before || !after, "seed {seed}: a wall is gone at {point}");
            assert!(
                before == after || distance_to_edge(&rough.floors[0], point) <= distance,
                "seed {seed}"
            );
        }
        // No wall has come to touch or cross another, so what was connected still is.
        let walls: Vec<_> = edges(&smooth.floors[0]).collect();
        for (&(a, b), &(c, d)) in
            walls.iter().flat_map(|wall| walls.iter().map(move |other| (wall, other)))
        {
            let parts =
                |a: Point, b: Point, c, d| (b - a).cross(c - a) * (b - a).cross(d - a) < 0.0;
            let touches = (b - a).cross(c - a) == 0.0 && (c - a).dot(c - b) < 0.0;
            let crosses = parts(a, b, c, d) && parts(c, d, a, b);
            assert!(!crosses && !touches && (a, b) != (d, c), "seed {seed}: {a} {b} {c} {d}");
        }
    }
}

//! Damaged files give a level or an error that names a file, and never a panic or a hang.
//!
//! `NAVCIRCLE_MUTATIONS` sets how many are tried for each sample.

use std::panic::catch_unwind;

use fastrand::Rng;
use navcircle_formats::{open_agents, open_queries, open_trail};

use crate::reading::{Files, file, on_disk};
use crate::{
    geojson, grids, images, json, ldtk, svg, tables, tiled, tiled_layouts, tiled_projects, wkt,
};

const NUMBERS: [&str; 14] = [
    "0",
    "-1",
    "1",
    "7",
    "0.5",
    "1e-320",
    "1e11",
    "1e308",
    "NaN",
    "",
    "65536",
    "2147483647",
    "4294967295",
    "18446744073709551615",
];
const MARKS: [&str; 14] =
    ["\"", "'", ",", ";", "\n", "é", "[", "]", "{", "}", "(", "/*", "\\", "#"];

fn mutate(bytes: &mut Vec<u8>, random: &mut Rng) {
    let start = random.usize(..=bytes.len());
    let end = bytes.len().min(start + random.usize(..24));
    let (range, new): (_, Vec<u8>) = match random.u8(..10) {
        0 => (start..bytes.len(), Vec::new()),
        1 => (start..end, Vec::new()),
        2 => (start..start, bytes[start..end].repeat(random.usize(1..4))),
        3 => (start..end.min(start + 1), vec![random.u8(..)]),
        4 => (start..start, MARKS[random.usize(..MARKS.len())].into()),
        // Changing only numbers gets past the syntax, to the geometry.
        _ => {
            let first =
                start + bytes[start..].iter().take_while(|byte| !byte.is_ascii_digit()).count();
            let digits = bytes[first..].iter().take_while(|byte| byte.is_ascii_digit()).count();
            (first..first + digits, NUMBERS[random.usize(..NUMBERS.len())].into())
        }
    };
    bytes.splice(range, new);
}

fn fuzz(samples: impl IntoIterator<Item = Files>, read: fn(&Files)) {
    let rounds = std::env::var("NAVCIRCLE_MUTATIONS").map_or(400, |count| count.parse().unwrap());
    for sample in samples {
        for seed in 0..rounds {
            let (mut random, mut damaged) = (Rng::with_seed(seed), sample.clone());
            let (name, bytes) = &mut damaged.files[random.usize(..sample.files.len())];
            (0..random.u8(1..4)).for_each(|_| mutate(bytes, &mut random));
            let shown = format!("seed {seed}, {name}:\n{}", String::from_utf8_lossy(bytes));
            assert!(catch_unwind(|| read(&damaged)).is_ok(), "{shown}");
        }
    }
}

fn open_and_bake(files: &Files) {
    if let Err(error) = files.try_open().and_then(|opened| opened.bake()) {
        assert!(
            error.file().file_name().is_some() || error.kind() == navcircle_formats::ErrorKind::Io,
            "{error}"
        );
        assert!(!error.to_string().contains("failed its check"), "{error}");
    }
}

#[test]
fn damaged_plain_levels() {
    let grid = file("a.map", grids::MAP).with("--simplify", "1");
    let tables = [wkt::PLOTS, wkt::YARD].map(|text| file("a.wkt", text));
    let json = [json::ROOM, json::CIRCLES, json::GATED].map(|text| file("a.json", text));
    fuzz(
        [
            grid,
            file("a.mesh", grids::MESH),
            file("a.mesh", grids::POLYANYA),
            file("a.geojson", geojson::YARD),
        ]
        .into_iter()
        .chain(tables)
        .chain(json),
        open_and_bake,
    );
}

#[test]
fn damaged_tile_maps() {
    let objects = "<objectgroup name='Walls'><object x='5' width='9' height='4' rotation='30'><capsule/></object></objectgroup>";
    let layers = tiled::layer("", "2,3,0,4,3,2") + objects;
    let oriented = ["hexagonal", "isometric", "oblique"].map(|orientation| {
        let size =
            "width='3' height='2' tilewidth='10' tileheight='10' hexsidelength='4' skewx='3'";
        tiled_layouts::custom(&format!("{size} orientation='{orientation}'"), "", &layers)
    });
    let others = [
        tiled::templated(),
        tiled_layouts::infinite(),
        tiled_projects::world(),
        tiled_projects::classed(),
        ldtk::caves("Free"),
    ];
    fuzz(tiled::encodings().into_iter().chain(oriented).chain(others), open_and_bake);
}

#[test]
fn damaged_images() {
    let masks = images::masks().into_iter().map(|bytes| file("a.png", bytes));
    fuzz(masks.chain([images::scan(images::ros_yaml("mode: scale"))]), open_and_bake);
}

#[test]
fn damaged_drawings() {
    let curves = r#"<path id="walls" d="M1 1C9 0 9 9 5 5s3 9 1 8A4 2 30 1 0 2 2zM2 2h9v9z" transform="matrix(1 0 1 2 3 4)"/>"#;
    fuzz([svg::PLAN, svg::ROOMS, curves].map(svg::drawing), open_and_bake);
}

#[test]
fn damaged_tables() {
    let samples =
        [tables::QUERIES, "1.200,5;2;3;4;0,5;6;7;8\n", "version 1\n0 a.map 9 9 1 2 3 4 5\n"];
    fuzz(samples.map(|text| file("a.csv", text)), |files| {
        let (name, bytes) = &files.files[0];
        let errors = on_disk(name, bytes, |path| {
            [open_queries(&path).err(), open_trail(&path).err(), open_agents(&path).err()]
        });
        assert!(errors.iter().flatten().all(|error| error.file().ends_with(name)));
    });
}

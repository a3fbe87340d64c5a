//! Kinds of terrain, from every format that has them.

use png::{BitDepth, ColorType};

use crate::images::{png, ros_yaml};
use crate::reading::{Files, file};

/// The kinds in the middles of the first cells of the first row, which must all be floor.
fn kinds(files: &Files, size: f64, count: u32) -> Vec<String> {
    let map = files.open().bake().unwrap();
    let places = (0..count).map(|cell| [(f64::from(cell) + 0.5) * size, size / 2.0]);
    places
        .inspect(|&at| assert!(map.clearance(at) > 0.0))
        .map(|at| map.kind_at(at).into())
        .collect()
}

#[test]
fn json_terrain_reads_back_as_it_is_written() {
    let text = r#"{"floors": [[[0,0],[2,0],[2,1],[0,1]]], "terrain": [{"kind": "a \"b\"", "shape": [[1,0],[2,0],[2,1],[1,1]]}]}"#;
    let level = file("a.json", text).level();
    assert_eq!(kinds(&file("a.json", text), 1.0, 2), ["ground", "a \"b\""]);
    assert_eq!(file("b.json", navcircle_formats::level_json(&level)).level(), level);
}

#[test]
fn letters_and_partial_pixels_are_kinds_by_themselves() {
    let grid = file("a.map", "type octile\nheight 1\nwidth 3\nmap\n.SW\n").with("--floor", "W");
    assert_eq!(kinds(&grid, 1.0, 3), ["ground", "S", "W"]);
    let scan = file("a.yaml", ros_yaml("mode: scale")).and("scan.pgm", "P2 3 1 255\n255 128 0\n");
    assert_eq!(kinds(&scan, 0.5, 2), ["ground", "partial"]);
}

#[test]
fn colours_are_chosen_even_if_they_are_dark() {
    let image =
        file("a.png", png([2, 1], ColorType::Rgb, BitDepth::Eight, &[255, 255, 255, 0, 0, 255]));
    assert_eq!(kinds(&image.with("--terrain", "lake=0000ff"), 1.0, 2), ["ground", "lake"]);
    let drawing = r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 3 1">
        <rect id="floor" width="3" height="1" fill="white"/><rect x="1" width="1" height="1" fill="#00f"/>
        <g id="Roads"><rect x="2" width="1" height="1"/></g></svg>"##;
    let drawing =
        file("a.svg", drawing).with("--terrain", "lake=0000ff").with("--terrain", "Roads");
    assert_eq!(kinds(&drawing, 1.0, 3), ["ground", "lake", "Roads"]);
    drawing.with("--terrain", "bog=Marsh").is_refused(&["--terrain", "Marsh"]);
}

#[test]
fn tiled_layers_classes_and_properties_are_chosen() {
    let map = r#"<map orientation="orthogonal" width="4" height="1" tilewidth="8" tileheight="8">
        <tileset firstgid="1" name="t" tilewidth="8" tileheight="8" tilecount="3" columns="3">
          <tile id="1" type="mud"/>
          <tile id="2"><properties><property name="soil" value="dune"/></properties></tile></tileset>
        <layer name="Ground" width="4" height="1"><data encoding="csv">1,2,3,2</data></layer>
        <layer name="Roads" width="4" height="1"><data encoding="csv">0,0,0,1</data></layer></map>"#;
    let choices = ["mud", "sand=soil=dune", "road=Roads"];
    let map = choices.iter().fold(file("a.tmx", map), |map, it| map.with("--terrain", it));
    assert_eq!(kinds(&map, 8.0, 4), ["ground", "mud", "sand", "road"]);
}

#[test]
fn an_ldtk_value_is_chosen_and_no_longer_blocks() {
    let caves = crate::ldtk::caves("LinearHorizontal").with("--terrain", "ladder");
    let map = caves.open().bake().unwrap();
    assert_eq!([20.0, 28.0].map(|x| map.kind_at([x, 4.0])), ["ground", "ladder"]);
    assert!(map.clearance([28.0, 4.0]) > 0.0);
}

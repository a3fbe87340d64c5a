//! Tiled maps: what blocks, in every form and encoding.

use std::io::Write;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use serde_json::json;

use crate::reading::{Files, file, resaved};

/// Tile 1 is plain, 2 is solid, 3 has a shape on its top left quarter, and 4 is water.
pub const TILES: &str = r#"<tile id="1"><properties><property name="Collides" type="bool" value="true"/></properties></tile>
<tile id="2"><objectgroup><object type="post" width="5" height="5"/></objectgroup></tile>
<tile id="3" type="Pond"><properties><property name="terrain" value="water"/><property name="solid" value="false"/></properties></tile>"#;

/// Four by two cells of ten pixels.
pub fn map_text(layers: &str) -> String {
    format!(
        r#"<map width="4" height="2" tilewidth="10" tileheight="10">
<tileset firstgid="1" tilewidth="10" tileheight="10"><image source="gone.png"/>{TILES}</tileset>{layers}</map>"#
    )
}

pub fn map(layers: &str) -> Files {
    file("maps/a.tmx", map_text(layers))
}

pub fn layer(attributes: &str, cells: &str) -> String {
    format!(r#"<layer {attributes}><data encoding="csv">{cells}</data></layer>"#)
}

pub fn zlib(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::ZlibEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn packed(compression: &str, bytes: &[u8]) -> String {
    let data = BASE64_STANDARD.encode(bytes);
    format!(
        "<layer name=\"Walls\"><data encoding=\"base64\" compression=\"{compression}\">\n {data}\n</data></layer>"
    )
}

pub fn encodings() -> Vec<Files> {
    let cells = [1_u32, 0, 0, 0, 0, 0, 1 | 1 << 31, 0];
    let bytes = cells.map(u32::to_le_bytes).concat();
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), Compression::fast());
    gzip.write_all(&bytes).unwrap();
    let zstd =
        ruzstd::encoding::compress_to_vec(&bytes[..], ruzstd::encoding::CompressionLevel::Fastest);
    let json_map = |mut layer: serde_json::Value| {
        (layer["type"], layer["name"]) = (json!("tilelayer"), json!("Walls"));
        file(
            "a.json",
            json!({"width": 4, "height": 2, "tilewidth": 10, "tileheight": 10, "layers": [layer]})
                .to_string(),
        )
    };
    vec![
        map(&layer("name='Walls'", "\n1,0,0,0,\n0,0,2147483649,0\n")),
        map(&format!(
            "<layer name='Walls'><data>{}</data></layer>",
            cells.map(|gid| format!("<tile gid='{gid}'/>")).concat()
        )),
        map(&packed("", &bytes)),
        map(&packed("zlib", &zlib(&bytes))),
        map(&packed("gzip", &gzip.finish().unwrap())),
        map(&packed("zstd", &zstd)),
        json_map(json!({"data": cells})),
        json_map(
            json!({"encoding": "base64", "compression": "zlib", "data": BASE64_STANDARD.encode(zlib(&bytes))}),
        ),
    ]
}

#[test]
fn every_encoding_gives_the_same_cells() {
    let resaved = resaved(&map_text(&layer("name='Walls'", "1,0,0,0,\n0,0,1,0")));
    for files in
        encodings().into_iter().chain(resaved.into_iter().map(|bytes| file("A.TMX", bytes)))
    {
        files.looks_like(10.0, &["#...", "..#."]);
    }
}

#[test]
fn collision_layers_block_whole_even_when_hidden() {
    for name in ["collision", "Collisions", "WALLS", "Obstacles", "solid"] {
        let walls = map(&layer(&format!("name='{name}' visible='0'"), "1,3,0,0,0,0,0,0"));
        walls.has_area(600.0);
        walls.warns(&["mixes 2 kinds", "--ignore"]);
        walls.with("--ignore", &format!("{name}=3")).has_area(700.0);
        walls.with("--blocked", &format!("{name}=3")).looks_like(10.0, &[".#.."]);
    }
    map(&layer("name='Walls'", "0,0,0,0,0,0,0,0")).warns(&["whole map is open"]);
}

#[test]
fn other_visible_layers_block_by_their_tiles() {
    let hidden = format!("<group visible='0'>{}</group>", layer("name='Roof'", "2,2,2,2,2,2,2,2"));
    let town = map(&(layer("name='Ground'", "1,2,3,4,0,0,0,0") + &hidden));
    town.looks_like(5.0, &["..###...", "..##...."]);
    let opened = town.open();
    let report: Vec<_> =
        opened.layers.iter().map(|layer| format!("{}: {}", layer.name, layer.effect)).collect();
    assert_eq!(report, ["Ground: blocked 1 shape and 1 tile", "Roof: hidden"]);
    assert_eq!(opened.unused_properties, ["terrain"]);
    for water in ["pond", "terrain", "Terrain=Water", "4"] {
        town.with("--blocked", water).has_area(575.0);
    }
    town.with("--ignore", "post").has_area(700.0);
    town.with("--ignore", "collides").has_area(775.0);
    town.with("--floor", "Ground").has_area(275.0);
}

#[test]
fn a_map_that_marks_nothing_says_what_it_has() {
    let meadow = map(&layer("name='Ground'", "1,1,4,4,0,0,0,0"));
    meadow.is_refused(&["--blocked", "\"Ground\"", "\"Pond\"", "\"terrain\""]);
    meadow.with("--blocked", "Pnod").is_refused(&["\"Pnod\" matches nothing", "\"Pond\""]);
}

#[test]
fn offsets_add_up_through_groups() {
    let inner = layer("name='Posts' offsetx='10'", "1,0,0,0,0,0,0,0");
    let grouped = map(&format!(
        "<group name='Scenery' offsetx='10' offsety='10'><group>{inner}</group></group>"
    ));
    grouped.with("--blocked", "scenery").looks_like(10.0, &["....", "..#."]);
}

pub fn templated() -> Files {
    let objects = r#"<objectgroup name="Things"><object id="1" template="..\kit\post.tx" x="10" y="20" width="20"/>
<object id="2" template="../kit/spawn.tj" x="35" y="5"><properties><property name="team" value="blue"/></properties></object></objectgroup>"#;
    let post = r#"<template><tileset firstgid="7" source="set.tsx"/><object name="Post" gid="9" width="10" height="20"/></template>"#;
    let properties =
        json!([{"name": "team", "value": "red"}, {"name": "stats", "value": {"health": 3}}]);
    map(objects)
        .and("kit/post.tx", post)
        .and("kit/set.tsx", format!("<tileset tilewidth='10' tileheight='10'>{TILES}</tileset>"))
        .and(
            "kit/spawn.tj",
            json!({"object": {"type": "Spawn", "point": true, "properties": properties}})
                .to_string(),
        )
}

#[test]
fn templates_are_followed_and_overridden() {
    templated().looks_like(10.0, &[".#..", "...."]);
    let objects = templated().open().objects;
    assert_eq!((&*objects[0].name, &*objects[1].class), ("Post", "Spawn"));
    assert_eq!(
        (&*objects[1].properties["team"], &*objects[1].properties["stats.health"]),
        ("blue", "3")
    );
    let mut broken = templated();
    broken.files.remove(2);
    broken.is_refused(&["set.tsx", "a.tmx needs"]);
}

#[test]
fn json_is_read_in_old_and_new_forms() {
    let new = json!({"firstgid": 1, "tiles": [{"id": 0, "properties": [{"name": "solid", "value": true}]}]});
    let old = json!({"firstgid": 1, "tileproperties": {"0": {"solid": "true"}}});
    for tileset in [new, old] {
        let polygon = json!({"x": 10, "polygon": [{"x": 0, "y": 0}, {"x": 10, "y": 0}, {"x": 0, "y": 10}], "ellipse": false});
        let map = json!({"width": 2, "height": 1, "tilewidth": 10, "tileheight": 10, "tilesets": [tileset], "layers": [
            {"type": "tilelayer", "data": [1, 0]}, {"type": "objectgroup", "name": "Walls", "objects": [polygon]}]});
        file("town.json", map.to_string()).has_area(50.0);
    }
}

#[test]
fn bad_maps_are_refused_by_layer() {
    map(&layer("name='Walls'", "1,0,0")).is_refused(&["a.tmx", "layer \"Walls\"", "3 cells"]);
    map(&layer("name='Walls'", "1,0,0,-7,0,0,0,0")).is_refused(&["\"-7\""]);
    map(&packed("zlib", &zlib(&[1; 32])[..8])).is_refused(&["Walls"]);
    map("<objectgroup><object id='5' x='NaN'/></objectgroup>").is_refused(&["object 5", "NaN"]);
    file("a.tmx", &map_text("")[..90]).is_refused(&["cut off"]);
    file("a.tmx", "<tileset/>").is_refused(&["expected a Tiled map"]);
}

#[test]
fn huge_maps_are_refused_before_they_are_unpacked() {
    file("a.tmx", map_text("").replace("\"4\"", "\"2000000000\"")).is_refused(&["too many cells"]);
    map(&layer("width='99999' height='99999'", "1")).is_refused(&["too many cells"]);
    map(&layer("width='4000' height='4000'", "1").repeat(9)).is_refused(&["cells in all layers"]);
    map(&packed("zlib", &zlib(&vec![0; 1 << 20]))).is_refused(&["holds more cells"]);
}

#[test]
fn objects_can_be_doors() {
    let door = |name, property, geometry| {
        format!(
            "<object type='Door' name='{name}' {geometry}<properties><property {property}/></properties></object>"
        )
    };
    let objects = [
        door("Vault", "name='Keys' value='6'", "x='10' width='10' height='20'>"),
        door("Hatch", "name='open' value='true'", "x='30'><polyline points='0,0 0,20'/>"),
        door("Tile", "name='keys' value='red'", "gid='3' y='10'>"),
    ];
    let keep = map(&format!("<objectgroup name='Walls'>{}</objectgroup>", objects.concat()))
        .with("--door", "door");
    let doors = keep.level().doors;
    let states: Vec<_> = doors.iter().map(|door| (&*door.name, door.keys, door.open)).collect();
    assert_eq!(states, [("Vault", 6, false), ("Hatch", 0, true), ("Tile", 0, false)]);
    assert_eq!((keep.level().obstacles.len(), keep.open().objects.len()), (0, 3));
    keep.has_area(500.0);
    keep.warns(&["\"red\" is not used"]);
}

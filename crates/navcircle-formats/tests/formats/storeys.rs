//! One bridge, as JSON, Tiled and LDtk have it.

use navcircle::{Door, Jump, Obstacle, Point};
use navcircle_formats::level_json;

use crate::reading::{Files, file};

/// In 6 × 3 cells of 10, a deck over the middle four of the middle row, joined at its left end.
#[track_caller]
fn is_the_bridge(files: &Files, deck: &str) {
    let map = files.open().bake().unwrap();
    assert_eq!(map.storeys(), ["ground", deck]);
    files.has_area(2200.0);
    let middle = Point::new(22.0, 15.0);
    let way_down = map.path(middle.on(1), middle.on(0), 0.0).unwrap();
    assert!((way_down.length() - 26.0).abs() < 1e-4, "{way_down:?}");
}

const JSON: &str = r#"{"storeys": [
    {"name": "ground", "floors": [[[0, 0], [60, 0], [60, 30], [0, 30]]]},
    {"name": "deck", "floors": [[[10, 10], [50, 10], [50, 20], [10, 20]]]}],
    "joins": [{"storeys": ["ground", "deck"], "edge": [[10, 10], [10, 20]]}]}"#;

#[test]
fn json_has_storeys_and_writes_them_back() {
    let files = file("bridge.json", JSON);
    is_the_bridge(&files, "deck");
    let mut door = Door::new(Obstacle::wall([[40.0, 10.0], [40.0, 20.0]]));
    door.storey = 1;
    let at = Point::new(45.0, 15.0);
    let level = files.level().door(door).jump(Jump::new(at.on(0), at.on(1)));
    assert_eq!(file("again.json", level_json(&level)).level(), level);

    let jump = r#""jumps": [{"from": [1, 1], "to": [2, 2], "to_storey": "dek"}], "joins""#;
    let refusal =
        file("a.json", JSON.replace("\"joins\"", jump)).try_open().unwrap_err().to_string();
    assert!(refusal.contains("jumps[0]") && refusal.contains("no storey \"dek\""), "{refusal}");
}

const TILED: &str = r#"<map orientation="orthogonal" width="6" height="3" tilewidth="10" tileheight="10">
    <tileset firstgid="1" name="t" tilewidth="10" tileheight="10" tilecount="1" columns="1"/>
    <layer name="Grass" width="6" height="3"><data encoding="csv">1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1</data></layer>
    <group name="Bridge"><properties><property name="storey" value="deck"/></properties>
      <layer name="Planks" width="6" height="3"><data encoding="csv">0,0,0,0,0,0,0,1,1,1,1,0,0,0,0,0,0,0</data></layer>
      <objectgroup name="Things">
        <object id="1" type="join" x="10" y="10"><polyline points="0,0 0,10"/></object>
        <object id="2" name="troll" x="30" y="15"><point/></object>
      </objectgroup>
    </group></map>"#;

#[test]
fn a_tiled_group_is_a_storey_as_large_as_its_tiles() {
    let files = file("bridge.tmx", TILED);
    is_the_bridge(&files, "deck");
    is_the_bridge(&files.with("--floor", "Grass").with("--floor", "Planks"), "deck");
    assert_eq!(files.open().object("troll").unwrap().properties["storey"], "deck");
    let refusal = |files: Files| files.try_open().unwrap_err().to_string();
    assert!(refusal(files.with("--ignore", "Planks")).contains("the storey \"deck\" has no floor"));
    let point = TILED.replace(r#"<polyline points="0,0 0,10"/>"#, "<point/>");
    assert!(refusal(file("a.tmx", point)).contains("object 1: a join has to be a polyline"));
}

const LDTK: &str = r#"{"defs": {"entities": [{"identifier": "Join"}]}, "worldLayout": "Free", "levels": [
    {"identifier": "Deck", "worldX": 10, "worldY": 10, "worldDepth": 1, "pxWid": 40, "pxHei": 10,
     "layerInstances": [{"__identifier": "Things", "__type": "Entities", "__cWid": 4, "__cHei": 1, "__gridSize": 10,
        "entityInstances": [{"__identifier": "Join", "px": [0, 0], "width": 5, "height": 10}]}]},
    {"identifier": "Field", "worldX": 0, "worldY": 0, "pxWid": 60, "pxHei": 30, "layerInstances": []}]}"#;

#[test]
fn ldtk_depths_are_storeys_in_a_project_with_joins() {
    is_the_bridge(&file("bridge.ldtk", LDTK), "depth 1");
    let inside =
        LDTK.replace(r#"[0, 0], "width": 5, "height": 10"#, r#"[2, 2], "width": 5, "height": 5"#);
    let refusal = file("a.ldtk", inside).try_open().unwrap_err().to_string();
    assert!(refusal.contains("has no side on the rim of its level"), "{refusal}");
}

#[test]
fn terrain_lies_on_the_storey_of_its_layer() {
    let files = file("bridge.tmx", TILED).with("--terrain", "road=Planks");
    let (map, middle) = (files.open().bake().unwrap(), Point::new(30.0, 15.0));
    assert_eq!([map.kind_at(middle), map.kind_at(middle.on(1))], ["ground", "road"]);
}

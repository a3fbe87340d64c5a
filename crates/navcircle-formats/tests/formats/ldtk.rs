//! LDtk projects.

use navcircle::Shape;
use navcircle_formats::Geometry;
use serde_json::{Value, json};

use crate::reading::{Files, file};

fn layer(name: &str, kind: &str, cells: &[u32]) -> Value {
    json!({"__identifier": name, "__type": kind, "__cWid": 2, "__cHei": 2, "__gridSize": 8, "intGridCsv": cells})
}

fn level(name: &str, [x, y, depth]: [i32; 3], layers: &[Value]) -> Value {
    json!({"identifier": name, "worldX": x, "worldY": y, "worldDepth": depth, "pxWid": 16, "pxHei": 16, "layerInstances": layers})
}

fn project(layout: &str, levels: &[Value]) -> Value {
    let values = json!([{"value": 1, "identifier": "rock"}, {"value": 2, "identifier": "ladder"}]);
    json!({"jsonVersion": "1.5.3", "worldLayout": layout, "levels": levels,
        "defs": {"layers": [{"identifier": "Ground", "intGridValues": values}]}})
}

pub fn caves(layout: &str) -> Files {
    let mut things = layer("Things", "Entities", &[]);
    things["entityInstances"] = json!([{"__identifier": "Gate", "iid": "g-1", "px": [4, 16], "__pivot": [0.5, 1],
        "width": 8, "height": 8, "fieldInstances": [{"__identifier": "keys", "__value": 4}]}]);
    let mut outside = level("B", [16, 8, 0], &[]);
    outside["layerInstances"] = Value::Null;
    outside["externalRelPath"] = json!("caves/B.ldtkl");
    let a = level("A", [0, 0, 0], &[layer("Ground", "IntGrid", &[1, 0, 0, 0])]);
    let b = level("B", [16, 8, 0], &[things, layer("Ground", "IntGrid", &[0, 2, 0, 0])]);
    let cellar = level("C", [0, 0, -1], &[layer("Ground", "IntGrid", &[0, 0, 1, 1])]);
    file("caves.ldtk", project(layout, &[a, outside, cellar]).to_string())
        .and("caves/B.ldtkl", b.to_string())
}

#[test]
fn levels_are_joined_by_their_layout() {
    caves("Free").looks_like(8.0, &["#.##", "...#", "##.."]);
    caves("LinearHorizontal").looks_like(8.0, &["#..#", "...."]);
    caves("LinearVertical").looks_like(8.0, &["#.", "..", ".#", ".."]);
}

#[test]
fn a_level_or_a_depth_can_be_chosen() {
    let caves = caves("GridVania");
    caves.with("--level", "b").looks_like(8.0, &[".##", "..#"]);
    file("B.ldtkl", &caves.files[1].1).looks_like(8.0, &[".##", "..#"]);
    caves.with("--depth", "-1").looks_like(8.0, &["..", "##"]);
    caves.with("--depth", "3").is_refused(&["-1, 0"]);
    caves.with("--level", "D").is_refused(&["\"A\", \"B\", \"C\""]);
}

#[test]
fn values_are_chosen_by_number_or_name() {
    let caves = caves("LinearHorizontal");
    caves.warns(&["mixes", "1 rock, 2 ladder"]);
    for (flag, value) in [("--ignore", "ladder"), ("--ignore", "Ground=2"), ("--blocked", "1")] {
        caves.with(flag, value).looks_like(8.0, &["#...", "...."]);
    }
    caves.with("--floor", "2").looks_like(8.0, &["###.", "####"]);
    caves.with("--floor", "2").warns(&["--floor 0"]);
}

#[test]
fn entities_come_back_or_block() {
    let gate = &caves("Free").open().objects[0];
    assert_eq!((&*gate.class, &*gate.layer, &*gate.properties["keys"]), ("Gate", "Things", "4"));
    assert_eq!(gate.geometry, Geometry::Area(Shape::rectangle([16.0, 16.0], [24.0, 24.0])));
    caves("Free").with("--blocked", "gate").looks_like(8.0, &["#.##", "...#", "###."]);
}

#[test]
fn several_grids_or_worlds_need_a_choice() {
    let mut trees = layer("Trees", "Tiles", &[]);
    trees["gridTiles"] = json!([{"px": [0, 8]}]);
    let layers =
        [layer("Water", "IntGrid", &[1, 0, 0, 0]), layer("Grass", "IntGrid", &[1; 4]), trees];
    let levels = [level("A", [0; 3], &layers)];
    let grids = file("a.json", project("Free", &levels).to_string());
    grids.is_refused(&["--blocked", "\"Grass\", \"Trees\", \"Water\""]);
    grids.with("--blocked", "Water").with("--blocked", "Trees").looks_like(8.0, &["#.", "#."]);

    let world = |name| json!({"identifier": name, "levels": levels});
    let worlds =
        file("a.ldtk", json!({"levels": [], "worlds": [world("Day"), world("Night")]}).to_string());
    worlds.is_refused(&["--level", "Night"]);
    worlds.with("--level", "Night").with("--floor", "Water").has_area(64.0);
}

#[test]
fn cells_stay_within_their_level() {
    let mut narrow = level("A", [0; 3], &[layer("Walls", "IntGrid", &[0, 1, 0, 1])]);
    narrow["pxWid"] = json!(12);
    let levels = [narrow, level("B", [0; 3], &[])];
    file("a.ldtk", project("LinearHorizontal", &levels).to_string()).has_area(8.0 * 16.0 + 256.0);
}

#[test]
fn a_layer_must_have_its_stated_size() {
    let text =
        project("Free", &[level("A", [0; 3], &[layer("Walls", "IntGrid", &[0; 3])])]).to_string();
    file("a.ldtk", &text).is_refused(&["level \"A\", layer \"Walls\"", "3 cells"]);
    file("a.ldtk", text.replace("Wid\":2", "Wid\":2000000000")).is_refused(&["too many cells"]);
}

#[test]
fn entities_can_be_doors() {
    let doors = caves("Free").with("--door", "Gate").level().doors;
    assert_eq!((&*doors[0].name, doors[0].keys, doors[0].open), ("g-1", 4, false));
    assert_eq!(doors[0].obstacle, Shape::rectangle([16.0, 16.0], [24.0, 24.0]).into());
    caves("Free").with("--door", "ladder").is_refused(&["--door chooses entities"]);
}

#[test]
fn tiles_and_entities_called_walls_block_or_are_warned_of() {
    let (mut tiles, mut rocks) =
        (layer("Walls", "Tiles", &[]), layer("Obstacles", "Entities", &[]));
    tiles["gridTiles"] = json!([{"px": [0, 8]}]);
    rocks["entityInstances"] =
        json!([{"__identifier": "Rock", "px": [8, 0], "width": 8, "height": 8}]);
    let with = |layers: &[Value]| {
        file("a.ldtk", project("Free", &[level("A", [0; 3], layers)]).to_string())
    };
    with(&[tiles.clone(), rocks.clone()]).looks_like(8.0, &[".#", "#."]);
    let beside_a_grid = with(&[tiles, rocks, layer("Ground", "IntGrid", &[1, 0, 0, 0])]);
    beside_a_grid.looks_like(8.0, &["#.", ".."]);
    beside_a_grid.warns(&["--blocked \"Walls\"", "--blocked \"Obstacles\""]);
}

#[test]
fn levels_at_other_depths_are_mentioned() {
    caves("Free").warns(&["left out (\"C\")", "--depth can be -1"]);
    assert!(caves("Free").with("--depth", "-1").open().warnings.is_empty());
}

#[test]
fn tiles_are_chosen_by_their_enum_tags() {
    let mut ground = layer("Ground", "Tiles", &[]);
    ground["__tilesetDefUid"] = json!(5);
    ground["gridTiles"] = json!([{"px": [0, 0], "t": 0}, {"px": [8, 0], "t": 1}, {"px": [8, 0], "t": 0}, {"px": [0, 8], "t": 1}]);
    let mut project = project("Free", &[level("A", [0; 3], &[ground])]);
    let tags =
        |uid, tile| json!({"uid": uid, "enumTags": [{"enumValueId": "Solid", "tileIds": [tile]}]});
    project["defs"]["tilesets"] = json!([tags(5, 1), tags(6, 0)]);
    let tagged = file("a.ldtk", project.to_string());
    tagged.is_refused(&["tags: \"Solid\""]);
    tagged.with("--blocked", "Solid").looks_like(8.0, &[".#", "#."]);
    tagged.with("--blocked", "Ground").with("--ignore", "tag=solid").looks_like(8.0, &["##", ".."]);
}

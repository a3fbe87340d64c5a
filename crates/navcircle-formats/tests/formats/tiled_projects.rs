//! Tiled's worlds, classes, ids and lists.

use std::fs;

use navcircle_formats::{Options, open};
use serde_json::json;

use crate::reading::{Files, file};
use crate::tiled::{layer, map, map_text};

pub fn world() -> Files {
    let placed = |name, x, y| json!({"fileName": name, "x": x, "y": y});
    let maps = [placed("maps/a.tmx", 0, 0), placed("maps/a.tmx", 40, 10)];
    let well = "<objectgroup><object name='Well' x='5' y='15'><point/></object></objectgroup>";
    file("all.world", json!({"type": "world", "maps": maps}).to_string())
        .and("maps/a.tmx", map_text(&(layer("name='Walls'", "1,0,0,0,0,0,0,0") + well)))
}

#[test]
fn a_worlds_maps_are_joined() {
    world().looks_like(10.0, &["#...####", "....#...", "####...."]);
    assert_eq!(world().open().objects[1].geometry.center(), [45.0, 25.0].into());
}

#[test]
fn a_worlds_patterns_place_the_maps_beside_it() {
    let folder = tempfile::tempdir().unwrap();
    let pattern = json!({"regexp": "x(\\d+)y(\\d+)\\.tmx", "multiplierX": 40, "multiplierY": 20, "offsetX": -40});
    let text = json!({"patterns": [pattern]}).to_string();
    fs::write(folder.path().join("a.world"), &text).unwrap();
    for name in ["x0y0.tmx", "x1y2.tmx", "other.tmx"] {
        fs::write(folder.path().join(name), map_text(&layer("", "0,2,0,0,0,0,0,0"))).unwrap();
    }
    let map = open(folder.path().join("a.world"), &Options::default()).unwrap().bake().unwrap();
    assert_eq!(
        (map.floor_area(), map.bounds().min, map.bounds().max),
        (1400.0, [-40.0, 0.0].into(), [40.0, 60.0].into())
    );
    file("a.world", text).is_refused(&["patterns need a folder"]);
}

/// Ponds collide unless they say otherwise, and chests have a lock.
pub fn classed() -> Files {
    let types = json!([
        {"name": "Pond", "type": "class", "members": [{"name": "collides", "type": "bool", "value": true}]},
        {"name": "Lock", "type": "class", "members": [{"name": "pins", "value": 3}, {"name": "metal", "value": "tin"}]},
        {"name": "Chest", "type": "class", "members": [{"name": "gold", "value": 5}, {"name": "heavy", "value": true},
            {"name": "lock", "type": "class", "propertyType": "Lock", "value": {"pins": 4}}]},
    ]);
    let objects = "<objectgroup>
        <object type='Chest' x='30' width='10' height='10'><properties><property name='gold' value='9'/>
          <property name='spare' type='class' propertytype='Lock'/></properties></object>
        <object gid='4' x='10' y='20'/>
        <object gid='4' x='20' y='20'><properties><property name='collides' value='false'/></properties></object>
        </objectgroup>";
    map(&(layer("", "4,0,0,0,2,0,0,0") + objects))
        .and("game.tiled-project", json!({"propertyTypes": types}).to_string())
        .with("--project", "game.tiled-project")
}

#[test]
fn classes_give_their_defaults() {
    classed().looks_like(10.0, &["#...", "##.."]);
    classed().with("--blocked", "heavy").looks_like(10.0, &["#..#", "##.."]);
    let opened = classed().open();
    let chest = &opened.object("Chest").unwrap().properties;
    let values = ["gold", "lock.pins", "lock.metal", "spare.pins"].map(|name| &*chest[name]);
    assert_eq!(values, ["9", "4", "tin", "3"]);
}

#[test]
fn the_nearest_project_is_found_on_disk() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name);
    fs::create_dir(path("maps")).unwrap();
    classed().files.iter().for_each(|(name, bytes)| fs::write(path(name), bytes).unwrap());
    let opened = || open(path("maps/a.tmx"), &Options::default()).unwrap();
    assert_eq!(opened().bake().unwrap().floor_area(), 500.0);
    fs::write(path("game.tiled-project"), "{").unwrap();
    assert_eq!(opened().bake().unwrap().floor_area(), 700.0);
    assert!(opened().warnings[0].contains("classes are not applied"));
}

#[test]
fn classes_cannot_multiply() {
    let member = json!({"name": "a", "propertyType": "Pond", "value": {}});
    let mut endless = classed();
    endless.files[1].1 = json!({"propertyTypes": [{"name": "Pond", "members": [member, member]}]})
        .to_string()
        .into();
    endless.is_refused(&["too many"]);
}

#[test]
fn an_id_chooses_an_object_unless_it_is_a_placed_tiles_number() {
    let objects = "<objectgroup><object id='7' x='20' width='10' height='10'/><object id='1' x='30' width='10' height='10'/></objectgroup>";
    let yard = map(&(layer("", "1,0,0,0,0,0,0,2") + objects));
    assert_eq!(yard.open().object("7").unwrap().id, "7");
    yard.with("--blocked", "7").looks_like(10.0, &["..#.", "...#"]);
    yard.with("--blocked", "1").looks_like(10.0, &["#...", "...#"]);
    yard.with("--blocked", "id=1").looks_like(10.0, &["...#", "...#"]);
    yard.with("--blocked", "8").is_refused(&["matches nothing"]);
}

#[test]
fn lists_are_the_same_in_json_and_xml() {
    let xml = map("<objectgroup name='Walls'><object><point/><properties><property name='none' type='list'/>
        <property name='loot' type='list'><item value='key'/><item type='list'><item type='int' value='5'/></item>
        <item type='class'><properties><property name='value' type='bool' value='true'/></properties></item>
        </property></properties></object></objectgroup>");
    let loot = json!([{"type": "string", "value": "key"}, {"type": "list", "value": [{"type": "int", "value": 5}]},
        {"type": "class", "value": {"value": true}}]);
    let properties = json!([{"name": "none", "type": "list", "value": []}, {"name": "loot", "type": "list", "value": loot}]);
    let layer = json!({"type": "objectgroup", "name": "Walls", "objects": [{"point": true, "properties": properties}]});
    let json = json!({"width": 1, "height": 1, "tilewidth": 9, "tileheight": 9, "layers": [layer]});
    let expected = [("loot.0", "key"), ("loot.1.0", "5"), ("loot.2.value", "true"), ("none", "")];
    for form in [xml, file("a.tmj", json.to_string())] {
        assert_eq!(
            form.open().objects[0].properties,
            expected.map(|(name, value)| (name.into(), value.into())).into()
        );
    }
}

#[test]
fn an_infinite_maps_floor_follows_its_layers_offsets() {
    let layer = |attributes: &str, cells: &str| {
        format!(
            "<layer {attributes}><data encoding='csv'><chunk width='2' height='1'>{cells}</chunk></data></layer>"
        )
    };
    let infinite =
        |layers: String| file("a.tmx", map_text(&layers).replace("<map", "<map infinite='1'"));
    let room =
        format!("<group offsetx='30'>{}{}</group>", layer("", "1,1"), layer("name='Walls'", "1,0"));
    infinite(room.clone()).looks_like(10.0, &["####.#"]);
    infinite(room + &layer("offsety='10'", "0,1"))
        .looks_like(10.0, &["#..#.#", "#....#", "######"]);
}

#[test]
fn shapes_that_a_collision_layer_leaves_unused_are_warned_of() {
    map(&layer("name='Walls'", "3,0,0,0,0,0,0,0")).warns(&["\"Walls\"", "shapes go unused"]);
    assert!(map(&layer("name='Walls'", "2,0,0,0,0,0,0,0")).open().warnings.is_empty());
}

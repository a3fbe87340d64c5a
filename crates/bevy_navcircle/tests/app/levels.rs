use bevy_app::Update;
use bevy_asset::AssetServer;
use bevy_ecs::prelude::*;
use bevy_math::Vec3;
use bevy_navcircle::navcircle::{NavMap, NoPath};
use bevy_navcircle::prelude::*;
use bevy_transform::prelude::*;

use crate::game::*;
use crate::log;

/// 5 by 3 tiles of 10 pixels. The left column is tile 1, and the middle column tile 2.
const TOWN: &str = r#"<map orientation="orthogonal" width="5" height="3" tilewidth="10" tileheight="10">
  <tileset firstgid="1" source="../tiles/ground.tsx"/>
  <layer name="Ground" width="5" height="3"><data encoding="csv">1,0,2,0,0,1,0,2,0,0,1,0,2,0,0</data></layer>
  <objectgroup name="Things"><object id="1" name="Well" x="45" y="5"><point/></object></objectgroup>
</map>"#;

/// Tile 1 is solid, and tile 2 has this property.
fn tileset(property: &str) -> String {
    let tile = |id, name| {
        format!(
            r#"<tile id="{id}"><properties><property name="{name}" type="bool" value="true"/></properties></tile>"#
        )
    };
    let tiles = tile(0, "solid") + &tile(1, property);
    format!(
        r#"<tileset name="ground" tilewidth="10" tileheight="10" tilecount="2" columns="2">{tiles}</tileset>"#
    )
}

fn town(set: impl Fn(&mut LevelSettings) + Send + Sync + 'static) -> Game {
    let mut game = Game::new(NavPlugin::default());
    game.write("maps/town.tmx", TOWN);
    game.write("tiles/ground.tsx", tileset("water"));
    game.load("maps/town.tmx", set);
    game
}

#[test]
fn an_agent_waits_for_a_tiled_map_and_walks_it_with_y_up() {
    let mut game = town(|_| {});
    let agent = game.spawn((at(15.0, -25.0), NavAgent::new(2.0, 20.0), to(45.0, -5.0)));
    game.wait_for_level();
    game.play(4);
    assert_near(game.place_of(agent), [45.0, -5.0, 0.0]);
    assert_eq!(game.navigation().objects()[0].name, "Well");
}

#[test]
fn import_options_and_prepared_radii_reach_the_map() {
    let mut game = town(|settings| {
        settings.import.blocked = vec!["solid".into(), "water".into()];
        (settings.placement.scale, settings.prepare) = (0.5, vec![1.0]);
    });
    game.wait_for_level();
    assert_eq!(game.navigation().map().floor_area(), 900.0);
    assert_eq!(game.navigation().map().prepared_radii().collect::<Vec<_>>(), [2.0]);
}

#[test]
fn a_level_lies_in_the_world_as_it_looks_in_its_editor() {
    use LevelAnchor::{At, BottomLeft, Center, Origin, TopLeft};
    use LevelPlane::{Xy, Xz};
    for (anchor, plane, y_up, well) in [
        (Origin, Xy, None, [90.0, -10.0, 0.0]),
        (TopLeft, Xy, None, [90.0, -10.0, 0.0]),
        (BottomLeft, Xy, None, [90.0, 50.0, 0.0]),
        (Center, Xy, None, [40.0, 20.0, 0.0]),
        (At(40.0, 10.0), Xy, None, [10.0, 10.0, 0.0]),
        (Center, Xz, None, [40.0, 0.0, -20.0]),
        (TopLeft, Xy, Some(true), [90.0, -50.0, 0.0]),
        (Origin, Xz, Some(true), [90.0, 0.0, -10.0]),
    ] {
        let mut game = town(move |LevelSettings { placement, .. }| {
            (placement.anchor, placement.plane) = (anchor, plane);
            (placement.y_up, placement.scale) = (y_up, 2.0);
        });
        game.wait_for_level();
        let space = game.navigation().space();
        assert_near(space.to_world([45.0, 5.0]), well);
        assert_eq!(space.to_level(well.into()), [45.0, 5.0].into());
    }
}

#[test]
fn other_formats_and_meta_files_load_too() {
    let mut game = Game::new(NavPlugin::default());
    game.write("room.wkt", "POLYGON ((0 0, 8 0, 8 5, 0 5, 0 0))");
    game.write("hall.navc", NavMap::bake(&hall()).unwrap().to_bytes());
    game.write("mask.pgm", "P2 2 1 255 255 0");
    game.write_meta(
        "mask.pgm",
        r#"(meta_format_version: "1.0", asset: Load(
            loader: "bevy_navcircle::LevelLoader",
            settings: (import: (simplify: Some(0.0)), placement: (scale: 4.0)),
        ))"#,
    );
    for (file, x, y) in [("room.wkt", 2.0, 2.0), ("hall.navc", 2.0, -2.0), ("mask.pgm", 2.0, -2.0)]
    {
        game.load(file, |_| {});
        game.wait_for_level();
        assert_eq!(game.clearance(Vec3::new(x, y, 0.0)), 2.0, "{file}");
    }
}

#[test]
fn an_edit_to_a_tileset_reloads_the_level_with_its_agents_and_obstacles() {
    let mut game = town(|settings| settings.placement.scale = 0.1);
    game.wait_for_level();
    game.spawn((at(3.5, -2.5), NavObstacle::Circle(0.3)));
    let agent = game.spawn((at(1.5, -0.5), NavAgent::new(0.2, 2.0)));
    game.edit("tiles/ground.tsx", &tileset("collides"));
    game.wait_for_level();
    game.entity(agent).insert(to(4.5, -0.5));
    game.play(2);
    assert_eq!(game.heard(), [Heard::Failed(agent, Failure::NoPath(NoPath::Unreachable))]);
    assert_eq!(game.clearance(Vec3::new(3.5, -2.5, 0.0)), 0.0);

    game.edit("maps/town.tmx", &TOWN.replace("1,0,2,0,0</", "1,0,oops,0,0</"));
    game.wait_until(|_| log::count(&["town.tmx", "oops"]) > 0);
    assert_eq!(game.navigation().map().obstacles().count(), 1);

    game.edit("maps/town.tmx", &TOWN.replace(">1,0,2", ">1,0,0"));
    game.wait_until(|game| game.heard().contains(&Heard::Arrived(agent)));
}

#[test]
fn a_level_that_fails_to_load_is_a_logged_error() {
    let mut game = Game::new(NavPlugin::default());
    let agent = game.spawn((at(1.0, 1.0), person(), to(5.0, 5.0)));
    game.write("torn.json", r#"{"floors": [[[0, 0], [1"#);
    game.write("lonely/alone.tmx", TOWN);
    game.write("outward.tmx", TOWN);
    game.write("flat.wkt", "POLYGON ((0 0, 8 0, 8 5, 0 0))");
    for (file, cause) in [
        ("absent.tmx", "not found"),
        ("torn.json", "line 1"),
        ("lonely/alone.tmx", "tiles/ground.tsx"),
        ("outward.tmx", "outside the assets folder"),
        ("flat.wkt", "scale: 0"),
    ] {
        game.load(file, |settings| settings.placement.scale = 0.0);
        game.wait_until(|_| log::count(&[file, cause]) > 0);
    }
    assert_eq!(game.heard(), []);
    assert_eq!(game.get::<Transform>(agent), &at(1.0, 1.0));
}

#[test]
fn agents_stand_still_between_levels_and_go_on_in_the_next() {
    let mut game = Game::on(&hall());
    let agent = game.spawn((at(2.0, 8.0), person(), to(18.0, 8.0)));
    game.play(1);
    game.app.world_mut().remove_resource::<ActiveLevel>();
    let place = game.place_of(agent);
    game.play(1);
    assert_eq!(game.place_of(agent), place);
    assert_eq!(game.get::<NavState>(agent).status(), None);
    let mut larger = Placement::default();
    larger.scale = 3.0;
    game.enter(&hall(), larger);
    assert!(game.place_of(agent).distance(place) < 0.2);
    game.play(5);
    assert_eq!(game.heard(), [Heard::Arrived(agent)]);
}

#[test]
fn an_agent_placed_for_the_next_level_is_not_fitted_into_the_last() {
    let mut game = Game::on(&hall());
    game.write("far.wkt", "POLYGON ((100 0, 108 0, 108 5, 100 5, 100 0))");
    let player = game.spawn((at(2.0, 2.0), person()));
    let go_on = move |mut commands: Commands, assets: Res<AssetServer>| {
        commands.insert_resource(ActiveLevel(assets.load("far.wkt")));
        commands.entity(player).insert(at(104.0, 2.0));
    };
    game.app.add_systems(Update, go_on.run_if(run_once));
    game.wait_for_level();
    assert_near(game.place_of(player), [104.0, 2.0, 0.0]);
}

/// Two levels, of 400 and 600.
const WORLD: &str = r#"{"levels": [
  {"identifier": "Yard", "pxWid": 20, "pxHei": 20, "externalRelPath": "yard.ldtkl"},
  {"identifier": "Cellar", "pxWid": 30, "pxHei": 20, "externalRelPath": "yard.ldtkl"}]}"#;
const YARD: &str = r#"{"identifier": "Yard", "pxWid": 20, "pxHei": 20, "layerInstances": [{"__identifier":
  "Walls", "__type": "IntGrid", "__cWid": 1, "__cHei": 1, "__gridSize": 10, "intGridCsv": [0]}]}"#;

pub fn world() -> Game {
    let game = Game::new(NavPlugin::default());
    game.write("world.ldtk", WORLD);
    game.write("yard.ldtkl", YARD);
    game
}

#[test]
fn a_game_switches_between_the_levels_of_one_project() {
    let mut game = world();
    let assets = game.app.world().resource::<AssetServer>().clone();
    let [first, second] = ["Yard", "Cellar"].map(|name| {
        let set = move |settings: &mut LevelSettings| settings.import.level = Some(name.into());
        assets.load_builder().with_settings(set).load::<NavLevel>("world.ldtk")
    });
    assert_eq!(first, second, "Bevy keeps one asset for a path");

    let load = |name: &str| {
        let mut settings = LevelSettings::default();
        settings.import.level = Some(name.into());
        NavLevel::load(&assets, "world.ldtk", settings)
    };
    let (yard, cellar) = (load("Yard"), load("Cellar"));
    for (level, area) in [(&cellar, 600.0), (&yard, 400.0), (&cellar, 600.0)] {
        game.app.insert_resource(ActiveLevel(level.clone()));
        game.wait_for_level();
        assert_eq!(game.navigation().map().floor_area(), area);
    }
    let _attic = load("Attic");
    game.wait_until(|_| log::count(&["world.ldtk", "import.level \"Attic\" matches nothing"]) > 0);
}

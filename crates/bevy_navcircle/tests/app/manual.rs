//! The examples of docs/bevy.md, word for word.

use bevy_asset::prelude::*;
use bevy_ecs::prelude::*;
use bevy_math::{Vec2, Vec3};
use bevy_navcircle::navcircle::{Door, Level, Shape};
use bevy_navcircle::prelude::*;
use bevy_transform::prelude::*;

use crate::game::*;

fn setup(mut commands: Commands, assets: Res<AssetServer>) {
    commands.insert_resource(ActiveLevel(assets.load("town.tmx")));
    commands
        .spawn((
            Transform::from_xyz(352.0, -1216.0, 1.0),
            NavAgent::new(6.0, 80.0), // radius, speed
            NavTarget::Point(Vec3::new(640.0, -320.0, 0.0)),
        ))
        .observe(|arrived: On<Arrived>| println!("{} is there", arrived.entity));
}

fn load(mut commands: Commands, assets: Res<AssetServer>) {
    let settings = |settings: &mut LevelSettings| {
        settings.import.blocked.push("Water".into());
        settings.placement.scale = 1.0 / 32.0;
        settings.placement.anchor = LevelAnchor::Center;
        settings.placement.plane = LevelPlane::Xz;
    };
    let level = assets.load_builder().with_settings(settings).load("town.tmx");
    commands.insert_resource(ActiveLevel(level));
}

fn go_downstairs(mut commands: Commands, assets: Res<AssetServer>) {
    let mut settings = LevelSettings::default();
    settings.import.level = Some("Cellar".into());
    commands.insert_resource(ActiveLevel(NavLevel::load(&assets, "world.ldtk", settings)));
}

fn build_tower(mut commands: Commands, mut navigation: If<ResMut<Navigation>>) -> Result {
    let tower = NavObstacle::Rectangle(Vec2::splat(32.0));
    let place = Transform::from_xyz(96.0, -64.0, 0.0);
    let (gate, keep) = (Vec3::new(16.0, -16.0, 0.0), Vec3::new(600.0, -400.0, 0.0));
    if !navigation.would_block(&tower, place, gate, keep, &NavAgent::new(6.0, 80.0))? {
        commands.spawn((tower, place));
    }
    Ok(())
}

fn open_gate(mut navigation: If<ResMut<Navigation>>) -> Result {
    let gate = navigation.map().doors().iter().position(|door| door.name == "Gate");
    Ok(navigation.map_mut().set_door_open(gate.ok_or("the level has no gate")?, true)?)
}

fn spawn_snake(mut commands: Commands) {
    let head = commands.spawn(NavAgent::new(4.0, 60.0).rotating()).id();
    for _ in 0..12 {
        commands.spawn((NavLink::new(10.0), LinkOf(head))); // and a sprite or a mesh
    }
}

#[test]
fn these_are_the_manuals_examples() {
    let manual = std::fs::read_to_string("../../docs/bevy.md").unwrap();
    let examples = manual.split("```rust").skip(1).filter_map(|rest| rest.split("```").next());
    let found = examples.map(|example| include_str!("manual.rs").contains(example));
    assert_eq!(found.collect::<Vec<_>>(), [true; 5]);
}

/// 1280 pixels each way, with water in the top right quarter.
fn town() -> Game {
    let game = Game::new(NavPlugin::default());
    game.write(
        "town.tmx",
        r#"<map orientation="orthogonal" width="40" height="40" tilewidth="32" tileheight="32">
          <objectgroup name="Walls"><object id="1" x="0" y="0" width="32" height="32"/></objectgroup>
          <objectgroup name="Water"><object id="2" x="640" y="0" width="640" height="640"/></objectgroup>
        </map>"#,
    );
    game
}

#[test]
fn the_first_agent_arrives() {
    let mut game = town();
    game.app.world_mut().run_system_cached(setup).unwrap();
    game.wait_until(|game| matches!(game.heard()[..], [Heard::Arrived(_)]));
}

#[test]
fn the_settings_lay_the_town_on_the_ground() {
    let mut game = town();
    game.app.world_mut().run_system_cached(load).unwrap();
    game.wait_for_level();
    assert_eq!(game.clearance(Vec3::new(10.0, 0.0, -10.0)), 0.0);
    assert_eq!(game.clearance(Vec3::new(10.0, 0.0, 3.0)), 3.0);
}

#[test]
fn the_game_goes_downstairs() {
    let mut game = crate::levels::world();
    game.app.world_mut().run_system_cached(go_downstairs).unwrap();
    game.wait_for_level();
    assert_eq!(game.navigation().map().floor_area(), 600.0);
}

#[test]
fn a_tower_is_built_a_gate_opened_and_a_snake_laid_out() {
    let mut gate = Door::new(Shape::rectangle([300.0, -200.0], [310.0, -100.0]));
    gate.name = "Gate".into();
    let floor = Shape::rectangle([-200.0, -500.0], [700.0, 200.0]);
    let mut game = Game::on(&Level::new().floor(floor).door(gate));
    let world = game.app.world_mut();
    world.run_system_cached::<(), _, _>(build_tower).unwrap();
    world.run_system_cached::<(), _, _>(open_gate).unwrap();
    world.run_system_cached(spawn_snake).unwrap();
    game.play(1);
    assert_eq!(game.heard(), []);
    assert_eq!(game.navigation().map().obstacles().count(), 1);
    assert!(game.navigation().map().doors()[0].open);
    let world = game.app.world_mut();
    let mut links = world.query_filtered::<&Transform, With<NavLink>>();
    assert_eq!(links.iter(world).filter(|link| link.translation != Vec3::ZERO).count(), 12);
}

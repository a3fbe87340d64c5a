use bevy_asset::Assets;
use bevy_gizmos::config::GizmoConfigStore;
use bevy_gizmos::{GizmoAsset, GizmoPlugin};
use bevy_math::Vec3;
use bevy_navcircle::prelude::*;

use crate::game::*;

fn is_drawn(game: &Game, place: Vec3) -> bool {
    let drawings = game.app.world().resource::<Assets<GizmoAsset>>();
    let mut points = drawings.iter().flat_map(|(_, it)| &it.buffer().strip_positions);
    points.any(|point| point.distance(place) < 1e-3)
}

#[test]
fn walls_and_agents_are_drawn_until_that_is_turned_off() {
    let mut game = Game::on(&hall());
    game.app.add_plugins((GizmoPlugin, NavDebugPlugin));
    game.spawn((at(2.0, 2.0), person()));
    game.play(1);
    assert!(is_drawn(&game, Vec3::new(9.0, 3.0, 0.0)));
    assert!(is_drawn(&game, Vec3::new(2.5, 2.0, 0.0)));
    game.app.world_mut().resource_mut::<GizmoConfigStore>().config_mut::<NavGizmos>().0.enabled =
        false;
    game.play(1);
    assert!(!is_drawn(&game, Vec3::new(9.0, 3.0, 0.0)));
}

use bevy_math::{Vec2, Vec3};
use bevy_navcircle::navcircle::{Formation, Point};
use bevy_navcircle::prelude::*;

use crate::game::*;

#[test]
fn a_squad_takes_its_places_and_each_arrives_once() {
    let mut game = Game::on(&hall());
    let squad = [2.0, 4.0, 6.0].map(|y| game.spawn((at(2.0, y), person())));
    let places = [[1.0, 0.0], [0.0, 1.5], [0.0, -1.5]].map(Point::from).to_vec();
    let mut order =
        NavOrder::new(squad, Vec3::new(16.0, 5.0, 0.0)).in_formation(Formation::Places(places));
    order.facing = Some(Vec3::Y);
    game.entity(squad[0]).world_scope(|world| world.trigger(order));
    game.play(15);
    for (agent, [x, y]) in squad.into_iter().zip([[16.0, 6.0], [14.5, 5.0], [17.5, 5.0]]) {
        assert!(game.place_of(agent).distance(Vec3::new(x, y, 0.0)) < 0.25);
    }
    assert_eq!(game.heard().len(), 3);
}

#[test]
fn one_stops_at_an_obstacles_outline_and_one_holds_its_ground() {
    let mut game = Game::on(&hall());
    let entity = game.spawn((at(17.0, 8.0), NavObstacle::Rectangle(Vec2::new(4.0, 2.0))));
    let guard = game.spawn((at(18.0, 3.5), person(), NavTarget::Hold));
    let target = NavTarget::InRange { entity, distance: 0.5, needs_sight: true };
    let worker = game.spawn((at(18.0, 1.0), person(), target));
    game.play(6);
    assert!((game.place_of(worker).y - 6.0).abs() < 0.1);
    assert_near(game.place_of(guard), [18.0, 3.5, 0.0]);
    assert_eq!(game.heard(), [Heard::Arrived(worker)]);
}

//! Agents and obstacles on a bridge.

use bevy_math::{Vec2, Vec3};
use bevy_navcircle::{NavObstacle, NavStorey, NavTarget};
use navcircle::{Level, Point, Shape};

use crate::game::{Game, Heard, at, person};

#[test]
fn an_agent_walks_onto_the_deck_over_it_and_can_be_put_down_again() {
    let level = Level::new()
        .floor(Shape::rectangle([0.0, 0.0], [20.0, 10.0]))
        .storey("deck", Level::new().floor(Shape::rectangle([4.0, 3.0], [16.0, 7.0])))
        .join(["ground", "deck"], [4.0, 3.0], [4.0, 7.0]);
    let mut game = Game::on(&level);
    let target = NavTarget::Place { place: Vec3::new(8.0, 5.0, 0.0), storey: 1 };
    let agent = game.spawn((at(8.0, 5.0), person(), target));
    game.spawn((at(13.0, 5.0), NavObstacle::Rectangle(Vec2::ONE), NavStorey(1)));
    game.play(1);
    assert_eq!(game.get::<NavStorey>(agent), &NavStorey(0));
    let has_floor =
        |storey| game.navigation().map().clearance(Point::new(13.0, 5.0).on(storey)) > 0.0;
    assert_eq!([0, 1].map(has_floor), [true, false]);
    game.play(10);
    assert_eq!(game.heard(), [Heard::Arrived(agent)]);
    assert_eq!(game.get::<NavStorey>(agent), &NavStorey(1));

    game.entity(agent).remove::<NavTarget>().insert(NavStorey(0));
    game.play(1);
    assert_eq!(game.get::<NavStorey>(agent), &NavStorey(0));
}

//! What a game does through `NavCrowd`, and given paths.

use bevy_navcircle::navcircle::{Crowd, Jump, Level, NavMap, Shape};
use bevy_navcircle::prelude::*;

use crate::game::*;

fn crowd(game: &mut Game) -> bevy_ecs::world::Mut<'_, NavCrowd> {
    game.app.world_mut().resource_mut()
}

#[test]
fn an_agent_follows_a_given_path_before_its_target() {
    let mut game = Game::on(&hall());
    let wide = game.navigation().map().path([2.0, 8.0], [18.0, 8.0], 1.4).unwrap();
    let agent = game.spawn((at(2.0, 8.0), person(), to(2.0, 1.0), NavPath(wide)));
    let mut lowest = f32::MAX;
    game.watch(8, |game| lowest = lowest.min(game.place_of(agent).y));
    assert!(lowest < 2.2, "{lowest}");
    assert_near(game.place_of(agent), [18.0, 8.0, 0.0]);
    assert_eq!(game.heard(), [Heard::Arrived(agent)]);
    game.entity(agent).remove::<NavPath>();
    game.play(8);
    assert_near(game.place_of(agent), [2.0, 1.0, 0.0]);
    assert_eq!(game.heard(), [Heard::Arrived(agent)]);
}

#[test]
fn a_region_slows_agents() {
    let mut game = Game::on(&hall());
    crowd(&mut game).add_region(Shape::rectangle([0.0, 0.0], [20.0, 3.0]), 0.25).unwrap();
    let agent = game.spawn((at(1.0, 1.0), person(), to(19.0, 1.0)));
    game.play(3);
    assert!((game.place_of(agent).x - 4.0).abs() < 0.2);
}

#[test]
fn the_game_ends_a_climb() {
    let floors = Level::new()
        .floor(Shape::rectangle([0.0, 0.0], [8.0, 4.0]))
        .floor(Shape::rectangle([10.0, 0.0], [18.0, 4.0]));
    let (mut game, mut climber) =
        (Game::on(&floors.jump(Jump::new([7.0, 2.0], [11.0, 2.0]))), person());
    climber.manual_jumps = true;
    let agent = game.spawn((at(1.0, 2.0), climber, to(17.0, 2.0)));
    game.play(5);
    let id = game.get::<NavState>(agent).member().unwrap();
    assert_eq!(crowd(&mut game).member(id).unwrap().jump(), Some(0));
    crowd(&mut game).end_jump(id).unwrap();
    game.play(3);
    assert_near(game.place_of(agent), [17.0, 2.0, 0.0]);
}

#[test]
fn a_saved_game_goes_on_as_the_first_does() {
    let stone = || (at(14.0, 4.0), NavObstacle::Circle(1.0));
    let mut first = Game::on(&hall());
    first.navigation().map_mut().dig(Shape::rectangle([9.0, 3.0], [11.0, 5.0])).unwrap();
    first.spawn(stone());
    let agents = [2.0, 4.0].map(|y| first.spawn((at(2.0, y), person(), to(18.0, 8.0))));
    first.play(1);
    let (map, members) = (first.navigation().to_bytes().unwrap(), crowd(&mut first).to_bytes());

    let mut second = Game::on(&hall());
    *second.navigation().map_mut() = NavMap::from_bytes(&map).unwrap();
    **crowd(&mut second) = Crowd::from_bytes(&members).unwrap();
    second.spawn(stone());
    let twins = agents.map(|agent| {
        let (place, id) = (first.place_of(agent), first.get::<NavState>(agent).member().unwrap());
        second.spawn((at(place.x, place.y), person(), to(18.0, 8.0), NavState::of_member(id)))
    });
    [&mut first, &mut second].into_iter().for_each(|game| game.app.update());
    for (agent, twin) in agents.into_iter().zip(twins) {
        let [own, other] =
            [(&first, agent), (&second, twin)].map(|(game, it)| game.get::<NavState>(it));
        assert!(own.member() == other.member() && own.velocity().distance(other.velocity()) < 1.0);
        assert_near(second.place_of(twin), first.place_of(agent).into());
    }
    second.play(7);
    assert!(twins.iter().all(|&twin| second.place_of(twin).x > 16.0));
    assert_eq!((second.navigation().map().obstacles().count(), second.heard().len()), (1, 2));
}

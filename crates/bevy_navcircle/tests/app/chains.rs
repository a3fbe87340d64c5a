use bevy_ecs::prelude::*;
use bevy_math::Vec3;
use bevy_navcircle::prelude::*;
use bevy_transform::prelude::*;

use crate::game::*;

fn add_links(game: &mut Game, head: Entity, count: usize) -> Vec<Entity> {
    let link = (NavLink::new(1.0), LinkOf(head), Transform::from_xyz(0.0, 0.0, 2.0));
    (0..count).map(|_| game.spawn(link)).collect()
}

/// The joints behind the head, after checking that each link starts where the last one ended.
fn joints(game: &Game, head: Entity) -> Vec<Vec3> {
    let mut joint = game.place_of(head).with_z(2.0);
    let links = game.get::<Links>(head).iter().map(|link| game.get::<GlobalTransform>(link));
    let backs = links.map(|link| {
        assert_near(link.transform_point(Vec3::X * 0.5), joint.to_array());
        joint = link.transform_point(Vec3::X * -0.5);
        joint
    });
    backs.collect()
}

#[test]
fn links_follow_an_agent_round_the_walls_and_it_can_grow() {
    let mut game = Game::on(&hall());
    let head = game.spawn((at(6.0, 6.0), NavAgent::new(0.3, 4.0), to(18.0, 8.0)));
    add_links(&mut game, head, 4);
    game.watch(8, |game| {
        for joint in joints(game, head) {
            assert!(game.clearance(joint) > 0.29);
        }
    });
    assert_near(game.place_of(head), [18.0, 8.0, 0.0]);
    let links = add_links(&mut game, head, 2);
    game.play(1);
    assert_eq!(joints(&game, head).len(), 6);
    assert_eq!(game.heard(), [Heard::Arrived(head)]);
    game.entity(head).despawn();
    assert!(game.app.world().get_entity(links[0]).is_err());
}

#[test]
fn links_follow_a_head_that_the_game_moves_even_without_a_level() {
    let mut game = Game::new(NavPlugin::default());
    let head = game.spawn(at(0.0, 0.0));
    let links = add_links(&mut game, head, 3);
    for place in [at(0.0, 0.0), at(5.0, 0.0), at(5.0, 2.0)] {
        game.entity(head).insert(place);
        game.app.update();
    }
    assert_near(joints(&game, head)[2], [4.0, 0.0, 2.0]);
    add_links(&mut game, head, 1);
    game.app.update();
    assert_near(joints(&game, head)[3], [3.0, 0.0, 2.0]);
    game.entity(links[1]).despawn();
    game.app.update();
    assert_near(joints(&game, head)[2], [4.0, 0.0, 2.0]);
}

#[test]
fn a_link_without_length_is_refused_once() {
    let mut game = Game::on(&hall());
    let heads = [game.spawn((at(4.0, 4.0), person())), game.spawn(at(4.0, 4.0))];
    for head in heads {
        game.spawn((NavLink::new(0.0), LinkOf(head)));
        game.play(1);
        assert!(matches!(game.heard()[..], [Heard::Failed(it, Failure::Refused(_))] if it == head));
    }
}

#[test]
fn a_vehicle_with_a_trailer_parks_facing_the_way_it_is_told() {
    let mut game = Game::on(&hall());
    let lorry = NavAgent::new(0.3, 4.0).with_turning_radius(1.5).with_reverse(1.5).rotating();
    let bay = NavTarget::Pose { place: Vec3::new(18.0, 5.0, 0.0), heading: Vec3::NEG_Y };
    let axle = game.spawn((at(6.0, 6.0), lorry, bay));
    let links = add_links(&mut game, axle, 2);
    game.play(15);
    assert_eq!(game.heard(), [Heard::Arrived(axle)]);
    assert_near(game.get::<GlobalTransform>(axle).transform_point(Vec3::X), [18.0, 4.0, 0.0]);
    assert_near(game.place_of(links[0]), [18.0, 4.5, 2.0]);
}

use std::f32::consts::FRAC_PI_2;

use bevy_ecs::prelude::*;
use bevy_math::{Quat, Vec2, Vec3};
use bevy_navcircle::navcircle::NoPath;
use bevy_navcircle::prelude::*;
use bevy_transform::prelude::*;

use crate::game::*;

#[test]
fn an_obstacle_blocks_until_it_is_moved_despawned_or_taken_off() {
    let exits: [fn(EntityWorldMut); 3] = [
        |mut entity| _ = entity.insert(at(3.0, 2.0)),
        |entity| entity.despawn(),
        |mut entity| _ = entity.remove::<NavObstacle>(),
    ];
    for exit in exits {
        let mut game = Game::on(&hall());
        let boulder = game.spawn((at(10.0, 1.5), NavObstacle::Circle(1.2)));
        let agent = game.spawn((at(2.0, 8.0), person(), to(18.0, 8.0)));
        game.play(4);
        assert_eq!(game.heard(), [Heard::Failed(agent, Failure::NoPath(NoPath::Unreachable))]);
        exit(game.entity(boulder));
        game.play(8);
        assert_eq!(game.heard(), [Heard::Arrived(agent)]);
    }
}

#[test]
fn it_turns_and_scales_with_its_parent_from_the_first_frame() {
    let bar = [[-1.0, -0.5], [1.0, -0.5], [1.0, 0.5], [-1.0, 0.5], [-1.0, -0.5]].map(Vec2::from);
    for obstacle in [
        NavObstacle::Rectangle(Vec2::new(2.0, 1.0)),
        NavObstacle::Polygon(bar.into()),
        NavObstacle::Wall(bar.into()),
    ] {
        let mut game = Game::on(&hall());
        let turned = at(4.0, 3.0).with_rotation(Quat::from_rotation_z(FRAC_PI_2));
        let parent = game.spawn(turned.with_scale(Vec3::splat(2.0)));
        game.spawn((ChildOf(parent), at(1.0, 0.0), obstacle));
        game.app.update();
        // It covers x from 3 to 5, and y from 3 to 7.
        assert!((game.clearance(Vec3::new(5.25, 5.0, 0.0)) - 0.25).abs() < 1e-3);
        assert!((game.clearance(Vec3::new(4.0, 7.5, 0.0)) - 0.5).abs() < 1e-3);
    }
}

#[test]
fn the_map_is_left_alone_while_nothing_moves_in_its_plane_and_is_refreshed() {
    let mut game = Game::on(&hall());
    let tower = game.spawn((at(4.0, 4.0), NavObstacle::Rectangle(Vec2::ONE)));
    game.app.update();
    let revision = game.navigation().map().revision();
    assert!(!game.navigation().map().is_fresh());
    game.entity(tower).insert(Transform::from_xyz(4.0, 4.0, 9.0));
    game.wait_until(|game| game.navigation().map().is_fresh());
    assert_eq!(game.navigation().map().revision(), revision);
    game.entity(tower).insert(NavObstacle::Rectangle(Vec2::splat(2.0)));
    game.app.update();
    assert_eq!(game.clearance(Vec3::new(4.9, 4.0, 0.0)), 0.0);
}

#[test]
fn one_that_makes_no_sense_is_refused_once() {
    let mut game = Game::on(&hall());
    game.spawn((at(4.0, 4.0), NavObstacle::Circle(f32::NAN)));
    game.spawn((at(4.0, 4.0), NavObstacle::Wall(vec![Vec2::ONE])));
    game.spawn((at(f32::NAN, 4.0), NavObstacle::Circle(1.0)));
    game.play(1);
    let heard = game.heard();
    assert_eq!(heard.len(), 3);
    assert!(heard.iter().all(|event| matches!(event, Heard::Failed(_, Failure::Refused(_)))));
    assert_eq!(game.navigation().map().obstacles().count(), 0);
}

#[test]
fn a_placement_can_be_tried_out() {
    let mut game = Game::on(&hall());
    let (tower, from, to) =
        (NavObstacle::Circle(1.2), Vec3::new(2.0, 8.0, 0.0), Vec3::new(18.0, 8.0, 0.0));
    let mut blocks = |place| game.navigation().would_block(&tower, place, from, to, &person());
    assert_eq!([blocks(at(10.0, 1.5)), blocks(at(5.0, 1.5))], [Ok(true), Ok(false)]);
}

#[test]
fn an_agent_flees_from_a_fire_that_can_be_seen_through() {
    let mut game = Game::on(&hall());
    let fire = game.spawn((at(4.0, 8.0), NavObstacle::Circle(1.0), SeeThrough));
    let agent =
        game.spawn((at(6.0, 8.0), person(), NavTarget::Flee { entity: fire, distance: 3.0 }));
    game.play(5);
    assert!(game.place_of(agent).distance(game.place_of(fire)) > 4.0);
    assert!(game.navigation().map().sees([2.0, 8.0], [6.0, 8.0]));
    game.entity(fire).remove::<SeeThrough>();
    game.play(1);
    assert!(!game.navigation().map().sees([2.0, 8.0], [6.0, 8.0]));
}

use bevy_app::FixedUpdate;
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_math::{Quat, Vec3};
use bevy_navcircle::navcircle::{Door, MemberState, NoPath, Shape};
use bevy_navcircle::prelude::*;
use bevy_transform::prelude::*;

use crate::game::*;

#[test]
fn an_agent_walks_round_the_walls_keeps_its_z_and_arrives_once() {
    for plugin in [NavPlugin::default(), NavPlugin::default().in_schedule(FixedUpdate)] {
        let mut game = Game::new(plugin);
        game.enter(&hall(), Placement::default());
        let agent = game.spawn((Transform::from_xyz(2.0, 8.0, 7.0), person(), to(18.0, 8.0)));
        game.watch(8, |game| assert!(game.clearance(game.place_of(agent)) > 0.499));
        assert_near(game.place_of(agent), [18.0, 8.0, 7.0]);
        assert_eq!(game.get::<Transform>(agent).rotation, Quat::IDENTITY);
        assert_eq!(game.heard(), [Heard::Arrived(agent)]);
        game.entity(agent).insert(to(18.0, 8.0));
        game.play(1);
        assert_eq!(game.heard(), [Heard::Arrived(agent)]);
    }
}

#[test]
fn on_a_scaled_xz_level_it_keeps_its_speed_and_height_and_faces_forward() {
    let (mut game, mut placement) = (Game::new(NavPlugin::default()), Placement::default());
    (placement.plane, placement.scale) = (LevelPlane::Xz, 10.0);
    game.enter(&hall(), placement);
    let start = Transform::from_xyz(20.0, 3.0, 20.0).with_rotation(Quat::from_rotation_y(1.0));
    let agent = game.spawn((start, NavAgent::new(5.0, 10.0).rotating()));
    game.play(1);
    assert_near(*game.get::<Transform>(agent).forward(), start.forward().to_array());
    game.entity(agent).insert(NavTarget::Point(Vec3::new(50.0, 99.0, 60.0)));
    game.play(2);
    assert_near(game.get::<NavState>(agent).velocity(), [6.0, 0.0, 8.0]);
    assert_near(*game.get::<Transform>(agent).forward(), [0.6, 0.0, 0.8]);
    game.play(5);
    assert_near(game.place_of(agent), [50.0, 3.0, 60.0]);
}

#[test]
fn a_child_walks_in_the_world_whatever_its_parent() {
    let mut game = Game::on(&hall());
    let turned = at(4.0, 4.0).with_rotation(Quat::from_rotation_z(2.0));
    let parent = game.spawn(turned.with_scale(Vec3::splat(2.0)));
    let agent = game.spawn((ChildOf(parent), person().rotating(), to(4.0, 9.0)));
    game.app.update();
    assert!(game.place_of(agent).distance(turned.translation) < 0.2);
    game.play(3);
    assert_near(game.place_of(agent), [4.0, 9.0, 0.0]);
    assert_near(*game.get::<GlobalTransform>(agent).right(), [0.0, 1.0, 0.0]);
}

#[test]
fn it_catches_up_with_an_entity_each_time_and_says_when_that_is_gone() {
    for prey_radius in [None, Some(1.0)] {
        let mut game = Game::on(&hall());
        let prey = game.spawn(at(18.0, 8.0));
        if let Some(radius) = prey_radius {
            game.entity(prey).insert(NavAgent::new(radius, 1.0));
        }
        let hunter =
            game.spawn((at(2.0, 8.0), person(), NavTarget::Entity { entity: prey, distance: 1.0 }));
        for place in [at(18.0, 8.0), at(3.0, 8.0)] {
            game.entity(prey).insert(place);
            game.play(8);
            let gap =
                game.place_of(hunter).distance(place.translation) - prey_radius.unwrap_or(0.0);
            assert!((1.0..1.55).contains(&gap), "{gap}");
            assert_eq!(game.heard(), [Heard::Arrived(hunter)]);
        }
        game.entity(prey).despawn();
        game.play(1);
        assert_eq!(game.heard(), [Heard::Failed(hunter, Failure::TargetGone)]);
    }
}

#[test]
fn agents_avoid_each_other() {
    let mut game = Game::on(&hall());
    let a = game.spawn((at(2.0, 1.5), person(), to(18.0, 1.5)));
    let b = game.spawn((at(18.0, 1.5), person(), to(2.0, 1.5)));
    game.watch(8, |game| assert!(game.place_of(a).distance(game.place_of(b)) > 0.95));
    assert_near(game.place_of(a), [18.0, 1.5, 0.0]);
    assert_near(game.place_of(b), [2.0, 1.5, 0.0]);
}

#[test]
fn what_is_no_longer_an_agent_is_in_nobodys_way() {
    let exits: [fn(EntityWorldMut); 4] = [
        |entity| entity.despawn(),
        |mut entity| _ = entity.remove::<NavAgent>(),
        |mut entity| _ = entity.remove_with_requires::<NavAgent>(),
        |mut entity| _ = entity.insert(Disabled),
    ];
    for exit in exits {
        let mut game = Game::on(&hall());
        let guard = game.spawn((at(10.0, 1.5), NavAgent::new(1.4, 1.0).with_priority(9)));
        game.play(1);
        exit(game.entity(guard));
        let agent = game.spawn((at(2.0, 1.5), person(), to(18.0, 1.5)));
        game.watch(5, |game| assert!((game.place_of(agent).y - 1.5).abs() < 0.01));
        assert_eq!(game.heard(), [Heard::Arrived(agent)]);
    }
}

#[test]
fn the_game_can_teleport_slow_and_stop_an_agent() {
    let mut game = Game::on(&hall());
    let agent = game.spawn((at(2.0, 8.0), person(), to(18.0, 1.0)));
    game.play(1);
    game.entity(agent).insert((at(18.0, 9.0), NavAgent::new(0.5, 1.0)));
    game.play(3);
    assert_near(game.get::<NavState>(agent).velocity(), [0.0, -1.0, 0.0]);
    game.entity(agent).remove::<NavTarget>();
    game.play(9);
    assert!(game.place_of(agent).y > 4.0);
    assert_eq!(game.heard(), []);
}

#[test]
fn a_player_slides_along_a_wall() {
    let mut game = Game::on(&hall());
    let player =
        game.spawn((at(2.0, 8.0), person(), NavTarget::Velocity(Vec3::new(2.0, 2.0, 0.0))));
    game.play(8);
    assert_near(game.place_of(player), [8.5, 9.5, 0.0]);
    assert_eq!(game.heard(), []);
}

#[test]
fn with_its_own_physics_only_the_game_moves_it() {
    let mut game = Game::on(&hall());
    let agent = game.spawn((at(2.0, 8.0), person().with_own_physics(), to(18.0, 8.0)));
    game.play(1);
    assert_near(game.place_of(agent), [2.0, 8.0, 0.0]);
    game.watch(9, |game| {
        let step = game.get::<NavState>(agent).velocity() / FRAMES_A_SECOND as f32;
        game.entity(agent).get_mut::<Transform>().unwrap().translation += step;
    });
    assert_near(game.place_of(agent), [18.0, 8.0, 0.0]);
}

#[test]
fn a_shut_door_fails_once_for_those_without_its_key() {
    let mut door = Door::new(Shape::rectangle([9.0, 0.0], [11.0, 3.0]));
    door.keys = 1;
    let mut game = Game::on(&hall().door(door));
    let guest = game.spawn((at(2.0, 8.0), person(), to(18.0, 8.0)));
    let owner = game.spawn((at(2.0, 2.0), person().with_keys(1), to(18.0, 2.0)));
    game.play(6);
    let failure = Failure::NoPath(NoPath::Unreachable);
    assert_eq!(game.heard(), [Heard::Failed(guest, failure), Heard::Arrived(owner)]);
    game.navigation().map_mut().set_door_open(0, true).unwrap();
    game.play(8);
    assert_eq!(game.heard(), [Heard::Arrived(guest)]);
}

#[test]
fn nonsense_is_refused_once_and_can_be_mended() {
    let mut game = Game::on(&hall());
    for (start, agent, target, cause) in [
        (at(2.0, 2.0), NavAgent::new(-7.0, 1.0), to(5.0, 5.0), "radius: -7"),
        (at(2.0, 2.0), NavAgent::new(77.0, 1.0), to(5.0, 5.0), "77 fits nowhere"),
        (at(f32::NAN, 2.0), person(), to(5.0, 5.0), "position:"),
        (at(2.0, 2.0), person(), to(f32::NAN, 5.0), "goal:"),
    ] {
        let agent = game.spawn((start, agent, target));
        game.play(1);
        assert!(matches!(game.heard()[..], [Heard::Failed(_, Failure::Refused(_))]), "{cause}");
        assert_eq!(crate::log::count(&[&format!("entity {agent}"), cause]), 1, "{cause}");
        game.entity(agent).insert((at(2.0, 2.0), person(), to(5.0, 5.0)));
        game.play(3);
        assert_eq!(game.heard(), [Heard::Arrived(agent)]);
        assert_eq!(game.get::<NavState>(agent).status(), Some(MemberState::Arrived));
        game.entity(agent).despawn();
    }
}

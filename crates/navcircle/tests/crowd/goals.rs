//! Each kind of goal, and the states that members report.

use navcircle::{
    Door, Goal, Jump, Level, MemberOptions, MemberState, NavMap, NoPath, Obstacle, Path, Point,
    Shape,
};

use crate::game::{FRAME, Game, long_body, person};
use crate::stage::rooms;

fn hall() -> Level {
    rooms(&[[-20.0, -10.0, 20.0, 10.0]])
}

fn zigzag() -> Level {
    hall().wall([[-6.0, -10.0], [-6.0, 5.0]]).obstacle(Shape::rectangle([4.0, -5.0], [7.0, 10.0]))
}

#[test]
fn alone_it_walks_the_shortest_path_at_full_speed() {
    let mut game = Game::on(&zigzag());
    let length = game.map.path([-15.0, -8.0], [15.0, 8.0], 0.5).unwrap().length();
    let id = game.add([-15.0, -8.0], &person(), [15.0, 8.0]);
    game.run(length / 2.0 - 0.5);
    assert_eq!(game[id].state(), MemberState::Moving);
    game.run(1.2);
    game.assert_arrived(id, [15.0, 8.0]);
}

#[test]
fn many_with_one_goal_each_get_a_route_for_their_own_radius() {
    let level = hall().wall([[0.0, -10.0], [0.0, -0.4]]).wall([[0.0, 0.4], [0.0, 7.0]]);
    let mut game = Game::on(&level);
    for index in 0..80 {
        let at = [-18.0 + f64::from(index / 8) * 1.3, f64::from(index % 8) * 1.3 - 8.0];
        game.add(at, &MemberOptions::new([0.3, 0.5][index as usize % 2], 2.0), [10.0, -3.0]);
    }
    let mut crossed_at = [0.0; 80];
    game.watch(50.0, |crowd| {
        for (member, crossed_at) in crowd.members().zip(&mut crossed_at) {
            *crossed_at = if member.position().x < 0.0 { member.position().y } else { *crossed_at };
        }
    });
    let through_the_gap = |radius: f64| {
        let crossings = game.crowd.members().zip(crossed_at);
        crossings.filter(|(member, y)| member.radius() == radius && y.abs() < 0.4).count()
    };
    assert!(through_the_gap(0.3) > 0 && through_the_gap(0.5) == 0);
    assert!(game.crowd.members().all(|member| member.state() == MemberState::Arrived));
}

#[test]
fn a_goal_out_of_reach_is_reported_and_approached() {
    let mut game = Game::on(&hall().wall([[5.0, -10.0], [5.0, 10.0]]));
    let cut_off = game.add([0.0, 0.0], &person(), [15.0, 0.0]);
    let off_the_floor = game.add([-5.0, 0.0], &person(), [-5.0, 30.0]);
    let by_the_wall = game.add([-9.0, 0.0], &person(), [-9.0, -9.9]);
    game.run(8.0);
    assert_eq!(game[cut_off].state(), MemberState::NoPath(NoPath::Unreachable));
    assert!(game[cut_off].position().distance(Point::new(4.5, 0.0)) < 0.05);
    assert_eq!(game[off_the_floor].state(), MemberState::NoPath(NoPath::GoalBlocked));
    game.assert_arrived(by_the_wall, [-9.0, -9.5]);
}

#[test]
fn it_is_stuck_while_a_player_blocks_the_only_door() {
    let mut game =
        Game::on(&hall().wall([[0.0, -10.0], [0.0, -0.7]]).wall([[0.0, 0.7], [0.0, 10.0]]));
    let player = game.add([0.0, 0.0], &person(), Goal::Velocity(Point::ZERO));
    let id = game.add([-4.0, 0.0], &person(), [6.0, 3.0]);
    game.run(30.0);
    assert_eq!(game[id].state(), MemberState::Stuck);
    assert_eq!(game[player].position(), Point::ZERO);
    game.crowd.remove(player).unwrap();
    game.run(8.0);
    game.assert_arrived(id, [6.0, 3.0]);
}

#[test]
fn it_follows_changes_to_the_level() {
    let mut game = Game::in_hall();
    let walker = game.add([-15.0, 0.0], &person(), [15.0, 0.0]);
    let buried = game.add([0.3, -5.0], &person(), Goal::Stay);
    let snake = game.add([-8.0, -8.0], &long_body(&[1.0; 5]), [15.0, -8.0]);
    game.run(2.0);
    game.map =
        NavMap::bake(&hall().obstacle(Shape::rectangle([-1.0, -10.0], [1.0, 10.0]))).unwrap();
    game.run(10.0);
    assert!(game[buried].position().distance(Point::new(1.5, -5.0)) < 1e-3);
    for id in [walker, snake] {
        assert_eq!(game[id].state(), MemberState::NoPath(NoPath::Unreachable));
    }
    game.map = NavMap::bake(&hall().obstacle(Shape::rectangle([-1.0, -10.0], [1.0, 6.0]))).unwrap();
    game.run(30.0);
    game.assert_arrived(walker, [15.0, 0.0]);
    game.assert_arrived(snake, [15.0, -8.0]);
}

#[test]
fn only_those_with_the_key_pass_a_shut_door_until_it_opens() {
    let mut door = Door::new(Obstacle::Wall(vec![Point::new(0.0, -10.0), Point::new(0.0, 10.0)]));
    (door.keys, door.open) = (1, false);
    let (mut game, mut warden) = (Game::on(&hall().door(door)), person());
    warden.keys = 1;
    let ids =
        [game.add([-5.0, 3.0], &warden, [5.0, 3.0]), game.add([-5.0, 0.0], &person(), [5.0, 0.0])];
    (0..240).for_each(|_| game.crowd.step(&game.map, FRAME).unwrap());
    game.assert_arrived(ids[0], [5.0, 3.0]);
    assert!(game[ids[1]].position().x < -0.49);
    game.map.set_door_open(0, true).unwrap();
    game.run(4.0);
    game.assert_arrived(ids[1], [5.0, 0.0]);
}

#[test]
fn a_crowd_takes_a_teleporter_without_landing_on_each_other() {
    let islands = rooms(&[[-20.0, -10.0, -2.0, 10.0], [2.0, -10.0, 20.0, 10.0]]);
    let mut game = Game::on(&islands.jump(Jump::new([-4.0, 0.0], [5.0, 0.0])));
    game.add([5.0, 0.0], &person(), Goal::Velocity(Point::ZERO));
    let snake = game.add([-8.0, 9.0], &long_body(&[1.0; 3]), [10.0, 9.0]);
    let places = (0..30).map(|index| {
        Point::new(f64::from(index / 6) * 1.5 - 18.0, f64::from(index % 6) * 1.5 - 4.0)
    });
    let ids: Vec<_> = places.map(|at| (game.add(at, &person(), -at), -at)).collect();
    game.run(60.0);
    ids.into_iter().for_each(|(id, goal)| game.assert_arrived(id, goal));
    game.assert_arrived(snake, [10.0, 9.0]);
}

fn islands_with_a_ladder() -> Game {
    let islands = rooms(&[[-20.0, -10.0, -2.0, 10.0], [2.0, -10.0, 20.0, 10.0]]);
    let ladder = Jump::wide([[-4.0, -1.0], [-4.0, 1.0]], [[5.0, -1.0], [5.0, 1.0]]);
    Game::on(&islands.jump(Jump::new([19.0, 9.0], [-19.0, 9.0])).jump(ladder))
}

#[test]
fn a_member_tells_of_the_jump_that_it_takes() {
    for (options, steps) in [(person(), 1..2), (long_body(&[1.0; 3]), 100..400)] {
        let mut game = islands_with_a_ladder();
        let id = game.add([-12.0, 0.3], &options, [12.0, 0.3]);
        let told = Vec::from_iter((0..1500).filter_map(|_| {
            game.run(FRAME);
            game[id].jump()
        }));
        assert!(steps.contains(&told.len()) && told.iter().all(|&jump| jump == 1), "{told:?}");
        game.assert_arrived(id, [12.0, 0.3]);
        assert!(game.crowd.end_jump(id).unwrap_err().to_string().contains("no jump"));
    }
}

#[test]
fn the_game_keeps_a_member_on_a_jump_through_edits_orders_and_saving() {
    for mut options in [person(), long_body(&[1.0; 3])] {
        options.manual_jumps = true;
        let mut game = islands_with_a_ladder();
        let id = game.add([-12.0, 0.0], &options, [12.0, 0.0]);
        game.run(8.0);
        let at = game[id].position();
        game.map.add_obstacle(Shape::rectangle([9.0, -1.0], [10.0, 1.0])).unwrap();
        game.crowd.set_goal(id, [12.0, 6.0]).unwrap();
        game.crowd = navcircle::Crowd::from_bytes(&game.crowd.to_bytes()).unwrap();
        game.run(20.0);
        assert_eq!((game[id].jump(), game[id].position()), (Some(1), at));
        assert_eq!(game[id].state(), MemberState::Moving);
        game.crowd.end_jump(id).unwrap();
        game.run(FRAME);
        assert!(game[id].jump().is_none() && game[id].position().x > 4.0);
        game.run(15.0);
        game.assert_arrived(id, [12.0, 6.0]);
    }
}

#[test]
fn a_queue_climbs_a_ladder_that_takes_a_second_each() {
    let (mut game, mut climber) = (islands_with_a_ladder(), person());
    climber.manual_jumps = true;
    let places =
        (0..12).map(|at| Point::new(f64::from(at / 4) * 1.5 - 12.0, f64::from(at % 4) * 1.5));
    let ids = Vec::from_iter(places.map(|at| (game.add(at, &climber, -at), -at)));
    for _ in 0..45 {
        game.run(1.0);
        for &(id, _) in &ids {
            game[id].jump().inspect(|_| game.crowd.end_jump(id).unwrap());
        }
    }
    ids.into_iter().for_each(|(id, goal)| game.assert_arrived(id, goal));
}

#[test]
fn archers_shoot_across_a_river_from_their_own_bank() {
    let mut game = Game::on(&hall().see_through(Shape::rectangle([-2.0, -10.0], [2.0, 8.0])));
    let target = navcircle::Target::Point(Point::new(4.0, -8.0));
    let goal = Goal::InRange { target, distance: 8.0, needs_sight: true };
    let archers = [-9.0, -7.5, -6.0].map(|y| game.add([-12.0, y], &person(), goal.clone()));
    game.run(7.0);
    game.assert_all_arrived();
    assert!(game.positions(&archers).iter().all(|at| at.x < -2.0 && at.y < 0.0));
}

#[test]
fn a_dragon_reaches_a_player_who_hugs_a_wall() {
    let mut game = Game::on(&zigzag());
    let player =
        game.add([8.0, -9.7], &MemberOptions::new(0.3, 1.0), Goal::Velocity(Point::new(1.0, -1.0)));
    let dragon = game.add(
        [-15.0, -5.0],
        &MemberOptions::new(2.0, 2.5),
        Goal::Chase { member: player, distance: 0.2 },
    );
    game.run(40.0);
    assert!(
        game[player].position().distance(Point::new(19.7, -9.7)) < 1e-3,
        "it slides into the corner"
    );
    assert!(game[dragon].position().distance(game[player].position()) < 2.0 + 0.3 + 0.2 + 0.5);
    assert_eq!(game[dragon].state(), MemberState::Arrived);
}

#[test]
fn a_target_behind_a_wall_is_not_reached_through_it() {
    let mut game = Game::on(&zigzag());
    let id = game.add(
        [-7.0, -5.0],
        &person(),
        Goal::Near { point: Point::new(-5.0, -5.0), distance: 3.0 },
    );
    game.run(15.0);
    assert!(game[id].position().x > -6.0 && game[id].state() == MemberState::Arrived);
}

#[test]
fn chasing_a_moving_point_gives_no_jolt() {
    let mut game = Game::on(&zigzag());
    let target = |time: f64| Point::new(14.0, 0.0) + Point::from_angle(0.3 * time) * 5.0;
    let id = game.add([-15.0, -8.0], &person(), Goal::Stay);
    let (map, mut time, mut velocity) = (game.map.clone(), 0.0, Point::ZERO);
    game.watch(45.0, |crowd| {
        time += FRAME;
        crowd.set_goal(id, Goal::Near { point: target(time), distance: 0.5 }).unwrap();
        let now = crowd.member(id).unwrap().velocity();
        let in_the_open = map.clearance(crowd.member(id).unwrap().position()) > 1.0;
        if (1.0..20.0).contains(&time) && in_the_open {
            assert!(
                now.length() > 1.95 && now.distance(velocity) < 0.1,
                "{velocity} to {now} at {time}"
            );
        }
        velocity = now;
    });
    assert!(game[id].position().distance(target(time)) < 1.5);
}

#[test]
fn a_pack_surrounds_its_quarry_and_rests_until_that_moves() {
    let mut game = Game::in_hall();
    let player = game.add([5.0, 0.0], &person(), Goal::Velocity(Point::ZERO));
    for index in 0..40 {
        let at = [-18.0 + f64::from(index / 8) * 1.3, f64::from(index % 8) * 1.3 - 8.0];
        game.add(at, &person(), Goal::Chase { member: player, distance: 0.3 });
    }
    for spot in [[5.0, 0.0], [-12.0, 3.0]] {
        game.crowd.place(&game.map, player, spot).unwrap();
        game.run(40.0);
        for chaser in game.crowd.members().skip(1) {
            assert!(
                chaser.velocity().length() < 1e-6 && chaser.position().distance(spot.into()) < 9.0,
                "{} {} {:?}",
                chaser.position(),
                chaser.velocity(),
                chaser.state()
            );
        }
    }
}

#[test]
fn it_follows_a_given_path_past_someone_on_it() {
    let corners = [[-10.0, -5.0], [10.0, -5.0], [10.0, 5.0], [-10.0, 5.0], [-10.0, -5.0]];
    for links in [&[][..], &[1.0; 4]] {
        let mut game = Game::in_hall();
        let id =
            game.add([-12.0, -5.0], &long_body(links), Goal::Path(Path::through(corners).unwrap()));
        game.add([0.0, 5.0], &person(), Goal::Velocity(Point::ZERO));
        let mut passed = 0;
        game.watch(40.0, |crowd| {
            let at = crowd.member(id).unwrap().position();
            passed += usize::from(
                corners.get(passed).is_some_and(|&corner| at.distance(corner.into()) < 0.8),
            );
        });
        assert_eq!(passed, corners.len());
        game.assert_arrived(id, corners[4]);
    }
}

#[test]
fn a_given_path_through_a_wall_is_joined_beyond_it() {
    let mut game = Game::on(&zigzag());
    let path = Path::through([[-10.0, 0.0], [0.0, 0.0], [5.5, 0.0], [12.0, 0.0]]).unwrap();
    let id = game.add([-12.0, 0.0], &person(), Goal::Path(path));
    game.run(30.0);
    game.assert_arrived(id, [12.0, 0.0]);
}

#[test]
fn a_player_walks_through_a_crowd_that_cannot_push_it() {
    let mut game = Game::in_hall();
    let player = game.add([-8.0, 0.0], &person(), Goal::Velocity(Point::new(1.0, 0.0)));
    for index in 0..40 {
        let at = Point::new(f64::from(index / 8) * 1.3, f64::from(index % 8) * 1.3 - 4.0);
        game.add(at, &person(), at - Point::new(18.0, 0.0));
    }
    game.watch(16.0, |crowd| assert!(crowd.member(player).unwrap().velocity().x >= 0.0));
    assert!(
        game[player].position().distance(Point::new(8.0, 0.0)) < 1.0,
        "{}",
        game[player].position()
    );
}

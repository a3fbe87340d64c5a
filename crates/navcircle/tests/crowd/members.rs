//! What each of a member's options does, and members that come and go.

use navcircle::{Error, Goal, MemberOptions, Point, Shape};

use crate::game::{FRAME, Game, person};
use crate::judge::worst_overlap;
use crate::stage::rooms;

#[test]
fn acceleration_limits_starting_and_stopping() {
    let (mut game, mut heavy) = (Game::in_hall(), person());
    heavy.acceleration = Some(0.5);
    let id = game.add([-10.0, 0.0], &heavy, [10.0, 0.0]);
    let mut velocity = Point::ZERO;
    game.watch(15.0, |crowd| {
        let member = crowd.member(id).unwrap();
        assert!(
            member.velocity().distance(velocity) <= 0.5 * FRAME + 1e-12
                && member.position().x < 10.02
        );
        velocity = member.velocity();
    });
    game.assert_arrived(id, [10.0, 0.0]);
}

#[test]
fn a_turn_rate_limits_the_heading_and_it_still_arrives() {
    for goal in [[-6.0, 1.0], [0.0, 0.8], [3.0, -4.0]] {
        let (mut game, mut tank) = (Game::in_hall(), person());
        (tank.turn_rate, tank.heading) = (Some(0.8), Some(Point::new(1.0, 0.0)));
        let id = game.add([0.0, 0.0], &tank, goal);
        let mut heading = Point::new(1.0, 0.0);
        game.watch(12.0, |crowd| {
            let member = crowd.member(id).unwrap();
            assert!(member.heading().distance(heading) <= 0.8 * FRAME + 1e-12);
            assert!(
                member.velocity().cross(member.heading()).abs() < 0.05 * tank.speed,
                "it walks the way it faces"
            );
            heading = member.heading();
        });
        game.assert_arrived(id, goal);
    }
}

#[test]
fn the_lower_priority_backs_out_of_a_corridor() {
    let level = rooms(&[[-15.0, -5.0, -5.0, 5.0], [-5.0, -0.6, 5.0, 0.6], [5.0, -5.0, 15.0, 5.0]]);
    let (mut game, mut king) = (Game::on(&level), person());
    king.priority = 1;
    // All else favors the other: it is nearly through, and nearly at its goal.
    let other = game.add([-3.0, 0.0], &person(), [-6.5, 2.0]);
    let king = game.add([-4.8, 0.0], &king, [13.0, 0.0]);
    game.watch(12.0, |crowd| assert!(crowd.member(king).unwrap().velocity().x >= -1e-3));
    game.assert_arrived(king, [13.0, 0.0]);
    game.run(8.0);
    game.assert_arrived(other, [-6.5, 2.0]);
}

#[test]
fn groups_say_who_avoids_whom() {
    let straying = |first_avoids: u32, second_avoids: u32| {
        let (mut game, mut first, mut second) = (Game::in_hall(), person(), person());
        (first.groups, first.avoids, second.groups, second.avoids) =
            (1, first_avoids, 2, second_avoids);
        let ids =
            [game.add([-5.0, 0.0], &first, [5.0, 0.0]), game.add([5.0, 0.0], &second, [-5.0, 0.0])];
        let mut strayed = [false; 2];
        game.watch(8.0, |crowd| {
            strayed =
                [0, 1].map(|at| strayed[at] || crowd.member(ids[at]).unwrap().position().y != 0.0);
            assert!(first_avoids & 2 == 0 || worst_overlap(crowd) < 0.1);
        });
        game.assert_arrived(ids[0], [5.0, 0.0]);
        strayed
    };
    assert_eq!(straying(1, 2), [false, false]);
    assert_eq!(straying(2, 0), [true, false]);
    assert_eq!(straying(2, 1), [true, true]);
}

#[test]
fn a_swamp_slows_those_in_it_until_it_is_drained() {
    let mut game = Game::in_hall();
    let shape = Shape::rectangle([-6.0, -9.0], [6.0, 9.0]).hole([
        [-2.0, -1.0],
        [2.0, -1.0],
        [2.0, 1.0],
        [-2.0, 1.0],
    ]);
    let swamp = game.crowd.add_region(shape, 0.25).unwrap();
    let id = game.add([-10.0, 0.0], &person(), [18.0, 0.0]);
    game.run(1.0);
    game.watch(15.0, |crowd| {
        let (x, speed) =
            (crowd.member(id).unwrap().position().x.abs(), crowd.member(id).unwrap().velocity().x);
        let expected = if (2.0..6.0).contains(&x) { 0.5 } else { 2.0 };
        assert!(
            (speed - expected).abs() < 1e-9 || (x - 2.0).abs() < 0.3 || (x - 6.0).abs() < 0.3,
            "{speed} at {x}"
        );
    });
    assert!((2.5..5.0).contains(&game[id].position().x));
    game.crowd.remove_region(swamp).unwrap();
    game.run(0.3);
    assert!(game[id].velocity().x > 1.99);
    assert_eq!(game.crowd.remove_region(swamp), Err(Error::StaleHandle));
}

#[test]
fn the_games_own_physics_can_do_the_moving() {
    let (mut game, mut puppet) = (Game::in_hall(), person());
    puppet.own_physics = true;
    let id = game.add([-5.0, 0.0], &puppet, [5.0, 0.0]);
    game.add([5.0, 0.0], &person(), [-5.0, 0.0]);
    for _ in 0..300 {
        let before = game[id].position();
        game.run(FRAME);
        assert_eq!(game[id].position(), before);
        let moved = before + game[id].velocity() * (0.9 * FRAME);
        game.crowd.place(&game.map, id, moved).unwrap();
    }
    game.assert_arrived(id, [5.0, 0.0]);
}

#[test]
fn one_that_grows_leaves_the_wall_and_takes_another_way() {
    let level = rooms(&[[-20.0, -10.0, 20.0, 10.0]]).wall([[0.0, -8.5], [0.0, 5.0]]);
    let mut game = Game::on(&level);
    let id = game.add([-9.0, -9.5], &person(), [9.0, -8.0]);
    game.run(1.0);
    game.crowd.set_options(&game.map, id, &MemberOptions::new(1.5, 4.0)).unwrap();
    game.run(12.0);
    game.assert_arrived(id, [9.0, -8.0]);
}

#[test]
fn those_added_in_a_wall_or_in_a_heap_get_out() {
    let mut game = Game::on(
        &rooms(&[[-20.0, -10.0, 20.0, 10.0]]).obstacle(Shape::rectangle([5.0, -3.0], [9.0, 3.0])),
    );
    let walled_in = game.add([8.0, 0.0], &person(), Goal::Stay);
    assert!(game[walled_in].position().distance(Point::new(9.5, 0.0)) < 1e-4);
    for index in 0..120 {
        game.add([[-5.0, 0.0], [-19.5, -9.5]][index % 2], &person(), Goal::Stay);
    }
    game.watch(20.0, |_| {});
    assert!(worst_overlap(&game.crowd) < 0.1, "{}", worst_overlap(&game.crowd));
}

#[test]
fn members_come_and_go_and_old_ids_stay_dead() {
    let (mut game, mut random) = (Game::in_hall(), fastrand::Rng::with_seed(3));
    let (mut alive, mut dead) = (Vec::new(), Vec::new());
    for tag in 0..400 {
        let mut options = person();
        options.keys = tag;
        let mut anywhere = || [random.f64() * 38.0 - 19.0, random.f64() * 18.0 - 9.0];
        alive.push((game.add(anywhere(), &options, anywhere()), tag));
        if random.u8(..5) < 3 {
            dead.push(alive.swap_remove(random.usize(..alive.len())).0);
            game.crowd.remove(dead[dead.len() - 1]).unwrap();
        }
        game.watch(FRAME, |_| {});
        assert!(
            alive.iter().all(|&(id, tag)| game[id].options().keys == tag && game[id].id() == id)
        );
        assert!(dead.iter().all(|&id| game.crowd.member(id).is_none()));
        assert_eq!([game.crowd.len(), game.crowd.members().count()], [alive.len(); 2]);
    }
}

#[test]
fn against_traffic_everyone_keeps_right() {
    let mut game = Game::on(&rooms(&[[-45.0, -2.5, 45.0, 2.5]]));
    for index in 0..24 {
        let at = Point::new(12.0 + f64::from(index / 2) * 2.5, f64::from(index % 2) * 2.0 - 1.0);
        game.add(at, &person(), Point::new(at.x - 52.0, at.y));
        game.add(-at, &person(), Point::new(52.0 - at.x, -at.y));
    }
    game.run(13.0);
    let on_the_right = game
        .crowd
        .members()
        .filter(|member| member.position().y * member.velocity().x < 0.0)
        .count();
    assert!(on_the_right >= 40, "only {on_the_right}");
}

//! Where members come to rest, and the states that they report on the way.

use navcircle::{Goal, Jump, MemberOptions, MemberState, NoPath, Point, Shape, Target};

use crate::game::{FRAME, Game, field, person};
use crate::stage::rooms;

fn in_range(target: Target, distance: f64, needs_sight: bool) -> Goal {
    Goal::InRange { target, distance, needs_sight }
}

#[test]
fn attackers_surround_a_giant_for_as_many_as_fit() {
    for (count, size, least) in [(16, 3.0, 16), (21, 3.0, 21), (6, 0.5, 6), (30, 1.0, 10)] {
        let mut game = Game::on(&field());
        let giant = game.add([10.0, 0.0], &MemberOptions::new(size, 2.0), Goal::Hold);
        let ids = game.add_ranks(count, -10.0, Goal::Chase { member: giant, distance: 0.3 });
        game.run(32.0);
        let gap = |id| game[id].position().distance(game[giant].position()) - size - 0.5;
        assert!(
            ids.iter().filter(|&&id| gap(id) <= 0.35).count() >= least,
            "{:.2?}",
            ids.iter().map(|&id| gap(id)).collect::<Vec<_>>()
        );
        assert!(
            ids.iter().all(|&id| (game[id].state() == MemberState::Arrived) == (gap(id) < 0.43))
        );
    }
}

#[test]
fn one_who_waits_takes_the_place_of_one_who_falls() {
    let mut game = Game::on(&field());
    let target = game.add([5.0, 0.0], &person(), Goal::Hold);
    let ids = game.add_ranks(12, -5.0, Goal::Chase { member: target, distance: 0.2 });
    game.run(20.0);
    let (fallen, waiting): (Vec<_>, Vec<_>) =
        ids.iter().partition(|&&id| game[id].state() == MemberState::Arrived);
    assert!(fallen.len() >= 6);
    fallen.into_iter().for_each(|id| game.crowd.remove(id).unwrap());
    game.run(12.0);
    assert!(game.positions(&waiting).iter().all(|at| at.distance(game[target].position()) < 1.33));
}

#[test]
fn archers_spread_along_their_range_on_their_own_side() {
    let mut game = Game::on(&field());
    let target = Point::new(15.0, 0.0);
    let ids = game.add_ranks(16, -15.0, Goal::Near { point: target, distance: 10.0 });
    game.run(22.0);
    game.assert_all_arrived();
    for at in game.positions(&ids) {
        assert!((8.0..10.63).contains(&at.distance(target)) && at.x < 10.0, "{at}");
    }
}

#[test]
fn each_worker_stops_at_its_own_side_of_a_building() {
    let building = Shape::rectangle([-3.0, -3.0], [3.0, 3.0]);
    let goals = [
        Goal::Near { point: Point::ZERO, distance: 4.0 },
        in_range(Target::Shape(building.clone()), 1.0, true),
    ];
    for goal in goals {
        let mut game = Game::on(&field().obstacle(building.clone()));
        let starts = [[-10.0, 0.0], [10.0, 0.0], [0.0, 10.0], [0.0, -10.0]].map(Point::from);
        let ids = starts.map(|at| game.add(at, &person(), goal.clone()));
        game.run(5.0);
        game.assert_all_arrived();
        for (id, start) in ids.into_iter().zip(starts) {
            assert!((5.4..5.8).contains(&game[id].position().distance(start)), "{:?}", game[id]);
        }
    }
}

#[test]
fn only_one_who_needs_sight_goes_round_a_wall() {
    let mut game = Game::on(&field().wall([[0.0, -6.0], [0.0, 6.0]]));
    let target = Target::Point(Point::new(2.0, 0.0));
    let archer = game.add([-9.0, 1.0], &person(), in_range(target.clone(), 6.0, true));
    let mortar = game.add([-9.0, -1.0], &person(), in_range(target, 6.0, false));
    game.run(12.0);
    game.assert_all_arrived();
    assert!(game[archer].position().y.abs() > 5.0 && game[mortar].position().x < -1.0);
}

#[test]
fn a_target_that_cannot_be_seen_from_anywhere_is_not_reached() {
    let mut game = Game::on(&field().wall([[0.0, -30.0], [0.0, 30.0]]));
    let id =
        game.add([-9.0, 1.0], &person(), Goal::Near { point: Point::new(1.0, 0.0), distance: 6.0 });
    game.run(8.0);
    assert_eq!(game[id].state(), MemberState::NoPath(NoPath::Unreachable));
}

#[test]
fn followers_match_their_leaders_pace() {
    for (count, distance, by_point) in
        [(1, 1.0, false), (1, 0.0, false), (1, 1.0, true), (4, 1.5, false)]
    {
        let mut game = Game::on(&field());
        let leader = game.add([-30.0, 0.0], &person(), Goal::Velocity(Point::new(1.0, 0.0)));
        let pets = game.add_ranks(count, -35.0, Goal::Chase { member: leader, distance });
        let mut time = 0.0;
        game.watch(30.0, |crowd| {
            time += FRAME;
            let point = crowd.member(leader).unwrap().position();
            for &pet in &pets {
                if by_point {
                    crowd.set_goal(pet, Goal::Near { point, distance }).unwrap();
                }
                let pet = crowd.member(pet).unwrap();
                let keeps_pace = (0.8..1.2).contains(&pet.velocity().length());
                assert!(
                    time < 12.0 || keeps_pace && pet.state() == MemberState::Arrived,
                    "{pet:?}"
                );
            }
        });
    }
}

#[test]
fn a_gathering_just_past_a_door_leaves_it_free() {
    for (count, half_width, x) in [(20, 0.8, 2.0), (20, 0.8, 1.0), (32, 1.5, 2.5)] {
        let door = [-1.0, -half_width, 0.0, half_width];
        let mut game =
            Game::on(&rooms(&[[-16.0, -6.0, -1.0, 6.0], door, [0.0, -15.0, 20.0, 15.0]]));
        let ids = game.add_ranks(count, -3.8, [x, 0.0]);
        game.run(45.0);
        game.assert_all_arrived();
        for &id in &ids {
            let at = game[id].position();
            assert!(at.x > 0.0 && at.length() < 10.0, "{:?}", game[id]);
        }
    }
}

#[test]
fn a_gathering_keeps_off_the_exit_of_a_jump() {
    let islands = rooms(&[[-20.0, -10.0, -2.0, 10.0], [2.0, -10.0, 20.0, 10.0]]);
    let mut game = Game::on(&islands.jump(Jump::new([-4.0, 0.0], [9.0, 0.0])));
    let ids = game.add_ranks(24, -8.0, [10.0, 0.0]);
    game.run(45.0);
    game.assert_all_arrived();
    assert!(
        game.positions(&ids).iter().all(|at| at.x > 2.0 && at.distance(Point::new(9.0, 0.0)) > 1.0)
    );
}

#[test]
fn a_goal_that_somebody_stands_on_ends_at_the_near_rim() {
    for (size, goal) in [(0.5, Goal::Hold), (3.0, Goal::Hold), (0.5, Goal::Stay), (3.0, Goal::Stay)]
    {
        let mut game = Game::on(&field());
        let standing = game.add([0.0, 0.0], &MemberOptions::new(size, 2.0), goal);
        let id = game.add([-10.0, 0.0], &person(), [0.0, 0.0]);
        game.run(8.0);
        game.assert_all_arrived();
        assert!(game[id].position().distance(Point::new(-size - 0.5, 0.0)) < 0.3, "{:?}", game[id]);
        game.crowd.remove(standing).unwrap();
        game.run(3.0);
        game.assert_arrived(id, [0.0, 0.0]);
    }
}

#[test]
fn one_who_is_sent_to_and_fro_or_chases_in_vain_is_never_stuck() {
    let mut game = Game::on(&rooms(&[[-30.0, -10.0, 200.0, 10.0]]));
    let near =
        |leg: usize| Goal::Near { point: Point::new([-12.0, 12.0][leg % 2], 0.0), distance: 1.5 };
    let worker = game.add([0.0, 0.0], &person(), near(0));
    let hare = game.add([0.0, 8.0], &person(), Goal::Velocity(Point::new(2.0, 0.0)));
    game.add([-9.0, 8.0], &person(), Goal::Chase { member: hare, distance: 0.0 });
    let mut legs = 0;
    game.watch(80.0, |crowd| {
        assert!(crowd.members().all(|member| member.state() != MemberState::Stuck));
        if crowd.member(worker).unwrap().state() == MemberState::Arrived {
            legs += 1;
            crowd.set_goal(worker, near(legs)).unwrap();
        }
    });
    assert!(legs >= 7);
}

#[test]
fn each_of_a_gathering_changes_its_state_once_even_if_someone_walks_through() {
    let mut game = Game::on(&field());
    let ids = game.add_ranks(40, -10.0, [10.0, 0.0]);
    let mut changed = Vec::new();
    game.watch(25.0, |crowd| changed.extend(crowd.changed().map(|member| member.id())));
    let passer = game.add([10.0, -12.0], &person(), [10.0, 12.0]);
    game.watch(25.0, |crowd| changed.extend(crowd.changed().map(|member| member.id())));
    game.assert_all_arrived();
    changed.sort();
    assert_eq!(changed, [&ids[..], &[passer]].concat());
}

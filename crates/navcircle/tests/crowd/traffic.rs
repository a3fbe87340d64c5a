//! Bodies that back up, pass, take turns, and do what discs do.

use navcircle::{Crowd, Goal, Jump, MemberState, NoPath, Path, Point, Pose, Shape, Vehicle};

use crate::game::{FRAME, Game, long_body, person};
use crate::judge::{Walls, worst_overlap};
use crate::road::{facing, jointed, vehicle};
use crate::stage::rooms;

const EAST: [f64; 2] = [1.0, 0.0];
const WEST: [f64; 2] = [-1.0, 0.0];

fn snake() -> navcircle::MemberOptions {
    jointed(0.4, 3.0, &[1.0; 10])
}

fn bus() -> navcircle::MemberOptions {
    jointed(1.25, 5.0, &[6.0, 6.0])
}

#[test]
fn a_train_backs_out_of_a_tunnel() {
    let mut game = Game::on(&rooms(&[[-60.0, -1.0, 60.0, 1.0]]));
    let train = game.add([0.0, 0.0], &jointed(0.4, 3.0, &[1.0, 6.0, 1.0]), [20.0, 0.0]);
    game.drive(10.0);
    for (to, seconds) in [([-30.0, 0.0], 18.0), ([-33.0, 0.3], 6.0), ([5.0, -0.2], 15.0)] {
        game.crowd.set_goal(train, to).unwrap();
        game.assert_all_get_there(&[(train, to)], seconds);
    }
    game.crowd.set_goal(train, [-59.0, 0.0]).unwrap();
    game.drive(30.0);
    assert!(
        game[train].joints()[3].x < -57.0 && matches!(game[train].state(), MemberState::NoPath(_))
    );
}

#[test]
fn it_backs_round_corners_and_turns_where_there_is_room() {
    let level = rooms(&[
        [-30.0, -15.0, 0.0, 15.0],
        [0.0, 0.0, 20.0, 1.9],
        [18.1, 0.0, 20.0, 14.0],
        [8.0, 12.1, 20.0, 14.0],
    ]);
    for forgets in [false, true] {
        let mut game = Game::on(&level);
        let id = game.add([-10.0, 0.0], &snake(), [9.0, 13.0]);
        game.assert_all_get_there(&[(id, [9.0, 13.0])], 20.0);
        if forgets {
            game.map.add_obstacle(Shape::rectangle([-29.0, -14.0], [-28.0, -13.0])).unwrap();
        }
        game.crowd.set_goal(id, [-25.0, 10.0]).unwrap();
        game.assert_all_get_there(&[(id, [-25.0, 10.0])], 32.0);
        assert!(game[id].heading().x < 0.0, "it came in reverse");
    }
}

#[test]
fn a_stiff_body_keeps_its_hinges() {
    let mut game = Game::on(&rooms(&[[-25.0, -20.0, 25.0, 20.0]]).wall([[0.0, -20.0], [0.0, 4.0]]));
    let mut stiff = jointed(0.4, 4.0, &[1.0, 2.0, 1.5, 1.5]);
    stiff.hinge_limit = Some(0.4);
    let id = game.add([-3.0, -8.0], &stiff, Goal::Stay);
    for to in [[3.0, -8.0], [6.0, 0.0], [-20.0, 15.0]] {
        game.crowd.set_goal(id, to).unwrap();
        game.assert_all_get_there(&[(id, to)], 25.0);
    }
}

#[test]
fn buses_keep_to_their_lanes() {
    let mut game = Game::on(&rooms(&[[0.0, 0.0, 80.0, 7.0]]));
    let ids = [([15.0, 1.75], [70.0, 1.75]), ([65.0, 5.25], [10.0, 5.25])]
        .map(|(from, to)| game.add(from, &bus(), to));
    game.drive_until(11.5, |game| {
        assert!(
            (game[ids[0]].position().y - 1.75).abs() + (game[ids[1]].position().y - 5.25).abs()
                < 1e-6
        );
        false
    });
    game.assert_arrived(ids[0], [70.0, 1.75]);
    game.assert_arrived(ids[1], [10.0, 5.25]);
}

#[test]
fn two_that_meet_pass_wherever_both_fit() {
    let lorry = vehicle(1.25, 6.0, &[3.0, 7.0]);
    for (first, second) in
        [(bus(), bus()), (bus(), snake()), (lorry.clone(), bus()), (lorry.clone(), lorry)]
    {
        for spare in [4.0, 2.0, 0.8] {
            let width = 2.0 * (first.radius + second.radius) + spare;
            let mut game = Game::on(&rooms(&[[0.0, -width / 2.0, 130.0, width / 2.0]]));
            let trips = [
                (game.add([18.0, 0.0], &first, [115.0, 0.0]), [115.0, 0.0]),
                (game.add([112.0, 0.0], &second, [15.0, 0.0]), [15.0, 0.0]),
            ];
            println!("{:?} and {:?} with {spare} to spare", first.links, second.links);
            game.assert_all_get_there(&trips, 1.4 * 97.0 / first.speed.min(second.speed));
        }
    }
}

#[test]
fn a_fast_one_overtakes_a_slow_one() {
    for fast in [snake(), vehicle(0.5, 2.0, &[1.5])] {
        let mut game = Game::on(&rooms(&[[0.0, -3.0, 130.0, 3.0]]));
        game.add([25.0, 0.0], &jointed(0.5, 0.8, &[2.0, 2.0]), [125.0, 0.0]);
        let id = game.add([11.0, 0.0], &fast, [110.0, 0.0]);
        game.assert_all_get_there(&[(id, [110.0, 0.0])], 42.0);
    }
}

#[test]
fn they_take_turns_in_a_passage_for_one() {
    for (length, count) in [(2.0, 1), (12.0, 1), (40.0, 1), (12.0, 3)] {
        let mut game = Game::on(&rooms(&[
            [-30.0, -12.0, 0.0, 12.0],
            [0.0, -0.7, length, 0.7],
            [length, -12.0, length + 30.0, 12.0],
        ]));
        let mut trips = Vec::new();
        for y in [0.0, 5.0, -5.0].into_iter().take(count) {
            let (left, right) = (-12.0, length + 12.0);
            trips.push((game.add([left, y], &snake(), [right + 12.0, y]), [right + 12.0, y]));
            trips.push((game.add([right, y], &snake(), [left - 12.0, y]), [left - 12.0, y]));
        }
        let alone = (length + 40.0) / 3.0;
        println!("{count} a side through {length}");
        game.assert_all_get_there(&trips, alone * (1.5 + count as f64));
    }
}

#[test]
fn four_get_over_a_crossing() {
    let mut game = Game::on(&rooms(&[[-40.0, -2.5, 40.0, 2.5], [-2.5, -40.0, 2.5, 40.0]]));
    let trips = [0.0, 1.0, 2.0, 3.0].map(|quarter: f64| {
        let turned = |point: [f64; 2]| {
            <[f64; 2]>::from(Point::from(point).rotated(quarter * std::f64::consts::FRAC_PI_2))
        };
        (game.add(turned([-15.0, -1.2]), &snake(), turned([30.0, -1.2])), turned([30.0, -1.2]))
    });
    game.assert_all_get_there(&trips, 32.0);
}

#[test]
fn two_that_set_out_from_one_place_both_arrive() {
    for wait in [0.0, 0.2, 0.5, 0.8, 1.1, 1.5] {
        let mut game = Game::on(&rooms(&[
            [-8.0, -8.0, 8.0, 8.0],
            [8.0, -1.6, 20.0, 1.6],
            [20.0, -15.0, 50.0, 15.0],
        ]));
        let first = game.add([0.0, 0.0], &snake(), [42.0, 8.0]);
        game.drive(wait);
        let second = game.add([0.0, 0.0], &jointed(0.7, 3.0, &[3.0, 3.0]), [42.0, -8.0]);
        assert_eq!(worst_overlap(&game.crowd), 0.0);
        game.assert_all_get_there(&[(first, [42.0, 8.0]), (second, [42.0, -8.0])], 30.0);
    }
}

#[test]
fn one_that_has_no_room_among_the_others_is_refused() {
    let mut game = Game::on(&rooms(&[[0.0, 0.0, 14.0, 1.2]]));
    game.add([13.0, 0.6], &snake(), Goal::Stay);
    let refusal = game.crowd.add(&game.map, [5.0, 0.6], &snake(), Goal::Stay).unwrap_err();
    assert!(refusal.to_string().contains("other members leave no room"), "{refusal}");
}

#[test]
fn one_that_is_parked_in_a_door_makes_room_and_one_that_holds_is_gone_round() {
    let level =
        rooms(&[[-30.0, -15.0, 0.0, 15.0], [0.0, -0.7, 2.0, 0.7], [2.0, -15.0, 30.0, 15.0]]);
    for passer in [snake(), person()] {
        let mut game = Game::on(&level);
        let parked = game.add([-8.0, 0.0], &snake(), [6.0, 0.0]);
        game.drive(6.0);
        let id = game.add([-14.0, 5.0], &passer, [20.0, 5.0]);
        game.assert_all_get_there(&[(id, [20.0, 5.0]), (parked, [6.0, 0.0])], 60.0);
    }
    let mut game = Game::on(&level.floor(Shape::rectangle([0.0, 11.0], [2.0, 13.0])));
    let holder = game.add([6.0, 0.0], &facing(snake(), EAST), Goal::Hold);
    let id = game.add([-14.0, -5.0], &snake(), [20.0, -5.0]);
    game.assert_all_get_there(&[(id, [20.0, -5.0]), (holder, [6.0, 0.0])], 40.0);
}

#[test]
fn under_a_crate_it_is_laid_out_again_or_says_that_it_has_no_room() {
    let mut game = Game::on(&rooms(&[[0.0, 0.0, 20.0, 1.5]]));
    let id = game.add([19.0, 0.75], &facing(jointed(0.4, 2.0, &[2.0, 2.0]), EAST), Goal::Stay);
    game.map.add_obstacle(Shape::rectangle([16.0, 0.0], [18.0, 1.5])).unwrap();
    game.crowd.step(&game.map, FRAME).unwrap();
    Walls::of(&game.map).assert_clear(game[id].joints(), 0.4);

    let rubble = game.map.add_obstacle(Shape::rectangle([0.0, 0.0], [13.0, 1.5])).unwrap();
    game.crowd.step(&game.map, FRAME).unwrap();
    assert_eq!(game[id].state(), MemberState::NoPath(NoPath::StartBlocked));
    game.map.remove_obstacle(rubble).unwrap();
    game.run(1.0);
    assert_eq!(game[id].state(), MemberState::Arrived);
}

#[test]
fn changes_elsewhere_jolt_nobody() {
    let mut game = Game::on(&rooms(&[[-30.0, -20.0, 30.0, 20.0]]).wall([[0.0, -20.0], [0.0, 8.0]]));
    let trips = [(snake(), -10.0), (vehicle(0.5, 2.0, &[1.0, 2.5]), 0.0)]
        .map(|(it, y)| (game.add([-8.0, y], &it, [8.0, y]), [8.0, y]));
    for second in 0..8 {
        game.drive(1.0);
        let corner = Point::new(-28.0 + 7.0 * f64::from(second), 18.0);
        game.map.add_obstacle(Shape::rectangle(corner, corner + Point::new(1.0, 1.0))).unwrap();
    }
    game.assert_all_get_there(&trips, 15.0);
}

#[test]
fn the_player_steers_it() {
    for options in [snake(), vehicle(0.5, 2.0, &[1.5]), vehicle(0.5, 2.0, &[1.0, 2.0])] {
        let mut game = Game::on(&rooms(&[[-30.0, -30.0, 30.0, 60.0]]));
        let id = game.add([0.0, 0.0], &facing(options, EAST), Goal::Stay);
        for way in [[2.0, 0.0], [0.0, 2.0], [0.0, -2.0], [-2.0, 1.0]].map(Point::from) {
            game.crowd.set_goal(id, Goal::Velocity(way)).unwrap();
            game.drive(7.0);
            assert!(game[id].velocity().distance(way) < 0.3, "{} for {way}", game[id].velocity());
        }
        game.drive(17.0);
        assert!(
            game[id].position().x < -26.0 && game[id].velocity().y > 0.5,
            "it does not slide along the wall: {}",
            game[id].position()
        );
        game.crowd.set_goal(id, Goal::Velocity(Point::ZERO)).unwrap();
        game.drive(1.0);
        assert_eq!(game[id].velocity(), Point::ZERO);
    }
    let mut game = Game::on(&rooms(&[[-60.0, -0.6, 60.0, 0.6]]));
    let id = game.add([0.0, 0.0], &facing(snake(), EAST), Goal::Velocity(WEST.into()));
    game.drive(20.0);
    assert!(game[id].position().x < -19.0);
}

#[test]
fn it_grows_and_shrinks_at_its_tail() {
    let mut game = Game::on(&rooms(&[[-20.0, -10.0, 20.0, 10.0]]).wall([[0.0, -10.0], [0.0, 4.0]]));
    let mut options = jointed(0.4, 2.0, &[]);
    let id = game.add([-4.0, -8.0], &options, [15.0, -8.0]);
    for count in (1..14).chain([6, 2, 0, 3]) {
        game.drive(0.8);
        let before = game[id].joints().to_vec();
        options.links = vec![1.0; count];
        game.crowd.set_options(&game.map, id, &options).unwrap();
        assert_eq!(game[id].links().len(), count);
        assert!(before.iter().zip(game[id].joints()).all(|(old, new)| old.distance(*new) < 1e-6));
        Walls::of(&game.map).assert_clear(game[id].joints(), 0.4);
    }
    game.assert_all_get_there(&[(id, [15.0, -8.0])], 10.0);
    options.links = vec![70.0];
    assert!(
        game.crowd.set_options(&game.map, id, &options).is_err() && game[id].links().len() == 3
    );
    game.crowd.place(&game.map, id, [-10.0, 0.0]).unwrap();
    assert_eq!(game[id].position(), Point::new(-10.0, 0.0));
    game.assert_all_get_there(&[(id, [15.0, -8.0])], 25.0);
}

#[test]
fn it_keeps_up_with_one_that_it_chases() {
    for options in [snake(), vehicle(0.5, 2.0, &[1.5])] {
        let mut game = Game::on(&rooms(&[[-30.0, -30.0, 30.0, 30.0]]));
        let hare = game.add([5.0, 0.0], &person(), Goal::Stay);
        let id = game.add([-5.0, 0.0], &options, Goal::Chase { member: hare, distance: 1.0 });
        for way in [[1.5, 0.0], [0.0, 1.5], [-1.5, 0.0], [0.0, -1.5], [0.0, 0.0]] {
            game.crowd.set_goal(hare, Goal::Velocity(way.into())).unwrap();
            game.drive(10.0);
            assert!(game[id].joints()[0].distance(game[hare].position()) < 3.5);
        }
        assert_eq!(game[id].state(), MemberState::Arrived);
    }
}

#[test]
fn it_takes_a_jump_link_by_link() {
    let mut level = rooms(&[[0.0, 0.0, 20.0, 8.0], [50.0, 0.0, 70.0, 20.0]]);
    let mut jump = Jump::new([18.0, 4.0], [52.0, 4.0]);
    jump.cost = 3.0;
    level.jumps.push(jump);
    let mut game = Game::on(&level);
    let path = game.map.path([12.0, 6.5], [66.0, 16.0], 0.6).unwrap();
    let ids = [
        game.add([14.0, 2.0], &snake(), [68.0, 4.0]),
        game.add([12.0, 6.5], &snake(), Goal::Path(path)),
    ];
    let (walls, mut through) = (Walls::of(&game.map), [0; 2]);
    for _ in 0..600 {
        let before = ids.map(|id| game[id].joints().to_vec());
        game.crowd.step(&game.map, FRAME).unwrap();
        game.crowd = Crowd::from_bytes(&game.crowd.to_bytes()).unwrap();
        for ((id, before), through) in ids.into_iter().zip(before).zip(&mut through) {
            let joints = game[id].joints();
            let now = joints.iter().filter(|joint| joint.x > 40.0).count();
            assert!((*through..=*through + 1).contains(&now));
            let mut moves =
                before.iter().zip(joints).map(|(old, new)| old.distance(*new)).enumerate();
            assert!(
                moves.all(|(joint, moved)| moved < 0.12 || joint == *through && now > *through)
            );
            [&joints[..now], &joints[now..]]
                .into_iter()
                .for_each(|part| walls.assert_clear(part, 0.4));
            *through = now;
        }
    }
    game.assert_arrived(ids[0], [68.0, 4.0]);
    game.assert_arrived(ids[1], [66.0, 16.0]);
}

#[test]
fn a_slow_region_holds_it_until_its_tail_is_out() {
    let mut game = Game::on(&rooms(&[[-20.0, -5.0, 40.0, 5.0]]));
    game.crowd.add_region(Shape::rectangle([0.0, -5.0], [1.0, 5.0]), 0.25).unwrap();
    let id = game.add([-4.0, 0.0], &bus(), [35.0, 0.0]);
    game.drive_until(30.0, |game| {
        let (x, speed) = (game[id].position().x, game[id].velocity().x);
        assert!(!(1.0..13.0).contains(&x) || (speed - 1.25).abs() < 1e-6, "{speed} at {x}");
        assert!(!(15.0..30.0).contains(&x) || speed > 4.9);
        false
    });
    game.assert_arrived(id, [35.0, 0.0]);
}

#[test]
fn a_vehicle_parks_among_people_and_drives_a_path_of_the_game() {
    let mut game = Game::on(&rooms(&[[-30.0, 0.0, 30.0, 7.0], [0.0, -5.0, 2.6, 0.0]]));
    let (car, bay) = (facing(vehicle(0.9, 4.0, &[2.7]), EAST), Pose::new([1.3, -3.9], [0.0, 1.0]));
    let id = game.add([-20.0, 2.0], &car, bay);
    (0..8).for_each(|index| {
        _ = game.add(
            [20.0 + 1.5 * f64::from(index % 2), 0.6 + 0.8 * f64::from(index)],
            &person(),
            [-25.0, 3.0],
        )
    });
    game.assert_all_get_there(&[(id, [1.3, -3.9])], 30.0);
    game.drive(10.0);
    assert!(game[id].heading().distance(Point::new(0.0, 1.0)) < 1e-6);

    let same =
        Vehicle::new(0.9, 4.0).unwrap().with_links([2.7]).unwrap().with_reverse(1.5).unwrap();
    let path: Path = game.map.vehicle_path(bay, Pose::new([20.0, 5.0], WEST), &same).unwrap();
    game.crowd.set_goal(id, Goal::Path(path.clone())).unwrap();
    let line = path.polyline(1e-4).unwrap();
    game.drive_until(20.0, |game| {
        let at = [game[id].position(); 2];
        assert!(line.windows(2).any(|ends| crate::judge::gap([ends[0], ends[1]], at) < 1e-3));
        false
    });
    game.assert_arrived(id, [20.0, 5.0]);
}

#[test]
fn a_saved_crowd_goes_on_the_same_in_the_middle_of_it_all() {
    let mut game = Game::on(&rooms(&[
        [-30.0, -12.0, 0.0, 12.0],
        [0.0, -0.9, 12.0, 0.9],
        [12.0, -12.0, 42.0, 12.0],
    ]));
    game.add([2.0, 0.0], &snake(), [30.0, 5.0]);
    game.add([16.0, 0.0], &vehicle(0.5, 2.0, &[1.0, 2.0]), Pose::new([-20.0, 5.0], EAST));
    game.add([20.0, 5.0], &person(), [-20.0, -5.0]);
    let mut copy = game.crowd.clone();
    for _ in 0..900 {
        game.crowd.step(&game.map, FRAME).unwrap();
        copy = Crowd::from_bytes(&copy.to_bytes()).unwrap();
        copy.step(&game.map, FRAME).unwrap();
        assert!(copy.members().zip(game.crowd.members()).all(|(a, b)| a.joints() == b.joints()));
    }
}

#[test]
fn a_body_that_arrives_and_sheds_its_links_has_arrived_once() {
    let mut game = Game::in_hall();
    let id = game.add([-5.0, 0.0], &long_body(&[1.0; 3]), [0.0, 0.0]);
    while game[id].state() != MemberState::Arrived {
        game.crowd.step(&game.map, 0.1).unwrap();
    }
    assert_eq!(game.crowd.changed().count(), 1);
    game.crowd.step(&game.map, 0.0).unwrap();
    assert_eq!(game.crowd.changed().count(), 0);
    game.crowd.set_options(&game.map, id, &person()).unwrap();
    game.run(1.0);
    assert_eq!(game[id].state(), MemberState::Arrived);
}

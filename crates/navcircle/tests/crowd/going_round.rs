//! Routes round those who hold their ground, and round jams.

use navcircle::{Goal, Level, MemberOptions, MemberState, Point, Shape};

use crate::game::{Game, field, long_body, person};
use crate::stage::rooms;

/// A wall with a door for one in its middle, and a wide way round at its top.
fn door_and_gate() -> Level {
    rooms(&[[-25.0, -10.0, 25.0, 10.0]])
        .obstacle(Shape::rectangle([-1.0, -10.0], [1.0, -0.7]))
        .obstacle(Shape::rectangle([-1.0, 0.7], [1.0, 6.0]))
}

#[test]
fn a_held_door_is_gone_round_at_once() {
    let mut game = Game::on(&door_and_gate());
    let guard = game.add([0.0, 0.0], &person(), Goal::Hold);
    let id = game.add([-8.0, 0.0], &person(), [8.0, 0.0]);
    // The way round is 21.2 long.
    game.run(11.2);
    game.assert_arrived(id, [8.0, 0.0]);
    game.assert_arrived(guard, [0.0, 0.0]);
}

#[test]
fn so_is_one_that_is_taken_later() {
    let mut game = Game::on(&door_and_gate());
    let ids = game.add_ranks(8, -10.0, [12.0, 0.0]);
    game.run(1.0);
    game.add([0.0, 0.0], &person(), Goal::Hold);
    game.run(30.0);
    game.assert_all_arrived();
    assert!(game.positions(&ids).iter().all(|at| at.x > 8.0));
}

#[test]
fn a_company_goes_round_a_line_of_holders_and_a_parked_train() {
    for is_train in [false, true] {
        let mut game = Game::on(&field());
        if is_train {
            let mut train = long_body(&[2.0; 10]);
            train.heading = Some(Point::new(0.0, 1.0));
            game.add([0.0, 10.0], &train, Goal::Stay);
        } else {
            (-8..9)
                .for_each(|file| _ = game.add([0.0, f64::from(file) * 1.3], &person(), Goal::Hold));
        }
        let ids = game.add_ranks(24, -10.0, [12.0, 0.0]);
        game.run(36.0);
        game.assert_all_arrived();
        assert!(game.positions(&ids).iter().all(|at| at.x > 6.0));
    }
}

#[test]
fn a_ring_of_holders_is_entered_by_its_gap() {
    let mut game = Game::on(&field());
    for place in 2..23 {
        game.add(Point::from_angle(f64::from(place) * 0.262) * 5.0, &person(), Goal::Hold);
    }
    let id = game.add([-12.0, 0.0], &person(), [0.0, 0.0]);
    game.run(20.0);
    game.assert_arrived(id, [0.0, 0.0]);
}

#[test]
fn some_of_a_long_queue_take_the_other_way() {
    let mut game = Game::on(&door_and_gate());
    for number in 0..60 {
        let at = Point::new(4.0 + f64::from(number / 6) * 1.6, f64::from(number % 6) * 1.6 - 4.0);
        game.add([-at.x, at.y], &person(), [25.0 - at.x, at.y]);
    }
    let mut went_round = [false; 60];
    game.watch(80.0, |crowd| {
        for (member, went_round) in crowd.members().zip(&mut went_round) {
            *went_round |= member.position().x.abs() < 1.0 && member.position().y > 6.0;
        }
    });
    game.assert_all_arrived();
    assert!((10..55).contains(&went_round.iter().filter(|&&it| it).count()), "{went_round:?}");
}

#[test]
fn of_two_who_meet_in_a_ring_for_one_one_goes_round() {
    for [a, b] in [[[3.0, 11.0], [12.5, 1.5]], [[2.0, 9.0], [10.0, 4.0]], [[5.0, 12.0], [9.0, 2.0]]]
    {
        let ring =
            rooms(&[[0.0, 0.0, 14.0, 14.0]]).obstacle(Shape::rectangle([1.3, 1.3], [12.7, 12.7]));
        let (mut game, slow) = (Game::on(&ring), MemberOptions::new(0.5, 1.4));
        let ids = [a, b].map(|[from, to]| game.add([from, 0.65], &slow, [to, 0.65]));
        game.run(70.0);
        game.assert_arrived(ids[0], [a[1], 0.65]);
        game.assert_arrived(ids[1], [b[1], 0.65]);
    }
}

#[test]
fn stuck_does_not_flicker_behind_a_door_that_stays_held() {
    let mut game = Game::on(&door_and_gate().wall([[0.0, 6.0], [0.0, 10.0]]));
    game.add([0.0, 0.0], &person(), Goal::Hold);
    game.add_ranks(8, -4.0, [12.0, 0.0]);
    let mut changes = 0;
    game.watch(60.0, |crowd| changes += crowd.changed().count());
    assert!(game.crowd.members().skip(1).all(|member| member.state() == MemberState::Stuck));
    assert!(changes <= 12, "{changes}");
}

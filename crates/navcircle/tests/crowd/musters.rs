//! Bodies and discs of several sizes that set out from one point, or are sent to one.

use fastrand::Rng;
use navcircle::{Level, MemberOptions, MemberState, Point, Shape};

use crate::game::{FRAME, Game};
use crate::road::jointed;
use crate::stage::rooms;

fn snake_and_bus(links: usize) -> [MemberOptions; 2] {
    [jointed(0.6, 10.0, &vec![1.32; links]), jointed(0.6, 10.0, &[3.0, 3.0])]
}

fn have_all_arrived(game: &Game) -> bool {
    game.crowd.members().all(|member| member.state() == MemberState::Arrived)
}

/// A square, and east of it a yard with one door and a stall.
fn yard() -> Level {
    rooms(&[[0.0, 0.0, 30.0, 24.0], [30.0, 7.0, 31.0, 10.5], [31.0, 2.0, 44.0, 22.0]])
        .obstacle(Shape::rectangle([34.0, 10.0], [38.0, 14.0]))
}

#[test]
fn a_crowd_and_two_bodies_fill_a_yard_and_come_to_rest() {
    for seed in 0..6 {
        let (mut game, mut random) = (Game::on(&yard()), Rng::with_seed(seed));
        let goal = Point::new(38.0, 18.0);
        for (row, body) in [4.0, 20.0].into_iter().zip(snake_and_bus(8)) {
            game.add([14.0, row], &body, goal);
        }
        for place in 0..80 {
            let at = [2.0 + 1.3 * f64::from(place / 8), 7.5 + 1.3 * f64::from(place % 8)];
            game.add(at, &MemberOptions::new(0.45, 4.0 + 3.0 * random.f64()), goal);
        }
        game.run(70.0);
        assert!(have_all_arrived(&game), "seed {seed}");
        let inside = game.crowd.members().filter(|member| member.position().x > 30.0).count();
        assert!(inside >= 70, "seed {seed}: only {inside} got in");
        let before = Vec::from_iter(game.crowd.members().map(|member| member.position()));
        game.run(5.0);
        let mut moves =
            game.crowd.members().zip(before).map(|(it, was)| it.position().distance(was));
        assert!(moves.all(|moved| moved < 0.05), "seed {seed}");
    }
}

#[test]
fn two_bodies_that_are_added_at_one_point_in_a_corner_both_get_away() {
    for seed in 0..60 {
        let (mut game, mut random) =
            (Game::on(&rooms(&[[0.0, 0.0, 50.0, 30.0]])), Rng::with_seed(seed));
        let start = Point::new(2.0 + 6.0 * random.f64(), 2.0 + 6.0 * random.f64());
        for (row, body) in [14.0, 26.0].into_iter().zip(snake_and_bus(random.usize(8..14))) {
            game.add(start, &body, [45.0, row]);
        }
        game.drive_until(40.0, have_all_arrived);
        assert!(have_all_arrived(&game), "seed {seed}");
    }
}

#[test]
fn nobody_arrives_beside_a_body_that_is_far_from_the_goal() {
    let passage = [[10.0, 9.2, 30.0, 10.8], [30.0, 9.45, 31.0, 10.55]];
    let halls = [[-10.0, 0.0, 15.0, 20.0], [31.0, 0.0, 90.0, 20.0]];
    let (mut game, goal) = (Game::on(&rooms(&[passage, halls].concat())), Point::new(80.0, 10.0));
    let snake = game.add([12.0, 10.0], &snake_and_bus(8)[0], goal);
    game.run(5.0);
    let discs = Vec::from_iter((0..12).map(|row| {
        game.add([-8.0, 2.0 + 1.3 * f64::from(row)], &MemberOptions::new(0.45, 5.0), goal)
    }));
    for _removed in 0..2 {
        game.run(40.0);
        for disc in discs.iter().map(|&id| &game[id]) {
            let is_there = disc.position().distance(goal) < 6.0;
            assert_eq!(disc.state() == MemberState::Arrived, is_there, "{disc:?}");
        }
        _ = game.crowd.remove(snake);
    }
    game.assert_all_arrived();
}

#[test]
fn nobody_marches_to_a_slit_that_only_its_smaller_fellows_fit() {
    let level = rooms(&[[0.0, 0.0, 60.0, 30.0]])
        .wall([[30.0, 0.0], [30.0, 9.7]])
        .wall([[30.0, 10.3], [30.0, 27.0]])
        .wall([[36.0, 0.0], [36.0, 14.0]])
        .wall([[42.0, 8.0], [42.0, 30.0]])
        .wall([[48.0, 0.0], [48.0, 14.0]]);
    for seed in 20..60 {
        let (mut game, mut random) = (Game::on(&level), Rng::with_seed(seed));
        for number in 0..30 {
            let at = [1.0 + 24.0 * random.f64(), 1.0 + 28.0 * random.f64()];
            game.add(at, &MemberOptions::new([0.35, 0.25, 0.25][number % 3], 6.0), [55.0, 5.0]);
        }
        let arrives = (0..40 * 30).any(|_| {
            game.crowd.step(&game.map, FRAME).unwrap();
            have_all_arrived(&game)
        });
        assert!(arrives, "seed {seed}");
    }
}

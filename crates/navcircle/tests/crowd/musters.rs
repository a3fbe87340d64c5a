//! Bodies that set out from one point, or are sent to one with a crowd.

use fastrand::Rng;
use navcircle::{Level, MemberOptions, MemberState, Point, Shape};

use crate::game::Game;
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

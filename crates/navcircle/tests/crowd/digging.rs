//! A crowd carries on while its floor is dug and grown.

use navcircle::{Goal, MemberState, Point, Shape};

use crate::game::{FRAME, Game, person};

fn play(game: &mut Game, seconds: f64) {
    for _ in 0..(seconds / FRAME) as usize {
        game.crowd.step(&game.map, FRAME).unwrap();
        for member in game.crowd.members() {
            assert!(game.map.clearance(member.position()) > 0.49, "at {}", member.position());
        }
    }
}

#[test]
fn walls_hold_while_the_world_grows_onto_a_new_grid() {
    let mut game = Game::in_hall();
    let pushing = Goal::Velocity(Point::new(0.0, 2.0));
    game.crowd.add(&game.map, [0.0, 9.0], &person(), pushing).unwrap();
    let miner = game.crowd.add(&game.map, [10.0, 0.0], &person(), [30.0, 0.0]).unwrap();
    play(&mut game, 2.0);
    let tolerance = game.map.tolerance();
    game.map.dig(Shape::rectangle([20.0, -1.0], [900.0, 1.0])).unwrap();
    assert!(game.map.tolerance() > tolerance);
    play(&mut game, 12.0);
    let miner = game.crowd.member(miner).unwrap();
    assert!(miner.state() == MemberState::Arrived && miner.position().x > 29.0, "{miner:?}");
}

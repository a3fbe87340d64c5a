//! The same input gives the same bits.

use navcircle::{Crowd, Goal, MemberOptions, Path, Point, Shape};

use crate::game::{FRAME, Game, long_body, person};
use crate::stage::rooms;

/// A bit of everything, on the way through a door.
fn busy_game() -> Game {
    let level = rooms(&[[-30.0, -20.0, 30.0, 20.0]]).wall([[0.0, -20.0], [0.0, -3.0]]).obstacle([
        [0.0, 3.0],
        [2.0, 20.0],
        [-1.0, 20.0],
    ]);
    let mut game = Game::on(&level);
    game.crowd.add_region(Shape::rectangle([5.0, -5.0], [9.0, 5.0]), 0.5).unwrap();
    let player = game.add([0.0, 0.0], &person(), Goal::Velocity(Point::new(0.3, 0.1)));
    game.add([-3.0, 18.0], &long_body(&[1.0; 6]), [20.0, 18.0]);
    for index in 0..400 {
        let at = Point::new(f64::from(index / 20) * 1.2 + 4.0, f64::from(index % 20) * 1.6 - 17.0)
            * [1.0, -1.0][index as usize % 2];
        let mut options =
            MemberOptions::new(0.2 + f64::from(index % 4) * 0.1, 2.0 + f64::from(index % 3));
        options.turn_rate = (index % 7 == 0).then_some(4.0);
        let goal = match index % 5 {
            0 => Goal::Chase { member: player, distance: 1.0 },
            1 => Goal::Point(Point::new(20.0, -10.0)),
            2 => Goal::Path(Path::through([at, Point::ZERO, -at]).unwrap()),
            _ => Goal::Point(-at),
        };
        game.add(at, &options, goal);
    }
    game
}

fn play(game: &mut Game, steps: u32) {
    (0..steps).for_each(|step| {
        game.crowd.step(&game.map, [FRAME, FRAME / 4.0][step as usize / 50 % 2]).unwrap()
    });
}

/// FNV-1a of every joint and velocity.
fn state_hash(crowd: &Crowd) -> u64 {
    let points = crowd
        .members()
        .flat_map(|member| member.joints().iter().copied().chain([member.velocity()]));
    let bytes = points.flat_map(<[f64; 2]>::from).flat_map(f64::to_le_bytes);
    bytes.fold(0xcbf2_9ce4_8422_2325, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
    })
}

#[test]
fn any_number_of_threads_gives_the_pinned_state() {
    for threads in [1, 2, 5] {
        let mut game = busy_game();
        game.crowd.set_threads(threads);
        play(&mut game, 300);
        let hash = state_hash(&game.crowd);
        assert_eq!(hash, 0x0708_5d06_7c2a_c3e7, "{hash:#x} on {threads} threads");
    }
}

#[test]
fn a_clone_and_a_saved_crowd_go_on_identically() {
    let mut game = busy_game();
    for steps in [0, 1, 100, 150] {
        play(&mut game, steps);
        let last = game.crowd.members().last().unwrap().id();
        game.crowd.remove(last).unwrap();
        let copies = [game.crowd.clone(), Crowd::from_bytes(&game.crowd.to_bytes()).unwrap()];
        play(&mut game, 70);
        for crowd in copies {
            let mut copy = Game { map: game.map.clone(), crowd };
            play(&mut copy, 70);
            assert!(
                copy.crowd.to_bytes() == game.crowd.to_bytes() && copy.crowd.member(last).is_none()
            );
        }
    }
}

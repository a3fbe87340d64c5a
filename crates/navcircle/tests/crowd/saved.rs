//! Saved crowds that are old, damaged or forged.

use fastrand::Rng;
use navcircle::{Crowd, Error, Goal, MemberId, MemberState, Path, Point, Shape};

use crate::game::{FRAME, Game, long_body, person};
use crate::stage::{Take, rooms};

/// Two seconds into [`errands`], as the first release saved it. Never write this file again.
const FORMAT_1: &[u8] = include_bytes!("../fixtures/errands-1.crowd");

/// One member with each kind of goal, a snake and a swamp, round a wall.
fn errands() -> Game {
    let mut game = Game::on(&rooms(&[[-20.0, -10.0, 20.0, 10.0]]).wall([[0.0, -10.0], [0.0, 2.0]]));
    game.crowd.add_region(Shape::rectangle([-12.0, -8.0], [-6.0, 0.0]), 0.5).unwrap();
    let walker = game.add([-10.0, -5.0], &person(), [10.0, -5.0]);
    game.add([-12.0, -5.0], &person(), Goal::Chase { member: walker, distance: 1.0 });
    let gone = game.add([15.0, 0.0], &person(), Goal::Stay);
    game.add([-5.0, 8.0], &long_body(&[1.0, 1.5]), [15.0, 8.0]);
    game.add([12.0, 0.0], &person(), Goal::Velocity(Point::new(1.0, 0.0)));
    let path = Path::through([[3.0, 4.0], [-15.0, 4.0], [-15.0, 0.0]]).unwrap();
    game.add([3.0, 4.0], &person(), Goal::Path(path));
    game.add([-3.0, 4.2], &person(), Goal::Stay);
    game.crowd.remove(gone).unwrap();
    game.run(2.0);
    game
}

#[test]
fn a_crowd_that_the_first_release_saved_finishes_its_errands() {
    let mut game = Game { crowd: Crowd::from_bytes(FORMAT_1).unwrap(), ..errands() };
    let [walker, chaser, gone, snake, player, follower, idler] =
        [0, 1, 2, 3, 4, 5, 6].map(MemberId::from_bits);
    assert!(game.crowd.len() == 6 && game.crowd.member(gone).is_none());
    game.run(0.5);
    assert!((0.5..1.001).contains(&game[walker].velocity().length()), "it is in the swamp");
    game.run(30.0);
    game.assert_arrived(walker, [10.0, -5.0]);
    game.assert_arrived(snake, [15.0, 8.0]);
    game.assert_arrived(follower, [-15.0, 0.0]);
    assert!(game[chaser].position().distance(game[walker].position()) < 2.2);
    assert!(game[player].position().distance(Point::new(19.5, 0.0)) < 1e-3);
    assert!([chaser, idler].iter().all(|&id| game[id].state() == MemberState::Arrived));
    assert_eq!(game[snake].options().links, [1.0, 1.5]);
}

#[test]
fn damaged_bytes_are_refused() {
    let bytes = errands().crowd.to_bytes();
    for at in 0..bytes.len() {
        assert!(matches!(Crowd::from_bytes(&bytes[..at]), Err(Error::Corrupt(_))));
        let mut damaged = bytes.clone();
        damaged[at] ^= 0x10;
        let error = Crowd::from_bytes(&damaged).unwrap_err();
        assert_eq!(matches!(error, Error::NewerFormat { .. }), (4..8).contains(&at));
    }
}

/// The bytes with a change at `at`, and the checksum that goes with that.
fn forge(bytes: &[u8], at: usize, random: &mut Rng) -> Vec<u8> {
    let mut forged = bytes[..bytes.len() - 4].to_vec();
    let sizes = [0.0, 1e-300, 1e-9, 1.0, 1e3, 1e11, 1e35, 1e300, f64::NAN];
    let number = random.choice(sizes).unwrap() * random.choice([1.0, -1.0]).unwrap();
    match random.u8(..4) {
        0 => forged[at] ^= 1 << random.u8(..8),
        1 => forged[at] = random.choice([0, 1, 2, 3, 4, 255]).unwrap(),
        _ => forged[at..].iter_mut().zip(number.to_le_bytes()).for_each(|(old, new)| *old = new),
    }
    forged.extend(crc32fast::hash(&forged).to_le_bytes());
    forged
}

#[test]
fn forged_bytes_give_an_error_or_a_crowd_that_works() {
    let Game { map, crowd } = errands();
    let (bytes, mut changed) = (crowd.to_bytes(), map.clone());
    changed.add_obstacle(Shape::rectangle([5.0, 5.0], [6.0, 6.0])).unwrap();
    let mut loaded = 0;
    for Take { seed, .. } in Take::all() {
        let mut random = Rng::with_seed(seed);
        for at in 8..bytes.len() - 4 {
            let mut crowd = match Crowd::from_bytes(&forge(&bytes, at, &mut random)) {
                Err(Error::Corrupt(_)) => continue,
                other => other.unwrap(),
            };
            loaded += 1;
            for map in [&map, &map, &map, &changed, &changed] {
                crowd.step(map, 3.0 * FRAME).unwrap();
            }
            for member in crowd.members() {
                let shown = [member.velocity(), member.heading()];
                let mut points = member.joints().iter().chain(&shown);
                assert!(points.all(|point| point.length().is_finite()), "byte {at}, seed {seed}");
            }
            let ids: Vec<_> = crowd.members().map(|member| member.id()).collect();
            crowd.add(&map, [5.0, 0.0], &person(), Goal::Stay).unwrap();
            ids.into_iter().for_each(|id| crowd.remove(id).unwrap());
        }
    }
    assert!(loaded > bytes.len(), "only {loaded} forgeries got as far as a step");
}

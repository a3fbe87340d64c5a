//! Saved crowds that are old, damaged or forged.

use fastrand::Rng;
use navcircle::{
    Crowd, Error, Formation, Goal, MemberId, MemberState, Order, Path, Point, Shape, Target,
};

use crate::game::{FRAME, Game, long_body, person};
use crate::stage::{Take, rooms};

/// Two seconds into [`errands`], as the first release saved it. Never write this file again.
const FORMAT_1: &[u8] = include_bytes!("../fixtures/errands-1.crowd");

/// The crowd of [`campaign`], in the first layout of version 2. Never write this file again.
const FORMAT_2: &[u8] = include_bytes!("../fixtures/campaign-2.crowd");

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

/// The same, with one who holds its ground, one who makes for a shape, and a line on the march.
fn campaign() -> Game {
    let mut game = errands();
    game.add([-17.0, 8.0], &person(), Goal::Hold);
    let target = Target::Shape(Shape::rectangle([-19.0, -9.0], [-17.0, -7.0]));
    game.add([-8.0, -8.0], &person(), Goal::InRange { target, distance: 1.0, needs_sight: false });
    let line = [2.0, 3.5, 5.0, 6.5].map(|y| game.add([17.0, -y], &person(), Goal::Stay));
    let mut order = Order::in_formation([3.0, -6.0], Formation::Line);
    order.facing = Some(Point::new(-1.0, 0.0));
    game.crowd.order(&line, &order).unwrap();
    game.run(0.2);
    game
}

#[test]
fn a_crowd_that_the_first_release_saved_finishes_its_errands() {
    let mut game = Game { crowd: Crowd::from_bytes(FORMAT_1).unwrap(), ..errands() };
    assert_eq!(game.crowd.len(), 6);
    finish_errands(&mut game);
}

#[test]
fn one_of_version_2_does_so_with_its_routes_and_without() {
    let mut later = FORMAT_2[..FORMAT_2.len() - 4].to_vec();
    let tag = later.windows(4).position(|tag| tag == b"wrk1").unwrap();
    later[tag + 3] = b'?';
    later.extend(crc32fast::hash(&later).to_le_bytes());
    for bytes in [FORMAT_2, &later] {
        let mut game = Game { crowd: Crowd::from_bytes(bytes).unwrap(), ..errands() };
        assert_eq!(game.crowd.len(), 12);
        finish_errands(&mut game);
        let [holder, worker, line @ ..] = [1 << 32 | 2, 7, 8, 9, 10, 11].map(MemberId::from_bits);
        game.assert_arrived(holder, [-17.0, 8.0]);
        game.assert_arrived(worker, [-15.5, -8.0]);
        assert!(
            line.iter()
                .all(|&id| (game[id].position().x - 3.0).abs() < 0.25
                    && game[id].heading().x == -1.0)
        );
    }
}

fn finish_errands(game: &mut Game) {
    let [walker, chaser, gone, snake, player, follower, idler] =
        [0, 1, 2, 3, 4, 5, 6].map(MemberId::from_bits);
    assert!(game.crowd.member(gone).is_none());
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
    let bytes = campaign().crowd.to_bytes();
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
    let Game { map, crowd } = campaign();
    let (bytes, mut changed) = (crowd.to_bytes(), map.clone());
    changed.add_obstacle(Shape::rectangle([5.0, 5.0], [6.0, 6.0])).unwrap();
    let mut loaded = 0;
    for Take { seed, .. } in Take::all() {
        let mut random = Rng::with_seed(seed);
        let bytes = if seed % 2 == 0 { FORMAT_1 } else { &bytes };
        for at in 8..bytes.len() - 4 {
            let mut crowd = match Crowd::from_bytes(&forge(bytes, at, &mut random)) {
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

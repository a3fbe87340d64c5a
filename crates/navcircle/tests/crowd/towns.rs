//! Generated scenes of bodies among discs, all of which must finish.

use fastrand::Rng;
use navcircle::{Body, Level, MemberId, MemberOptions, MemberState, Point, Shape};

use crate::game::{Game, person};
use crate::judge::{gap, spines, worst_overlap};
use crate::road::{jointed, vehicle};
use crate::stage::{cluttered, rooms};

const SCENES: u64 = 500;

/// The seconds after which everyone is sent somewhere else, and those that they have from then on.
const SECOND_THOUGHTS: f64 = 4.0;
const DEADLINE: f64 = 240.0;

fn between(random: &mut Rng, least: f64, most: f64) -> f64 {
    least + (most - least) * random.f64()
}

/// A level in a square of 40. Its doors, streets and tunnels may be too narrow for two.
fn level(kind: u64, random: &mut Rng) -> Level {
    match kind {
        0 => cluttered(random),
        1 => {
            let halls = [[0.0, 0.0], [21.0, 0.0], [0.0, 21.0], [21.0, 21.0]]
                .map(|[x, y]| [x, y, x + 19.0, y + 19.0]);
            let doors = [0.0, 21.0, 0.0, 21.0].into_iter().enumerate().map(|(index, side)| {
                let (at, width) = (side + between(random, 2.0, 12.0), between(random, 2.6, 5.0));
                if index < 2 { [19.0, at, 21.0, at + width] } else { [at, 19.0, at + width, 21.0] }
            });
            rooms(&halls.into_iter().chain(doors).collect::<Vec<_>>())
        }
        2 => (0..9).fold(rooms(&[[0.0, 0.0, 40.0, 40.0]]), |level, block| {
            let center = Point::new(f64::from(block % 3 - 1), f64::from(block / 3 - 1)) * 12.0
                + Point::new(20.0, 20.0);
            let half = Point::new(between(random, 3.0, 4.6), between(random, 3.0, 4.6));
            level.obstacle(Shape::rectangle(center - half, center + half))
        }),
        _ => {
            let (width, x, y) =
                (between(random, 2.6, 3.6), between(random, 28.0, 34.0), between(random, 3.0, 9.0));
            rooms(&[
                [0.0, 0.0, 18.0, 18.0],
                [18.0, y, x + width, y + width],
                [x, y, x + width, 22.0],
                [14.0, 22.0, 40.0, 40.0],
            ])
        }
    }
}

fn body(random: &mut Rng) -> MemberOptions {
    let speed = between(random, 2.0, 4.0);
    match random.u32(..7) {
        0 | 1 => jointed(0.4, speed, &vec![1.0; random.usize(4..12)]),
        2 => jointed(0.6, speed, &[2.0, 2.0]),
        3 => jointed(0.5, speed, &[0.8, 1.6, 1.2, 1.2]),
        4 => {
            let mut train = jointed(0.4, speed, &[1.2; 5]);
            train.hinge_limit = Some(1.0);
            train
        }
        5 => vehicle(0.5, 1.8, &[1.2]),
        _ => vehicle(0.4, 1.5, &[0.8, 1.5]),
    }
}

/// The room that a member needs all along its way, and at its ends.
fn room_for(options: &MemberOptions) -> f64 {
    let safe =
        Body::new(options.links.iter().copied(), options.radius).map(|body| body.safe_radius());
    safe.map_or(0.6, |safe| safe.max(1.2))
}

/// Returns those who never got to their goals.
fn play(seed: u64) -> Vec<MemberId> {
    let mut random = Rng::with_seed(seed);
    let mut game = Game::on(&level(seed % 4, &mut random));
    let map = game.map.clone();
    let center = map.circles().max_by(|a, b| a.radius.total_cmp(&b.radius)).unwrap().center;
    let mut cast: Vec<_> = (0..random.usize(2..6)).map(|_| body(&mut random)).collect();
    cast.extend(vec![person(); random.usize(6..18)]);
    let mut anywhere = |options: &MemberOptions| {
        map.random_point(center, room_for(options), random.u64(..)).unwrap()
    };
    let mut ids = Vec::new();
    for options in &cast {
        let id = game.add(anywhere(options), options, anywhere(options));
        if options.links.is_empty() && worst_overlap(&game.crowd) > 0.0 {
            game.crowd.remove(id).unwrap();
        } else {
            ids.push(id);
        }
    }
    game.drive(SECOND_THOUGHTS);
    let mut trips: Vec<(MemberId, Point)> = Vec::new();
    for id in ids {
        let mut goals = std::iter::repeat_with(|| anywhere(game[id].options()));
        let goal =
            goals.find(|goal| trips.iter().all(|(_, other)| other.distance(*goal) > 2.0)).unwrap();
        game.crowd.set_goal(id, goal).unwrap();
        trips.push((id, goal));
    }
    game.drive_until(DEADLINE, |game| {
        trips.retain(|&(id, goal)| !has_got_there(game, id, goal));
        trips.is_empty()
    });
    trips.into_iter().map(|(id, _)| id).collect()
}

/// A goal that a body has come to rest on is reached from beside that body.
fn has_got_there(game: &Game, id: MemberId, goal: Point) -> bool {
    let member = &game[id];
    let mut resting = game
        .crowd
        .members()
        .filter(|it| it.id() != id && it.links().len() > 0 && it.state() == MemberState::Arrived);
    member.position().distance(goal) < 0.5 * member.radius()
        || member.state() != MemberState::Moving
            && resting.any(|other| {
                let is_within = |points: &[Point], reach: f64| {
                    spines(other.joints())
                        .any(|link| spines(points).any(|it| gap(link, it) < other.radius() + reach))
                };
                is_within(&[goal], 1.2 * member.radius())
                    && is_within(member.joints(), member.radius() + 3.0)
            })
}

#[test]
fn every_scene_finishes_with_no_clip_overlap_or_jolt() {
    let number = |name, default| std::env::var(name).map_or(default, |text| text.parse().unwrap());
    let first = number("NAVCIRCLE_FIRST_SEED", 0);
    let seeds = first..first + number("NAVCIRCLE_SCENES", SCENES);
    let seeds = seeds.inspect(|seed| println!("seed {seed}"));
    assert_eq!(Vec::from_iter(seeds.filter(|&seed| !play(seed).is_empty())), [], "these seeds jam");
}

//! With jumps, a path is still the cheapest.

use fastrand::Rng;
use navcircle::{Agent, Grid, Jump, Level, NavMap, Path, Piece, Point, Search, Shape};

use crate::case::Case;
use crate::doors::{KEYS, as_seen_with, random_door};
use crate::judge::Judge;
use crate::levels::{between, pick};
use crate::property::{Verdict, for_levels};

pub fn random_jump(case: &Case, radius: f64, rng: &mut Rng) -> Jump {
    let mut jump = Jump::new(case.roomy_point(rng, radius), case.roomy_point(rng, radius));
    jump.cost *= pick(rng, &[0.0, 0.1, 0.5, 1.0, 2.0]);
    jump.max_radius = pick(rng, &[jump.max_radius, jump.max_radius, radius, radius / 2.0]);
    (jump.two_way, jump.keys, jump.tag) = (rng.bool(), pick(rng, &[0, 0, 0, 1, 6]), rng.u64(..));
    jump
}

/// Each way that the agent may take a jump, as the piece that it would be.
fn usable(jumps: &[Jump], agent: Agent) -> Vec<Piece> {
    let mut pieces = Vec::new();
    for &Jump { from, to, cost, two_way, max_radius, keys, tag, .. } in jumps {
        if agent.radius <= max_radius && (keys == 0 || keys & agent.keys != 0) {
            pieces.push(Piece::Jump { from, to, cost, tag });
            pieces.extend(two_way.then_some(Piece::Jump { from: to, to: from, cost, tag }));
        }
    }
    pieces
}

/// Bellman and Ford's method, over the reference's walks between all ends of jumps.
fn least_cost(judge: &Judge, jumps: &[Piece], from: Point, to: Point) -> f64 {
    let walk =
        |from, to| judge.exact().lengths(from, to, 0.0).map_or(f64::INFINITY, |lengths| lengths.0);
    let landing =
        |from: Point| jumps.iter().map(|jump| walk(from, jump.from()) + jump.length()).collect();
    let onward: Vec<Vec<f64>> = jumps.iter().map(|jump| landing(jump.to())).collect();
    let mut costs: Vec<f64> = landing(from);
    for earlier in (0..jumps.len()).cycle().take(jumps.len().pow(2)) {
        for later in 0..jumps.len() {
            costs[later] = costs[later].min(costs[earlier] + onward[earlier][later]);
        }
    }
    jumps
        .iter()
        .zip(costs)
        .map(|(jump, cost)| cost + walk(jump.to(), to))
        .fold(walk(from, to), f64::min)
}

fn is_legal(judge: &Judge, jumps: &[Piece], path: &Path, ends: [Point; 2]) -> Verdict {
    ensure!([path.start(), path.end()] == ends, "the path has other ends");
    for piece in path.pieces().iter().filter(|piece| matches!(piece, Piece::Jump { .. })) {
        ensure!(jumps.contains(piece), "it may not take {piece:?}");
    }
    judge.walkable(path)
}

#[test]
fn paths_through_jumps_and_doors_are_the_cheapest() {
    for_levels(140, |level, rng| {
        let case = case!(level);
        let radius = case.floor.size.length() * between(rng, 0.001, 0.03);
        let agent = Agent::new(radius).with_keys(pick(rng, &KEYS));
        let doors = Vec::from_iter(rng.bool().then(|| random_door(&case, rng)));
        let jumps: Vec<Jump> = (0..rng.u8(1..6)).map(|_| random_jump(&case, radius, rng)).collect();
        let seen = case!(&as_seen_with(agent.keys, level, &doors));

        let level = doors.iter().cloned().fold(level.clone(), Level::door);
        let mut map = case!(&jumps.iter().cloned().fold(level, Level::jump)).map;
        if rng.bool() {
            map.prepare(radius).map_err(|error| error.to_string())?;
            map = NavMap::from_bytes(&map.to_bytes()).map_err(|error| error.to_string())?;
        }
        ensure!(map.jumps() == jumps, "the jumps are {:?}", map.jumps());

        let (judge, usable) = (Judge::new(&seen, radius), usable(&jumps, agent));
        for _ in 0..3 {
            let [from, to] = [(); 2].map(|()| seen.roomy_point(rng, radius));
            let (answer, least) =
                (map.path(from, to, agent), least_cost(&judge, &usable, from, to));
            let context =
                format!("from {from} to {to}, {agent:?}, {usable:?}, {doors:?}: {answer:?}");
            let cost = answer.as_ref().map_or(f64::INFINITY, Path::length);
            ensure!(
                cost == least || (cost - least).abs() <= 8.0 * judge.play,
                "not {least} {context}"
            );
            ensure!(map.connects(from, to, agent) == answer.is_ok(), "connects differs {context}");
            if let Ok(path) = &answer {
                is_legal(&judge, &usable, path, [from, to])
                    .map_err(|fault| format!("{fault} {context}"))?;
                ensure!(map.is_clear(path, agent), "not clear {context}");
            }
        }
        Ok(())
    });
}

/// Three halls of pillars side by side, with stairs between like places: full of ties.
fn halls_with_stairs(stairs: usize, rng: &mut Rng) -> (Level, impl Fn(&mut Rng) -> Point + use<>) {
    let is_floor =
        |column: usize, row: usize| column % 21 != 20 && (column % 3 != 1 || row % 3 != 1);
    let mut level = Grid::from_fn(62, 20, is_floor).unwrap().to_level();
    let place = |rng: &mut Rng, halls| {
        Point::new(
            f64::from(3 * rng.u8(0..7) + 21 * rng.u8(0..halls)) + 0.5,
            f64::from(rng.u8(0..20)) + 0.5,
        )
    };
    for _ in 0..stairs {
        let foot = place(rng, 2);
        let mut stair = Jump::new(foot, foot + Point::new(21.0, 0.0));
        (stair.cost, stair.two_way, stair.keys) =
            (pick(rng, &[0.0, 2.0, 2.0]), rng.u8(..4) > 0, rng.u64(..2));
        level = level.jump(stair);
    }
    (level, move |rng: &mut Rng| place(rng, 3))
}

#[test]
fn among_many_stairs_no_cache_changes_a_path() {
    for seed in 0..6 {
        let rng = &mut Rng::with_seed(seed);
        let (level, place) = halls_with_stairs(pick(rng, &[12, 60]), rng);
        let mut plain = NavMap::bake(&level).unwrap();
        let mut ready = plain.clone();
        ready.prepare(0.3).unwrap();
        for round in 0..4 {
            for _ in 0..10 {
                let (from, to, agent) =
                    (place(rng), place(rng), Agent::new(0.3).with_keys(rng.u64(..2)));
                let (mut search, mut sliced) = (Search::new(), Path::default());
                search.begin(&ready, from, to, agent);
                let outcome = std::iter::repeat_with(|| search.resume(&ready, 20, &mut sliced))
                    .flatten()
                    .next();
                let expected = plain.path(from, to, agent);
                assert_eq!(ready.path(from, to, agent), expected, "seed {seed}, round {round}");
                assert_eq!(outcome.unwrap().map(|()| sliced), expected);
                plain.widest(from, to);
            }
            let (corner, other) = (place(rng) - Point::new(0.5, 0.5), place(rng));
            let block = Shape::rectangle(corner, corner + Point::new(2.0, 5.0));
            for map in [&mut plain, &mut ready] {
                match round {
                    0 => map.add_obstacle(block.clone()).map(drop),
                    1 => map.dig(block.clone()),
                    _ => map.add_jump(Jump::new(other, corner + Point::new(0.5, 0.5))).map(drop),
                }
                .unwrap();
            }
            (round == 2).then(|| ready.refresh());
        }
    }
}

#[test]
fn a_wide_jump_is_taken_where_that_is_cheapest() {
    for_levels(40, |level, rng| {
        let case = case!(level);
        let radius = case.floor.size.length() * between(rng, 0.001, 0.02);
        let mut jump = Jump::wide(
            [(); 2].map(|()| case.roomy_point(rng, radius)),
            [(); 2].map(|()| case.roomy_point(rng, radius)),
        );
        (jump.cost, jump.two_way) = (0.0, rng.bool());
        let map = case!(&level.clone().jump(jump)).map;
        let map = NavMap::from_bytes(&map.to_bytes()).map_err(|error| error.to_string())?;
        ensure!(map.jumps() == [jump], "the jumps are {:?}", map.jumps());
        let places = (0..=16).map(|place| {
            let [entrance, exit] = jump.spans.map(|span| span * (f64::from(place) / 16.0));
            let mut place = Jump::new(jump.from + entrance, jump.to + exit);
            (place.cost, place.two_way) = (0.0, jump.two_way);
            place
        });
        let narrow = case!(&places.fold(level.clone(), Level::jump)).map;
        let [from, to] = [(); 2].map(|()| case.roomy_point(rng, radius));
        let (wide, narrow) = (map.path(from, to, radius), narrow.path(from, to, radius));
        ensure!(wide.is_ok() == narrow.is_ok(), "{wide:?} is not as {narrow:?}");
        if let (Ok(wide), Ok(narrow)) = (wide, narrow) {
            ensure!(
                wide.length() <= narrow.length() + map.tolerance(),
                "{wide:?} exceeds {narrow:?}"
            );
            ensure!(map.is_clear(&wide, radius), "{wide:?} is not clear");
            Judge::new(&case, radius).walkable(&wide)?;
        }
        Ok(())
    });
}

#[test]
fn a_drop_from_a_ledge_lies_on_the_straight_line() {
    let level = Level::new()
        .floor(Shape::rectangle([0.0, 0.0], [40.0, 10.0]))
        .floor(Shape::rectangle([0.0, 11.0], [40.0, 21.0]))
        .jump(Jump::wide([[0.0, 9.0], [40.0, 9.0]], [[0.0, 12.0], [40.0, 12.0]]));
    let map = NavMap::bake(&level).unwrap();
    let path = map.path([3.0, 2.0], [24.0, 19.0], 0.5).unwrap();
    assert!((path.length() - Point::new(21.0, 14.0).length() - 3.0).abs() < 1e-6, "{path:?}");
    assert!(path.pieces()[1].from().distance(Point::new(13.5, 9.0)) < 1e-3);
    assert!(map.path([24.0, 19.0], [3.0, 2.0], 0.5).is_err());
}

#[test]
fn long_ledges_slide_together_and_beat_a_ladder_nearby() {
    let strip = |top, bottom| Shape::rectangle([0.0, top], [160.0, bottom]);
    let ledge = |from, to| Jump::wide([[0.0, from], [160.0, from]], [[0.0, to], [160.0, to]]);
    let steps =
        Level::new().floor(strip(0.0, 10.0)).floor(strip(12.0, 14.0)).floor(strip(16.0, 26.0));
    let mut second = Jump::wide([[150.0, 13.1], [3.0, 13.1]], [[150.0, 17.0], [3.0, 17.0]]);
    second.cost = 1.0;
    let ladder = Jump::new([19.0, 9.0], [19.0, 12.9]);
    let map = NavMap::bake(&steps.clone().jump(ledge(9.0, 12.9)).jump(second)).unwrap();
    assert!((map.path([15.0, 4.0], [15.0, 22.0], 0.0).unwrap().length() - 15.1).abs() < 1e-3);
    let map = NavMap::bake(&steps.jump(ledge(9.0, 12.9)).jump(ladder)).unwrap();
    assert!((map.path([15.0, 9.0], [15.0, 12.9], 0.0).unwrap().length() - 3.9).abs() < 1e-2);
}

#[test]
fn a_jump_that_cannot_be_taken_gets_a_warning() {
    let room = Level::new().floor(Shape::rectangle([0.0, 0.0], [10.0, 10.0]));
    let room = room.obstacle(Shape::rectangle([1.0, 1.0], [2.0, 2.0]));
    let warnings = |jump, radius| {
        NavMap::bake(&room.clone().jump(jump)).unwrap().jump_warnings(radius).concat()
    };
    assert!(
        warnings(Jump::new([10.1, 3.0], [3.0, 3.0]), 0.0)
            .starts_with("jumps[0] starts off the floor")
    );
    assert!(warnings(Jump::new([3.0, 3.0], [1.5, 1.5]), 0.5).contains("ends off the floor"));
    let mut tight = Jump::new([5.0, 5.0], [9.7, 5.0]);
    assert!(warnings(tight, 0.5).ends_with("too near a wall for radius 0.5"));
    assert_eq!(warnings(tight, 0.3), "");
    tight.max_radius = 0.3;
    assert_eq!(warnings(tight, 0.5), "");
    let ledge = Jump::wide([[-5.0, 5.0], [5.0, 5.0]], [[5.0, 8.0], [5.0, 9.0]]);
    assert_eq!(warnings(ledge, 0.5), "");
}

#[test]
fn a_bad_jump_is_named() {
    let spoilers: [fn(&mut Jump); 5] = [
        |jump| jump.spans[1].y = f64::NAN,
        |jump| jump.cost = -1.0,
        |jump| jump.cost = f64::NAN,
        |jump| jump.max_radius = f64::NAN,
        |jump| jump.to.x = f64::INFINITY,
    ];
    for spoil in spoilers {
        let mut jump = Jump::new([1.0, 1.0], [2.0, 2.0]);
        spoil(&mut jump);
        let level = Level::new().floor([[0.0, 0.0], [9.0, 0.0], [0.0, 9.0]]).jump(jump);
        let message = NavMap::bake(&level).unwrap_err().to_string();
        assert!(message.contains("jumps[0]"), "{message}");
    }
}

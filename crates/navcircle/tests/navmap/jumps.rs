//! With jumps, a path is still the cheapest.

use fastrand::Rng;
use navcircle::{Agent, Jump, Level, NavMap, Path, Piece, Point};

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

#[test]
fn a_bad_jump_is_named() {
    let spoilers: [fn(&mut Jump); 4] = [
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

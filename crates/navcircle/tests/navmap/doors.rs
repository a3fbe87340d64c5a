//! A door is a wall for exactly those who cannot pass it.

use fastrand::Rng;
use navcircle::{Agent, Door, Level, NavMap};

use crate::case::Case;
use crate::judge::Judge;
use crate::levels::{between, pick, with_obstacle};
use crate::property::{Verdict, for_levels};

pub const KEYS: [u64; 5] = [0, 1, 2, 3, 1 << 63];

pub fn random_door(case: &Case, rng: &mut Rng) -> Door {
    let mut door = Door::new(case.obstacle(rng));
    (door.keys, door.open) = (pick(rng, &KEYS), rng.u8(..3) == 0);
    door
}

/// The level without doors, with an obstacle for each one that these keys do not pass.
pub fn as_seen_with(keys: u64, level: &Level, doors: &[Door]) -> Level {
    let in_the_way = doors.iter().filter(|door| !door.open && door.keys & keys == 0);
    in_the_way.map(|door| &door.obstacle).fold(level.clone(), with_obstacle)
}

fn is_right_for(agent: Agent, map: &NavMap, seen: &Case, rng: &mut Rng) -> Verdict {
    let judge = Judge::new(seen, agent.radius);
    for _ in 0..8 {
        let (from, to) = (seen.anywhere(rng), seen.anywhere(rng));
        let answer = map.path(from, to, agent);
        judge.answer(from, to, &answer)?;
        ensure!(map.connects(from, to, agent) == answer.is_ok(), "connects differs: {answer:?}");
        let hits = [map.sweep(from, to, agent), seen.map.sweep(from, to, agent.radius)];
        ensure!(hits[0].is_some() == hits[1].is_some(), "from {from} to {to}: {hits:?}");
    }
    Ok(())
}

#[test]
fn doors_stop_those_without_a_key() {
    for_levels(84, |level, rng| {
        let case = case!(level);
        let mut doors: Vec<Door> = (0..rng.u8(1..5)).map(|_| random_door(&case, rng)).collect();
        let all_shut = doors.iter().map(|door| &door.obstacle).fold(level.clone(), with_obstacle);
        case!(&all_shut);

        let mut map = case!(&doors.iter().cloned().fold(level.clone(), Level::door)).map;
        let radius = case.floor.size.length() * between(rng, 0.001, 0.03);
        map.prepare(radius).map_err(|error| error.to_string())?;
        for _ in 0..5 {
            map.check().map_err(|error| error.to_string())?;
            ensure!(map.doors() == doors, "the doors are {:?}", map.doors());
            let agent = Agent::new(radius).with_keys(pick(rng, &KEYS));
            let seen = case!(&as_seen_with(agent.keys, level, &doors));
            is_right_for(agent, &map, &seen, rng)
                .map_err(|fault| format!("{agent:?} {doors:?}: {fault}"))?;

            let index = rng.usize(..doors.len());
            doors[index].open = !doors[index].open;
            map.set_door_open(index, doors[index].open).map_err(|error| error.to_string())?;
            match rng.u8(..3) {
                0 => map.refresh(),
                1 => {
                    map = NavMap::from_bytes(&map.to_bytes()).map_err(|error| error.to_string())?
                }
                _ => {}
            }
        }
        ensure!(map.set_door_open(doors.len(), true).is_err(), "a missing door opens");
        Ok(())
    });
}

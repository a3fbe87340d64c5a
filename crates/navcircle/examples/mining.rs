//! A mine: miners tunnel to the ore and carry it home, props go up, and the world grows east.
//!
//! `cargo run --example mining`

use std::collections::BTreeSet;
use std::error::Error;

use navcircle::{Circle, Level, NavMap, Point, Refresher, Shape, Walker};

const HOME: Point = Point::new(2.5, 5.5);
const RADIUS: f64 = 0.3;
const FRAME: f64 = 1.0 / 20.0;

/// The cells with ore, in the order that they are prospected. Most lie far outside the first cave.
const ORE: [[i32; 2]; 9] =
    [[12, 1], [14, 10], [19, 5], [27, 0], [30, 11], [38, 3], [52, 10], [61, 1], [70, 7]];

struct Miner {
    walker: Walker,
    /// The ore that it is after. Without, it is on its way home.
    ore: Option<[i32; 2]>,
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut map = NavMap::bake(&Level::new().floor(Shape::rectangle([0.0, 3.0], [6.0, 8.0])))?;
    map.prepare(RADIUS)?;
    let idle = Walker::new(map.path(HOME, HOME, RADIUS)?, 6.0)?;
    let mut miners = [(); 3].map(|()| Miner { walker: idle.clone(), ore: None });
    let (mut refresher, mut prospects) = (Refresher::new(), ORE.into_iter());
    let (mut delivered, mut visited, mut frames) = (0, BTreeSet::new(), 0);

    while delivered < ORE.len() {
        frames += 1;
        refresher.update(&mut map);
        for miner in &mut miners {
            let goal = miner.ore.map_or(HOME, center);
            // While the ore is in the rock, the path ends as near to it as the tunnels go.
            miner.walker.replan(&map, goal, RADIUS);
            let here = miner.walker.advance(FRAME);
            visited.insert(cell_of(here));
            if miner.walker.remaining() > 0.0 {
                continue;
            }
            if here != goal {
                dig_toward(&mut map, here, goal)?;
            } else if miner.ore.take().is_some() {
                delivered += 1;
                println!("Ore at {goal} after {:.0} s.", f64::from(frames) * FRAME);
                open_a_cavern(&mut map, goal)?;
            } else {
                miner.ore = prospects.next();
            }
        }
    }
    draw(&map, &visited);
    Ok(())
}

fn center([column, row]: [i32; 2]) -> Point {
    Point::new(f64::from(column) + 0.5, f64::from(row) + 0.5)
}

fn cell_of(point: Point) -> [i32; 2] {
    [point.x.floor() as i32, point.y.floor() as i32]
}

fn dig_toward(map: &mut NavMap, here: Point, goal: Point) -> Result<(), navcircle::Error> {
    let ([column, row], [to_column, to_row]) = (cell_of(here), cell_of(goal));
    let cell = match (to_column - column, to_row - row) {
        (across, down) if across.abs() > down.abs() => [column + across.signum(), row],
        (_, down) => [column, row + down.signum()],
    };
    map.set_cells([0.0, 0.0], [1.0, 1.0], [(cell, true)])
}

/// Where ore was, a cavern opens, and a prop goes up beside it unless that would shut the way home.
fn open_a_cavern(map: &mut NavMap, ore: Point) -> Result<(), navcircle::Error> {
    map.dig(Shape::rectangle(ore - Point::new(1.5, 1.5), ore + Point::new(3.5, 1.5)))?;
    let prop = Circle::new(ore + Point::new(1.0, 0.0), 0.4);
    if !map.would_block(prop, ore, HOME, RADIUS)? {
        map.add_obstacle(prop)?;
    }
    Ok(())
}

/// Rock is `#`, a prop `O`, and a cell that has been walked `.`.
fn draw(map: &NavMap, visited: &BTreeSet<[i32; 2]>) {
    let props = Vec::from_iter(ORE.map(|[column, row]| [column + 1, row]));
    let [first, last] = [map.bounds().min, map.bounds().max].map(cell_of);
    for row in first[1] - 1..=last[1] {
        let letter = |column| match [column, row] {
            cell if map.clearance(center(cell)) > 0.0 => {
                [' ', '.'][usize::from(visited.contains(&cell))]
            }
            cell => ['#', 'O'][usize::from(props.contains(&cell))],
        };
        println!("{}", String::from_iter((first[0] - 1..=last[0]).map(letter)));
    }
}

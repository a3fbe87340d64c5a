//! Tower defence: towers go up while a creep walks, but never one that would shut its way.
//!
//! `cargo run --example tower_defence`

use std::error::Error;

use navcircle::{Level, NavMap, Point, RouteChange, Shape, Walker};

const SPAWN: Point = Point::new(1.0, 5.0);
const BASE: Point = Point::new(19.0, 5.0);
const CREEP_RADIUS: f64 = 0.4;

/// Where the player clicks, once a second. The first five would make a wall across the field.
const CLICKS: [[f64; 2]; 7] =
    [[12.0, 5.0], [12.0, 3.0], [12.0, 7.0], [12.0, 1.0], [12.0, 9.0], [16.0, 1.0], [16.0, 7.0]];

fn main() -> Result<(), Box<dyn Error>> {
    let mut map = NavMap::bake(&Level::new().floor(Shape::rectangle([0.0, 0.0], [20.0, 10.0])))?;
    let mut creep = Walker::new(map.path(SPAWN, BASE, CREEP_RADIUS)?, 1.0)?;
    let mut towers = Vec::new();

    for click in CLICKS.map(Point::from) {
        let tower = Shape::rectangle(click - Point::new(1.0, 1.0), click + Point::new(1.0, 1.0));
        if map.would_block(tower.clone(), SPAWN, BASE, CREEP_RADIUS)? {
            println!("No tower at {click}: it would shut the way.");
        } else {
            towers.push(map.add_obstacle(tower)?);
            println!("A tower goes up at {click}.");
        }
        walk_for_a_second(&mut creep, &map);
    }

    map.remove_obstacle(towers[0])?;
    println!("The first tower is sold.");
    while !creep.has_arrived() {
        walk_for_a_second(&mut creep, &map);
    }
    println!("The creep reaches the base at {}.", creep.position());
    Ok(())
}

fn walk_for_a_second(creep: &mut Walker, map: &NavMap) {
    let change = creep.replan(map, BASE, CREEP_RADIUS).route;
    if change != RouteChange::Kept {
        println!("  {change:?}: the creep has {:.1} to go.", creep.remaining());
    }
    creep.advance(1.0);
}

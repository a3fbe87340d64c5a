//! `scene LEVEL COUNT` edits a map, answers batches of queries, and steps a crowd.
//!
//! It prints the seconds that each batch and each step took, and then a hash of every result. The
//! programs beside this crate do the same in the other languages, and must print the same hash.

use std::time::Instant;

use navcircle::{Circle, Crowd, Formation, Member, MemberOptions, Order, Query, Shape};

/// FNV-1a, which takes one line in any language.
fn mix(hash: u32, bytes: impl IntoIterator<Item = u8>) -> u32 {
    bytes.into_iter().fold(hash, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(16_777_619))
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let argument = |index| std::env::args().nth(index).ok_or("usage: scene LEVEL COUNT");
    let count: usize = argument(2)?.parse()?;
    let mut map = navcircle_formats::open(argument(1)?, &Default::default())?.bake()?;
    let home = map.nearest_point(map.bounds().center(), 1.0).ok_or("no room")?;
    let places = (0..count as u64).map(|seed| map.random_point(home, 1.0, seed));
    let places: Vec<_> = places.collect::<Option<_>>().ok_or("no room")?;
    map.add_obstacle(Circle::new(places[0], 2.0))?;
    map.dig(Shape::from(Circle::new(places[1], 4.0)))?;
    map.paint("mud", Shape::from(Circle::new(places[2], 6.0)))?;
    map.prepare(0.5)?;
    let mut hash = mix(2_166_136_261, map.to_bytes());

    for shift in 1..=20 {
        let query = |index| Query::new(places[index], places[(index + shift) % count], 0.5);
        let queries: Vec<_> = (0..count).map(query).collect();
        let start = Instant::now();
        let paths = map.paths(&queries, 1).into_iter();
        let lengths: Vec<_> = paths.map(|it| it.map_or(f64::INFINITY, |it| it.length())).collect();
        println!("batch {}", start.elapsed().as_secs_f64());
        hash = mix(hash, lengths.into_iter().flat_map(f64::to_le_bytes));
    }

    let (mut crowd, mut ids) = (Crowd::new(), Vec::new());
    for index in 0..count {
        let mut options = MemberOptions::new(0.5, 4.0);
        if index == 0 {
            options.links = vec![1.0; 3];
        } else if index == 1 {
            options.costs = map.costs([("mud", 3.0)])?;
        }
        ids.push(crowd.add(&map, places[index], &options, places[(index + 1) % count])?);
    }
    crowd.order(&ids[2..11], &Order::in_formation(home, Formation::Box))?;
    let mut positions = Vec::with_capacity(count);
    for _ in 0..120 {
        let start = Instant::now();
        crowd.step(&map, 1.0 / 30.0)?;
        positions.clear();
        positions.extend(crowd.members().map(Member::position));
        println!("step {}", start.elapsed().as_secs_f64());
        hash = mix(hash, positions.iter().flat_map(|at| [at.x, at.y]).flat_map(f64::to_le_bytes));
    }
    println!("hash {:08x}", mix(hash, crowd.to_bytes()));
    Ok(())
}

//! Plays the scene of `test/native.test.js` in the native build, and prints every number's bits.

use navcircle::{Circle, Crowd, MemberOptions, NavMap, Piece, Point};
use navcircle_formats::{Options, open};

type Outcome = Result<(), Box<dyn std::error::Error>>;

fn main() -> Outcome {
    let level = std::env::args().nth(1).ok_or("name a level")?;
    let mut map = open(level, &Options::default())?.bake()?;
    let home = map.nearest_point(map.bounds().center(), 1.0).ok_or("no room")?;
    let places: Vec<_> = (0..200).filter_map(|seed| map.random_point(home, 1.0, seed)).collect();
    print_paths(&map, &places);
    map.prepare(0.5)?;
    print_paths(&map, &places);
    print_bytes(&map.to_bytes());
    map.add_obstacle(Circle::new(places[0], 2.0))?;
    print_paths(&map, &places);
    print_crowd(&map, &places)
}

fn print_paths(map: &NavMap, places: &[Point]) {
    for (ends, radius) in places.windows(2).zip([0.0, 0.5, 0.9].into_iter().cycle()) {
        let path = map.path(ends[0], ends[1], radius).unwrap_or_default();
        let middle = path.position_at(path.length() / 2.0);
        let corners = path.pieces().iter().map(Piece::to).chain([middle]);
        let numbers = corners.flat_map(<[f64; 2]>::from).chain([path.length()]);
        print_bytes(&numbers.flat_map(f64::to_le_bytes).collect::<Vec<_>>());
    }
}

fn print_crowd(map: &NavMap, places: &[Point]) -> Outcome {
    let mut crowd = Crowd::new();
    for (index, ends) in places.chunks(2).enumerate() {
        let mut options = MemberOptions::new(0.5, 4.0);
        options.links = vec![1.0; if index % 25 == 0 { 4 } else { 0 }];
        crowd.add(map, ends[0], &options, ends[1])?;
    }
    for _ in 0..300 {
        crowd.step(map, 1.0 / 30.0)?;
    }
    print_bytes(&crowd.to_bytes());
    Ok(())
}

fn print_bytes(bytes: &[u8]) {
    println!("{}", bytes.iter().map(|byte| format!("{byte:02x}")).collect::<String>());
}

//! One bake, and the shortest path for agents of three sizes.

use navcircle::{Level, NavMap, Shape};

fn main() -> Result<(), navcircle::Error> {
    let level = Level::new()
        .floor(Shape::rectangle([0.0, 0.0], [30.0, 20.0]))
        .obstacle(Shape::rectangle([10.0, 2.0], [14.0, 16.0]));
    let map = NavMap::bake(&level)?;
    for radius in [0.5, 1.5, 2.5] {
        match map.path([4.0, 4.0], [26.0, 4.0], radius) {
            Ok(path) => println!("radius {radius}: {:.3} long", path.length()),
            Err(why) => println!("radius {radius}: {why}"),
        }
    }
    Ok(())
}

//! A snake slithers round two walls to an apple, and grows.

use navcircle::{Chain, Circle, Level, NavMap, Shape, Walker};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let level = Level::new()
        .floor(Shape::rectangle([0.0, 0.0], [30.0, 12.0]))
        .obstacle(Shape::rectangle([9.0, 0.0], [11.0, 8.0]))
        .obstacle(Shape::rectangle([19.0, 4.0], [21.0, 12.0]));
    let map = NavMap::bake(&level)?;
    let (start, apple) = ([3.0, 3.0], Circle::new([27.0, 9.0], 0.5));

    let mut snake = Chain::new(start, [1.0, 0.0], [1.5; 6], 0.4)?;
    let path = map.path(start, apple.center, snake.safe_radius())?;
    if !snake.lay_on(&map, start, path.heading_at(0.0)) {
        return Err("there is no room for the snake".into());
    }

    let mut walker = Walker::new(path, 4.0)?;
    let mut least_clearance = f64::INFINITY;
    while snake.hits_circle(apple).is_none() {
        walker.lead(&mut snake, 1.0 / 60.0);
        for link in snake.links() {
            least_clearance = least_clearance.min(map.clearance(link.center()));
        }
    }
    snake.grow(1.5)?;

    println!("ate the apple after {:.2} units", walker.walked());
    println!("no link's middle came nearer than {least_clearance:.3} to a wall");
    for link in snake.links() {
        println!("link at {:.2}, facing {:.0}°", link.center(), link.angle().to_degrees());
    }
    Ok(())
}

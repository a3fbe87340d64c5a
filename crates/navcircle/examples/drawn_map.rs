//! Walks a map of five circles in every style, then closes a link.

use navcircle::{Circle, CircleMap, Style};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let circles = [
        Circle::new([0.0, 0.0], 5.0),
        Circle::new([16.0, 6.0], 3.0),
        Circle::new([32.0, 0.0], 4.0),
        Circle::new([24.0, -14.0], 2.0),
        Circle::new([6.0, -16.0], 3.0),
    ];
    let mut map = CircleMap::new(circles, [[0, 1], [1, 2], [2, 3], [3, 4], [4, 0]])?;
    let (from, to, radius) = ([-2.0, 1.0], [33.0, -1.0], 0.5);

    println!("route: {:?}", map.route(from, to, radius)?);
    for &style in Style::ALL {
        println!("{style:>24}: {:.2}", map.path(from, to, radius, style)?.length());
    }

    map.set_closed(1, true)?;
    println!("with link 1 closed: {:?}", map.route(from, to, radius)?);
    Ok(())
}

//! Figures of maps that are drawn in circles.

use navcircle::{Circle, CircleMap, Point, Style};
use navcircle_draw::{Color, Ink, Picture};

use crate::{Result, figure};

/// A link's outline: two circles and their outer tangents.
pub fn link() -> Result<Picture> {
    let (a, b) = (Circle::new([0.0, 0.0], 5.0), Circle::new([16.0, 0.0], 2.2));
    let mut picture = figure([-8.0, -5.2], [21.0, 5.2]);
    picture.circle_map(&CircleMap::new([a, b], [[0, 1]])?);

    let [[on_a, on_b], _] = a.outer_tangents(b).ok_or("neither circle holds the other")?;
    let (on_a, on_b) = (Point::new(on_a.x, -on_a.y.abs()), Point::new(on_b.x, -on_b.y.abs()));
    let red = Color::series(0);
    picture.polyline([a.center, on_a, on_b, b.center], Ink::Line(red, 2.5));
    let turn = (0..=16).map(|step| Point::from_angle(on_a.angle() * f64::from(step) / 16.0) * 1.2);
    picture.polyline(turn, Ink::Line(Color::WALL, 1.5));
    picture.dot(on_a, red);
    picture.dot(on_b, red);

    picture.label([-0.2, -2.6], "R", red);
    picture.label([16.7, -1.0], "r", red);
    picture.label([-0.3, 0.7], "A", Color::WALL);
    picture.label([16.2, 0.7], "B", Color::WALL);
    picture.label([9.0, 0.7], "D = B − A", Color::WALL);
    picture.label([4.6, -1.0], "acos((R − r) / |D|)", Color::WALL);
    Ok(picture)
}

/// The walking styles, on one route.
pub fn styles() -> Result<Picture> {
    let circles = [(0., 16., 3.), (11., 3., 5.), (24., 16., 4.5), (37., 3., 5.5), (49., 16., 3.)];
    let circles = circles.map(|(x, y, radius)| Circle::new([x, y], radius));
    let map = CircleMap::new(circles, [[0, 1], [1, 2], [2, 3], [3, 4]])?;
    let mut picture = figure([-4.0, -3.0], [53.0, 27.0]);
    picture.circle_map(&map);

    let captions = [[8.0, 23.5], [24.5, 23.5], [41.0, 23.5], [15.0, 26.2], [36.0, 26.2]];
    for (index, (style, caption)) in Style::ALL.iter().zip(captions).enumerate() {
        let path = map.path(circles[0].center, circles[4].center, 0.0, *style)?;
        picture.path(&path, 0.0, Color::series(index));
        picture.label(caption, &format!("{style} {:.1}", path.length()), Color::series(index));
    }
    Ok(picture)
}

//! Figures of jointed bodies.

use navcircle::{Body, Chain, Circle, Level, NavMap, Point, Shape};
use navcircle_draw::{Color, Ink, Picture, View};

use crate::{Result, figure};

/// A link cuts the corner of its trail. With both ends at the safe radius, it just clears the wall.
pub fn safe_radius() -> Result<Picture> {
    const LINK: f64 = 5.0;
    const HALF_WIDTH: f64 = 1.0;
    let corner = Point::ZERO;
    let level = Level::new().floor(Shape::rectangle([-30.0, -20.0], [30.0, 20.0])).obstacle([
        corner,
        Point::new(3.0, 20.0),
        Point::new(-3.0, 20.0),
    ]);
    let map = NavMap::bake(&level)?;

    let safe = HALF_WIDTH.hypot(LINK / 2.0);
    let (from, to) = ([-4.4, 8.0], [4.4, 8.0]);
    let path = map.path(from, to, safe)?;
    // The middle link lies level across the corner.
    let turn = (LINK / 2.0 / safe).asin() * safe;
    let trail = (0..=200).map(|step| f64::from(step) / 200.0 * (path.length() / 2.0 + turn + LINK));
    let chain =
        Chain::along(trail.map(|distance| path.position_at(distance)), [LINK; 3], HALF_WIDTH)?;

    let mut picture = figure([-13.0, -3.4], [13.0, 6.6]);
    picture.floor(&map, safe);
    picture.body(chain.joints(), HALF_WIDTH, Color::series(0));
    picture.polyline(path.polyline(0.005)?, Ink::Line(Color::series(1), 2.5));
    picture.circle(Circle::new(corner, safe), Ink::Dashed(Color::series(1), 1.2));
    let joint = chain.joints()[1];
    picture
        .polyline([corner, Point::new(0.0, joint.y), joint, corner], Ink::Line(Color::WALL, 2.0));
    picture.label([-0.5, -0.55], "w", Color::WALL);
    picture.label([0.9, -1.45], "L/2", Color::WALL);
    picture.label([8.0, -2.6], "safe radius = √(w² + (L/2)²)", Color::WALL);
    picture.label([-5.6, -2.6], "the head's trail", Color::series(1));
    Ok(picture)
}

/// The front picture: a snake slithers through the temple.
pub fn snake(temple: &NavMap) -> Result<Picture> {
    const HALF_WIDTH: f64 = 1.2;
    const SPEED: f64 = 22.0;
    let way = temple.body_path([26.0, 52.0], [105.0, 27.0], &Body::new([2.8; 16], HALF_WIDTH)?)?;
    let length = way.head().length();
    let frames = (30.0 * length / SPEED).ceil();
    let pose = |frame: u32| way.joints_at(length * f64::from(frame) / frames);
    let poses: Vec<_> = (0..=frames as u32).map(pose).collect();

    let mut picture = Picture::new(View::new(temple.bounds()));
    picture.floor(temple, HALF_WIDTH);
    picture.baked_circles(temple, HALF_WIDTH);
    picture.path(way.head(), HALF_WIDTH, Color::series(0));
    picture.moving_body(&poses, HALF_WIDTH, Color::series(0), length / SPEED);
    Ok(picture)
}

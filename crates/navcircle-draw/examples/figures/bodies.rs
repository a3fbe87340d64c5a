//! Figures of jointed bodies.

use navcircle::{Body, Chain, Circle, Driver, Level, NavMap, Point, Pose, Shape, Vehicle};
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

/// A lorry drives past a yard, and backs its trailer in.
pub fn lorry() -> Result<Picture> {
    const HALF_WIDTH: f64 = 1.25;
    const SPEED: f64 = 12.0;
    let level = Level::new()
        .floor(Shape::rectangle([-50.0, 0.0], [35.0, 14.0]))
        .floor(Shape::rectangle([-3.5, 14.0], [3.5, 18.0]))
        .floor(Shape::rectangle([-9.0, 18.0], [9.0, 34.0]));
    let map = NavMap::bake(&level)?;
    let lorry = Vehicle::new(HALF_WIDTH, 6.0)?.with_links([3.5, 8.0])?.with_reverse(1.5)?;
    let mut driver = Driver::new(lorry, [-38.0, 9.0], [1.0, 0.0], SPEED)?;
    driver.replan(&map, Pose::new([0.0, 23.5], [0.0, -1.0]))?;
    let mut poses = vec![driver.joints().to_vec()];
    while !driver.walker().has_arrived() {
        driver.advance(1.0 / 20.0);
        poses.push(driver.joints().to_vec());
    }

    let mut picture = figure([-51.0, -1.0], [36.0, 35.0]);
    picture.floor(&map, HALF_WIDTH);
    picture.path(driver.walker().path(), 0.0, Color::series(0));
    picture.polyline(poses.iter().map(|joints| joints[2]), Ink::Dashed(Color::series(1), 1.5));
    picture.moving_body(&poses, HALF_WIDTH, Color::series(0), poses.len() as f64 / 20.0);
    Ok(picture)
}

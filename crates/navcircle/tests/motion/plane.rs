//! Geometry for the references, slow and obvious.

use fastrand::Rng;
use navcircle::Point;

pub fn random_point(rng: &mut Rng, extent: f64) -> Point {
    Point::new(rng.f64(), rng.f64()) * extent
}

pub fn random_direction(rng: &mut Rng) -> Point {
    Point::from_angle(rng.f64() * std::f64::consts::TAU)
}

/// The least value from 0 to 1 of a convex function.
pub fn least(function: impl Fn(f64) -> f64) -> f64 {
    let (mut low, mut high) = (0.0, 1.0);
    for _ in 0..70 {
        let third = (high - low) / 3.0;
        if function(low + third) < function(high - third) { high -= third } else { low += third }
    }
    function(low)
}

pub fn distance_to_line(point: Point, from: Point, to: Point) -> f64 {
    let along = (point - from).dot((to - from).unit()).clamp(0.0, from.distance(to));
    point.distance(from + (to - from).unit() * along)
}

pub fn distance_to_polyline(point: Point, points: &[Point]) -> f64 {
    let to_lines = points.windows(2).map(|line| distance_to_line(point, line[0], line[1]));
    to_lines.fold(point.distance(points[0]), f64::min)
}

pub fn distance_between_lines(a: [Point; 2], b: [Point; 2]) -> f64 {
    least(|fraction| distance_to_line(a[0].lerp(a[1], fraction), b[0], b[1]))
}

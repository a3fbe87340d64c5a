//! The places near a point where a disc fits.

use navcircle::Point;

use super::{Floor, Line};

/// Places within `reach` of `point` where a disc fits, nearest first. They include the nearest
/// place in each separate part of the floor: that is the point itself, or lies on one of the
/// curves that run `radius` from a wall or a corner, or where two of those meet.
pub fn near(floor: &Floor, radius: f64, point: Point, reach: f64) -> Vec<Point> {
    let walls = floor.walls.iter().filter(|wall| wall.distance(point) <= reach + radius);
    let lines: Vec<Line> =
        walls.map(|wall| wall.shifted(wall.direction().perp() * radius)).collect();
    let is_near = |corner: &Point| corner.distance(point) <= reach + radius;
    let corners: Vec<Point> = floor.corners.iter().copied().filter(is_near).collect();

    let mut places = vec![point];
    for (index, &line) in lines.iter().enumerate() {
        places.push(line.nearest(point));
        places.extend(lines[..index].iter().filter_map(|&other| crossing(line, other)));
        for &corner in corners.iter().filter(|&&corner| line.distance(corner) < 1.01 * radius) {
            places.extend(line.meets_circle(corner, radius).map(|offset| corner + offset));
        }
    }
    for (index, &corner) in corners.iter().enumerate() {
        places.push(corner + (point - corner).unit() * radius);
        for &other in corners[..index].iter().filter(|at| at.distance(corner) < 2.01 * radius) {
            let (middle, half) = (corner.lerp(other, 0.5), corner.distance(other) / 2.0);
            let height = (radius * radius - half * half).max(0.0).sqrt();
            let aside = (other - corner).unit().perp() * height;
            places.extend([middle + aside, middle - aside]);
        }
    }
    places.retain(|&place| {
        place.distance(point) <= reach && floor.local_clearance(place) >= radius - floor.rounding()
    });
    places.sort_by(|a, b| a.distance(point).total_cmp(&b.distance(point)));
    places.dedup();
    places
}

fn crossing(line: Line, other: Line) -> Option<Point> {
    let (from, to) = (other.height(line.0), other.height(line.1));
    (from * to < 0.0).then(|| line.at(from / (from - to)))
}

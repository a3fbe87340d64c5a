//! A drawn map's floor as polygons.

use std::f64::consts::TAU;

use super::CircleMap;
use crate::{Level, Point, Shape};

/// The most sides for a whole circle. They lie within 0.00008 radii of its rim.
const MOST_SIDES: usize = 256;

/// The fewest sides for a whole circle. They lie within 0.02 radii of its rim.
const FEWEST_SIDES: usize = 16;

/// The sides that all circles share, within those bounds.
const SIDES_IN_ALL: usize = 1 << 18;

impl CircleMap {
    /// The floor as a level: a polygon for each circle and each open link.
    ///
    /// The tangents are exact. Rims are flattened inward, so the level has no floor that the
    /// drawing lacks: by under 0.00008 radii with up to 1,024 circles, and never over 0.02.
    /// A level has no one-way or costly links: they become plain floor.
    pub fn outline(&self) -> Level {
        let sides = (SIDES_IN_ALL / self.circles.len()).clamp(FEWEST_SIDES, MOST_SIDES);
        let mut level = Level::new();
        let mut tangent_points = vec![Vec::new(); self.circles.len()];
        for link in self.links.iter().filter(|link| !link.closed) {
            let tangents = self.circles[link.from].outer_tangents(self.circles[link.to]);
            if let Some([left, right]) = tangents {
                tangent_points[link.from].extend([left[0], right[0]]);
                tangent_points[link.to].extend([left[1], right[1]]);
                level.floors.push([right[0], right[1], left[1], left[0]].into());
            }
        }
        let circles = self.circles.iter().zip(tangent_points);
        for (circle, mut corners) in circles.filter(|(circle, _)| circle.radius > 0.0) {
            if corners.is_empty() {
                corners.push(circle.center + Point::new(circle.radius, 0.0));
            }
            level.floors.push(inscribed(circle.center, corners, TAU / sides as f64));
        }
        level
    }
}

/// A polygon through `corners`, which lie on a circle round `center`, with more corners between
/// them so that no side spans more than `max_angle`.
fn inscribed(center: Point, corners: Vec<Point>, max_angle: f64) -> Shape {
    let mut corners: Vec<_> = corners.into_iter().map(|at| ((at - center).angle(), at)).collect();
    crate::compact::sort_by(&mut corners, |a, b| a.0.total_cmp(&b.0));
    corners.push((corners[0].0 + TAU, corners[0].1));
    let mut ring = Vec::new();
    for pair in corners.windows(2) {
        let (corner, gap) = (pair[0].1, pair[1].0 - pair[0].0);
        let sides = (gap / max_angle).ceil();
        let between = |side| center + (corner - center).rotated(gap * f64::from(side) / sides);
        ring.push(corner);
        ring.extend((1..sides as u32).map(between));
    }
    ring.dedup();
    Shape::polygon(ring)
}

//! Smoothing a grid's staircases by filling them in, so that no wall is ever taken away.
//!
//! A corner where the floor is convex is cut off if the triangle that this takes from the floor
//! holds no other corner, so passages stay open and rings never cross. Each wall ends up as a
//! string drawn taut over its outer corners.

use navcircle::{Point, Shape};

/// `shape` is a grid's outline in whole cells, with the floor on its left. No wall moves further
/// than `distance`.
pub(crate) fn simplified(shape: Shape, distance: Option<f64>) -> Shape {
    let Some(distance) = distance else { return shape };
    let mut corners: Vec<Point> = shape.rings().flatten().copied().collect();
    corners.sort_by(|a, b| a.y.total_cmp(&b.y).then(a.x.total_cmp(&b.x)));
    let mut rings = shape.rings().map(|ring| taut(ring, distance, &corners));
    Shape { outer: rings.next().unwrap_or_default(), holes: rings.collect() }
}

fn taut(ring: &[Point], distance: f64, corners: &[Point]) -> Vec<Point> {
    let mut kept: Vec<usize> = (0..ring.len()).collect();
    let can_cut = |from: usize, corner: usize, to: usize| {
        let [a, b, c] = [ring[from], ring[corner], ring[to]];
        let mut between =
            (from + 1..).map(|index| index % ring.len()).take_while(|&index| index != to);
        let turn = (b - a).cross(c - b);
        (turn > 0.0 || turn == 0.0 && (b - a).dot(c - b) > 0.0)
            && between.all(|index| distance_to_segment(ring[index], a, c) <= distance)
            && (turn == 0.0 || is_empty([a, b, c], corners))
    };
    // Sparing each cut corner's neighbour for the next round keeps the work near n log n.
    loop {
        let mut next: Vec<usize> = Vec::with_capacity(kept.len());
        let mut spare = false;
        for (position, &corner) in kept.iter().enumerate() {
            let from = *next.last().unwrap_or(&kept[kept.len() - 1]);
            let to = *kept.get(position + 1).or(next.first()).unwrap_or(&corner);
            spare = !spare && next.len() + kept.len() - position > 4 && can_cut(from, corner, to);
            next.extend((!spare).then_some(corner));
        }
        if next.len() == kept.len() {
            return kept.into_iter().map(|index| ring[index]).collect();
        }
        kept = next;
    }
}

fn distance_to_segment(point: Point, from: Point, to: Point) -> f64 {
    let along = (point - from).dot(to - from) / (to - from).dot(to - from);
    point.distance(from.lerp(to, along.clamp(0.0, 1.0)))
}

/// Whether no corner lies in the triangle, or on its new side from `c` to `a`. Corners on the
/// other two sides are part of the same wall.
fn is_empty([a, b, c]: [Point; 3], corners: &[Point]) -> bool {
    let holds = |point: Point| {
        (b - a).cross(point - a) > 0.0
            && (c - b).cross(point - b) > 0.0
            && (a - c).cross(point - c) >= 0.0
    };
    (a.y.min(b.y).min(c.y) as usize..=a.y.max(b.y).max(c.y) as usize).all(|row| {
        let y = row as f64;
        let (mut left, mut right) = (f64::INFINITY, f64::NEG_INFINITY);
        for (from, to) in [(a, b), (b, c), (c, a)] {
            let along = (y - from.y) / (to.y - from.y);
            if (0.0..=1.0).contains(&along) {
                let x = from.lerp(to, along).x;
                (left, right) = (left.min(x - 0.5), right.max(x + 0.5));
            }
        }
        let onward = &corners[corners.partition_point(|corner| (corner.y, corner.x) < (y, left))..];
        !onward
            .iter()
            .take_while(|corner| corner.y == y && corner.x <= right)
            .any(|&corner| holds(corner))
    })
}

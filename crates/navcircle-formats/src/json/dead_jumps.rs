//! Finding the jumps that nobody can take, without baking the level.

use navcircle::limits::MAX_JUMPS;
use navcircle::{Bounds, Level, Point, Shape};

/// An end this near an edge, as a share of the level's size, is left for the bake to decide.
const ON_EDGE: f64 = 1e-9;

/// How many tests of an end against an edge a warning is worth: about half a second.
const MAX_TESTS: usize = 50_000_000;

/// A warning for each end of a jump that is off the floor.
pub(super) fn warnings(level: &Level) -> Vec<String> {
    if !level.storeys.is_empty() {
        return Vec::new();
    }
    let jumps = level.jumps.iter().take(MAX_JUMPS).enumerate();
    let mut ends = Vec::from_iter(
        jumps.flat_map(|(index, jump)| [(index, "starts", jump.from), (index, "ends", jump.to)]),
    );
    ends.sort_by(|a, b| a.2.y.total_cmp(&b.2.y));
    let points = Vec::from_iter(ends.iter().map(|&(.., point)| point));
    let bounds = Bounds::around(level.floors.iter().flat_map(Shape::rings).flatten().copied());
    let margin = ON_EDGE * bounds.size().length();
    let (Some(floors), Some(obstacles)) = (
        held(&level.floors, &points, margin, true),
        held(&level.obstacles, &points, margin, false),
    ) else {
        return Vec::new();
    };
    let mut dead = Vec::from_iter(
        (0..ends.len()).filter(|&end| !floors[end] || obstacles[end]).map(|end| ends[end]),
    );
    dead.sort_by_key(|&(index, ..)| index);
    let warning = |(index, verb, at)| {
        format!("jumps[{index}] {verb} off the floor, at {at}, so nobody can take it")
    };
    dead.into_iter().map(warning).collect()
}

/// Whether some shape holds each of the points, which are in order of y. A shape holds those within
/// `margin` of its edges if it is `closed`.
fn held(shapes: &[Shape], points: &[Point], margin: f64, closed: bool) -> Option<Vec<bool>> {
    let (mut held, mut tests) = (vec![false; points.len()], 0);
    let level_with = |Bounds { min, max }| {
        points.partition_point(|at| at.y < min.y - margin)
            ..points.partition_point(|at| at.y <= max.y + margin)
    };
    let mut found = vec![(false, false); points.len()];
    for shape in shapes {
        for (&a, &b) in shape.rings().flat_map(|ring| ring.iter().zip(ring.iter().cycle().skip(1)))
        {
            for index in level_with(Bounds::around([a, b])) {
                let (at, (inside, on_edge)) = (points[index], &mut found[index]);
                let along = ((at - a).dot(b - a) / (b - a).dot(b - a)).clamp(0.0, 1.0);
                *on_edge |= at.distance(a.lerp(b, along)) <= margin;
                *inside ^= (a.y <= at.y) != (b.y <= at.y)
                    && at.x < a.lerp(b, (at.y - a.y) / (b.y - a.y)).x;
                tests += 1;
            }
            if tests > MAX_TESTS {
                return None;
            }
        }
        for index in level_with(Bounds::around(shape.rings().flatten().copied())) {
            let (inside, on_edge) = std::mem::take(&mut found[index]);
            held[index] |= if on_edge { closed } else { inside };
        }
    }
    Some(held)
}

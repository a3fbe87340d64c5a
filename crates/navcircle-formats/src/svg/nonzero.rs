//! SVG's default fill rule, turned into the even-odd rule of a [`Shape`].

use i_overlay::core::fill_rule::FillRule;
use i_overlay::float::simplify::SimplifyShape;
use navcircle::{Bounds, Point, Shape};

use crate::Error;

/// The most places where one shape's edges may meet, and the most pairs of edges tried for that.
const MAX_CROSSINGS: usize = 100_000;
const MAX_PAIRS: usize = 50_000_000;

/// The shape whose even-odd fill is this one's nonzero fill.
pub(super) fn as_even_odd(shape: Shape) -> Result<Shape, Error> {
    if crossings(&shape)? == 0 && shape.holes.is_empty() {
        return Ok(shape);
    }
    let rings: Vec<Vec<[f64; 2]>> =
        shape.rings().map(|ring| ring.iter().map(|&at| at.into()).collect()).collect();
    let nonzero = rings.simplify_shape(FillRule::NonZero);
    // The overlay rounds points. Unrounded ones still meet the neighbouring shapes exactly.
    if nonzero == rings.simplify_shape(FillRule::EvenOdd) {
        return Ok(shape);
    }
    let mut rings =
        nonzero.into_iter().flatten().map(|ring| ring.into_iter().map(Point::from).collect());
    Ok(Shape { outer: rings.next().unwrap_or_default(), holes: rings.collect() })
}

/// How many pairs of edges that are not neighbours may meet. A scribble is refused here, before
/// its crossings fill the memory.
pub(super) fn crossings(shape: &Shape) -> Result<usize, Error> {
    let edges = shape.rings().flat_map(|ring| ring.iter().zip(ring.iter().cycle().skip(1)));
    let mut edges: Vec<_> = edges
        .enumerate()
        .map(|(index, (&a, &b))| (Bounds::around([a, b]), index, [a, b]))
        .collect();
    edges.sort_by(|a, b| a.0.min.x.total_cmp(&b.0.min.x));
    let reaches =
        |[a, b]: [Point; 2], [c, d]: [Point; 2]| (b - a).cross(c - a) * (b - a).cross(d - a) <= 0.0;
    let (mut pairs, mut crossings) = (0, 0);
    for (position, &(bounds, index, edge)) in edges.iter().enumerate() {
        let beside =
            edges[position + 1..].iter().take_while(|(other, ..)| other.min.x <= bounds.max.x);
        for &(other_bounds, other_index, other) in beside {
            let neighbours = [1, edges.len() - 1].contains(&index.abs_diff(other_index));
            let level = other_bounds.min.y <= bounds.max.y && bounds.min.y <= other_bounds.max.y;
            crossings +=
                usize::from(level && !neighbours && reaches(edge, other) && reaches(other, edge));
            pairs += 1;
        }
        if crossings > MAX_CROSSINGS {
            return Err(Error::too_large(
                "crossings in one shape that is clipped or has the nonzero fill rule",
                MAX_CROSSINGS,
            ));
        } else if pairs > MAX_PAIRS {
            return Err(Error::too_large(
                "pairs of edges in one shape that is clipped or has the nonzero fill rule",
                MAX_PAIRS,
            ));
        }
    }
    Ok(crossings)
}

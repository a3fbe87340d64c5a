//! From overlapping shapes to walls that meet only at their ends.
//!
//! Shapes become [`Strokes`] on the snapping grid. `snap` cuts these wherever they meet, `cover`
//! keeps the pieces that border the floor, and `rings` joins them up. Every decision is exact.
//! `storeys` does that for several floors at once, and opens the joins between them.

mod cover;
mod posts;
mod rings;
mod snap;
mod storeys;
mod strokes;

pub(crate) use rings::{merge_straight_runs, successors, successors_across};
pub(crate) use storeys::{Edge, Ground, Joins, Outline, Seam, resolve_storeys};
pub(crate) use strokes::{Role, Strokes, snap_join, snap_polyline, snap_ring};

use crate::geometry::{BoxTree, Segment};
use crate::{Error, Point};

/// The baked walls that are left out when only a part of a level is resolved.
pub(crate) trait Surroundings {
    /// Whether one of them has `point` on it.
    fn touches(&self, point: Point) -> bool;
    /// Whether an odd number of them [pass left of](passes_left_of) each point, which `tree` holds.
    fn odd_left_of(&self, points: &[Point], tree: &BoxTree) -> Vec<bool>;
}

/// Nothing is left out.
pub(crate) struct WholeLevel;

impl Surroundings for WholeLevel {
    fn touches(&self, _: Point) -> bool {
        false
    }

    fn odd_left_of(&self, points: &[Point], _: &BoxTree) -> Vec<bool> {
        vec![false; points.len()]
    }
}

/// The walls, each with the floor on its left.
pub(crate) fn resolve(strokes: Strokes, rest: &impl Surroundings) -> Result<Vec<Segment>, Error> {
    let edges = cover::floor_edges(&snap::cut_at_meetings(strokes)?, rest, |_, _| {});
    Ok(merge_straight_runs(&edges, |joint| !rest.touches(joint)))
}

/// Visits the indices of the points in `tree`, up to `right_end`, that a segment passes left of.
pub(crate) fn shadowed(
    segment: Segment,
    right_end: f64,
    points: &[Point],
    tree: &BoxTree,
    mut visit: impl FnMut(usize),
) {
    let mut shadow = segment.bounds();
    shadow.max.x = right_end;
    if segment.span().y != 0.0 {
        tree.overlapping(shadow, |index| {
            if passes_left_of(segment, points[index as usize]) {
                visit(index as usize);
            }
        });
    }
}

/// Whether a ray toward −x, from a hair above `point`, crosses `segment`.
pub(crate) fn passes_left_of(segment: Segment, point: Point) -> bool {
    let (from_below, to_below) = (segment.from.y <= point.y, segment.to.y <= point.y);
    let side = segment.side(point);
    from_below != to_below && if from_below { side < 0.0 } else { side > 0.0 }
}

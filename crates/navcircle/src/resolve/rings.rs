//! Joining walls end to end.

use std::collections::BTreeMap;
use std::f64::consts::PI;

use super::{Edge, Seam};
use crate::Point;
use crate::frame::grid_key;
use crate::geometry::{Segment, Storey};

/// For each wall, the one that bounds the same floor next: the sharpest turn to the left. So
/// obstacles that meet in one point leave no gap.
pub(crate) fn successors(walls: &[Segment]) -> Vec<Option<usize>> {
    let sorted_by = |end: fn(&Segment) -> Point| {
        let mut order: Vec<(u64, usize)> = walls.iter().map(end).map(grid_key).zip(0..).collect();
        order.sort_unstable();
        order
    };
    let (starts, mut passed) = (sorted_by(|wall| wall.from), 0);
    let mut successors = vec![None; walls.len()];
    for (point, wall) in sorted_by(|wall| wall.to) {
        passed += starts[passed..].iter().take_while(|start| start.0 < point).count();
        let leaving = starts[passed..].iter().take_while(|start| start.0 == point);
        successors[wall] = leaving.map(|start| start.1).reduce(|best, other| {
            let [heading, a, b] = [wall, other, best].map(|index| walls[index].span());
            if turns_further_left(heading, a, b) { other } else { best }
        });
    }
    successors
}

/// [`successors`] on storeys: a ring that comes to a seam goes on beyond it.
pub(crate) fn successors_across(walls: &[Edge], seams: &[Seam]) -> Vec<Option<usize>> {
    if seams.is_empty() && walls.iter().all(|wall| wall.storey == 0) {
        return successors(&Vec::from_iter(walls.iter().map(|wall| wall.segment)));
    }
    let sheets = Sheets::new(walls, seams);
    (0..walls.len())
        .map(|wall| {
            sheets.corners_after(wall).last().map(|it| it.1).filter(|&next| next < walls.len())
        })
        .collect()
}

/// The ends of seams that have more than a full turn of floor round them, once with each storey.
pub(super) fn overwound(walls: &[Edge], seams: &[Seam]) -> Vec<(Storey, Point)> {
    let sheets = Sheets::new(walls, seams);
    let span = |edge: usize| sheets.edges[edge].segment.span();
    let mut found = Vec::new();
    for first in 0..sheets.edges.len() {
        if sheets.next[first].is_some_and(|next| next >= walls.len()) {
            let corners: Vec<(usize, usize)> = sheets.corners_after(first).collect();
            let inside = |&(a, b): &(usize, usize)| match span(a).cross(span(b)) {
                0.0 if span(a).dot(span(b)) < 0.0 => 2.0 * PI,
                _ => PI - span(a).angle_to(span(b)),
            };
            let angle: f64 = corners.iter().map(inside).sum();
            let last = corners[corners.len() - 1].1;
            // Near a full turn, only the cross product is exact.
            if angle > 2.5 * PI || (angle > 1.5 * PI && span(first).cross(span(last)) > 0.0) {
                let point = sheets.edges[first].segment.to;
                found.extend(corners.iter().map(|&(edge, _)| (sheets.edges[edge].storey, point)));
            }
        }
    }
    found.sort_unstable_by_key(|&(storey, point)| (storey, grid_key(point)));
    found.dedup();
    found
}

/// Walls and then seams, each with the next on its own storey.
struct Sheets {
    edges: Vec<Edge>,
    next: Vec<Option<usize>>,
    /// For each seam, the same one as the storey beyond has it.
    twins: BTreeMap<usize, usize>,
}

impl Sheets {
    fn new(walls: &[Edge], seams: &[Seam]) -> Self {
        let edges: Vec<Edge> = walls.iter().copied().chain(seams.iter().map(Seam::edge)).collect();
        let mut order: Vec<usize> = (0..edges.len()).collect();
        crate::compact::sort_by(&mut order, |&a, &b| {
            (edges[a].storey, a).cmp(&(edges[b].storey, b))
        });
        let mut next = vec![None; edges.len()];
        for own in order.chunk_by(|&a, &b| edges[a].storey == edges[b].storey) {
            let segments: Vec<Segment> = own.iter().map(|&edge| edges[edge].segment).collect();
            for (&edge, after) in own.iter().zip(successors(&segments)) {
                next[edge] = after.map(|after| own[after]);
            }
        }
        let numbered = || (walls.len()..).zip(seams);
        let numbers: BTreeMap<_, _> =
            numbered().map(|(at, seam)| (seam.edge().key(), at)).collect();
        let twin =
            |(at, seam): (usize, &Seam)| Some((at, *numbers.get(&seam.twin().edge().key())?));
        Self { twins: numbered().filter_map(twin).collect(), edges, next }
    }

    /// The edges that meet at the end of `first`, storey by storey, up to a wall or all the way round.
    fn corners_after(&self, first: usize) -> impl Iterator<Item = (usize, usize)> {
        let corner = |edge: usize| Some((edge, self.next[edge]?));
        let beyond = move |&(_, seam): &(usize, usize)| {
            corner(*self.twins.get(&seam).filter(|&&twin| twin != first)?)
        };
        std::iter::successors(corner(first), beyond).take(self.twins.len() + 1)
    }
}

/// Turning right round counts as the furthest to the right.
fn turns_further_left(heading: Point, a: Point, b: Point) -> bool {
    let rank = |to: Point| match heading.cross(to) {
        turn if turn > 0.0 => 3,
        turn if turn < 0.0 => 1,
        _ if heading.dot(to) > 0.0 => 2,
        _ => 0,
    };
    rank(a) > rank(b) || (rank(a) == rank(b) && b.cross(a) > 0.0)
}

/// Makes one wall of those that follow each other in a line, across the joints that `may_merge`.
pub(crate) fn merge_straight_runs(
    segments: &[Segment],
    may_merge: impl Fn(Point) -> bool,
) -> Vec<Segment> {
    let mut straight_on = successors(segments);
    let mut begins_a_run = vec![true; segments.len()];
    for (segment, next) in segments.iter().zip(&mut straight_on) {
        *next = next.filter(|&next| {
            let span = segments[next].span();
            segment.span().cross(span) == 0.0
                && segment.span().dot(span) > 0.0
                && may_merge(segment.to)
        });
        next.iter().for_each(|&next| begins_a_run[next] = false);
    }
    let run = |first: usize| {
        let last = std::iter::successors(Some(first), |&edge| straight_on[edge]).last();
        Segment::new(segments[first].from, segments[last.unwrap_or(first)].to)
    };
    (0..segments.len()).filter(|&edge| begins_a_run[edge]).map(run).collect()
}

//! Joining walls end to end.

use crate::Point;
use crate::frame::grid_key;
use crate::geometry::Segment;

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

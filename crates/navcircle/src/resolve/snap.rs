//! Cutting strokes wherever they meet, with every cut on the grid.
//!
//! This is iterated snap rounding (Hobby 1999; Halperin and Packer 2002). A grid point's pixel is
//! hot if it holds an end or a crossing, and a stroke is led through every hot pixel that it
//! passes. After one round nothing crosses; after a few, every point is half a step clear of the
//! strokes that do not end on it.

use std::collections::BTreeMap;

use super::strokes::{Role, Stroke, Strokes};
use crate::frame::grid_key;
use crate::geometry::{BoxTree, Segment};
use crate::limits::{MAX_CLOSE_PAIRS, MAX_POINTS};
use crate::tolerance::HEAL;
use crate::{Bounds, Error, Point};

/// Rounds after the first only add clearance, so stopping early is safe.
const MOST_ROUNDS: usize = 16;

/// A stroke's index, and a point to lead it through.
type Cut = (u32, Point);

pub(super) fn cut_at_meetings(mut strokes: Strokes) -> Result<Strokes, Error> {
    if !heal(&mut strokes)? {
        return Ok(strokes);
    }
    for _ in 0..MOST_ROUNDS {
        let cuts = hot_pixel_cuts(&strokes.list)?;
        if cuts.is_empty() {
            break;
        }
        strokes.list = cut(&strokes.list, cuts);
    }
    Ok(strokes)
}

/// Cuts the strokes by joins where others end exactly on them. A join and the walls on it are then
/// in the same pieces, and snapping bends them alike.
pub(super) fn cut_at_joints(strokes: &[Stroke]) -> Result<Vec<Stroke>, Error> {
    let (indices, shared): (Vec<u32>, Vec<Stroke>) =
        (0..).zip(strokes.iter().copied()).filter(|it| it.1.is_shared).unzip();
    let mut cuts = Vec::new();
    close_pairs(&shared, |a, b| {
        for (index, other) in [(a, b), (b, a)] {
            let [own, other] = [index, other].map(|it| shared[it as usize].segment);
            let ends = [other.from, other.to].into_iter();
            let joints = ends.filter(|&end| own.side(end) == 0.0 && passes(own, end));
            cuts.extend(joints.map(|end| (indices[index as usize], end)));
        }
        cuts.len()
    })?;
    Ok(cut(strokes, cuts))
}

/// Closes the hairline cracks that rounding opens between shapes that were meant to touch.
/// Returns false if the strokes were clear of each other all along.
fn heal(strokes: &mut Strokes) -> Result<bool, Error> {
    let mut cuts = Vec::new();
    let mut welds = BTreeMap::new();
    let mut meet = false;
    close_pairs(&strokes.list, |a, b| {
        let [first, second] = [a, b].map(|index| &strokes.list[index as usize]);
        meet |= first.segment.crosses(second.segment);
        for (index, stroke, other) in [(a, first, second), (b, second, first)] {
            let Segment { from, to } = stroke.segment;
            for point in [other.segment.from, other.segment.to] {
                let near = |distance_squared: f64| distance_squared <= HEAL * HEAL;
                if point == from || point == to || !near(stroke.segment.distance_squared(point)) {
                    continue;
                }
                meet = true;
                let [baked, other_baked] = [stroke, other].map(|s| strokes.role(s) == Role::Baked);
                match [from, to].into_iter().find(|&end| near((end - point).length_squared())) {
                    None if !(baked && other_baked) => cuts.push((index, point)),
                    Some(end) if !other_baked && (baked || grid_key(end) < grid_key(point)) => {
                        welds.insert(grid_key(point), end);
                    }
                    _ => {}
                }
            }
        }
        cuts.len()
    })?;
    strokes.list = cut(&strokes.list, cuts);
    weld(strokes, &welds);
    Ok(meet)
}

fn weld(strokes: &mut Strokes, welds: &BTreeMap<u64, Point>) {
    let once = |point: Point| welds.get(&grid_key(point)).copied().unwrap_or(point);
    for stroke in &mut strokes.list {
        let Segment { from, to } = stroke.segment;
        if strokes.roles[stroke.shape as usize] != Role::Baked {
            stroke.segment = Segment::new(once(once(from)), once(once(to)));
        }
    }
    strokes.list.retain(|stroke| stroke.segment.from != stroke.segment.to);
}

fn hot_pixel_cuts(strokes: &[Stroke]) -> Result<Vec<Cut>, Error> {
    let segment = |index: u32| strokes[index as usize].segment;
    let mut cuts = Vec::new();
    let mut crossings = Vec::new();
    let tree = close_pairs(strokes, |a, b| {
        for (index, other) in [(a, segment(b)), (b, segment(a))] {
            let ends = [other.from, other.to].into_iter();
            cuts.extend(ends.filter(|&end| passes(segment(index), end)).map(|end| (index, end)));
        }
        if segment(a).crosses(segment(b)) {
            crossings.push(crossing_pixel(segment(a), segment(b)));
        }
        crossings.len().max(cuts.len())
    })?;
    crossings.sort_unstable_by_key(|&pixel| grid_key(pixel));
    crossings.dedup();
    for pixel in crossings {
        tree.overlapping(Bounds::around([pixel]), |index| {
            cuts.extend(passes(segment(index), pixel).then_some((index, pixel)));
        });
        check_meetings(cuts.len())?;
    }
    Ok(cuts)
}

/// Visits the pairs of strokes that may be within [`HEAL`] of each other. Each visit returns how
/// many meetings have been found so far.
fn close_pairs(
    strokes: &[Stroke],
    mut visit: impl FnMut(u32, u32) -> usize,
) -> Result<BoxTree, Error> {
    let bounds = strokes.iter().map(|stroke| stroke.segment.bounds().grown(HEAL / 2.0));
    let tree = BoxTree::new((0..).zip(bounds));
    let mut pairs = 0;
    tree.pairs(|a, b| {
        pairs += 1;
        if pairs > MAX_CLOSE_PAIRS {
            let what = "pairs of edges whose bounds overlap";
            return Err(Error::TooLarge { what, limit: MAX_CLOSE_PAIRS });
        }
        let [first, second] = [a, b].map(|index| &strokes[index as usize]);
        let may_meet = first.storey == second.storey || (first.is_shared && second.is_shared);
        if may_meet { check_meetings(visit(a, b)) } else { Ok(()) }
    })?;
    Ok(tree)
}

fn check_meetings(count: usize) -> Result<(), Error> {
    if count > MAX_POINTS {
        return Err(Error::TooLarge { what: "places where edges meet", limit: MAX_POINTS });
    }
    Ok(())
}

/// Whether the segment passes through the pixel of a point that is not one of its ends. A pixel
/// owns only its least corner.
fn passes(segment: Segment, pixel: Point) -> bool {
    let (span, side) = (segment.span(), 2.0 * segment.side(pixel));
    (side.abs() < span.x.abs() + span.y.abs() || side == span.x - span.y)
        && segment.bounds().overlaps(&Bounds::around([pixel]))
        && pixel != segment.from
        && pixel != segment.to
}

fn crossing_pixel(a: Segment, b: Segment) -> Point {
    let (before, after) = (b.side(a.from).abs() as i128, b.side(a.to).abs() as i128);
    let nearest = |from: f64, to: f64| {
        let weighted = from as i128 * after + to as i128 * before;
        (2 * weighted + before + after).div_euclid(2 * (before + after)) as f64
    };
    Point::new(nearest(a.from.x, a.to.x), nearest(a.from.y, a.to.y))
}

fn cut(strokes: &[Stroke], mut cuts: Vec<Cut>) -> Vec<Stroke> {
    cuts.sort_unstable_by_key(|&(index, point)| {
        let segment = strokes[index as usize].segment;
        // Strokes that coincide must take tied points in one order, whichever way they run.
        let forward = grid_key(segment.from) < grid_key(segment.to);
        let tie = if forward { grid_key(point) } else { !grid_key(point) };
        (index, segment.span().dot(point - segment.from) as i64, tie)
    });
    cuts.dedup();
    let mut pieces = Vec::with_capacity(strokes.len() + cuts.len());
    let mut cuts = cuts.into_iter().peekable();
    for (index, stroke) in (0..).zip(strokes) {
        let mut rest = *stroke;
        while let Some((_, point)) = cuts.next_if(|cut| cut.0 == index) {
            pieces.push(Stroke { segment: Segment::new(rest.segment.from, point), ..rest });
            rest.segment.from = point;
        }
        pieces.push(rest);
    }
    pieces
}

//! Where a head has been.

use crate::geometry::Segment;
use crate::{Circle, Point};

/// A turn of fewer radians than this is a straight line, rounded.
const STRAIGHT: f64 = 1e-11;

/// A polyline, oldest point first and never empty, that goes on straight behind its oldest point.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Trail {
    points: Vec<Point>,
}

/// A place on a trail.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Mark {
    pub at: Point,
    /// How many of the trail's points are older. With none, it is on the straight behind them.
    pub older: usize,
}

impl Trail {
    pub fn new(points: Vec<Point>) -> Self {
        debug_assert!(!points.is_empty());
        Self { points }
    }

    pub fn points(&self) -> &[Point] {
        &self.points
    }

    pub fn head(&self) -> Mark {
        let older = self.points.len() - 1;
        Mark { at: self.points[older], older }
    }

    pub fn make_room_for(&mut self, points: usize) {
        self.points.reserve(points.saturating_sub(self.points.len()));
    }

    /// Moves the head. Returns whether that took another point: going straight on does not.
    pub fn push(&mut self, to: Point) -> bool {
        match &mut self.points[..] {
            [.., head] if *head == to => false,
            [.., before, head] if is_straight_on(*before, *head, to) => {
                *head = to;
                false
            }
            _ => {
                self.points.push(to);
                true
            }
        }
    }

    pub fn step_back(&self, start: Mark, reach: f64) -> Mark {
        step_back(&self.points, start, reach)
    }

    pub fn drop_repeats(&mut self) {
        self.points.dedup();
    }

    /// Forgets all that is older than the segment that holds `mark`.
    pub fn trim(&mut self, mark: Mark) {
        self.points.drain(..mark.older.saturating_sub(1));
    }

    /// Drops points that lie within `tolerance` of the line between their neighbors, but never
    /// two in a row, nor an end of a segment that holds a joint.
    ///
    /// No joint moves: the points between two joints are in one link's reach, and so is any
    /// shortcut among them.
    pub fn thin(&mut self, link_lengths: &[f64], tolerance: f64) {
        let mut lengths = link_lengths.iter();
        let mut joint = self.head();
        // Kept points gather at the newer end, so the older ones stay in place for `step_back`.
        let mut first_kept = joint.older;
        let mut just_dropped = false;
        for index in (0..first_kept).rev() {
            let ends_a_held_segment = joint.older == index + 1;
            while joint.older > index
                && let Some(&length) = lengths.next()
            {
                joint = self.step_back(joint, length);
            }
            let point = self.points[index];
            let is_needed = ends_a_held_segment || joint.older == index || index < 2;
            just_dropped = !just_dropped && !is_needed && {
                let shortcut = Segment::new(self.points[index - 1], self.points[first_kept]);
                shortcut.distance_squared(point) <= tolerance * tolerance
            };
            if !just_dropped {
                first_kept -= 1;
                self.points[first_kept] = point;
            }
        }
        self.points.drain(..first_kept);
    }
}

/// Whether the way from `before` through `last` goes straight on to `next`.
pub(crate) fn is_straight_on(before: Point, last: Point, next: Point) -> bool {
    let (into, onward) = (last - before, next - last);
    into.dot(onward) > 0.0 && into.cross(onward).abs() <= STRAIGHT * into.dot(onward)
}

/// Where a trail of these points, followed back from `start`, first gets out of `reach`.
#[inline]
pub(crate) fn step_back(points: &[Point], start: Mark, reach: f64) -> Mark {
    let is_out = |&point: &Point| (point - start.at).length_squared() > reach * reach;
    let older = points[..start.older].iter().rposition(is_out).map_or(0, |out| out + 1);
    let inside = if older == start.older { start.at } else { points[older] };
    let direction = match older.checked_sub(1) {
        Some(out) => (points[out] - inside).unit(),
        None => backward(points),
    };
    let onward = Circle::new(start.at, reach).exit_distance(inside, direction);
    Mark { at: inside + direction * onward, older }
}

/// The way on from the oldest point.
fn backward(points: &[Point]) -> Point {
    let mut ways = points.iter().map(|&point| (points[0] - point).unit());
    ways.find(|&way| way != Point::ZERO).unwrap_or(Point::new(-1.0, 0.0))
}

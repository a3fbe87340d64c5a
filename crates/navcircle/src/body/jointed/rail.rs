//! The polyline that a body lies on.

use crate::Point;
use crate::body::course::Place;
use crate::body::trail::{Mark, is_straight_on, step_back};
use crate::saved::Saved;

/// Points from the oldest that the tail has left to the goal. There is always at least one.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Rail {
    points: Vec<Point>,
    /// The distance along the rail of each point.
    along: Vec<f64>,
}

impl Rail {
    /// Drops the points that only rounding sets apart from the last, or from a straight line.
    pub fn new(all: impl IntoIterator<Item = Point>) -> Self {
        let mut points: Vec<Point> = Vec::new();
        for point in all {
            match &mut points[..] {
                [.., before, last] if is_straight_on(*before, *last, point) => *last = point,
                [.., last]
                    if (*last - point).length_squared() <= 1e-26 * point.length_squared() =>
                {
                    *last = point;
                }
                _ => points.push(point),
            }
        }
        Self::exactly(points)
    }

    fn exactly(points: Vec<Point>) -> Self {
        let steps = points.windows(2).scan(0.0, |total, ends| {
            *total += ends[0].distance(ends[1]);
            Some(*total)
        });
        Self { along: std::iter::once(0.0).chain(steps).collect(), points }
    }

    pub fn reversed(&self) -> Self {
        Self::exactly(self.points.iter().rev().copied().collect())
    }

    pub fn points(&self) -> &[Point] {
        &self.points
    }

    pub fn along(&self) -> &[f64] {
        &self.along
    }

    pub fn length(&self) -> f64 {
        self.along[self.along.len() - 1]
    }

    /// How many points lie before `distance`.
    pub fn before(&self, distance: f64) -> usize {
        self.along.partition_point(|&along| along < distance)
    }

    pub fn mark(&self, distance: f64) -> Mark {
        let older = self.before(distance).min(self.points.len() - 1);
        let (from, to) = (self.along[older.saturating_sub(1)], self.along[older]);
        let at = if older == 0 || to <= distance {
            self.points[older]
        } else {
            self.points[older - 1].lerp(self.points[older], (distance - from) / (to - from))
        };
        Mark { at, older }
    }

    pub fn at(&self, distance: f64) -> Point {
        self.mark(distance).at
    }

    /// The point at `distance`, and the way in which the rail comes to it.
    pub fn place(&self, distance: f64) -> Place {
        let Mark { at, older } = self.mark(distance);
        let next = older.max(1).min(self.points.len() - 1);
        Place::new(at, (self.points[next] - self.points[next.saturating_sub(1)]).unit())
    }

    /// The distance along the rail of a mark, negative on the straight behind it.
    pub fn distance_to(&self, mark: Mark) -> f64 {
        self.along[mark.older] - self.points[mark.older].distance(mark.at)
    }

    /// The part from one distance to a greater one.
    pub fn between(&self, from: f64, to: f64) -> impl DoubleEndedIterator<Item = Point> + '_ {
        let first = self.along.partition_point(|&along| along <= from);
        let inner = self.points[first.min(self.before(to))..self.before(to)].iter().copied();
        [self.at(from)].into_iter().chain(inner).chain([self.at(to)])
    }

    /// The joints for a head at `distance`: each is where the rail, followed back from the one
    /// before, first gets out of the link's reach.
    pub fn joints(&self, distance: f64, lengths: &[f64]) -> impl Iterator<Item = Mark> {
        let head = self.mark(distance);
        let backs = lengths.iter().scan(head, |joint, &length| {
            *joint = step_back(&self.points, *joint, length);
            Some(*joint)
        });
        std::iter::once(head).chain(backs)
    }

    /// Where on the rail the tail is.
    pub fn tail(&self, distance: f64, lengths: &[f64]) -> f64 {
        self.joints(distance, lengths).last().map_or(distance, |tail| self.distance_to(tail))
    }

    /// The distance along the rail of its nearest point to `point`, of those up to `most`.
    pub fn nearest(&self, point: Point, most: f64) -> f64 {
        let steps = self.points.windows(2).zip(&self.along).take(self.before(most));
        let feet = steps.map(|(ends, along)| {
            let foot = crate::geometry::Segment::new(ends[0], ends[1]).nearest(point);
            (foot.distance(point), along + foot.distance(ends[0]))
        });
        feet.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(0.0, |(_, along)| along)
    }
}

impl Saved for Rail {
    fn save(&self, bytes: &mut Vec<u8>) {
        self.points.save(bytes);
    }

    fn load(bytes: &mut &[u8]) -> Option<Self> {
        let points = Vec::<Point>::load(bytes)?;
        (!points.is_empty() && points.iter().all(|point| point.is_valid()))
            .then(|| Self::exactly(points))
    }
}

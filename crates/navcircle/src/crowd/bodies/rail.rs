//! The polyline that a body lies on.

use crate::saved::Saved;
use crate::{Circle, Point};

/// Points from the oldest that the tail has left to the goal. There is always at least one.
#[derive(Clone, Debug)]
pub(super) struct Rail {
    points: Vec<Point>,
    /// The distance along the rail of each point.
    along: Vec<f64>,
}

impl Rail {
    pub fn new(mut points: Vec<Point>) -> Self {
        points.dedup();
        let steps = points.windows(2).scan(0.0, |total, ends| {
            *total += ends[0].distance(ends[1]);
            Some(*total)
        });
        Self { along: std::iter::once(0.0).chain(steps).collect(), points }
    }

    pub fn length(&self) -> f64 {
        self.along[self.along.len() - 1]
    }

    /// How many points lie before `distance`.
    fn before(&self, distance: f64) -> usize {
        self.along.partition_point(|&along| along < distance)
    }

    pub fn at(&self, distance: f64) -> Point {
        match self.before(distance) {
            0 => self.points[0],
            next if next == self.points.len() || self.along[next] == distance => {
                self.points[next.min(self.points.len() - 1)]
            }
            next => {
                let (from, to) = (self.along[next - 1], self.along[next]);
                self.points[next - 1].lerp(self.points[next], (distance - from) / (to - from))
            }
        }
    }

    pub fn after(&self, distance: f64) -> &[Point] {
        &self.points[self.along.partition_point(|&along| along <= distance)..]
    }

    /// The part from one distance to another.
    pub fn between(&self, from: f64, to: f64) -> Vec<Point> {
        let inner = self.points.iter().take(self.before(to)).skip(self.before(from)).copied();
        let mut points: Vec<Point> =
            [self.at(from)].into_iter().chain(inner).chain([self.at(to)]).collect();
        points.dedup();
        points
    }

    /// Finds the joints for a head at `distance`: each is where the rail, followed back from the
    /// one before, first gets out of the link's reach. Returns a distance at or behind the tail, or
    /// `None` if the rail is too short.
    pub fn pose(&self, distance: f64, lengths: &[f64], joints: &mut Vec<Point>) -> Option<f64> {
        let (mut joint, mut older) = (self.at(distance), self.before(distance));
        joints.clear();
        joints.push(joint);
        for &length in lengths {
            let is_out = |&point: &Point| (point - joint).length_squared() > length * length;
            let out = self.points[..older].iter().rposition(is_out)?;
            let inside = if out + 1 == older { joint } else { self.points[out + 1] };
            let direction = (self.points[out] - inside).unit();
            joint =
                inside + direction * Circle::new(joint, length).exit_distance(inside, direction);
            older = out + 1;
            joints.push(joint);
        }
        Some(self.along[older.saturating_sub(1)])
    }
}

impl Saved for Rail {
    fn save(&self, bytes: &mut Vec<u8>) {
        self.points.save(bytes);
    }

    fn load(bytes: &mut &[u8]) -> Option<Self> {
        let points = Vec::<Point>::load(bytes)?;
        (!points.is_empty() && points.iter().all(|point| point.is_valid()))
            .then(|| Self::new(points))
    }
}

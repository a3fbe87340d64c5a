//! Where on a drawn map an agent can stand and walk.

use super::hull::{Hull, Stretch};
use super::{CircleLink, CircleMap};
use crate::geometry::Segment;
use crate::limits::MAX_COORDINATE;
use crate::{Bounds, Circle, NoPath, Point};

/// A point this near the floor is on it, as a share of the map's largest coordinate.
const ROUNDING: f64 = 1e-12;

/// A drawn map as one agent sees it: every circle shrunk by its radius, and none that is smaller.
#[derive(Clone, Copy)]
pub(super) struct Floor<'a> {
    pub map: &'a CircleMap,
    pub radius: f64,
    pub tolerance: f64,
}

/// Which end of a trip a point is.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum End {
    Start,
    Goal,
}

impl CircleMap {
    /// The circle where an agent of this radius would start a route from `point`, or `None` if it
    /// is off the floor there.
    ///
    /// Of the circles whose own area or links hold the point, it is the one with the least
    /// distance to its center ÷ its radius: a large circle counts as near from farther away.
    pub fn nearest_circle(&self, point: impl Into<Point>, radius: f64) -> Option<usize> {
        Floor::new(self, radius).ok()?.circles_for(point.into(), End::Start).first().copied()
    }
}

impl<'a> Floor<'a> {
    pub fn new(map: &'a CircleMap, radius: f64) -> Result<Self, NoPath> {
        if !(0.0..=MAX_COORDINATE).contains(&radius) {
            return Err(NoPath::InvalidRadius);
        }
        let Bounds { min, max } = map.bounds();
        Ok(Self { map, radius, tolerance: ROUNDING * min.length().max(max.length()) })
    }

    /// The floor as drawn, and `tolerance` beyond.
    pub fn for_point_within(self, tolerance: f64) -> Self {
        Self { radius: 0.0, tolerance, ..self }
    }

    /// The radius is negative if the agent does not fit.
    pub fn circle(&self, index: usize) -> Circle {
        let Circle { center, radius } = self.map.circles[index];
        Circle { center, radius: radius - self.radius }
    }

    /// The open links and the circles that hold `point`.
    pub fn parts_at(&self, point: Point) -> Vec<CircleLink> {
        let mut parts = Vec::new();
        self.map.parts_near(Circle::new(point, self.tolerance).bounds(), |part| {
            if self.holds(&part, point) {
                parts.push(part);
            }
        });
        parts
    }

    pub fn holds(&self, part: &CircleLink, point: Point) -> bool {
        point.is_valid() && self.hull(part).is_some_and(|hull| hull.distance(point) <= 0.0)
    }

    /// The circles where a route may begin or end, nearest first. Each shares a hull with `point`,
    /// so the way between the two is straight.
    pub fn circles_for(&self, point: Point, end: End) -> Vec<usize> {
        let mut circles = Vec::new();
        for part in self.parts_at(point) {
            circles.extend((!part.one_way || end == End::Goal).then_some(part.from));
            circles.extend((!part.one_way || end == End::Start).then_some(part.to));
        }
        let farness = |index: usize| {
            let Circle { center, radius } = self.circle(index);
            center.distance(point) / radius.max(self.tolerance)
        };
        crate::compact::sort_by(&mut circles, |&a, &b| {
            farness(a).total_cmp(&farness(b)).then(a.cmp(&b))
        });
        circles.dedup();
        circles
    }

    /// Whether `leg` stays on circles and on the links that are `usable`, and obeys their signs.
    pub fn allows(&self, leg: Segment, usable: impl Fn(&CircleLink) -> bool) -> bool {
        let mut stretches = Vec::new();
        let mut is_barred = false;
        self.map.parts_near(leg.bounds().grown(self.tolerance), |part| {
            let drawn = self.map.hull(&part);
            let goes_against = part.one_way && drawn.axis().dot(leg.span()) < 0.0;
            if part.closed || goes_against || !usable(&part) {
                // Circles that overlap are floor all the way, with or without their link.
                let gate = drawn.shared_chord();
                is_barred |= gate.is_some_and(|gate| gate.gap(leg) <= self.tolerance);
            } else {
                stretches.extend(self.hull(&part).and_then(|hull| hull.clipper()(leg)));
            }
        });
        leg.from == leg.to || !is_barred && reach(stretches) >= leg.span().length()
    }

    /// `None` if the link is closed or too narrow.
    fn hull(&self, part: &CircleLink) -> Option<Hull> {
        let hull = Hull([self.circle(part.from), self.circle(part.to)]);
        let is_open = !part.closed && hull.0.iter().all(|end| end.radius >= 0.0);
        is_open.then(|| hull.grown(self.tolerance))
    }
}

/// How far the stretches lead from 0 without a gap.
fn reach(mut stretches: Vec<Stretch>) -> f64 {
    crate::compact::sort_by(&mut stretches, |a, b| a[0].total_cmp(&b[0]));
    stretches.into_iter().fold(
        0.0,
        |reached, [enters, leaves]| {
            if enters <= reached { leaves.max(reached) } else { reached }
        },
    )
}

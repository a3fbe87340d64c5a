//! The floor that is left to a body: inside the walls, and off whoever else is about.

use std::f64::consts::FRAC_PI_2;

use super::Ribbon;
use crate::geometry::{Segment, Storey};
use crate::map::Access;
use crate::{Agent, Bounds, NavMap, NoPath, Path, Place, Point};

/// All that is within `radius` of a segment.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Capsule {
    pub spine: Segment,
    pub radius: f64,
    /// A bit for each storey that it may lie on, modulo 64.
    pub storeys: u64,
}

impl Capsule {
    pub fn new(from: Point, to: Point, radius: f64) -> Self {
        Self::along(Segment::new(from, to), radius)
    }

    pub fn along(spine: Segment, radius: f64) -> Self {
        Self { spine, radius, storeys: u64::MAX }
    }

    /// The same, on these storeys only.
    pub fn on(self, storeys: impl IntoIterator<Item = Storey>) -> Self {
        Self {
            storeys: storeys.into_iter().fold(0, |bits, storey| bits | 1 << (storey % 64)),
            ..self
        }
    }

    pub fn bounds(self) -> Bounds {
        self.spine.bounds().grown(self.radius)
    }

    #[inline]
    pub fn touches(self, other: Self) -> bool {
        self.bounds().overlaps(&other.bounds())
            && self.storeys & other.storeys != 0
            && self.spine.gap(other.spine) < self.radius + other.radius
    }
}

/// Floor that a body is about to cover, going along the spine.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Swath {
    pub capsule: Capsule,
    /// The distance along its way at which it has covered all of it.
    pub reached: f64,
}

impl Swath {
    /// The distance along the way at which the body first touches `other` here.
    #[inline]
    pub fn first_touch(self, other: Capsule) -> Option<f64> {
        let Capsule { spine, radius, .. } = self.capsule;
        let free = self.capsule.touches(other).then(|| free_length(spine, radius, other))?;
        Some(self.reached - spine.span().length() + free)
    }

    pub fn last_touch(self, other: Capsule) -> Option<f64> {
        let Capsule { spine: Segment { from, to }, radius, .. } = self.capsule;
        let back = Segment::new(to, from);
        self.capsule.touches(other).then(|| self.reached - free_length(back, radius, other))
    }
}

/// How far a disc goes along a line before it touches `other`, to within a tenth of their radii.
fn free_length(line: Segment, radius: f64, other: Capsule) -> f64 {
    let (reach, length) = (radius + other.radius, line.span().length());
    let (mut free, mut blocked) = (0.0, length);
    while blocked - free > (0.1 * reach).max(1e-6 * length) {
        let middle = f64::midpoint(free, blocked);
        let part = Segment::new(line.from, line.from.lerp(line.to, middle / length));
        *(if part.gap(other.spine) < reach { &mut blocked } else { &mut free }) = middle;
    }
    free
}

#[derive(Clone, Copy)]
pub(crate) struct Room<'a> {
    pub map: &'a NavMap,
    pub access: Access,
    pub others: &'a [Capsule],
    /// On a map with storeys: where the body is now, and the floors that it plans on.
    storeys: Option<(Place, &'a Ribbon)>,
}

impl<'a> Room<'a> {
    pub fn new(map: &'a NavMap, access: impl Into<Access>) -> Self {
        let Access { keys, costs } = access.into();
        Self { map, access: Access { keys, costs: costs.walls_only() }, others: &[], storeys: None }
    }

    pub fn on(self, start: Place, ribbon: &'a Ribbon) -> Self {
        Self { storeys: (!self.map.is_flat()).then_some((start, ribbon)), ..self }
    }

    /// Whether a test holds for a point on a storey that it may be on.
    #[inline]
    fn on_any(&self, point: Point, test: impl Fn(Storey) -> bool) -> bool {
        match self.storeys {
            None => test(0),
            Some((_, ribbon)) => ribbon.storeys_at(point, self.map).into_iter().any(test),
        }
    }

    /// A point on the storey that it is likeliest to be on.
    pub fn place(&self, point: Point) -> Place {
        match self.storeys {
            None => point.into(),
            Some((start, _)) if start.point == point => start,
            Some((_, ribbon)) => point.on(ribbon.storeys_at(point, self.map)[0].into()),
        }
    }

    /// The same for a point that a way is to end at.
    pub fn goal(&self, point: Point) -> Place {
        self.storeys
            .and_then(|(_, ribbon)| ribbon.goal_at(point))
            .unwrap_or_else(|| self.place(point))
    }

    pub fn path(&self, from: Point, to: Point, radius: f64) -> Result<Path, NoPath> {
        self.map.path(self.place(from), self.goal(to), self.disc(radius))
    }

    pub fn is_open(&self, from: Point, to: Point, radius: f64) -> bool {
        self.on_any(from, |storey| {
            self.map.sweep(from.on(storey.into()), to, self.disc(radius)).is_none()
        })
    }

    /// Whether a way through these points, followed from where the body is on the true storeys, keeps
    /// most of `radius` from the walls, and does not end above or beneath its goal.
    pub fn bears_out(&self, mut points: impl Iterator<Item = Point>, radius: f64) -> bool {
        let Some((start, ribbon)) = self.storeys else { return true };
        let end = points.try_fold(start, |from, to| {
            self.map
                .sweep(from, to, self.disc(0.5 * radius))
                .is_none()
                .then(|| self.map.carry(from, to))
        });
        end.is_some_and(|end| {
            ribbon.goal_at(end.point).is_none_or(|goal| self.map.leads(end, goal))
        })
    }

    /// On a map with storeys, the middle of the way to a point, and a ribbon for either half.
    pub fn halves(&self, to: Point, radius: f64) -> Option<([Place; 2], [Ribbon; 2])> {
        let (start, ribbon) = self.storeys?;
        let (middle, halves) =
            ribbon.halves(self.map, [start, self.goal(to)], self.disc(radius))?;
        Some(([start, middle], halves))
    }

    /// Whether another is on a floor that the body plans on.
    fn minds(&self, other: &Capsule) -> bool {
        let middle = other.spine.bounds().center();
        self.storeys.is_none()
            || self.on_any(middle, |storey| other.on([storey]).storeys & other.storeys != 0)
    }

    pub fn among(self, others: &'a [Capsule]) -> Self {
        Self { others, ..self }
    }

    /// A disc with the same walls round it, for routes that stay on the floor.
    pub fn disc(&self, radius: f64) -> Agent {
        Agent::new(radius).with_keys(self.access.keys).with_costs(self.access.costs).without_jumps()
    }

    /// Whether a capsule that has a point on the floor is clear of everything.
    pub fn holds(&self, capsule: Capsule) -> bool {
        self.is_vacant(capsule)
            && self.on_any(capsule.spine.from, |storey| {
                self.map.walls_keep_off(
                    capsule.spine,
                    storey,
                    self.slim(capsule.radius),
                    self.access,
                )
            })
    }

    pub fn is_on_the_floor(&self, point: Point) -> bool {
        self.is_open(point, point, 0.0)
    }

    pub fn is_vacant(&self, capsule: Capsule) -> bool {
        let (bounds, Capsule { spine, radius, storeys }) = (capsule.bounds(), capsule);
        let mut near = self.others.iter().filter(|other| other.bounds().overlaps(&bounds));
        near.all(|other| {
            other.spine.gap(spine) >= other.radius + radius
                || other.storeys & storeys == 0
                || !self.minds(other)
        })
    }

    /// Whether a rigid link stays clear while it turns by `turn` radians about `center`.
    ///
    /// Two segments first come near each other at an end of one. So it is enough to follow the
    /// link's ends round their arcs, and a wall's ends round theirs as the link sees them.
    pub fn holds_turning(&self, link: Capsule, center: Point, turn: f64) -> bool {
        let parts = (turn.abs() / FRAC_PI_2).ceil().max(1.0);
        let (part, mut spine) = (Turn::new(center, turn / parts), link.spine);
        (0..parts as u32).all(|_| {
            let (from, to) = (spine, Segment::new(part.of(spine.from), part.of(spine.to)));
            spine = to;
            let corners = [from.from, from.to].into_iter().flat_map(|end| part.hull(end));
            let area = Bounds::around(corners).grown(link.radius);
            let is_hit = |other: Segment, distance: f64| {
                part.comes_near(from.from, other, distance)
                    || from.to != from.from
                        && (part.comes_near(from.to, other, distance)
                            || part.back().comes_near(other.from, from, distance)
                            || part.back().comes_near(other.to, from, distance))
            };
            let slim = self.slim(link.radius);
            self.on_any(from.from, |storey| {
                !self.map.any_wall(area, from.from.on(storey.into()), self.access, |wall| {
                    is_hit(wall, slim)
                })
            }) && !self.others.iter().any(|other| {
                other.bounds().overlaps(&area)
                    && is_hit(other.spine, link.radius + other.radius)
                    && self.minds(other)
            })
        })
    }

    /// A gap of exactly a body's width is open to it, as to a disc, and no wall is ever touched.
    fn slim(&self, radius: f64) -> f64 {
        (radius - 0.6 * self.map.tolerance()).max(0.01 * self.map.tolerance())
    }
}

/// A rotation by at most a quarter turn.
#[derive(Clone, Copy)]
struct Turn {
    center: Point,
    /// The cosine and the sine.
    by: Point,
}

impl Turn {
    fn new(center: Point, angle: f64) -> Self {
        Self { center, by: Point::from_angle(angle) }
    }

    fn back(self) -> Self {
        Self { by: Point::new(self.by.x, -self.by.y), ..self }
    }

    fn of(self, point: Point) -> Point {
        let spoke = point - self.center;
        self.center + spoke * self.by.x + spoke.perp() * self.by.y
    }

    /// A triangle that holds the arc of `point`.
    fn hull(self, point: Point) -> [Point; 3] {
        let apex = point + (point - self.center).perp() * (self.by.y / (1.0 + self.by.x));
        [point, apex, self.of(point)]
    }

    /// Whether the arc of `point` comes within `distance` of a segment: at an end of the arc,
    /// where the segment is nearest to the center or furthest from it, or where the two cross.
    fn comes_near(self, point: Point, segment: Segment, distance: f64) -> bool {
        let Segment { from, to } = segment;
        let (first, foot) = (point - self.center, segment.nearest(self.center) - self.center);
        let (radius, ends) = (first.length(), [from - self.center, to - self.center]);
        let furthest = ends[0].length_squared().max(ends[1].length_squared()).sqrt();
        if foot.length() >= radius + distance || furthest <= radius - distance {
            return false;
        }
        let end = self.of(point);
        let (last, side) = (end - self.center, self.by.y.signum());
        let is_beside = |out: Point| side * first.cross(out) > 0.0 && side * out.cross(last) > 0.0;
        let is_near = |out: Point| is_beside(out) && (out.length() - radius).abs() < distance;
        let crosses = || {
            let (along, length) = (segment.span().unit(), segment.span().length());
            let (middle, height) = (-ends[0].dot(along), ends[0].cross(along));
            let half = (radius * radius - height * height).sqrt();
            let is_on_both = |t: f64| (0.0..length).contains(&t) && is_beside(ends[0] + along * t);
            is_on_both(middle - half) || is_on_both(middle + half)
        };
        segment.distance_squared(point).min(segment.distance_squared(end)) < distance * distance
            || [foot, ends[0], ends[1]].into_iter().any(is_near)
            || crosses()
    }
}

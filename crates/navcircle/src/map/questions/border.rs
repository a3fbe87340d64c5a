//! The shortest way into a region, given lines and circles that hold its border.
//!
//! A shortest way ends where it first meets the border. There it either runs square into one curve,
//! or is wedged between two: a curve and the rim of the agent's space, or two curves. So each slice
//! that a curve passes has a few places to try, and the curves may run on past the true border.

use super::nearest::Shortlist;
use super::walk::{Course, Walk, with_spread};
use crate::axis::{Axis, Lane, Spot};
use crate::geometry::{BoxTree, Segment};
use crate::search::{Hull, Origin, Root, Space, Spread};
use crate::tolerance::{END_MARGIN, GRID_REACH};
use crate::{Agent, Bounds, Circle, NavMap, NoPath, Path, Place, Point};

/// Over terrain, places on the border are tried that lie this many to the length of the way.
const SAMPLES: f64 = 24.0;

#[derive(Clone, Copy, Debug)]
pub(super) enum Curve {
    Line(Segment),
    Circle(Circle),
}

/// Its lengths are in steps.
pub(super) struct Region<'a> {
    pub border: Vec<Curve>,
    /// Whether it has corners where two of the curves cross.
    pub has_crossings: bool,
    /// A place this near a wall may not belong to it, whatever the agent's radius.
    pub least_clearance: f64,
    /// Holds all of it.
    pub bound: Option<Circle>,
    pub holds: &'a dyn Fn(&Spot) -> bool,
}

impl NavMap {
    pub(super) fn path_into(
        &self,
        from: Place,
        region: &Region,
        agent: Agent,
    ) -> Result<Path, NoPath> {
        let start = self.locate(from, agent, NoPath::StartBlocked)?;
        if (region.holds)(&start) {
            return self.path(from, from, agent);
        }
        let mut walk = Walk::new(self, agent, Course::Outward)?;
        let tree = BoxTree::new((0..).zip(region.border.iter().map(Curve::bounds)));
        let dead_ends = region.bound.map(|bound| walk.dead_ends_beside(bound));
        with_spread(|spread| {
            walk.begin(spread, &[from], region.bound)?;
            let space = Space { toward: dead_ends.as_ref().map(|it| (it, 0)), ..walk.space() };
            let touches = walk.radius().max(space.radius + 1.0).max(region.least_clearance);
            let (hull, near) = Default::default();
            let mut search = Entry { space, touches, region, tree, hull, near };
            let mut nearest = None;
            search.run(spread, f64::INFINITY, None, |cost, origin, spot| {
                nearest = Some((origin, spot));
                cost
            });
            let path = walk.path_to(self, &spread.ways, nearest.ok_or(NoPath::Unreachable)?)?;
            if walk.is_exact() {
                return Ok(path);
            }
            // The shortest way in is only a first guess at the cheapest.
            let (limit, mut goals) = (path.cost() / walk.unit, vec![path.end_place()]);
            let (mut candidates, spacing) =
                (vec![(0.0, 0)], path.length() / walk.frame.step / SAMPLES);
            search.run(spread, limit, Some(spacing), |cost, _, spot| {
                candidates.push((cost * walk.unit, goals.len()));
                goals.push(walk.frame.to_level(spot.point).into());
                limit
            });
            let mut list = Shortlist::new(self, from, &goals, 1, agent);
            list.consider_in_order(&mut candidates, usize::MAX);
            Ok(list.into_paths().pop().map_or(path, |cheapest| cheapest.1))
        })
    }
}

/// A search for the places where ways enter a region.
struct Entry<'a> {
    space: Space<'a>,
    /// How far from a wall a way ends that is wedged against it.
    touches: f64,
    region: &'a Region<'a>,
    tree: BoxTree,
    hull: Hull,
    near: Vec<Curve>,
}

impl Entry<'_> {
    /// Tells `found` of each place that costs less than `limit`, and takes a new limit from it. With
    /// a `spacing`, also of places all along the border.
    fn run(
        &mut self,
        spread: &mut Spread,
        mut limit: f64,
        spacing: Option<f64>,
        mut found: impl FnMut(f64, Origin, Spot) -> f64,
    ) {
        let (space, touches, fits) = (self.space, self.touches, self.space.radius + END_MARGIN);
        let mut seen = 0;
        loop {
            for slice in &spread.slices[seen..] {
                let (is_source, hull) = (slice.rays[0] == Point::ZERO, &mut self.hull);
                hull.set(space, slice.cell);
                self.near.clear();
                let area = hull.bounds();
                self.tree.overlapping(area, |it| self.near.push(self.region.border[it as usize]));
                if self.near.is_empty() && !is_source {
                    continue;
                }
                let root = spread.ways.departure(space, slice.origin).root;
                let mut consider = |point: Point| {
                    if ((is_source && point == root.center) || hull.holds(point, fits))
                        && let Some(cost) = spread.ways.cost_in(space, slice, point, limit)
                        && (self.region.holds)(&slice.cell.spot(space, point))
                    {
                        limit = found(cost, slice.origin, slice.cell.spot(space, point));
                    }
                };
                if is_source {
                    consider(root.center);
                }
                for (index, curve) in self.near.iter().enumerate() {
                    curve.nearest_places(&root, &mut consider);
                    let others = self.near[..index].iter().filter(|_| self.region.has_crossings);
                    let rims = slice
                        .cell
                        .lanes(space.axis)
                        .map(|it| Curve::along(space.axis, it, touches));
                    for other in others.copied().chain(rims) {
                        curve.crossings(&other, &mut consider);
                    }
                    spacing.into_iter().for_each(|it| curve.sample(it, area, &mut consider));
                }
            }
            seen = spread.slices.len();
            if spread.front() >= limit || !spread.advance(space) {
                return;
            }
        }
    }
}

impl Curve {
    /// The whole line or circle that keeps this distance from the site on a lane's left.
    fn along(axis: &Axis, lane: Lane, distance: f64) -> Self {
        let (site, contact) = (axis.side(lane).site, axis.side(lane).contact);
        let (middle, half) = (contact.moved(distance), contact.normal.perp() * (4.0 * GRID_REACH));
        match site.is_corner() {
            true => Self::Circle(Circle::new(contact.point, distance)),
            false => Self::Line(Segment::new(middle - half, middle + half)),
        }
    }

    fn bounds(&self) -> Bounds {
        match self {
            Self::Line(line) => line.bounds(),
            Self::Circle(circle) => circle.bounds(),
        }
    }

    /// Its ends, and where a line from the root runs square into it.
    fn nearest_places(&self, root: &Root, each: &mut impl FnMut(Point)) {
        match *self {
            Self::Line(line) => {
                let normal = line.span().perp().unit();
                [normal, -normal].into_iter().for_each(|it| each(line.nearest(root.origin(it))));
                [line.from, line.to].into_iter().for_each(each);
            }
            Self::Circle(Circle { center, radius }) => {
                each(center - root.ray_through(center) * radius)
            }
        }
    }

    fn crossings(&self, other: &Self, each: &mut impl FnMut(Point)) {
        match (*self, *other) {
            (Self::Line(a), Self::Line(b)) if a.crosses(b) => {
                let [from, to] = [a.from, a.to].map(|end| b.side(end));
                each(a.from.lerp(a.to, from / (from - to)));
            }
            (Self::Line(_), Self::Line(_)) => {}
            (Self::Line(line), Self::Circle(circle)) | (Self::Circle(circle), Self::Line(line)) => {
                let along = line.span().unit();
                let foot = line.from + along * along.dot(circle.center - line.from);
                let squared = circle.radius.powi(2) - (foot - circle.center).length_squared();
                either_side(foot, along, squared).for_each(each);
            }
            (Self::Circle(a), Self::Circle(b)) => {
                let (along, apart) = ((b.center - a.center).unit(), a.center.distance(b.center));
                let foot = (apart + (a.radius - b.radius) * (a.radius + b.radius) / apart) / 2.0;
                let squared = (a.radius - foot) * (a.radius + foot);
                either_side(a.center + along * foot, along.perp(), squared).for_each(each);
            }
        }
    }

    /// Places that are `spacing` apart: at least all those within `area`.
    fn sample(&self, spacing: f64, area: Bounds, each: &mut impl FnMut(Point)) {
        const MOST: f64 = 64.0 * SAMPLES;
        let around = area.size().length() / 2.0;
        let (middle, half, length) = match *self {
            Self::Line(line) => {
                (line.span().unit().dot(area.center() - line.from), around, line.span().length())
            }
            Self::Circle(Circle { center, radius }) => {
                let (out, half_turn) = (area.center() - center, std::f64::consts::PI * radius);
                let half = if out.length() > around {
                    2.0 * around * radius / out.length()
                } else {
                    half_turn
                };
                (out.angle() * radius, half.min(half_turn), f64::INFINITY)
            }
        };
        let spacing = spacing.max(half / MOST).max(1.0);
        for index in ((middle - half) / spacing) as i64..=((middle + half) / spacing) as i64 {
            let along = index as f64 * spacing;
            match *self {
                Self::Line(line) if (0.0..length).contains(&along) => {
                    each(line.from.lerp(line.to, along / length));
                }
                Self::Circle(Circle { center, radius }) if radius > 0.0 => {
                    each(center + Point::from_angle(along / radius) * radius);
                }
                _ => {}
            }
        }
    }
}

/// The two points at the root of `squared` from `middle`, or none if that is not positive.
fn either_side(middle: Point, along: Point, squared: f64) -> impl Iterator<Item = Point> {
    let half = along * squared.sqrt();
    [middle - half, middle + half].into_iter().filter(move |_| squared >= 0.0)
}

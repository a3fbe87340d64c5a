//! From a route to a path, in each style.
//!
//! Every style stops once in each circle of the route. Two stops in a row lie in one link's hull,
//! which is convex, so the leg between them is on the floor. Only shortcuts need checking.

use super::floor::Floor;
use super::route::Route;
use super::{CircleLink, CircleMap, Style};
use crate::geometry::Segment;
use crate::{Circle, NoPath, Path, Point};

impl CircleMap {
    /// The path of an agent of this radius that walks in this style. It never leaves the floor,
    /// and does not step back to a circle that the agent is already past.
    ///
    /// # Errors
    /// If either point is off the floor, no way leads there, or the style cannot honor a link.
    pub fn path(
        &self,
        from: impl Into<Point>,
        to: impl Into<Point>,
        radius: f64,
        style: Style,
    ) -> Result<Path, NoPath> {
        let walk = Walk { floor: Floor::new(self, radius)?, from: from.into(), to: to.into() };
        if !(walk.from.is_valid() && walk.to.is_valid()) {
            return Err(NoPath::InvalidPoint);
        }
        match style {
            Style::Shortest => walk.shortest(),
            _ => walk.in_style(style),
        }
    }
}

/// A trip to be made.
pub(super) struct Walk<'a> {
    pub floor: Floor<'a>,
    pub from: Point,
    pub to: Point,
}

impl Walk<'_> {
    pub fn in_style(&self, style: Style) -> Result<Path, NoPath> {
        let route = self.floor.route(self.from, self.to);
        let is_straight = self.is_straight(route.as_ref().ok());
        let stops = if is_straight {
            Vec::new()
        } else {
            self.stops(self.shortened(&route?.circles, style), style)
        };
        let mut path = Path::default();
        path.restart(self.from);
        for stop in stops {
            // A leg that is only rounding would face any way at all.
            if stop.distance(path.end()).min(stop.distance(self.to)) > self.floor.tolerance {
                path.line_to(stop);
            }
        }
        path.line_to(self.to);
        Ok(path)
    }

    /// Whether one hull holds both ends, and its link is neither against the agent nor better
    /// avoided.
    fn is_straight(&self, route: Option<&Route>) -> bool {
        self.floor.parts_at(self.from).iter().any(|part| {
            self.floor.holds(part, self.to)
                && (!part.one_way || self.floor.allows(Segment::new(self.from, self.to), |_| true))
                && !(part.is_costly() && route.is_some_and(|route| self.goes_round(route, part)))
        })
    }

    /// Whether `route` is a cheaper way than straight along the link that holds both ends.
    fn goes_round(&self, route: &Route, link: &CircleLink) -> bool {
        let approach = |point: Point, circle: usize| {
            let Circle { center, radius } = self.floor.circle(circle);
            let distance = point.distance(center);
            distance + (distance - radius).max(0.0) * (link.cost - 1.0)
        };
        let circles = &route.circles;
        let ends = approach(self.from, circles[0]) + approach(self.to, circles[circles.len() - 1]);
        circles.iter().any(|circle| ![link.from, link.to].contains(circle))
            && route.cost + ends < self.from.distance(self.to) * link.cost
    }

    /// The route less its first and last circles, where going to them would be a step back.
    fn shortened<'r>(&self, mut route: &'r [usize], style: Style) -> &'r [usize] {
        let center = |circle: usize| self.floor.circle(circle).center;
        let is_past = |point: Point, outer: usize, inner: usize| {
            point.distance(center(inner)) < center(outer).distance(center(inner))
        };
        let stays_on_floor = |route: &[usize]| {
            let stops = self.stops(route, style);
            let last = stops.len() - 1;
            [Segment::new(stops[0], stops[1]), Segment::new(stops[last - 1], stops[last])]
                .into_iter()
                .all(|leg| self.floor.allows(leg, |_| true))
        };
        if let [first, second, ..] = *route
            && is_past(self.from, first, second)
            && stays_on_floor(&route[1..])
        {
            route = &route[1..];
        }
        if let [.., before, last] = *route
            && is_past(self.to, last, before)
            && stays_on_floor(&route[..route.len() - 1])
        {
            route = &route[..route.len() - 1];
        }
        route
    }

    /// The start, a point in each circle, and the goal.
    fn stops(&self, route: &[usize], style: Style) -> Vec<Point> {
        let mut at = self.from;
        let mut stops = vec![at];
        for (place, &index) in route.iter().enumerate() {
            let circle = self.floor.circle(index);
            let exit = match route.get(place + 1) {
                Some(&next) => rim_toward(circle, self.floor.circle(next).center),
                None if circle.center.distance(self.to) <= circle.radius => self.to,
                None => rim_toward(circle, self.to),
            };
            at = match style {
                Style::Middles => circle.center,
                Style::ClosestFirst => entry(circle, at, circle.center),
                Style::ClosestLast => exit,
                Style::ClosestToClosestLast | Style::Shortest => entry(circle, at, exit),
            };
            stops.push(at);
        }
        stops.push(self.to);
        stops
    }
}

/// The center, if `target` is there too.
fn rim_toward(circle: Circle, target: Point) -> Point {
    circle.center + (target - circle.center).unit() * circle.radius
}

/// The first point of the disc on the way from `from` to `target`, which is in it.
fn entry(circle: Circle, from: Point, target: Point) -> Point {
    if from.distance(circle.center) <= circle.radius {
        return from;
    }
    // Measured back from the target, rounding cannot carry the point out of the disc.
    let back = (from - target).unit();
    target + back * circle.exit_distance(target, back)
}

//! The paths of discs that a body may be able to follow.

use super::fit::Fit;
use super::rail::Rail;
use crate::body::course::{Place, Stride};
use crate::{NoPath, Point};

/// A route at the safe radius is planned this share wider, and its polyline is off by half of that.
const SAFE_MARGIN: f64 = 2e-3;

/// A corner of more radians than this is rounded.
const SHARP: f64 = 0.3;

pub(crate) enum Destination {
    Point(Point),
    /// The first of these points, and then along them.
    Along(Vec<Point>),
}

impl Fit<'_> {
    /// The routes worth trying, best first. There is at least one.
    pub(super) fn routes(
        &self,
        from: Point,
        destination: &Destination,
    ) -> Result<Vec<Vec<Point>>, NoPath> {
        Ok(self
            .angular_routes(from, destination)?
            .iter()
            .map(|route| self.rounded(route))
            .collect())
    }

    /// The route with an arc in each sharp corner, as wide as the body turns if there is room.
    fn rounded(&self, route: &[Point]) -> Vec<Point> {
        let arcs = route.windows(3).flat_map(|corner| {
            let (into, onward) = (corner[1] - corner[0], corner[2] - corner[1]);
            let turn = into.angle_to(onward);
            let slope = libm::tan(0.5 * turn.abs());
            let room = (0.5 * into.length().min(onward.length())).min(2.0 * self.turning);
            let radius = (1.1 * self.turning).min(room / slope);
            let from = Place::new(corner[1] - into.unit() * (radius * slope), into.unit());
            let arc =
                Stride { from, curvature: turn.signum() / radius, length: radius * turn.abs() };
            let is_sharp = turn.abs() > SHARP && radius > 0.1 * self.turning;
            let points =
                is_sharp.then(|| arc.points(self.pace / self.turning)).into_iter().flatten();
            [if is_sharp { from.at } else { corner[1] }].into_iter().chain(points)
        });
        route.first().copied().into_iter().chain(arcs).chain(route.last().copied()).collect()
    }

    fn angular_routes(
        &self,
        from: Point,
        destination: &Destination,
    ) -> Result<Vec<Vec<Point>>, NoPath> {
        let to = match destination {
            Destination::Point(to) => *to,
            Destination::Along(points) if points[0].distance(from) <= 1e-3 * self.half_width => {
                return Ok(vec![[&[from], &points[1..]].concat()]);
            }
            Destination::Along(points) => {
                let mut routes = self.angular_routes(from, &Destination::Point(points[0]))?;
                routes.iter_mut().for_each(|route| route.extend(&points[1..]));
                return Ok(routes);
            }
        };
        let narrow = self.route(from, to, self.half_width, SAFE_MARGIN / 2.0);
        if narrow.as_ref().is_ok_and(|narrow| narrow.len() <= 2) {
            return narrow.map(|straight| vec![straight]);
        }
        let exactly_safe = 0.25 * self.room.map.tolerance() / self.safe;
        let safe = self.route(from, to, self.safe * (1.0 + SAFE_MARGIN), SAFE_MARGIN / 2.0);
        let safe = safe.or_else(|_| self.route(from, to, self.safe, exactly_safe.max(1e-9)));
        let safe = safe.ok().or_else(|| self.wide_route(from, to, self.safe * (1.0 + SAFE_MARGIN)));
        let narrow = match narrow {
            Ok(narrow) => narrow,
            Err(reason) => return safe.map(|safe| vec![safe]).ok_or(reason),
        };
        let length = |route: &Vec<Point>| Rail::new(route.clone()).length();
        let worth_swinging = safe
            .as_ref()
            .is_none_or(|safe| length(safe) > 1.1 * length(&narrow) + 2.0 * self.reach);
        // A route between the two may avoid a bend that the narrowest cannot take.
        let between = [0.25, 0.6].into_iter().filter(|_| worth_swinging).filter_map(|share| {
            self.wide_route(from, to, self.half_width + share * (self.safe - self.half_width))
        });
        let mut routes: Vec<_> = std::iter::once(narrow).chain(between).collect();
        if let Some(safe) = safe {
            routes.insert(if worth_swinging { routes.len() } else { 0 }, safe);
        }
        if self.hinge_limit.is_some() && self.turning > self.safe {
            let gentle = self.wide_route(from, to, self.turning);
            let is_direct = |gentle: &Vec<Point>| length(gentle) < 1.5 * length(&routes[0]);
            if let Some(gentle) = gentle {
                routes.insert(if is_direct(&gentle) { 0 } else { routes.len() }, gentle);
            }
        }
        routes.dedup();
        Ok(routes)
    }

    fn route(&self, from: Point, to: Point, radius: f64, error: f64) -> Result<Vec<Point>, NoPath> {
        self.flatten(&self.room.path(from, to, radius)?, error)
    }

    /// A route for `radius`, joined by narrow ones to ends at which that does not fit.
    fn wide_route(&self, from: Point, to: Point, radius: f64) -> Option<Vec<Point>> {
        let room = |near| self.room.map.nearest_point(near, self.room.disc(radius));
        let (first, last) = (room(self.room.place(from))?, room(self.room.goal(to))?);
        let leg = |from, to, radius| self.route(from, to, radius, SAFE_MARGIN / 2.0).ok();
        let wide = Rail::new(leg(first, last, radius)?);
        // Joining it a little way along spares the body a sharp turn.
        let lead = (2.0 * self.reach).min(wide.length() / 2.0);
        let skip = |end: Point, moved: Point| if end == moved { 0.0 } else { lead };
        let middle: Vec<_> =
            wide.between(skip(from, first), wide.length() - skip(to, last)).collect();
        let (start, end) = (
            leg(from, middle[0], self.half_width)?,
            leg(middle[middle.len() - 1], to, self.half_width)?,
        );
        let mut route = [start, middle, end].concat();
        route.dedup();
        Some(route)
    }
}

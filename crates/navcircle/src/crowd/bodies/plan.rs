//! Finding a body a way from where it lies to where it is sent.

use std::f64::consts::PI;

use super::fit::Fit;
use super::layout::Vacancy;
use super::rail::Rail;
use crate::{NoPath, Point};

/// A route at the safe radius is planned this share wider, and its polyline is off by half of that.
const SAFE_MARGIN: f64 = 2e-3;

/// The angle of each step of a turn.
const TURN_STEP: f64 = PI / 12.0;

pub(super) enum Destination {
    Point(Point),
    /// The first of these points, and then along them.
    Along(Vec<Point>),
}

impl Fit<'_> {
    /// A trail that holds a new body with its head at `from`, and the way ahead of it.
    pub fn set_out(
        &self,
        from: Point,
        heading: Option<Point>,
        destination: &Destination,
        vacant: Vacancy,
    ) -> Result<(Vec<Point>, Vec<Point>), NoPath> {
        let routes = self.routes(from, destination)?;
        let forward = heading.unwrap_or_else(|| first_direction(&routes[0]));
        let folded = routes.iter().filter_map(|route| self.folded_along(route));
        let mut failures = 0;
        for trail in self.layouts(from, -forward, vacant).chain(folded) {
            // Once the start has been ruled out as the trouble, only a safe one can do better.
            if failures >= 2 && !self.is_safe(&self.last_link(&trail)) {
                continue;
            }
            match self.follow_on(&trail, &routes, destination) {
                Some(ahead) => return Ok((trail, ahead)),
                None => failures += 1,
            }
        }
        Err(if failures == 0 { NoPath::StartBlocked } else { NoPath::Unreachable })
    }

    /// The way ahead of a body that has come along `trail`.
    pub fn go_on(&self, trail: &[Point], destination: &Destination) -> Result<Vec<Point>, NoPath> {
        let routes = self.routes(trail[trail.len() - 1], destination)?;
        self.follow_on(trail, &routes, destination).ok_or(NoPath::Unreachable)
    }

    fn follow_on(
        &self,
        trail: &[Point],
        routes: &[Vec<Point>],
        destination: &Destination,
    ) -> Option<Vec<Point>> {
        let [.., before, head] = *trail else { return None };
        let heading = (head - before).unit();
        let drivable = |route: &[Point]| {
            self.swing(trail, route).filter(|ahead| self.keeps_tail(trail, ahead))
        };
        let after = |lead_in: Vec<Point>| {
            let routes = self.routes(lead_in[lead_in.len() - 1], destination).ok()?;
            routes.iter().find_map(|route| drivable(&[&lead_in, &route[1..]].concat()))
        };
        let must_turn = routes[0].len() > 1 && heading.dot(first_direction(&routes[0])) < 0.3;
        let aim = Rail::new(routes[0].clone()).at(4.0 * self.turning_radius());
        let turns = if must_turn { self.turns(head, heading, aim) } else { Vec::new() };
        turns
            .into_iter()
            .find_map(after)
            .or_else(|| routes.iter().find_map(|route| drivable(route)))
            .or_else(|| self.straight_through(head, heading).and_then(after))
    }

    /// Whether the trail stays long enough: a head that doubles back pushes the tail back.
    fn keeps_tail(&self, trail: &[Point], ahead: &[Point]) -> bool {
        let (start, rail) =
            (Rail::new(trail.to_vec()).length(), Rail::new([trail, ahead].concat()));
        let (span, mut joints) = (3.0 * self.lengths.iter().sum::<f64>(), Vec::new());
        (0..=256).all(|step| {
            rail.pose(start + span * f64::from(step) / 256.0, self.lengths, &mut joints).is_some()
        })
    }

    /// The routes worth trying, best first. There is at least one.
    fn routes(&self, from: Point, destination: &Destination) -> Result<Vec<Vec<Point>>, NoPath> {
        let to = match destination {
            Destination::Point(to) => *to,
            Destination::Along(points) if points[0] == from => return Ok(vec![points.clone()]),
            Destination::Along(points) => {
                let mut routes = self.routes(from, &Destination::Point(points[0]))?;
                routes.iter_mut().for_each(|route| route.extend(&points[1..]));
                return Ok(routes);
            }
        };
        let narrow = self.route(from, to, self.half_width, SAFE_MARGIN / 2.0);
        let exactly_safe = 0.25 * self.map.tolerance() / self.safe;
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
        routes.dedup();
        Ok(routes)
    }

    fn route(&self, from: Point, to: Point, radius: f64, error: f64) -> Result<Vec<Point>, NoPath> {
        self.flatten(&self.map.path(from, to, self.disc(radius))?, error)
    }

    /// A route for `radius`, joined by narrow ones to ends at which that does not fit.
    fn wide_route(&self, from: Point, to: Point, radius: f64) -> Option<Vec<Point>> {
        let room = |near| self.map.nearest_point(near, self.disc(radius));
        let (first, last) = (room(from)?, room(to)?);
        let leg = |from, to, radius| self.route(from, to, radius, SAFE_MARGIN / 2.0).ok();
        let wide = Rail::new(leg(first, last, radius)?);
        // Joining it a little way along spares the body a sharp turn.
        let lead = (2.0 * self.reach).min(wide.length() / 2.0);
        let skip = |end: Point, moved: Point| if end == moved { 0.0 } else { lead };
        let middle = wide.between(skip(from, first), wide.length() - skip(to, last));
        let (start, end) = (
            leg(from, middle[0], self.half_width)?,
            leg(middle[middle.len() - 1], to, self.half_width)?,
        );
        let mut route = [start, middle, end].concat();
        route.dedup();
        Some(route)
    }

    fn turning_radius(&self) -> f64 {
        self.reach.max(2.0 * self.half_width)
    }

    /// The arcs on which the head can turn until it faces `aim`, widest and shortest first. Without
    /// room for one, a body that has to go back folds through itself.
    fn turns(&self, head: Point, heading: Point, aim: Point) -> Vec<Vec<Point>> {
        let arc = |radius: f64, side: f64| {
            let (mut arc, mut direction) = (vec![head], heading);
            for _ in 0..(2.0 * PI / TURN_STEP) as u32 {
                let at = arc[arc.len() - 1];
                if direction.angle_to(aim - at).abs() < TURN_STEP {
                    return Some(arc);
                }
                direction = direction.rotated(side * TURN_STEP);
                let next = at + direction * (radius * TURN_STEP);
                arc.push(self.is_open(at, next, self.half_width).then_some(next)?);
            }
            None
        };
        let toward = heading.cross(aim - head).signum();
        let radii = [1.0, 0.6].map(|share| share * self.turning_radius());
        radii
            .into_iter()
            .flat_map(|radius| [arc(radius, toward), arc(radius, -toward)])
            .flatten()
            .collect()
    }

    /// Straight on until the first link has come out of the next tight place. No swinging gets a
    /// body out of a corridor of just its own width.
    fn straight_through(&self, head: Point, heading: Point) -> Option<Vec<Point>> {
        let far = head + heading * self.map.bounds().size().length();
        let end = self.map.sweep(head, far, self.disc(self.half_width))?.position;
        let tight = self.map.sweep(head, end, self.disc(self.safe))?.position;
        let strides = (tight.distance(end) / self.turning_radius() * 4.0).min(4096.0) as u32;
        let is_out = |&at: &Point| self.is_open(at, at - heading * (0.5 * self.reach), self.safe);
        let out = (1..=strides)
            .map(|stride| tight.lerp(end, f64::from(stride) / f64::from(strides)))
            .find(is_out)?;
        Some(vec![head, out + heading * out.distance(end).min(0.5 * self.reach)])
    }
}

fn first_direction(route: &[Point]) -> Point {
    let mut directions = route.windows(2).map(|ends| (ends[1] - ends[0]).unit());
    directions.find(|&direction| direction != Point::ZERO).unwrap_or(Point::new(1.0, 0.0))
}

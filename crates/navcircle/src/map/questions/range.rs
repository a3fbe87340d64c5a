//! Getting in range of a point or a shape.

use super::border::{Curve, Region};
use super::sight::shadow_edges;
use super::walk::checked_distance;
use crate::axis::{Joint, Spot};
use crate::geometry::Segment;
use crate::resolve::passes_left_of;
use crate::tolerance::{GRID_REACH, SLACK};
use crate::{Agent, Bounds, Circle, NavMap, NoPath, Path, Place, Point, Shape};

/// What has to be seen of a target.
#[derive(Clone, Copy)]
enum Sight {
    Needless,
    OfPlace(Spot),
    OfNearestPoint,
}

impl NavMap {
    /// The shortest path to a place where the agent's center is within `distance` of the target, in
    /// a straight line seen from above, and [sees](Self::sees) it if need be. It is empty if the start is one.
    ///
    /// ```
    /// # use navcircle::{Level, NavMap, Shape};
    /// let river = Shape::rectangle([18.0, 0.0], [22.0, 90.0]);
    /// let level = Level::new().floor(Shape::rectangle([0.0, 0.0], [40.0, 100.0]));
    /// let map = NavMap::bake(&level.see_through(river))?;
    /// let path = map.path_into_range([2.0, 5.0], [30.0, 5.0], 20.0, true, 0.5)?;
    /// assert!((path.length() - 8.0).abs() < 1e-4);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the start is blocked, the distance is negative or not a number, or no such place can be
    /// reached. A target that has to be seen, and is inside a wall, is a blocked goal.
    pub fn path_into_range(
        &self,
        from: impl Into<Place>,
        target: impl Into<Place>,
        distance: f64,
        needs_sight: bool,
        agent: impl Into<Agent>,
    ) -> Result<Path, NoPath> {
        let (from, target, agent) = (from.into(), target.into(), agent.into());
        if !self.can_hold(target) {
            return Err(NoPath::InvalidPoint);
        }
        let sight = match self.eye(target) {
            _ if !needs_sight => Sight::Needless,
            Some(eye) => Sight::OfPlace(eye),
            None => {
                return self
                    .locate(from, agent, NoPath::StartBlocked)
                    .and(Err(NoPath::GoalBlocked));
            }
        };
        self.path_within(from, &Shape::polygon([target.point]), distance, sight, agent)
    }

    /// As [`path_into_range`](Self::path_into_range), where the target is whichever point of the
    /// shape is nearest to the agent. The shape may be an obstacle, such as a building. It stands
    /// on every storey.
    ///
    /// # Errors
    ///
    /// As for that, and if the shape has no points.
    pub fn path_into_range_of_shape(
        &self,
        from: impl Into<Place>,
        target: &Shape,
        distance: f64,
        needs_sight: bool,
        agent: impl Into<Agent>,
    ) -> Result<Path, NoPath> {
        let sight = if needs_sight { Sight::OfNearestPoint } else { Sight::Needless };
        self.path_within(from.into(), target, distance, sight, agent.into())
    }

    fn path_within(
        &self,
        from: Place,
        target: &Shape,
        distance: f64,
        sight: Sight,
        agent: Agent,
    ) -> Result<Path, NoPath> {
        let points = || target.rings().flatten();
        if points().any(|point| !point.is_valid()) {
            return Err(NoPath::InvalidPoint);
        }
        points().next().ok_or(NoPath::NoGoals)?;
        let outline = Outline(Vec::from_iter(target.rings().flat_map(|ring| {
            let points = ring.iter().map(|&point| self.frame.to_grid(point));
            points.clone().zip(points.cycle().skip(1)).map(|(from, to)| Segment::new(from, to))
        })));
        let bounds = Bounds::around(outline.0.iter().map(|edge| edge.from));
        let everywhere = bounds.center().length() + bounds.size().length() + 2.0 * GRID_REACH;
        let range = (checked_distance(distance)? / self.frame.step).min(everywhere);
        // The border lies a hair inside, so that rounding leaves the path's end in range.
        let inside = (range - 0.01).max(0.0);
        let mut border = outline.moved_out(inside);
        match sight {
            Sight::Needless => {}
            Sight::OfPlace(eye) => {
                let edges =
                    shadow_edges(&self.opaque_layer().axis, &eye, (inside - SLACK).max(0.0));
                let placed =
                    |edge: Segment| Segment::new(eye.point + edge.from, eye.point + edge.to);
                border.extend(edges.into_iter().map(placed).map(Curve::Line));
            }
            Sight::OfNearestPoint => {
                self.add_shadows(&outline, bounds.grown(inside), inside, &mut border)
            }
        }
        let holds = |spot: &Spot| {
            let (place, nearest) = (self.place_of(spot), outline.nearest(spot.point));
            spot.point.distance(nearest) <= range.max(0.01)
                && match sight {
                    Sight::Needless => true,
                    Sight::OfPlace(eye) => self.sees(place, self.place_of(&eye)),
                    Sight::OfNearestPoint => {
                        self.eye(place).is_some_and(|eye| self.has_clear_line(&eye, nearest))
                    }
                }
        };
        let bound = Some(Circle::new(bounds.center(), bounds.size().length() / 2.0 + range));
        let region =
            Region { border, has_crossings: false, least_clearance: 0.0, bound, holds: &holds };
        self.path_into(from, &region, agent)
    }

    /// The lines along which the target begins to be hidden: past each corner within range, and
    /// out from where its outline goes into a wall.
    fn add_shadows(&self, target: &Outline, area: Bounds, range: f64, border: &mut Vec<Curve>) {
        let walls = &self.opaque_layer().axis.walls;
        walls.tree.overlapping(area, |wall| {
            let wall = &walls.list[wall];
            for edge in target.0.iter().filter(|edge| edge.crosses(wall.segment)) {
                let [from, to] = [edge.from, edge.to].map(|end| wall.height(end));
                let lit = edge.span().unit() * (SLACK * to.signum());
                let crossing = edge.from.lerp(edge.to, from / (from - to)) + lit;
                let out = edge.span().perp().unit() * range;
                border.push(Curve::Line(Segment::new(crossing - out, crossing + out)));
            }
            if wall.joint != Joint::Corner {
                return;
            }
            let (corner, lit_from) = (wall.segment.from, target.nearest(wall.segment.from));
            let heights = [wall, &walls.list[wall.previous]].map(|it| it.height(lit_from));
            let is_edge =
                heights[0].min(heights[1]) <= SLACK && heights[0].max(heights[1]) >= -SLACK;
            if is_edge && (SLACK..range).contains(&corner.distance(lit_from)) {
                let end = lit_from + (corner - lit_from).unit() * range;
                border.push(Curve::Line(Segment::new(corner, end)));
            }
        });
    }
}

/// The edges of a target, in steps. A point has one, without length.
struct Outline(Vec<Segment>);

impl Outline {
    /// The point itself if it is inside.
    fn nearest(&self, point: Point) -> Point {
        if self.0.iter().filter(|&&edge| passes_left_of(edge, point)).count() % 2 == 1 {
            return point;
        }
        let feet = self.0.iter().map(|edge| edge.nearest(point));
        let by_distance = |foot: &Point| (*foot - point).length_squared().to_bits();
        feet.min_by_key(by_distance).unwrap_or(point)
    }

    fn moved_out(&self, distance: f64) -> Vec<Curve> {
        let mut curves = Vec::new();
        for &Segment { from, to } in &self.0 {
            curves.push(Curve::Circle(Circle::new(from, distance)));
            let out = (to - from).perp().unit() * distance;
            let sides = [out, -out].map(|out| Curve::Line(Segment::new(from + out, to + out)));
            curves.extend(sides.into_iter().filter(|_| from != to));
        }
        curves
    }
}

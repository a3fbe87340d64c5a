//! What can be seen from a point.
//!
//! For a point, cells are convex polygons. A wedge of directions is shared out among the sides of
//! each cell that it enters, from right to left, so the walls that it ends on come out in order.

use std::f64::consts::{FRAC_PI_2, TAU};

use super::outline::{checked_error, flat_turn};
use crate::axis::{Axis, Cell, Lane, NONE, Site, Spot};
use crate::error::check_range;
use crate::geometry::Segment;
use crate::tolerance::{GRID_REACH, PUBLIC, TOUCH};
use crate::{Error, NavMap, Place, Point, Shape};

/// How far, and which way, an eye looks.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct View {
    /// It may be infinite.
    pub range: f64,
    /// The middle of the cone, as a vector of any length.
    pub facing: Point,
    /// The whole width of the cone, in radians.
    pub angle: f64,
}

impl View {
    /// In every direction, without a range.
    pub const fn all_round() -> Self {
        Self { range: f64::INFINITY, facing: Point::new(1.0, 0.0), angle: TAU }
    }

    /// The same view, up to this range.
    #[must_use]
    pub const fn within(self, range: f64) -> Self {
        Self { range, ..self }
    }

    /// The same view, in a cone that is `angle` radians wide.
    #[must_use]
    pub fn cone(self, facing: impl Into<Point>, angle: f64) -> Self {
        Self { facing: facing.into(), angle, ..self }
    }

    fn checked(self) -> Result<Self, Error> {
        check_range("the view's range", self.range, 0.0, f64::INFINITY)?;
        check_range("the view's angle", self.angle, 0.0, f64::INFINITY)?;
        match self.facing.checked("the view's facing")?.unit() {
            Point::ZERO => Err(Error::invalid("the view's facing", "it is zero")),
            facing => Ok(Self { facing, angle: self.angle.min(TAU), ..self }),
        }
    }
}

impl Default for View {
    fn default() -> Self {
        Self::all_round()
    }
}

impl NavMap {
    /// Whether the line between two points is clear of walls, shut doors, and obstacles that are not
    /// [see-through](crate::Obstacle::see_through). It may graze them, and end on them.
    /// Between storeys, it passes only through their joins.
    pub fn sees(&self, from: impl Into<Place>, to: impl Into<Place>) -> bool {
        let (to, walls) = (to.into(), &self.opaque_layer().axis.walls);
        let Some(eye) = self.eye(from.into()).filter(|_| self.can_hold(to)) else { return false };
        let arrives = |at: Spot| {
            walls.seams.carry(eye.storey, Segment::new(eye.point, at.point)) == at.storey
        };
        self.has_clear_line(&eye, self.frame.to_grid(to.point))
            && (walls.is_flat() || self.eye(to).is_some_and(arrives))
    }

    /// None inside anything that blocks sight.
    pub(super) fn eye(&self, place: Place) -> Option<Spot> {
        let axis = &self.opaque_layer().axis;
        self.can_hold(place).then(|| axis.locate(self.frame.place_to_grid(place), 0.0))?
    }

    /// To a point in steps, on whichever storey the line leads to.
    pub(super) fn has_clear_line(&self, eye: &Spot, to: Point) -> bool {
        let span = to - eye.point;
        let end = eye.point + span.unit() * span.length().min(4.0 * GRID_REACH);
        self.opaque_layer().axis.walls.first_hit(Segment::new(eye.point, end), eye, 0.0).is_none()
    }

    /// All that a point [`sees`](Self::sees) within a view. Only the arcs at the view's range are
    /// not exact: they stray inward by at most `max_error`, or the map's tolerance if that is more.
    /// The shape goes on through joins, and each of its points is on the storey that is seen there.
    ///
    /// ```
    /// # use navcircle::{Level, NavMap, Shape, View};
    /// let room = Shape::rectangle([0.0, 0.0], [20.0, 10.0]);
    /// let map = NavMap::bake(&Level::new().floor(room))?;
    /// assert_eq!(map.sight([5.0, 5.0], View::all_round(), 0.01)?.outer.len(), 4);
    /// let torch = map.sight([5.0, 5.0], View::all_round().within(8.0).cone([1.0, 0.0], 1.0), 0.01)?;
    /// # Ok::<(), navcircle::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the point is inside a wall, or the view or `max_error` makes no sense.
    pub fn sight(
        &self,
        from: impl Into<Place>,
        view: View,
        max_error: f64,
    ) -> Result<Shape, Error> {
        let (from, view) = (self.checked_place(from.into(), "the eye")?, view.checked()?);
        let error = checked_error(max_error, self.frame)?;
        let axis = &self.opaque_layer().axis;
        let off_floor =
            || Error::invalid("the eye", format_args!("{} is off the floor", from.point));
        let eye = self.eye(from).ok_or_else(off_floor)?;
        let view = view.within((view.range / self.frame.step).min(4.0 * GRID_REACH));
        let mut ring = Ring::new(view.range, error);
        look(axis, &eye, view).into_iter().for_each(|seen| ring.add(seen));
        let points = ring.close(view.angle < TAU);
        Ok(Shape::polygon(points.into_iter().map(|it| self.frame.to_level(eye.point + it))))
    }
}

/// What a wedge has come to.
#[derive(Clone, Copy)]
enum Beyond {
    Wall(Site),
    Link(Lane),
    /// The circle that this lane arrives in.
    Fork(Lane),
}

/// Directions from right to left, a quarter turn at most, that meet one side of a cell.
#[derive(Clone, Copy)]
struct Wedge {
    rays: [Point; 2],
    side: Segment,
    beyond: Beyond,
}

/// Where light meets shadow within `range`, relative to the eye. Each has the shadow on its right.
pub(super) fn shadow_edges(axis: &Axis, eye: &Spot, range: f64) -> Vec<Segment> {
    let seen = look(axis, eye, View::all_round().within(range));
    let clipped = |end: Point| end * (range / end.length()).min(1.0);
    let gaps = seen.iter().zip(seen.iter().cycle().skip(1));
    let edges = gaps.map(|(before, after)| Segment::new(clipped(before.to), clipped(after.from)));
    edges.filter(|edge| edge.span().length() > PUBLIC).collect()
}

/// The stretches of wall that an eye sees, counter-clockwise and relative to it, in steps. Beyond
/// the view's range, anything may stand in for them.
fn look(axis: &Axis, eye: &Spot, view: View) -> Vec<Segment> {
    let (lane, cell) = axis.walk_to_cell(eye.point, eye.lane, 0.0).unwrap_or((eye.lane, eye.cell));
    let eye = eye.point;
    let contact = |lane: Lane| axis.side(lane).contact.point - eye;
    let share = |wedges: &mut Vec<Wedge>, rays, [right, left]: [Point; 2], beyond| {
        let side = Segment::new(right, left);
        wedges.extend(overlap(rays, [right, left]).map(|rays| Wedge { rays, side, beyond }));
    };
    let cross_link = |wedges: &mut Vec<Wedge>, rays, lane: Lane| {
        let [near_left, far_left] = [axis.previous(lane), lane].map(contact);
        let [far_right, near_right] = [axis.previous(lane.back()), lane.back()].map(contact);
        share(wedges, rays, [far_left, near_left], Beyond::Wall(axis.side(lane).site));
        share(wedges, rays, [far_right, far_left], Beyond::Fork(lane));
        share(wedges, rays, [near_right, far_right], Beyond::Wall(axis.side(lane.back()).site));
        [near_left, near_right]
    };
    let cross_fork = |wedges: &mut Vec<Wedge>, rays, lane: Lane| {
        let mut left = contact(lane);
        for out in axis.onward(lane) {
            let right = contact(out.back());
            share(wedges, rays, [right, std::mem::replace(&mut left, right)], Beyond::Link(out));
        }
        [contact(lane), left]
    };
    let (mut wedges, mut seen) = (Vec::with_capacity(32), Vec::<Segment>::with_capacity(64));
    let (sectors, mut last_site) = ((view.angle / FRAC_PI_2).ceil(), Site(NONE));
    let mut left = view.facing.rotated(-view.angle / 2.0);
    let turn = Point::from_angle(view.angle / sectors);
    for _ in 0..sectors as u32 {
        let rays = [left, left * turn.x + left.perp() * turn.y];
        left = rays[1];
        let (behind, beyond) = match cell {
            Cell::Link => (cross_link(&mut wedges, rays, lane), Beyond::Fork(lane.back())),
            Cell::Fork => (cross_fork(&mut wedges, rays, lane), Beyond::Link(lane.back())),
        };
        share(&mut wedges, rays, behind, beyond);
        let angle = |wedge: &Wedge| rays[0].cross(wedge.rays[0].unit());
        crate::compact::sort_by(&mut wedges, |a, b| angle(b).total_cmp(&angle(a)));
        while let Some(Wedge { rays, side, beyond }) = wedges.pop() {
            let site = match beyond {
                Beyond::Wall(site) => site,
                _ if side.distance_squared(Point::ZERO) > view.range * view.range => Site(NONE),
                Beyond::Link(lane) => {
                    cross_link(&mut wedges, rays, lane);
                    continue;
                }
                Beyond::Fork(lane) => {
                    cross_fork(&mut wedges, rays, lane);
                    continue;
                }
            };
            let [from, to] = rays.map(|ray| hit(ray, side));
            match seen.last_mut() {
                Some(last) if site == last_site && site != Site(NONE) => last.to = to,
                _ => seen.push(Segment::new(from, to)),
            }
            last_site = site;
        }
    }
    seen
}

/// The directions of a wedge that meet a side from within its cell.
#[inline]
fn overlap(wedge: [Point; 2], side: [Point; 2]) -> Option<[Point; 2]> {
    // An eye on a chord has it half a turn wide, give or take rounding.
    let faces = side[0].cross(side[1]) > side[0].dot(side[1]).min(0.0) * 1e-9;
    let is_within =
        |ray: Point, [right, left]: [Point; 2]| right.cross(ray) >= 0.0 && ray.cross(left) >= 0.0;
    let limit = |end: usize| match is_within(wedge[end], side) {
        true => Some(wedge[end]),
        false => is_within(side[end], wedge).then_some(side[end]),
    };
    let [right, left] = [faces.then(|| limit(0))??, limit(1)?];
    (right.cross(left) > 0.0).then_some([right, left])
}

/// Where a ray from the origin meets a side that it is known to meet.
fn hit(ray: Point, side: Segment) -> Point {
    let [right, left] = [side.from.cross(ray), ray.cross(side.to)];
    if left <= 0.0 { side.to } else { side.from.lerp(side.to, (right / (right + left)).max(0.0)) }
}

/// The outline of what is seen, cut off at a range.
struct Ring {
    points: Vec<Point>,
    range: f64,
    /// From one point of an arc to the next.
    turn: Point,
    /// While it follows the range: how far it has come, and the next point that is due.
    arc: Option<[Point; 2]>,
}

impl Ring {
    fn new(range: f64, error: f64) -> Self {
        let turn = Point::from_angle(flat_turn(range, error));
        Self { points: Vec::with_capacity(128), range, turn, arc: None }
    }

    fn add(&mut self, seen: Segment) {
        let (span, squared) = (seen.span(), seen.span().length_squared());
        let half = (self.range.powi(2) * squared - span.cross(seen.from).powi(2)).sqrt();
        let [first, last] = [-half, half].map(|it| (it - span.dot(seen.from)) / squared);
        if !(first < 1.0 && last > 0.0) {
            if seen.from.length_squared() >= self.range.powi(2) {
                self.follow_range(seen.from, seen.to);
            }
            return;
        }
        let from = if first > 0.0 { seen.from + span * first } else { seen.from };
        let to = if last < 1.0 { seen.from + span * last } else { seen.to };
        if first > 0.0 {
            self.follow_range(seen.from, from);
        }
        self.end_arc();
        self.push(from);
        self.push(to);
        if last < 1.0 {
            self.follow_range(to, seen.to);
        }
    }

    fn follow_range(&mut self, from: Point, to: Point) {
        let (turn, [from, to]) = (self.turn, [from, to].map(|it| it.unit() * self.range));
        let turned = |spoke: Point| spoke * turn.x + spoke.perp() * turn.y;
        if self.arc.is_none() {
            self.push(from);
        }
        let mut next = self.arc.map_or(turned(from), |arc| arc[1]);
        while next.cross(to) > 0.0 {
            self.push(next);
            next = turned(next);
        }
        self.arc = Some([to, next]);
    }

    fn end_arc(&mut self) {
        if let Some([end, _]) = self.arc.take() {
            self.push(end);
        }
    }

    fn push(&mut self, point: Point) {
        if self.points.last().is_none_or(|&last| (point - last).length_squared() > TOUCH) {
            self.points.push(point);
        }
    }

    fn close(mut self, is_cone: bool) -> Vec<Point> {
        self.end_arc();
        if is_cone {
            self.push(Point::ZERO);
        } else if let [first, second, .., before, last] = self.points[..]
            && (last - first).length_squared() <= TOUCH
        {
            self.points.pop();
            if Segment::new(before, second).distance_squared(first) <= TOUCH {
                self.points.remove(0);
            }
        }
        self.points
    }
}

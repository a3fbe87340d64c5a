//! Finding the cell that holds a point.
//!
//! Move every contact out by an agent's radius. The chords between a circle's moved contacts then
//! cut the space that is open to the agent's center into cells: one for each link, and a polygon
//! for each fork.

use super::walls::Nearest;
use super::{Axis, Contact, Lane};
use crate::geometry::Storey;
use crate::tolerance::{ANGLE_TIE, END_MARGIN, LEAST_RADIUS, NUDGE, PUBLIC, SLACK, TIE, TOUCH};
use crate::{Place, Point};

/// Where an agent stands.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Spot {
    /// Clear of the walls by [`END_MARGIN`] more than the search radius.
    pub point: Point,
    pub storey: Storey,
    pub lane: Lane,
    pub cell: Cell,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cell {
    /// That of the lane's link.
    Link,
    /// That of the circle which the lane arrives in.
    Fork,
}

impl Spot {
    #[inline]
    pub fn place(&self) -> Place {
        self.point.on(self.storey.into())
    }
}

/// The radius that an agent is searched with.
#[inline]
pub(crate) fn search_radius(radius: f64) -> f64 {
    (radius - SLACK).max(LEAST_RADIUS)
}

impl Axis {
    /// None if an agent of this true radius does not fit at the place.
    pub fn locate(&self, place: Place, radius: f64) -> Option<Spot> {
        let (mut point, mut nearest) = (place.point, self.walls.nearest_to(place)?);
        let clearance = nearest.clearance();
        if clearance < radius - (SLACK - END_MARGIN) {
            return None;
        }
        let radius = search_radius(radius);

        if clearance < radius + END_MARGIN - TIE {
            let side = self.side_to_leave(point, nearest);
            (point, nearest) = self.step_off_wall(point, &side, radius + END_MARGIN)?;
        }
        let (lane, cell) = self.walk_to_cell(point, self.lane_beside(point, &nearest), radius)?;
        Some(Spot { point, storey: nearest.storey, lane, cell })
    }

    /// The widening lane of the link that lies straight out from the nearest wall.
    pub fn lane_beside(&self, point: Point, nearest: &Nearest) -> Lane {
        let onward = match self.walls.of(nearest.site) {
            _ if nearest.site.is_corner() => (point - nearest.contact).perp(),
            wall => -wall.direction(),
        };
        let is_past = |contact: Contact| match nearest.site.is_corner() {
            true => onward.dot(contact.normal) >= 0.0,
            false => onward.dot(contact.point - nearest.contact) >= 0.0,
        };
        let mut lane = Lane::NONE;
        for next in self.lanes_along(nearest.site) {
            lane = next;
            if is_past(self.side(lane).contact) {
                break;
            }
        }
        if self.side(lane).radius >= self.side(lane.back()).radius { lane } else { lane.back() }
    }

    /// A chord lies on the narrow side of its circle's center, so a point beside a link is in its
    /// cell or in one beyond its wide end.
    pub fn walk_to_cell(&self, point: Point, mut lane: Lane, radius: f64) -> Option<(Lane, Cell)> {
        let is_beyond = |left: Lane, right: Lane| {
            let (left, right) = (self.side(left).contact, self.side(right).contact);
            (left.normal - right.normal).cross(point - left.moved(radius)) > 0.0
        };
        let is_past = |lane: Lane| {
            self.side(lane).radius >= radius && is_beyond(lane, self.previous(lane.back()))
        };
        // The radii of a very short link tie, and do not tell which end is the wide one.
        if is_past(lane.back()) {
            lane = lane.back();
        }
        for _ in 0..self.lane_count() {
            if !is_past(lane) {
                return Some((lane, Cell::Link));
            }
            let mut ways = self.arriving_with(lane).zip(self.onward(lane));
            match ways.find(|&(left, out)| is_beyond(left, out.back())) {
                Some((_, out)) => lane = out,
                None => return Some((lane, Cell::Fork)),
            }
        }
        None
    }

    /// Both sides of a thin wall tie for a point on it. Their numbers must not decide, since a
    /// change anywhere along the wall gives it new ones.
    fn side_to_leave(&self, point: Point, nearest: Nearest) -> Nearest {
        if nearest.distance > TIE || nearest.site.is_corner() {
            return nearest;
        }
        let normal = |it: &Nearest| self.walls.of(it.site).normal;
        let is_back = |other: &Nearest| {
            other.on_floor
                && !other.site.is_corner()
                && (normal(other) + normal(&nearest)).length() <= ANGLE_TIE
        };
        let back = self.walls.nearest(point + NUDGE, nearest.storey, TOUCH).filter(is_back);
        back.map_or(nearest, |back| Nearest { site: back.site, ..nearest })
    }

    /// A place with this tiny clearance, for a point on a wall: close by if there is one, and
    /// otherwise, in a sharp nook, up the axis.
    fn step_off_wall(
        &self,
        point: Point,
        nearest: &Nearest,
        clearance: f64,
    ) -> Option<(Point, Nearest)> {
        let if_clear = |point: Point| {
            let storey = self.walls.storey_before(nearest.site, point);
            let nearest = self.walls.nearest_to(point.on(storey.into()))?;
            (nearest.on_floor && nearest.distance >= clearance - TIE).then_some((point, nearest))
        };
        let outward = match self.walls.of(nearest.site) {
            _ if nearest.site.is_corner() => (point - nearest.contact).unit(),
            wall => wall.normal,
        };
        let close_by = || {
            let rim = self.nearest_on_rim(point.on(nearest.storey.into()), clearance, |_| true);
            // A point that is truly on the floor must not step through a thin wall.
            rim.map(|rim| rim.point).filter(|rim| {
                rim.distance(point) <= PUBLIC && !(nearest.on_floor && nearest.distance > TOUCH)
            })
        };
        if_clear(nearest.contact + outward * clearance).or_else(|| if_clear(close_by()?)).or_else(
            || {
                let lane = self.lane_beside(point, nearest);
                let wider = |lane: &Lane| {
                    let radius = |lane: &Lane| self.side(*lane).radius;
                    let widest = self.onward(*lane).max_by(|a, b| radius(a).total_cmp(&radius(b)));
                    widest.filter(|next| radius(next) > radius(lane))
                };
                let mut uphill = std::iter::successors(Some(lane), wider);
                let lane = uphill.find(|&lane| self.side(lane).radius >= clearance)?;
                let (narrow, wide) = (self.side(lane.back()).circle(), self.side(lane).circle());
                let fraction = (2.0 * clearance - narrow.radius) / (wide.radius - narrow.radius);
                if_clear(narrow.center.lerp(wide.center, fraction.clamp(0.0, 1.0)))
                    .or_else(|| if_clear(wide.center))
            },
        )
    }
}

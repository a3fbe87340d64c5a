//! The shortest ways that a spread has found, and the parts of cells that each leads to.

use super::arrivals::Arrival;
use super::cell::CellId;
use super::root::{Bend, Root};
use super::space::Space;
use crate::Point;
use crate::axis::Spot;
use crate::geometry::Segment;
use crate::tolerance::TOUCH;

/// The last root on a way: an arrival at a corner or, counted from the top down, a source.
pub(crate) type Origin = u32;

/// Where a walk sets out.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Source {
    pub spot: Spot,
    pub cost: f64,
    /// The number of its shortcut, and the way to that. Without them it is a start.
    pub after: Option<(usize, Origin)>,
}

/// The part of a cell that lies between two lines from one root.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Slice {
    pub cell: CellId,
    pub origin: Origin,
    /// Unit directions, by hand. They are zero if the root is a source in this very cell.
    pub rays: [Point; 2],
    /// Whether the ray on the root's side follows its arc through the cell, and so is no limit.
    pub hugs: bool,
    /// The way to no point of it costs less.
    pub least: f64,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Ways {
    pub(super) sources: Vec<Source>,
    pub(super) arrivals: super::arrivals::Arrivals,
}

/// What the ways from one origin have in common.
#[derive(Clone, Copy)]
pub(crate) struct Departure<'a> {
    pub root: Root,
    pub cost: f64,
    pub(super) arrival: Option<&'a Arrival>,
}

impl Departure<'_> {
    /// In which it comes to its corner, if it has one.
    pub fn heading(&self) -> Option<Point> {
        self.arrival.map(|arrival| arrival.heading)
    }

    /// The cost up to where the line in this direction leaves the root.
    #[inline]
    pub fn cost_toward(&self, direction: Point) -> f64 {
        self.cost + self.arrival.map_or(0.0, |it| it.round_to(direction, self.root.reach.abs()))
    }
}

impl Ways {
    /// A copy without the tables that only a spread needs, whose size goes with the map's.
    pub fn kept(&self) -> Self {
        let mut kept = Self { sources: self.sources.clone(), ..Self::default() };
        kept.arrivals.list.clone_from(&self.arrivals.list);
        kept
    }

    #[inline]
    pub fn departure(&self, space: Space, origin: Origin) -> Departure<'_> {
        match self.arrivals.list.get(origin as usize) {
            Some(it) => {
                Departure { root: space.root_at(it.arc, it.hand), cost: it.cost, arrival: Some(it) }
            }
            None => {
                let Source { spot, cost, .. } = self.sources[!origin as usize];
                Departure { root: Root::point(spot.point), cost, arrival: None }
            }
        }
    }

    /// Whether another way has since been found to be shorter.
    #[inline]
    pub fn is_beaten(&self, origin: Origin) -> bool {
        self.arrivals.list.get(origin as usize).is_some_and(|arrival| arrival.is_beaten)
    }

    /// The cost of the way to a point of a slice's cell, if the slice holds it and that is below
    /// `limit`.
    #[inline]
    pub fn cost_in(&self, space: Space, slice: &Slice, point: Point, limit: f64) -> Option<f64> {
        let from = self.departure(space, slice.origin);
        let (direction, length) = match from.root.tangent(point, 0.0) {
            None if from.arrival.is_none() => (Point::ZERO, 0.0),
            tangent => tangent?,
        };
        let [left, right] = slice.rays;
        let is_between = direction.cross(left).min(right.cross(direction)) * length >= -TOUCH
            && direction.dot(left + right) > -0.5;
        if from.cost + length >= limit || !is_between {
            return None;
        }
        let line = Segment::new(from.root.origin(direction), point);
        let hides = |lane| {
            let side = space.axis.side(lane);
            side.site.is_corner()
                && line.distance_squared(side.contact.point) < (space.radius - TOUCH).powi(2)
        };
        let lane = slice.cell.lane();
        if slice.cell.is_link() && (hides(lane) || hides(lane.back())) {
            return None;
        }
        Some(from.cost_toward(direction) + length).filter(|&cost| cost < limit)
    }

    /// The cheapest way to a point among the slices of its cell.
    #[inline]
    pub fn cheapest<'a>(
        &self,
        space: Space,
        slices: impl IntoIterator<Item = &'a Slice>,
        point: Point,
    ) -> Option<(f64, Origin)> {
        let mut best = (f64::INFINITY, None);
        for slice in slices {
            if slice.least < best.0
                && let Some(cost) = self.cost_in(space, slice, point, best.0)
            {
                best = (cost, Some(slice.origin));
            }
        }
        Some((best.0, best.1?))
    }

    /// Lists the corners of a way's last walk, from the last to the first. Returns the source that
    /// it sets out from, and the number of that.
    pub fn walk_back(
        &self,
        space: Space,
        mut origin: Origin,
        bends: &mut Vec<Bend>,
    ) -> (Source, usize) {
        bends.clear();
        while let Some(arrival) = self.arrivals.list.get(origin as usize) {
            bends.push((space.root_at(arrival.arc, arrival.hand).center, arrival.hand));
            origin = arrival.parent;
        }
        (self.sources[!origin as usize], !origin as usize)
    }
}

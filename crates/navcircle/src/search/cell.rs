//! The cells that the chords cut an agent's space into, as shapes.
//!
//! ```text
//!   3 ●╮_______╭● 2      A link's cell lies within the hull of its two chords. Where a side is a
//!     │  link   │╲       corner, that corner's disc bulges into the hull. A fork's cell is the
//!     │         │ fork   polygon of its chords.
//!   0 ●─────────●╱1
//! ```

use super::space::Space;
use crate::axis::{Axis, Cell, Lane, Site, Spot};
use crate::geometry::{Segment, Storey};
use crate::tolerance::TOUCH;
use crate::{Bounds, Point};

/// Names a cell. It is below twice the number of lanes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct CellId(u32);

impl CellId {
    #[inline]
    pub fn link(lane: Lane) -> Self {
        Self(lane.link() * 4)
    }

    /// Of the circle that a lane arrives in.
    #[inline]
    pub fn fork(axis: &Axis, lane: Lane) -> Self {
        Self(axis.arriving_with(lane).min().unwrap_or(lane).0 * 2 + 1)
    }

    #[inline]
    pub fn of(axis: &Axis, spot: &Spot) -> Self {
        match spot.cell {
            Cell::Link => Self::link(spot.lane),
            Cell::Fork => Self::fork(axis, spot.lane),
        }
    }

    #[inline]
    pub fn is_link(self) -> bool {
        self.0 & 1 == 0
    }

    /// One along its link, or into its fork.
    #[inline]
    pub fn lane(self) -> Lane {
        Lane(self.0 / 2)
    }

    /// One beside each site that it touches.
    pub fn lanes(self, axis: &Axis) -> impl Iterator<Item = Lane> {
        let round = axis.onward(self.lane()).map(Lane::back).take_while(move |_| !self.is_link());
        [self.lane()].into_iter().chain(self.is_link().then_some(self.lane().back())).chain(round)
    }

    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }

    /// For a point in it.
    #[inline]
    pub fn spot(self, space: Space, point: Point) -> Spot {
        let cell = if self.is_link() { Cell::Link } else { Cell::Fork };
        let storey = if space.axis.walls.is_flat() { 0 } else { self.storey_at(space, point) };
        Spot { point, storey, lane: self.lane(), cell }
    }

    /// No wall lies on the way from a contact to its circle's center, from there to the middle of
    /// that circle's chord, or from there to any point of the cell.
    fn storey_at(self, Space { axis, radius, .. }: Space, point: Point) -> Storey {
        let lane = self.lane();
        let is_turned = self.is_link() && axis.side(lane.back()).radius > axis.side(lane).radius;
        let lane = if is_turned { lane.back() } else { lane };
        let [left, right] = [lane, axis.previous(lane.back())].map(|it| axis.side(it));
        let center = left.circle().center;
        let middle = left.contact.moved(radius).lerp(right.contact.moved(radius), 0.5);
        let lines = [Segment::new(center, middle), Segment::new(middle, point)];
        let first = axis.walls.storey_before(left.site, center);
        lines.into_iter().fold(first, |storey, line| axis.walls.seams.carry(storey, line))
    }
}

/// One side of a link's cell, which it has on its left.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Rim {
    pub site: Site,
    /// A point of the wall, or the corner.
    pub point: Point,
    /// Of the wall.
    pub normal: Point,
    pub ends: [Point; 2],
}

impl Rim {
    pub fn clearance(&self, point: Point) -> f64 {
        let out = point - self.point;
        if self.site.is_corner() { out.length() } else { out.dot(self.normal) }
    }
}

/// The shape of one cell. Its memory is used again.
#[derive(Clone, Debug, Default)]
pub(crate) struct Hull {
    /// Counter-clockwise. There are none if the agent fits nowhere in it.
    pub corners: Vec<Point>,
    /// A link has two: from corner 0 to 1, and from 2 to 3.
    pub rims: Vec<Rim>,
}

impl Hull {
    pub fn set(&mut self, Space { axis, radius, .. }: Space, cell: CellId) {
        self.corners.clear();
        self.rims.clear();
        if !cell.is_link() {
            let lanes = axis.arriving_with(cell.lane());
            self.corners.extend(lanes.map(|lane| axis.side(lane).contact.moved(radius)));
            return self.corners.reverse();
        }
        for lane in [cell.lane().back(), cell.lane()] {
            if let Some([last, first]) = axis.rim_ends(lane, radius) {
                let (site, contact) = (axis.side(lane).site, axis.side(lane).contact);
                let ends = [first, last];
                self.rims.push(Rim { site, point: contact.point, normal: contact.normal, ends });
                self.corners.extend(ends);
            }
        }
    }

    pub fn bounds(&self) -> Bounds {
        Bounds::around(self.corners.iter().copied())
    }

    /// Whether a point is in the cell, and at least this far from the sites at its sides.
    pub fn holds(&self, point: Point, clearance: f64) -> bool {
        let next = self.corners.iter().cycle().skip(1);
        let is_within = |(&from, &to): (&Point, &Point)| {
            let (side, squared) = ((to - from).cross(point - from), (to - from).length_squared());
            side >= 0.0 || side * side <= TOUCH * TOUCH * squared || squared <= TOUCH * TOUCH
        };
        self.corners.iter().zip(next).all(is_within)
            && self.bounds().distance_squared(point) <= TOUCH * TOUCH
            && self.rims.iter().all(|rim| rim.clearance(point) >= clearance)
    }
}

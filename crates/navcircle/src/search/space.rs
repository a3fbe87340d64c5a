//! The cells that an axis gives for one radius, and all that can be seen in them.

use super::beam::{Beam, Edge, Observer, Touch};
use super::root::{Hand, Root};
use crate::axis::{Axis, Cell, DeadEnds, Lane, Spot};
use crate::tolerance::TIE;
use crate::{Bounds, Circle, Point};

/// The space that is open to one agent, on its way to one place.
#[derive(Clone, Copy)]
pub(crate) struct Space<'a> {
    pub axis: &'a Axis,
    pub radius: f64,
    /// With the rank of the place: other dead ends are passed by.
    pub toward: Option<(&'a DeadEnds, u32)>,
}

impl Space<'_> {
    /// The beams that together hold every line from `spot`.
    pub fn beams_from(&self, spot: &Spot, mut each: impl FnMut(Beam)) {
        let mut through = |lane: Lane, chord: [Lane; 2], edge: Edge| {
            let ray = |end| (self.axis.side(end).contact.moved(self.radius) - spot.point).unit();
            each(Beam { lane, rays: chord.map(ray), edges: [edge; 2] });
        };
        match spot.cell {
            Cell::Link => [spot.lane, spot.lane.back()].into_iter().for_each(|lane| {
                through(lane, [lane, self.axis.previous(lane.back())], Edge::Inside);
            }),
            Cell::Fork => self.axis.arriving_with(spot.lane).for_each(|left| {
                let out = self.axis.side(left).next;
                through(out, [left, out.back()], Edge::Plain);
            }),
        }
    }

    /// Whether `point`, on the side of a lane that is on this hand, is clear of the other side.
    /// It may not be where the link narrows until it is shut.
    #[inline]
    pub fn is_open_at(&self, lane: Lane, hand: Hand, point: Point) -> bool {
        let across = self.axis.side(if hand == Hand::Left { lane.back() } else { lane });
        self.axis.width(lane) >= self.radius || {
            let wall = self.axis.walls.of(across.site).segment;
            let nearest = if across.site.is_corner() { wall.from } else { wall.nearest(point) };
            nearest.distance(point) >= self.radius - TIE
        }
    }

    /// Names the stretch of arc on a lane's left, by its last lane. A narrow gap cuts a corner's
    /// arc in two.
    #[inline]
    pub fn arc_along(&self, mut lane: Lane) -> Lane {
        loop {
            let side = self.axis.side(lane);
            if side.radius < self.radius || self.axis.side(side.next).site != side.site {
                return lane;
            }
            lane = side.next;
        }
    }

    /// The corner of an arc, as the root of lines that have it on this hand.
    #[inline]
    pub fn root_at(&self, arc: Lane, hand: Hand) -> Root {
        let side = self.axis.side(arc);
        Root { center: side.contact.point, reach: hand.sign() * self.radius, site: side.site }
    }

    /// Finds every tangent among the beams on `stack`, and leaves it empty. With an `aim`, it may
    /// leave out those whose lines miss that. Returns the bounds of the cells that they passed, and
    /// how many those were.
    pub fn survey(
        &self,
        root: &Root,
        aim: Option<Circle>,
        stack: &mut Vec<Beam>,
        found: impl FnMut(Touch),
    ) -> (Bounds, usize) {
        let (mut view, mut crossed) = (Bounds::EMPTY, 0);
        let entered = |lane: Lane| {
            for end in
                [lane, lane.back(), self.axis.previous(lane), self.axis.previous(lane.back())]
            {
                let corner = self.axis.side(end).contact.moved(self.radius);
                view = view.union(Bounds { min: corner, max: corner });
            }
            crossed += 1;
        };
        let misses = |beam: &Beam, hand: Hand| {
            let outside = |point| hand.sign() * root.left_of(beam.rays[hand as usize], point);
            beam.edges[hand as usize] != Edge::Hugging
                && aim.is_some_and(|aim| outside(aim.center) > aim.radius)
        };
        let is_wanted = |beam: &Beam| !misses(beam, Hand::Left) && !misses(beam, Hand::Right);
        Scan { stack, found, entered }.run(self, root, is_wanted);
        (view, crossed)
    }

    /// Finds every tangent from a spot.
    pub fn scan_from(&self, spot: &Spot, stack: &mut Vec<Beam>, found: impl FnMut(Touch)) {
        self.scan_lanes_from(spot, stack, found, |_| {});
    }

    /// The same, and tells each lane that a beam enters.
    #[inline]
    pub fn scan_lanes_from(
        &self,
        spot: &Spot,
        stack: &mut Vec<Beam>,
        found: impl FnMut(Touch),
        entered: impl FnMut(Lane),
    ) {
        self.beams_from(spot, |beam| stack.push(beam));
        Scan { stack, found, entered }.run(self, &Root::point(spot.point), |_| true);
    }
}

struct Scan<'a, F, E> {
    stack: &'a mut Vec<Beam>,
    found: F,
    entered: E,
}

impl<F: FnMut(Touch), E: FnMut(Lane)> Scan<'_, F, E> {
    fn run(mut self, space: &Space, root: &Root, is_wanted: impl Fn(&Beam) -> bool) {
        while let Some(beam) = self.stack.pop() {
            if is_wanted(&beam) {
                space.follow(root, beam, &mut self);
            }
        }
    }
}

impl<F: FnMut(Touch), E: FnMut(Lane)> Observer for Scan<'_, F, E> {
    #[inline]
    fn touch(&mut self, touch: Touch) {
        (self.found)(touch);
    }

    #[inline]
    fn part(&mut self, beam: Beam) {
        self.stack.push(beam);
    }

    #[inline]
    fn enter(&mut self, beam: &Beam) {
        (self.entered)(beam.lane);
    }
}

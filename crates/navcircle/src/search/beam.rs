//! Beams: the straight lines that leave one root and pass the same cells.
//!
//! This is Polyanya's interval search (Cui, Harabor and Grastien, 2017) with discs for roots, on
//! the cells that the axis gives for any radius. Both rays of a beam cross the chord by which it
//! enters a cell. A cell's four corners are in convex position, so the side of a ray's line that
//! a corner lies on says where the ray leaves.

use super::root::{Hand, Root};
use crate::Point;
use crate::axis::{Axis, Cell, Contact, DeadEnds, Lane, Site, Spot};
use crate::tolerance::{ANGLE_TIE, TIE};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Beam {
    /// The lane that it is about to follow.
    pub lane: Lane,
    /// Unit directions, by [`Hand`].
    pub rays: [Point; 2],
    edges: [Edge; 2],
}

/// What limits a beam on one side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Edge {
    Plain,
    /// The ray leaves the root's own arc at the chord, and turns as the beam follows that arc.
    Hugging,
    /// The ray touches a corner, whose own beam finds whatever else lies on that line.
    Grazing,
    /// The root is inside the cell, so it sees all of the cell's sides.
    Inside,
}

/// A tangent from a beam's root to a corner.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Touch {
    /// The lane along which the corner is touched.
    pub lane: Lane,
    /// Which side the corner is on.
    pub hand: Hand,
    pub direction: Point,
    pub length: f64,
}

impl Touch {
    /// The lane of its link that has the corner on the left.
    #[inline]
    pub fn lane_round_corner(&self) -> Lane {
        if self.hand == Hand::Left { self.lane } else { self.lane.back() }
    }
}

/// Receives what a beam meets.
pub(crate) trait Observer {
    fn touch(&mut self, touch: Touch);
    /// One of the parts that a fork split the beam into.
    fn part(&mut self, beam: Beam);
}

/// The space that is open to one agent, on its way to one place.
#[derive(Clone, Copy)]
pub(crate) struct Space<'a> {
    pub axis: &'a Axis,
    pub radius: f64,
    /// With the rank of the place: other dead ends are passed by.
    pub toward: Option<(&'a DeadEnds, u32)>,
}

impl Beam {
    /// The lines that leave a corner after touching it.
    pub fn round(lane: Lane, hand: Hand, direction: Point) -> Self {
        let mut edges = [Edge::Plain; 2];
        edges[hand as usize] = Edge::Hugging;
        Self { lane, rays: [direction; 2], edges }
    }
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

    /// Follows a beam until it ends or splits. Returns how many links it crossed.
    #[inline]
    pub fn follow(&self, root: &Root, mut beam: Beam, observer: &mut impl Observer) -> usize {
        // No line crosses a link twice, so the count only guards against a damaged map.
        for crossed in 1..=self.axis.lane_count() {
            let rightmost = self.axis.previous(beam.lane.back());
            if !self.cross_link(root, &mut beam, rightmost, observer) {
                return crossed;
            }
            match self.cross_circle(root, beam, rightmost, observer) {
                Some(onward) => beam = onward,
                None => return crossed,
            }
        }
        self.axis.lane_count()
    }

    /// Clips the beam to the far chord, whose right end is the contact of `rightmost`. Returns
    /// false if nothing is left. Since links are monotone, the two sides are independent.
    #[inline]
    fn cross_link(
        &self,
        root: &Root,
        beam: &mut Beam,
        rightmost: Lane,
        observer: &mut impl Observer,
    ) -> bool {
        let entering = *beam;
        let (left, right) = (self.axis.side(beam.lane), self.axis.side(beam.lane.back()));
        let far_right = &self.axis.side(rightmost).contact;
        let clipped =
            self.clip(root, &entering, beam, Hand::Left, left.site, &left.contact, observer)
                | self.clip(root, &entering, beam, Hand::Right, right.site, far_right, observer);
        let [left_ray, right_ray] = beam.rays;
        let opening = right_ray.cross(left_ray);
        // A beam from a point on a chord is half a turn wide, give or take rounding.
        let is_shut = opening < 0.0 && (opening < -TIE || right_ray.dot(left_ray) > 0.0);
        left.radius >= self.radius && !(clipped && is_shut)
    }

    /// Clips one ray to one side of a link. Returns whether it moved inward.
    #[inline(always)]
    #[allow(clippy::too_many_arguments)]
    fn clip(
        &self,
        root: &Root,
        entering: &Beam,
        beam: &mut Beam,
        hand: Hand,
        site: Site,
        far: &Contact,
        observer: &mut impl Observer,
    ) -> bool {
        let (ray, edge) = (&mut beam.rays[hand as usize], &mut beam.edges[hand as usize]);
        let was = *edge;
        if site == root.site {
            if was == Edge::Hugging {
                *ray = hand.heading_at(far.normal);
            }
            return false;
        }
        *edge = if was == Edge::Grazing { was } else { Edge::Plain };
        let outside = |point: Point| hand.sign() * root.left_of(*ray, point);
        if site.is_corner() {
            if outside(far.point) > self.radius + 2.0 * TIE {
                return false;
            }
            if let Some(touch) = self.touch_within_link(root, beam.lane, hand, far) {
                let inward = |from: Point| hand.sign() * touch.direction.cross(from) * touch.length;
                let least = if was == Edge::Grazing { TIE } else { -2.0 * TIE };
                if was != Edge::Inside && inward(*ray) < least {
                    return false;
                }
                let other = entering.rays[hand.other() as usize];
                let is_seen =
                    inward(other) <= 2.0 * TIE && touch.direction.dot(*ray + other) > -0.5;
                let point = far.point + hand.normal_at(touch.direction) * self.radius;
                if (is_seen || was == Edge::Inside) && self.is_open_at(beam.lane, hand, point) {
                    observer.touch(touch);
                }
                (*ray, *edge) = (touch.direction, Edge::Grazing);
                return true;
            }
        }
        let end = far.moved(self.radius);
        let is_clipped = outside(end) < -TIE;
        if is_clipped {
            (*ray, *edge) = (root.ray_through(end), Edge::Plain);
        }
        is_clipped
    }

    #[inline]
    fn touch_within_link(
        &self,
        root: &Root,
        lane: Lane,
        hand: Hand,
        far: &Contact,
    ) -> Option<Touch> {
        let (direction, length) = root.tangent(far.point, hand.sign() * self.radius)?;
        let normal = hand.normal_at(direction);
        if hand.sign() * normal.cross(far.normal) < -ANGLE_TIE {
            return None;
        }
        let near = if hand == Hand::Left { self.axis.previous(lane) } else { lane.back() };
        let near = self.axis.side(near).contact.normal;
        let is_within =
            hand.sign() * near.cross(normal) >= -ANGLE_TIE && normal.dot(near + far.normal) > -0.5;
        is_within.then_some(Touch { lane, hand, direction, length })
    }

    /// Shares the beam out among the ways onward. Returns it if only one of them gets any.
    #[inline]
    fn cross_circle(
        &self,
        root: &Root,
        mut rest: Beam,
        rightmost: Lane,
        observer: &mut impl Observer,
    ) -> Option<Beam> {
        let (mut held, mut split) = (None, false);
        rest.lane = self.axis.side(rest.lane).next;
        while rest.lane.back() != rightmost {
            let divider = self.axis.side(rest.lane.back());
            let point = divider.contact.moved(self.radius);
            let is_outside = |hand: Hand| {
                rest.edges[hand as usize] != Edge::Hugging
                    && hand.sign() * root.left_of(rest.rays[hand as usize], point) > 0.0
            };
            if is_outside(Hand::Right) {
                break;
            }
            if !is_outside(Hand::Left) {
                let ray = root.ray_through(point);
                if self.is_worth_entering(rest.lane) {
                    let part = Beam {
                        rays: [rest.rays[0], ray],
                        edges: [rest.edges[0], Edge::Plain],
                        ..rest
                    };
                    if let Some(earlier) = held.replace(part) {
                        observer.part(earlier);
                        split = true;
                    }
                }
                (rest.rays[0], rest.edges[0]) = (ray, Edge::Plain);
            }
            rest.lane = divider.next;
        }
        let last = self.is_worth_entering(rest.lane).then_some(rest);
        if !split && (held.is_none() || last.is_none()) {
            return held.or(last);
        }
        held.into_iter().chain(last).for_each(|part| observer.part(part));
        None
    }

    #[inline]
    fn is_worth_entering(&self, lane: Lane) -> bool {
        self.toward.is_none_or(|(dead_ends, rank)| dead_ends.leads_to(lane, rank))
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

    /// Finds every tangent among the beams on `stack`, and leaves it empty.
    pub fn scan(&self, root: &Root, stack: &mut Vec<Beam>, found: impl FnMut(Touch)) {
        let mut scan = Scan { stack, found };
        while let Some(beam) = scan.stack.pop() {
            self.follow(root, beam, &mut scan);
        }
    }

    /// Finds every tangent from a spot.
    pub fn scan_from(&self, spot: &Spot, stack: &mut Vec<Beam>, found: impl FnMut(Touch)) {
        self.beams_from(spot, |beam| stack.push(beam));
        self.scan(&Root::point(spot.point), stack, found);
    }
}

struct Scan<'a, F> {
    stack: &'a mut Vec<Beam>,
    found: F,
}

impl<F: FnMut(Touch)> Observer for Scan<'_, F> {
    #[inline]
    fn touch(&mut self, touch: Touch) {
        (self.found)(touch);
    }

    #[inline]
    fn part(&mut self, beam: Beam) {
        self.stack.push(beam);
    }
}

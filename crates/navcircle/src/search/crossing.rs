//! Following a beam from cell to cell.
//!
//! This is Polyanya's interval search (Cui, Harabor and Grastien, 2017) with discs for roots. Both
//! rays of a beam cross the chord by which it enters a cell. A cell's corners are in convex
//! position, so the side of a ray's line that a corner lies on says where the ray leaves.

use super::beam::{Beam, Edge, Observer, Touch};
use super::root::{Hand, Root};
use super::space::Space;
use crate::Point;
use crate::axis::{Contact, Lane, Site};
use crate::tolerance::{ANGLE_TIE, TIE};

/// What one side of a link does to a beam.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Clip {
    Nothing,
    Narrows,
    /// At most the tangent to a corner is left, which that corner's own beam holds.
    Shuts,
}

impl Space<'_> {
    /// Follows a beam until it ends or splits. Returns how many links it crossed.
    #[inline]
    pub fn follow(&self, root: &Root, mut beam: Beam, observer: &mut impl Observer) -> usize {
        // No line crosses a link twice, so the count only guards against a damaged map.
        for crossed in 1..=self.axis.lane_count() {
            observer.enter(&beam);
            let rightmost = self.axis.previous(beam.lane.back());
            if !self.cross_link(root, &mut beam, rightmost, observer) {
                return crossed;
            }
            observer.leave(&beam);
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
        let clips = [
            self.clip(root, &entering, beam, (Hand::Left, left.site, &left.contact), observer),
            self.clip(root, &entering, beam, (Hand::Right, right.site, far_right), observer),
        ];
        let [left_ray, right_ray] = beam.rays;
        let opening = right_ray.cross(left_ray);
        // A beam without width still holds a tangent, and one from a point on a chord is half a
        // turn wide, both give or take rounding.

        let is_shut = || match right_ray.dot(left_ray) > 0.0 {
            true => opening * root.center.distance(left.contact.moved(self.radius)) < -4.0 * TIE,
            false => opening < -TIE,
        };
        match clips[0].max(clips[1]) {
            _ if left.radius < self.radius => false,
            Clip::Nothing => true,
            Clip::Narrows => opening >= 0.0 || !is_shut(),
            Clip::Shuts => false,
        }
    }

    /// Clips one ray to one side of a link: its site, up to its far contact.
    #[inline(always)]
    fn clip(
        &self,
        root: &Root,
        entering: &Beam,
        beam: &mut Beam,
        (hand, site, far): (Hand, Site, &Contact),
        observer: &mut impl Observer,
    ) -> Clip {
        let (ray, edge) = (&mut beam.rays[hand as usize], &mut beam.edges[hand as usize]);
        let was = *edge;
        if site == root.site {
            if was == Edge::Hugging {
                *ray = hand.heading_at(far.normal);
            }
            return Clip::Nothing;
        }
        *edge = if was == Edge::Grazing { was } else { Edge::Plain };
        let outside = |point: Point| hand.sign() * root.left_of(*ray, point);
        if site.is_corner() {
            if outside(far.point) > self.radius + 2.0 * TIE {
                return Clip::Nothing;
            }
            if let Some(touch) = self.touch_within_link(root, beam.lane, hand, far) {
                let inward = |from: Point| hand.sign() * touch.direction.cross(from) * touch.length;
                let least = if was == Edge::Grazing { TIE } else { -2.0 * TIE };
                if was != Edge::Inside && inward(*ray) < least {
                    return Clip::Nothing;
                }
                let other = entering.rays[hand.other() as usize];
                let is_seen =
                    inward(other) <= 2.0 * TIE && touch.direction.dot(*ray + other) > -0.5;
                let point = far.point + hand.normal_at(touch.direction) * self.radius;
                if (is_seen || was == Edge::Inside) && self.is_open_at(beam.lane, hand, point) {
                    observer.touch(touch);
                }
                (*ray, *edge) = (touch.direction, Edge::Grazing);
                let may_widen = entering.edges[hand.other() as usize] == Edge::Hugging;
                let is_shut = !may_widen
                    && inward(other).abs() <= 2.0 * TIE
                    && touch.direction.dot(other) > 0.0;
                return if is_shut { Clip::Shuts } else { Clip::Narrows };
            }
        }
        let end = far.moved(self.radius);
        if outside(end) >= -TIE {
            return Clip::Nothing;
        }
        (*ray, *edge) = (root.ray_through(end), Edge::Plain);
        Clip::Narrows
    }

    #[inline(always)]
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
}

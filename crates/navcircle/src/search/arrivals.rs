//! The ways of reaching each corner that no other way beats.

use std::f64::consts::{FRAC_PI_2, PI};

use super::beam::Beam;
use super::marks::Marks;
use super::root::{Bend, Hand};
use super::space::Space;
use super::toll::{MOST_TOLL, SAME_COST, SWELL, round_corner};
use super::window::Window;
use crate::Point;
use crate::axis::{Lane, NONE};
use crate::tolerance::ANGLE_TIE;

#[derive(Clone, Copy, Debug)]
pub(super) struct Arrival {
    pub arc: Lane,
    pub hand: Hand,
    pub heading: Point,
    /// That of its corner, for the toll.
    shift: Point,
    /// The length of the path so far, with its tolls.
    pub cost: f64,
    /// The arrival before it on that path.
    pub parent: u32,
    pub is_beaten: bool,
    /// The next older one at the same arc.
    rival: u32,
}

impl Arrival {
    pub fn new(arc: Lane, (corner, hand): Bend, heading: Point, cost: f64, parent: u32) -> Self {
        let shift = super::toll::shift(corner);
        Self { arc, hand, heading, shift, cost, parent, is_beaten: false, rival: NONE }
    }

    /// The cost of going on round its corner until the heading is this.
    #[inline]
    pub fn round_to(&self, heading: Point, radius: f64) -> f64 {
        round_corner(self.shift, self.hand, [self.heading, heading], radius)
    }

    /// At least the length along the arc to where its normal is this: no arc of up to half a turn
    /// is longer than π/2 times its chord.
    #[inline]
    pub fn arc_to(&self, normal: Point, radius: f64) -> f64 {
        FRAC_PI_2 * radius * self.hand.normal_at(self.heading).distance(normal)
    }

    /// Whether the way by this arrival and along the arc reaches `other`'s place sooner. A tie
    /// counts only if this one can go on to wherever `other` can.
    fn beats(&self, other: &Self, radius: f64) -> bool {
        let lead = other.cost - self.cost;
        if !(-SAME_COST..=PI * radius + MOST_TOLL).contains(&lead) {
            return lead > 0.0;
        }
        let normal = |arrival: &Self| arrival.hand.normal_at(arrival.heading);
        let turn = self.hand.sign() * normal(self).angle_to(normal(other));
        let covers = self.hand == other.hand && (-ANGLE_TIE..PI - ANGLE_TIE).contains(&turn);
        let toll = match covers {
            true => SWELL * turn + self.shift.dot(self.heading - other.heading) - SAME_COST,
            false => MOST_TOLL,
        };
        lead >= radius * turn.abs() + toll
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Arrivals {
    pub list: Vec<Arrival>,
    newest: Marks<u32>,
}

impl Arrivals {
    pub fn reset(&mut self, lanes: usize) {
        self.list.clear();
        self.newest.reset(lanes);
    }

    /// Whether an arrival that costs at least this much is sure to be beaten.
    #[inline]
    pub fn is_hopeless(&self, arc: Lane, cost: f64, radius: f64) -> bool {
        self.newest(arc).is_some_and(|newest| cost > newest.cost + PI * radius + MOST_TOLL)
    }

    #[inline]
    pub fn newest(&self, arc: Lane) -> Option<&Arrival> {
        self.newest.get(arc.index()).map(|newest| &self.list[newest as usize])
    }

    /// Whether a corner at one end of the chord has a shorter way to all of the window than a beam
    /// that leaves `origin` at this cost (Xin and Wang, 2009). The far end of the window decides,
    /// since the corner's way there runs along the chord.
    #[inline]
    pub fn outrun(
        &self,
        space: Space,
        beam: &Beam,
        window: &Window,
        (cost, origin): (f64, Point),
    ) -> bool {
        let Space { axis, radius, .. } = space;
        let arriving = [axis.previous(beam.lane), beam.lane.back()];
        [(0, window.part[1]), (1, window.part[0])].into_iter().any(|(end, furthest)| {
            let lanes = [arriving[end], axis.side(arriving[end]).next];
            let corner = lanes.into_iter().find(|&lane| axis.side(lane).site.is_corner());
            corner.and_then(|lane| self.newest(space.arc_along(lane))).is_some_and(|rival| {
                let place = window.at(furthest);
                let round = rival.arc_to(axis.side(arriving[end]).contact.normal, radius);
                rival.cost + round + window.chord[end].distance(place) + MOST_TOLL
                    < cost + origin.distance(place)
            })
        })
    }

    /// Adds an arrival, unless it is beaten.
    pub fn add(&mut self, mut arrival: Arrival, radius: f64) -> Option<u32> {
        arrival.rival = self.newest.get(arrival.arc.index()).unwrap_or(NONE);
        let mut next = arrival.rival;
        while let Some(rival) = self.list.get_mut(next as usize) {
            if !rival.is_beaten && rival.beats(&arrival, radius) {
                return None;
            }
            next = rival.rival;
        }
        next = arrival.rival;
        while let Some(rival) = self.list.get_mut(next as usize) {
            rival.is_beaten = rival.is_beaten || arrival.beats(rival, radius);
            next = rival.rival;
        }
        let id = self.list.len() as u32;
        self.newest.set(arrival.arc.index(), id);
        self.list.push(arrival);
        Some(id)
    }
}

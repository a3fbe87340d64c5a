//! What a member can walk straight to, and what it can see.

use crate::crowd::state::Errand;
use crate::crowd::tuning::{DISPLACED, ROAD_AHEAD, ROAD_GAIN, SIGHT_RADIUS};
use crate::geometry::Segment;
use crate::{Agent, Member, NavMap, Place, Point};

/// A disc at a place on the map.
#[derive(Clone, Copy)]
pub(crate) struct Viewer<'a> {
    pub map: &'a NavMap,
    pub position: Point,
    pub storey: Option<usize>,
    pub agent: Agent,
    /// Lines of other members that it has to go round.
    pub barrier: &'a [Segment],
}

impl<'a> Viewer<'a> {
    pub fn new(map: &'a NavMap, member: &Member) -> Self {
        Self::of(map, member.place(), member.options.agent())
    }

    pub fn of(map: &'a NavMap, Place { point: position, storey }: Place, agent: Agent) -> Self {
        Self { map, position, storey, agent, barrier: &[] }
    }

    pub fn place(&self) -> Place {
        Place { point: self.position, storey: self.storey }
    }

    pub fn on(self, Place { point: position, storey }: Place) -> Self {
        Self { position, storey, ..self }
    }

    /// Whether the straight line to a place ends on its storey.
    #[inline]
    pub fn is_level_with(&self, place: Place) -> bool {
        self.map.leads(self.place(), place)
    }

    /// Whether it can walk straight to a place.
    pub fn sees_place(&self, place: Place) -> bool {
        self.is_level_with(place) && self.sees(place.point)
    }

    /// On the storey that a straight line leads to.
    pub fn at(self, position: Point) -> Self {
        self.on(self.map.carry(self.place(), position))
    }

    pub fn fits(&self) -> bool {
        self.map.sweep(self.place(), self.position, self.agent).is_none()
    }

    /// Whether it can walk straight to `point`.
    pub fn sees(&self, point: Point) -> bool {
        let (line, width) = (Segment::new(self.position, point), SIGHT_RADIUS * self.agent.radius);
        // It may always move away from what it is too near to already.
        let is_clear = |part: &Segment| {
            part.gap(line) >= width.min(0.99 * part.distance_squared(line.from).sqrt())
        };
        self.room_toward(point).is_none() && self.barrier.iter().all(is_clear)
    }

    /// Whether it can walk straight to `point`, and has no reason to look for a cheaper way.
    pub fn may_head_for(&self, place: Place) -> bool {
        let point = place.point;
        let is_near = || self.position.distance(point) < 2.0 * ROAD_AHEAD * self.agent.radius;
        (self.agent.costs.is_none() || is_near() || self.is_cheapest(self.price(point), point))
            && self.sees_place(place)
    }

    /// What the straight line to `point` costs it.
    pub fn price(&self, point: Point) -> f64 {
        self.map.price(self.place(), point, self.agent.costs)
    }

    /// Whether no way to `point` can cost much less than `price`.
    pub fn is_cheapest(&self, price: f64, point: Point) -> bool {
        let least = self.agent.costs.range()[0];
        price <= least * (self.position.distance(point) + ROAD_GAIN * self.agent.radius)
    }

    /// Whether going straight to `point` costs no more than going there by way of `by`.
    pub fn may_skip(&self, by: Point, place: Place) -> bool {
        let point = place.point;
        let slack = ROAD_GAIN * self.agent.radius;
        (self.agent.costs.is_none()
            || self.price(point) <= self.price(by) + self.at(by).price(point) + slack)
            && self.sees_place(place)
    }

    /// How far the walls let it get toward `point`, unless that is all the way.
    pub fn room_toward(&self, point: Point) -> Option<f64> {
        let slim = Agent { radius: SIGHT_RADIUS * self.agent.radius, ..self.agent };
        self.map.sweep(self.place(), point, slim).map(|hit| hit.distance)
    }

    /// Whether it is within range of the errand's target, or no more than `slack` radii beyond.
    pub fn is_in_range(&self, errand: &Errand, slack: f64) -> bool {
        let (target, radius) = (errand.nearest(self.position), self.agent.radius);
        self.position.distance(target) <= errand.range(radius) + slack * radius
            && self.is_level_with(self.map.carry(errand.goal(self.map), target))
            && (!errand.needs_sight || self.has_sight_of(target))
    }

    /// Whether the line to `target` comes out of no wall. It may go into one: the middle of a
    /// building is seen from wherever the building is.
    fn has_sight_of(&self, target: Point) -> bool {
        // It sees across a lake that it may not enter.
        let eye = Agent::new(0.0).with_keys(self.agent.keys);
        let Some(hit) = self.map.sweep(self.place(), target, eye) else { return true };
        let margin = DISPLACED * self.agent.radius;
        let sees_across = || self.map.sees(self.place(), self.map.carry(self.place(), target));
        if hit.position.distance(target) <= margin || self.map.has_see_through() && sees_across() {
            return true;
        }
        let line = Segment::new(self.position, target + (self.position - target).unit() * margin);
        let reach = 0.5 * hit.position.distance(target) + margin;
        let mut comes_out = false;
        self.map.walls_near(
            self.at(hit.position.lerp(target, 0.5)).place(),
            reach,
            eye.keys,
            |wall| {
                comes_out |= wall.side(line.from) < 0.0
                    && wall.side(line.to) > 0.0
                    && (line.side(wall.from) > 0.0) != (line.side(wall.to) > 0.0);
            },
        );
        !comes_out
    }
}

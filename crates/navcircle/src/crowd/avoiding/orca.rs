//! Optimal reciprocal collision avoidance (van den Berg, Guy, Lin and Manocha, 2011), for four
//! neighbors at a time.

use wide::{CmpGt, CmpLt, f32x4};

use super::soft_limits::{LANES, Planes};
use crate::crowd::space::Neighbor;
use crate::crowd::state::{Presence, Stance};
use crate::crowd::tuning::OPPOSED;

/// Four neighbors, in the directions `x`, `y`. A lane that is left at zero has no effect.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Encounters {
    x: f32x4,
    y: f32x4,
    gap: f32x4,
    /// The sum of the two radii.
    width: f32x4,
    velocity: [f32x4; 2],
    /// The course of each that is walking.
    course: [f32x4; 2],
    /// The member's share in avoiding each: 0 for none.
    pub share: f32x4,
}

impl Encounters {
    /// The encounters with up to four `neighbors`, who share the work equally.
    #[inline]
    pub fn new(me: &Presence, neighbors: &[Neighbor], presences: &[Presence]) -> Self {
        let four: [&Neighbor; LANES] =
            std::array::from_fn(|lane| &neighbors[lane.min(neighbors.len() - 1)]);
        let others = four.map(|neighbor| &presences[neighbor.index as usize]);
        let of_neighbor =
            |part: fn(&Neighbor) -> f64| f32x4::from(four.map(|neighbor| part(neighbor) as f32));
        let of_other =
            |part: fn(&Presence) -> f64| f32x4::from(others.map(|other| part(other) as f32));
        let walks = f32x4::from(others.map(|other| f32::from(other.stance == Stance::Walking)));
        let is_real =
            f32x4::from([0.0, 1.0, 2.0, 3.0]).cmp_lt(f32x4::splat(neighbors.len() as f32));
        Self {
            x: of_neighbor(|neighbor| neighbor.toward.x),
            y: of_neighbor(|neighbor| neighbor.toward.y),
            gap: of_neighbor(|neighbor| neighbor.gap).fast_max(f32x4::ZERO),
            width: of_other(|other| other.radius) + me.radius as f32,
            velocity: [of_other(|other| other.velocity.x), of_other(|other| other.velocity.y)],
            course: [
                of_other(|other| other.course.x) * walks,
                of_other(|other| other.course.y) * walks,
            ],
            share: is_real & f32x4::HALF,
        }
    }

    /// Whether any of them comes the other way, and how soon each comes straight at `me`, from 0
    /// to 1.
    #[inline]
    pub fn oncoming(&self, me: &Presence) -> (bool, f32x4) {
        let (x, y) = (me.course.x as f32, me.course.y as f32);
        let is_opposed =
            (self.course[0] * x + self.course[1] * y).cmp_lt(f32x4::splat(OPPOSED as f32));
        let is_oncoming = is_opposed & (self.x * x + self.y * y).cmp_gt(f32x4::ZERO);
        // One who is well over to the right is passed on the left.
        let to_left = (self.y * x - self.x * y) * (self.gap + self.width);
        let is_in_line = to_left.cmp_gt(self.width * -0.5) & to_left.cmp_lt(self.width * 1.2);
        (is_oncoming.any(), is_oncoming & is_in_line & (self.width / (self.width + self.gap * 0.5)))
    }

    /// The velocities with which `me` does its share of not meeting each within 1 / `urgency`
    /// seconds.
    ///
    /// The relative velocities that do meet form a cone, cut off near its tip by a circle. The plane
    /// touches that shape at the point nearest to the present relative velocity.
    #[inline]
    pub fn half_planes(&self, me: &Presence, urgency: f32) -> Planes {
        let own = [me.velocity.x as f32, me.velocity.y as f32];
        let relative = [own[0] - self.velocity[0], own[1] - self.velocity[1]];
        // From the circle's center to the relative velocity, along and across the line between them.
        let distance = self.width + self.gap;
        let along = relative[0] * self.x + relative[1] * self.y - distance * urgency;
        let across = relative[1] * self.x - relative[0] * self.y;
        let (length, sine) = ((along * along + across * across).sqrt(), self.width / distance);
        let cosine = (1.0 - sine * sine).sqrt();
        // The outward normal at the nearest point: on the circle if that faces back steeply enough,
        // else on the nearer side of the cone. Dead ahead, that is the right one.
        let on_circle = along.cmp_lt(-sine * length);
        let back = on_circle.blend(along / length, -sine);
        let sideways =
            on_circle.blend(across / length, across.cmp_gt(f32x4::ZERO).blend(cosine, -cosine));
        let depth = self.width * urgency - along * back - across * sideways;
        let (x, y) = (self.y * sideways - self.x * back, -(self.y * back + self.x * sideways));
        let counts = self.share.cmp_gt(f32x4::ZERO);
        Planes {
            x: x & counts,
            y: y & counts,
            limit: (x * own[0] + y * own[1] - self.share * depth) & counts,
        }
    }
}

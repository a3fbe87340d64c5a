//! Why two members never run into each other.
//!
//! In one step a member closes at most half of the gap to each neighbor, so two cannot meet
//! whatever the other does. This is the buffered Voronoi cell of Zhou, Wang, Bandyopadhyay and
//! Schwager (2017). Standing still always keeps to it.

use crate::crowd::space::Surroundings;
use crate::crowd::state::{Presence, Stance};
use crate::crowd::tuning::{GIVE, RESERVE};
use crate::geometry::HalfPlane;

/// How far a member may move toward one whose rim is `gap` away, where the smaller of the two has
/// this radius, and `reserve` of those radii are to be left. `None` if they were put on top of each
/// other, and must be free to find a way out.
#[inline]
pub(crate) fn allowance(gap: f64, smaller: f64, reserve: f64) -> Option<f64> {
    let give = GIVE * smaller;
    (gap > -2.0 * give).then(|| 0.5 * (gap + give - reserve * smaller).max(0.0))
}

/// Adds a limit on the velocity of the disc `me` for everyone whom a `stride` could take it too near.
#[inline]
pub(crate) fn guard_against_others(
    me: &Presence,
    stride: f64,
    scene: &Surroundings,
    found: &mut Vec<u32>,
    guards: &mut Vec<HalfPlane>,
) {
    let near = scene.near(me.place(), me.radius + 2.0 * stride, found);
    for other in
        near.iter().map(|&index| &scene.presences[index as usize]).filter(|other| me.heeds(other))
    {
        let offset = other.nearest(me.position) - me.position;
        let gap = offset.length() - me.radius - other.radius;
        let reserve = if other.stance == Stance::Link && !other.holds { RESERVE } else { 0.0 };
        let most = allowance(gap, me.radius.min(other.radius), reserve);
        if let Some(most) = most.filter(|&most| most < stride) {
            guards.push(HalfPlane::new(offset.unit(), most / scene.seconds));
        }
    }
}

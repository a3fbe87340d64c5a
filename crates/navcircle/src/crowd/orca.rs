//! Optimal reciprocal collision avoidance (van den Berg, Guy, Lin and Manocha, 2011).

use super::half_planes::HalfPlane;
use super::neighbors::Neighbor;
use super::presence::Presence;

/// The velocities with which `me` does its `share` of not meeting `other` within 1 / `urgency`
/// seconds.
///
/// The relative velocities that do meet form a cone, cut off near its tip by a circle. The plane
/// touches that shape at the point nearest to the present relative velocity.
#[inline]
pub(super) fn half_plane(
    me: &Presence,
    other: &Presence,
    neighbor: &Neighbor,
    urgency: f64,
    share: f64,
) -> HalfPlane {
    let (toward, width) = (neighbor.toward, me.radius + other.radius);
    let distance = width + neighbor.gap.max(0.0);
    let relative = me.velocity - other.velocity;
    let from_cutoff = relative - toward * (distance * urgency);
    let (along, across) = (from_cutoff.dot(toward), toward.cross(from_cutoff));
    let (length, sine) = (from_cutoff.length(), width / distance);
    // In the frame of `toward`, the outward normal at the nearest point: on the circle if that
    // faces back steeply enough, else on the nearer side of the cone. Dead ahead, the right one.
    let on_circle = (along / length, across / length);
    let cosine = (1.0 - sine * sine).sqrt();
    let on_side = (-sine, if across > 0.0 { cosine } else { -cosine });
    let (back, sideways) = if along < -sine * length { on_circle } else { on_side };
    let outward = toward * back + toward.perp() * sideways;
    let depth = width * urgency - from_cutoff.dot(outward);
    HalfPlane::new(-outward, -(me.velocity.dot(outward) + share * depth))
}

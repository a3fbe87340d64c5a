//! Taking aim on a march: a little way ahead, in the member's own lane.

use crate::Member;
use crate::crowd::space::{Surroundings, Viewer};
use crate::crowd::state::{Gate, March, Ranks, Stance};
use crate::crowd::tuning::{LOOK_AHEAD, OPPOSED, OWN_HALF, PITCH, WARINESS};
use crate::random::Random;

/// Takes aim along the member's course, or ends the march at its last gate. Says whether it did
/// take aim: otherwise it has to go by waypoints.
pub(super) fn look(
    member: &mut Member,
    viewer: Viewer,
    scene: &Surroundings,
    found: &mut Vec<u32>,
) -> bool {
    let (position, radius) = (member.position, member.options.radius);
    let Some(march) = &mut member.route.march else { return false };
    if meets_traffic(march, viewer, scene, found) {
        member.manner.wary = 2.0 * WARINESS;
    }
    let formed = member.errand.place.filter(|_| member.errand.ranks() != Ranks::Loose);
    let lane_at = |gate: &Gate| {
        let across = |place| 0.5 + gate.forward.cross(place) / march.course.width;
        let lane = formed.map_or(march.lane, across).clamp(0.0, 1.0);
        if member.manner.is_wary() { lane * OWN_HALF } else { lane }
    };
    let gates = march.ahead();
    let short_of = |gate: &Gate| (gate.at - position).dot(gate.forward);
    let passed =
        gates.iter().take_while(|gate| short_of(gate) <= 0.5 * radius).count().min(gates.len() - 1);
    let is_far = |gate: &Gate| {
        let point = gate.point(lane_at(gate));
        (point - position).dot(gates[passed].forward).max(gates[passed].after - gate.after)
            > LOOK_AHEAD * radius
            || gate.forward.dot(gates[passed].forward) < 0.5
    };
    let far = gates[passed..].iter().position(is_far).map_or(gates.len() - 1, |more| passed + more);
    // Where something stands in its lane, it edges toward the line, which is clear.
    let choices = [(far, 1.0), (far, 0.5), (passed, 1.0), (far, 0.0), (passed, 0.0)];
    let aims = choices.into_iter().map(|(at, share)| {
        let gate = &gates[at];
        viewer.map.carry(gate.place(), gate.at.lerp(gate.point(lane_at(gate)), share))
    });
    let aim = { aims }.find(|&aim| viewer.sees_place(aim)).map(|aim| aim.point);
    let (next, is_over) = (gates[passed], far == gates.len() - 1);
    // Also without an aim, or a detour would lead back to a gate that it stands on.
    march.next += passed;
    let Some(aim) = aim else {
        if passed > 0 {
            member.route.waypoints.clear();
        }
        return false;
    };

    let leg = march.next.checked_sub(1).map(|last| march.course.gates[last].after - next.after);
    let remaining = next.after + short_of(&next).min(leg.unwrap_or(f64::MAX));
    member.route.waypoints.clear();
    (member.route.aim, member.route.after) = (aim, remaining - position.distance(aim));
    if is_over {
        member.ask_for_route();
    }
    true
}

/// Whether someone comes the other way at one point of the band ahead, taken at random. The
/// neighbors of a marcher are its own company, so it would not know of them otherwise.
fn meets_traffic(
    march: &March,
    viewer: Viewer,
    scene: &Surroundings,
    found: &mut Vec<u32>,
) -> bool {
    let (gates, radius) = (march.ahead(), viewer.agent.radius);
    let mut random = Random::new(viewer.position.x.to_bits() ^ viewer.position.y.to_bits());
    let ahead = 2.0 * (march.course.width + LOOK_AHEAD * radius) * random.fraction();
    let gate = gates.iter().find(|gate| gates[0].after - gate.after >= ahead).unwrap_or(&gates[0]);
    let near = scene.near(
        scene.map.carry(gate.place(), gate.point(random.fraction())),
        PITCH * radius,
        found,
    );
    let mut others = near.iter().map(|&index| &scene.presences[index as usize]);
    others.any(|other| {
        other.stance == Stance::Walking && other.course.dot(gate.forward) < 2.0 * OPPOSED
    })
}

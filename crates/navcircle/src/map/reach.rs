//! Where an agent can get to, by walking and by jumps.

use super::{Agent, Layer, NavMap};
use crate::axis::{Axis, Lane, Spot, search_radius};
use crate::frame::Frame;
use crate::{Jump, Point};

/// A jump that an agent can take, in one direction.
#[derive(Clone, Copy, Debug)]
pub(super) struct Hop {
    pub jump: Jump,
    pub entry: Spot,
    pub exit: Spot,
}

/// The jumps that the agent may take, and fits at both ends of.
pub(super) fn hops(
    axis: &Axis,
    frame: Frame,
    jumps: &[Jump],
    agent: Agent,
) -> impl Iterator<Item = Hop> {
    let spot = move |point: Point| axis.locate(frame.to_grid(point), agent.radius / frame.step);
    let forward = jumps
        .iter()
        .filter(move |jump| agent.may_take(jump))
        .filter_map(move |&jump| Some(Hop { jump, entry: spot(jump.from)?, exit: spot(jump.to)? }));
    forward.flat_map(|hop @ Hop { jump, entry, exit }| {
        let back =
            Hop { jump: Jump { from: jump.to, to: jump.from, ..jump }, entry: exit, exit: entry };
        [hop].into_iter().chain(jump.two_way.then_some(back))
    })
}

/// The start, and the exit of every hop that can be got to from there.
fn landings(start: Spot, mut hops: Vec<Hop>, walks: impl Fn(&Spot, &Spot) -> bool) -> Vec<Spot> {
    let (mut landings, mut done) = (vec![start], 0);
    while let Some(&from) = landings.get(done) {
        done += 1;
        let exits: Vec<Spot> =
            hops.extract_if(.., |hop| walks(&from, &hop.entry)).map(|hop| hop.exit).collect();
        for exit in exits {
            if !landings.iter().any(|landing| walks(landing, &exit)) {
                landings.push(exit);
            }
        }
    }
    landings
}

/// [`NavMap::connects`], on an axis without caches.
pub(super) fn floods_to(
    axis: &Axis,
    frame: Frame,
    jumps: &[Jump],
    ends: [Point; 2],
    agent: Agent,
) -> bool {
    let radius = agent.radius / frame.step;
    let [Some(start), Some(goal)] = ends.map(|end| axis.locate(frame.to_grid(end), radius)) else {
        return false;
    };
    let walks = |a: &Spot, b: &Spot| axis.connects(a.lane, b.lane, search_radius(radius));
    walks(&start, &goal) || {
        let landings = landings(start, hops(axis, frame, jumps, agent).collect(), walks);
        landings[1..].iter().any(|landing| walks(landing, &goal))
    }
}

impl NavMap {
    /// Whether [`path`](Self::path) would find a way, without the search for it.
    pub fn connects(
        &self,
        from: impl Into<Point>,
        to: impl Into<Point>,
        agent: impl Into<Agent>,
    ) -> bool {
        let (ends, agent) = ([from.into(), to.into()], agent.into());
        let [Some(start), Some(goal)] = ends.map(|end| self.spot(end, agent)) else { return false };
        let layer = self.layer_for(agent);
        let parts = layer.parts(agent.radius / self.frame.step);
        parts.of(start.lane) == parts.of(goal.lane)
            || (!self.jumps.is_empty() && self.reach(&layer, start, agent).1(goal.lane))
    }

    /// A spot in each region that the agent can get to, and a test of whether a link is in one.
    pub(super) fn reach<'a>(
        &self,
        layer: &'a Layer,
        start: Spot,
        agent: Agent,
    ) -> (Vec<Spot>, impl Fn(Lane) -> bool + use<'a>) {
        let parts = layer.parts(agent.radius / self.frame.step);
        let hops = hops(&layer.axis, self.frame, &self.jumps, agent).collect();
        let landings = landings(start, hops, |a, b| parts.of(a.lane) == parts.of(b.lane));
        let reached: Vec<u32> = landings.iter().map(|landing| parts.of(landing.lane)).collect();
        (landings, move |lane| reached.contains(&parts.of(lane)))
    }
}

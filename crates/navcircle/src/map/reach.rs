//! Where an agent can get to, by walking and by jumps.

use super::{Agent, Layer, NavMap};
use crate::axis::{Axis, Lane, Spot, search_radius};
use crate::frame::Frame;
use crate::{Jump, Place};

/// A jump that an agent can take, in one direction and at one place.
#[derive(Clone, Copy, Debug)]
pub(super) struct Hop {
    /// With the ends of this place.
    pub jump: Jump,
    /// How far along a wide jump that is.
    share: f64,
    pub entry: Spot,
    pub exit: Spot,
}

impl Hop {
    fn new(jump: Jump, share: f64, axis: &Axis, frame: Frame, agent: Agent) -> Option<Self> {
        let spot = |end: usize| {
            axis.locate(frame.place_to_grid(jump.ends()[end]), agent.radius / frame.step)
        };
        Some(Self { jump, share, entry: spot(0)?, exit: spot(1)? })
    }

    /// The hop that lies further along a wide jump by this share, if the agent fits there.
    pub fn moved(self, by: f64, axis: &Axis, frame: Frame, agent: Agent) -> Option<Self> {
        let ([from, to], share) = (self.jump.ends_at(by), self.share + by);
        (0.0..=1.0).contains(&share).then_some(())?;
        Self::new(Jump { from, to, ..self.jump }, share, axis, frame, agent)
    }
}

/// The jumps that the agent may take, and fits at both ends of. A wide one is there several times.
pub(super) fn hops(
    axis: &Axis,
    frame: Frame,
    jumps: &[Jump],
    agent: Agent,
) -> impl Iterator<Item = Hop> {
    let allowed = jumps.iter().filter(move |jump| agent.may_take(jump));
    allowed.flat_map(|jump| jump.directions()).flat_map(move |jump| {
        (0..jump.places()).filter_map(move |place| {
            let share = place as f64 / (Jump::PLACES - 1) as f64;
            let [from, to] = jump.ends_at(share);
            Hop::new(Jump { from, to, ..jump }, share, axis, frame, agent)
        })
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
    ends: [Place; 2],
    agent: Agent,
) -> bool {
    let radius = agent.radius / frame.step;
    let [Some(start), Some(goal)] = ends.map(|end| axis.locate(frame.place_to_grid(end), radius))
    else {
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
        from: impl Into<Place>,
        to: impl Into<Place>,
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

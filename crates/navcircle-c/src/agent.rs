//! Who asks for a path.

use navcircle::Agent;
use navcircle::limits::MAX_COORDINATE;

use crate::outcome::{Failure, Outcome};
use crate::terrain::costs;

/// A flag of an agent that keeps to the floor.
pub const NAVC_AGENT_NO_JUMPS: u32 = 1;

/// Who goes. Only the radius need be set.
#[repr(C)]
#[derive(Clone, Copy, PartialEq)]
pub struct NavcAgent {
    /// How far its center keeps from the walls.
    pub radius: f64,
    /// One bit for each key that it holds, for doors and jumps.
    pub keys: u64,
    /// From `navc_map_costs`, or 0 to take no notice of terrain.
    pub costs: u32,
    /// `NAVC_AGENT_NO_JUMPS`, or 0.
    pub flags: u32,
}

pub fn checked_radius(radius: f64) -> Outcome<f64> {
    let is_valid = (0.0..=MAX_COORDINATE).contains(&radius);
    Ok(is_valid.then_some(radius).ok_or(navcircle::NoPath::InvalidRadius)?)
}

impl NavcAgent {
    pub(crate) fn checked(self) -> Outcome<Agent> {
        let agent = Agent::new(checked_radius(self.radius)?)
            .with_keys(self.keys)
            .with_costs(costs(self.costs)?);
        match self.flags {
            0 => Ok(agent),
            NAVC_AGENT_NO_JUMPS => Ok(agent.without_jumps()),
            flags => Err(Failure::invalid("agent.flags", format_args!("{flags} is not known"))),
        }
    }
}

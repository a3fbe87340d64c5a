//! Who a query is for.

use crate::{Costs, Error, Jump, NoPath};

/// A disc that moves on a map. Wherever one is asked for, a bare radius will do.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Agent {
    /// How far its center keeps from the walls.
    pub radius: f64,
    /// One bit for each key that it holds, for doors and jumps.
    pub keys: u64,
    /// Whether it takes jumps at all.
    pub jumps: bool,
    /// What each kind of terrain costs it.
    pub costs: Costs,
}

/// What decides which walls an agent has round it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Access {
    pub keys: u64,
    pub costs: Costs,
}

impl From<Agent> for Access {
    #[inline]
    fn from(Agent { keys, costs, .. }: Agent) -> Self {
        Self { keys, costs }
    }
}

impl From<u64> for Access {
    #[inline]
    fn from(keys: u64) -> Self {
        Self { keys, costs: Costs::NONE }
    }
}

impl Agent {
    /// An agent without keys.
    pub const fn new(radius: f64) -> Self {
        Self { radius, keys: 0, jumps: true, costs: Costs::NONE }
    }

    /// The same agent, holding these keys.
    #[must_use]
    pub const fn with_keys(self, keys: u64) -> Self {
        Self { keys, ..self }
    }

    /// The same agent, weighing the terrain.
    #[must_use]
    pub const fn with_costs(self, costs: Costs) -> Self {
        Self { costs, ..self }
    }

    /// The same agent, keeping to the floor.
    #[must_use]
    pub const fn without_jumps(self) -> Self {
        Self { jumps: false, ..self }
    }

    pub(crate) fn may_take(self, jump: &Jump) -> bool {
        self.jumps
            && self.radius <= jump.max_radius
            && (jump.keys == 0 || jump.keys & self.keys != 0)
    }

    pub(crate) fn checked(self) -> Result<Self, Error> {
        let refusal =
            || Error::invalid(format_args!("radius {}", self.radius), NoPath::InvalidRadius);
        if self.is_valid() { Ok(self) } else { Err(refusal()) }
    }

    pub(crate) fn is_valid(self) -> bool {
        (0.0..=crate::limits::MAX_COORDINATE).contains(&self.radius)
    }
}

impl From<f64> for Agent {
    fn from(radius: f64) -> Self {
        Self::new(radius)
    }
}

impl From<f32> for Agent {
    fn from(radius: f32) -> Self {
        Self::new(radius.into())
    }
}

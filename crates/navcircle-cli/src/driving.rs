//! The options that make an agent a vehicle.

use navcircle::{Agent, Error, Point, Pose, Vehicle};

use crate::values;

#[derive(Clone, clap::Args)]
#[command(next_help_heading = "Vehicles")]
pub struct Driving {
    /// Drive as a vehicle: on arcs no tighter than this, and never turning on the spot
    #[arg(long, value_name = "T", value_parser = values::positive)]
    pub turning_radius: Option<f64>,

    /// Give it a reverse gear
    #[arg(long, requires = "turning_radius")]
    reverse: bool,

    /// What a unit of length counts as in reverse, from 1 to 1000
    #[arg(long, value_name = "FACTOR", default_value_t = 1.0, requires = "reverse")]
    #[arg(value_parser = values::positive)]
    reverse_cost: f64,

    /// The way it faces at the start, from +x toward +y [default: any]
    #[arg(long, value_name = "DEGREES", requires = "turning_radius")]
    #[arg(value_parser = values::heading, allow_hyphen_values = true)]
    from_heading: Option<Point>,

    /// The way it faces at the goal [default: any]
    #[arg(long, value_name = "DEGREES", requires = "turning_radius")]
    #[arg(value_parser = values::heading, allow_hyphen_values = true)]
    to_heading: Option<Point>,

    /// How far its nose is ahead of its rear axle, which is what follows the path
    #[arg(long, value_name = "L", default_value_t = 0.0, requires = "turning_radius")]
    #[arg(value_parser = values::not_negative)]
    nose: f64,

    /// Pull trailers, each this long from hitch to axle
    #[arg(long, value_name = "L,...", requires = "turning_radius")]
    #[arg(value_parser = values::positive, value_delimiter = ',')]
    trailers: Vec<f64>,
}

impl Driving {
    /// The vehicle that this agent is, if it is one.
    pub fn vehicle(&self, agent: Agent) -> Result<Option<Vehicle>, Error> {
        let Some(turning_radius) = self.turning_radius else { return Ok(None) };
        let links = std::iter::once(self.nose).chain(self.trailers.iter().copied());
        let vehicle = Vehicle::new(agent, turning_radius)?.with_links(links)?;
        Ok(Some(if self.reverse { vehicle.with_reverse(self.reverse_cost)? } else { vehicle }))
    }

    pub fn poses(&self, from: navcircle::Place, to: navcircle::Place) -> [Pose; 2] {
        [(from, self.from_heading), (to, self.to_heading)]
            .map(|(at, heading)| heading.map_or(at.into(), |heading| Pose::new(at, heading)))
    }
}

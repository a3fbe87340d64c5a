//! The settings of a crowd and of its members.

use std::f64::consts::PI;

use crate::body::check_links;
pub(crate) use crate::error::check_range;
use crate::limits::{MAX_COORDINATE, MAX_NEIGHBORS, MIN_EXTENT};
use crate::saved::saved_fields;
use crate::{Costs, Error, Point, Vehicle};

/// How far ahead the members of a [`Crowd`](crate::Crowd) look.
///
/// ```
/// use navcircle::{Crowd, CrowdOptions};
///
/// let mut options = CrowdOptions::default();
/// options.neighbors = 6;
/// let crowd = Crowd::with_options(&options)?;
/// assert_eq!(crowd.options().neighbors, 6);
/// # Ok::<(), navcircle::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct CrowdOptions {
    /// How many of its nearest neighbors a member steers round. The default is 10. Overlap is
    /// prevented with all of them, whatever this is.
    pub neighbors: usize,
    /// How many seconds ahead a member avoids collisions. The default is 2.
    pub horizon: f64,
    /// How much a step may spend on planning routes, as a multiple of the default, 1. That suits
    /// a map without [prepared](crate::NavMap::prepare) radii. With them, 10 costs no more.
    pub planning: f64,
}

saved_fields!(CrowdOptions { neighbors, horizon, planning });

impl Default for CrowdOptions {
    fn default() -> Self {
        Self { neighbors: 10, horizon: 2.0, planning: 1.0 }
    }
}

impl CrowdOptions {
    pub(crate) fn check(&self) -> Result<(), Error> {
        if !(1..=MAX_NEIGHBORS).contains(&self.neighbors) {
            let cause = format!("{} is not from 1 to {MAX_NEIGHBORS}", self.neighbors);
            return Err(Error::invalid("neighbors", cause));
        }
        check_positive("horizon", self.horizon)?;
        check_range("planning", self.planning, 0.01, MAX_COORDINATE)
    }
}

/// The size, pace and manners of one member of a [`Crowd`](crate::Crowd).
///
/// ```
/// use navcircle::MemberOptions;
///
/// let mut knight = MemberOptions::new(0.6, 2.0);
/// knight.priority = 1;
/// knight.turn_rate = Some(3.0);
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct MemberOptions {
    /// The radius of its disc, or the half-width of a long body.
    pub radius: f64,
    /// The greatest distance that it covers in a second.
    pub speed: f64,
    /// The greatest change of velocity in a second, except to stop short of a wall or a neighbor.
    /// By default it reaches full speed within a quarter of its radius.
    pub acceleration: Option<f64>,
    /// The greatest change of heading in a second, in radians. It walks the way it faces, but may
    /// dodge sideways. By default it turns at once. A long body turns as its route does.
    pub turn_rate: Option<f64>,
    /// Members give way to those of a higher priority. The default is 0.
    pub priority: i32,
    /// The doors and jumps that it may use, as in [`Agent`](crate::Agent).
    pub keys: u64,
    /// What terrain costs it. It takes the cheapest route, and its speed is divided by the factor.
    pub costs: Costs,
    /// The groups that it belongs to, a bit each. The default is the first group.
    pub groups: u32,
    /// The groups that it avoids. It walks through everyone else. The default is all of them.
    pub avoids: u32,
    /// The length of each link of a long body, head first. Empty for a disc. For a vehicle, they
    /// are as in [`Vehicle::with_links`].
    pub links: Vec<f64>,
    /// The greatest angle between two neighboring links, in radians. By default a jointed body has
    /// no limit, and a vehicle's trailers swing a quarter turn.
    pub hinge_limit: Option<f64>,
    /// Makes it a [`Vehicle`], which drives on arcs no tighter than this and never sideways.
    pub turning_radius: Option<f64>,
    /// Gives a vehicle a reverse gear, in which each unit of length counts this many times.
    pub reverse_cost: Option<f64>,
    /// The direction in which it faces when added. By default it faces along its route.
    pub heading: Option<Point>,
    /// Whether the game moves it. A step then only works out its
    /// [`velocity`](crate::Member::velocity), and [`Crowd::place`](crate::Crowd::place) tells the
    /// crowd where it went. Not for long bodies.
    pub own_physics: bool,
    /// Whether the game takes over on a jump, to play a climb or to move a lift. The member then
    /// stands at the entrance until [`Crowd::end_jump`](crate::Crowd::end_jump).
    pub manual_jumps: bool,
}

saved_fields!(MemberOptions {
    radius,
    speed,
    acceleration,
    turn_rate,
    priority,
    keys,
    groups,
    avoids,
    links,
    hinge_limit,
    turning_radius,
    reverse_cost,
    heading,
    own_physics;
    costs,
    manual_jumps
});

impl MemberOptions {
    /// A disc of this radius and speed, with the defaults for all else.
    pub fn new(radius: f64, speed: f64) -> Self {
        Self {
            radius,
            speed,
            acceleration: None,
            turn_rate: None,
            priority: 0,
            keys: 0,
            costs: Costs::NONE,
            groups: 1,
            avoids: u32::MAX,
            links: Vec::new(),
            hinge_limit: None,
            turning_radius: None,
            reverse_cost: None,
            heading: None,
            own_physics: false,
            manual_jumps: false,
        }
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        check_positive("radius", self.radius)?;
        check_positive("speed", self.speed)?;
        self.acceleration.map_or(Ok(()), |value| check_positive("acceleration", value))?;
        self.turn_rate.map_or(Ok(()), |value| check_positive("turn_rate", value))?;
        if let Some(heading) = self.heading
            && heading.checked("heading")?.unit() == Point::ZERO
        {
            return Err(Error::invalid("heading", "zero is not a direction"));
        }
        if self.own_physics && self.is_a_body() {
            let cause = "only the crowd can move a long body or a vehicle";
            return Err(Error::invalid("own_physics", cause));
        }
        self.hinge_limit.map_or(Ok(()), |limit| check_range("hinge_limit", limit, 0.01, PI))?;
        match self.turning_radius {
            None if self.reverse_cost.is_some() => {
                Err(Error::invalid("reverse_cost", "only a member with a turning radius has one"))
            }
            Some(_) if self.links != [0.0] => self.vehicle().map(drop),
            _ => check_links(&self.links),
        }
    }

    /// Whether it is a long body or a vehicle, and so keeps to a way.
    pub(crate) fn is_a_body(&self) -> bool {
        !self.links.is_empty() || self.turning_radius.is_some()
    }

    pub(crate) fn vehicle(&self) -> Result<Option<Vehicle>, Error> {
        let Some(turning_radius) = self.turning_radius else { return Ok(None) };
        let mut vehicle =
            Vehicle::new(self.agent(), turning_radius)?.with_links(self.links.iter().copied())?;
        if let Some(limit) = self.hinge_limit {
            vehicle = vehicle.with_hinge_limit(limit)?;
        }
        self.reverse_cost.map_or(Ok(vehicle.clone()), |cost| vehicle.with_reverse(cost)).map(Some)
    }

    /// Whether a body with these options has the same room and ways as one with the other.
    pub(crate) fn is_shaped_as(&self, other: &Self) -> bool {
        let shape = |it: &Self| (it.agent(), it.hinge_limit, it.turning_radius, it.reverse_cost);
        shape(self) == shape(other) && self.links == other.links
    }

    /// The time it takes to walk its own radius. All of a member's patience is counted in beats,
    /// so that it behaves the same in any units.
    #[inline]
    pub(crate) fn beat(&self) -> f64 {
        self.radius / self.speed
    }

    #[inline]
    pub(crate) fn acceleration(&self) -> f64 {
        self.acceleration.unwrap_or(2.0 * self.speed * self.speed / self.radius)
    }

    /// The speed from which it can stop within `distance`, braking in steps of `seconds`.
    #[inline]
    pub(crate) fn stoppable(&self, distance: f64, seconds: f64) -> f64 {
        let lag = 0.5 * self.acceleration() * seconds;
        ((lag * lag + 1.8 * self.acceleration() * distance).sqrt() - lag).min(distance / seconds)
    }

    #[inline]
    pub(crate) fn agent(&self) -> crate::Agent {
        crate::Agent::new(self.radius).with_keys(self.keys).with_costs(self.costs)
    }
}

pub(crate) fn check_positive(place: impl std::fmt::Display, value: f64) -> Result<(), Error> {
    check_range(place, value, MIN_EXTENT, MAX_COORDINATE)
}

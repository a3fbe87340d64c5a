//! What users say of a vehicle, and ask for it.

use std::f64::consts::{FRAC_PI_2, PI};

use crate::body::Rig;
use crate::body::curves::Steering;
use crate::body::room::Room;
use crate::body::{Course, Ribbon};
use crate::error::check_range;
use crate::limits::{MAX_COORDINATE, MAX_TRAILERS, MIN_EXTENT};
use crate::saved::Saved;
use crate::{Agent, Error, NavMap, NoPath, Path, Point};

/// An agent that cannot turn on the spot. Its position is the middle of its rear axle, which moves
/// only along the way that it faces. [`NavMap::vehicle_path`] has an example.
#[derive(Clone, Debug, PartialEq)]
pub struct Vehicle {
    pub(crate) agent: Agent,
    pub(crate) steering: Steering,
    pub(super) length: f64,
    pub(super) trailers: Vec<f64>,
    pub(super) hinge_limit: f64,
}

impl Vehicle {
    /// A disc that goes only forward, on arcs no tighter than `turning_radius`. It takes no jumps.
    ///
    /// # Errors
    /// If the radius is negative, the turning radius is not above zero, or either is past the
    /// [`limits`](crate::limits).
    pub fn new(agent: impl Into<Agent>, turning_radius: f64) -> Result<Self, Error> {
        let agent = agent.into().checked()?;
        check_range("turning radius", turning_radius, MIN_EXTENT, MAX_COORDINATE)?;
        let steering = Steering { radius: turning_radius, reverse_cost: None };
        Ok(Self { agent, steering, length: 0.0, trailers: Vec::new(), hinge_limit: FRAC_PI_2 })
    }

    /// The same with a reverse gear, in which each unit of length counts `cost` times.
    ///
    /// # Errors
    /// If the cost is not from 1 to 1,000.
    pub fn with_reverse(mut self, cost: f64) -> Result<Self, Error> {
        check_range("reverse cost", cost, 1.0, 1e3)?;
        self.steering.reverse_cost = Some(cost);
        Ok(self)
    }

    /// The same as a long body, with the radius as its half-width. The first link is the vehicle
    /// itself, from its nose back to its rear axle, and may be 0. Each further one is a trailer,
    /// hitched to the axle before it.
    ///
    /// # Errors
    /// If a length is out of range, a trailer is under a fiftieth of the turning radius, or there are more than [`MAX_TRAILERS`] trailers.
    pub fn with_links(self, lengths: impl IntoIterator<Item = f64>) -> Result<Self, Error> {
        let mut lengths = lengths.into_iter();
        let length = lengths.next().unwrap_or(0.0);
        check_range("length of link 0", length, 0.0, MAX_COORDINATE)?;
        let trailers: Vec<f64> = lengths.take(MAX_TRAILERS + 1).collect();
        if trailers.len() > MAX_TRAILERS {
            return Err(Error::TooLarge { what: "trailers", limit: MAX_TRAILERS });
        }
        for (index, &length) in (1..).zip(&trailers) {
            let least = (0.02 * self.steering.radius).max(MIN_EXTENT);
            check_range(format_args!("length of link {index}"), length, least, MAX_COORDINATE)?;
        }
        Ok(Self { length, trailers, ..self })
    }

    /// The same with trailers that swing at most this many radians. The default is a quarter turn.
    ///
    /// # Errors
    /// If the limit is not from 0.01 to π.
    pub fn with_hinge_limit(self, radians: f64) -> Result<Self, Error> {
        check_range("hinge limit", radians, 0.01, PI)?;
        Ok(Self { hinge_limit: radians, ..self })
    }

    /// The radius of its disc, or its half-width.
    pub fn radius(&self) -> f64 {
        self.agent.radius
    }
}

impl Saved for Vehicle {
    fn save(&self, bytes: &mut Vec<u8>) {
        [self.agent.radius, self.steering.radius, self.length, self.hinge_limit].save(bytes);
        self.agent.keys.save(bytes);
        self.agent.costs.save(bytes);
        self.trailers.save(bytes);
        self.steering.reverse_cost.save(bytes);
    }

    fn load(bytes: &mut &[u8]) -> Option<Self> {
        let [radius, turning_radius, length, hinge_limit] = Saved::load(bytes)?;
        let vehicle = Self::new(
            Agent::new(radius).with_keys(Saved::load(bytes)?).with_costs(Saved::load(bytes)?),
            turning_radius,
        );
        let links = std::iter::once(length).chain(Vec::load(bytes)?);
        let vehicle =
            vehicle.and_then(|it| it.with_links(links)?.with_hinge_limit(hinge_limit)).ok()?;
        match Saved::load(bytes)? {
            Some(cost) => vehicle.with_reverse(cost).ok(),
            None => Some(vehicle),
        }
    }
}

/// Where a vehicle stands and, if that matters, which way it faces. A bare point converts into one.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Pose {
    /// The middle of the rear axle.
    pub position: Point,
    /// A direction of any length but zero. With none, any will do.
    pub heading: Option<Point>,
    /// The storey of the position, as in a [`Place`](crate::Place).
    pub storey: Option<usize>,
}

impl Pose {
    /// At `position`, facing along `heading`.
    pub fn new(position: impl Into<crate::Place>, heading: impl Into<Point>) -> Self {
        Self { heading: Some(heading.into()), ..position.into().into() }
    }

    pub(crate) fn place(self) -> crate::Place {
        crate::Place { point: self.position, storey: self.storey }
    }

    /// The same with a heading of length 1.
    pub(crate) fn checked(self) -> Result<Self, NoPath> {
        let heading = self.heading.map(Point::unit);
        if !self.position.is_valid() {
            Err(NoPath::InvalidPoint)
        } else if self.heading.is_some_and(|way| !way.is_valid()) || heading == Some(Point::ZERO) {
            Err(NoPath::InvalidHeading)
        } else {
            Ok(Self { heading, ..self })
        }
    }
}

impl<P: Into<Point>> From<P> for Pose {
    fn from(position: P) -> Self {
        Self { position: position.into(), heading: None, storey: None }
    }
}

impl From<crate::Place> for Pose {
    fn from(crate::Place { point, storey }: crate::Place) -> Self {
        Self { position: point, heading: None, storey }
    }
}

impl Vehicle {
    /// The course that `plan` finds for it between two places.
    pub(crate) fn course_on(
        &self,
        map: &NavMap,
        ends: [crate::Place; 2],
        plan: impl FnOnce(Rig) -> Result<Course, NoPath>,
    ) -> Result<Course, NoPath> {
        let ends @ [from, _] = ends.map(|end| map.place(end));
        if ends.iter().any(|end| end.storey.is_some_and(|it| it >= map.storeys().len())) {
            return Err(NoPath::InvalidPoint);
        }
        let mut ribbon = Ribbon::through([from], self.steering.radius);
        if !map.is_flat() {
            ribbon = ribbon.lead_to(map, ends, self.agent, self.steering.radius);
        }
        plan(Rig::new(self, Room::new(map, self.agent).on(from, &ribbon)))
    }
}

impl NavMap {
    /// A path of lines and arcs for a vehicle's rear axle, with its trailers straight at the start.
    /// [`Path::is_reversed`] tells which pieces are driven backward.
    ///
    /// On open ground it is the shortest. Between free headings it is never longer than the path
    /// of a disc as large as the turning radius, if the vehicle's links fit along that.
    ///
    /// ```
    /// use navcircle::{Level, NavMap, Pose, Shape, Vehicle};
    ///
    /// let street = NavMap::bake(&Level::new().floor(Shape::rectangle([0.0, 0.0], [60.0, 8.0])))?;
    /// let car = Vehicle::new(0.9, 4.0)?.with_links([2.7])?.with_reverse(1.5)?;
    /// let (from, to) = (Pose::new([30.0, 2.0], [1.0, 0.0]), Pose::new([20.0, 6.0], [-1.0, 0.0]));
    /// let turn = street.vehicle_path(from, to, &car)?;
    /// assert!((0..turn.pieces().len()).any(|piece| turn.is_reversed(piece)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// [`NoPath::SearchLimit`] if no manoeuvre is found among
    /// [`MAX_POSES`](crate::limits::MAX_POSES) poses, and otherwise as for [`path`](Self::path).
    pub fn vehicle_path(
        &self,
        from: impl Into<Pose>,
        to: impl Into<Pose>,
        vehicle: &Vehicle,
    ) -> Result<Path, NoPath> {
        let (from, to) = (from.into().checked()?, to.into().checked()?);
        let course =
            vehicle.course_on(self, [from.place(), to.place()], |rig| rig.set_out(from, to))?;
        let mut path = course.to_path(from.position);
        self.label(&mut path, self.place(from.place()));
        Ok(path)
    }
}

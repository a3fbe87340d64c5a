//! Paths for long bodies and vehicles, and driving.

use navcircle::{Agent, Body, Place, Pose, Vehicle};
use pyo3::prelude::*;

use crate::errors::{Outcome, found};
use crate::input::Given;
use crate::keywords::{Dict, Keywords};
use crate::map::NavMap;
use crate::output::{Pair, Rows, pair};
use crate::path::Path;

fn body_of(keywords: &mut Keywords) -> Outcome<Body> {
    let body = Body::new(keywords.need::<Vec<f64>>("links")?, keywords.need("half_width")?)?
        .with_keys(keywords.take("keys")?.unwrap_or(0));
    Ok(keywords.take("hinge_limit")?.into_iter().try_fold(body, Body::with_hinge_limit)?)
}

fn vehicle_of(keywords: &mut Keywords) -> Outcome<Vehicle> {
    let agent = Agent::new(keywords.need("radius")?).with_keys(keywords.take("keys")?.unwrap_or(0));
    let vehicle = Vehicle::new(agent, keywords.need("turning_radius")?)?
        .with_links(keywords.take::<Vec<f64>>("links")?.unwrap_or_default())?;
    let vehicle =
        keywords.take("reverse_cost")?.into_iter().try_fold(vehicle, Vehicle::with_reverse)?;
    Ok(keywords.take("hinge_limit")?.into_iter().try_fold(vehicle, Vehicle::with_hinge_limit)?)
}

#[pymethods]
impl NavMap {
    /// Lays a body of rigid links out on free floor, and finds a way for all of it.
    #[pyo3(signature = (start, goal, **body))]
    fn body_path(
        &self,
        py: Python<'_>,
        start: Given<Place>,
        goal: Given<Place>,
        body: Option<&Dict>,
    ) -> Outcome<Option<BodyPath>> {
        let body = Keywords::read(body, body_of)?;
        found(self.0.read(py, |map| map.body_path(start.0, goal.0, &body)).map(BodyPath))
    }

    /// Lines and arcs for a vehicle's rear axle, with its trailers straight at the start.
    #[pyo3(signature = (start, goal, **vehicle))]
    fn vehicle_path(
        &self,
        py: Python<'_>,
        start: Given<Pose>,
        goal: Given<Pose>,
        vehicle: Option<&Dict>,
    ) -> Outcome<Option<Path>> {
        let vehicle = Keywords::read(vehicle, vehicle_of)?;
        Path::found(self.0.read(py, |map| map.vehicle_path(start.0, goal.0, &vehicle)))
    }
}

/// A way for a snake or a bus on which no link touches a wall.
#[pyclass(module = "navcircle", frozen)]
pub struct BodyPath(navcircle::BodyPath);

#[pymethods]
impl BodyPath {
    /// The path of the head.
    #[getter]
    fn head(&self) -> Path {
        Path(self.0.head().clone())
    }

    /// The ends of the links, head first, when the head has gone `distance`.
    fn joints_at(&self, distance: f64) -> Rows {
        Rows::of(self.0.joints_at(distance))
    }
}

/// A walker for a vehicle: it knows where the trailers are, and plans again from how they stand.
#[pyclass(module = "navcircle")]
pub struct Driver(navcircle::Driver);

#[pymethods]
impl Driver {
    #[new]
    #[pyo3(signature = (pose, speed, **vehicle))]
    fn new(pose: Given<Pose>, speed: f64, vehicle: Option<&Dict>) -> Outcome<Self> {
        let (vehicle, heading) = (Keywords::read(vehicle, vehicle_of)?, pose.0.heading);
        Ok(Self(navcircle::Driver::new(
            vehicle,
            Place { point: pose.0.position, storey: pose.0.storey },
            heading.unwrap_or_default(),
            speed,
        )?))
    }

    /// Keeps it on a way to the goal, and tells whether there is one. Call it each frame.
    fn replan(&mut self, py: Python<'_>, map: &NavMap, goal: Given<Pose>) -> Outcome<bool> {
        Ok(found(map.0.read(py, |map| self.0.replan(map, goal.0)))?.is_some())
    }

    /// Drives on, and returns the new position.
    fn advance(&mut self, seconds: f64) -> Pair {
        pair(self.0.advance(seconds))
    }

    /// The whole path, with the part already driven.
    #[getter]
    fn path(&self) -> Path {
        Path(self.0.walker().path().clone())
    }

    /// The middle of the rear axle.
    #[getter]
    fn position(&self) -> Pair {
        pair(self.0.walker().position())
    }

    /// The storey that that is on.
    #[getter]
    fn storey(&self) -> usize {
        self.0.walker().storey()
    }

    /// The way it faces, as a unit vector, also while it stands or reverses.
    #[getter]
    fn heading(&self) -> Pair {
        pair(self.0.heading())
    }

    /// The nose, the rear axle, and the axle of each trailer. A disc has one: its center.
    #[getter]
    fn joints(&self) -> Rows {
        Rows::of(self.0.joints().iter().copied())
    }

    /// Whether it stands on the end of its path.
    #[getter]
    fn has_arrived(&self) -> bool {
        self.0.walker().has_arrived()
    }

    /// In level units a second. Zero pauses.
    #[getter]
    fn speed(&self) -> f64 {
        self.0.walker().speed()
    }

    #[setter]
    fn set_speed(&mut self, speed: f64) -> Outcome {
        Ok(self.0.set_speed(speed)?)
    }
}

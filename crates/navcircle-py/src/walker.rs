//! Moving along a path at a speed.

use navcircle::Place;
use pyo3::prelude::*;

use crate::chain::Chain;
use crate::errors::Outcome;
use crate::input::Given;
use crate::keywords::Dict;
use crate::map::NavMap;
use crate::output::{Object, Pair, pair, value};
use crate::path::Path;

/// Moves along a path at a speed, and stops exactly on its end.
#[pyclass(module = "navcircle")]
pub struct Walker(navcircle::Walker);

#[pymethods]
impl Walker {
    #[new]
    fn new(path: &Path, speed: f64) -> Outcome<Self> {
        Ok(Self(navcircle::Walker::new(path.0.clone(), speed)?))
    }

    /// Starts over on another path.
    fn follow(&mut self, path: &Path) {
        self.0.follow(path.0.clone());
    }

    /// Walks on, and returns the new position.
    fn advance(&mut self, seconds: f64) -> Pair {
        pair(self.0.advance(seconds))
    }

    /// The same, and draws a chain along through every bend on the way.
    fn lead(&mut self, chain: &mut Chain, seconds: f64) -> Pair {
        pair(self.0.lead(&mut chain.0, seconds))
    }

    /// Keeps it on a shortest way to the goal. Call it each frame before it advances: it costs next
    /// to nothing until the map, the goal or the agent changes.
    #[pyo3(signature = (map, goal, radius=0.0, **agent))]
    fn replan<'py>(
        &mut self,
        py: Python<'py>,
        map: &NavMap,
        goal: Given<Place>,
        radius: f64,
        agent: Option<&Dict>,
    ) -> Outcome<Object<'py>> {
        let agent = map.agent(radius, agent)?;
        let done = map.0.read(py, |map| self.0.replan(map, goal.0, agent));
        Ok(value(py, "Replanned", (done.route.name(), done.pushed_out))?)
    }

    /// The whole path, with the part already walked.
    #[getter]
    fn path(&self) -> Path {
        Path(self.0.path().clone())
    }

    /// Where it stands.
    #[getter]
    fn position(&self) -> Pair {
        pair(self.0.position())
    }

    /// The storey that it stands on.
    #[getter]
    fn storey(&self) -> usize {
        self.0.storey()
    }

    /// The way it faces, as a unit vector.
    #[getter]
    fn heading(&self) -> Pair {
        pair(self.0.heading())
    }

    /// The distance from the start of the path.
    #[getter]
    fn walked(&self) -> f64 {
        self.0.walked()
    }

    /// The distance to the end of the path.
    #[getter]
    fn remaining(&self) -> f64 {
        self.0.remaining()
    }

    /// Whether it stands on the end of the path.
    #[getter]
    fn has_arrived(&self) -> bool {
        self.0.has_arrived()
    }

    /// In level units a second. Zero pauses.
    #[getter]
    fn speed(&self) -> f64 {
        self.0.speed()
    }

    #[setter]
    fn set_speed(&mut self, speed: f64) -> Outcome {
        Ok(self.0.set_speed(speed)?)
    }
}

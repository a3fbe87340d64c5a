//! Saving and refreshing a map, and what it is made of.

use std::path::PathBuf;

use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::PyType;

use crate::errors::Outcome;
use crate::keywords::Dict;
use crate::output::{Extent, Rows, extent};
use crate::shared::Shared;

/// A baked level. `Level.bake` makes one, and `NavMap(data)` loads one.
///
/// An agent is its `radius`, and perhaps `keys`, `jumps=False`, and `costs` for kinds of terrain.
/// A point may be `(x, y, storey)`. A bare one is on the first storey that has floor there.
#[pyclass(module = "navcircle", frozen)]
pub struct NavMap(pub Shared<navcircle::NavMap>);

#[pymethods]
impl NavMap {
    #[new]
    fn new(py: Python<'_>, data: PyBackedBytes) -> Outcome<Self> {
        Ok(Self(Shared::new(py.detach(|| navcircle::NavMap::from_bytes(&data))?)))
    }

    /// The whole map, with its obstacles, their ids, and its prepared radii.
    fn to_bytes(&self, py: Python<'_>) -> Vec<u8> {
        self.0.read(py, |map| map.to_bytes())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (Vec<u8>,)) {
        (py.get_type::<Self>(), (self.to_bytes(py),))
    }

    /// Writes a `.navc` file. If that fails, what was there before is untouched.
    fn save(&self, py: Python<'_>, file: PathBuf) -> Outcome {
        Ok(self.0.read(py, |map| navcircle_formats::write_atomically(file, &map.to_bytes()))?)
    }

    /// Makes paths for exactly this agent many times faster, and changes none of them.
    #[pyo3(signature = (radius=0.0, **agent))]
    fn prepare(&self, py: Python<'_>, radius: f64, agent: Option<&Dict>) -> Outcome {
        let agent = self.agent(radius, agent)?;
        Ok(self.0.change(py, |map| map.prepare(agent))?)
    }

    /// Builds again, at once, what changes have outdated. That changes no answer, only its speed.
    fn refresh(&self, py: Python<'_>) {
        self.0.change(py, |map| map.refresh());
    }

    /// The walls of a storey, as closed rings to fill even-odd.
    #[pyo3(signature = (storey=0))]
    fn outline(&self, py: Python<'_>, storey: usize) -> Outcome<Vec<Rows>> {
        let rings = self.read_on(py, Some(storey), |map| map.outline_on(storey))?;
        Ok(rings.into_iter().map(Rows::of).collect())
    }

    /// The least x and y of the floor, then the greatest.
    #[getter]
    fn bounds(&self, py: Python<'_>) -> Extent {
        extent(self.0.read(py, |map| map.bounds()))
    }

    /// Whether its y axis points up, as in a plan. Only pictures look at that.
    #[getter]
    fn y_up(&self, py: Python<'_>) -> bool {
        self.0.read(py, |map| map.y_up())
    }

    #[setter]
    fn set_y_up(&self, py: Python<'_>, y_up: bool) {
        self.0.change(py, |map| map.set_y_up(y_up));
    }

    /// The area that a point can walk on.
    #[getter]
    fn floor_area(&self, py: Python<'_>) -> f64 {
        self.0.read(py, |map| map.floor_area())
    }

    /// Distances that differ by less than this are the same to the map.
    #[getter]
    fn tolerance(&self, py: Python<'_>) -> f64 {
        self.0.read(py, |map| map.tolerance())
    }

    /// A hash of the level and of every change to it. While it stays the same, so do all answers.
    #[getter]
    fn revision(&self, py: Python<'_>) -> u64 {
        self.0.read(py, |map| map.revision())
    }

    /// Whether queries run at full speed: false from a change until the next refresh.
    #[getter]
    fn is_fresh(&self, py: Python<'_>) -> bool {
        self.0.read(py, |map| map.is_fresh())
    }
}

/// Keeps a map that changes near full speed. It works on a thread of its own, or else in each
/// update for about so many `steps`, of some tens of nanoseconds each.
#[pyclass(module = "navcircle", frozen)]
pub struct Refresher(std::sync::Mutex<navcircle::Refresher>);

#[pymethods]
impl Refresher {
    #[new]
    #[pyo3(signature = (steps=None))]
    fn new(steps: Option<usize>) -> Self {
        Self(steps.map_or_else(navcircle::Refresher::new, navcircle::Refresher::in_slices).into())
    }

    /// Call it once a frame.
    fn update(&self, py: Python<'_>, map: &NavMap) {
        map.0.change(py, |map| self.0.lock().expect(crate::shared::RETIRED).update(map));
    }
}

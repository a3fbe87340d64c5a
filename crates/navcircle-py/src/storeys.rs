//! The storeys of a map.

use navcircle::{Place, Point};
use pyo3::prelude::*;

use crate::errors::{Outcome, Raised};
use crate::input::Given;
use crate::map::NavMap;

impl NavMap {
    /// For a call that would take a storey that the map lacks for an empty one.
    pub(crate) fn read_on<R: Send>(
        &self,
        py: Python<'_>,
        storey: Option<usize>,
        look: impl FnOnce(&navcircle::NavMap) -> R + Send,
    ) -> Outcome<R> {
        let storey = storey.unwrap_or(0);
        let seen = self.0.read(py, |map| (storey < map.storeys().len()).then(|| look(map)));
        seen.ok_or_else(|| Raised::invalid(format_args!("there is no storey {storey}")))
    }
}

#[pymethods]
impl NavMap {
    /// The names of its storeys, by index. A flat map has one, `ground`.
    #[getter]
    fn storeys(&self, py: Python<'_>) -> Vec<String> {
        self.0.read(py, |map| map.storeys().to_vec())
    }

    /// The index of the storey with this name.
    fn storey(&self, py: Python<'_>, name: &str) -> Outcome<usize> {
        Ok(self.0.read(py, |map| map.storey(name))?)
    }

    /// The storey of each point, for one who goes straight from `start` to each in turn, whatever
    /// the walls. That follows a character whom the game moves, or a chain's joints.
    fn storeys_along(
        &self,
        py: Python<'_>,
        start: Given<Place>,
        points: Given<Vec<Point>>,
    ) -> Outcome<Vec<usize>> {
        self.read_on(py, start.0.storey, |map| map.storeys_along(start.0, points.0).collect())
    }
}

//! Spreading one query over several frames.

use navcircle::{NoPath, Place};
use pyo3::prelude::*;

use crate::errors::{Outcome, found, status};
use crate::input::Given;
use crate::keywords::Dict;
use crate::map::NavMap;
use crate::path::Path;

/// A query for a path that is worked on a little at a time.
#[pyclass(module = "navcircle")]
pub struct Search {
    search: navcircle::Search,
    answer: Option<Result<navcircle::Path, NoPath>>,
}

#[pymethods]
impl Search {
    #[new]
    #[pyo3(signature = (map, start, goal, radius=0.0, **agent))]
    fn new(
        py: Python<'_>,
        map: &NavMap,
        start: Given<Place>,
        goal: Given<Place>,
        radius: f64,
        agent: Option<&Dict>,
    ) -> Outcome<Self> {
        let (agent, mut search) = (map.agent(radius, agent)?, navcircle::Search::new());
        map.0.read(py, |map| search.begin(map, start.0, goal.0, agent));
        Ok(Self { search, answer: None })
    }

    /// Goes on for about this many steps, of some tens of nanoseconds each, and tells whether it
    /// has finished. If the map changes, it begins again only where that could alter its answer.
    fn resume(&mut self, py: Python<'_>, map: &NavMap, steps: usize) -> Outcome<bool> {
        if self.answer.is_none() {
            let mut path = navcircle::Path::default();
            let outcome = map.0.read(py, |map| self.search.resume(map, steps, &mut path));
            outcome.map(found).transpose()?;
            self.answer = outcome.map(|outcome| outcome.map(|()| path));
        }
        Ok(self.answer.is_some())
    }

    /// Once it has finished, what `NavMap.path` would have returned then.
    #[getter]
    fn path(&self) -> Option<Path> {
        self.answer.clone()?.ok().map(Path)
    }

    /// Likewise for `NavMap.status`.
    #[getter]
    fn status(&self) -> Outcome<Option<&'static str>> {
        self.answer.clone().map(status).transpose()
    }
}

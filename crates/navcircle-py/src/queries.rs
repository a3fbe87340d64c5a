//! Paths and places on a baked map.

use navcircle::{NoPath, Place, Point, Query};
use numpy::{IntoPyArray, PyArray1};
use pyo3::prelude::*;

use crate::errors::{Outcome, Raised, found, status};
use crate::input::Given;
use crate::keywords::Dict;
use crate::map::NavMap;
use crate::output::{Object, Pair, Triple, pair, triple, value};
use crate::path::Path;

type Many = Given<Vec<Place>>;

impl NavMap {
    fn batch(
        &self,
        py: Python<'_>,
        [Given(starts), Given(goals)]: [Many; 2],
        agent: navcircle::Agent,
        threads: usize,
    ) -> Outcome<Vec<Result<navcircle::Path, NoPath>>> {
        if starts.len() != goals.len() {
            return Err(Raised::invalid(format_args!(
                "there are {} starts and {} goals",
                starts.len(),
                goals.len()
            )));
        }
        let queries = starts.into_iter().zip(goals).map(|(from, to)| Query::new(from, to, agent));
        Ok(self.0.read(py, |map| map.paths(&queries.collect::<Vec<_>>(), threads)))
    }
}

#[pymethods]
impl NavMap {
    /// The shortest path, or with jumps and costs the cheapest. If there is none, `status` says why.
    #[pyo3(signature = (start, goal, radius=0.0, **agent))]
    fn path(
        &self,
        py: Python<'_>,
        start: Given<Place>,
        goal: Given<Place>,
        radius: f64,
        agent: Option<&Dict>,
    ) -> Outcome<Option<Path>> {
        let agent = self.agent(radius, agent)?;
        Path::found(self.0.read(py, |map| map.path(start.0, goal.0, agent)))
    }

    /// The same, but if the goal is blocked or cut off, a partial path to the closest place.
    #[pyo3(signature = (start, goal, radius=0.0, **agent))]
    fn path_toward(
        &self,
        py: Python<'_>,
        start: Given<Place>,
        goal: Given<Place>,
        radius: f64,
        agent: Option<&Dict>,
    ) -> Outcome<Option<Path>> {
        let agent = self.agent(radius, agent)?;
        Path::found(self.0.read(py, |map| map.path_toward(start.0, goal.0, agent)))
    }

    /// `ok` if there is a path, or else `start_blocked`, `goal_blocked` or `unreachable`.
    #[pyo3(signature = (start, goal, radius=0.0, **agent))]
    fn status(
        &self,
        py: Python<'_>,
        start: Given<Place>,
        goal: Given<Place>,
        radius: f64,
        agent: Option<&Dict>,
    ) -> Outcome<&'static str> {
        let agent = self.agent(radius, agent)?;
        status(self.0.read(py, |map| map.path(start.0, goal.0, agent)))
    }

    /// Whether there is a path, without the search for it.
    #[pyo3(signature = (start, goal, radius=0.0, **agent))]
    fn connects(
        &self,
        py: Python<'_>,
        start: Given<Place>,
        goal: Given<Place>,
        radius: f64,
        agent: Option<&Dict>,
    ) -> Outcome<bool> {
        let agent = self.agent(radius, agent)?;
        Ok(self.0.read(py, |map| map.connects(start.0, goal.0, agent)))
    }

    /// The path from each start to its goal, on up to `threads` threads, or one for each core.
    #[pyo3(signature = (starts, goals, radius=0.0, *, threads=0, **agent))]
    fn paths(
        &self,
        py: Python<'_>,
        starts: Many,
        goals: Many,
        radius: f64,
        threads: usize,
        agent: Option<&Dict>,
    ) -> Outcome<Vec<Option<Path>>> {
        self.batch(py, [starts, goals], self.agent(radius, agent)?, threads)?
            .into_iter()
            .map(Path::found)
            .collect()
    }

    /// Only their lengths, which are infinite where there is no path.
    #[pyo3(signature = (starts, goals, radius=0.0, *, threads=0, **agent))]
    fn lengths<'py>(
        &self,
        py: Python<'py>,
        starts: Many,
        goals: Many,
        radius: f64,
        threads: usize,
        agent: Option<&Dict>,
    ) -> Outcome<Bound<'py, PyArray1<f64>>> {
        let paths = self.batch(py, [starts, goals], self.agent(radius, agent)?, threads)?;
        let lengths =
            paths.into_iter().map(|it| Ok(found(it)?.map_or(f64::INFINITY, |it| it.length())));
        Ok(lengths.collect::<Outcome<Vec<_>>>()?.into_pyarray(py))
    }

    /// The path from each start to one goal, by a single search.
    #[pyo3(signature = (starts, goal, radius=0.0, **agent))]
    fn paths_to(
        &self,
        py: Python<'_>,
        starts: Given<Vec<Point>>,
        goal: Given<Place>,
        radius: f64,
        agent: Option<&Dict>,
    ) -> Outcome<Vec<Option<Path>>> {
        let agent = self.agent(radius, agent)?;
        self.0
            .read(py, |map| map.paths_to(&starts.0, goal.0, agent))
            .into_iter()
            .map(Path::found)
            .collect()
    }

    /// Whether the agent can still follow a path, for instance after the map has changed.
    #[pyo3(signature = (path, radius=0.0, **agent))]
    fn is_clear(
        &self,
        py: Python<'_>,
        path: &Path,
        radius: f64,
        agent: Option<&Dict>,
    ) -> Outcome<bool> {
        let agent = self.agent(radius, agent)?;
        Ok(self.0.read(py, |map| map.is_clear(&path.0, agent)))
    }

    /// The radius of the widest agent that can walk from one point to the other.
    fn widest(&self, py: Python<'_>, start: Given<Place>, goal: Given<Place>) -> Option<f64> {
        self.0.read(py, |map| map.widest(start.0, goal.0))
    }

    /// The distance to the nearest wall or shut door. It is 0 off the floor.
    fn clearance(&self, py: Python<'_>, point: Given<Place>) -> f64 {
        self.0.read(py, |map| map.clearance(point.0))
    }

    /// The nearest point where the agent fits.
    #[pyo3(signature = (point, radius=0.0, **agent))]
    fn nearest_point(
        &self,
        py: Python<'_>,
        point: Given<Place>,
        radius: f64,
        agent: Option<&Dict>,
    ) -> Outcome<Option<Pair>> {
        let agent = self.agent(radius, agent)?;
        Ok(self.0.read(py, |map| map.nearest_point(point.0, agent)).map(pair))
    }

    /// A point that the agent can get to, with all equally likely. The same seed gives the same one.
    #[pyo3(signature = (start, radius=0.0, *, seed, **agent))]
    fn random_point(
        &self,
        py: Python<'_>,
        start: Given<Place>,
        radius: f64,
        seed: u64,
        agent: Option<&Dict>,
    ) -> Outcome<Option<Pair>> {
        let agent = self.agent(radius, agent)?;
        Ok(self.0.read(py, |map| map.random_point(start.0, agent, seed)).map(pair))
    }

    /// `nearest_point`, with the storey.
    #[pyo3(signature = (point, radius=0.0, **agent))]
    fn nearest_place(
        &self,
        py: Python<'_>,
        point: Given<Place>,
        radius: f64,
        agent: Option<&Dict>,
    ) -> Outcome<Option<Triple>> {
        let agent = self.agent(radius, agent)?;
        Ok(self.0.read(py, |map| map.nearest_place(point.0, agent)).map(triple))
    }

    /// `random_point`, with the storey.
    #[pyo3(signature = (start, radius=0.0, *, seed, **agent))]
    fn random_place(
        &self,
        py: Python<'_>,
        start: Given<Place>,
        radius: f64,
        seed: u64,
        agent: Option<&Dict>,
    ) -> Outcome<Option<Triple>> {
        let agent = self.agent(radius, agent)?;
        Ok(self.0.read(py, |map| map.random_place(start.0, agent, seed)).map(triple))
    }

    /// The first wall that the agent runs into on a straight line.
    #[pyo3(signature = (start, end, radius=0.0, **agent))]
    fn sweep<'py>(
        &self,
        py: Python<'py>,
        start: Given<Place>,
        end: Given<Point>,
        radius: f64,
        agent: Option<&Dict>,
    ) -> Outcome<Option<Object<'py>>> {
        let agent = self.agent(radius, agent)?;
        let hit = self.0.read(py, |map| map.sweep(start.0, end.0, agent));
        Ok(hit
            .map(|it| {
                value(py, "Hit", (it.distance, pair(it.position), pair(it.normal), it.storey))
            })
            .transpose()?)
    }
}

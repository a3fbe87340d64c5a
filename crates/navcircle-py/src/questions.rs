//! What a game's AI asks: what is nearest, in reach, in sight, in range and safe.

use navcircle::{Place, Point, Shape, View};
use numpy::{IntoPyArray, PyArray1};
use pyo3::prelude::*;

use crate::errors::{Outcome, found};
use crate::input::{Given, Read};
use crate::keywords::Dict;
use crate::map::NavMap;
use crate::output::{Object, Rows};
use crate::path::Path;

type Many = Given<Vec<Place>>;

#[pymethods]
impl NavMap {
    /// Up to `count` of the goals, the nearest by walking first: the index of each, and its path.
    #[pyo3(signature = (start, goals, radius=0.0, *, count=1, **agent))]
    fn paths_to_nearest(
        &self,
        py: Python<'_>,
        start: Given<Place>,
        goals: Many,
        radius: f64,
        count: usize,
        agent: Option<&Dict>,
    ) -> Outcome<Vec<(usize, Path)>> {
        let agent = self.agent(radius, agent)?;
        let nearest =
            found(self.0.read(py, |map| map.paths_to_nearest(start.0, &goals.0, count, agent)))?;
        Ok(nearest.into_iter().flatten().map(|(goal, path)| (goal, Path(path))).collect())
    }

    /// The shortest path to where the agent's center is within `distance` of a point or a shape.
    #[pyo3(signature = (start, target, distance, radius=0.0, *, needs_sight=true, **agent))]
    fn path_into_range(
        &self,
        start: Given<Place>,
        target: Object<'_>,
        distance: f64,
        radius: f64,
        needs_sight: bool,
        agent: Option<&Dict>,
    ) -> Outcome<Option<Path>> {
        let (py, from, agent) = (target.py(), start.0, self.agent(radius, agent)?);
        Path::found(if let Ok(place) = Place::read(&target) {
            self.0.read(py, |map| map.path_into_range(from, place, distance, needs_sight, agent))
        } else {
            let shape = &Shape::read(&target)?;
            self.0.read(py, |map| {
                map.path_into_range_of_shape(from, shape, distance, needs_sight, agent)
            })
        })
    }

    /// The shortest path to where no threat sees any of the agent's disc.
    #[pyo3(signature = (start, threats, radius=0.0, **agent))]
    fn path_into_hiding(
        &self,
        py: Python<'_>,
        start: Given<Place>,
        threats: Many,
        radius: f64,
        agent: Option<&Dict>,
    ) -> Outcome<Option<Path>> {
        let agent = self.agent(radius, agent)?;
        Path::found(self.0.read(py, |map| map.path_into_hiding(start.0, &threats.0, agent)))
    }

    /// A path of at most `distance` that leads as far from the threats as can be.
    #[pyo3(signature = (start, threats, distance, radius=0.0, **agent))]
    fn path_away(
        &self,
        py: Python<'_>,
        start: Given<Place>,
        threats: Many,
        distance: f64,
        radius: f64,
        agent: Option<&Dict>,
    ) -> Outcome<Option<Path>> {
        let agent = self.agent(radius, agent)?;
        Path::found(self.0.read(py, |map| map.path_away(start.0, &threats.0, distance, agent)))
    }

    /// Whether a line is clear of walls, shut doors, and obstacles that are not `SeeThrough`.
    fn sees(&self, py: Python<'_>, start: Given<Place>, end: Given<Place>) -> bool {
        self.0.read(py, |map| map.sees(start.0, end.0))
    }

    /// The polygon that a point sees, perhaps within a `range`, or in a `cone` of a direction and
    /// a whole width in radians. Arcs stray inward by at most `max_error`.
    #[pyo3(signature = (start, max_error, *, range=None, cone=None))]
    fn sight(
        &self,
        py: Python<'_>,
        start: Given<Place>,
        max_error: f64,
        range: Option<f64>,
        cone: Option<(Given<Point>, f64)>,
    ) -> Outcome<Rows> {
        let view = View::all_round().within(range.unwrap_or(f64::INFINITY));
        let view = cone.map_or(view, |(facing, angle)| view.cone(facing.0, angle));
        Ok(Rows::of(self.0.read(py, |map| map.sight(start.0, view, max_error))?.outer))
    }

    /// All that the agent can get to, or can get to `within` a cost. None if the start is blocked.
    #[pyo3(signature = (start, radius=0.0, *, within=None, **agent))]
    fn field_from(
        &self,
        py: Python<'_>,
        start: Given<Place>,
        radius: f64,
        within: Option<f64>,
        agent: Option<&Dict>,
    ) -> Outcome<Option<Field>> {
        let (within, agent) = (within.unwrap_or(f64::INFINITY), self.agent(radius, agent)?);
        found(self.0.read(py, |map| map.field_from(start.0, within, agent)).map(Field))
    }

    /// The way to the nearest of the goals, from anywhere or from `within` a cost.
    #[pyo3(signature = (goals, radius=0.0, *, within=None, **agent))]
    fn field_to(
        &self,
        py: Python<'_>,
        goals: Many,
        radius: f64,
        within: Option<f64>,
        agent: Option<&Dict>,
    ) -> Outcome<Option<Field>> {
        let (within, agent) = (within.unwrap_or(f64::INFINITY), self.agent(radius, agent)?);
        found(self.0.read(py, |map| map.field_to(&goals.0, within, agent)).map(Field))
    }
}

/// The distances from a start, or to the nearest of some goals, on the map as it was.
#[pyclass(module = "navcircle", frozen)]
pub struct Field(navcircle::Field);

#[pymethods]
impl Field {
    /// The cost of a point's path, unless it is blocked, cut off, or beyond the field.
    fn distance(&self, point: Given<Place>) -> Option<f64> {
        self.0.distance(point.0)
    }

    /// The same for many, with infinity for none.
    fn distances<'py>(&self, py: Python<'py>, points: Many) -> Bound<'py, PyArray1<f64>> {
        let distances = points.0.into_iter().map(|at| self.0.distance(at).unwrap_or(f64::INFINITY));
        py.detach(|| Vec::from_iter(distances)).into_pyarray(py)
    }

    /// The path from the field's start to a point, or from the point to its nearest goal.
    fn path(&self, point: Given<Place>) -> Outcome<Option<Path>> {
        Path::found(self.0.path(point.0))
    }

    /// Its area, to within `max_error`: an outer ring and holes for each part, as `shapely.Polygon`
    /// takes them. Without a `storey`, all are seen from above.
    #[pyo3(signature = (max_error, *, storey=None))]
    fn shapes(
        &self,
        py: Python<'_>,
        max_error: f64,
        storey: Option<usize>,
    ) -> Outcome<Vec<(Rows, Vec<Rows>)>> {
        let shapes = py.detach(|| match storey {
            Some(storey) => self.0.shapes_on(storey, max_error),
            None => self.0.shapes(max_error),
        })?;
        let rings = |it: Shape| (Rows::of(it.outer), it.holes.into_iter().map(Rows::of).collect());
        Ok(shapes.into_iter().map(rings).collect())
    }
}

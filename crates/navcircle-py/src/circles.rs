//! Maps that are drawn as circles and links, and the circles of a baked map.

use navcircle::{Circle, CircleLink, NoPath, Point};
use numpy::{IntoPyArray, PyArray2, PyArrayMethods};
use pyo3::prelude::*;
use pyo3::types::PyType;

use crate::errors::{Outcome, found, status};
use crate::input::{Given, Read, checked_radius, expected, field, is};
use crate::map::NavMap;
use crate::output::{Object, value};
use crate::path::Path;
use crate::shared::Shared;

/// A drawn map. The floor is every circle, and the convex hull of each linked pair.
///
/// A circle is `(x, y, radius)` or a `Disc`, and a link is two indices or a `Link`.
#[pyclass(module = "navcircle", frozen)]
pub struct CircleMap(pub Shared<navcircle::CircleMap>);

type Table<'py, T> = PyResult<Bound<'py, PyArray2<T>>>;

impl Read for Circle {
    fn read(object: &Object<'_>) -> Outcome<Self> {
        if is(object, "Disc")? {
            let radius = object.getattr("radius")?.extract()?;
            return Ok(Self::new(field::<Point>(object, "center")?, radius));
        }
        let numbers = object.extract::<[f64; 3]>();
        let [x, y, radius] = numbers.or_else(|_| expected("a circle (x, y, radius)", object))?;
        Ok(Self::new([x, y], radius))
    }
}

impl Read for CircleLink {
    fn read(object: &Object<'_>) -> Outcome<Self> {
        if !is(object, "Link")? {
            let ends = object.extract::<[usize; 2]>();
            return ends.map(Self::from).or_else(|_| expected("a link of two indices", object));
        }
        let mut link = Self::from([0, 0]);
        (link.from, link.to, link.one_way, link.cost, link.closed) = object.extract()?;
        Ok(link)
    }
}

fn table(py: Python<'_>, circles: Vec<Circle>) -> Table<'_, f64> {
    let numbers = circles.iter().flat_map(|it| [it.center.x, it.center.y, it.radius]);
    Vec::from_iter(numbers).into_pyarray(py).reshape([circles.len(), 3])
}

impl CircleMap {
    fn walk(
        &self,
        py: Python<'_>,
        [Given(from), Given(to)]: [Given<Point>; 2],
        radius: f64,
        style: &str,
    ) -> Outcome<Result<navcircle::Path, NoPath>> {
        let style = style.parse()?;
        Ok(self.0.read(py, |map| map.path(from, to, radius, style)))
    }
}

#[pymethods]
impl CircleMap {
    #[new]
    fn new(circles: Vec<Given<Circle>>, links: Vec<Given<CircleLink>>) -> Outcome<Self> {
        let (circles, links) = (circles.iter().map(|it| it.0), links.iter().map(|it| it.0));
        Ok(Self(Shared::new(navcircle::CircleMap::new(circles, links)?)))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyType>, Object<'py>)> {
        let drawing = (self.circles(py)?, self.links(py)?).into_pyobject(py)?;
        Ok((py.get_type::<Self>(), drawing.into_any()))
    }

    /// The way from circle to circle in one of the walking styles.
    #[pyo3(signature = (start, goal, radius=0.0, *, style="shortest"))]
    fn path(
        &self,
        py: Python<'_>,
        start: Given<Point>,
        goal: Given<Point>,
        radius: f64,
        style: &str,
    ) -> Outcome<Option<Path>> {
        Path::found(self.walk(py, [start, goal], radius, style)?)
    }

    /// `ok` if there is such a path, or else why not, which may be `link_not_honored`.
    #[pyo3(signature = (start, goal, radius=0.0, *, style="shortest"))]
    fn status(
        &self,
        py: Python<'_>,
        start: Given<Point>,
        goal: Given<Point>,
        radius: f64,
        style: &str,
    ) -> Outcome<&'static str> {
        status(self.walk(py, [start, goal], radius, style)?)
    }

    /// The indices of the circles on the way, if there is one.
    #[pyo3(signature = (start, goal, radius=0.0))]
    fn route(
        &self,
        py: Python<'_>,
        start: Given<Point>,
        goal: Given<Point>,
        radius: f64,
    ) -> Outcome<Option<Vec<usize>>> {
        found(self.0.read(py, |map| map.route(start.0, goal.0, radius)))
    }

    /// The index of the circle that a point belongs to, if the agent fits there.
    #[pyo3(signature = (point, radius=0.0))]
    fn nearest_circle(
        &self,
        py: Python<'_>,
        point: Given<Point>,
        radius: f64,
    ) -> Outcome<Option<usize>> {
        let radius = checked_radius(radius)?;
        Ok(self.0.read(py, |map| map.nearest_circle(point.0, radius)))
    }

    /// Closes or opens the link with this index.
    fn set_closed(&self, py: Python<'_>, link: usize, is_closed: bool) -> Outcome {
        Ok(self.0.change(py, |map| map.set_closed(link, is_closed))?)
    }

    /// The floor as it is now, for crowds and questions. One-way and costly links become plain.
    fn bake(&self, py: Python<'_>) -> Outcome<NavMap> {
        Ok(NavMap(Shared::new(self.0.read(py, |map| map.baked().cloned())?)))
    }

    /// A row of x, y and radius for each, in the order given.
    #[getter]
    fn circles<'py>(&self, py: Python<'py>) -> Table<'py, f64> {
        table(py, self.0.read(py, |map| map.circles().to_vec()))
    }

    /// The links, in the order given.
    #[getter]
    fn links<'py>(&self, py: Python<'py>) -> PyResult<Vec<Object<'py>>> {
        let links = self.0.read(py, |map| map.links().to_vec()).into_iter();
        links
            .map(|it| value(py, "Link", (it.from, it.to, it.one_way, it.cost, it.closed)))
            .collect()
    }
}

#[pymethods]
impl NavMap {
    /// A row of x, y and radius for each of the largest empty circles at which something changes.
    #[getter]
    fn circles<'py>(&self, py: Python<'py>) -> Table<'py, f64> {
        table(py, self.0.read(py, |map| map.circles().collect()))
    }

    /// A row of two indices into `circles` for each. An agent passes a link if it fits both ends.
    #[getter]
    fn links<'py>(&self, py: Python<'py>) -> Table<'py, i64> {
        let ends = self.0.read(py, |map| Vec::from_iter(map.links().flatten().map(|it| it as i64)));
        let shape = [ends.len() / 2, 2];
        ends.into_pyarray(py).reshape(shape)
    }
}

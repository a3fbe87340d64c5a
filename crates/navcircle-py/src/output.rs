//! Handing results to Python.

use navcircle::{Bounds, Place, Point};
use numpy::{IntoPyArray, PyArrayMethods};
use pyo3::call::PyCallArgs;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;

pub type Object<'py> = Bound<'py, PyAny>;

pub type Pair = (f64, f64);

pub fn pair(point: Point) -> Pair {
    (point.x, point.y)
}

pub type Triple = (f64, f64, usize);

pub fn triple(Place { point, storey }: Place) -> Triple {
    (point.x, point.y, storey.unwrap_or(0))
}

/// The least x and y, then the greatest.
pub type Extent = (f64, f64, f64, f64);

pub fn extent(Bounds { min, max }: Bounds) -> Extent {
    (min.x, min.y, max.x, max.y)
}

/// Points that become an array with a row for each.
pub struct Rows(Vec<f64>);

impl Rows {
    pub fn of(points: impl IntoIterator<Item = Point>) -> Self {
        Self(points.into_iter().flat_map(<[f64; 2]>::from).collect())
    }
}

impl<'py> IntoPyObject<'py> for Rows {
    type Target = PyAny;
    type Output = Object<'py>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Object<'py>> {
        let shape = [self.0.len() / 2, 2];
        Ok(self.0.into_pyarray(py).reshape(shape)?.into_any())
    }
}

/// One of the classes of `_values.py`.
pub fn class<'py>(py: Python<'py>, name: &str) -> PyResult<Object<'py>> {
    static VALUES: PyOnceLock<Py<PyModule>> = PyOnceLock::new();
    let values = VALUES.get_or_try_init(py, || py.import("navcircle._values").map(Bound::unbind));
    values?.bind(py).getattr(name)
}

/// An instance of one.
pub fn value<'py>(
    py: Python<'py>,
    name: &str,
    fields: impl PyCallArgs<'py>,
) -> PyResult<Object<'py>> {
    class(py, name)?.call1(fields)
}

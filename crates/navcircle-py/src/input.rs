//! Reading points, and lists of them.

use navcircle::limits::MAX_COORDINATE;
use navcircle::{NoPath, Place, Point, Pose};
use numpy::{AllowTypeChange, PyArrayLike2, PyUntypedArray};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;

use crate::errors::Outcome;
use crate::output::{Object, class};

/// An argument that is read into one of the library's types.
pub struct Given<T>(pub T);

pub trait Read: Sized {
    fn read(object: &Object<'_>) -> Outcome<Self>;
}

impl<T: Read> FromPyObject<'_, '_> for Given<T> {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        Ok(Self(T::read(&object)?))
    }
}

pub fn field<T: Read>(object: &Object<'_>, name: &str) -> Outcome<T> {
    T::read(&object.getattr(name)?)
}

/// Whether it is of this class of `_values.py`.
pub fn is(object: &Object<'_>, name: &str) -> PyResult<bool> {
    object.is_instance(&class(object.py(), name)?)
}

pub fn expected<T>(what: &str, found: &Object<'_>) -> Outcome<T> {
    Err(PyTypeError::new_err(format!("expected {what}, found {:.60}", found.repr()?.to_string()))
        .into())
}

impl Read for Point {
    fn read(object: &Object<'_>) -> Outcome<Self> {
        let by_name =
            || PyResult::Ok([object.getattr("x")?.extract()?, object.getattr("y")?.extract()?]);
        // A rectangle has an x and a y too.
        let pair = if object.len().is_ok() { object.extract::<[f64; 2]>() } else { by_name() };
        let pair = pair.or_else(|_| expected("a point (x, y)", object))?;
        Ok(Self::from(pair).checked("a point")?)
    }
}

impl<T: Read + From<Point>> Read for Vec<T> {
    fn read(object: &Object<'_>) -> Outcome<Self> {
        if object.is_instance_of::<PyUntypedArray>()
            && let Ok(rows) = object.extract::<PyArrayLike2<f64, AllowTypeChange>>()
            && rows.as_array().ncols() == 2
        {
            let rows = rows.as_array();
            let points = rows.outer_iter().map(|row| Point::new(row[0], row[1]).checked("a point"));
            return Ok(points.map(|point| point.map(T::from)).collect::<Result<_, _>>()?);
        }
        let items = object.try_iter().or_else(|_| expected("a list of points", object))?;
        items.map(|item| T::read(&item?)).collect()
    }
}

impl Read for Place {
    fn read(object: &Object<'_>) -> Outcome<Self> {
        match object.len().is_ok_and(|len| len == 3).then(|| object.extract::<[f64; 3]>()) {
            Some(Ok([x, y, storey])) if storey >= 0.0 && storey.fract() == 0.0 => {
                Ok(Point::new(x, y).checked("a point")?.on(storey as usize))
            }
            Some(_) => expected("a place (x, y, storey), with the storey's index", object),
            None => Point::read(object).map(Self::from),
        }
    }
}

impl Read for Pose {
    fn read(object: &Object<'_>) -> Outcome<Self> {
        if !is(object, "Pose")? {
            return Place::read(object).map(Self::from);
        }
        Ok(Self::new(field::<Place>(object, "position")?, field::<Point>(object, "heading")?))
    }
}

/// The size of a tile map's cells, and the corner of the first.
pub fn tiling(size: Option<&Object<'_>>, origin: Option<Given<Point>>) -> Outcome<[Point; 2]> {
    let square = |side: f64| Ok(Point::new(side, side));
    let size = size.map_or(square(1.0), |it| it.extract().map_or_else(|_| Point::read(it), square));
    Ok([size?, origin.map_or(Point::ZERO, |origin| origin.0)])
}

pub fn checked_radius(radius: f64) -> Outcome<f64> {
    let is_valid = (0.0..=MAX_COORDINATE).contains(&radius);
    Ok(is_valid.then_some(radius).ok_or(NoPath::InvalidRadius)?)
}

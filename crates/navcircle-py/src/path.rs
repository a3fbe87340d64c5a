//! Paths and their pieces.

use navcircle::{NoPath, Piece, Point};
use pyo3::prelude::*;

use crate::errors::{Outcome, found};
use crate::input::Given;
use crate::output::{Object, Pair, Rows, Triple, pair, triple, value};

/// Lines, arcs and jumps, joined end to end. `Path(points)` makes straight lines of your own, which
/// nothing checks against walls.
#[pyclass(module = "navcircle", frozen, eq)]
#[derive(PartialEq)]
pub struct Path(pub navcircle::Path);

impl Path {
    pub fn found(answer: Result<navcircle::Path, NoPath>) -> Outcome<Option<Self>> {
        found(answer.map(Self))
    }

    fn piece<'py>(&self, py: Python<'py>, index: usize) -> PyResult<Object<'py>> {
        let piece = self.0.pieces()[index];
        let (kind, center, radius, sweep, tag) = match piece {
            Piece::Arc { center, radius, sweep, .. } => {
                ("arc", Some(pair(center)), Some(radius), Some(sweep), None)
            }
            Piece::Jump { tag, .. } => ("jump", None, None, None, Some(tag)),
            _ => ("line", None, None, None, None),
        };
        let (start, end, back) = (pair(piece.from()), pair(piece.to()), self.0.is_reversed(index));
        value(
            py,
            "Piece",
            (
                kind,
                start,
                end,
                piece.length(),
                self.0.storey_of(index),
                back,
                center,
                radius,
                sweep,
                tag,
            ),
        )
    }
}

#[pymethods]
impl Path {
    #[new]
    fn new(points: Given<Vec<Point>>) -> Outcome<Self> {
        Ok(Self(navcircle::Path::through(points.0)?))
    }

    fn __repr__(&self) -> String {
        format!(
            "<Path from {:.2} to {:.2}, {:.2} long>",
            self.0.start(),
            self.0.end(),
            self.0.length()
        )
    }

    /// The length of all pieces. A jump counts as its cost.
    #[getter]
    fn length(&self) -> f64 {
        self.0.length()
    }

    /// Its length in each kind of terrain times the agent's factor for that, and its jumps.
    #[getter]
    fn cost(&self) -> f64 {
        self.0.cost()
    }

    /// Where it begins.
    #[getter]
    fn start(&self) -> Pair {
        pair(self.0.start())
    }

    /// Where it ends.
    #[getter]
    fn end(&self) -> Pair {
        pair(self.0.end())
    }

    /// Whether it ends short of a goal that is blocked or cut off.
    #[getter]
    fn is_partial(&self) -> bool {
        self.0.is_partial()
    }

    /// The pieces, in order.
    #[getter]
    fn pieces<'py>(&self, py: Python<'py>) -> PyResult<Vec<Object<'py>>> {
        (0..self.0.pieces().len()).map(|index| self.piece(py, index)).collect()
    }

    /// The point at `distance` along the path, or the nearer end if that is off it.
    fn position_at(&self, distance: f64) -> Pair {
        pair(self.0.position_at(distance))
    }

    /// The same, with the storey.
    fn place_at(&self, distance: f64) -> Triple {
        triple(self.0.place_at(distance))
    }

    /// The direction of travel at `distance`, as a unit vector.
    fn heading_at(&self, distance: f64) -> Pair {
        pair(self.0.heading_at(distance))
    }

    /// The kind of terrain at `distance`, if the agent had costs.
    fn kind_at(&self, distance: f64) -> Option<&str> {
        self.0.kind_at(distance)
    }

    /// Points whose straight joins stay within `max_error` of the path, and cut no wall.
    fn polyline(&self, max_error: f64) -> Outcome<Rows> {
        Ok(Rows::of(self.0.polyline(max_error)?))
    }
}

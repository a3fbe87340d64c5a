//! Rigid links that follow a head.

use navcircle::{Circle, Place, Point};
use pyo3::prelude::*;

use crate::errors::Outcome;
use crate::input::Given;
use crate::map::NavMap;
use crate::output::Rows;

/// A snake or a train: rigid links, from head to tail, that follow where their head has been.
#[pyclass(module = "navcircle")]
pub struct Chain(pub navcircle::Chain);

#[pymethods]
impl Chain {
    #[new]
    fn new(
        head: Given<Point>,
        heading: Given<Point>,
        links: Vec<f64>,
        half_width: f64,
    ) -> Outcome<Self> {
        Ok(Self(navcircle::Chain::new(head.0, heading.0, links, half_width)?))
    }

    /// Puts the head at `head`, and bends the body so that no link touches a wall, if there is room.
    fn lay_on(
        &mut self,
        py: Python<'_>,
        map: &NavMap,
        head: Given<Place>,
        heading: Given<Point>,
    ) -> bool {
        map.0.read(py, |map| self.0.lay_on(map, head.0, heading.0))
    }

    /// Moves the head in a straight line, and the body after it.
    fn move_to(&mut self, head: Given<Point>) -> Outcome {
        Ok(self.0.move_to(head.0)?)
    }

    /// Makes the tail the head, and moves no joint.
    fn reverse(&mut self) {
        self.0.reverse();
    }

    /// Adds a link at the tail.
    fn grow(&mut self, length: f64) -> Outcome {
        Ok(self.0.grow(length)?)
    }

    /// Takes off the last link and returns its length, unless only the head is left.
    fn shrink(&mut self) -> Option<f64> {
        self.0.shrink()
    }

    /// The link nearest the head that touches a disc.
    fn hits_disc(&self, center: Given<Point>, radius: f64) -> Option<usize> {
        self.0.hits_circle(Circle::new(center.0, radius))
    }

    /// The link nearest the head that touches another chain. If that is this one, links count only
    /// if they are further apart along it than the tightest U-turn takes.
    fn hits_chain(&self, other: &Self) -> Option<usize> {
        let is_self = std::ptr::eq(self, other);
        Some(if is_self { self.0.hits_itself() } else { self.0.hits_chain(&other.0) }?[0])
    }

    /// The head, then the back of each link.
    #[getter]
    fn joints(&self) -> Rows {
        Rows::of(self.0.joints().iter().copied())
    }

    /// The radius to plan with, so that no link cuts into a wall at a corner.
    #[getter]
    fn safe_radius(&self) -> f64 {
        self.0.safe_radius()
    }
}

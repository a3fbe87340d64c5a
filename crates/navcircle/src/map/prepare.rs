//! Preparing radii for fast queries.

use std::sync::Arc;

use super::{Agent, NavMap};
use crate::axis::search_radius;
use crate::prepared::Prepared;
use crate::{Error, NoPath};

impl NavMap {
    /// Makes paths for exactly this radius many times faster, and no less exact. It takes several
    /// times as long as the bake, on all cores.
    ///
    /// # Errors
    ///
    /// If the radius is negative or not a number.
    pub fn prepare(&mut self, radius: f64) -> Result<(), Error> {
        if !Agent::new(radius).is_valid() {
            return Err(Error::invalid(format_args!("radius {radius}"), NoPath::InvalidRadius));
        }
        if !self.radii.contains(&radius) {
            self.radii.push(radius);
            let prepared = Prepared::new(&self.layer.axis, search_radius(radius / self.frame.step));
            self.layer.caches.prepared.push((radius, Arc::new(prepared)));
        }
        Ok(())
    }

    /// The radii that have been [prepared](Self::prepare).
    pub fn prepared_radii(&self) -> impl Iterator<Item = f64> {
        self.radii.iter().copied()
    }
}

//! Preparing radii for fast queries, and doing so again after a change.

use std::sync::Arc;

use super::{Agent, NavMap};
use crate::Error;
use crate::axis::search_radius;
use crate::limits::MAX_PREPARED;
use crate::prepared::Prepared;

/// The work of [`NavMap::refresh`], to be [run](Self::run) on any thread.
#[derive(Debug)]
pub struct Refresh(NavMap);

/// What [`NavMap::finish_refresh`] takes.
#[derive(Debug)]
pub struct Refreshed(NavMap);

impl Refresh {
    /// Does the work.
    pub fn run(mut self) -> Refreshed {
        self.0.refresh();
        Refreshed(self.0)
    }
}

impl NavMap {
    /// Makes paths for exactly this radius, and these keys, many times faster and no less exact.
    /// It takes several times as long as the bake, on all cores, and [refreshes](Self::refresh)
    /// the map too.
    ///
    /// # Errors
    ///
    /// If the radius is negative or not a number, or [`MAX_PREPARED`] are prepared already.
    pub fn prepare(&mut self, agent: impl Into<Agent>) -> Result<(), Error> {
        let agent = agent.into().checked()?;
        if !self.prepared.iter().any(|entry| entry.0 == agent) {
            if self.prepared.len() == MAX_PREPARED {
                return Err(Error::TooLarge { what: "prepared radii", limit: MAX_PREPARED });
            }
            self.prepared.push((agent, None));
        }
        self.refresh();
        Ok(())
    }

    /// The radii that have been [prepared](Self::prepare).
    pub fn prepared_radii(&self) -> impl Iterator<Item = f64> {
        self.prepared.iter().map(|(agent, _)| agent.radius)
    }

    /// Whether queries run at full speed: false from a change until the next refresh.
    pub fn is_fresh(&self) -> bool {
        self.layer.has_caches() && self.prepared.iter().all(|entry| entry.1.is_some())
    }

    /// Builds again what changes have outdated, the prepared radii above all. Until then, queries
    /// use the search for any radius, and are exact all the same.
    pub fn refresh(&mut self) {
        if !self.layer.has_caches() {
            self.layer.axis.renumber();
            self.layer.build_caches();
            self.keyed = Default::default();
        }
        for index in 0..self.prepared.len() {
            if let (agent, None) = self.prepared[index] {
                let radius = search_radius(agent.radius / self.frame.step);
                let prepared = Prepared::new(&self.layer_for(agent.keys).axis, radius);
                self.prepared[index].1 = Some(Arc::new(prepared));
            }
        }
    }

    /// Copies the map, so that it can be refreshed elsewhere while queries go on.
    ///
    /// ```
    /// # use navcircle::{Level, NavMap, Shape};
    /// # let mut map = NavMap::bake(&Level::new().floor(Shape::rectangle([0.0, 0.0], [9.0, 9.0])))?;
    /// map.add_obstacle(Shape::rectangle([4.0, 4.0], [5.0, 5.0]))?;
    /// let job = map.start_refresh();
    /// let thread = std::thread::spawn(move || job.run());
    /// assert!(map.path([1.0, 1.0], [8.0, 8.0], 0.5).is_ok());
    /// assert!(map.finish_refresh(thread.join().unwrap()));
    /// # Ok::<(), navcircle::Error>(())
    /// ```
    pub fn start_refresh(&self) -> Refresh {
        Refresh(self.clone())
    }

    /// Takes over a finished refresh. Returns false, and does nothing, if the map has changed
    /// since that began.
    pub fn finish_refresh(&mut self, Refreshed(fresh): Refreshed) -> bool {
        let is_current = fresh.history.revision() == self.history.revision();
        if is_current {
            (self.layer, self.keyed) = (fresh.layer, fresh.keyed);
            for (agent, prepared) in &mut self.prepared {
                let done = fresh.prepared.iter().find(|done| done.0 == *agent);
                *prepared = done.map_or(prepared.take(), |done| done.1.clone());
            }
        }
        is_current
    }

    #[inline]
    pub(super) fn prepared_for(&self, agent: Agent) -> Option<&Prepared> {
        let serves = |own: Agent| {
            own.radius == agent.radius && self.useful_keys(own.keys) == self.useful_keys(agent.keys)
        };
        self.prepared.iter().filter(|entry| serves(entry.0)).find_map(|entry| entry.1.as_deref())
    }
}

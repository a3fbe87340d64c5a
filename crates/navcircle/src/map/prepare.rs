//! The radii that a map keeps prepared.

use std::sync::Arc;

use super::history::Subject;
use super::network::Network;
use super::{Access, Agent, Change, NavMap};
use crate::Error;
use crate::axis::search_radius;
use crate::frame::Frame;
use crate::limits::MAX_PREPARED;
use crate::prepared::Atlas;
use crate::terrain::Chart;

/// An agent that is kept prepared. The layer has the rest of what that takes.
#[derive(Clone, Debug)]
pub(super) struct Entry {
    pub agent: Agent,
    pub made: Option<Made>,
}

#[derive(Clone, Debug)]
pub(super) struct Made {
    /// The latest at which the agent had the walls round it that this was made for.
    pub revision: u64,
    pub atlas: Option<Arc<Atlas>>,
    /// The jumps, with the walks between them by that atlas.
    pub network: Option<Arc<Network>>,
    /// In its place, for an agent to whom some terrain costs more than other.
    pub chart: Option<Arc<Chart>>,
}

impl Made {
    pub fn of_chart(revision: u64, chart: Arc<Chart>) -> Self {
        Self { revision, atlas: None, network: None, chart: Some(chart) }
    }
}

impl Entry {
    /// The radius that it is searched with.
    pub fn radius_on(&self, frame: Frame) -> f64 {
        search_radius(self.agent.radius / frame.step)
    }

    pub fn is_fresh_at(&self, revision: u64) -> bool {
        self.made.as_ref().is_some_and(|made| made.revision == revision)
    }
}

impl NavMap {
    /// Makes paths for exactly this radius, these keys and these costs many times faster, and changes none of
    /// them. It takes several times as long as the bake, on all cores, and
    /// [refreshes](Self::refresh) the map too.
    ///
    /// # Errors
    ///
    /// If the radius is negative or not a number, or [`MAX_PREPARED`] are prepared already.
    pub fn prepare(&mut self, agent: impl Into<Agent>) -> Result<(), Error> {
        let agent = agent.into().checked()?;
        if !self.prepared.iter().any(|entry| entry.agent == agent) {
            if self.prepared.len() == MAX_PREPARED {
                return Err(Error::TooLarge { what: "prepared radii", limit: MAX_PREPARED });
            }
            self.prepared.push(Entry { agent, made: None });
        }
        self.refresh();
        Ok(())
    }

    /// The radii that have been [prepared](Self::prepare).
    pub fn prepared_radii(&self) -> impl Iterator<Item = f64> {
        self.prepared.iter().map(|entry| entry.agent.radius)
    }

    /// Whether queries run at full speed: false from a change until the next refresh.
    pub fn is_fresh(&self) -> bool {
        self.layer.is_fresh() && self.prepared.iter().all(|it| it.is_fresh_at(self.revision()))
    }

    /// The entries that were prepared with the walls that this agent has round it.
    #[inline]
    pub(super) fn entries_with(&self, access: impl Into<Access>) -> impl Iterator<Item = &Entry> {
        let key = self.fork_key(access.into());
        self.prepared.iter().filter(move |entry| self.fork_key(entry.agent.into()) == key)
    }

    /// Notes an edit whose input is `given`. It `outdates` what was prepared for some agents.
    pub(super) fn record(
        &mut self,
        given: &[u8],
        changes: impl IntoIterator<Item = (Subject, Change)>,
        outdates: impl Fn(Agent) -> bool,
    ) {
        let before = self.revision();
        self.history.record(given, changes);
        self.charts.current = Default::default();
        let is_spared = |agent: Agent| !outdates(agent) && agent.costs.is_none();
        let spared = self.prepared.iter_mut().filter(|entry| is_spared(entry.agent));
        for made in spared.flat_map(|entry| &mut entry.made).filter(|it| it.revision == before) {
            made.revision = self.history.revision();
        }
    }
}

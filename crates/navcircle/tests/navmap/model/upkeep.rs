//! The calls that must change no answer. Only the busy map gets them.

use fastrand::Rng;
use navcircle::NavMap;

use super::World;
use crate::property::Verdict;

impl World {
    pub(super) fn keep_up(&mut self, rng: &mut Rng) -> Verdict {
        let agent = self.agent(rng);
        match rng.u8(..12) {
            0..3 if self.busy.prepared_radii().count() < 4 => {
                self.busy.prepare(agent).map_err(|error| error.to_string())?;
                ensure!(self.busy.is_fresh(), "not fresh after preparing");
            }
            3 => {
                self.busy.refresh();
                ensure!(self.busy.is_fresh(), "not fresh after a refresh");
            }
            4 | 5 => self.refreshes.push(self.busy.start_refresh()),
            6 | 7 if !self.refreshes.is_empty() => {
                let job = self.refreshes.swap_remove(rng.usize(..self.refreshes.len()));
                self.busy.finish_refresh(job.run());
            }
            8 => self.busy = self.busy.clone(),
            9 => {
                let bytes = self.busy.to_bytes();
                let loaded = NavMap::from_bytes(&bytes).map_err(|error| error.to_string())?;
                ensure!(loaded.to_bytes() == bytes, "saved again, it has other bytes");
                ensure!(loaded.is_fresh() == self.busy.is_fresh(), "loading changes its freshness");
                self.busy = loaded;
            }
            _ => (0..rng.u8(..4)).for_each(|_| self.refresher.update(&mut self.busy)),
        }
        self.both(|map| (map.revision(), map.bounds(), map.floor_area(), map.tolerance()))?;
        self.both(|map| {
            (map.outline(), Vec::from_iter(map.circles()), Vec::from_iter(map.links()))
        })?;
        self.both(|map| Vec::from_iter(map.joins())).map(drop)
    }
}

//! Painting, and queries that weigh what was painted.

use fastrand::Rng;
use navcircle::{Costs, Path, Query, Search, Shape};

use super::World;
use crate::levels::pick;
use crate::property::Verdict;

const KINDS: [&str; 3] = ["ground", "road", "lake"];

impl World {
    pub(super) fn weigh(&mut self, rng: &mut Rng) -> Verdict {
        for kind in KINDS {
            let shape = if rng.u8(..4) == 0 { self.shape(rng) } else { Shape::default() };
            let on = self.storey(rng);
            self.both(|map| map.paint_on(on, kind, shape.clone()))?
                .map_err(|error| error.to_string())?;
        }
        let factors =
            pick(rng, &[[1.0, 0.5, 3.0], [2.0, 1.0, Costs::NEVER], [1.0, 1.0, Costs::NEVER]]);
        let costs = self.both(|map| map.costs(KINDS.into_iter().zip(factors)).unwrap())?;
        let agent = self.agent(rng).with_costs(costs);
        if rng.u8(..3) == 0 && self.busy.prepared_radii().count() < 5 {
            self.busy.prepare(agent).map_err(|error| error.to_string())?;
        }
        for _ in 0..3 {
            let (from, to) = self.plain.ends(rng, agent.radius);
            let (from, to) = (self.place(from, rng), self.place(to, rng));
            let asked = Query::new(from, to, agent);
            let (path, connects) =
                self.both(|map| (map.path(from, to, agent), map.connects(from, to, agent)))?;
            ensure!(path.is_ok() == connects, "{asked:?}: connects is {connects}, with {path:?}");
            let Ok(path) = path else { continue };
            ensure!(self.busy.is_clear(&path, agent), "{asked:?}: not clear: {path:?}");
            let (mut search, mut sliced) = (Search::new(), Path::default());
            search.begin(&self.busy, from, to, agent);
            while search.resume(&self.busy, 50, &mut sliced).is_none() {}
            ensure!(sliced == path, "{asked:?}: in slices it is {sliced:?}, not {path:?}");
        }
        Ok(())
    }
}

//! The questions of a game's AI.

use fastrand::Rng;
use navcircle::{Query, View};

use super::{World, ends};
use crate::property::Verdict;

impl World {
    pub(super) fn plans(&mut self, query: Query, rng: &mut Rng) -> Verdict {
        let ([from, to], agent) = (ends(query), query.agent);
        let more = [self.plain.end(rng, agent.radius), self.plain.anywhere(rng)];
        let others = [to, self.place(more[0], rng), self.place(more[1], rng)];
        let (size, needs_sight) = (self.plain.floor.size.length(), rng.bool());
        let distance = size * rng.f64() / 2.0;
        let path = match rng.u8(..6) {
            0 => self.both(|map| map.path_to_nearest(from, &others, agent))?.map(|it| it.1),
            1 => self.both(|map| map.path_into_range(from, to, distance, needs_sight, agent))?,
            2 => self.both(|map| map.path_into_hiding(from, &others[..2], agent))?,
            3 => self.both(|map| map.path_away(from, &others[..2], distance, agent))?,
            4 => {
                let view = View::all_round().within(distance);
                return self
                    .both(|map| (map.sees(from, to), map.sight(from, view, size / 1e3)))
                    .map(drop);
            }
            _ => {
                let field =
                    |map: &mut navcircle::NavMap| map.field_from(from, f64::INFINITY, agent);
                let (path, connects) = self.both(|map| {
                    (field(map).and_then(|it| it.path(to)), map.connects(from, to, agent))
                })?;
                ensure!(path.is_ok() == connects, "connects is {connects}, with {path:?}");
                path
            }
        };
        path.map_or(Ok(()), |path| self.is_clear(&path, query))
    }
}

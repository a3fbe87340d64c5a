//! The calls that read a map.

use fastrand::Rng;
use navcircle::{Crowd, Error, Level, MemberOptions, NavMap, Path, Point, Query, Search, Shape};

use super::{World, ends, storeys};
use crate::case::Case;
use crate::levels::pick;
use crate::property::Verdict;

impl World {
    pub(super) fn ask(&mut self, query: Query, rng: &mut Rng) -> Verdict {
        let ([from, to], agent) = (ends(query), query.agent);
        let anywhere = self.place(self.plain.anywhere(rng), rng);
        match rng.u8(..20) {
            0 => self.both(|map| (map.widest(from, to), map.clearance(anywhere))).map(drop),
            1 => self.both(|map| map.sweep(from, anywhere.point, agent)).map(drop),
            2 | 3 => {
                let point = pick(rng, &[from, anywhere]);
                let nearest = self.both(|map| map.nearest_place(point, agent))?;
                nearest.map_or(Ok(()), |nearest| self.fits(Query::new(nearest, nearest, agent)))
            }
            4 => {
                let seed = rng.u64(..);
                let random = self.both(|map| map.random_place(from, agent, seed))?;
                random.map_or(Ok(()), |random| self.fits(Query::new(from, random, agent)))
            }
            5 => {
                let path = self.both(|map| map.path_toward(from, anywhere, agent))?;
                path.map_or(Ok(()), |path| self.is_clear(&path, query))
            }
            6 => self.foretells(query, rng),
            7 => self.batches(query, rng),
            8 | 9 => self.resumes(query, rng),
            10 => self.steps_crowds(query),
            11 | 12 => self.plans(query, rng),
            _ => {
                let (path, connects) =
                    self.both(|map| (map.path(from, to, agent), map.connects(from, to, agent)))?;
                ensure!(path.is_ok() == connects, "connects is {connects}, with {path:?}");
                path.map_or(Ok(()), |path| self.is_clear(&path, query))
            }
        }
    }

    pub(super) fn is_clear(&mut self, path: &Path, query: Query) -> Verdict {
        ensure!(self.both(|map| map.is_clear(path, query.agent))?, "not clear: {path:?}");
        Ok(())
    }

    /// Whether the agent can get to the query's goal, and fits there.
    fn fits(&self, query: Query) -> Verdict {
        let ([from, to], agent) = (ends(query), query.agent);
        ensure!(self.busy.path(from, to, agent).is_ok(), "no path ends at {to:?}");
        let room = if self.is_flat() {
            self.plain.floor.clearance(to.point)
        } else {
            self.busy.clearance(to)
        };
        let room = room + self.busy.tolerance();
        ensure!(agent.keys != 0 || room >= agent.radius, "only {room} of room at {to:?}");
        Ok(())
    }

    fn foretells(&mut self, query: Query, rng: &mut Rng) -> Verdict {
        let ([from, to], agent) = (ends(query), query.agent);
        let (obstacle, on) = (self.plain.obstacle(rng), self.storey(rng));
        let told = self.both(|map| map.would_block_on(on, &obstacle, from, to, agent))?;
        let mut trial = self.busy.clone();
        let blocks = match trial.add_obstacle_on(on, &obstacle) {
            Err(Error::NoFloor) => return Ok(()),
            added => added.map(|_| !trial.connects(from, to, agent)),
        };
        // With keys, the two take the doors and the obstacle in another order, and round otherwise.
        let is_special = agent.keys != 0 && agent.radius != self.radii[3];
        ensure!(told == blocks || is_special, "{obstacle:?} is said to block: {told:?}");
        Ok(())
    }

    fn batches(&mut self, query: Query, rng: &mut Rng) -> Verdict {
        let ([_, to], agent) = (ends(query), query.agent);
        let starts: Vec<Point> = (0..4).map(|_| self.plain.end(rng, agent.radius)).collect();
        let queries: Vec<Query> = starts.iter().map(|&from| Query::new(from, to, agent)).collect();
        let shared = self.both(|map| map.paths_to(&starts, to, agent))?;
        let each = self.both(|map| map.paths(&queries, 1))?;
        ensure!(shared == each, "from {starts:?}, one search gives {shared:?}, and each {each:?}");
        Ok(())
    }

    /// Begins a budgeted search, or goes on with one across whatever has happened since.
    fn resumes(&mut self, query: Query, rng: &mut Rng) -> Verdict {
        let Some((search, query)) = &mut self.search else {
            let mut search = Search::new();
            let [from, to] = ends(query);
            search.begin(&self.busy, from, to, query.agent);
            self.search = Some((search, query));
            return Ok(());
        };
        let mut path = Path::default();
        if let Some(outcome) = search.resume(&self.busy, pick(rng, &[3, 30, 3000]), &mut path) {
            let [from, to] = ends(*query);
            let (found, whole) =
                (outcome.map(|()| path), self.plain.map.path(from, to, query.agent));
            ensure!(found == whole, "{query:?} with a budget gives {found:?}, not {whole:?}");
            self.search = None;
        }
        Ok(())
    }

    fn steps_crowds(&mut self, query: Query) -> Verdict {
        let ([from, to], agent) = (ends(query), query.agent);
        let mut options = MemberOptions::new(self.radii[3], 20.0 * self.radii[3]);
        options.keys = agent.keys;
        let play = |(crowd, map): (&mut Crowd, &NavMap)| {
            let added = crowd.add(map, from, &options, to);
            let stepped = (0..3).try_for_each(|_| crowd.step(map, 0.1));
            (added, stepped, Vec::from_iter(crowd.members().map(|member| member.position())))
        };
        let played: Vec<_> =
            self.crowds.iter_mut().zip([&self.plain.map, &self.busy]).map(play).collect();
        ensure!(played[0] == played[1], "the crowds differ: {played:?}");
        Ok(())
    }

    /// Answers lie between a fresh bake's for radii that are smaller and larger by the tolerance.
    pub(super) fn compare_with_a_bake(&mut self, rng: &mut Rng) -> Verdict {
        let mut agent = self.agent(rng);
        agent.radius = self.radii[3];
        if self.bakes.iter().all(|bake| bake.0 != agent.keys) {
            let Some(bake) = self.bake_for(agent.keys, rng)? else { return Ok(()) };
            self.bakes.push((agent.keys, bake));
        }
        let (map, tolerance) = (&self.busy, self.busy.tolerance());
        let fresh = &self.bakes.iter().find(|bake| bake.0 == agent.keys).unwrap().1;
        for _ in 0..4 {
            let [from, to] = [(); 2].map(|()| self.plain.roomy_point(rng, agent.radius));
            let [from, to] = [from, to].map(|point| self.place(point, rng));
            // Each grows with the radius, and in a sharp nook by far more than the radius does.
            let answers = |map: &NavMap, more: f64| {
                let mut agent = agent;
                agent.radius += more;
                let keyless = f64::from(agent.keys == 0);
                [
                    map.path(from, to, agent).map_or(f64::MAX, |path| path.length() / 8.0),
                    map.path_toward(from, to, agent)
                        .map_or(f64::MAX, |it| it.end().distance(to.point)),
                    map.nearest_point(to, agent).map_or(f64::MAX, |near| near.distance(to.point)),
                    map.widest(from, to).unwrap_or(0.0) * keyless,
                    map.clearance(from) * keyless,
                ]
            };
            let all @ [least, ours, most] =
                [answers(fresh, -tolerance), answers(map, 0.0), answers(fresh, tolerance)];
            let lies_between =
                |at: usize| (least[at] - tolerance..=most[at] + tolerance).contains(&ours[at]);
            ensure!(
                (0..ours.len()).all(lies_between),
                "from {from:?} to {to:?} for {agent:?}: {all:?}"
            );
        }
        Ok(())
    }

    /// A level cannot say in which order shapes were dug and filled. So this bakes the outline,
    /// once that has been held against the drawing.
    fn bake_for(&self, keys: u64, rng: &mut Rng) -> Result<Option<NavMap>, String> {
        let mut opened = self.plain.map.clone();
        for (index, _) in self.drawing.doors.iter().enumerate().filter(|it| it.1.keys & keys != 0) {
            opened.set_door_open(index, true).map_err(|error| error.to_string())?;
        }
        let rings = opened.outline();
        let opened = Case::new(opened);
        self.drawing.is_shown_by(&opened, keys, rng)?;
        if !self.is_flat() {
            return storeys::baked_again(&opened.map);
        }
        let mut level = Level::new().floor(Shape { outer: Vec::new(), holes: rings.clone() });
        level.walls = rings.into_iter().map(|ring| [&ring[..], &ring[..1]].concat()).collect();
        level.jumps.clone_from(&self.drawing.jumps);
        NavMap::bake(&level).map(Some).map_err(|error| format!("a fresh bake failed: {error}"))
    }
}

//! Seeded sequences of every call that reads or changes a map.
//!
//! Two maps get the same edits. The *plain* one gets nothing else. The *busy* one is also prepared,
//! refreshed early and late, cloned, saved and loaded. They must give the same bits, which must be
//! those of the drawing and of a fresh bake within the tolerance.
//!
//! A seed makes [`OPERATIONS`] calls, so `NAVCIRCLE_SEEDS=5000` makes a million.

mod drawing;
mod edits;
mod questions;
mod storeys;
mod tactics;
mod terrain;
mod upkeep;

use fastrand::Rng;
use navcircle::{Agent, Crowd, Level, NavMap, Place, Query, Refresh, Refresher, Search};

use crate::case::Case;
use crate::doors::KEYS;
use crate::levels::{between, pick};
use crate::property::{Verdict, for_levels, for_seeds};
use drawing::Drawing;

const OPERATIONS: usize = 200;

struct World {
    drawing: Drawing,
    plain: Case,
    busy: NavMap,
    /// The last is in no special place, where the tolerance decides nothing.
    radii: [f64; 4],
    /// Fresh bakes of the map as holders of these keys see it, since the last edit.
    bakes: Vec<(u64, NavMap)>,
    refreshes: Vec<Refresh>,
    refresher: Refresher,
    /// A budgeted search that is under way on the busy map.
    search: Option<(Search, Query)>,
    /// One on each map.
    crowds: [Crowd; 2],
}

impl World {
    fn new(level: &Level, plain: Case, rng: &mut Rng) -> Self {
        let [zero, gap, other] = plain.radii(rng);
        Self {
            drawing: Drawing::of(level, &plain.map),
            busy: NavMap::bake(level).unwrap(),
            radii: [zero, gap, other, plain.floor.size.length() * between(rng, 0.001, 0.03)],
            plain,
            bakes: Vec::new(),
            refreshes: Vec::new(),
            refresher: Refresher::in_slices(pick(rng, &[100, 10_000])),
            search: None,
            crowds: Default::default(),
        }
    }

    fn agent(&self, rng: &mut Rng) -> Agent {
        let keys = if rng.bool() { 0 } else { pick(rng, &KEYS) };
        let agent = Agent::new(pick(rng, &self.radii)).with_keys(keys);
        if rng.u8(..8) == 0 { agent.without_jumps() } else { agent }
    }

    fn query(&self, rng: &mut Rng) -> Query {
        let agent = self.agent(rng);
        let (from, to) = self.plain.ends(rng, agent.radius);
        Query::new(self.place(from, rng), self.place(to, rng), agent)
    }

    /// What both maps make of a call, which must be the same to the bit.
    fn both<T: PartialEq + std::fmt::Debug>(
        &mut self,
        mut call: impl FnMut(&mut NavMap) -> T,
    ) -> Result<T, String> {
        let (plain, busy) = (call(&mut self.plain.map), call(&mut self.busy));
        ensure!(plain == busy, "the plain map gives {plain:?}, and the busy one {busy:?}");
        Ok(plain)
    }

    fn step(&mut self, rng: &mut Rng) -> Verdict {
        match rng.u8(..20) {
            0..2 => self.edit(rng),
            2..5 => self.keep_up(rng),
            5 => self.compare_with_a_bake(rng),
            6 if rng.u8(..4) == 0 => self.weigh(rng),
            _ => {
                let query = self.query(rng);
                self.ask(query, rng).map_err(|fault| format!("{query:?}: {fault}"))
            }
        }
    }

    fn run(mut self, rng: &mut Rng) -> Verdict {
        (0..OPERATIONS).try_for_each(|step| {
            self.step(rng)
                .map_err(|fault| format!("step {step}: {fault}\nafter {:?}", self.drawing))
        })
    }
}

fn ends(query: Query) -> [Place; 2] {
    [0, 1].map(|end| Place { point: [query.from, query.to][end], storey: query.storeys[end] })
}

fn on_the_flat(level: &Level, rng: &mut Rng) -> Verdict {
    World::new(level, case!(level), rng).run(rng)
}

#[test]
fn any_sequence_of_calls_gives_the_answers_of_a_fresh_bake() {
    for_levels(70, on_the_flat);
}

fn on_storeys(level: &Level, rng: &mut Rng) -> Verdict {
    let (level, map) = storeys::built_on(level, &case!(level), rng)?;
    World::new(&level, Case::new(map), rng).run(rng)
}

#[test]
fn so_does_any_on_storeys() {
    for_levels(30, on_storeys);
}

#[test]
fn so_do_those_that_long_runs_found() {
    let seeds = [
        46,   // Snapping bends a join and its walls alike,
        301,  // also on a new grid.
        50,   // Arcs lie exactly over one another.
        57,   // A wall and a join make a thin wedge,
        362,  // which is seen from behind.
        144,  // The nearest place is seen through a narrow join.
        229,  // A point goes all round a post.
        514,  // An arc begins at a wall that goes on beneath it.
        675,  // A join shuts in a square of terrain.
        858,  // Corners of two storeys are equally near.
        1188, // A join bends during a budgeted search.
        1910, // A point starts on the end of a join.
        2396, // A line passes beneath the back of a wall.
        2592, // A path enters a storey and leaves it at once.
        2726, // Joins cross at 41 degrees,
        2728, // at 30,
        3345, // and the other way round.
    ];
    for_seeds(seeds.into_iter(), on_storeys);
}

#[test]
fn so_do_the_flat_ones_that_long_runs_found() {
    let seeds = [
        8475, // A goal lies on a thin wall, which changes far from it during a budgeted search.
    ];
    for_seeds(seeds.into_iter(), on_the_flat);
}

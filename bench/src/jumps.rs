//! Queries among few and many stairs.

use fastrand::Rng;
use navcircle::{Jump, NavMap, Point};

use crate::contender::Finder;
use crate::levels::{BRC202D, sample};
use crate::ours::{Ours, prepared};
use crate::report::Goal::AtMost;
use crate::report::{Figure, size, time};
use crate::timing::best_in_turns;
use crate::{Bench, Outcome};

const RADIUS: f64 = 0.4;
const STAIRS: [usize; 3] = [10, 200, 2000];

/// Nine copies of a level stand for as many storeys, each with stairs to the next.
pub fn run(bench: &mut Bench) -> Outcome {
    let (scene, rng) = (BRC202D.open(&bench.folder)?, &mut Rng::with_seed(1));
    let trips = scene.open_queries(&NavMap::bake(&scene.level)?, RADIUS);
    let across = scene.bounds().size();
    let on = |storey: usize, at: Point| {
        at + Point::new(across.x * (storey % 3) as f64, across.y * (storey / 3) as f64)
    };
    let queries = sample(&trips, 100).into_iter().map(|trip| trip.map(|at| on(rng.usize(..9), at)));
    let queries = Vec::from_iter(queries);
    let (mut rows, mut times) = (Vec::new(), Vec::new());
    for count in STAIRS {
        let mut level = scene.tiled();
        level.jumps.extend((0..count).map(|stair| {
            let at = trips[rng.usize(..trips.len())][rng.usize(..2)];
            let mut stair = Jump::new(on(stair % 8, at), on(stair % 8 + 1, at));
            (stair.cost, stair.two_way) = (5.0, true);
            stair
        }));
        let map = NavMap::bake(&level)?;
        let (ready, preparing) = prepared(&map, RADIUS)?;
        let memory = size(ready.memory() as f64);
        let [mut ready, mut plain] = [ready, map].map(|map| Ours::new(map, RADIUS));
        let [ready] = best_in_turns(5, [&mut || ready.time(&queries)]);
        let plain = plain.time(&sample(&queries, 10));
        rows.push(vec![count.to_string(), time(ready), time(plain), time(preparing), memory]);
        times.push(ready);
    }
    let header = ["Stairs", "Query, prepared", "Unprepared", "Preparing", "Memory"];
    bench.report.table("jumps", &header, &rows);
    for (many, goal) in [(1, 3.0), (2, 10.0)] {
        let name = format!("A query with {} stairs over one with 10", STAIRS[many]);
        bench.report.target(name, AtMost(goal, "×"), Figure::time_ratio(times[many], times[0]));
    }
    Ok(())
}

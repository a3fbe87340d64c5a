//! What a query is spared: a search for a goal that is cut off, allocations, and a single thread.

use navcircle::{NavMap, NoPath, Point, Query};

use crate::contender::Finder;
use crate::levels::{RADII, anywhere, sample};
use crate::memory::measured;
use crate::ours::{Ours, prepared};
use crate::report::Goal::AtMost;
use crate::report::{Figure, time};
use crate::timing::{best_in_turns, timed};
use crate::{Bench, Outcome};

const ROUNDS: usize = 5;
const RADIUS: f64 = RADII[1];
const CUT_OFF_QUERIES: usize = 1000;

/// A batch is made about this long, so that starting its threads does not count.
const BATCH_SECONDS: f64 = 0.1;

pub fn run(bench: &mut Bench) -> Outcome {
    let (mut rows, mut refusals, mut allocations) = (vec![], vec![], vec![]);
    let mut other_bits = 0;
    for scene in bench.scenes()? {
        let name = scene.source.name;
        eprintln!("  {name}");
        let map = NavMap::bake(&scene.level)?;
        let (radius, [locating, refusing]) = cut_off_times(&map)?;
        refusals.push(Figure::time_ratio(refusing, locating).on(name));

        let queries = sample(&scene.open_queries(&map, RADIUS), scene.source.sample);
        let fast = prepared(&map, RADIUS)?.0;
        let (count, [one, two], differing) = batch_times(&fast, &queries);
        other_bits += differing;

        let warm = [map, fast].map(|map| allocations_once_warm(map, &queries));
        allocations.push(Figure::new((warm[0] + warm[1]) as f64, "unprepared and prepared"));

        let [one, two] = [one, two].map(|seconds| time(seconds / count as f64));
        rows.push(vec![
            name.into(),
            time(locating),
            format!("{} (radius {radius})", time(refusing)),
            one,
            two,
        ]);
    }
    let report = &mut bench.report;
    let header =
        ["Level", "Locating both ends", "Unreachable goal", "In a batch, 1 thread", "2 threads"];
    report.table("shortcuts", &header, &rows);
    report.target_for_each("Unreachable goal over locating both ends", AtMost(3.0, "×"), refusals);
    let other_bits = Figure::new(other_bits as f64, "all levels");
    report.target("Answers that differ between 1 and 2 threads", AtMost(0.0, ""), other_bits);
    report.target_for_each("Allocations of warm queries", AtMost(0.0, ""), allocations);
    Ok(())
}

/// The least radius tried that cuts the level in parts, and pairs of points in different parts.
fn cut_off_queries(map: &NavMap) -> Option<(f64, Vec<[Point; 2]>)> {
    let rng = &mut fastrand::Rng::with_seed(1);
    [RADIUS, 0.6, 1.1, 2.1, 4.1, 8.1].into_iter().find_map(|radius| {
        let pairs =
            (0..100 * CUT_OFF_QUERIES).map(|_| [(); 2].map(|()| anywhere(map.bounds(), rng)));
        let is_cut_off = |&[from, to]: &[Point; 2]| {
            !map.connects(from, to, radius)
                && map.path(from, to, radius) == Err(NoPath::Unreachable)
        };
        let queries: Vec<_> = pairs.filter(is_cut_off).take(CUT_OFF_QUERIES).collect();
        (queries.len() == CUT_OFF_QUERIES).then_some((radius, queries))
    })
}

/// The radius, the time to locate two points, and that of the slower kind of query between them.
fn cut_off_times(map: &NavMap) -> Outcome<(f64, [f64; 2])> {
    let (radius, queries) = cut_off_queries(map).ok_or("no radius cuts the level in parts")?;
    let (mut plain, mut fast) =
        (Ours::new(map.clone(), radius), Ours::new(prepared(map, radius)?.0, radius));
    let locate = || queries.as_flattened().iter().map(|&end| map.clearance(end)).sum::<f64>();
    let [locating, plain, fast] = best_in_turns(
        ROUNDS,
        [&mut || timed(locate).1 / queries.len() as f64, &mut || plain.time(&queries), &mut || {
            fast.time(&queries)
        }],
    );
    Ok((radius, [locating, plain.max(fast)]))
}

/// The size of a batch, its time on one thread and on two, and how many answers differ.
fn batch_times(map: &NavMap, queries: &[[Point; 2]]) -> (usize, [f64; 2], usize) {
    let once: Vec<Query> = queries.iter().map(|&[from, to]| Query::new(from, to, RADIUS)).collect();
    let (alone, seconds) = timed(|| map.paths(&once, 1));
    let differing = alone.iter().zip(map.paths(&once, 2)).filter(|(one, two)| *one != two).count();
    let batch = once.repeat((BATCH_SECONDS / seconds).ceil() as usize);
    let on = |threads| timed(|| map.paths(&batch, threads)).1;
    (batch.len(), best_in_turns(ROUNDS, [&mut || on(1), &mut || on(2)]), differing)
}

fn allocations_once_warm(map: NavMap, queries: &[[Point; 2]]) -> usize {
    let mut ours = Ours::new(map, RADIUS);
    ours.time(queries);
    measured(|| ours.time(queries)).1.allocations
}

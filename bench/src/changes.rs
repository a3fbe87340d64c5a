//! Placing, moving and removing crates on Aurora's baked map.

use fastrand::Rng;
use navcircle::{NavMap, Point, Shape};

use crate::bake::bake_time;
use crate::contender::Finder;
use crate::levels::{AURORA, RADII, Scene, anywhere, sample};
use crate::ours::{Ours, prepared};
use crate::report::Goal::{AtLeast, AtMost};
use crate::report::{Figure, Report, time};
use crate::timing::{best_in_turns, mean, percentile, timed};
use crate::{Bench, Outcome};

const RADIUS: f64 = RADII[1];
const ROUNDS: usize = 3;
const TIMED_CRATES: usize = 1000;
const STANDING_CRATES: usize = 100;
const WEARING_CHANGES: usize = 100_000;

/// "About the same", with room for the larger map's cache misses.
const MOST_GROWTH: f64 = 1.5;

pub fn run(bench: &mut Bench) -> Outcome {
    if !bench.sources.contains(&AURORA) {
        return Ok(());
    }
    let scene = AURORA.open(&bench.folder)?;
    let map = NavMap::bake(&scene.level)?;
    let mut rows = single_changes(&mut bench.report, &scene, &map)?;
    rows.extend(around_a_change(&scene, &map)?);
    let rows: Vec<_> =
        rows.into_iter().map(|(name, seconds)| vec![name.into(), time(seconds)]).collect();
    bench.report.table("changes", &["On Aurora", "Time"], &rows);
    wear(&mut bench.report, &scene, &map)
}

/// Endless 3 × 3 crates, each with its center at a random place on the floor.
pub fn crates(map: &NavMap) -> impl Iterator<Item = Shape> {
    let (mut rng, half) = (Rng::with_seed(1), Point::new(1.5, 1.5));
    std::iter::repeat_with(move || anywhere(map.bounds(), &mut rng))
        .filter(|&center| map.clearance(center) > 0.0)
        .map(move |center| Shape::rectangle(center - half, center + half))
}

/// Places and removes each crate, and keeps the least time of each in `best`.
fn place_and_remove(map: &mut NavMap, crates: &[Shape], best: &mut [[f64; 2]]) -> Outcome {
    for (shape, best) in crates.iter().cloned().zip(best) {
        let (id, placing) = timed(|| map.add_obstacle(shape));
        let id = id?;
        let (removed, removing) = timed(|| map.remove_obstacle(id));
        removed?;
        *best = [best[0].min(placing), best[1].min(removing)];
    }
    Ok(())
}

fn single_changes(
    report: &mut Report,
    scene: &Scene,
    map: &NavMap,
) -> Outcome<Vec<(&'static str, f64)>> {
    let crates: Vec<Shape> = crates(map).take(TIMED_CRATES).collect();
    let mut maps = [map.clone(), NavMap::bake(&scene.tiled())?];
    let mut best = [(); 2].map(|()| vec![[f64::INFINITY; 2]; TIMED_CRATES]);
    let mut bake = f64::INFINITY;
    for _ in 0..ROUNDS {
        bake = bake.min(bake_time(&scene.level));
        for (map, best) in maps.iter_mut().zip(&mut best) {
            place_and_remove(map, &crates, best)?;
        }
    }
    let [placing, removing] =
        [0, 1].map(|kind| best[0].iter().map(|both| both[kind]).collect::<Vec<_>>());
    for (name, percent, factor) in [("median", 50, 200.0), ("p99", 99, 20.0)] {
        let leads = [("placing", &placing), ("removing", &removing)]
            .map(|(kind, times)| Figure::time_ratio(bake, percentile(times, percent)).on(kind));
        report.target_for_each(
            &format!("A change against a bake, {name}"),
            AtLeast(factor, "×"),
            leads,
        );
    }
    let [one, nine] = best.map(|times| percentile(times.as_flattened(), 50));
    report.target(
        "A change on 9 Auroras over 1",
        AtMost(MOST_GROWTH, "×"),
        Figure::time_ratio(nine, one),
    );
    Ok(vec![
        ("Placing a crate, median", percentile(&placing, 50)),
        ("Placing a crate, p99", percentile(&placing, 99)),
        ("Removing a crate, median", percentile(&removing, 50)),
        ("Removing a crate, p99", percentile(&removing, 99)),
    ])
}

/// What a game pays before and after it changes a map that has a prepared radius.
fn around_a_change(scene: &Scene, map: &NavMap) -> Outcome<Vec<(&'static str, f64)>> {
    let queries = sample(&scene.open_queries(map, RADIUS), AURORA.sample);
    let mut changed = prepared(map, RADIUS)?.0;
    let (mut asking, mut checking) = (Vec::new(), Vec::new());
    for (shape, &[from, to]) in crates(map).zip(&queries) {
        let (blocks, seconds) = timed(|| changed.would_block(shape, from, to, RADIUS));
        blocks?;
        asking.push(seconds);
        let path = changed.path(from, to, RADIUS)?;
        checking.push(timed(|| changed.is_clear(&path, RADIUS)).1);
    }
    for shape in crates(map).take(1) {
        changed.add_obstacle(shape)?;
    }
    let mut stale = Ours::new(changed.clone(), RADIUS);
    let refreshing = timed(|| changed.refresh()).1;
    let mut fresh = Ours::new(changed, RADIUS);
    let [stale, fresh] =
        best_in_turns(ROUNDS, [&mut || stale.time(&queries), &mut || fresh.time(&queries)]);
    Ok(vec![
        ("`would_block`, mean", mean(&asking)),
        ("`is_clear`, mean", mean(&checking)),
        ("A query after a change, mean", stale),
        ("`refresh`", refreshing),
        ("A query after the refresh, mean", fresh),
    ])
}

/// A map after very many changes, beside a fresh bake of what it has become.
fn wear(report: &mut Report, scene: &Scene, map: &NavMap) -> Outcome {
    let (mut worn, mut standing, mut rng) = (map.clone(), Vec::new(), Rng::with_seed(2));
    for shape in crates(map).take(WEARING_CHANGES) {
        if standing.len() < STANDING_CRATES {
            standing.push((worn.add_obstacle(shape.clone())?, shape));
            continue;
        }
        let (id, _) = standing.swap_remove(rng.usize(..STANDING_CRATES));
        if rng.bool() {
            worn.replace_obstacle(id, shape.clone())?;
            standing.push((id, shape));
        } else {
            worn.remove_obstacle(id)?;
        }
    }
    worn.refresh();
    worn.check()?;
    let mut level = scene.level.clone();
    level.obstacles.extend(standing.into_iter().map(|(_, shape)| shape));
    let fresh = NavMap::bake(&level)?;

    let memory = Figure::size_ratio(worn.memory() as f64, fresh.memory() as f64);
    report.target("Memory after 100,000 changes over a fresh bake's", AtMost(1.2, "×"), memory);
    let queries = sample(&scene.open_queries(&fresh, RADIUS), AURORA.sample);
    let [mut worn, mut fresh] = [worn, fresh].map(|map| Ours::new(map, RADIUS));
    let [worn, fresh] =
        best_in_turns(ROUNDS, [&mut || worn.time(&queries), &mut || fresh.time(&queries)]);
    report.target(
        "A query after 100,000 changes over a fresh bake's",
        AtMost(1.2, "×"),
        Figure::time_ratio(worn, fresh),
    );
    Ok(())
}

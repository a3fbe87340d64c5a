//! Queries on levels that have been built on and dug since they were refreshed.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use fastrand::Rng;
use navcircle::{NavMap, NoPath, Obstacle, ObstacleId, Point, Refresher, Shape};

use crate::changes::crates;
use crate::contender::Finder;
use crate::levels::{RADII, sample};
use crate::ours::Ours;
use crate::report::Goal::{AtLeast, AtMost};
use crate::report::{Figure, time};
use crate::timing::{best_in_turns, geometric_mean, mean, percentile, timed};
use crate::{Bench, Outcome, peers};

const PLACED: usize = 30;
/// As many are dug out.
const REMOVED: usize = 5;
const FRAMES: usize = 150;
const FRAME: Duration = Duration::from_micros(16_667);
const QUERIES_A_FRAME: usize = 3;

/// Mean times of a query, ours and Detour's.
type Pair = (f64, Option<f64>);

pub fn run(bench: &mut Bench) -> Outcome {
    let (mut rows, mut pairs, mut refusals) = (Vec::new(), [Vec::new(), Vec::new()], Vec::new());
    for scene in bench.scenes()? {
        let baked = NavMap::bake(&scene.level)?;
        for radius in RADII {
            eprintln!("  {} at radius {radius}", scene.source.name);
            let mut buildings = crates(&baked);
            let (map, standing) = built_on(&baked, radius, &mut buildings)?;
            let mut detour = peers::detour(&scene.as_changed(&map), radius)?;
            let mut queries = sample(&scene.open_queries(&map, radius), scene.source.sample);
            queries.retain(|&[from, to]| detour.as_mut().is_none_or(|it| it.find(from, to)));

            let mut ours = Ours::new(map, radius);
            let first = ours.time(&queries);
            let still = at_rest(&mut ours, &mut detour, &queries);
            let busy = changing(&mut ours, &mut detour, &queries, standing, &mut buildings)?;
            let [locating, refusing] = cut_off(&mut ours, &queries)?;
            let title = format!("{}, radius {radius}", scene.source.name);
            refusals.push(Figure::time_ratio(refusing, locating).on(&title));
            let shown = |seconds: Option<f64>| seconds.map_or("–".into(), time);
            let cells = [Some(first), Some(still.0), still.1, Some(busy.0), busy.1, Some(refusing)];
            rows.push([title].into_iter().chain(cells.map(shown)).collect());
            pairs.iter_mut().zip([still, busy]).for_each(|(pairs, pair)| pairs.push(pair));
        }
    }
    let header = ["Level", "First time", "40 changes", "Detour", "Changing", "Detour", "Cut off"];
    bench.report.table("play", &header, &rows);
    for (name, pairs) in ["After 40 changes", "With a change every frame"].into_iter().zip(pairs) {
        let detour: Option<Vec<f64>> = pairs.iter().map(|pair| pair.1).collect();
        let ours = geometric_mean(pairs.iter().map(|pair| pair.0));
        let lead =
            detour.map(|it| Figure::time_ratio(geometric_mean(it), ours).on("geometric mean"));
        bench.report.target(format!("{name}, against Detour"), AtLeast(4.0, "×"), lead);
    }
    let name = "A goal just cut off, over locating both ends";
    bench.report.target_for_each(name, AtMost(10.0, "×"), refusals);
    Ok(())
}

/// The map, prepared and then changed, and the buildings on it.
fn built_on(
    baked: &NavMap,
    radius: f64,
    buildings: &mut impl Iterator<Item = Shape>,
) -> Outcome<(NavMap, VecDeque<ObstacleId>)> {
    let mut map = baked.clone();
    let mut place = |map: &mut NavMap, count| -> Outcome<VecDeque<ObstacleId>> {
        buildings.take(count).map(|shape| Ok(map.add_obstacle(shape)?)).collect()
    };
    let old = place(&mut map, REMOVED)?;
    map.prepare(radius)?;
    let standing = place(&mut map, PLACED)?;
    let (corners, mut rng) = (baked.outline().concat(), Rng::with_seed(2));
    for id in old {
        map.remove_obstacle(id)?;
        let (corner, half) = (corners[rng.usize(..corners.len())], Point::new(1.0, 1.0));
        map.dig(Shape::rectangle(corner - half, corner + half))?;
    }
    Ok((map, standing))
}

fn at_rest(ours: &mut Ours, detour: &mut Option<Box<dyn Finder>>, queries: &[[Point; 2]]) -> Pair {
    let mut theirs = || detour.as_mut().map_or(f64::INFINITY, |detour| detour.time(queries));
    let [ours, theirs] = best_in_turns(3, [&mut || ours.time(queries), &mut theirs]);
    (ours, theirs.is_finite().then_some(theirs))
}

/// In real time, with a building placed or removed in each frame. Detour's level stays as it is.
fn changing(
    ours: &mut Ours,
    detour: &mut Option<Box<dyn Finder>>,
    queries: &[[Point; 2]],
    mut standing: VecDeque<ObstacleId>,
    buildings: &mut impl Iterator<Item = Shape>,
) -> Outcome<Pair> {
    let (mut refresher, mut rng) = (Refresher::new(), Rng::with_seed(3));
    let mut times = [Vec::new(), Vec::new()];
    for frame in 0..FRAMES {
        let begun = Instant::now();
        if frame % 2 == 0 {
            ours.map.remove_obstacle(standing.pop_front().ok_or("no building")?)?;
        } else {
            standing.push_back(ours.map.add_obstacle(buildings.next().ok_or("no room")?)?);
        }
        refresher.update(&mut ours.map);
        let asked = [(); QUERIES_A_FRAME].map(|()| queries[rng.usize(..queries.len())]);
        let is_open = |&[from, to]: &[Point; 2]| ours.map.connects(from, to, ours.radius);
        let asked: Vec<_> = asked.into_iter().filter(is_open).collect();
        if !asked.is_empty() {
            times[0].push(ours.time(&asked));
            times[1].extend(detour.as_mut().map(|detour| detour.time(&asked)));
        }
        std::thread::sleep(FRAME.saturating_sub(begun.elapsed()));
    }
    Ok((mean(&times[0]), detour.is_some().then(|| mean(&times[1]))))
}

/// The median times of locating both ends and of the query, each straight after a fence has gone
/// up round the goal.
fn cut_off(ours: &mut Ours, queries: &[[Point; 2]]) -> Outcome<[f64; 2]> {
    let mut times = [Vec::new(), Vec::new()];
    for (index, &[from, to]) in queries.iter().enumerate() {
        let square = Shape::rectangle(to - Point::new(5.0, 5.0), to + Point::new(5.0, 5.0)).outer;
        let fence = ours.map.add_obstacle(Obstacle::wall(square.iter().cycle().take(5)))?;
        let seconds = match index % 2 {
            0 => timed(|| [from, to].map(|end| ours.map.clearance(end))).1,
            _ => ours.time(&[[from, to]]),
        };
        if ours.map.path(from, to, ours.radius) == Err(NoPath::Unreachable) {
            times[index % 2].push(seconds);
        }
        ours.map.remove_obstacle(fence)?;
    }
    Ok(times.map(|times| percentile(&times, 50)))
}

//! Paths that weigh terrain, beside Detour with the same costs, and painting.

use std::path::Path;

use navcircle::{Agent, Costs, Level, NavMap, Point, Shape};
use navcircle_formats::{Content, Options};

use crate::contender::Finder;
use crate::levels::anywhere;
use crate::ours::Ours;
use crate::report::Goal::{AtLeast, AtMost};
use crate::report::{Figure, size, time};
use crate::timing::{geometric_mean, mean, percentile, timed};
use crate::{Bench, Outcome, peers};

const LEVELS: [&str; 5] =
    ["gnollwood.map", "dustwallowkeys.map", "swampofsorrows.map", "county.json", "colony-1.map"];
const ROUNDS: usize = 5;
const PAINTS: usize = 200;

/// One profile on one level, from its key.
struct Case {
    agent: Agent,
    queries: Vec<[Point; 2]>,
    best: Vec<f64>,
}

pub fn run(bench: &mut Bench) -> Outcome {
    let (mut rows, mut edits, mut times, mut excesses) = (vec![], vec![], vec![], vec![]);
    let (mut paints, mut after_paints, mut growths) = (vec![], vec![], vec![]);
    for name in LEVELS {
        eprintln!("  {name}");
        let file = bench.folder.join("terrain").join(name);
        let level = open(&file)?;
        let map = NavMap::bake(&level)?;
        let cases = cases(&file, &map)?;
        for Case { agent, queries, best } in &cases {
            let place = format!("{name} at {}", agent.radius);
            let (mut prepared, cold) = (NavMap::bake(&level)?, NavMap::bake(&level)?);
            let first = timed(|| cold.path(queries[0][0], queries[0][1], *agent)).1;
            let preparing = timed(|| prepared.prepare(*agent)).1;
            let mut painted = prepared.clone();
            paint_tiles(&mut painted, *agent, 10)?;
            let mut finders: Vec<Box<dyn Finder>> = [&prepared, &cold, &painted]
                .map(|map| {
                    let mut ours = Ours::new(map.clone(), agent.radius);
                    ours.costs = agent.costs;
                    Box::new(ours) as _
                })
                .into();
            finders.extend(peers::weighing(&map, *agent, name.ends_with(".map"))?);
            let (means, found) = mean_times(&mut finders, queries);

            let cost = |&[from, to]: &[Point; 2]| Ok(map.path(from, to, *agent)?.cost());
            let ours = over(&queries.iter().map(cost).collect::<Outcome<Vec<_>>>()?, best);
            let theirs = finders.get_mut(3).map(|detour| {
                let mut cost = |&index: &usize| {
                    detour.find(queries[index][0], queries[index][1]);
                    price(&map, agent.costs, &detour.polyline())
                };
                let costs: Vec<f64> = found.iter().map(&mut cost).collect();
                over(&costs, &found.iter().map(|&index| best[index]).collect::<Vec<_>>())
            });
            let shown = |[mean, worst]: [f64; 2]| format!("{mean:+.2}%, {worst:+.2}%");
            rows.push(vec![
                format!("{place} ({})", found.len()),
                time(means[0]),
                time(means[1]),
                time(means[2]),
                means.get(3).map_or("–".into(), |&it| time(it)),
                shown(ours),
                theirs.map_or("–".into(), shown),
                time(first),
                time(preparing),
                size(prepared.memory() as f64),
            ]);
            excesses.push((ours, place.clone()));
            after_paints.push(Figure::time_ratio(means[2], means[0]).on(place));
            times.push(means);
        }
        let agent = cases[0].agent;
        let [paint, place] =
            [paint_tiles(&mut map.clone(), agent, PAINTS)?, place_crates(&mut map.clone())?];
        let [small, large] = [memory(&level, agent)?, memory(&tenfold(&level, &map), agent)?];
        edits.push(vec![name.into(), time(paint), time(place), size(small), size(large)]);
        paints.push(Figure::time_ratio(paint, place).on(name));
        growths.push(Figure::size_ratio(large, small).on(name));
    }
    let report = &mut bench.report;
    let header = [
        "Level and radius (queries)",
        "Prepared",
        "Unprepared",
        "After painting",
        "Detour",
        "Over the best known",
        "Detour's",
        "First query",
        "Preparing",
        "Memory",
    ];
    report.table("terrain", &header, &rows);
    let header = ["Level", "Painting a tile", "Placing a crate", "Memory", "At ten times the area"];
    report.table("painting", &header, &edits);
    let overall = |index: usize| {
        times[0].get(index).map(|_| geometric_mean(times.iter().map(|it| it[index])))
    };
    let ratio = |a, b| Some(Figure::time_ratio(overall(a)?, overall(b)?).on("geometric mean"));
    report.target("Terrain, prepared against Detour", AtLeast(2.0, "×"), ratio(3, 0));
    report.target("Terrain, unprepared over Detour", AtMost(5.0, "×"), ratio(1, 3));
    for (index, name, most) in [(0, "in the mean", 0.3), (1, "at worst", 2.0)] {
        let figures = excesses.iter().map(|(excess, place)| Figure::new(excess[index], place));
        report.target_for_each(
            &format!("Cost over the best known, {name}"),
            AtMost(most, "%"),
            figures,
        );
    }
    report.target_for_each("Painting a tile over placing a crate", AtMost(2.0, "×"), paints);
    report.target_for_each("Queries after painting over prepared", AtMost(3.0, "×"), after_paints);
    report.target_for_each("Memory at ten times the area", AtMost(12.0, "×"), growths);
    Ok(())
}

fn open(file: &Path) -> Outcome<Level> {
    let mut options = Options::default();
    options.floor.extend(file.extension().filter(|&it| it == "map").map(|_| "W".into()));
    match navcircle_formats::open(file, &options)?.content {
        Content::Level(level) => Ok(level),
        _ => Err(format!("{} is not a level", file.display()).into()),
    }
}

fn cases(file: &Path, map: &NavMap) -> Outcome<Vec<Case>> {
    let key = std::fs::read_to_string(format!("{}.costs.json", file.display()))?;
    let case = |case: serde_json::Value| {
        let factors = case["costs"].as_object().ok_or("a case has no costs")?;
        let factors = factors.iter().map(|(kind, it)| (kind, it.as_f64().unwrap_or(Costs::NEVER)));
        let agent = Agent::new(case["radius"].as_f64().ok_or("a case has no radius")?);
        let rows: Vec<[f64; 5]> = serde_json::from_value(case["queries"].clone())?;
        let rows =
            rows.iter().map(|&[a, b, c, d, best]| ([Point::new(a, b), Point::new(c, d)], best));
        let (queries, best) = rows.unzip();
        Ok(Case { agent: agent.with_costs(map.costs(factors)?), queries, best })
    };
    serde_json::from_str::<Vec<_>>(&key)?.into_iter().map(case).collect()
}

/// Over the queries that all find a path for, which are returned too.
fn mean_times(finders: &mut [Box<dyn Finder>], queries: &[[Point; 2]]) -> (Vec<f64>, Vec<usize>) {
    let is_found =
        |&it: &usize| finders.iter_mut().all(|finder| finder.find(queries[it][0], queries[it][1]));
    let found: Vec<usize> = (0..queries.len()).filter(is_found).collect();
    let mut least = vec![vec![f64::INFINITY; found.len()]; finders.len()];
    for _ in 0..ROUNDS {
        for (finder, least) in finders.iter_mut().zip(&mut least) {
            for (&index, least) in found.iter().zip(least) {
                *least = least.min(timed(|| finder.find(queries[index][0], queries[index][1])).1);
            }
        }
    }
    (least.iter().map(|times| mean(times)).collect(), found)
}

/// The mean and the greatest excess, in percent.
fn over(costs: &[f64], best: &[f64]) -> [f64; 2] {
    let excesses: Vec<f64> =
        costs.iter().zip(best).map(|(cost, best)| 100.0 * (cost / best - 1.0)).collect();
    [mean(&excesses), percentile(&excesses, 100)]
}

/// In short steps, each at the cheapest factor close beside it. A forbidden kind counts as 1.
fn price(map: &NavMap, costs: Costs, points: &[Point]) -> f64 {
    let line = |ends: &[Point]| {
        let (length, aside) = (ends[0].distance(ends[1]), (ends[1] - ends[0]).unit().perp() * 1e-3);
        let steps = (length / 0.05).ceil();
        let factor = |step: u32| {
            let middle = ends[0].lerp(ends[1], (f64::from(step) + 0.5) / steps);
            let [a, b] = [middle + aside, middle - aside].map(|it| costs.factor(map.kind_at(it)));
            Some(a.min(b)).filter(|factor| factor.is_finite()).unwrap_or(1.0)
        };
        (0..steps as u32).map(|step| factor(step) * length / steps).sum::<f64>()
    };
    points.windows(2).map(line).sum()
}

fn tiles(map: &NavMap, count: usize) -> Vec<Point> {
    let rng = &mut fastrand::Rng::with_seed(1);
    let places = std::iter::repeat_with(|| anywhere(map.bounds(), rng));
    let places = places.filter(|&it| map.clearance(it) > 1.5).take(count);
    places.map(|it| Point::new(it.x.floor(), it.y.floor())).collect()
}

fn tile(corner: Point) -> Shape {
    Shape::rectangle(corner, corner + Point::new(1.0, 1.0))
}

/// Gives each of some tiles another kind that the agent may enter. Returns the median time.
fn paint_tiles(map: &mut NavMap, agent: Agent, count: usize) -> Outcome<f64> {
    let mut kinds = map.kinds().to_vec();
    kinds.retain(|kind| agent.costs.factor(kind).is_finite());
    let mut times = Vec::new();
    for corner in tiles(map, count) {
        let now = kinds.iter().position(|kind| kind == map.kind_at(corner + Point::new(0.5, 0.5)));
        let (outcome, seconds) =
            timed(|| map.paint(&kinds[now.map_or(0, |it| it + 1) % kinds.len()], tile(corner)));
        times.push(outcome.map(|()| seconds)?);
    }
    Ok(percentile(&times, 50))
}

fn place_crates(map: &mut NavMap) -> Outcome<f64> {
    let corners = tiles(map, PAINTS);
    let place = |corner| {
        let (id, seconds) = timed(|| map.add_obstacle(tile(corner)));
        map.remove_obstacle(id?)?;
        Ok(seconds)
    };
    Ok(percentile(&corners.into_iter().map(place).collect::<Outcome<Vec<_>>>()?, 50))
}

fn memory(level: &Level, agent: Agent) -> Outcome<f64> {
    let mut map = NavMap::bake(level)?;
    map.prepare(agent)?;
    Ok(map.memory() as f64)
}

/// Ten copies, in rows of four.
fn tenfold(level: &Level, map: &NavMap) -> Level {
    let (size, mut all) = (map.bounds().size(), Level::new());
    for copy in 0..10 {
        let shift = Point::new(size.x * f64::from(copy % 4), size.y * f64::from(copy / 4));
        let moved = |shape: &Shape| {
            let ring = |ring: &Vec<Point>| ring.iter().map(|&point| point + shift).collect();
            Shape { outer: ring(&shape.outer), holes: shape.holes.iter().map(ring).collect() }
        };
        all.floors.extend(level.floors.iter().map(moved));
        all.obstacles.extend(level.obstacles.iter().map(moved));
        all.terrain.extend(level.terrain.iter().map(|(kind, shape)| (kind.clone(), moved(shape))));
    }
    all
}

//! Every contender on the same queries: how fast, how short, and how clear of the walls.

use navcircle::{NavMap, Point};

use crate::contender::{Contender, DETOUR, POLYANYA, PREPARED, UNPREPARED, USUAL_DETOUR};
use crate::levels::{RADII, Scene, sample};
use crate::report::Goal::AtLeast;
use crate::report::{Figure, Report, digits, size, time};
use crate::timing::{geometric_mean, mean, percentile, timed};
use crate::{Bench, Outcome, chart, ours, peers};

const ROUNDS: usize = 3;

/// One level at one radius.
pub struct Race {
    pub level: &'static str,
    pub radius: f64,
    queries: usize,
    pub scores: Vec<Score>,
}

pub struct Score {
    pub name: &'static str,
    pub mean: f64,
    p99: f64,
    build_time: f64,
    bytes: f64,
    /// The length over the optimum, of each path that it found.
    stretches: Vec<f64>,
    least_clearance: f64,
}

/// What a contender made of one query.
struct Run {
    seconds: f64,
    polyline: Option<Vec<Point>>,
}

pub fn run(bench: &mut Bench) -> Outcome {
    let mut races = Vec::new();
    for scene in bench.scenes()? {
        let (map, bake_time) = timed(|| NavMap::bake(&scene.level));
        let map = map?;
        for radius in RADII {
            eprintln!("  {} at radius {radius}", scene.source.name);
            let mut contenders = ours::contenders(&map, bake_time, radius)?;
            contenders.extend(peers::contenders(&scene, radius)?);
            races.push(race(&scene, &map, radius, contenders)?);
        }
    }
    table(&mut bench.report, &races);
    targets(&mut bench.report, &races);
    bench.report.chart = Some(chart::draw(&races));
    Ok(())
}

fn race(scene: &Scene, map: &NavMap, radius: f64, mut contenders: Vec<Contender>) -> Outcome<Race> {
    let queries = sample(&scene.open_queries(map, radius), scene.source.sample);
    let mut runs: Vec<Vec<Run>> = contenders.iter_mut().map(|it| lap(it, &queries)).collect();
    let is_common = |&index: &usize| {
        let mut laps = contenders.iter().zip(&runs).filter(|(it, _)| it.name != USUAL_DETOUR);
        laps.all(|(_, lap)| lap[index].polyline.is_some())
    };
    let common: Vec<usize> = (0..queries.len()).filter(is_common).collect();
    if common.is_empty() {
        return Err(format!("{} has no query that all can answer", scene.source.name).into());
    }
    for _ in 1..ROUNDS {
        for (contender, best) in contenders.iter_mut().zip(&mut runs) {
            for (run, best) in lap(contender, &queries).iter().zip(best) {
                best.seconds = best.seconds.min(run.seconds);
            }
        }
    }

    let optimum = |&index: &usize| {
        map.path(queries[index][0], queries[index][1], radius).map(|path| path.length())
    };
    let optima: Vec<f64> = common.iter().map(optimum).collect::<Result<_, _>>()?;
    let score = |(contender, lap): (&Contender, &Vec<Run>)| {
        let times: Vec<f64> = common.iter().map(|&index| lap[index].seconds).collect();
        let polylines = common.iter().map(|&index| lap[index].polyline.as_deref());
        Score {
            name: contender.name,
            mean: mean(&times),
            p99: percentile(&times, 99),
            build_time: contender.build_time,
            bytes: contender.bytes,
            stretches: polylines
                .clone()
                .zip(&optima)
                .filter_map(|(line, optimum)| Some(length(line?) / optimum))
                .collect(),
            least_clearance: polylines
                .flatten()
                .fold(radius, |least, line| least_clearance(map, line, least)),
        }
    };
    let scores = contenders.iter().zip(&runs).map(score).collect();
    Ok(Race { level: scene.source.name, radius, queries: common.len(), scores })
}

fn lap(contender: &mut Contender, queries: &[[Point; 2]]) -> Vec<Run> {
    let run = |&[from, to]: &[Point; 2]| {
        let (found, seconds) = timed(|| contender.finder.find(from, to));
        Run { seconds, polyline: found.then(|| contender.finder.polyline()) }
    };
    queries.iter().map(run).collect()
}

fn length(polyline: &[Point]) -> f64 {
    polyline.windows(2).map(|ends| ends[0].distance(ends[1])).sum()
}

/// The least clearance along a polyline, if that is under `least`.
fn least_clearance(map: &NavMap, polyline: &[Point], mut least: f64) -> f64 {
    const SHORTEST_STEP: f64 = 0.04;
    for ends in polyline.windows(2) {
        let (heading, mut along) = ((ends[1] - ends[0]).unit(), 0.0);
        while least > 0.0 && along < ends[0].distance(ends[1]) {
            let clearance = map.clearance(ends[0] + heading * along);
            least = least.min(clearance);
            // Clearance falls no faster than one walks.
            along += (clearance - least).max(SHORTEST_STEP);
        }
    }
    least
}

fn table(report: &mut Report, races: &[Race]) {
    let row = |race: &Race, score: &Score| {
        let is_first = score.name == race.scores[0].name;
        let title = format!("{}, radius {} ({})", race.level, race.radius, race.queries);
        let stretch = |measure: fn(&[f64]) -> f64| match score.stretches.is_empty() {
            true => "–".into(),
            false => format!("{:.3}", measure(&score.stretches)),
        };
        let clearance = format!("{:.2}", score.least_clearance / race.radius);
        vec![
            if is_first { title } else { String::new() },
            score.name.into(),
            time(score.mean),
            time(score.p99),
            time(score.build_time),
            size(score.bytes),
            format!("{}%", 100 * score.stretches.len() / race.queries),
            stretch(mean),
            stretch(|all| percentile(all, 100)),
            if race.radius > 0.0 { clearance } else { "–".into() },
        ]
    };
    let rows = races.iter().flat_map(|race| race.scores.iter().map(move |score| row(race, score)));
    let header = [
        "Level (queries)",
        "Pathfinder",
        "Mean",
        "p99",
        "Build",
        "Memory",
        "Found",
        "Length",
        "Longest",
        "Clearance",
    ];
    report.table("queries", &header, &rows.collect::<Vec<_>>());
}

impl Race {
    fn score(&self, name: &str) -> Option<&Score> {
        self.scores.iter().find(|score| score.name == name)
    }

    /// How many times faster `ours` is than `peer`.
    fn lead(&self, ours: &str, peer: &str, measure: fn(&Score) -> f64) -> Option<Figure> {
        let figure = Figure::time_ratio(measure(self.score(peer)?), measure(self.score(ours)?));
        Some(figure.on(format_args!("{} at {}", self.level, self.radius)))
    }
}

fn targets(report: &mut Report, races: &[Race]) {
    let overall = |name: &str, radii: &[f64]| {
        let races = races.iter().filter(|race| radii.contains(&race.radius));
        let means: Option<Vec<f64>> = races.map(|race| Some(race.score(name)?.mean)).collect();
        means.map(geometric_mean)
    };
    for (name, ours, peer, radii, factor) in [
        ("Prepared against Detour", PREPARED, DETOUR, &RADII[..], 10.0),
        ("Prepared against polyanya", PREPARED, POLYANYA, &RADII[..], 30.0),
        ("Unprepared against polyanya, radius 0", UNPREPARED, POLYANYA, &RADII[..1], 2.0),
        ("Unprepared against polyanya, radius 0.4", UNPREPARED, POLYANYA, &RADII[1..], 10.0),
    ] {
        let times = overall(peer, radii).zip(overall(ours, radii));
        let figure = times.map(|(peer, ours)| Figure::time_ratio(peer, ours).on("geometric mean"));
        report.target(name, AtLeast(factor, "×"), figure);
    }
    let lead = |(name, ours, peer): (&str, &str, &str)| {
        let times = overall(peer, &RADII).zip(overall(ours, &RADII));
        vec![
            name.into(),
            times.map_or("–".into(), |(peer, ours)| format!("{}×", digits(peer / ours))),
        ]
    };
    let leads = [
        ("Unprepared against Detour", UNPREPARED, DETOUR),
        ("Prepared against Detour on the usual mesh", PREPARED, USUAL_DETOUR),
        ("Unprepared against Detour on the usual mesh", UNPREPARED, USUAL_DETOUR),
    ];
    report.table("leads", &["Geometric mean", "Times as fast"], &leads.map(lead));
    let means = races.iter().filter_map(|race| race.lead(PREPARED, DETOUR, |score| score.mean));
    report.target_for_each("Prepared against Detour, each mean", AtLeast(1.0, "×"), means);
    let tails = races.iter().filter_map(|race| race.lead(PREPARED, DETOUR, |score| score.p99));
    report.target_for_each("Prepared against Detour, each p99", AtLeast(1.0, "×"), tails);
    for level in ["scene_mp_2p_01", "brc202d"] {
        let races = races.iter().filter(|race| race.level == level);
        let leads = races.filter_map(|race| race.lead(PREPARED, POLYANYA, |score| score.mean));
        report.target_for_each(
            &format!("Prepared against polyanya, {level}"),
            AtLeast(10.0, "×"),
            leads,
        );
    }
}

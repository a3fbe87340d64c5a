//! The questions of a game's AI, beside the work-arounds that they replace.

use std::f64::consts::TAU;
use std::hint::black_box;

use navcircle::{NavMap, Point, View};

use crate::levels::sample;
use crate::report::Figure;
use crate::report::Goal::{AtLeast, AtMost};
use crate::report::time;
use crate::timing::{best_in_turns, cpu_timed};
use crate::{Bench, Outcome};

const RADIUS: f64 = 0.4;
const STARTS: usize = 40;
const GOALS: usize = 500;
/// Of a move, a look, a shot and a flight, in cells.
const RANGE: f64 = 20.0;
const MAX_ERROR: f64 = 0.05;
const ROUNDS: usize = 3;

/// The time of a question, and that of what it is held against.
type Pair = [f64; 2];

pub fn run(bench: &mut Bench) -> Outcome {
    let (mut rows, mut all) = (Vec::new(), Vec::new());
    for scene in bench.scenes()? {
        eprintln!("  {}", scene.source.name);
        let map = NavMap::bake(&scene.level)?;
        let queries = sample(&scene.open_queries(&map, RADIUS), STARTS);
        let starts = Vec::from_iter(queries.iter().map(|query| query[0]));
        let places = |count: usize| {
            (0..count as u64).filter_map(|it| map.random_point(starts[0], RADIUS, it))
        };
        let goals = Vec::from_iter(places(GOALS));
        let (building, [look_up, locating], [way, path]) = field(&map, queries[0][1], &goals)?;
        let pairs = [
            nearest(&map, &starts, &goals),
            reach(&map, &starts),
            [look_up, locating],
            [way, path],
            sight(&map, &starts),
            beside_its_path(&map, &queries, |[from, to]| {
                map.path_into_range(from, to, RANGE, true, RADIUS).ok()
            }),
            beside_its_path(&map, &threatened(&map, &starts), |[from, threat]| {
                map.path_into_hiding(from, &[threat], RADIUS).ok()
            }),
            beside_its_path(&map, &threatened(&map, &starts), |[from, threat]| {
                map.path_away(from, &[threat], RANGE, RADIUS).ok()
            }),
        ];
        let mut row = vec![scene.source.name.to_owned()];
        row.extend(pairs.map(|pair| time(pair[0])));
        let mut reaching = || each(&starts, |from| map.field_from(from, RANGE, RADIUS));
        row.insert(2, time(best_in_turns(ROUNDS, [&mut reaching])[0]));
        row.insert(4, time(building));
        rows.push(row);
        all.push((scene.source.name, pairs));
    }
    let header = [
        "Level",
        "Nearest of 500",
        "Reach",
        "With its shapes",
        "Whole field",
        "Its distance",
        "Its path",
        "Sight",
        "In range",
        "Hiding",
        "Fleeing",
    ];
    bench.report.table("questions", &header, &rows);
    let targets = [
        ("The nearest of 500 ÷ one path to it", AtMost(3.0, "×")),
        ("Sampling at a quarter of a cell ÷ reach with its shapes", AtLeast(100.0, "×")),
        ("A field's distance ÷ locating a point", AtMost(3.0, "×")),
        ("A query ÷ a field's path", AtLeast(10.0, "×")),
        ("360 sweeps ÷ the visible shape", AtLeast(5.0, "×")),
        ("Getting in range, with sight ÷ one path to there", AtMost(3.0, "×")),
        ("Hiding ÷ one path to there", AtMost(10.0, "×")),
        ("Fleeing ÷ one path to there", AtMost(10.0, "×")),
    ];
    for (index, (name, goal)) in targets.into_iter().enumerate() {
        let figures = all.iter().map(|(level, pairs)| {
            let [ours, other] = pairs[index];
            let [above, below] =
                if matches!(goal, AtMost(..)) { [ours, other] } else { [other, ours] };
            Figure::time_ratio(above, below).on(level)
        });
        bench.report.target_for_each(name, goal, figures);
    }
    Ok(())
}

/// The mean time of a call.
fn each<T: Copy, R>(items: &[T], call: impl Fn(T) -> R) -> f64 {
    cpu_timed(|| items.iter().for_each(|&item| drop(black_box(call(item))))).1 / items.len() as f64
}

/// A question that gives a path, beside the plain query between the same ends.
fn beside_its_path(
    map: &NavMap,
    cases: &[[Point; 2]],
    ask: impl Fn([Point; 2]) -> Option<navcircle::Path>,
) -> Pair {
    let answered = cases.iter().filter_map(|&case| Some((case, ask(case)?.end())));
    let answered = Vec::from_iter(answered);
    let mut asking = || each(&answered, |(case, _)| ask(case));
    let mut walking = || each(&answered, |([from, _], end)| map.path(from, end, RADIUS));
    best_in_turns(ROUNDS, [&mut asking, &mut walking])
}

fn nearest(map: &NavMap, starts: &[Point], goals: &[Point]) -> Pair {
    let cases = Vec::from_iter(starts.iter().map(|&start| [start; 2]));
    beside_its_path(map, &cases, |[from, _]| Some(map.path_to_nearest(from, goals, RADIUS).ok()?.1))
}

/// The work-around asks for a path to each sample that is near enough in a straight line.
fn reach(map: &NavMap, starts: &[Point]) -> Pair {
    let starts = sample(starts, 8);
    let side = (4.0 * RANGE) as i32;
    let offsets = (-side..=side)
        .flat_map(|x| (-side..=side).map(move |y| Point::new(x.into(), y.into()) / 4.0));
    let offsets = Vec::from_iter(offsets.filter(|offset| offset.length() <= RANGE));
    let sampled = |from: Point| {
        let paths = offsets.iter().filter_map(|&offset| map.path(from, from + offset, RADIUS).ok());
        paths.filter(|path| path.length() <= RANGE).count()
    };
    let exact = |from| map.field_from(from, RANGE, RADIUS).map(|field| field.shapes(MAX_ERROR));
    [best_in_turns(ROUNDS, [&mut || each(&starts, exact)])[0], each(&starts, sampled)]
}

/// The time to build one, then its distances beside locating, and its paths beside queries.
fn field(map: &NavMap, goal: Point, points: &[Point]) -> Outcome<(f64, Pair, Pair)> {
    let (field, building) = cpu_timed(|| map.field_to(&[goal], f64::INFINITY, RADIUS));
    let (field, few) = (field?, sample(points, STARTS));
    let mut distances = || each(points, |point| field.distance(point));
    let mut locating = || each(points, |point| map.nearest_point(point, RADIUS));
    let mut ways = || each(&few, |point| field.path(point));
    let mut queries = || each(&few, |point| map.path(point, goal, RADIUS));
    let look_ups = best_in_turns(ROUNDS, [&mut distances, &mut locating]);
    Ok((building, look_ups, best_in_turns(ROUNDS, [&mut ways, &mut queries])))
}

fn sight(map: &NavMap, eyes: &[Point]) -> Pair {
    let rays =
        Vec::from_iter((0..360).map(|it| Point::from_angle(TAU * f64::from(it) / 360.0) * RANGE));
    let swept = |eye: Point| rays.iter().filter_map(|&ray| map.sweep(eye, eye + ray, 0.0)).count();
    let exact = |eye| map.sight(eye, View::all_round().within(RANGE), MAX_ERROR);
    best_in_turns(ROUNDS, [&mut || each(eyes, exact), &mut || each(eyes, swept)])
}

/// Each start with a threat that sees it, from up to half the range away.
fn threatened(map: &NavMap, starts: &[Point]) -> Vec<[Point; 2]> {
    let threat = |(index, &from): (usize, &Point)| {
        let far = from + Point::from_angle(index as f64) * (RANGE / 2.0);
        [from, map.sweep(from, far, RADIUS).map_or(far, |hit| hit.position)]
    };
    starts.iter().enumerate().map(threat).collect()
}

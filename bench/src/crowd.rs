//! A crowd's step beside `dodgy_2d`'s avoidance, and one search shared by many agents.

use navcircle::{Crowd, CrowdOptions, Goal, Level, MemberOptions, NavMap, Point, Shape};

use crate::levels::anywhere;
use crate::memory::measured;
use crate::report::Goal::{AtLeast, AtMost};
use crate::report::{Figure, size, time};
use crate::timing::{best_in_turns, timed};
use crate::{Bench, Outcome, peers};

pub const RADIUS: f64 = 0.5;
pub const SPEED: f64 = 1.5;
pub const FRAME: f64 = 1.0 / 60.0;

/// The floor for each member. Their discs cover a fifth of it.
const AREA_EACH: f64 = 4.0;
const PILLAR_SPACING: f64 = 20.0;

/// How far off each member's goal is: too far to arrive while the clock runs.
const TRIP: f64 = 40.0;

/// The steps in which the members get up to speed and among each other.
const WARM_UP: usize = 180;
const ROUNDS: usize = 12;
const STEPS_A_ROUND: usize = 15;

/// A square with pillars, and members who cross it in all directions.
struct Plaza {
    map: NavMap,
    crowd: Crowd,
}

impl Plaza {
    fn map(count: usize) -> Outcome<NavMap> {
        let side = (count as f64 * AREA_EACH).sqrt();
        let places =
            || (0..(side / PILLAR_SPACING) as u32).map(|at| (f64::from(at) + 0.5) * PILLAR_SPACING);
        let pillars = places().flat_map(|x| {
            places().map(move |y| Shape::rectangle([x - 1.0, y - 1.0], [x + 1.0, y + 1.0]))
        });
        let floor = Level::new().floor(Shape::rectangle([0.0, 0.0], [side, side]));
        Ok(NavMap::bake(&pillars.fold(floor, Level::obstacle))?)
    }

    fn warm(map: NavMap, count: usize) -> Outcome<Self> {
        let (mut crowd, mut rng) = (Crowd::new(), fastrand::Rng::with_seed(1));
        let (across, inner) = ((count as f64).sqrt().ceil() as usize, map.bounds().grown(-1.0));
        let mut cells: Vec<usize> = (0..count).collect();
        rng.shuffle(&mut cells);
        for cell in cells {
            let within = Point::new(rng.f64(), rng.f64()) * 0.5;
            let cell = Point::new((cell % across) as f64, (cell / across) as f64) + within;
            let from = inner.min + cell * (inner.size().x / across as f64);
            let mut goals = std::iter::repeat_with(|| {
                from + Point::from_angle(rng.f64() * std::f64::consts::TAU) * TRIP
            });
            let to = goals.find(|&to| map.clearance(to) > RADIUS).expect("the tries never end");
            crowd.add(&map, from, &MemberOptions::new(RADIUS, SPEED), to)?;
        }
        let mut plaza = Self { map, crowd };
        plaza.play(WARM_UP);
        Ok(plaza)
    }

    /// The mean time of a step.
    fn play(&mut self, steps: usize) -> f64 {
        let step = |_| self.crowd.step(&self.map, FRAME).expect("a frame is within the limits");
        timed(|| (0..steps).for_each(step)).1 / steps as f64
    }

    /// The time of a step so long that every member decides anew in it.
    fn deciding_every_step(&self) -> f64 {
        let mut crowd = self.crowd.clone();
        let mut step = || timed(|| crowd.step(&self.map, 0.05)).1;
        best_in_turns(STEPS_A_ROUND, [&mut step])[0]
    }

    /// The bytes that a crowd of `count` holds without its routes: the members only stand.
    fn bytes_without_routes(map: &NavMap, count: usize) -> Outcome<f64> {
        let (crowd, usage) = measured(|| -> Outcome<Crowd> {
            let (mut crowd, mut rng) = (Crowd::new(), fastrand::Rng::with_seed(1));
            for _ in 0..count {
                crowd.add(
                    map,
                    anywhere(map.bounds(), &mut rng),
                    &MemberOptions::new(RADIUS, SPEED),
                    Goal::Stay,
                )?;
            }
            (0..3).try_for_each(|_| crowd.step(map, FRAME))?;
            Ok(crowd)
        });
        crowd.map(|_| usage.kept)
    }
}

pub fn steps(bench: &mut Bench) -> Outcome {
    let mut one = Plaza::warm(Plaza::map(10_000)?, 10_000)?;
    let mut two = Plaza { map: one.map.clone(), crowd: one.crowd.clone() };
    two.crowd.set_threads(2);
    let mut large = Plaza::warm(Plaza::map(100_000)?, 100_000)?;
    let bytes = Plaza::bytes_without_routes(&large.map, 100_000)?;

    // All play the same stretch of time, and the peer is handed the state that ours is in.
    let mut totals = [0.0; 3];
    let mut peer_total = Some(0.0);
    for _ in 0..ROUNDS {
        let peer = peers::avoidance_time(&one.crowd, &CrowdOptions::default());
        peer_total = peer_total.zip(peer).map(|(total, time)| total + time);
        for (total, plaza) in totals.iter_mut().zip([&mut one, &mut two, &mut large]) {
            let [best] = best_in_turns(STEPS_A_ROUND / 3, [&mut || plaza.play(3)]);
            *total += best;
        }
    }
    let [one_time, two_time, large_time] = totals.map(|total| total / ROUNDS as f64);
    let peer_time = peer_total.map(|total| total / ROUNDS as f64);
    let every_step = one.deciding_every_step();
    let allocations = measured(|| one.play(300)).1.allocations;

    let row = |what: &str, seconds: f64| vec![what.to_owned(), time(seconds)];
    let mut rows = vec![
        row("10,000 members", one_time),
        row("10,000 members, steps of 1/20 s", every_step),
        row("10,000 members, two threads", two_time),
        row("100,000 members", large_time),
    ];
    rows.extend(peer_time.map(|seconds| row("dodgy_2d, 10,000, avoidance alone", seconds)));
    let report = &mut bench.report;
    report.table("crowd", &["Crowd", "A step"], &rows);
    report.target(
        "A crowd's step over dodgy_2d's avoidance",
        AtMost(0.5, "×"),
        peer_time.map(|peer| Figure::time_ratio(one_time, peer)),
    );
    report.target(
        "A crowd's step, one thread over two",
        AtLeast(1.7, "×"),
        Figure::time_ratio(one_time, two_time),
    );
    report.target(
        "A crowd's step, 100,000 over 10,000",
        AtMost(12.0, "×"),
        Figure::time_ratio(large_time, one_time),
    );
    report.target(
        "Bytes for each member beside its route",
        AtMost(1024.0, ""),
        Figure::new(bytes / 100_000.0, format!("{} for 100,000", size(bytes))),
    );
    report.target(
        "Allocations of a warm crowd",
        AtMost(0.0, ""),
        Figure::new(allocations as f64, "300 steps"),
    );
    Ok(())
}

/// A thousand agents from all over each level, to one goal.
pub fn shared_search(bench: &mut Bench) -> Outcome {
    const AGENTS: usize = 1000;
    const RADIUS: f64 = 0.4;
    let (mut rows, mut figures) = (Vec::new(), Vec::new());
    for scene in bench.scenes()? {
        let (map, mut rng) = (NavMap::bake(&scene.level)?, fastrand::Rng::with_seed(1));
        let queries = scene.open_queries(&map, RADIUS);
        let [_, goal] = *queries.last().ok_or("the level has no open query")?;
        let places = std::iter::repeat_with(|| anywhere(map.bounds(), &mut rng));
        let starts: Vec<Point> =
            places.filter(|&start| map.connects(start, goal, RADIUS)).take(AGENTS).collect();
        let shared = timed(|| map.paths_to(&starts, goal, RADIUS)).1;
        let each =
            timed(|| starts.iter().map(|&start| map.path(start, goal, RADIUS)).collect::<Vec<_>>())
                .1;
        rows.push(vec![scene.source.name.to_owned(), time(each), time(shared)]);
        figures.push(Figure::time_ratio(each, shared).on(scene.source.name));
    }
    bench.report.table("sharing", &["1,000 agents, one goal", "A query each", "One search"], &rows);
    bench.report.target_for_each(
        "A query each over one shared search",
        AtLeast(10.0, "×"),
        figures,
    );
    Ok(())
}

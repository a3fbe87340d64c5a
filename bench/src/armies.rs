//! Armies on Aurora, beside DetourCrowd: how long their steps take, and how soon they are there.

use std::collections::VecDeque;

use cpu_time::ThreadTime;
use navcircle::{Crowd, Goal, Grid, MemberOptions, NavMap, ObstacleId, Order, Point, Shape};

use crate::levels::{AURORA, Scene};
use crate::memory::measured;
use crate::report::Goal::AtMost;
use crate::report::{Figure, time};
use crate::timing::mean;
use crate::{Bench, Outcome, peers};

pub const FRAME: f64 = 1.0 / 60.0;
pub const SPEED: f64 = 12.0;
const RADII: [f64; 10] = [1.0, 1.4, 1.0, 1.0, 1.4, 1.0, 2.0, 1.0, 1.4, 1.0];

/// The seconds for which the 2,000 are timed, and the most for which an army is waited for.
const BATTLE: usize = 20;
const PATIENCE: usize = 150;

/// The share of the units that has to be there.
const NEARLY_ALL: f64 = 0.98;

/// How many buildings stand at a time, and their side.
const BUILDINGS: usize = 3;
const BUILDING: f64 = 8.0;

#[derive(Clone, Copy)]
pub struct Unit {
    pub from: Point,
    pub to: Point,
    pub radius: f64,
}

/// A crowd of either library.
pub trait Mover {
    /// What the game does before a step, which is not timed.
    fn edit(&mut self, _step: usize) {}
    fn step(&mut self);
    /// In the order of the units.
    fn positions(&self) -> Vec<Point>;
}

struct Ours {
    map: NavMap,
    crowd: Crowd,
    /// Those that stand, if the game builds.
    buildings: Option<VecDeque<ObstacleId>>,
}

impl Ours {
    /// Units in a row with one goal get one order.
    fn new(map: &NavMap, units: &[Unit], builds: bool) -> Outcome<Self> {
        let mut crowd = Crowd::new();
        for squad in units.chunk_by(|a, b| a.to == b.to) {
            let add = |unit: &Unit| {
                crowd.add(map, unit.from, &MemberOptions::new(unit.radius, SPEED), Goal::Stay)
            };
            let ids = squad.iter().map(add).collect::<Result<Vec<_>, _>>()?;
            crowd.order(&ids, &Order::new(squad[0].to))?;
        }
        Ok(Self { map: map.clone(), crowd, buildings: builds.then(VecDeque::new) })
    }
}

impl Mover for Ours {
    /// Each second, a building goes up in the way of another squad, and the oldest comes down.
    fn edit(&mut self, step: usize) {
        let Some(buildings) = self.buildings.as_mut().filter(|_| step % 60 == 30) else { return };
        let unit =
            self.crowd.members().nth(step / 60 * 100 % self.crowd.len()).expect("it is in range");
        let (site, half) =
            (unit.position() + unit.heading() * 30.0, Point::new(0.5, 0.5) * BUILDING);
        buildings.extend(self.map.add_obstacle(Shape::rectangle(site - half, site + half)));
        if let Some(oldest) = (buildings.len() > BUILDINGS).then(|| buildings.pop_front()).flatten()
        {
            self.map.remove_obstacle(oldest).expect("it stands");
        }
    }

    fn step(&mut self) {
        self.crowd.step(&self.map, FRAME).expect("a frame is within the limits");
    }

    fn positions(&self) -> Vec<Point> {
        self.crowd.members().map(|member| member.position()).collect()
    }
}

/// Units of three sizes on the free places nearest to a point.
fn army(map: &NavMap, count: usize, middle: Point, to: Point) -> Vec<Unit> {
    let place =
        |cell: i32| middle + Point::new(f64::from(cell % 41 - 20), f64::from(cell / 41 - 20)) * 4.2;
    let lattice: Vec<Point> = (0..41 * 41).map(place).collect();
    let mut paths: Vec<_> = map.paths_to(&lattice, middle, 2.0).into_iter().flatten().collect();
    paths.sort_by(|a, b| a.length().total_cmp(&b.length()));
    let sizes = paths.iter().take(count).zip(RADII.into_iter().cycle());
    sizes.map(|(path, radius)| Unit { from: path.start(), to, radius }).collect()
}

#[derive(Default)]
struct Run {
    /// The thread's CPU time for each step.
    steps: Vec<f64>,
    /// The seconds after which nearly all were there.
    there_after: Option<usize>,
    /// The deepest overlap of two at the end of any second, as a share of the smaller radius.
    overlap: f64,
}

impl Run {
    /// Plays until nearly all are within a walk of `near` from their goals, or for `seconds`.
    fn of(mover: &mut dyn Mover, map: &NavMap, units: &[Unit], near: f64, seconds: usize) -> Self {
        let mut run = Self::default();
        run.there_after = (1..=seconds).find(|_| {
            for _ in 0..60 {
                mover.edit(run.steps.len());
                let start = ThreadTime::now();
                mover.step();
                run.steps.push(start.elapsed().as_secs_f64());
            }
            run.overlap = run.overlap.max(worst_overlap(&mover.positions(), units));
            let is_there = |(at, unit): &(Point, &Unit)| {
                at.distance(unit.to) < near
                    && map.path(*at, unit.to, 0.0).is_ok_and(|path| path.length() < near)
            };
            mover.positions().into_iter().zip(units).filter(is_there).count() as f64
                >= NEARLY_ALL * units.len() as f64
        });
        run
    }

    /// Over the first so many seconds, when both crowds are on their way.
    fn mean(&self, seconds: usize) -> f64 {
        mean(&self.steps[..self.steps.len().min(60 * seconds)])
    }

    fn worst(&self) -> f64 {
        self.steps.iter().copied().fold(0.0, f64::max)
    }

    fn row(&self, scene: &str, who: &str, is_waited_for: bool) -> Vec<String> {
        let there = match self.there_after {
            Some(seconds) => format!("{seconds} s"),
            None if is_waited_for => format!("over {} s", self.steps.len() / 60),
            None => String::new(),
        };
        vec![
            scene.to_owned(),
            who.to_owned(),
            time(self.mean(BATTLE)),
            time(self.worst()),
            there,
            format!("{:.0}%", 100.0 * self.overlap),
        ]
    }
}

fn worst_overlap(positions: &[Point], units: &[Unit]) -> f64 {
    let mut discs: Vec<(Point, f64)> =
        positions.iter().zip(units).map(|(&at, unit)| (at, unit.radius)).collect();
    discs.sort_by(|a, b| a.0.x.total_cmp(&b.0.x));
    let mut worst = 0.0_f64;
    for (index, &(at, radius)) in discs.iter().enumerate() {
        for &(other, size) in discs[index + 1..].iter().take_while(|other| other.0.x < at.x + 4.0) {
            worst = worst.max((radius + size - at.distance(other)) / radius.min(size));
        }
    }
    worst
}

/// A replay gives the same steps, so the least of each is free of the machine's own hiccups.
fn steady_run(map: &NavMap, units: &[Unit], builds: bool) -> Outcome<Run> {
    let play = || {
        Ours::new(map, units, builds).map(|mut ours| Run::of(&mut ours, map, units, 0.0, BATTLE))
    };
    let (first, second) = (play()?, play()?);
    let steps = first.steps.iter().zip(second.steps).map(|(a, b)| a.min(b)).collect();
    Ok(Run { steps, ..first })
}

pub fn run(bench: &mut Bench) -> Outcome {
    let scene = AURORA.open(&bench.folder)?;
    let map = NavMap::bake(&scene.level)?;
    let fitting =
        |point: [f64; 2], radius: f64| map.nearest_point(point, radius).ok_or("Aurora has changed");
    let (camp, [top, foot]) =
        (fitting([225.0, 190.0], 2.0)?, [[527.0, 333.0], [492.0, 406.0]].map(Point::from));
    let somewhere = |seed: u64| {
        let mut points = (1000 * seed..).filter_map(|seed| map.random_point(camp, 2.0, seed));
        points.find(|&point| map.clearance(point) > BUILDING).unwrap_or(camp)
    };
    let march = army(&map, 200, camp, fitting([830.0, 430.0], 10.0)?);
    let ramp = [army(&map, 150, top, foot), army(&map, 150, foot, top)].concat();
    let mut camps: Vec<Point> = Vec::new();
    for camp in (0..1000).map(somewhere) {
        if camps.len() < 20 && camps.iter().all(|other| other.distance(camp) > 100.0) {
            camps.push(camp);
        }
    }
    let squads: Vec<Unit> = (100..)
        .zip(camps)
        .flat_map(|(seed, camp)| army(&map, 100, camp, somewhere(seed)))
        .collect();
    if squads.len() != 2000 {
        return Err("Aurora has no room for the squads".into());
    }
    let mut scattered = squads.clone();
    (1000..).zip(&mut scattered[..1000]).for_each(|(seed, unit)| unit.to = somewhere(seed));

    let mut rows = Vec::new();
    race(bench, &mut rows, (&scene, &map), ("200 march", &march), 65.0)?;
    race(bench, &mut rows, (&scene, &map), ("150 a side swap", &ramp), 42.0)?;
    race(bench, &mut rows, (&scene, &map), ("2,000 in orders of 100", &squads), 65.0)?;
    let calm = steady_run(&map, &squads, false)?;
    let building = steady_run(&map, &squads, true)?;
    let apart = steady_run(&map, &scattered, false)?;
    for (name, run) in
        [("2,000, building", &building), ("2,000, half to goals of their own", &apart)]
    {
        rows.push(run.row(name, "navcircle", false));
        let figure = Figure::time_ratio(run.worst(), run.mean(BATTLE));
        bench.report.target(
            format!("{name}: the worst step over the mean"),
            AtMost(4.0, "×"),
            figure,
        );
    }
    let report = &mut bench.report;
    report.table(
        "armies",
        &["On Aurora", "Crowd", "Mean step", "Worst step", "There after", "Worst overlap"],
        &rows,
    );
    let figure = Figure::time_ratio(building.mean(BATTLE), calm.mean(BATTLE));
    report.target("The mean step with building, over without", AtMost(1.3, "×"), figure);
    let figure = Figure::size_ratio(bytes_in_maze(2000, 100)?, bytes_in_maze(200, 32)?);
    report.target(
        "Memory of ten times the members in ten times the maze",
        AtMost(15.0, "×"),
        figure,
    );
    Ok(())
}

fn race(
    bench: &mut Bench,
    rows: &mut Vec<Vec<String>>,
    (scene, map): (&Scene, &NavMap),
    (name, units): (&str, &[Unit]),
    near: f64,
) -> Outcome {
    let ours = Run::of(&mut Ours::new(map, units, false)?, map, units, near, PATIENCE);
    // Once ours are there and the peer's are not, it is clear who is sooner.
    let seconds = ours.there_after.map_or(PATIENCE, |ours| ours + 10);
    let peer = peers::crowd_of(scene, units)?
        .map(|mut peer| Run::of(&mut *peer, map, units, near, seconds));
    rows.push(ours.row(name, "navcircle", true));
    rows.extend(peer.as_ref().map(|peer| peer.row(name, "DetourCrowd", true)));
    let step = peer.as_ref().map(|peer| Figure::time_ratio(ours.mean(BATTLE), peer.mean(BATTLE)));
    bench.report.target(format!("{name}: a step over DetourCrowd's"), AtMost(1.0, "×"), step);
    let lead = peer.map(|peer| {
        let theirs = peer.there_after.unwrap_or(seconds + 1) as f64;
        let behind = if peer.there_after.is_some() { "" } else { "at least " };
        let ours = ours.there_after.map_or(f64::INFINITY, |seconds| seconds as f64);
        Figure::new(ours / theirs, format!("{ours} s ÷ {behind}{theirs} s"))
    });
    bench.report.target(
        format!("{name}: the time to get there over DetourCrowd's"),
        AtMost(1.0, "×"),
        lead,
    );
    Ok(())
}

/// What a crowd holds once each member has a route of its own, in a maze of `side` rooms a side.
fn bytes_in_maze(count: usize, side: usize) -> Outcome<f64> {
    let mut rng = fastrand::Rng::with_seed(1);
    // Each room opens either to the right or downward, which leaves one way between any two.
    let opens_right: Vec<bool> = (0..side * side).map(|_| rng.bool()).collect();
    let is_floor = |column: usize, row: usize| {
        let (x, y) = (column / 2, row / 2);
        let right = x + 1 < side && (y + 1 == side || opens_right[y * side + x]);
        [[true, right], [!right && y + 1 < side, false]][row % 2][column % 2]
    };
    let map = NavMap::bake(&Grid::from_fn(2 * side, 2 * side, is_floor)?.to_level())?;
    let mut room =
        || Point::new(2.0 * rng.usize(..side) as f64 + 0.5, 2.0 * rng.usize(..side) as f64 + 0.5);
    let (crowd, usage) = measured(|| -> Outcome<Crowd> {
        let mut crowd = Crowd::new();
        for _ in 0..count {
            crowd.add(&map, room(), &MemberOptions::new(0.15, 0.3), room())?;
        }
        (0..4 * count).try_for_each(|_| crowd.step(&map, 1e-3))?;
        Ok(crowd)
    });
    crowd.map(|_| usage.kept)
}

//! Runs a property over seeded levels, and reports each failure on as small a level as it can.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

use fastrand::Rng;
use navcircle::{Level, Point, Shape};

use crate::levels;

/// What was wrong, if anything.
pub type Verdict = Result<(), String>;

type Property = fn(&Level, &mut Rng) -> Verdict;

/// A level takes milliseconds, so one that takes this long hangs.
const PATIENCE: Duration = Duration::from_secs(120);

const MOST_FAILURES_SHOWN: usize = 3;

macro_rules! ensure {
    ($holds:expr, $($fault:tt)+) => {
        let holds: bool = $holds;
        if !holds {
            return Err(format!($($fault)+));
        }
    };
}

/// Tries `property` on `count` levels, unless the environment asks for others.
pub fn for_levels(count: u64, property: Property) {
    let first = setting("NAVCIRCLE_FIRST_SEED").unwrap_or(0);
    for_seeds(first..first + setting("NAVCIRCLE_SEEDS").unwrap_or(count), property);
}

pub fn for_seeds(seeds: impl Iterator<Item = u64> + Clone + Send + 'static, property: Property) {
    let (sender, verdicts) = channel();
    let mut work = seeds.clone();
    std::thread::spawn(move || {
        work.try_for_each(|seed| sender.send(attempt(property, &levels::generate(seed).1, seed)))
    });

    let mut failed = Vec::new();
    for seed in seeds {
        match verdicts.recv_timeout(PATIENCE) {
            Ok(Ok(())) => {}
            Ok(Err(fault)) => failed.push((seed, fault)),
            Err(RecvTimeoutError::Timeout) => {
                panic!("seed {seed} hangs on\n{}", json(&levels::generate(seed).1))
            }
            Err(RecvTimeoutError::Disconnected) => panic!("seed {seed} makes no level"),
        }
    }
    for (seed, fault) in failed.iter().take(MOST_FAILURES_SHOWN) {
        let (kind, level) = levels::generate(*seed);
        let (level, fault) = shrink(property, level, *seed, fault.clone());
        eprintln!("NAVCIRCLE_FIRST_SEED={seed} NAVCIRCLE_SEEDS=1 ({kind}), cut down to");
        eprintln!("{fault}\n{}\n", json(&level));
    }
    let seeds: Vec<u64> = failed.iter().map(|(seed, _)| *seed).take(40).collect();
    assert!(failed.is_empty(), "{} levels failed, first the seeds {seeds:?}", failed.len());
}

fn setting(name: &str) -> Option<u64> {
    let text = std::env::var(name).ok()?;
    Some(text.parse().unwrap_or_else(|_| panic!("{name} is {text:?}, not a whole number")))
}

fn attempt(property: Property, level: &Level, seed: u64) -> Verdict {
    catch_unwind(AssertUnwindSafe(|| property(level, &mut Rng::with_seed(!seed))))
        .unwrap_or_else(|_| Err("it panicked".into()))
}

/// Takes shapes and walls away for as long as the property still fails.
fn shrink(property: Property, mut level: Level, seed: u64, mut fault: String) -> (Level, String) {
    let parts = |level: &Level| level.floors.len() + level.obstacles.len() + level.walls.len();
    loop {
        let before = parts(&level);
        for part in (0..before).rev() {
            let smaller = without(&level, part);
            if let Err(new_fault) = attempt(property, &smaller, seed) {
                (level, fault) = (smaller, new_fault);
            }
        }
        if parts(&level) == before {
            return (level, fault);
        }
    }
}

fn without(level: &Level, part: usize) -> Level {
    let mut level = level.clone();
    let (floors, obstacles) = (level.floors.len(), level.obstacles.len());
    if part < floors {
        level.floors.remove(part);
    } else if part < floors + obstacles {
        level.obstacles.remove(part - floors);
    } else {
        level.walls.remove(part - floors - obstacles);
    }
    level
}

/// The level as a file that the `navcircle` program opens.
fn json(level: &Level) -> String {
    let line = |points: &[Point]| points.iter().map(|at| [at.x, at.y]).collect::<Vec<_>>();
    let lines = |lines: &[Vec<Point>]| lines.iter().map(|points| line(points)).collect::<Vec<_>>();
    let shape = |shape: &Shape| match shape.holes.as_slice() {
        [] => format!("{:?}", line(&shape.outer)),
        holes => format!(r#"{{"outer": {:?}, "holes": {:?}}}"#, line(&shape.outer), lines(holes)),
    };
    let shapes = |shapes: &[Shape]| shapes.iter().map(shape).collect::<Vec<_>>().join(", ");
    format!(
        r#"{{"floors": [{}], "obstacles": [{}], "walls": {:?}}}"#,
        shapes(&level.floors),
        shapes(&level.obstacles),
        lines(&level.walls)
    )
}

//! A chain's cost and memory as its trail grows old.

use navcircle::{Chain, Point};

use crate::memory::measured;
use crate::report::Figure;
use crate::report::Goal::AtMost;
use crate::timing::{best_in_turns, timed};
use crate::{Bench, Outcome};

const LINKS: usize = 20;
const YOUNG: u32 = 10_000;
const OLD: u32 = 2_000_000;
const TIMED_MOVES: u32 = 10_000;

/// "Does not grow", with room for the clock's noise.
const MOST_GROWTH: f64 = 1.2;

struct Snake {
    chain: Chain,
    moves: u32,
}

impl Snake {
    /// A snake that has made this many moves, and the bytes that it holds.
    fn aged(moves: u32) -> Outcome<(Self, f64)> {
        let (snake, usage) = measured(|| -> Outcome<Self> {
            let mut snake =
                Self { chain: Chain::new(Point::ZERO, [1.0, 0.0], [1.0; LINKS], 0.3)?, moves: 0 };
            snake.slither(moves);
            Ok(snake)
        });
        Ok((snake?, usage.kept))
    }

    /// The mean time of a move.
    fn slither(&mut self, moves: u32) -> f64 {
        let ((), seconds) = timed(|| {
            for step in self.moves..self.moves + moves {
                let x = f64::from(step) * 0.1;
                self.chain
                    .move_to([x, 2.0 * (x / 2.0).sin()])
                    .expect("the point is within the limits");
            }
        });
        self.moves += moves;
        seconds / f64::from(moves)
    }
}

pub fn run(bench: &mut Bench) -> Outcome {
    let ((mut young, young_bytes), (mut old, old_bytes)) = (Snake::aged(YOUNG)?, Snake::aged(OLD)?);
    let [young_time, old_time] =
        best_in_turns(5, [&mut || young.slither(TIMED_MOVES), &mut || old.slither(TIMED_MOVES)]);
    let allocations = measured(|| young.slither(TIMED_MOVES)).1.allocations;

    let report = &mut bench.report;
    report.target(
        "A chain's move, old over young",
        AtMost(MOST_GROWTH, "×"),
        Figure::time_ratio(old_time, young_time),
    );
    report.target(
        "A chain's memory, old over young",
        AtMost(1.0, "×"),
        Figure::size_ratio(old_bytes, young_bytes),
    );
    let allocations = Figure::new(allocations as f64, format!("{TIMED_MOVES} moves"));
    report.target("Allocations of a warm chain", AtMost(0.0, ""), allocations);
    Ok(())
}

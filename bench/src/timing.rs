//! Clocks and averages. Times are in seconds.

use std::hint::black_box;
use std::time::Instant;

/// What `work` returns, and how long it took.
pub fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let start = Instant::now();
    let result = black_box(work());
    (result, start.elapsed().as_secs_f64())
}

/// What `work` returns, and how long all threads together were busy with it.
pub fn cpu_timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let start = cpu_time::ProcessTime::now();
    let result = black_box(work());
    (result, start.elapsed().as_secs_f64())
}

/// The least time of each job when they take turns, so that a busy moment falls on all alike.
pub fn best_in_turns<const N: usize>(
    rounds: usize,
    mut jobs: [&mut dyn FnMut() -> f64; N],
) -> [f64; N] {
    let mut best = [f64::INFINITY; N];
    for _ in 0..rounds {
        for (job, best) in jobs.iter_mut().zip(&mut best) {
            *best = best.min(job());
        }
    }
    best
}

pub fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

pub fn geometric_mean(values: impl IntoIterator<Item = f64>) -> f64 {
    mean(&values.into_iter().map(f64::ln).collect::<Vec<_>>()).exp()
}

/// The least value that `percent` of all values do not exceed.
pub fn percentile(values: &[f64], percent: usize) -> f64 {
    let mut sorted = values.to_vec();
    sorted.sort_by(f64::total_cmp);
    sorted[(sorted.len() * percent).div_ceil(100).max(1) - 1]
}

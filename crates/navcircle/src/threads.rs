//! Spreading independent work over threads.

use std::sync::{LazyLock, Mutex};

/// The most threads that are started, whatever is asked for.
const MOST_THREADS: usize = 256;

/// Does each job once, on up to `threads` threads; 0 means one for each core. Each thread works
/// with one of `scratches`, which grows as needed. Where threads cannot be started, as in a
/// browser, the caller's does it all.
pub(crate) fn for_each<J: Send, S: Default + Send>(
    jobs: impl ExactSizeIterator<Item = J> + Send,
    threads: usize,
    scratches: &mut Vec<S>,
    work: impl Fn(&mut S, J) + Sync,
) {
    static CORES: LazyLock<usize> =
        LazyLock::new(|| std::thread::available_parallelism().map_or(1, usize::from));
    let threads =
        if threads == 0 { *CORES } else { threads }.min(jobs.len()).clamp(1, MOST_THREADS);
    scratches.resize_with(threads.max(scratches.len()), S::default);
    if cfg!(target_family = "wasm") {
        return jobs.for_each(|job| work(&mut scratches[0], job));
    }
    let jobs = Mutex::new(jobs);
    let next = || jobs.lock().ok()?.next();
    let worker = |scratch: &mut S| std::iter::from_fn(next).for_each(|job| work(scratch, job));
    let (own, others) = scratches[..threads].split_at_mut(1);
    std::thread::scope(|scope| {
        for scratch in others {
            if std::thread::Builder::new().spawn_scoped(scope, || worker(scratch)).is_err() {
                break;
            }
        }
        worker(&mut own[0]);
    });
}

/// The result for each item, in order, using every core.
pub(crate) fn map<T: Sync, S: Default + Send, R: Default + Send>(
    items: &[T],
    scratches: &mut Vec<S>,
    work: impl Fn(&mut S, &T) -> R + Sync,
) -> Vec<R> {
    let mut results: Vec<R> = items.iter().map(|_| R::default()).collect();
    for_each(items.iter().zip(&mut results), 0, scratches, |scratch, (item, result)| {
        *result = work(scratch, item)
    });
    results
}

//! Spreading independent work over threads.

use std::sync::Mutex;

/// The most threads that are started, whatever is asked for.
const MOST_THREADS: usize = 256;

/// Does each job once, on up to `threads` threads; 0 means one for each core. Where threads
/// cannot be started, as in a browser, the caller's does it all.
pub(crate) fn for_each<J: Send>(
    jobs: impl ExactSizeIterator<Item = J> + Send,
    threads: usize,
    work: impl Fn(J) + Sync,
) {
    let cores = || std::thread::available_parallelism().map_or(1, usize::from);
    let threads = if threads == 0 { cores() } else { threads }.min(jobs.len()).min(MOST_THREADS);
    let jobs = Mutex::new(jobs);
    let next = || jobs.lock().ok()?.next();
    let worker = || std::iter::from_fn(next).for_each(&work);
    std::thread::scope(|scope| {
        for _ in 1..threads {
            if std::thread::Builder::new().spawn_scoped(scope, worker).is_err() {
                break;
            }
        }
        worker();
    });
}

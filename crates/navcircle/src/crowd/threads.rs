//! Sharing a step among threads, where the `parallel` feature allows.

use crate::Member;
use crate::crowd::state::Presence;
use crate::crowd::steering::Scratch;

/// How many members a thread takes at a time.
#[cfg(feature = "parallel")]
const BATCH: usize = 128;

/// The threads that move a crowd. A clone shares them.
#[derive(Clone, Debug, Default)]
pub(super) struct Threads {
    #[cfg(feature = "parallel")]
    pool: Option<std::sync::Arc<rayon_core::ThreadPool>>,
}

#[cfg(not(feature = "parallel"))]
impl Threads {
    pub fn new(_count: usize) -> Self {
        Self {}
    }

    pub fn count(&self) -> usize {
        1
    }

    pub fn run(
        &self,
        members: &mut [Member],
        shown: &mut [Presence],
        scratches: &mut [Scratch],
        work: impl Fn(usize, &mut [Member], &mut [Presence], &mut Scratch) + Sync,
    ) {
        work(0, members, shown, &mut scratches[0]);
    }
}

#[cfg(feature = "parallel")]
impl Threads {
    /// `count` threads, up to four for each core, or one for each core if that is 0.
    pub fn new(count: usize) -> Self {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let count = if count == 0 { cores } else { count.min(4 * cores) };
        // The caller's thread is one of them. If no more can be started, it gives the same result.
        let start = || rayon_core::ThreadPoolBuilder::new().num_threads(count - 1).build().ok();
        Self { pool: (count > 1).then(start).flatten().map(std::sync::Arc::new) }
    }

    pub fn count(&self) -> usize {
        1 + self.pool.as_ref().map_or(0, |pool| pool.current_num_threads())
    }

    /// Calls `work` with batches of members, the index of the first, and a scratch for each thread.
    pub fn run(
        &self,
        members: &mut [Member],
        shown: &mut [Presence],
        scratches: &mut [Scratch],
        work: impl Fn(usize, &mut [Member], &mut [Presence], &mut Scratch) + Sync,
    ) {
        let (own, others) = scratches.split_at_mut(1);
        let Some(pool) = self.pool.as_ref().filter(|_| members.len() > BATCH) else {
            return work(0, members, shown, &mut own[0]);
        };
        let batches = std::sync::Mutex::new(
            members.chunks_mut(BATCH).zip(shown.chunks_mut(BATCH)).enumerate(),
        );
        let next = || batches.lock().ok()?.next();
        let drain = |scratch: &mut Scratch| {
            while let Some((number, (members, shown))) = next() {
                work(number * BATCH, members, shown, scratch);
            }
        };
        pool.in_place_scope(|scope| {
            others.iter_mut().for_each(|scratch| scope.spawn(|_| drain(scratch)));
            drain(&mut own[0]);
        });
    }
}

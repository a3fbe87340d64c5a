//! Long work that can be done in slices on one thread.
//!
//! Such work is an `async fn` that [spends](Pace::spend) steps as it goes, and pauses when its
//! slice has none left. The compiler then keeps its place, and no runtime is needed.

use std::pin::{Pin, pin};
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::task::{Context, Poll, Waker};

/// The steps that are left in this slice. None if the work is done in one go, on all cores.
#[derive(Clone, Default)]
pub(crate) struct Pace(Option<Arc<AtomicUsize>>);

impl Pace {
    pub fn is_sliced(&self) -> bool {
        self.0.is_some()
    }

    /// Counts work that has been done, in steps of some tens of nanoseconds.
    pub async fn spend(&self, steps: usize) {
        if let Some(left) = &self.0 {
            left.store(left.load(Relaxed).saturating_sub(steps), Relaxed);
            let has_steps = |_: &mut Context| match left.load(Relaxed) {
                0 => Poll::Pending,
                _ => Poll::Ready(()),
            };
            std::future::poll_fn(has_steps).await;
        }
    }
}

/// Does work whose pace is not sliced.
pub(crate) fn in_one_go<T>(work: impl Future<Output = T>) -> T {
    match pin!(work).poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(result) => result,
        Poll::Pending => unreachable!("only sliced work pauses"),
    }
}

/// Work that has been begun.
pub(crate) struct Sliced<T> {
    left: Arc<AtomicUsize>,
    work: Pin<Box<dyn Future<Output = T> + Send + Sync>>,
}

impl<T> Sliced<T> {
    pub fn new<F: Future<Output = T> + Send + Sync + 'static>(
        work: impl FnOnce(Pace) -> F,
    ) -> Self {
        let left = Arc::new(AtomicUsize::new(0));
        Self { work: Box::pin(work(Pace(Some(Arc::clone(&left))))), left }
    }

    /// Goes on for about this many steps. Not to be called again once it has given the result.
    pub fn advance(&mut self, steps: usize) -> Option<T> {
        self.left.store(steps.max(1), Relaxed);
        match self.work.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            Poll::Ready(result) => Some(result),
            Poll::Pending => None,
        }
    }
}

//! Counts the heap's use, but only on request, so that timed code does not pay for it.

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicIsize, AtomicUsize};

static COUNTING: AtomicBool = AtomicBool::new(false);
static KEPT: AtomicIsize = AtomicIsize::new(0);
static PEAK: AtomicIsize = AtomicIsize::new(0);
static ALLOCATIONS: AtomicUsize = AtomicUsize::new(0);

/// What some work did to the heap, on all threads.
pub struct Usage {
    /// The bytes that it took and did not give back.
    pub kept: f64,
    /// The most bytes that it held at once.
    pub peak: f64,
    pub allocations: usize,
}

/// What `work` returns, and what it did to the heap.
pub fn measured<T>(work: impl FnOnce() -> T) -> (T, Usage) {
    KEPT.store(0, Relaxed);
    PEAK.store(0, Relaxed);
    ALLOCATIONS.store(0, Relaxed);
    COUNTING.store(true, Relaxed);
    let result = std::hint::black_box(work());
    COUNTING.store(false, Relaxed);
    let [kept, peak] = [&KEPT, &PEAK].map(|bytes| bytes.load(Relaxed) as f64);
    (result, Usage { kept, peak, allocations: ALLOCATIONS.load(Relaxed) })
}

fn count(freed: usize, taken: usize) {
    if COUNTING.load(Relaxed) {
        let change = taken as isize - freed as isize;
        PEAK.fetch_max(KEPT.fetch_add(change, Relaxed) + change, Relaxed);
        ALLOCATIONS.fetch_add(usize::from(taken > 0), Relaxed);
    }
}

struct Counter;

#[global_allocator]
static COUNTER: Counter = Counter;

// SAFETY: every call goes on unchanged to the system's allocator.
unsafe impl GlobalAlloc for Counter {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count(0, layout.size());
        unsafe { System.alloc(layout) }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        count(0, layout.size());
        unsafe { System.alloc_zeroed(layout) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        count(layout.size(), size);
        unsafe { System.realloc(block, layout, size) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        count(layout.size(), 0);
        unsafe { System.dealloc(block, layout) }
    }
}

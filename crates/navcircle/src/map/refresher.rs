//! When a map in play is refreshed.

use std::sync::{Arc, Mutex};

use super::{NavMap, Refreshed};
use crate::pace::Sliced;

/// A map that changes at every update is refreshed all the same after this many.
const PATIENCE: u32 = 30;

/// The slice that stands in for a thread where there are none: about a millisecond.
const SPARE_STEPS: usize = 20_000;

/// Keeps a map that changes near full speed, without holding up the game.
///
/// A refresh begins once the map has stayed the same from one update to the next, or has kept
/// changing for 30. If the map has changed again when it ends, the next waits as long as it took,
/// so that a busy map is being refreshed half of the time at most.
///
/// ```
/// # use navcircle::{Level, NavMap, Refresher, Shape};
/// # let mut map = NavMap::bake(&Level::new().floor(Shape::rectangle([0.0, 0.0], [9.0, 9.0])))?;
/// let mut refresher = Refresher::in_slices(20_000);
/// map.prepare(0.5)?;
/// map.add_obstacle(Shape::rectangle([4.0, 4.0], [5.0, 5.0]))?;
/// for _frame in 0..5 {
///     refresher.update(&mut map);
/// }
/// assert!(map.is_fresh());
/// # Ok::<(), navcircle::Error>(())
/// ```
#[derive(Default)]
pub struct Refresher {
    /// For each update. None if it works on a thread.
    steps: Option<usize>,
    job: Option<Job>,
    /// The map's revision at the last update.
    seen: Option<u64>,
    /// The updates since the job began or, without one, since the map was fresh.
    waited: u32,
    /// The updates that are left before another job may begin.
    rest: u32,
}

enum Job {
    Sliced(Sliced<Refreshed>),
    Elsewhere(Arc<Mutex<Option<Refreshed>>>),
}

impl Refresher {
    /// One that works on a thread of its own or, where there are none, in slices.
    pub fn new() -> Self {
        Self::default()
    }

    /// One that works for about this many steps in each update, of some tens of nanoseconds each.
    /// The same calls then refresh a map at the same update on every machine.
    pub fn in_slices(steps: usize) -> Self {
        Self { steps: Some(steps), ..Self::default() }
    }

    /// Call it once a frame.
    pub fn update(&mut self, map: &mut NavMap) {
        let is_calm = self.seen.replace(map.revision()) == Some(map.revision());
        self.waited = if map.is_fresh() { 0 } else { self.waited.saturating_add(1) };
        self.rest = self.rest.saturating_sub(1);
        let is_due = self.rest == 0 && self.waited > if is_calm { 0 } else { PATIENCE };
        if self.job.is_none() && is_due {
            (self.job, self.waited) = (Some(self.begin(map)), 0);
        }
        let done = match &mut self.job {
            Some(Job::Sliced(work)) => work.advance(self.steps.unwrap_or(SPARE_STEPS)),
            Some(Job::Elsewhere(result)) => result.lock().ok().and_then(|mut result| result.take()),
            None => None,
        };
        if let Some(refreshed) = done {
            self.rest = if map.finish_refresh(refreshed) { 0 } else { self.waited };
            self.job = None;
        }
    }

    fn begin(&self, map: &NavMap) -> Job {
        let work = || {
            let refresh = map.start_refresh();
            Sliced::new(|pace| refresh.at(pace))
        };
        if self.steps.is_none() && !cfg!(target_family = "wasm") {
            let (mut work, result) = (work(), Arc::new(Mutex::new(None)));
            let shared = Arc::clone(&result);
            // In slices too: it then keeps to one core, and ends when nobody waits for it.
            let run = move || {
                let slices = std::iter::repeat_with(|| work.advance(SPARE_STEPS));
                let done = slices.take_while(|_| Arc::strong_count(&shared) > 1).flatten().next();
                shared.lock().map(|mut result| *result = done).is_ok()
            };
            if std::thread::Builder::new().name("navcircle refresh".into()).spawn(run).is_ok() {
                return Job::Elsewhere(result);
            }
        }
        Job::Sliced(work())
    }
}

impl std::fmt::Debug for Refresher {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Refresher").field("is_working", &self.job.is_some()).finish_non_exhaustive()
    }
}

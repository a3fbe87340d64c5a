//! What several threads may use at once.

use std::sync::{RwLock, RwLockReadGuard};

use pyo3::prelude::*;

pub const RETIRED: &str = "an earlier fault in navcircle has left this object unusable";

/// Questions run side by side, and changes in turn. Nobody holds the GIL while waiting for the
/// lock, or asks for the GIL while holding it. A map is locked after anything else.
pub struct Shared<T>(RwLock<T>);

impl<T: Send + Sync> Shared<T> {
    pub fn new(content: T) -> Self {
        Self(RwLock::new(content))
    }

    /// Looks at it without the GIL.
    pub fn read<R: Send>(&self, py: Python<'_>, look: impl FnOnce(&T) -> R + Send) -> R {
        py.detach(|| look(&self.lock()))
    }

    /// Changes it without the GIL.
    pub fn change<R: Send>(&self, py: Python<'_>, work: impl FnOnce(&mut T) -> R + Send) -> R {
        py.detach(|| work(&mut self.0.write().expect(RETIRED)))
    }

    /// For one who has let go of the GIL already.
    pub fn lock(&self) -> RwLockReadGuard<'_, T> {
        self.0.read().expect(RETIRED)
    }
}

//! The last few things that were made on demand.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// Up to `KEPT` values by their keys, the last used first. Threads share it.
#[derive(Debug)]
pub(crate) struct Recent<K, V, const KEPT: usize>(Mutex<Vec<(K, Arc<V>)>>);

impl<K, V, const KEPT: usize> Default for Recent<K, V, KEPT> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<K: Clone + PartialEq, V, const KEPT: usize> Clone for Recent<K, V, KEPT> {
    fn clone(&self) -> Self {
        Self(Mutex::new(self.lock().clone()))
    }
}

impl<K: PartialEq, V, const KEPT: usize> Recent<K, V, KEPT> {
    fn lock(&self) -> MutexGuard<'_, Vec<(K, Arc<V>)>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn get(&self, key: &K) -> Option<Arc<V>> {
        let mut kept = self.lock();
        let index = kept.iter().position(|entry| entry.0 == *key)?;
        kept[..=index].rotate_right(1);
        Some(Arc::clone(&kept[0].1))
    }

    /// Two threads may both make it, but neither keeps the other waiting.
    pub fn get_or_make(&self, key: K, make: impl FnOnce() -> V) -> Arc<V> {
        self.get(&key).unwrap_or_else(|| {
            let (value, mut kept) = (Arc::new(make()), self.lock());
            kept.retain(|entry| entry.0 != key);
            kept.truncate(KEPT - 1);
            kept.insert(0, (key, Arc::clone(&value)));
            value
        })
    }

    pub fn retain(&mut self, keeps: impl Fn(&K) -> bool) {
        self.lock().retain(|entry| keeps(&entry.0));
    }

    pub fn change_each(&mut self, mut change: impl FnMut(&mut V))
    where
        V: Clone,
    {
        self.lock().iter_mut().for_each(|entry| change(Arc::make_mut(&mut entry.1)));
    }

    pub fn sum(&self, measure: impl Fn(&V) -> usize) -> usize {
        self.lock().iter().map(|entry| measure(&entry.1)).sum()
    }
}

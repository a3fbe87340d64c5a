//! Doors, and the map as the holder of some keys sees it.
//!
//! The map itself has every shut door as an obstacle. For an agent whose keys open some of them,
//! it keeps a copy with those taken out by local repairs, so its paths are just as exact.

use std::ops::Deref;
use std::sync::{Arc, Mutex, PoisonError};

use super::{Layer, NavMap};
use crate::{Door, Error};

/// How many sets of keys have their copies kept.
const KEPT: usize = 16;

/// The copies by their keys, the last used first.
#[derive(Debug, Default)]
pub(super) struct KeyedLayers(Mutex<Vec<(u64, Arc<Layer>)>>);

impl KeyedLayers {
    fn lock(&self) -> std::sync::MutexGuard<'_, Vec<(u64, Arc<Layer>)>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn memory(&self) -> usize {
        self.lock().iter().map(|(_, layer)| layer.memory()).sum()
    }
}

impl Clone for KeyedLayers {
    fn clone(&self) -> Self {
        Self(Mutex::new(self.lock().clone()))
    }
}

/// The map's own layer, or a copy for some keys.
pub(super) struct View<'a> {
    own: &'a Layer,
    keyed: Option<Arc<Layer>>,
}

impl Deref for View<'_> {
    type Target = Layer;

    #[inline]
    fn deref(&self) -> &Layer {
        self.keyed.as_deref().unwrap_or(self.own)
    }
}

impl NavMap {
    /// The level's doors, in its order, as they stand now.
    pub fn doors(&self) -> &[Door] {
        &self.doors
    }

    /// Opens or shuts a door for everyone. That is a change like [`add_obstacle`](Self::add_obstacle).
    ///
    /// # Errors
    ///
    /// If there is no such door, or shutting it would leave no floor.
    pub fn set_door_open(&mut self, door: usize, open: bool) -> Result<(), Error> {
        let missing = || {
            Error::invalid(
                format_args!("door {door}"),
                format_args!("the map has {} doors", self.doors.len()),
            )
        };
        let Door { obstacle, open: was_open, .. } =
            self.doors.get(door).ok_or_else(missing)?.clone();
        if open != was_open {
            self.fill(door as u32, (!open).then_some(&obstacle))?;
            self.doors[door].open = open;
        }
        Ok(())
    }

    #[inline]
    pub(super) fn layer_for(&self, keys: u64) -> View<'_> {
        View { own: &self.layer, keyed: self.keyed_layer(keys) }
    }

    /// Those of `keys` that open a shut door.
    #[inline]
    pub(super) fn useful_keys(&self, keys: u64) -> u64 {
        let shut = self.doors.iter().take_while(|_| keys != 0).filter(|door| !door.open);
        shut.fold(0, |useful, door| useful | (door.keys & keys))
    }

    /// None if the keys open nothing.
    pub(super) fn keyed_layer(&self, keys: u64) -> Option<Arc<Layer>> {
        let keys = Some(self.useful_keys(keys)).filter(|&keys| keys != 0)?;
        let mut kept = self.keyed.lock();
        let entry = match kept.iter().position(|entry| entry.0 == keys) {
            Some(index) => kept.remove(index),
            None => (keys, Arc::new(self.unlock(keys))),
        };
        kept.truncate(KEPT - 1);
        kept.insert(0, entry);
        Some(Arc::clone(&kept[0].1))
    }

    fn unlock(&self, keys: u64) -> Layer {
        let mut layer = self.layer.clone();
        for (slot, _) in
            (0..).zip(&self.doors).filter(|(_, door)| !door.open && door.keys & keys != 0)
        {
            // Should a repair and its fallback both fail, the door stays shut: the safe side.
            layer.fill(slot, None).ok();
        }
        if self.layer.has_caches() {
            layer.build_caches();
        }
        layer
    }
}

//! Doors, and the map as the holder of some keys sees it.
//!
//! The map itself has every shut door as an obstacle. For an agent whose keys open some of them,
//! it keeps a fork with those taken out by local repairs, so its paths are just as exact.

use std::ops::Deref;
use std::sync::Arc;

use super::editing::{Wish, door_slot};
use super::{Access, Layer, NavMap};
use crate::limits::MAX_DOORS;
use crate::saved::Saved;
use crate::scene::Edit;
use crate::storage::Recent;
use crate::terrain::KindSet;
use crate::{Door, Error};

/// The forks, by their keys and the kinds of terrain that are walls in them.
pub(super) type KeyedLayers = Recent<(u64, KindSet), Layer, 256>;

/// The map's own layer, or a fork for some keys.
pub(super) struct View<'a> {
    own: &'a Arc<Layer>,
    keyed: Option<Arc<Layer>>,
}

impl View<'_> {
    /// The layer as it is now, whatever becomes of the map.
    pub fn kept(&self) -> Arc<Layer> {
        Arc::clone(self.keyed.as_ref().unwrap_or(self.own))
    }
}

impl Deref for View<'_> {
    type Target = Layer;

    #[inline]
    fn deref(&self) -> &Layer {
        self.keyed.as_deref().unwrap_or(self.own)
    }
}

impl NavMap {
    /// The level's doors in its order, and then those that were added, as they stand now.
    pub fn doors(&self) -> &[Door] {
        &self.doors
    }

    /// Opens or shuts a door for everyone. That is a change like [`add_obstacle`](Self::add_obstacle).
    ///
    /// # Errors
    ///
    /// If there is no such door, or shutting it would leave no floor.
    pub fn set_door_open(&mut self, door: usize, open: bool) -> Result<(), Error> {
        Error::unless_among(door, self.doors.len(), "door")?;
        if open != self.doors[door].open {
            let shut = (!open).then(|| self.doors[door].obstacle.clone());
            self.apply(self.doors[door].storey, Wish::Slot(door_slot(door), shut.as_ref()))?;
            self.doors[door].open = open;
        }
        Ok(())
    }

    /// Adds a door, and returns its index in [`doors`](Self::doors).
    ///
    /// # Errors
    ///
    /// As for [`add_obstacle`](Self::add_obstacle), and if the map has [`MAX_DOORS`] already.
    pub fn add_door(&mut self, door: Door) -> Result<usize, Error> {
        let index = self.doors.len();
        door.obstacle.check("the door")?;
        self.checked_storey(door.storey)?;
        if index == MAX_DOORS {
            return Err(Error::TooLarge { what: "doors", limit: MAX_DOORS });
        }
        if !door.open {
            self.apply(door.storey, Wish::Slot(door_slot(index), Some(&door.obstacle)))?;
        }
        self.doors.push(door);
        self.record_door(index, true);
        Ok(index)
    }

    /// Takes a door away. Those after it move up by one, as in a `Vec`.
    ///
    /// # Errors
    ///
    /// If there is no such door.
    pub fn remove_door(&mut self, door: usize) -> Result<Door, Error> {
        Error::unless_among(door, self.doors.len(), "door")?;
        if !self.doors[door].open {
            self.apply(self.doors[door].storey, Wish::Slot(door_slot(door), None))?;
        }
        self.record_door(door, false);
        for later in door + 1..self.doors.len() {
            self.layer_mut().move_slot(door_slot(later), door_slot(later - 1));
        }
        (self.keyed, self.opaque) = Default::default();
        Ok(self.doors.remove(door))
    }

    /// Notes that the list of doors is another, which by itself blocks and opens nothing.
    fn record_door(&mut self, index: usize, is_added: bool) {
        let (door, mut given) = (&self.doors[index], vec![u8::from(is_added)]);
        index.save(&mut given);
        door.save(&mut given);
        (door.storey > 0).then(|| door.storey.save(&mut given));
        self.record(&given, [], |_| false);
    }

    #[inline]
    pub(super) fn layer_for(&self, access: impl Into<Access>) -> View<'_> {
        let access = access.into();
        let key = Some(self.fork_key(access)).filter(|&key| key != (0, 0));
        let keyed = key.map(|key| self.keyed.get_or_make(key, || self.fork(access)));
        View { own: &self.layer, keyed }
    }

    /// Agents with the same one have the same walls round them.
    #[inline]
    pub(super) fn fork_key(&self, Access { keys, costs }: Access) -> (u64, KindSet) {
        (self.useful_keys(keys), costs.barred_on(&self.terrain))
    }

    /// Those of `keys` that open a shut door.
    #[inline]
    pub(super) fn useful_keys(&self, keys: u64) -> u64 {
        let shut = self.doors.iter().take_while(|_| keys != 0).filter(|door| !door.open);
        shut.fold(0, |useful, door| useful | (door.keys & keys))
    }

    fn fork(&self, access: Access) -> Layer {
        let (keys, barred) = self.fork_key(access);
        let is_prepared =
            |radius| self.entries_with(access).any(|it| it.radius_on(self.frame) == radius);
        let mut layer = self.layer.fork(is_prepared);
        let doors = self.doors.iter().enumerate();
        for (index, _) in doors.filter(|(_, door)| !door.open && door.keys & keys != 0) {
            // Should a repair and its fallback both fail, the door stays shut: the safe side.
            layer.edit(&Edit::Slot(door_slot(index), None)).ok();
        }
        if barred != 0 {
            self.bar(&mut layer, barred);
        }
        layer
    }
}

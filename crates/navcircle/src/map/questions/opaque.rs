//! The walls that block sight: all but those of see-through obstacles.

use std::sync::{Arc, OnceLock};

use crate::Obstacle;
use crate::frame::Frame;
use crate::geometry::Storey;
use crate::map::editing::{Wish, door_slot, obstacle_slot};
use crate::map::{Layer, NavMap};
use crate::scene::Edit;

/// A fork of the map's layer without its see-through obstacles, or None if it has none. It is made
/// when something first looks, and follows the changes from then on.
#[derive(Clone, Debug, Default)]
pub(in crate::map) struct Opaque(OnceLock<Option<Arc<Layer>>>);

impl Opaque {
    /// Catches up with a change that the map has made on its own grid.
    pub fn follow(&mut self, wish: Wish, storey: Storey, frame: Frame) {
        let unseen = match wish {
            Wish::Slot(slot, Some(Obstacle::SeeThrough(_))) => Some(Wish::Slot(slot, None)),
            _ => None,
        };
        let is_current = match self.0.get_mut() {
            Some(Some(fork)) => {
                Arc::make_mut(fork).edit(&unseen.unwrap_or(wish).on(storey, frame)).is_ok()
            }
            _ => unseen.is_none(),
        };
        if !is_current {
            *self = Self::default();
        }
    }

    pub fn memory_beyond(&self, original: &Layer) -> usize {
        self.0.get().into_iter().flatten().map(|fork| fork.memory_beyond(original)).sum()
    }
}

impl NavMap {
    pub(in crate::map) fn opaque_layer(&self) -> &Layer {
        self.opaque.0.get_or_init(|| self.fork_for_sight()).as_ref().unwrap_or(&self.layer)
    }

    /// Whether something blocks walking and not sight.
    pub(crate) fn has_see_through(&self) -> bool {
        !std::ptr::eq(self.opaque_layer(), &*self.layer)
    }

    fn fork_for_sight(&self) -> Option<Arc<Layer>> {
        let shut = self.doors.iter().enumerate().filter(|(_, door)| !door.open);
        let shut = shut.map(|(index, door)| (door_slot(index), &door.obstacle));
        let added = self.handles.iter().map(|(id, obstacle)| (obstacle_slot(id.place()), obstacle));
        let mut fork = None;
        for (slot, _) in shut.chain(added).filter(|it| matches!(it.1, Obstacle::SeeThrough(_))) {
            let fork = fork.get_or_insert_with(|| self.layer.fork(|_| false));
            // Should a repair and its fallback both fail, the obstacle goes on blocking sight.
            fork.edit(&Edit::Slot(slot, None)).ok();
        }
        fork.map(Arc::new)
    }
}

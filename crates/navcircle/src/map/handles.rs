//! The obstacles that have been added, as they were given, and the ids that name them.

use std::collections::BTreeSet;

use crate::saved::{Saved, saved_fields};
use crate::{Error, Obstacle};

/// Names an obstacle that was added to a map. It stays valid in clones and saved copies of the
/// map. It is stale once its obstacle has been removed, and on a map with another level or history.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ObstacleId {
    place: u32,
    /// From the revision at which it was added.
    stamp: u32,
}

impl ObstacleId {
    /// As one number, for a game's own saved state.
    pub fn to_bits(self) -> u64 {
        u64::from(self.stamp) << 32 | u64::from(self.place)
    }

    /// The reverse of [`to_bits`](Self::to_bits).
    pub fn from_bits(bits: u64) -> Self {
        Self { place: bits as u32, stamp: (bits >> 32) as u32 }
    }

    pub(super) fn place(self) -> u32 {
        self.place
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Handles {
    places: Vec<Place>,
    /// The empty places.
    free: BTreeSet<u32>,
}

#[derive(Clone, Debug, Default)]
struct Place {
    stamp: u32,
    obstacle: Option<Obstacle>,
    storey: usize,
}

saved_fields!(Place { stamp, obstacle; storey });

impl Saved for Handles {
    fn save(&self, bytes: &mut Vec<u8>) {
        self.places.save(bytes);
    }

    fn load(bytes: &mut &[u8]) -> Option<Self> {
        let places: Vec<Place> = Saved::load(bytes)?;
        let free = (0..).zip(&places).filter(|(_, place)| place.obstacle.is_none());
        Some(Self { free: free.map(|(index, _)| index).collect(), places })
    }
}

impl Handles {
    pub fn iter(&self) -> impl Iterator<Item = (ObstacleId, &Obstacle)> {
        (0..).zip(&self.places).filter_map(|(place, Place { stamp, obstacle, .. })| {
            Some((ObstacleId { place, stamp: *stamp }, obstacle.as_ref()?))
        })
    }

    pub fn has(&self, id: ObstacleId) -> bool {
        self.places
            .get(id.place as usize)
            .is_some_and(|it| it.stamp == id.stamp && it.obstacle.is_some())
    }

    /// For an id that is not stale.
    pub fn storey(&self, id: ObstacleId) -> usize {
        self.places[id.place as usize].storey
    }

    /// That of each place, as they are saved.
    pub fn storeys(&self) -> impl ExactSizeIterator<Item = usize> {
        self.places.iter().map(|place| place.storey)
    }

    pub fn set_storeys(&mut self, storeys: &[usize]) {
        self.places.iter_mut().zip(storeys).for_each(|(place, &storey)| place.storey = storey);
    }

    /// The place that the next obstacle gets.
    pub fn first_free(&self) -> u32 {
        self.free.first().copied().unwrap_or(self.places.len() as u32)
    }

    pub fn add(&mut self, obstacle: Obstacle, storey: usize, revision: u64) -> ObstacleId {
        let id = ObstacleId { place: self.first_free(), stamp: revision as u32 };
        if !self.free.remove(&id.place) {
            self.places.push(Place::default());
        }
        self.places[id.place as usize] =
            Place { stamp: id.stamp, obstacle: Some(obstacle), storey };
        id
    }

    pub fn get_mut(&mut self, id: ObstacleId) -> Result<&mut Obstacle, Error> {
        let place = self.places.get_mut(id.place as usize).filter(|place| place.stamp == id.stamp);
        place.and_then(|place| place.obstacle.as_mut()).ok_or(Error::StaleHandle)
    }

    /// For an id that [`Handles::get_mut`] accepts.
    pub fn remove(&mut self, id: ObstacleId) -> Result<Obstacle, Error> {
        self.free.insert(id.place);
        self.places[id.place as usize].obstacle.take().ok_or(Error::StaleHandle)
    }
}

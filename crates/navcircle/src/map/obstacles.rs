//! Obstacles that come, move and go on a baked map.

use super::{Agent, Layer, NavMap};
use crate::random::digest;
use crate::saved::{Saved, saved_fields};
use crate::scene::{Change, Placed};
use crate::{Error, Obstacle, Point};

/// Names an obstacle that was added to a map. It stays valid in clones and saved copies of the
/// map, and is never used again after its obstacle has been removed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ObstacleId {
    place: u32,
    generation: u32,
}

impl ObstacleId {
    /// As one number, for a game's own saved state.
    pub fn to_bits(self) -> u64 {
        u64::from(self.generation) << 32 | u64::from(self.place)
    }

    /// The reverse of [`to_bits`](Self::to_bits).
    pub fn from_bits(bits: u64) -> Self {
        Self { place: bits as u32, generation: (bits >> 32) as u32 }
    }
}

/// The added obstacles, as they were given.
#[derive(Clone, Debug, Default)]
pub(super) struct Shelf {
    places: Vec<Place>,
    /// The empty places.
    free: std::collections::BTreeSet<u32>,
}

#[derive(Clone, Debug, Default)]
struct Place {
    generation: u32,
    obstacle: Option<Obstacle>,
}

saved_fields!(Place { generation, obstacle });

impl Saved for Shelf {
    fn save(&self, bytes: &mut Vec<u8>) {
        self.places.save(bytes);
    }

    fn load(bytes: &mut &[u8]) -> Option<Self> {
        let places: Vec<Place> = Saved::load(bytes)?;
        let free = (0..).zip(&places).filter(|(_, place)| place.obstacle.is_none());
        Some(Self { free: free.map(|(index, _)| index).collect(), places })
    }
}

impl Shelf {
    pub fn slots(&self) -> impl Iterator<Item = Option<&Obstacle>> {
        self.places.iter().map(|place| place.obstacle.as_ref())
    }

    fn first_free(&self) -> u32 {
        self.free.first().copied().unwrap_or(self.places.len() as u32)
    }

    fn check(&self, id: ObstacleId) -> Result<(), Error> {
        let place = self.places.get(id.place as usize);
        let is_there = place
            .is_some_and(|place| place.generation == id.generation && place.obstacle.is_some());
        if is_there { Ok(()) } else { Err(Error::StaleHandle) }
    }
}

impl NavMap {
    /// Puts an obstacle on the map, and repairs the circles that it touches. It may overlap the
    /// walls and other obstacles. Answers stay exact, and are slower until the map is
    /// [refreshed](Self::refresh).
    ///
    /// ```
    /// # use navcircle::{Level, NavMap, Shape};
    /// # let level = Level::new().floor(Shape::rectangle([0.0, 0.0], [20.0, 10.0]));
    /// let mut map = NavMap::bake(&level)?;
    /// let tower = map.add_obstacle(Shape::rectangle([9.0, 0.0], [11.0, 9.0]))?;
    /// assert!(!map.connects([2.0, 5.0], [18.0, 5.0], 0.6));
    /// map.remove_obstacle(tower)?;
    /// assert!(map.connects([2.0, 5.0], [18.0, 5.0], 0.6));
    /// # Ok::<(), navcircle::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the obstacle is not valid, or would leave no floor. The map is then as it was.
    pub fn add_obstacle(&mut self, obstacle: impl Into<Obstacle>) -> Result<ObstacleId, Error> {
        let (obstacle, place) = (obstacle.into(), self.shelf.first_free());
        self.fill(self.slot(place), Some(&obstacle))?;
        if !self.shelf.free.remove(&place) {
            self.shelf.places.push(Place::default());
        }
        let entry = &mut self.shelf.places[place as usize];
        entry.obstacle = Some(obstacle);
        Ok(ObstacleId { place, generation: entry.generation })
    }

    /// Moves or reshapes an obstacle.
    ///
    /// # Errors
    ///
    /// As for [`add_obstacle`](Self::add_obstacle), and if the handle is stale.
    pub fn replace_obstacle(
        &mut self,
        id: ObstacleId,
        obstacle: impl Into<Obstacle>,
    ) -> Result<(), Error> {
        let obstacle = obstacle.into();
        self.shelf.check(id)?;
        self.fill(self.slot(id.place), Some(&obstacle))?;
        self.shelf.places[id.place as usize].obstacle = Some(obstacle);
        Ok(())
    }

    /// Takes an obstacle off the map.
    ///
    /// # Errors
    ///
    /// If the handle is stale.
    pub fn remove_obstacle(&mut self, id: ObstacleId) -> Result<Obstacle, Error> {
        self.shelf.check(id)?;
        self.fill(self.slot(id.place), None)?;
        self.shelf.free.insert(id.place);
        let place = &mut self.shelf.places[id.place as usize];
        place.generation = place.generation.wrapping_add(1);
        place.obstacle.take().ok_or(Error::StaleHandle)
    }

    /// The obstacles that have been added.
    pub fn obstacles(&self) -> impl Iterator<Item = (ObstacleId, &Obstacle)> {
        (0..).zip(&self.shelf.places).filter_map(|(place, Place { generation, obstacle })| {
            Some((ObstacleId { place, generation: *generation }, obstacle.as_ref()?))
        })
    }

    /// Whether the agent could not get from one point to the other with this obstacle added. The
    /// map is borrowed to try it out, and left exactly as it was, prepared radii and all.
    ///
    /// # Errors
    ///
    /// If the obstacle, a point or the radius is not valid.
    pub fn would_block(
        &mut self,
        obstacle: impl Into<Obstacle>,
        from: impl Into<Point>,
        to: impl Into<Point>,
        agent: impl Into<Agent>,
    ) -> Result<bool, Error> {
        let (obstacle, agent) = (obstacle.into(), agent.into().checked()?);
        let ends = [from.into().checked("the start")?, to.into().checked("the goal")?];
        obstacle.check("the obstacle")?;
        let (slot, placed) =
            (self.slot(self.shelf.first_free()), Placed::new(&obstacle, self.frame));
        let mut keyed = self.keyed_layer(agent.keys).map(std::sync::Arc::unwrap_or_clone);
        let Layer { axis, scene, .. } = keyed.as_mut().unwrap_or(&mut self.layer);
        let change = match Change::begin(scene, axis, slot, Some(placed)) {
            Err(Error::NoFloor) => return Ok(true),
            change => change?,
        };
        let connects = super::reach::floods_to(axis, self.frame, &self.jumps, ends, agent);
        change.undo(axis);
        Ok(!connects)
    }

    /// The doors have the first slots of the scene.
    fn slot(&self, place: u32) -> u32 {
        self.doors.len() as u32 + place
    }

    /// Fills or empties a slot of the scene, and drops what that outdates.
    pub(super) fn fill(&mut self, slot: u32, obstacle: Option<&Obstacle>) -> Result<(), Error> {
        obstacle.map_or(Ok(()), |obstacle| obstacle.check("the obstacle"))?;
        let placed = obstacle.map(|obstacle| Placed::new(obstacle, self.frame));
        let changes = [(self.layer.scene.placed(slot), true), (placed.as_ref(), false)];
        let changes = changes.map(|(placed, opens)| {
            let [min, max] =
                [placed?.bounds.min, placed?.bounds.max].map(|at| self.frame.to_level(at));
            Some(super::Change { bounds: crate::Bounds { min, max }, opens })
        });
        let changes = changes.into_iter().flatten();
        let repaired = self.layer.fill(slot, placed)?;
        self.keyed = Default::default();
        // Behind a shut door, a change shows only to those who hold its key.
        let outdated =
            self.prepared.iter_mut().filter(|(agent, _)| repaired.is_some() || agent.keys != 0);
        outdated.for_each(|(_, prepared)| *prepared = None);
        let mut given = Vec::new();
        obstacle.iter().for_each(|obstacle| obstacle.save(&mut given));
        let words = [slot.into(), repaired.unwrap_or(0)]
            .into_iter()
            .chain(given.into_iter().map(u64::from));
        self.history.record(digest(0, words), changes);
        Ok(())
    }
}

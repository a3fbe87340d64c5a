//! The `.navc` form of a map. `docs/baked-maps.md` describes it.

use std::sync::Arc;

use super::obstacles::Shelf;
use super::{Agent, Layer, NavMap};
use crate::axis::{Axis, search_radius};
use crate::frame::Frame;
use crate::prepared::Prepared;
use crate::saved::{Saved, Seal, saved_fields};
use crate::scene::{Placed, Scene};
use crate::{Circle, Door, Error, Jump, Level, Obstacle};

const SEAL: Seal = Seal { signature: *b"NAVC", format: 1, what: "a baked map" };

saved_fields!(Frame { origin, step });
saved_fields!(Circle { center, radius });
saved_fields!(Agent { radius, keys, jumps });
saved_fields!(Door { obstacle, keys, open, name });
saved_fields!(Jump { from, to, cost, two_way, max_radius, keys, tag });

impl Saved for Obstacle {
    fn save(&self, bytes: &mut Vec<u8>) {
        match self {
            Self::Shape(shape) => [0u8.save(bytes), shape.save(bytes)],
            Self::Disc(disc) => [1u8.save(bytes), disc.save(bytes)],
            Self::Wall(points) => [2u8.save(bytes), points.save(bytes)],
        };
    }

    fn load(bytes: &mut &[u8]) -> Option<Self> {
        let obstacle = match u8::load(bytes)? {
            0 => Self::Shape(Saved::load(bytes)?),
            1 => Self::Disc(Saved::load(bytes)?),
            2 => Self::Wall(Saved::load(bytes)?),
            _ => return None,
        };
        obstacle.check("").is_ok().then_some(obstacle)
    }
}

impl NavMap {
    /// The whole map, with its obstacles, their handles, and its prepared radii.
    pub fn to_bytes(&self) -> Vec<u8> {
        SEAL.close(self.memory(), |bytes| {
            self.frame.save(bytes);
            self.history.revision().save(bytes);
            self.doors.save(bytes);
            self.jumps.save(bytes);
            self.shelf.save(bytes);
            self.layer.scene.save(bytes);
            self.layer.axis.save(bytes);
            self.layer.save_caches(bytes);
            self.prepared.len().save(bytes);
            for (agent, prepared) in &self.prepared {
                agent.save(bytes);
                prepared.is_some().save(bytes);
                prepared.iter().for_each(|prepared| prepared.save(bytes));
            }
        })
    }

    /// Loads and checks what [`to_bytes`](Self::to_bytes) saved.
    ///
    /// # Errors
    ///
    /// If the bytes are cut off, damaged, not a map, or from a later version.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let bytes = &mut SEAL.open(bytes)?.1;
        let damaged = |part: &str| Error::Corrupt(format!("its {part} are damaged"));
        let mut map = Self::load_unchecked(bytes).ok_or_else(|| damaged("walls or obstacles"))?;
        map.layer.axis.check_structure().map_err(|fault| Error::Corrupt(fault.to_string()))?;
        map.load_caches(bytes)
            .filter(|()| bytes.is_empty())
            .ok_or_else(|| damaged("prepared radii"))?;
        Ok(map)
    }

    fn load_unchecked(bytes: &mut &[u8]) -> Option<Self> {
        let (frame, revision) = (Frame::load(bytes).filter(Frame::is_valid)?, Saved::load(bytes)?);
        let level =
            Level { doors: Saved::load(bytes)?, jumps: Saved::load(bytes)?, ..Level::new() };
        level.check().ok()?;
        let shelf = Shelf::load(bytes)?;
        let shut = level.doors.iter().map(|door| (!door.open).then_some(&door.obstacle));
        let placed = shut.chain(shelf.slots()).map(|obstacle| Some(Placed::new(obstacle?, frame)));
        let scene = Scene::load(bytes, placed.collect())?;
        let layer = Layer::new(Axis::load(bytes)?, scene);
        Some(Self { shelf, ..Self::new(frame, layer, revision, &level) })
    }

    fn load_caches(&mut self, bytes: &mut &[u8]) -> Option<()> {
        self.layer.load_caches(bytes)?;
        for _ in 0..usize::load(bytes).filter(|&count| count <= crate::limits::MAX_PREPARED)? {
            let agent = Agent::load(bytes).filter(|agent| agent.is_valid())?;
            let (layer, radius) =
                (self.layer_for(agent.keys), search_radius(agent.radius / self.frame.step));
            let prepared = match bool::load(bytes)? {
                true => Some(Arc::new(Prepared::load(bytes, &layer.axis, radius)?)),
                false => None,
            };
            drop(layer);
            self.prepared.push((agent, prepared));
        }
        Some(())
    }
}

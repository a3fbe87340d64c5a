//! The `.navc` form of a map. `docs/baked-maps.md` describes it.

mod records;
mod storeys;
mod v1;
mod v2;

use super::editing::placed_on;
use super::history::History;
use super::{Handles, Layer, NavMap};
use crate::axis::Axis;
use crate::frame::Frame;
use crate::resolve::Ground;
use crate::saved::Seal;
use crate::scene::Scene;
use crate::{Door, Error, Jump, Level};

const SEAL: Seal = Seal { signature: *b"NAVC", format: 2, what: "a baked map" };

/// What every version holds.
struct Essentials {
    frame: Frame,
    history: History,
    doors: Vec<Door>,
    jumps: Vec<Jump>,
    handles: Handles,
    hidden: Ground,
    /// Their names. A flat map need have none.
    storeys: Vec<String>,
    axis: Axis,
}

impl Essentials {
    /// The map, checked, and not yet fresh.
    fn into_map(self) -> Result<NavMap, Error> {
        let Self { frame, history, doors, jumps, handles, hidden, storeys, axis } = self;
        let storeys = storeys.into_iter().map(|name| (name, Level::new())).collect();
        let level = Level { doors, jumps, storeys, ..Level::new() };
        let checks = level.check().and_then(|()| axis.check_structure());
        checks.map_err(|fault| Error::Corrupt(fault.to_string()))?;
        let scene = Scene::restored(placed_on(frame, &level.doors, &handles), &hidden)
            .ok_or_else(|| Error::Corrupt("its hidden walls are damaged".into()))?;
        let map = NavMap::new(frame, Layer::new((scene, axis)), history, &level);
        Ok(NavMap { handles, ..map })
    }
}

impl NavMap {
    /// The whole map, with its obstacles, their handles, and its prepared radii.
    pub fn to_bytes(&self) -> Vec<u8> {
        SEAL.close(self.memory(), |bytes| v2::write(self, bytes))
    }

    /// Loads and checks what [`to_bytes`](Self::to_bytes) saved, in this version or an earlier one.
    ///
    /// # Errors
    ///
    /// If the bytes are cut off, damaged, not a map, or from a later version.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        match SEAL.open(bytes)? {
            (1, content) => v1::read(content),
            (_, content) => v2::read(content),
        }
    }
}

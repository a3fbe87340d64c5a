//! A scene in a saved map. Its obstacles are saved by the map, in the level's own coordinates.

use super::{Placed, Scene};
use crate::frame::is_on_grid;
use crate::geometry::Segment;
use crate::saved::Saved;

impl Scene {
    pub fn save(&self, bytes: &mut Vec<u8>) {
        self.hidden.save(bytes);
    }

    pub fn load(bytes: &mut &[u8], placed: Vec<Option<Placed>>) -> Option<Self> {
        let hidden: Vec<Segment> = Saved::load(bytes)?;
        let is_sound = hidden.iter().all(|wall| is_on_grid(wall.from) && is_on_grid(wall.to));
        is_sound.then(|| Self::new(placed, hidden))
    }
}

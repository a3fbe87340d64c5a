//! From a level to a map.

use super::editing::{Wish, door_slot};
use super::{History, Layer, NavMap};
use crate::frame::Frame;
use crate::random::digest;
use crate::resolve::{Strokes, WholeLevel, resolve};
use crate::saved::Saved;
use crate::scene::{Obstacles, Scene};
use crate::terrain::Terrain;
use crate::{Bounds, Error, Level, Shape};

/// A bake that fails its check is tried again on a coarser grid, this many times.
const RETRIES: usize = 4;

impl NavMap {
    /// Bakes a level. The result is checked, and has the same bits on every run and platform.
    ///
    /// # Errors
    ///
    /// If the level has no floor, holds something that is not a number, or is past the
    /// [`limits`](crate::limits).
    pub fn bake(level: &Level) -> Result<Self, Error> {
        level.check()?;
        let floor = Bounds::around(level.floors.iter().flat_map(Shape::rings).flatten().copied());
        let mut frame = Frame::around(floor)?;
        for _ in 0..RETRIES {
            match Self::bake_on(level, frame) {
                Err(Error::Unsound(_)) => frame = frame.coarser(),
                result => return result,
            }
        }
        Self::bake_on(level, frame)
    }

    fn bake_on(level: &Level, frame: Frame) -> Result<Self, Error> {
        let edges = resolve(Strokes::of_level(level, frame), &WholeLevel)?;
        let points = edges.iter().map(|edge| frame.to_level(edge.from));
        let mut links = Vec::new();
        level.doors.save(&mut links);
        level.jumps.save(&mut links);
        super::jumps::save_spans(&level.jumps, &mut links);
        let mut terrain = Terrain::default();
        for (kind, shape) in &level.terrain {
            terrain.paint(kind, shape, frame.step)?;
        }
        terrain.reindex();
        terrain.is_painted().then(|| terrain.save(&mut links));
        let words = points.flat_map(|point| [point.x.to_bits(), point.y.to_bits()]);
        let revision = digest(0, words.chain(links.into_iter().map(u64::from)));
        let (mut scene, mut axis) = Scene::traced(&edges, Obstacles::default())?;
        for (index, door) in level.doors.iter().enumerate().filter(|(_, door)| !door.open) {
            scene.edit(&mut axis, &Wish::Slot(door_slot(index), Some(&door.obstacle)).on(frame))?;
        }
        let mut layer = Layer::new((scene, axis));
        layer.freshen();
        Ok(Self { terrain, ..Self::new(frame, layer, History::new(revision), level) })
    }

    /// Checks every invariant of the map, as a bake does, and also directly that no wall crosses
    /// another or reaches into a circle.
    ///
    /// # Errors
    ///
    /// [`Error::Unsound`], which would be a fault in navcircle.
    pub fn check(&self) -> Result<(), Error> {
        self.layer.axis.check_structure()?;
        self.layer.axis.check_clearances()
    }
}

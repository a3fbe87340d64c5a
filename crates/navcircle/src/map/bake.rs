//! From a level to a map.

use super::editing::{Wish, door_slot};
use super::{History, Layer, NavMap};
use crate::frame::Frame;
use crate::geometry::Storey;
use crate::level::storey_named;
use crate::random::digest;
use crate::resolve::{Ground, Joins, Outline, Seam, Strokes, resolve_storeys, snap_join};
use crate::saved::Saved;
use crate::scene::{Obstacles, Scene};
use crate::terrain::Terrain;
use crate::{Bounds, Error, Level, Obstacle, Shape};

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
        let floors = level.all_storeys().flat_map(|(_, level)| &level.floors);
        let floor = Bounds::around(floors.flat_map(Shape::rings).flatten().copied());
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
        let (ground, outline) = resolved(level, frame)?;
        let points = outline.walls.iter().map(|edge| frame.to_level(edge.segment.from));
        let (doors, jumps, mut links) = (level.all_doors(), level.all_jumps(), Vec::new());
        doors.save(&mut links);
        jumps.save(&mut links);
        super::jumps::save_spans(&jumps, &mut links);
        if ground.walls.len() > 1 {
            outline.walls.iter().for_each(|wall| wall.storey.save(&mut links));
            ground.joins.save(&mut links);
            doors.iter().for_each(|door| door.storey.save(&mut links));
            jumps.iter().for_each(|jump| jump.storeys.save(&mut links));
        }
        let mut terrain = Terrain::default();
        for (storey, (_, level)) in (0..).zip(level.all_storeys()) {
            for (kind, shape) in &level.terrain {
                terrain.paint_on(storey, kind, shape, frame.step)?;
            }
        }
        terrain.reindex();
        terrain.is_painted().then(|| terrain.save(&mut links));
        terrain.is_painted_above().then(|| terrain.save_above(&mut links));
        let words = points.flat_map(|point| [point.x.to_bits(), point.y.to_bits()]);
        let revision = digest(0, words.chain(links.into_iter().map(u64::from)));
        let (mut scene, mut axis) = Scene::traced(&ground, Obstacles::default(), &outline)?;
        for (index, door) in doors.iter().enumerate().filter(|(_, door)| !door.open) {
            let wish = Wish::Slot(door_slot(index), Some(&door.obstacle));
            scene.edit(&mut axis, &wish.on(door.storey as Storey, frame))?;
        }
        let layer = Layer::new((scene, axis));
        let mut map = Self { terrain, ..Self::new(frame, layer, History::new(revision), level) };
        for (storey, (_, level)) in level.all_storeys().enumerate() {
            for obstacle in &level.see_through {
                map.add_obstacle_on(storey, Obstacle::see_through(obstacle))?;
            }
        }
        map.layer_mut().freshen();
        Ok(map)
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

fn resolved(level: &Level, frame: Frame) -> Result<(Ground, Outline), Error> {
    let (mut strokes, mut names) = (Strokes::default(), Vec::new());
    for (storey, (name, level)) in (0..).zip(level.all_storeys()) {
        strokes.add_level(storey, level, frame);
        names.push(name);
    }
    let mut joins = Vec::new();
    for (index, join) in level.joins.iter().enumerate() {
        let place = format!("joins[{index}]");
        let [near, far] = [0, 1].map(|side| storey_named(&names, &join.storeys[side], &place));
        let segment = snap_join(join.edge, frame)
            .ok_or_else(|| Error::invalid(place, "it has no length within the level"))?;
        joins.push(Seam { segment, storey: near? as Storey, beyond: far? as Storey });
    }
    resolve_storeys(strokes, names.len(), Joins::Given(&joins))
}

//! Edits that may open or shut a join. These resolve the whole map, and repair what differs.

use std::collections::BTreeMap;

use super::difference::Difference;
use super::{Edit, Outcome, Placed, Scene, with_shapes};
use crate::Error;
use crate::axis::{Axis, Seams};
use crate::resolve::{Edge, Ground, Joins, Outline, WholeLevel, resolve_storeys};

impl Scene {
    pub(super) fn edit_by_a_join(
        &mut self,
        axis: &mut Axis,
        edit: &Edit,
    ) -> Result<Outcome, Error> {
        let (ground, obstacles, Outline { walls, seams }) =
            edit.made_on(&self.ground(&axis.walls), self.obstacles.clone())?;
        let mut added: BTreeMap<_, Edge> = walls.iter().map(|&wall| (wall.key(), wall)).collect();
        let old = axis.walls.list.iter();
        let (removed, gone): (Vec<u32>, Vec<Edge>) = old
            .filter(|(_, wall)| added.remove(&wall.edge().key()).is_none())
            .map(|(id, wall)| (id, wall.edge()))
            .unzip();
        let added: Vec<Edge> = added.into_values().collect();

        // Even the pieces of a seam decide the last bit of where a path is cut.
        let [before, after] = [axis.walls.seams.list(), &seams]
            .map(|seams| Vec::from_iter(seams.iter().map(|seam| seam.segment)));
        let resewn = Difference::of_walls(&before, &after);

        let links = axis.repair(&removed, &added, Some(Seams::new(seams, ground.walls.len())))?;
        *self = Self::fitted(&ground, obstacles, &mut axis.walls);
        let mut stretches = Vec::from_iter(resewn.all());
        for storey in 0..ground.walls.len() {
            let [before, after] = [&gone, &added].map(|walls| {
                let own = walls.iter().filter(|wall| usize::from(wall.storey) == storey);
                Vec::from_iter(own.map(|wall| wall.segment))
            });
            stretches.extend(Difference::of_stretches(&before, &after).all());
        }
        // Walls that are only divided otherwise have other links, which outdates what was prepared.
        if stretches.is_empty() {
            stretches.extend(gone.iter().map(|wall| wall.segment));
        }
        Ok(Outcome::Repaired { links, stretches })
    }
}

/// What is left of the whole ground once these shapes have been dug out of it or put on it.
pub(super) fn shaped<'a>(
    ground: &Ground,
    shapes: impl IntoIterator<Item = &'a Placed>,
) -> Result<(Ground, Outline), Error> {
    if let [flat] = &ground.walls[..] {
        return Ok(Ground::flat(with_shapes(flat, shapes, &WholeLevel)?));
    }
    let mut strokes = ground.strokes();
    for shape in shapes {
        strokes.add_on(shape.storey, shape.role, shape.segments.iter().copied());
    }
    resolve_storeys(strokes, ground.walls.len(), Joins::Baked(&ground.joins))
}

//! Making one edit to a scene and its axis.

use std::sync::Arc;

use super::difference::Difference;
use super::neighbourhood::Neighbourhood;
use super::{Obstacles, Placed, Scene, with_shapes};
use crate::axis::{Axis, Walls};
use crate::geometry::Segment;
use crate::resolve::{Role, WholeLevel};
use crate::{Bounds, Error};

/// How often an edit looks further round it, before it resolves the whole map.
const WIDENINGS: usize = 3;

#[derive(Clone, Debug)]
pub(crate) enum Edit {
    /// Fills or empties an obstacle's slot.
    Slot(u32, Option<Arc<Placed>>),
    /// Digs and fills shapes that do not overlap.
    Ground(Vec<Placed>),
}

/// What an edit did to the axis.
pub(crate) enum Outcome {
    Repaired {
        /// The numbers of the links that went, came or changed.
        links: Vec<u32>,
        /// The stretches of wall that went or came. Snapping can bend a slanted wall by a hair
        /// far beyond the edit's own shapes.
        stretches: Vec<Segment>,
    },
    /// It was traced afresh, and nothing has kept its number.
    Replaced,
}

impl Edit {
    fn ground_shapes(&self) -> &[Placed] {
        if let Self::Ground(shapes) = self { shapes } else { &[] }
    }

    /// Where its shapes lie, each place with whether floor may be gained there.
    pub fn areas(&self) -> impl Iterator<Item = (Bounds, bool)> {
        let placed = if let Self::Slot(_, placed) = self { placed.as_deref() } else { None };
        let shapes = placed.into_iter().chain(self.ground_shapes());
        shapes.flat_map(|shape| shape.areas.iter().map(|&area| (area, shape.role == Role::Dug)))
    }

    /// The scene and the axis of a whole map, with this edit made.
    pub fn traced(
        &self,
        ground: &[Segment],
        mut obstacles: Obstacles,
    ) -> Result<(Scene, Axis), Error> {
        if let Self::Slot(slot, placed) = self {
            obstacles.grow_to(*slot as usize + 1, None);
            obstacles[*slot as usize].clone_from(placed);
        }
        Scene::traced(&with_shapes(ground, self.ground_shapes(), &WholeLevel)?, obstacles)
    }
}

/// All that an edit changes.
struct Plan {
    ground: Difference,
    stretches: Difference,
    walls: Difference,
}

impl Scene {
    /// Where an edit takes an obstacle away, as in [`Edit::areas`].
    pub fn vacated_by(&self, edit: &Edit) -> impl Iterator<Item = (Bounds, bool)> {
        let old = if let Edit::Slot(slot, _) = edit { self.placed(*slot) } else { None };
        old.into_iter().flat_map(|old| &old.areas).map(|&area| (area, true))
    }

    /// On an error, nothing has changed.
    pub fn edit(&mut self, axis: &mut Axis, edit: &Edit) -> Result<Outcome, Error> {
        match self.plan(&axis.walls, edit).and_then(|plan| self.carry_out(plan, axis, edit)) {
            Err(Error::Unsound(_)) => {
                (*self, *axis) = edit.traced(&self.ground(&axis.walls), self.obstacles.clone())?;
                Ok(Outcome::Replaced)
            }
            outcome => outcome,
        }
    }

    fn plan(&self, walls: &Walls, edit: &Edit) -> Result<Plan, Error> {
        let mut near = Neighbourhood::new(self, walls);
        self.vacated_by(edit).chain(edit.areas()).for_each(|(area, _)| near.add_area(area));
        for _ in 0..=WIDENINGS {
            // A difference holds for the whole map once nothing else comes near it.
            let (ground, stretches) = loop {
                let (size, (ground, stretches)) = (near.len(), differences(&near, edit)?);
                stretches.all().for_each(|stretch| near.add_line(stretch));
                let moved = Difference::of_stretches(&ground.removed, &ground.added);
                moved.all().for_each(|stretch| near.add_line(stretch));
                if near.len() == size {
                    break (ground, stretches);
                }
            };
            // Shapes further off may still have bent, by a step, those that do come near it.
            if let Some(walls) = stretches.spliced_into(walls) {
                return Ok(Plan { ground, stretches, walls });
            }
            near.widen();
        }
        Err(Error::Unsound("an edit does not fit the walls round it".into()))
    }

    fn carry_out(&mut self, plan: Plan, axis: &mut Axis, edit: &Edit) -> Result<Outcome, Error> {
        let Plan { ground, stretches, walls } = plan;
        let removed: Vec<u32> = walls.removed.iter().flat_map(|&it| axis.walls.find(it)).collect();
        let covered = removed.iter().map(|&id| &axis.walls.list[id]).filter(|wall| wall.is_ground);
        let covered: Vec<Segment> = covered.map(|wall| wall.segment).collect();
        let links = axis.repair(&removed, &walls.added)?;

        if let Edit::Slot(slot, placed) = edit {
            self.set(*slot, placed.clone());
        }
        covered.into_iter().for_each(|wall| self.hide(wall));
        for &wall in &ground.removed {
            if let (false, Some(id)) = (self.forget_hidden(wall), axis.walls.find(wall)) {
                axis.walls.list[id].is_ground = false;
            }
        }
        ground.added.iter().for_each(|&wall| self.hide(wall));
        for &wall in ground.added.iter().chain(&walls.added) {
            if let Some(id) = axis.walls.find(wall).filter(|_| self.forget_hidden(wall)) {
                axis.walls.list[id].is_ground = true;
            }
        }
        Ok(Outcome::Repaired { links, stretches: stretches.all().collect() })
    }
}

/// The walls of the ground that an edit changes, and the stretches of the map's walls.
fn differences(near: &Neighbourhood, edit: &Edit) -> Result<(Difference, Difference), Error> {
    let old_ground = near.ground();
    let new_ground = with_shapes(&old_ground, edit.ground_shapes(), near)?;
    let mut obstacles: Vec<(u32, &Placed)> = near.obstacles().collect();
    let before = with_shapes(&old_ground, obstacles.iter().map(|it| it.1), near)?;
    if let Edit::Slot(slot, placed) = edit {
        obstacles.retain(|it| it.0 != *slot);
        let index = obstacles.partition_point(|it| it.0 < *slot);
        placed.iter().for_each(|placed| obstacles.insert(index, (*slot, placed)));
    }
    let after = with_shapes(&new_ground, obstacles.iter().map(|it| it.1), near)?;
    Ok((Difference::of_walls(&old_ground, &new_ground), Difference::of_stretches(&before, &after)))
}

//! Making one edit to a scene and its axis.

use std::sync::Arc;

use super::difference::Difference;
use super::neighbourhood::Neighbourhood;
use super::storeys::shaped;
use super::{Obstacles, Placed, Scene, with_shapes};
use crate::axis::{Axis, Walls};
use crate::geometry::{Segment, Storey};
use crate::resolve::{Edge, Ground, Outline, Role};
use crate::tolerance::SNAP_REACH;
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
    pub fn traced(&self, ground: &Ground, obstacles: Obstacles) -> Result<(Scene, Axis), Error> {
        let (ground, obstacles, outline) = self.made_on(ground, obstacles)?;
        Scene::traced(&ground, obstacles, &outline)
    }

    /// Resolves a whole map, with this edit made.
    pub(super) fn made_on(
        &self,
        ground: &Ground,
        mut obstacles: Obstacles,
    ) -> Result<(Ground, Obstacles, Outline), Error> {
        let ground = match self {
            Self::Slot(slot, placed) => {
                obstacles.grow_to(*slot as usize + 1, None);
                obstacles[*slot as usize].clone_from(placed);
                ground.clone()
            }
            Self::Ground(shapes) => shaped(ground, shapes)?.0,
        };
        let (_, outline) = shaped(&ground, obstacles.iter().flatten().map(|placed| &**placed))?;
        Ok((ground, obstacles, outline))
    }
}

/// All that an edit changes.
struct Plan {
    storey: Storey,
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

    /// Where an edit within these [areas](Edit::areas) may also do the opposite: what shuts a join
    /// clears the way beneath it, and what opens one bars that.
    pub fn joins_under(&self, storey: Storey, areas: &[(Bounds, bool)]) -> Vec<(Bounds, bool)> {
        let reversed = |join: Segment, &(area, opens): &(Bounds, bool)| {
            join.meets(&area).then(|| (area.clamped_to(join.bounds().grown(SNAP_REACH)), !opens))
        };
        let joins = self.joins_of(storey);
        joins.flat_map(|join| areas.iter().filter_map(move |area| reversed(join, area))).collect()
    }

    fn joins_of(&self, storey: Storey) -> impl Iterator<Item = Segment> {
        let own = self.joins.iter().filter(move |it| [it.storey, it.beyond].contains(&storey));
        own.map(|join| join.segment)
    }

    /// On an error, nothing has changed.
    pub fn edit(&mut self, axis: &mut Axis, edit: &Edit) -> Result<Outcome, Error> {
        let outcome = match self.plan(&axis.walls, edit) {
            Ok(plan) if !self.meets_a_join(&plan, edit) => self.carry_out(plan, axis, edit),
            Err(error) if self.joins.is_empty() => Err(error),
            _ => self.edit_by_a_join(axis, edit),
        };
        match outcome {
            Err(Error::Unsound(_)) => {
                (*self, *axis) = edit.traced(&self.ground(&axis.walls), self.obstacles.clone())?;
                Ok(Outcome::Replaced)
            }
            outcome => outcome,
        }
    }

    fn meets_a_join(&self, plan: &Plan, edit: &Edit) -> bool {
        self.joins_of(plan.storey).any(|join| {
            self.vacated_by(edit).chain(edit.areas()).any(|(area, _)| join.meets(&area))
                || plan.stretches.all().any(|stretch| stretch.gap(join) <= SNAP_REACH)
        })
    }

    fn plan(&self, walls: &Walls, edit: &Edit) -> Result<Plan, Error> {
        let subject = match edit {
            Edit::Slot(slot, placed) => placed.as_deref().or(self.placed(*slot)),
            Edit::Ground(shapes) => shapes.first(),
        };
        let storey = subject.map_or(0, |placed| placed.storey);
        let mut near = Neighbourhood::new(self, walls, storey);
        self.vacated_by(edit).chain(edit.areas()).for_each(|(area, _)| near.add_area(area));
        for _ in 0..=WIDENINGS {
            // A difference holds for the whole map once nothing else comes near it.
            let (ground, stretches, before) = loop {
                let (size, (ground, stretches, before)) = (near.len(), differences(&near, edit)?);
                stretches.all().for_each(|stretch| near.add_line(stretch));
                let moved = Difference::of_stretches(&ground.removed, &ground.added);
                moved.all().for_each(|stretch| near.add_line(stretch));
                if near.len() == size {
                    break (ground, stretches, before);
                }
            };
            // Shapes further off may still have bent, by a step, those that do come near it.
            if let Some(walls) = stretches.spliced_into(&before, walls, storey) {
                return Ok(Plan { storey, ground, stretches, walls });
            }
            near.widen();
        }
        Err(Error::Unsound("an edit does not fit the walls round it".into()))
    }

    fn carry_out(&mut self, plan: Plan, axis: &mut Axis, edit: &Edit) -> Result<Outcome, Error> {
        let Plan { storey, ground, stretches, walls } = plan;
        let edge = |segment| Edge { segment, storey };
        let removed: Vec<u32> =
            walls.removed.iter().flat_map(|&it| axis.walls.find(edge(it))).collect();
        let covered = removed.iter().map(|&id| &axis.walls.list[id]).filter(|wall| wall.is_ground);
        let covered: Vec<Segment> = covered.map(|wall| wall.segment).collect();
        let links =
            axis.repair(&removed, &Vec::from_iter(walls.added.iter().copied().map(edge)), None)?;

        if let Edit::Slot(slot, placed) = edit {
            self.set(*slot, placed.clone());
        }
        let hidden = &mut self.hidden[usize::from(storey)];
        covered.into_iter().for_each(|wall| hidden.add(wall));
        for &wall in &ground.removed {
            if let (false, Some(id)) = (hidden.forget(wall), axis.walls.find(edge(wall))) {
                axis.walls.list[id].is_ground = false;
            }
        }
        ground.added.iter().for_each(|&wall| hidden.add(wall));
        for &wall in ground.added.iter().chain(&walls.added) {
            if let Some(id) = axis.walls.find(edge(wall)).filter(|_| hidden.forget(wall)) {
                axis.walls.list[id].is_ground = true;
            }
        }
        Ok(Outcome::Repaired { links, stretches: stretches.all().collect() })
    }
}

/// The walls of the ground that an edit changes, the stretches of the map's walls, and the walls
/// that the neighbourhood has without it.
fn differences(
    near: &Neighbourhood,
    edit: &Edit,
) -> Result<(Difference, Difference, Vec<Segment>), Error> {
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
    let ground = Difference::of_walls(&old_ground, &new_ground);
    Ok((ground, Difference::of_stretches(&before, &after), before))
}

//! What the walls of a map come from: the *ground*, which is baked, dug and filled, and the
//! obstacles that stand on it.
//!
//! An edit resolves only the shapes near it, once as they were and once as they will be. Where the
//! two outlines differ is all that changes on the whole map. That difference is spliced into the
//! map's walls, and the axis is repaired there.

mod difference;
mod edit;
mod neighbourhood;
mod placed;

pub(crate) use edit::{Edit, Outcome};
pub(crate) use placed::Placed;

use std::sync::Arc;

use crate::axis::{Axis, Walls};
use crate::frame::is_on_grid;
use crate::geometry::{BoxTree, Segment};
use crate::resolve::{Role, Strokes, Surroundings, WholeLevel, resolve};
use crate::storage::{Pages, Slot, Slots};
use crate::{Bounds, Error, Point};

/// The obstacles, by slot. The caller chooses the slots.
pub(crate) type Obstacles = Pages<Option<Arc<Placed>>>;

#[derive(Clone, Debug)]
pub(crate) struct Scene {
    obstacles: Obstacles,
    obstacle_tree: BoxTree,
    /// The walls of the ground that obstacles cover or cut. The axis has all the others.
    hidden: Slots<Segment>,
    hidden_tree: BoxTree,
}

impl Slot for Segment {
    const VACANT: Self = Self { from: Point::ZERO, to: Point::ZERO };

    fn is_vacant(&self) -> bool {
        self.from == self.to
    }
}

impl Scene {
    fn new(obstacles: Obstacles, hidden: &[Segment]) -> Self {
        let hidden = Slots::new(hidden);
        let hidden_tree = BoxTree::new(hidden.iter().map(|(slot, wall)| (slot, wall.bounds())));
        let placed = (0..).zip(obstacles.iter());
        let obstacle_tree =
            BoxTree::new(placed.filter_map(|(slot, placed)| Some((slot, placed.as_ref()?.bounds))));
        Self { obstacles, obstacle_tree, hidden, hidden_tree }
    }

    /// The scene and the axis of a whole map, from the walls of its ground.
    pub fn traced(ground: &[Segment], obstacles: Obstacles) -> Result<(Self, Axis), Error> {
        let placed = obstacles.iter().flatten().map(|placed| &**placed);
        let walls = with_shapes(ground, placed, &WholeLevel)?;
        let mut axis = Axis::new(&walls)?;
        let mut hidden = Vec::new();
        for (index, &wall) in ground.iter().enumerate() {
            let in_place = (walls.get(index) == Some(&wall)).then_some(index as u32);
            match in_place.or_else(|| axis.walls.find(wall)) {
                Some(id) => axis.walls.list[id].is_ground = true,
                None => hidden.push(wall),
            }
        }
        Ok((Self::new(obstacles, &hidden), axis))
    }

    /// Every wall of the ground.
    pub fn ground(&self, walls: &Walls) -> Vec<Segment> {
        let shown = walls.list.iter().filter(|(_, wall)| wall.is_ground);
        let hidden = self.hidden.iter().map(|(_, &wall)| wall);
        shown.map(|(_, wall)| wall.segment).chain(hidden).collect()
    }

    /// Holds the ground.
    pub fn bounds(&self, walls: &Walls) -> Bounds {
        walls.tree.bounds().union(self.hidden_tree.bounds())
    }

    fn placed(&self, slot: u32) -> Option<&Placed> {
        self.obstacles.get(slot as usize)?.as_deref()
    }

    /// Moves an obstacle to an empty slot, which changes no wall.
    pub fn move_slot(&mut self, from: u32, to: u32) {
        let placed = self.set(from, None);
        self.set(to, placed);
    }

    /// Returns what was in the slot.
    fn set(&mut self, slot: u32, placed: Option<Arc<Placed>>) -> Option<Arc<Placed>> {
        self.obstacles.grow_to(slot as usize + 1, None);
        let old = std::mem::replace(&mut self.obstacles[slot as usize], placed.clone());
        old.iter().for_each(|old| self.obstacle_tree.remove(slot, old.bounds));
        placed.iter().for_each(|new| self.obstacle_tree.insert(slot, new.bounds));
        old
    }

    /// Visits the walls of the ground whose bounds overlap `area`.
    fn ground_within(&self, walls: &Walls, area: Bounds, visit: impl FnMut(Segment)) {
        self.ground_matching(walls, |bounds| bounds.overlaps(&area), visit);
    }

    /// Visits the walls of the ground whose bounds pass a test.
    fn ground_matching(
        &self,
        walls: &Walls,
        test: impl Fn(&Bounds) -> bool,
        mut visit: impl FnMut(Segment),
    ) {
        walls.tree.matching(&test, |id| {
            if walls.list[id].is_ground {
                visit(walls.list[id].segment);
            }
        });
        self.hidden_tree.matching(&test, |slot| visit(self.hidden[slot]));
    }

    fn hide(&mut self, wall: Segment) {
        self.hidden_tree.insert(self.hidden.add(wall), wall.bounds());
    }

    /// Returns whether it was hidden.
    fn forget_hidden(&mut self, wall: Segment) -> bool {
        let mut found = None;
        self.hidden_tree.overlapping(Bounds::around([wall.from]), |slot| {
            found = found.or((self.hidden[slot] == wall).then_some(slot));
        });
        if let Some(slot) = found {
            self.hidden_tree.remove(slot, wall.bounds());
            self.hidden.remove(slot);
        }
        found.is_some()
    }

    /// The obstacles are saved by the map, in the level's own coordinates.
    pub fn save_hidden(&self, bytes: &mut Vec<u8>) {
        self.hidden.save(bytes);
    }

    pub fn restored(obstacles: Obstacles, hidden: &[Segment]) -> Option<Self> {
        let is_sound = hidden.iter().all(|wall| is_on_grid(wall.from) && is_on_grid(wall.to));
        is_sound.then(|| Self::new(obstacles, hidden))
    }

    pub fn memory(&self) -> usize {
        let placed = self.obstacles.iter().flatten();
        placed.map(|placed| placed.memory()).sum::<usize>()
            + self.obstacles.memory()
            + self.obstacle_tree.memory()
            + self.hidden.memory()
            + self.hidden_tree.memory()
    }
}

/// The walls that are left of `ground` once these shapes have been dug out of it or put on it.
fn with_shapes<'a>(
    ground: &[Segment],
    shapes: impl IntoIterator<Item = &'a Placed>,
    rest: &impl Surroundings,
) -> Result<Vec<Segment>, Error> {
    let mut shapes = shapes.into_iter().peekable();
    if shapes.peek().is_none() {
        return Ok(ground.to_vec());
    }
    let mut strokes = Strokes::default();
    strokes.add(Role::Baked, ground.iter().copied());
    shapes.for_each(|shape| strokes.add(shape.role, shape.segments.iter().copied()));
    resolve(strokes, rest)
}

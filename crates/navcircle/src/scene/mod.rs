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
mod storeys;

pub(crate) use edit::{Edit, Outcome};
pub(crate) use placed::Placed;

use std::sync::Arc;

use crate::axis::{Axis, Walls};
use crate::frame::is_on_grid;
use crate::geometry::{BoxTree, Segment, Storey};
use crate::resolve::{Edge, Ground, Outline, Role, Seam, Strokes, Surroundings, resolve};
use crate::storage::{Pages, Slot, Slots};
use crate::{Bounds, Error, Point};

/// The obstacles, by slot. The caller chooses the slots.
pub(crate) type Obstacles = Pages<Option<Arc<Placed>>>;

#[derive(Clone, Debug)]
pub(crate) struct Scene {
    obstacles: Obstacles,
    obstacle_tree: BoxTree,
    /// By storey.
    hidden: Vec<Hidden>,
    joins: Arc<[Seam]>,
}

/// The walls of the ground that obstacles cover or cut, or joins open. The axis has all the others.
#[derive(Clone, Debug)]
struct Hidden {
    walls: Slots<Segment>,
    tree: BoxTree,
}

impl Slot for Segment {
    const VACANT: Self = Self { from: Point::ZERO, to: Point::ZERO };

    fn is_vacant(&self) -> bool {
        self.from == self.to
    }
}

impl Scene {
    fn new(obstacles: Obstacles, hidden: &Ground) -> Self {
        let indexed = |walls: &Vec<Segment>| {
            let walls = Slots::new(walls);
            Hidden {
                tree: BoxTree::new(walls.iter().map(|(slot, wall)| (slot, wall.bounds()))),
                walls,
            }
        };
        let placed = (0..).zip(obstacles.iter());
        let obstacle_tree =
            BoxTree::new(placed.filter_map(|(slot, placed)| Some((slot, placed.as_ref()?.bounds))));
        let (joins, hidden) = (hidden.joins[..].into(), hidden.walls.iter().map(indexed).collect());
        Self { obstacles, obstacle_tree, hidden, joins }
    }

    /// The scene and the axis of a whole map, whose ground and obstacles have this outline.
    pub fn traced(
        ground: &Ground,
        obstacles: Obstacles,
        outline: &Outline,
    ) -> Result<(Self, Axis), Error> {
        let mut axis = Axis::new(outline, ground.walls.len())?;
        Ok((Self::fitted(ground, obstacles, &mut axis.walls), axis))
    }

    /// Marks those of the walls that are whole walls of the ground, and hides the ground's others.
    fn fitted(ground: &Ground, obstacles: Obstacles, walls: &mut Walls) -> Self {
        let mut hidden =
            Ground { walls: vec![Vec::new(); ground.walls.len()], joins: ground.joins.clone() };
        let (mut is_ground, mut guess) = (vec![false; walls.list.all().len()], 0);
        for (storey, own) in (0..).zip(&ground.walls) {
            for edge in own.iter().map(|&segment| Edge { segment, storey }) {
                let in_order =
                    walls.list.all().get(guess as usize).is_some_and(|it| it.edge() == edge);
                match in_order.then_some(guess).or_else(|| walls.find(edge)) {
                    Some(id) => (is_ground[id as usize], guess) = (true, id + 1),
                    None => hidden.walls[usize::from(storey)].push(edge.segment),
                }
            }
        }
        for (id, is_ground) in (0..).zip(is_ground) {
            // A page that is written to is no longer shared.
            if walls.list[id].is_ground != is_ground {
                walls.list[id].is_ground = is_ground;
            }
        }
        Self::new(obstacles, &hidden)
    }

    pub fn ground(&self, walls: &Walls) -> Ground {
        let mut ground =
            Ground { walls: vec![Vec::new(); self.hidden.len()], joins: self.joins.to_vec() };
        for (_, wall) in walls.list.iter().filter(|(_, wall)| wall.is_ground) {
            ground.walls[usize::from(wall.storey)].push(wall.segment);
        }
        for (own, hidden) in ground.walls.iter_mut().zip(&self.hidden) {
            own.extend(hidden.walls.iter().map(|(_, &wall)| wall));
        }
        ground
    }

    /// Holds the ground.
    pub fn bounds(&self, walls: &Walls) -> Bounds {
        self.hidden
            .iter()
            .map(|hidden| hidden.tree.bounds())
            .fold(walls.tree.bounds(), Bounds::union)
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
    fn ground_within(
        &self,
        walls: &Walls,
        storey: Storey,
        area: Bounds,
        visit: impl FnMut(Segment),
    ) {
        self.ground_matching(walls, storey, |bounds| bounds.overlaps(&area), visit);
    }

    /// Visits the walls of the ground whose bounds pass a test.
    fn ground_matching(
        &self,
        walls: &Walls,
        storey: Storey,
        test: impl Fn(&Bounds) -> bool,
        mut visit: impl FnMut(Segment),
    ) {
        walls.tree.matching(&test, |id| {
            if walls.list[id].is_ground && walls.list[id].storey == storey {
                visit(walls.list[id].segment);
            }
        });
        let hidden = &self.hidden[usize::from(storey)];
        hidden.tree.matching(&test, |slot| visit(hidden.walls[slot]));
    }

    /// To be saved, with the vacant slots. The map saves the obstacles, in the level's own coordinates.
    pub fn hidden(&self, storey: usize) -> impl ExactSizeIterator<Item = Segment> {
        self.hidden[storey].walls.all().iter().copied()
    }

    pub fn joins(&self) -> &[Seam] {
        &self.joins
    }

    pub fn restored(obstacles: Obstacles, hidden: &Ground) -> Option<Self> {
        let mut lines =
            hidden.walls.iter().flatten().chain(hidden.joins.iter().map(|it| &it.segment));
        let is_sound = lines.all(|wall| is_on_grid(wall.from) && is_on_grid(wall.to));
        is_sound.then(|| Self::new(obstacles, hidden))
    }

    pub fn memory(&self) -> usize {
        let placed = self.obstacles.iter().flatten();
        placed.map(|placed| placed.memory()).sum::<usize>()
            + self.obstacles.memory()
            + self.obstacle_tree.memory()
            + self.hidden.iter().map(|it| it.walls.memory() + it.tree.memory()).sum::<usize>()
            + size_of_val(&*self.joins)
    }
}

impl Hidden {
    fn add(&mut self, wall: Segment) {
        self.tree.insert(self.walls.add(wall), wall.bounds());
    }

    /// Returns whether it was hidden.
    fn forget(&mut self, wall: Segment) -> bool {
        let mut found = None;
        self.tree.overlapping(Bounds::around([wall.from]), |slot| {
            found = found.or((self.walls[slot] == wall).then_some(slot));
        });
        if let Some(slot) = found {
            self.tree.remove(slot, wall.bounds());
            self.walls.remove(slot);
        }
        found.is_some()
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

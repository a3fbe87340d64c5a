//! How every change to a map's walls is made: in place if it can be, and else on another grid.

use std::sync::Arc;

use super::history::{Subject, condensed};
use super::{Change, Handles, Layer, NavMap};
use crate::geometry::{Segment, Storey};

use crate::frame::{Frame, WHOLE_GRID, rounded};
use crate::resolve::{Joins, Role, Seam, Strokes, resolve_storeys, snap_ring};
use crate::saved::Saved;
use crate::scene::{Edit, Obstacles, Placed};
use crate::tolerance::LEAST_FLOOR;
use crate::{Bounds, Door, Error, Obstacle, Shape};

/// An [`Edit`] in the level's own coordinates, which have been checked.
#[derive(Clone, Copy)]
pub(super) enum Wish<'a> {
    Slot(u32, Option<&'a Obstacle>),
    Ground { dug: &'a Shape, filled: &'a Shape },
}

/// The slot of the scene for a door.
pub(super) fn door_slot(door: usize) -> u32 {
    2 * door as u32 + 1
}

/// The slot of the scene for the obstacle in this place.
pub(super) fn obstacle_slot(place: u32) -> u32 {
    2 * place
}

impl Wish<'_> {
    pub fn on(self, storey: Storey, frame: Frame) -> Edit {
        match self {
            Self::Slot(slot, obstacle) => Edit::Slot(
                slot,
                obstacle.map(|it| Arc::new(Placed::obstacle(it, frame).on(storey))),
            ),
            Self::Ground { dug, filled } => Edit::Ground(vec![
                Placed::shape(Role::Dug, dug, frame).on(storey),
                Placed::shape(Role::Obstacle, filled, frame).on(storey),
            ]),
        }
    }

    fn to_bytes(self, storey: Storey) -> Vec<u8> {
        let mut bytes = Vec::new();
        (storey > 0).then(|| storey.save(&mut bytes));
        match self {
            Self::Slot(slot, obstacle) => {
                slot.save(&mut bytes);
                obstacle.iter().for_each(|obstacle| obstacle.save(&mut bytes));
            }
            Self::Ground { dug, filled } => [dug, filled].iter().for_each(|it| it.save(&mut bytes)),
        }
        bytes
    }
}

impl NavMap {
    /// On an error, nothing has changed.
    pub(super) fn apply(&mut self, storey: usize, wish: Wish) -> Result<(), Error> {
        let (storey, mut outcome) = (self.checked_storey(storey)?, Ok(()));
        for frame in self.frame_for(wish)?.with_retries() {
            outcome = self.attempt(storey, wish, frame);
            if !matches!(outcome, Err(Error::Unsound(_))) {
                break;
            }
        }
        outcome
    }

    fn attempt(&mut self, storey: Storey, wish: Wish, frame: Frame) -> Result<(), Error> {
        let edit = wish.on(storey, frame);
        let in_level =
            |frame: Frame, (area, opens)| Change { bounds: frame.bounds_to_level(area), opens };
        let old = self.layer.scene.vacated_by(&edit).map(|area| in_level(self.frame, area));
        let new = edit.areas().map(|area| in_level(frame, area));
        let areas = self.layer.scene.vacated_by(&edit).chain(edit.areas());
        let joins = self.layer.scene.joins_under(storey, &Vec::from_iter(areas));
        let joins = joins.into_iter().filter(|_| frame == self.frame);
        let changes = condensed(old.chain(new).chain(joins.map(|area| in_level(frame, area))));
        // A new grid has another tolerance, and outdates all that others hold in its steps.
        let (moved, subject) = match frame == self.frame {
            true => (self.layer_mut().edit(&edit)?, Subject::Rounding),
            false => (self.regrid(frame, &edit)?, Subject::Walls),
        };
        self.opaque.follow(wish, storey, frame);
        let is_new = |stretch: &Change| {
            changes.iter().all(|change| change.bounds.union(stretch.bounds) != change.bounds)
        };
        let beyond = moved.iter().map(|&stretch| in_level(frame, (stretch, true))).filter(is_new);
        let beyond = condensed(beyond).into_iter().map(|change| (subject, change));
        let all = changes.iter().map(|&change| (Subject::Walls, change)).chain(beyond);
        // Behind a shut door, a change shows only to those who hold its key.
        self.record(&wish.to_bytes(storey), all, |agent| !moved.is_empty() || agent.keys != 0);
        self.keyed = Default::default();
        Ok(())
    }

    /// The map's own grid, unless floor is wished for beyond it.
    fn frame_for(&self, wish: Wish) -> Result<Frame, Error> {
        let Wish::Ground { dug, .. } = wish else { return Ok(self.frame) };
        let dug = Bounds::around(dug.rings().flatten().copied());
        if dug == Bounds::EMPTY || self.frame.holds(dug) {
            return Ok(self.frame);
        }
        let ground = self.frame.bounds_to_level(self.layer.scene.bounds(&self.layer.axis.walls));
        let frame = self.frame.widened(ground.union(dug))?;
        if ground.size().x.max(ground.size().y) < LEAST_FLOOR * frame.step {
            let cause = "it is so far from the floor that a map of both would lose that floor";
            return Err(Error::invalid("the dug shape", cause));
        }
        Ok(frame)
    }

    /// Bakes the map again on another grid, with an edit made on that.
    fn regrid(&mut self, frame: Frame, edit: &Edit) -> Result<Vec<Bounds>, Error> {
        let old = self.layer.scene.ground(&self.layer.axis.walls);
        let (walls, mut joins) = (old.walls_in_pieces()?, old.joins);
        let mut strokes = Strokes::default();
        for (storey, walls) in (0..).zip(walls) {
            let rings = self.rings_of(walls)?;
            strokes.add_on(
                storey,
                Role::Baked,
                rings.iter().flat_map(|ring| snap_ring(ring, frame)),
            );
        }
        for Seam { segment, .. } in &mut joins {
            let [from, to] = [segment.from, segment.to]
                .map(|end| rounded(frame.to_grid(self.frame.to_level(end))));
            *segment = Segment::new(from, to);
        }
        joins.retain(|join| join.segment.from != join.segment.to);
        let (ground, _) = resolve_storeys(strokes, self.storeys.len(), Joins::Baked(&joins))?;
        let obstacles = placed_on(frame, &self.doors, &self.handles);
        let mut layer = Layer::new(edit.traced(&ground, obstacles)?);
        for entry in &mut self.prepared {
            let old = self.layer.prepared(entry.agent.radius / self.frame.step);
            layer.keep_prepared(entry.radius_on(frame), old.is_some_and(|old| old.has_tangents()));
            entry.made = None;
        }
        (self.frame, self.layer, self.opaque) = (frame, Arc::new(layer), Default::default());
        Ok(vec![WHOLE_GRID])
    }
}

/// The shut doors and the obstacles, in their slots.
pub(super) fn placed_on(frame: Frame, doors: &[Door], handles: &Handles) -> Obstacles {
    let shut = doors.iter().enumerate().filter(|(_, door)| !door.open);
    let shut = shut.map(|(index, door)| (door_slot(index), &door.obstacle, door.storey));
    let added = handles
        .iter()
        .map(|(id, obstacle)| (obstacle_slot(id.place()), obstacle, handles.storey(id)));
    let mut placed = Obstacles::default();
    for (slot, obstacle, storey) in shut.chain(added) {
        placed.grow_to(slot as usize + 1, None);
        placed[slot as usize] =
            Some(Arc::new(Placed::obstacle(obstacle, frame).on(storey as Storey)));
    }
    placed
}

//! The calls that change a map.

use fastrand::Rng;
use navcircle::{Bounds, Error, NavMap, Obstacle, ObstacleId, Place, Point, Shape};

use super::{Drawing, World};
use crate::bake::is_consistent;
use crate::doors::random_door;
use crate::jumps::random_jump;
use crate::levels::pick;
use crate::property::Verdict;

impl World {
    pub(super) fn edit(&mut self, rng: &mut Rng) -> Verdict {
        let (before, mut drawing) = (self.plain.map.clone(), self.drawing.clone());
        match self.try_edit(&mut drawing, rng)? {
            Ok(()) => self.drawing = drawing,
            Err(Error::NoFloor) => {
                ensure!(!drawing.has_floor(before.tolerance(), rng), "refused {drawing:?}");
                ensure!(self.plain.map.to_bytes() == before.to_bytes(), "a refusal changed it");
            }
            Err(error) => return Err(format!("{error}: {drawing:?}")),
        }
        self.bakes.clear();
        self.plain.read_floor();
        self.both(|map| map.changes_since(before.revision()).map(Vec::from_iter))?;
        self.drawing.is_listed_by(&self.busy)?;
        if self.is_flat() {
            is_consistent(&self.plain)?;
        } else {
            self.plain.map.check().map_err(|error| error.to_string())?;
        }
        self.drawing.is_shown_by(&self.plain, 0, rng)?;
        self.tells_what_changed(&before, rng)
    }

    /// Makes it on both maps, and on the drawing even if they refuse.
    fn try_edit(
        &mut self,
        drawing: &mut Drawing,
        rng: &mut Rng,
    ) -> Result<Result<(), Error>, String> {
        let (obstacle, shape) = (self.plain.obstacle(rng), self.shape(rng));
        let on = self.storey(rng);
        let Drawing { obstacles, doors, jumps, ground, .. } = drawing;
        match rng.u8(..16) {
            0..2 if !obstacles.is_empty() => {
                let (id, expected, _) = obstacles.swap_remove(rng.usize(..obstacles.len()));
                let removed =
                    self.both(|map| [map.remove_obstacle(id), map.remove_obstacle(id)])?;
                ensure!(removed == [Ok(expected), Err(Error::StaleHandle)], "{removed:?}");
                Ok(Ok(()))
            }
            2..4 if !obstacles.is_empty() => {
                let index = rng.usize(..obstacles.len());
                obstacles[index].1 = obstacle.clone();
                self.both(|map| map.replace_obstacle(obstacles[index].0, &obstacle))
            }
            4..6 if !doors.is_empty() => {
                let index = rng.usize(..doors.len());
                doors[index].open ^= true;
                self.both(|map| map.set_door_open(index, doors[index].open))
            }
            6 if !doors.is_empty() && rng.bool() => {
                let index = rng.usize(..doors.len());
                let expected = doors.remove(index);
                self.both(|map| map.remove_door(index).map(|door| assert_eq!(door, expected)))
            }
            6 | 7 => {
                let mut door = random_door(&self.plain, rng);
                door.storey = on;
                doors.push(door);
                self.both(|map| map.add_door(doors[doors.len() - 1].clone()).map(drop))
            }
            8 if !jumps.is_empty() => {
                let index = rng.usize(..jumps.len());
                let expected = jumps.remove(index);
                self.both(|map| map.remove_jump(index).map(|jump| assert_eq!(jump, expected)))
            }
            8 | 9 if rng.bool() => {
                let mut jump = random_jump(&self.plain, self.radii[3], rng);
                jump.storeys = [jump.from, jump.to].map(|end| self.place(end, rng).storey);
                jumps.push(jump);
                self.both(|map| map.add_jump(jumps[jumps.len() - 1]).map(drop))
            }
            10..13 => {
                let digs = rng.u8(..3) > 0;
                ground.push((shape.clone(), digs, on));
                self.both(|map| {
                    if digs {
                        map.dig_on(on, shape.clone())
                    } else {
                        map.fill_on(on, shape.clone())
                    }
                })
            }
            13 => {
                let (origin, size) = (self.plain.floor.origin, self.plain.floor.size / 6.0);
                let cells: Vec<_> = (0..rng.u8(..12))
                    .map(|_| ([rng.i32(-1..7), rng.i32(-1..7)], rng.bool()))
                    .collect();
                let corner = |x: i32, y: i32| {
                    origin + Point::new(f64::from(x) * size.x, f64::from(y) * size.y)
                };
                let tile = |[x, y]: [i32; 2]| Shape::rectangle(corner(x, y), corner(x + 1, y + 1));
                let last =
                    |index: usize| cells[index + 1..].iter().all(|it| it.0 != cells[index].0);
                let counted =
                    (0..cells.len()).filter(|&index| last(index)).map(|index| cells[index]);
                ground.extend(counted.map(|(cell, is_floor)| (tile(cell), is_floor, on)));
                self.both(|map| map.set_cells_on(on, origin, size, cells.iter().copied()))
            }
            _ => {
                let added = self.both(|map| map.add_obstacle_on(on, &obstacle))?;
                obstacles.push((added.clone().unwrap_or(ObstacleId::from_bits(0)), obstacle, on));
                Ok(added.map(drop))
            }
        }
    }

    /// One to dig or fill, which now and then reaches far beyond the level.
    pub(super) fn shape(&self, rng: &mut Rng) -> Shape {
        let shape = match self.plain.obstacle(rng) {
            Obstacle::Shape(shape) => shape,
            Obstacle::Disc(disc) => disc.into(),
            _ => Shape::rectangle(self.plain.end(rng, 0.0), self.plain.anywhere(rng)),
        };
        let away =
            self.plain.floor.size * if rng.u8(..12) == 0 { pick(rng, &[-3.0, 1.0]) } else { 0.0 };
        Shape::polygon(shape.outer.into_iter().map(|point| point + away))
    }

    /// Floor comes only within the changes that open, and goes only within those that are told.
    fn tells_what_changed(&self, before: &NavMap, rng: &mut Rng) -> Verdict {
        let (map, margin) = (&self.plain.map, 2.0 * self.plain.map.tolerance());
        let changes: Vec<_> = map.changes_since(before.revision()).ok_or("no changes")?.collect();
        for _ in 0..30 {
            let place @ Place { point, .. } = self.plain.anywhere(rng).on(self.storey(rng));
            let (old, new) = (before.clearance(place), map.clearance(place));
            let is_near = |bounds: Bounds| {
                let near = bounds.grown(old.min(new) + margin);
                near.union(Bounds::around([point])) == near
            };
            let is_told = changes.iter().any(|it| it.opens == (new > old) && is_near(it.bounds));
            ensure!(
                (new - old).abs() <= margin || is_told,
                "at {place:?}, {old} is {new} after {changes:?}"
            );
        }
        Ok(())
    }
}

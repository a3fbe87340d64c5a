//! All that a map with storeys saves beyond what a flat one does.

use super::Essentials;
use crate::axis::Seams;
use crate::geometry::{Segment, Storey};
use crate::limits::MAX_STOREYS;
use crate::resolve::Seam;
use crate::saved::{Saved, saved_fields};
use crate::{Level, NavMap};

#[derive(Default)]
pub(super) struct Storeys {
    names: Vec<String>,
    pub of_walls: Vec<Storey>,
    of_doors: Vec<usize>,
    of_obstacles: Vec<usize>,
    of_jumps: Vec<[Option<usize>; 2]>,
    seams: Vec<Seam>,
    joins: Vec<Seam>,
    /// Those of each storey after the first.
    hidden: Vec<Vec<Segment>>,
}

saved_fields!(Storeys { names, of_walls, of_doors, of_obstacles, of_jumps, seams, joins, hidden });

impl Storeys {
    /// None if the other sections say it all.
    pub fn of(map: &NavMap) -> Option<Self> {
        let (walls, scene) = (&map.layer.axis.walls, &map.layer.scene);
        let is_plain = Level::new().all_storeys().map(|it| it.0).eq(map.storeys.iter())
            && map.jumps.iter().all(|jump| jump.storeys == [None; 2]);
        (!is_plain).then(|| Self {
            names: map.storeys.to_vec(),
            of_walls: walls.list.all().iter().map(|wall| wall.storey).collect(),
            of_doors: map.doors.iter().map(|door| door.storey).collect(),
            of_obstacles: map.handles.storeys().collect(),
            of_jumps: map.jumps.iter().map(|jump| jump.storeys).collect(),
            seams: walls.seams.list().to_vec(),
            joins: scene.joins().to_vec(),
            hidden: (1..map.storeys.len()).map(|storey| scene.hidden(storey).collect()).collect(),
        })
    }

    pub fn load_checked(bytes: &mut &[u8]) -> Option<Self> {
        let storeys = Self::load(bytes)?;
        let Self { names, of_walls, of_obstacles, seams, joins, hidden, .. } = &storeys;
        let sides = seams.iter().chain(joins).flat_map(|seam| [seam.storey, seam.beyond]);
        let used = sides.chain(of_walls.iter().copied()).map(usize::from);
        let is_sound = names.len() == hidden.len() + 1
            && names.len() <= MAX_STOREYS
            && used.chain(of_obstacles.iter().copied()).all(|storey| storey < names.len())
            && seams.is_sorted_by_key(|seam| seam.storey);
        is_sound.then_some(storeys)
    }

    pub fn seams(&self) -> Seams {
        Seams::new(self.seams.clone(), self.names.len())
    }

    pub fn add_to(self, map: &mut Essentials) {
        map.doors.iter_mut().zip(self.of_doors).for_each(|(door, storey)| door.storey = storey);
        map.jumps.iter_mut().zip(self.of_jumps).for_each(|(jump, storeys)| jump.storeys = storeys);
        map.handles.set_storeys(&self.of_obstacles);
        map.hidden.walls.extend(self.hidden);
        (map.hidden.joins, map.storeys) = (self.joins, self.names);
    }
}

//! An axis in a saved map.

use super::walls::{Site, Wall, Walls};
use super::{Axis, Contact, Lane, Link, NONE, Seams, Side};
use crate::Point;
use crate::frame::is_on_grid;
use crate::geometry::{Segment, Storey};
use crate::resolve::Edge;
use crate::saved::{Saved, load_all, save_all, saved_fields, saved_number};
use crate::storage::{Slot, Slots};

saved_number!(Lane, Site);
saved_fields!(Contact { point, normal });
saved_fields!(Side { contact, radius, site, next });

/// What cannot be derived of a wall.
struct SavedWall {
    ends: [i32; 4],
    next: u32,
    /// [`NONE`] for a whole wall of the ground.
    source: u32,
    first_lanes: [Lane; 2],
}

saved_fields!(SavedWall { ends, next, source, first_lanes });

impl<T: Slot + Saved> Slots<T> {
    pub fn save(&self, bytes: &mut Vec<u8>) {
        save_all(self.all().iter().copied(), bytes);
    }
}

impl Axis {
    pub fn save(&self, bytes: &mut Vec<u8>) {
        let walls = self.walls.list.all().iter().map(
            |&Wall { segment, next, is_ground, first_lanes, .. }| {
                let ends = [segment.from.x, segment.from.y, segment.to.x, segment.to.y]
                    .map(|value| value as i32);
                SavedWall { ends, next, source: if is_ground { NONE } else { 0 }, first_lanes }
            },
        );
        save_all(walls, bytes);
        self.links.save(bytes);
    }

    /// None unless the walls form rings. The rest is for [`Axis::check_structure`] to judge.
    /// A flat map has no `storeys` for its walls.
    pub fn load(bytes: &mut &[u8], storeys: &[Storey], seams: Seams) -> Option<Self> {
        let saved: Vec<SavedWall> = Saved::load(bytes)?;
        let storeys = storeys.iter().copied().chain(std::iter::repeat(0));
        let mut walls =
            Walls::unjoined(&Vec::from_iter(saved.iter().zip(storeys).map(restore)), seams);
        let mut followed = vec![false; saved.len()];
        for (id, &SavedWall { next, .. }) in (0..).zip(&saved) {
            let wall = walls.list[id];
            if !wall.is_vacant() {
                let after =
                    walls.list.all().get(next as usize).filter(|after| !after.is_vacant())?;
                let joins = is_on_grid(wall.segment.from) && wall.segment.to == after.segment.from;
                (joins && !std::mem::replace(&mut followed[next as usize], true))
                    .then(|| walls.join(id, next))?;
            }
        }
        let links = load_all::<Link, 96>(bytes)?;
        let has_no_remains = |link: &Link| {
            link.iter().all(|side| side.next != Lane::NONE)
                || link
                    .iter()
                    .all(|side| (side.site, side.next) == (Link::VACANT[0].site, Lane::NONE))
        };
        let is_sound = followed.contains(&true) && links.iter().all(has_no_remains);
        is_sound.then(|| Self { walls, links: Slots::new(&links) })
    }
}

fn restore((saved, storey): (&SavedWall, Storey)) -> Wall {
    let [x, y, to_x, to_y] = saved.ends.map(f64::from);
    let segment = Segment::new(Point::new(x, y), Point::new(to_x, to_y));
    if segment.from == segment.to {
        return Wall::VACANT;
    }
    Wall {
        first_lanes: saved.first_lanes,
        is_ground: saved.source == NONE,
        ..Wall::new(Edge { segment, storey })
    }
}

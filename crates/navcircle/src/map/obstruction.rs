//! Whether a wall is in the way of something that is already known to be on the floor.

use super::{Access, NavMap};
use crate::geometry::{Segment, Storey};
use crate::{Bounds, Place};

impl NavMap {
    /// Whether every wall is at least `distance` from `line`, which starts on this storey.
    pub(crate) fn walls_keep_off(
        &self,
        line: Segment,
        storey: Storey,
        distance: f64,
        access: Access,
    ) -> bool {
        let line = Segment::new(self.frame.to_grid(line.from), self.frame.to_grid(line.to));
        self.layer_for(access).axis.walls.is_clear(line, storey, distance / self.frame.step)
    }

    /// Whether some wall that may reach into `area`, and counts from a place, passes `test`.
    pub(crate) fn any_wall(
        &self,
        area: Bounds,
        from: Place,
        access: Access,
        test: impl Fn(Segment) -> bool,
    ) -> bool {
        let (walls, frame) = (&self.layer_for(access).axis.walls, self.frame);
        let area = Bounds { min: frame.to_grid(area.min), max: frame.to_grid(area.max) };
        let (point, storey, mut is_found) =
            (frame.to_grid(from.point), from.short().unwrap_or(0), false);
        walls.tree.overlapping(area, |wall| {
            let (wall, Segment { from, to }) = (&walls.list[wall], walls.list[wall].segment);
            is_found = is_found
                || test(Segment::new(frame.to_level(from), frame.to_level(to)))
                    && walls.is_beside(point, storey, wall);
        });
        is_found
    }
}

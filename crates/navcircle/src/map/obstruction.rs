//! Whether a wall is in the way of something that is already known to be on the floor.

use super::{Access, NavMap};
use crate::Bounds;
use crate::geometry::Segment;

impl NavMap {
    /// Whether every wall is at least `distance` from `line`.
    pub(crate) fn walls_keep_off(&self, line: Segment, distance: f64, access: Access) -> bool {
        let line = Segment::new(self.frame.to_grid(line.from), self.frame.to_grid(line.to));
        self.layer_for(access).axis.walls.is_clear(line, 0, distance / self.frame.step)
    }

    /// Whether some wall that may reach into `area` passes `test`.
    pub(crate) fn any_wall(
        &self,
        area: Bounds,
        access: Access,
        test: impl Fn(Segment) -> bool,
    ) -> bool {
        let (walls, frame) = (&self.layer_for(access).axis.walls, self.frame);
        let area = Bounds { min: frame.to_grid(area.min), max: frame.to_grid(area.max) };
        let mut is_found = false;
        walls.tree.overlapping(area, |wall| {
            let Segment { from, to } = walls.list[wall].segment;
            is_found = is_found || test(Segment::new(frame.to_level(from), frame.to_level(to)));
        });
        is_found
    }
}

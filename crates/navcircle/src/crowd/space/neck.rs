//! Where the floor is pinched between two walls.

use super::Viewer;
use crate::Point;
use crate::geometry::Segment;
use crate::map::list_walls;

/// The cosine below which two directions are to opposite sides.
const OPPOSITE: f64 = -0.5;

/// The nearest point of a wall within `reach` of the viewer, and the nearest on the other side.
pub(crate) fn walls_to_either_side(
    viewer: Viewer,
    reach: f64,
    walls: &mut Vec<Segment>,
) -> [Option<Point>; 2] {
    let at = viewer.position;
    list_walls(viewer.map, viewer.place(), reach, viewer.agent, walls);
    let mut feet = walls.iter().filter(|wall| wall.side(at) >= 0.0).map(|wall| wall.nearest(at));
    let Some(first) = feet.next() else { return [None; 2] };
    [Some(first), feet.find(|&foot| (foot - at).unit().dot((first - at).unit()) < OPPOSITE)]
}

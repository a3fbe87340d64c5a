//! Places to stand round a point, in the order of the walk to them.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};

use super::Viewer;
use crate::Point;

/// The steps to a cell's neighbors in a lattice of hexagons.
const AROUND: [[i32; 2]; 6] = [[1, 0], [0, 1], [-1, 1], [-1, 0], [0, -1], [1, -1]];

/// The distance between its rows, in pitches.
const ROW: f64 = 0.866_025_403_784_438_6;

/// The points of a lattice with this `pitch` that the viewer can walk to, its own first. A step
/// onto a point counts `weight` times. A point where it does not fit is moved a little, so that
/// the lattice leads through doors. Each is on the storey that a straight line leads to.
pub(crate) fn places_round(
    origin: Viewer,
    pitch: f64,
    mut weight: impl FnMut(Point) -> f64,
) -> impl Iterator<Item = Point> {
    let (mut found, mut seen) = (vec![([0, 0], origin.position)], BTreeSet::from([[0, 0]]));
    // Costs are positive, so they are in the order of their bits.
    let mut open = BinaryHeap::from([Reverse((0u64, 0usize))]);
    let mut extras = vec![0.0];
    std::iter::from_fn(move || {
        let Reverse((_, number)) = open.pop()?;
        let (([column, row], here), extra) = (found[number], extras[number]);
        for cell in AROUND.map(|[across, up]| [column + across, row + up]) {
            if seen.contains(&cell) {
                continue;
            }
            let [x, y] = cell.map(f64::from);
            let ideal = origin.position + Point::new(x + 0.5 * y, ROW * y) * pitch;
            let place = origin.map.nearest_point(origin.at(ideal).place(), origin.agent);
            let is_near = |place: &Point| place.distance(ideal) <= 0.5 * pitch;
            let Some(place) = place
                .filter(is_near)
                .filter(|&place| origin.at(here).sees_place(origin.at(place).place()))
            else {
                continue;
            };
            // The straight distance keeps it round, where counting steps would make a hexagon.
            let far = |point: Point| point.distance(origin.position);
            let back = (far(here) - far(place)).max(0.0);
            let extra = extra + 2.0 * back + (weight(place) - 1.0) * pitch;
            open.push(Reverse(((far(place) + extra).to_bits(), found.len())));
            found.push((cell, place));
            extras.push(extra);
            seen.insert(cell);
        }
        Some(here)
    })
}

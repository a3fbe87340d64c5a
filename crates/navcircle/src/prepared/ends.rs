//! The tangents from the two ends of a query.

use super::arcs::{Arcs, Node};
use crate::axis::{Axis, DeadEnds, Spot};
use crate::search::{Beam, Space};

/// A tangent from the start or the goal, as a path from there takes it.
#[derive(Clone, Copy, Debug)]
pub(super) struct End {
    pub node: Node,
    pub angle: f64,
    /// Its length, less the potential where it arrives.
    pub cost: f64,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Ends {
    pub lists: [Vec<End>; 2],
    stack: Vec<Beam>,
}

impl Ends {
    pub fn find(
        &mut self,
        axis: &Axis,
        radius: f64,
        (dead_ends, arcs): (&DeadEnds, &Arcs),
        spots: &[Spot; 2],
    ) {
        for (side, ends) in self.lists.iter_mut().enumerate() {
            let toward = Some((dead_ends, dead_ends.rank(spots[1 - side].lane)));
            ends.clear();
            Space { axis, radius, toward }.scan_from(&spots[side], &mut self.stack, |touch| {
                let place = arcs.place(arcs.node_of(&touch), touch.direction);
                let cost = touch.length - place.potential;
                ends.push(End { node: place.node, angle: place.angle, cost });
            });
        }
    }
}

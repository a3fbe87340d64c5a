//! The tangents from the two ends of a query.

use super::arcs::{Arcs, Node};
use crate::axis::{Axis, DeadEnds, Spot};
use crate::search::{Beam, Space, Touch};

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

impl Arcs {
    #[inline]
    pub(super) fn end_of(&self, touch: &Touch) -> End {
        let place = self.place(self.node_of(touch), touch.direction);
        End { node: place.node, angle: place.angle, cost: touch.length - place.potential }
    }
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
                ends.push(arcs.end_of(&touch));
            });
        }
    }
}

//! One radius, prepared: the tangents between its corners are found once, and for most maps the
//! shortest paths between them too. A query then finds only the tangents from its two ends.

mod arcs;
mod bytes;
mod direct;
mod labelling;
mod labels;
mod ranking;
mod tangents;
mod walk;

use arcs::{Arcs, Node};
use direct::Direct;
use labelling::Labelling;
use labels::Labels;
use tangents::Tangents;

use crate::axis::{Axis, DeadEnds, Spot};
use crate::limits::{MAX_LABEL_ENTRIES, MAX_TANGENTS};
use crate::search::{Beam, Bend, Space, is_taut};

#[derive(Clone, Debug)]
pub(crate) struct Prepared {
    /// The radius that it searches with.
    radius: f64,
    dead_ends: DeadEnds,
    arcs: Arcs,
    index: Index,
}

#[derive(Clone, Debug)]
enum Index {
    Labels(Labels),
    Tangents(Tangents),
    /// Even the tangents are too many.
    Nothing,
}

/// A tangent from the start or the goal, as a path from there takes it.
#[derive(Clone, Copy, Debug)]
struct End {
    node: Node,
    angle: f64,
    /// Its length, less the radius times `angle`.
    cost: f64,
}

/// A query on a prepared radius, and its memory.
#[derive(Clone, Debug, Default)]
pub(crate) struct Lookup {
    ends: [Vec<End>; 2],
    stack: Vec<Beam>,
    through: Vec<f64>,
    direct: Direct,
}

/// How a query on a prepared radius has begun.
pub(crate) enum Begun {
    /// The corners are known.
    Found,
    /// It goes on with [`Lookup::run`].
    Searching,
    /// The search for any radius has to answer it.
    Declined,
}

impl Prepared {
    pub fn new(axis: &Axis, radius: f64) -> Self {
        let space = Space { axis, radius, toward: None };
        let arcs = Arcs::new(space);

        let index = match Tangents::new(space, &arcs, MAX_TANGENTS) {
            Some(tangents) => {
                let labels = Labelling::build(&tangents, radius, MAX_LABEL_ENTRIES);
                labels.map_or(Index::Tangents(tangents), Index::Labels)
            }
            None => Index::Nothing,
        };
        Self { radius, dead_ends: DeadEnds::new(axis, radius), arcs, index }
    }

    pub fn memory(&self) -> usize {
        let index = match &self.index {
            Index::Labels(labels) => labels.memory(),
            Index::Tangents(tangents) => tangents.memory(),
            Index::Nothing => 0,
        };
        self.dead_ends.memory() + self.arcs.memory() + index
    }
}

impl Lookup {
    /// For a start and a goal that connect, but do not see each other.
    pub fn begin(
        &mut self,
        axis: &Axis,
        prepared: &Prepared,
        spots: &[Spot; 2],
        bends: &mut Vec<Bend>,
    ) -> Begun {
        let Prepared { radius, ref arcs, .. } = *prepared;
        match &prepared.index {
            Index::Nothing => Begun::Declined,
            Index::Tangents(_) => {
                self.scan(axis, prepared, spots);
                self.direct.begin(arcs, radius, &self.ends, spots[1].point);
                Begun::Searching
            }
            Index::Labels(labels) => {
                self.scan(axis, prepared, spots);
                let mut hub = 0;
                labels.join(&self.ends, &mut self.through, |node, is_after_hub| {
                    bends.push(arcs.bend(node));
                    hub += usize::from(!is_after_hub);
                });
                // Both halves end in the hub, and the second runs backward.
                bends.pop();
                bends.get_mut(hub..).unwrap_or_default().reverse();
                let is_path =
                    !bends.is_empty() && is_taut(spots.map(|spot| spot.point), bends, radius);

                if is_path { Begun::Found } else { Begun::Declined }
            }
        }
    }

    /// Searches on for about `budget` steps. Returns whether it has finished, and then lists the
    /// corners: none, if there is no path.
    pub fn run(&mut self, prepared: &Prepared, budget: &mut usize, bends: &mut Vec<Bend>) -> bool {
        let Index::Tangents(tangents) = &prepared.index else { return true };
        let finished = self.direct.run(&prepared.arcs, tangents, budget);
        if finished {
            bends.extend(self.direct.nodes_back().map(|node| prepared.arcs.bend(node)));
            bends.reverse();
        }
        finished
    }

    fn scan(&mut self, axis: &Axis, prepared: &Prepared, spots: &[Spot; 2]) {
        let Prepared { radius, ref dead_ends, ref arcs, .. } = *prepared;
        for (side, ends) in self.ends.iter_mut().enumerate() {
            let space = Space {
                axis,
                radius,
                toward: Some((dead_ends, dead_ends.rank(spots[1 - side].lane))),
            };
            ends.clear();
            space.scan_from(&spots[side], &mut self.stack, |touch| {
                let place = arcs.place(arcs.node_of(&touch), touch.direction);
                ends.push(End {
                    node: place.node,
                    angle: place.angle,
                    cost: touch.length - radius * place.angle,
                });
            });
        }
    }
}

//! A prepared radius in a saved map. Its arcs are quick to find again.

use super::arcs::{Arcs, Node};
use super::labels::{Entry, Labels};
use super::tangents::{Tangent, Tangents};
use super::{Index, Prepared};
use crate::axis::{Axis, DeadEnds};
use crate::saved::{Saved, load_all, saved_fields, saved_number};
use crate::search::{Root, Space};

saved_number!(Node);
saved_fields!(Entry { cost, hub, parent });
saved_fields!(Tangent { cost, to, leaving, arriving });

impl Prepared {
    pub fn save(&self, bytes: &mut Vec<u8>) {
        self.dead_ends.save(bytes);
        match &self.index {
            Index::Nothing => 0u8.save(bytes),
            Index::Tangents(tangents) => {
                1u8.save(bytes);
                tangents.starts.save(bytes);
                tangents.list.save(bytes);
            }
            Index::Labels(labels) => {
                2u8.save(bytes);
                labels.starts.save(bytes);
                labels.entries.save(bytes);
            }
        }
    }

    pub fn load(bytes: &mut &[u8], axis: &Axis, radius: f64) -> Option<Self> {
        let arcs = Arcs::new(Space { axis, radius, toward: None });
        let (nodes, dead_ends) = (arcs.len() * 2, DeadEnds::load(bytes, axis)?);
        let index = match u8::load(bytes)? {
            0 => Index::Nothing,
            1 => {
                let (starts, list) = load_lists::<Tangent, 20>(bytes, nodes)?;
                Some(Tangents { starts, list })
                    .filter(|tangents| join_their_arcs(tangents, &arcs, radius))
                    .map(Index::Tangents)?
            }
            2 => {
                let (starts, entries) = load_lists::<Entry, 16>(bytes, nodes)?;
                entries
                    .iter()
                    .all(|entry| (entry.hub as usize) < nodes)
                    .then(|| Index::Labels(Labels::new(starts, entries)))?
            }
            _ => return None,
        };
        Some(Self { radius, dead_ends, arcs, index })
    }
}

/// A list for each node: where each begins, and all their items.
fn load_lists<T: Saved, const SIZE: usize>(
    bytes: &mut &[u8],
    nodes: usize,
) -> Option<(Vec<u32>, Vec<T>)> {
    let (starts, items): (Vec<u32>, Vec<T>) = (Saved::load(bytes)?, load_all::<T, SIZE>(bytes)?);
    let fits =
        starts.len() == nodes + 1 && starts.is_sorted() && starts[nodes] as usize == items.len();
    fits.then_some((starts, items))
}

/// A search ends only if going round in a circle costs something.
fn join_their_arcs(tangents: &Tangents, arcs: &Arcs, radius: f64) -> bool {
    let root = |node: Node| Root::round(arcs.bend(node), radius);
    let is_sound = |from: Node, tangent: &Tangent| {
        let length = tangent.cost - radius * f64::from(tangent.leaving - tangent.arriving);
        let true_length = || root(from).tangent(root(tangent.to).center, root(tangent.to).reach);
        tangent.to.arc() < arcs.len()
            && tangent.leaving.abs().max(tangent.arriving.abs()) < 5.0
            && true_length()
                .is_some_and(|(_, exact)| (length - exact).abs() <= 1e-3 + 1e-5 * radius)
    };
    (0..arcs.len() as u32 * 2)
        .map(Node)
        .all(|node| tangents.leaving(node).iter().all(|tangent| is_sound(node, tangent)))
}

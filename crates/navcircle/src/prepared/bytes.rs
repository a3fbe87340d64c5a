//! A prepared radius in a saved map. All but its labels or tangents is quick to find again.

use super::arcs::{Arcs, Node};
use super::fan::{Fan, Tangent};
use super::labels::{Entry, Labels};
use super::tangents::Tangents;
use super::{Atlas, Prepared};
use crate::axis::Axis;
use crate::saved::{Saved, load_all, save_all, saved_fields, saved_number};
use crate::search::{Root, SWELL, shift};

saved_number!(Node);
saved_fields!(Entry { cost, hub, parent });
saved_fields!(Tangent { cost, to, leaving, arriving, touch });

const BEAMS: u8 = 0;
const TANGENTS: u8 = 1;
const LABELS: u8 = 2;

impl Prepared {
    /// The atlas must have been made on the axis as it is now.
    pub fn save(&self, axis: &Axis, atlas: Option<&Atlas>, bytes: &mut Vec<u8>) {
        if atlas.is_none() && self.is_repaired {
            return Self::new(axis, self.radius(), self.has_tangents()).save(axis, None, bytes);
        }
        atlas.map_or(&self.arcs, |atlas| &atlas.arcs).fingerprint().save(bytes);
        match (atlas, &self.tangents) {
            (Some(Atlas { labels, .. }), _) => {
                LABELS.save(bytes);
                labels.starts.save(bytes);
                labels.entries.save(bytes);
            }
            (None, Some(tangents)) => {
                TANGENTS.save(bytes);
                for fan in nodes(&self.arcs).map(|node| tangents.get(node)) {
                    fan.map(|fan| fan.view).save(bytes);
                    fan.inspect(|fan| save_all(fan.tangents.iter().copied(), bytes));
                }
            }
            (None, None) => BEAMS.save(bytes),
        }
    }

    /// None if the bytes were not made for this axis as this version prepares it.
    pub fn load(mut bytes: &[u8], axis: &Axis, radius: f64) -> Option<(Self, Option<Atlas>)> {
        let bytes = &mut bytes;
        let (fingerprint, kind) =
            (u64::load(bytes)?, u8::load(bytes).filter(|&kind| kind <= LABELS)?);
        let prepared = Self::new(axis, radius, kind != BEAMS);
        (prepared.arcs.fingerprint() == fingerprint).then_some(())?;
        let atlas = match (kind, &prepared.tangents) {
            (LABELS, _) => Some(Atlas::new(axis, &prepared, load_labels(bytes, &prepared.arcs)?)),
            (_, Some(tangents)) => load_fans(bytes, &prepared.arcs, tangents).map(|()| None)?,
            (_, None) => None,
        };
        bytes.is_empty().then_some((prepared, atlas))
    }
}

fn nodes(arcs: &Arcs) -> impl Iterator<Item = Node> {
    (0..arcs.len() as u32 * 2).map(Node)
}

fn load_labels(bytes: &mut &[u8], arcs: &Arcs) -> Option<Labels> {
    let (starts, entries): (Vec<u32>, _) = (Saved::load(bytes)?, load_all::<Entry, 16>(bytes)?);
    let nodes = arcs.len() * 2;
    let fits = starts.len() == nodes + 1
        && starts.is_sorted()
        && starts[nodes] as usize == entries.len()
        && entries.iter().all(|entry| (entry.hub as usize) < nodes);
    fits.then(|| Labels::new(starts, entries))
}

fn load_fans(bytes: &mut &[u8], arcs: &Arcs, known: &Tangents) -> Option<()> {
    for node in nodes(arcs) {
        if let Some(view) = Saved::load(bytes)? {
            let tangents = load_all::<Tangent, 24>(bytes)?;
            tangents.iter().all(|tangent| joins_its_arcs(node, tangent, arcs)).then_some(())?;
            known.keep(node, Fan { tangents: tangents.into(), view });
        }
    }
    Some(())
}

/// A search ends only if going round in a circle costs something.
fn joins_its_arcs(from: Node, tangent: &Tangent, arcs: &Arcs) -> bool {
    let radius = arcs.radius;
    let length = tangent.cost - radius * f64::from(tangent.leaving - tangent.arriving);
    let true_length = || {
        let [from, to] =
            [from, tangent.to].map(|node| Root::round(arcs.bend(node), radius - SWELL));
        let (heading, length) = from.tangent(to.center, to.reach)?;
        Some(length + heading.dot(shift(to.center) - shift(from.center)))
    };
    tangent.to.arc() < arcs.len()
        && tangent.leaving.abs().max(tangent.arriving.abs()) < 5.0
        && true_length().is_some_and(|exact| (length - exact).abs() <= 1e-3 + 1e-5 * radius)
}

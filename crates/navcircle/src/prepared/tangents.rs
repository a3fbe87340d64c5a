//! Every tangent between two arcs.
//!
//! The length round a corner is `r (leaving − arriving)`. Each tangent's cost takes over the two
//! terms that belong to it, so costs simply add up along a path.

use super::arcs::{Arcs, Node};
use crate::axis::Lane;
use crate::search::{Beam, Hand, IN_LINE, Space};
use crate::threads;

#[derive(Clone, Copy, Debug)]
pub(super) struct Tangent {
    /// Its length, plus `r` times `leaving`, less `r` times `arriving`.
    pub cost: f64,
    pub to: Node,
    pub leaving: f32,
    pub arriving: f32,
}

#[derive(Clone, Debug)]
pub(super) struct Tangents {
    /// Where each node's tangents begin in `list`, and where the last one's end.
    pub starts: Vec<u32>,
    /// Each node's, the last to leave first.
    pub list: Vec<Tangent>,
}

/// Nodes that a thread takes at a time.
const SHARE: usize = 128;

impl Tangents {
    /// None if there are more than `most`.
    pub fn new(space: Space, arcs: &Arcs, most: usize) -> Option<Self> {
        let mut all = Self { starts: vec![0], list: Vec::new() };
        let nodes: Vec<Node> = (0..arcs.len() as u32 * 2).map(Node).collect();
        // In stages, to stop soon after passing the limit.
        for stage in nodes.chunks(32 * SHARE) {
            let shares: Vec<&[Node]> = stage.chunks(SHARE).collect();
            let found = threads::map(&shares, &mut Vec::new(), |stack, share| {
                share.iter().map(|&node| find(space, arcs, node, stack)).collect::<Vec<_>>()
            });
            for tangents in found.iter().flatten() {
                all.list.extend_from_slice(tangents);
                all.starts.push(all.list.len() as u32);
            }
            if all.list.len() > most {
                return None;
            }
        }
        all.list.shrink_to_fit();
        Some(all)
    }

    #[inline]
    pub fn leaving(&self, node: Node) -> &[Tangent] {
        &self.list[self.starts[node.index()] as usize..self.starts[node.index() + 1] as usize]
    }

    /// Those that a path can take after arriving at this angle.
    #[inline]
    pub fn after(&self, node: Node, angle: f32) -> impl Iterator<Item = &Tangent> {
        self.leaving(node)
            .iter()
            .take_while(move |tangent| tangent.leaving >= angle - IN_LINE as f32)
    }

    pub fn memory(&self) -> usize {
        size_of_val(&*self.starts) + size_of_val(&*self.list)
    }
}

fn find(space: Space, arcs: &Arcs, node: Node, stack: &mut Vec<Beam>) -> Vec<Tangent> {
    let (axis, hand, last) = (space.axis, node.hand(), arcs.lanes[node.arc()]);
    let root = space.root_at(last, hand);
    let (lane, normal) = match hand {
        Hand::Right => (last.back(), axis.side(last).contact.normal),
        Hand::Left => {
            let is_first = |lane: &Lane| space.arc_along(*lane) == last;
            let first = axis.lanes_along(root.site).find(is_first).unwrap_or(last);
            (first, axis.side(axis.previous(first)).contact.normal)
        }
    };
    stack.push(Beam::round(lane, hand, hand.heading_at(normal)));
    let mut tangents = Vec::new();
    space.scan(&root, stack, |touch| {
        if space.is_open_at(lane, hand, root.origin(touch.direction)) {
            let [from, to] =
                [node, arcs.node_of(&touch)].map(|node| arcs.place(node, touch.direction));
            let cost = touch.length + space.radius * (from.angle - to.angle);
            tangents.push(Tangent {
                cost,
                to: to.node,
                leaving: from.angle as f32,
                arriving: to.angle as f32,
            });
        }
    });
    crate::compact::sort_by(&mut tangents, |a, b| b.leaving.total_cmp(&a.leaving));
    tangents
}

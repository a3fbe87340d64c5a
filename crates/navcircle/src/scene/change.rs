//! One change to a scene: first made to the axis, then kept or taken back.

use std::collections::BTreeMap;

use super::cluster::{Cluster, Member};
use super::{Placed, Scene, Source};
use crate::axis::Axis;
use crate::frame::grid_key;
use crate::geometry::Segment;
use crate::resolve::{Edge, Role, Strokes, resolve};
use crate::tolerance::GRID_REACH;
use crate::{Bounds, Error, Point};

/// The axis has changed, and the scene has not yet.
#[must_use]
pub(crate) struct Change {
    slot: u32,
    placed: Option<Placed>,
    /// The cluster's members, with the baked walls' segments.
    members: Vec<(Source, Option<Segment>)>,
    /// Each wall that the cluster now makes, and the member that it comes from.
    made: Vec<(u32, u32)>,
    /// The axis as it was, if it had to be traced afresh.
    replaced: Option<Box<Axis>>,
    /// A hash of what changed in the axis. None if nothing did.
    pub digest: Option<u64>,
}

fn key(segment: Segment) -> (u64, u64) {
    (grid_key(segment.from), grid_key(segment.to))
}

impl Change {
    /// Fills or empties a slot. On an error, the axis is as it was.
    pub fn begin(
        scene: &Scene,
        axis: &mut Axis,
        slot: u32,
        placed: Option<Placed>,
    ) -> Result<Self, Error> {
        let areas: Vec<Bounds> =
            scene.placed(slot).into_iter().chain(&placed).map(|placed| placed.bounds).collect();
        let mut change = Self {
            slot,
            placed,
            members: Vec::new(),
            made: Vec::new(),
            replaced: None,
            digest: None,
        };
        match change.repair(scene, axis, areas) {
            Err(Error::Unsound(_)) => change.rebuild(scene, axis)?,
            outcome => outcome?,
        }
        Ok(change)
    }

    pub fn undo(self, axis: &mut Axis) {
        match self.replaced {
            Some(old) => *axis = *old,
            None => axis.roll_back(),
        }
    }

    pub fn keep(self, scene: &mut Scene, axis: &mut Axis) {
        axis.commit();
        scene.set(self.slot, self.placed);
        let baked =
            (0..).zip(&self.members).filter_map(|(index, member)| Some((key(member.1?), index)));
        let baked: BTreeMap<(u64, u64), u32> = baked.collect();
        // A baked wall is intact if it is a wall of the axis, and no other wall comes from it.
        let (mut is_whole, mut has_parts) =
            (vec![false; self.members.len()], vec![false; self.members.len()]);
        let mut made = self.made;
        for (wall, member) in &mut made {
            let whole = baked.get(&key(axis.walls.list[*wall].segment));
            *member = whole.copied().unwrap_or(*member);
            (if whole.is_some() { &mut is_whole } else { &mut has_parts })[*member as usize] = true;
        }
        let settle = |(index, (source, segment)): (usize, (Source, Option<Segment>))| match (
            source,
            segment,
            is_whole[index] && !has_parts[index],
        ) {
            (Source::Intact(_), Some(segment), false) => scene.hide(segment),
            (Source::Hidden(slot), _, true) => {
                scene.reveal(slot);
                Source::Intact(0)
            }
            _ => source,
        };
        let sources: Vec<Source> = self.members.into_iter().enumerate().map(settle).collect();
        for (wall, member) in made {
            axis.walls.list[wall].source = sources[member as usize].stored();
        }
    }

    fn repair(&mut self, scene: &Scene, axis: &mut Axis, areas: Vec<Bounds>) -> Result<(), Error> {
        let cluster = Cluster::around(scene, &axis.walls, areas);
        let old = cluster.made().into_iter().map(|wall| (key(axis.walls.list[wall].segment), wall));
        let mut old: BTreeMap<(u64, u64), u32> = old.collect();
        let mut added = Vec::new();
        for edge in self.resolve(scene, &cluster)? {
            match old.remove(&key(edge.segment)) {
                Some(wall) => self.made.push((wall, edge.source)),
                None => added.push(edge),
            }
        }
        let removed: Vec<u32> = old.into_values().collect();
        if !(removed.is_empty() && added.is_empty()) {
            let repair = axis.repair(&removed, &added).inspect_err(|_| axis.roll_back())?;
            self.made.extend(repair.walls.into_iter().zip(added.iter().map(|edge| edge.source)));
            self.digest = Some(repair.digest);
        }
        Ok(())
    }

    /// The last resort, when a repair fails its check.
    fn rebuild(&mut self, scene: &Scene, axis: &mut Axis) -> Result<(), Error> {
        let everywhere = Bounds::around([Point::ZERO]).grown(2.0 * GRID_REACH);
        let edges = self.resolve(scene, &Cluster::around(scene, &axis.walls, [everywhere]))?;
        self.made = (0..).zip(edges.iter().map(|edge| edge.source)).collect();
        self.replaced = Some(Box::new(std::mem::replace(axis, Axis::new(&edges)?)));
        self.digest = Some(0);
        Ok(())
    }

    /// The cluster's walls after the change. Their sources are indices into `members`.
    fn resolve(&mut self, scene: &Scene, cluster: &Cluster) -> Result<Vec<Edge>, Error> {
        let changed = Source::Placed(self.slot);
        let others = cluster.members.iter().filter(|(source, _)| **source != changed);
        let segment =
            |member: &Member| if let Member::Wall(wall) = member { Some(*wall) } else { None };
        self.members = others
            .map(|(&source, member)| (source, segment(member)))
            .chain([(changed, None)])
            .collect();
        let mut strokes = Strokes::default();
        strokes.add(
            Role::Baked,
            (0..).zip(&self.members).filter_map(|(index, member)| Some((member.1?, index))),
        );
        for (index, &(source, _)) in (0..).zip(&self.members) {
            let placed = match source {
                _ if source == changed => self.placed.as_ref(),
                Source::Placed(slot) => scene.placed(slot),
                _ => None,
            };
            if let Some(placed) = placed {
                strokes.add(placed.role, placed.segments.iter().map(|&segment| (segment, index)));
            }
        }
        resolve(strokes, cluster)
    }
}

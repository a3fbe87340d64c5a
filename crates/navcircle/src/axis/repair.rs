//! Changing some walls, and tracing again only the links that they touch.

use std::collections::BTreeSet;

use super::trace::Tracer;
use super::walls::{Joint, Site, Wall};
use super::{Axis, Lane, Seams};
use crate::frame::grid_key;
use crate::geometry::Segment;
use crate::resolve::{Edge, Seam, successors_across};
use crate::storage::Slot;
use crate::{Bounds, Error};

/// A link this near a new wall is traced again, so that no tie is left half decided.
const MARGIN: f64 = 0.5;

/// A circle that stays, with the sites and lane of each way out. Lost ways have no lane.
type Survivor = (crate::Circle, Vec<([Site; 2], Lane)>);

impl Axis {
    /// With new `seams`, if those change too.
    /// Returns the numbers of the links that went, came or changed. On an error, nothing has.
    pub fn repair(
        &mut self,
        removed: &[u32],
        added: &[Edge],
        seams: Option<Seams>,
    ) -> Result<Vec<u32>, Error> {
        self.walls.list.begin();
        self.links.begin();
        let old_seams = self.walls.seams.clone();
        let changed = self.retrace(removed, added, seams).inspect_err(|_| {
            self.roll_back();
            self.walls.seams = old_seams;
        });
        self.walls.list.commit();
        self.links.commit();
        changed
    }

    fn retrace(
        &mut self,
        removed: &[u32],
        added: &[Edge],
        seams: Option<Seams>,
    ) -> Result<Vec<u32>, Error> {
        let kept = self.walls_meeting(removed, added);
        let joins =
            self.new_joins(&kept, removed, added, seams.as_ref().unwrap_or(&self.walls.seams))?;
        let lost = self.links_in_the_way(removed, added, &kept, &joins);
        let survivors = self.survivors(&lost);
        let lost_lanes = lost.iter().copied().flat_map(Lane::both_of);
        let mut affected: BTreeSet<u32> =
            lost_lanes.map(|lane| self.side(lane).site.owner()).collect();

        lost.iter().for_each(|&link| self.links.remove(link));
        removed.iter().for_each(|&wall| self.walls.remove(wall));
        removed.iter().for_each(|wall| _ = affected.remove(wall));
        seams.into_iter().for_each(|seams| self.walls.sew(seams));
        let walls: Vec<u32> = added.iter().map(|&edge| self.walls.add(Wall::new(edge))).collect();
        let id =
            |index: usize| kept.get(index).copied().unwrap_or_else(|| walls[index - kept.len()]);
        joins.iter().for_each(|&(wall, next)| self.walls.join(id(wall), id(next)));
        affected.extend(&walls);
        self.check_new_walls(&walls)?;

        let mut tracer = Tracer::new(&self.walls);
        survivors.iter().try_for_each(|(circle, ways)| tracer.resume((*circle).into(), ways))?;
        let open_nooks = affected.iter().copied().filter(|&wall| !self.reaches_nook(wall));
        let written = tracer.finish(open_nooks)?.write_into(self);
        self.check_lanes(written.iter().copied())?;
        for &wall in &walls {
            self.count_lanes_of(wall).map_err(|fault| Error::Unsound(fault.into()))?;
        }
        let mut changed: Vec<u32> = written.into_iter().map(Lane::link).chain(lost).collect();
        changed.sort_unstable();
        changed.dedup();
        Ok(changed)
    }

    fn roll_back(&mut self) {
        self.links.roll_back(|_, _, _| {});
        let tree = &mut self.walls.tree;
        self.walls.list.roll_back(|id, undone, restored| {
            match (undone.is_vacant(), restored.is_vacant()) {
                (false, true) => tree.remove(id, undone.segment.bounds()),
                (true, false) => tree.insert(id, restored.segment.bounds()),
                _ => {}
            }
        });
    }

    /// The walls that stay, and have an end where a removed or added one has.
    fn walls_meeting(&self, removed: &[u32], added: &[Edge]) -> Vec<u32> {
        let mut meeting = BTreeSet::new();
        for point in self.changed(removed, added).flat_map(|it| [it.segment.from, it.segment.to]) {
            self.walls.tree.overlapping(Bounds::around([point]), |wall| {
                let Segment { from, to } = self.walls.list[wall].segment;
                meeting.extend((from == point || to == point).then_some(wall));
            });
        }
        removed.iter().for_each(|wall| _ = meeting.remove(wall));
        meeting.into_iter().collect()
    }

    fn changed(&self, removed: &[u32], added: &[Edge]) -> impl Iterator<Item = Edge> {
        let removed = removed.iter().map(|&wall| self.walls.list[wall].edge());
        removed.chain(added.iter().copied())
    }

    /// The pairs of walls that newly follow one another, as indices into `kept`, then `added`.
    fn new_joins(
        &self,
        kept: &[u32],
        removed: &[u32],
        added: &[Edge],
        seams: &Seams,
    ) -> Result<Vec<(usize, usize)>, Error> {
        let ends = self.changed(removed, added).flat_map(|it| [it.segment.from, it.segment.to]);
        let ends: BTreeSet<u64> = ends.map(grid_key).collect();
        let edges: Vec<Edge> = self.changed(kept, added).collect();
        let meets = |seam: &Seam| {
            [seam.segment.from, seam.segment.to].iter().any(|&end| ends.contains(&grid_key(end)))
        };
        let seams: Vec<Seam> = seams.list().iter().copied().filter(meets).collect();
        let mut joins = Vec::new();
        let mut followed = vec![false; edges.len()];
        for (wall, next) in successors_across(&edges, &seams).into_iter().enumerate() {
            if ends.contains(&grid_key(edges[wall].segment.to)) {
                let next = next.filter(|&next| !std::mem::replace(&mut followed[next], true));
                let next = next.ok_or_else(|| Error::Unsound("a ring of walls is open".into()))?;
                let old_next = kept.get(wall).map(|&wall| self.walls.list[wall].next);
                joins.extend(
                    old_next.is_none_or(|old| Some(&old) != kept.get(next)).then_some((wall, next)),
                );
            }
        }
        Ok(joins)
    }

    /// Those of circles that touch a site which goes, and those that a new wall reaches into.
    fn links_in_the_way(
        &self,
        removed: &[u32],
        added: &[Edge],
        kept: &[u32],
        joins: &[(usize, usize)],
    ) -> BTreeSet<u32> {
        let corner = |wall: u32| {
            (self.walls.list[wall].joint == Joint::Corner).then_some(Site::corner(wall))
        };
        let rejoined = joins.iter().filter_map(|join| kept.get(join.1).copied());
        let corners = removed.iter().copied().chain(rejoined.clone()).filter_map(corner);
        let sites = corners.chain(removed.iter().map(|&wall| Site::wall(wall)));
        let lanes = sites.flat_map(|site| self.lanes_along(site));
        let at_joints = rejoined.filter_map(|wall| self.lanes_along(Site::wall(wall)).last());
        let circles = lanes.flat_map(|lane| [lane, lane.back()]).chain(at_joints);
        let mut lost: BTreeSet<u32> =
            circles.flat_map(|lane| self.arriving_with(lane)).map(Lane::link).collect();

        // The links that a wall reaches into hang together, or with those that are lost anyway.
        let tree = crate::geometry::BoxTree::new(
            (0..).zip(added.iter().map(|edge| edge.segment.bounds())),
        );
        let is_reached = |lane: Lane| {
            let [a, b] = [lane, lane.back()].map(|lane| self.side(lane).circle());
            let (spine, reach) =
                (Segment::new(a.center, b.center), a.radius.max(b.radius) + MARGIN);
            let mut reached = false;
            tree.overlapping(a.bounds().union(b.bounds()).grown(MARGIN), |edge| {
                reached = reached || added[edge as usize].segment.gap(spine) <= reach;
            });
            reached
        };
        let under = added.iter().filter_map(|edge| {
            let middle = edge.segment.bounds().center();
            self.walls
                .nearest(middle, edge.storey, f64::INFINITY)
                .map(|nearest| self.lane_beside(middle, &nearest).link())
        });
        lost.extend(under);
        let mut waiting: Vec<u32> = lost.iter().copied().collect();
        while let Some(link) = waiting.pop() {
            for lane in self.onward(Lane(link * 2)).chain(self.onward(Lane(link * 2 + 1))) {
                if !lost.contains(&lane.link()) && is_reached(lane) {
                    lost.insert(lane.link());
                    waiting.push(lane.link());
                }
            }
        }
        lost
    }

    fn survivors(&self, lost: &BTreeSet<u32>) -> Vec<Survivor> {
        let is_lost = |lane: &Lane| lost.contains(&lane.link());
        let ends = lost.iter().copied().flat_map(Lane::both_of);
        let once_each =
            ends.filter(|&lane| self.arriving_with(lane).filter(is_lost).min() == Some(lane));
        let survivor = |lane: Lane| {
            let ways = self.arriving_with(lane).map(|arriving| {
                let out = self.side(arriving).next;
                (
                    [self.side(out).site, self.side(out.back()).site],
                    if is_lost(&out) { Lane::NONE } else { out },
                )
            });
            (self.side(lane).circle(), ways.collect())
        };
        once_each
            .filter(|&lane| !self.arriving_with(lane).all(|lane| is_lost(&lane)))
            .map(survivor)
            .collect()
    }

    /// Whether the link into the nook at a wall's start is still there. It is the first along the
    /// wall before.
    fn reaches_nook(&self, wall: u32) -> bool {
        let before = Site::wall(self.walls.list[wall].previous);
        let first = self.walls.first_lane(before);
        first != Lane::NONE
            && self.side(first).site == before
            && self.side(first.back()).site == Site::wall(wall)
    }

    fn check_new_walls(&self, walls: &[u32]) -> Result<(), Error> {
        if self.walls.tree.bounds() == Bounds::EMPTY {
            return Err(Error::NoFloor);
        }
        let mut crossed = false;
        for Edge { segment, storey } in walls.iter().map(|&wall| self.walls.list[wall].edge()) {
            self.walls.tree.overlapping(segment.bounds(), |other| {
                let other = &self.walls.list[other];
                crossed |= other.storey == storey && other.segment.crosses(segment)
            });
        }
        if crossed { Err(Error::Unsound("two walls cross".into())) } else { Ok(()) }
    }
}

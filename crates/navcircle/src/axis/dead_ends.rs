//! The trees that hang from the axis's cycles. A path enters one only to reach its own end.

use super::{Axis, Lane};
use crate::storage::Pages;

/// Links are ranked so that each tree's ranks form a range. A lane leads to a range of ranks:
/// its tree's if it points into one, and otherwise all.
#[derive(Clone, Debug)]
pub(crate) struct DeadEnds {
    /// Where each lane leads.
    ranges: Pages<Ranks>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Ranks {
    first: u32,
    count: u32,
}

const EVERYWHERE: Ranks = Ranks { first: 0, count: u32::MAX };

impl DeadEnds {
    /// For agents of at least this radius, which is above 0. A circle too small for it is a tip.
    pub fn new(axis: &Axis, radius: f64) -> Self {
        let mut ranges = vec![EVERYWHERE; axis.lane_count()];
        let is_shut = |lane: Lane| axis.side(lane).radius < radius;
        // Peel from the tips: a lane is a dead end once all its ways onward are.
        let mut peeled: Vec<Lane> = axis.lanes().filter(|&lane| is_shut(lane)).collect();
        peeled.iter().for_each(|lane| ranges[lane.index()].count = 1);
        let mut done = 0;
        while let Some(&lane) = peeled.get(done) {
            done += 1;
            let is_open = |out: &Lane| ranges[out.index()] == EVERYWHERE;
            let mut open = axis.onward(lane.back()).filter(is_open);
            let (Some(exit), None) = (open.next(), open.next()) else { continue };
            let entry = exit.back();
            if ranges[entry.index()] == EVERYWHERE {
                let beyond: u32 = axis.onward(entry).map(|out| ranges[out.index()].count).sum();
                ranges[entry.index()].count = beyond + 1;
                peeled.push(entry);
            }
        }
        // Rank from the stems, which were peeled last. Rank 0 is for links outside every tree.
        let mut unused = 1;
        for &lane in peeled.iter().rev() {
            let Ranks { first, count } = &mut ranges[lane.index()];
            if *first == 0 {
                *first = unused;
                unused += *count;
            }
            let mut next = *first + 1;
            for out in axis.onward(lane).take_while(|_| !is_shut(lane)) {
                ranges[out.index()].first = next;
                next += ranges[out.index()].count;
            }
        }
        Self { ranges: ranges[..].into() }
    }

    /// Catches up with a change to these links: no lane that leads to one is a dead end any more.
    pub fn repair(&mut self, axis: &Axis, links: &[u32]) {
        self.ranges.grow_to(axis.lane_count(), EVERYWHERE);
        let present = links.iter().copied().filter(|&link| axis.has_link(link));
        let mut waiting: Vec<Lane> = present.flat_map(Lane::both_of).collect();
        waiting.iter().for_each(|lane| self.ranges[lane.index()] = EVERYWHERE);
        while let Some(lane) = waiting.pop() {
            for before in axis.onward(lane.back()).map(Lane::back) {
                if self.ranges[before.index()] != EVERYWHERE {
                    self.ranges[before.index()] = EVERYWHERE;
                    waiting.push(before);
                }
            }
        }
    }

    /// The rank of a lane's link.
    #[inline]
    pub fn rank(&self, lane: Lane) -> u32 {
        self.ranges[lane.index()].first.max(self.ranges[lane.back().index()].first)
    }

    #[inline]
    pub fn leads_to(&self, lane: Lane, rank: u32) -> bool {
        let Ranks { first, count } = self.ranges[lane.index()];
        rank.wrapping_sub(first) < count
    }

    pub fn memory(&self) -> usize {
        self.ranges.memory()
    }
}

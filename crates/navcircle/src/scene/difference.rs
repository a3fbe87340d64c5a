//! How one outline differs from another.

use std::collections::{BTreeMap, BTreeSet};

use crate::axis::Walls;
use crate::frame::grid_key;
use crate::geometry::{BoxTree, Segment, Storey};
use crate::resolve::merge_straight_runs;
use crate::tolerance::BENT;
use crate::{Bounds, Point};

/// Orders walls by their ends.
pub(super) type Key = (u64, u64);

pub(super) fn key(wall: Segment) -> Key {
    (grid_key(wall.from), grid_key(wall.to))
}

/// Each list is in the order of [`Key`], so that nothing depends on how a tree was built.
#[derive(Debug, Default)]
pub(super) struct Difference {
    pub removed: Vec<Segment>,
    pub added: Vec<Segment>,
}

impl Difference {
    /// The walls that only one of the two has.
    pub fn of_walls(before: &[Segment], after: &[Segment]) -> Self {
        let keyed = |walls: &[Segment]| BTreeMap::from_iter(walls.iter().map(|&it| (key(it), it)));
        let (mut removed, mut added) = (keyed(before), keyed(after));
        added.retain(|key, _| removed.remove(key).is_none());
        Self { removed: removed.into_values().collect(), added: added.into_values().collect() }
    }

    /// The stretches of wall that only one of the two has, however they are divided into walls.
    pub fn of_stretches(before: &[Segment], after: &[Segment]) -> Self {
        let walls = Self::of_walls(before, after);
        let joints = Joints::of(walls.all());
        Self::of_walls(&joints.split(&walls.removed), &joints.split(&walls.added))
    }

    pub fn all(&self) -> impl Iterator<Item = Segment> {
        self.removed.iter().chain(&self.added).copied()
    }

    /// What these stretches, which change `before`, do to the whole walls of a map. None if it lacks
    /// one that is removed, or does not go on from their ends as `before` does: a corner that lies
    /// a step aside would then be left over as a tooth.
    pub fn spliced_into(&self, before: &[Segment], walls: &Walls, storey: Storey) -> Option<Self> {
        let mut touched = BTreeMap::new();
        for stretch in self.all() {
            walls.tree.overlapping(stretch.bounds(), |id| {
                let wall = walls.list[id].segment;
                if walls.list[id].storey == storey
                    && (has_end_on(wall, stretch) || has_end_on(stretch, wall))
                {
                    touched.insert(key(wall), wall);
                }
            });
        }
        let touched: Vec<Segment> = touched.into_values().collect();
        Joints::of(self.all()).are_met_alike(before, &touched).then_some(())?;
        let old_joints = Joints::of(touched.iter().copied());
        let [removed, added] = [&self.removed, &self.added].map(|it| old_joints.split(it));
        let joints = Joints::of(removed.iter().chain(&added).copied());
        let Self { removed: mut pieces, added: missing } =
            Self::of_walls(&joints.split(&touched), &removed);
        pieces.extend(added);
        // Only at these joints are all the walls at hand that decide whether two become one.
        let merged = merge_straight_runs(&pieces, |joint| joints.keys.contains(&grid_key(joint)));
        let is_doubled = BTreeSet::from_iter(pieces.iter().map(|&it| key(it))).len() < pieces.len();
        (missing.is_empty() && !is_doubled).then(|| Self::of_walls(&touched, &merged))
    }
}

fn has_end_on(wall: Segment, other: Segment) -> bool {
    [wall.from, wall.to].into_iter().any(|end| lies_on(end, other))
}

fn lies_on(point: Point, wall: Segment) -> bool {
    wall.side(point) == 0.0 && wall.bounds().distance_squared(point) == 0.0
}

/// The ends of some walls.
struct Joints {
    keys: BTreeSet<u64>,
    points: Vec<Point>,
    tree: BoxTree,
}

impl Joints {
    fn of(walls: impl Iterator<Item = Segment>) -> Self {
        let mut keys = BTreeSet::new();
        let ends = walls.flat_map(|wall| [wall.from, wall.to]);
        let points: Vec<Point> = ends.filter(|&end| keys.insert(grid_key(end))).collect();
        let tree = BoxTree::new((0..).zip(points.iter().map(|&point| Bounds::around([point]))));
        Self { keys, points, tree }
    }

    /// Whether two sets of walls come to each joint, and leave it, in about the same directions.
    fn are_met_alike(&self, ours: &[Segment], theirs: &[Segment]) -> bool {
        let mut sums = vec![[Point::ZERO; 2]; self.points.len()];
        for (walls, sign) in [(ours, 1.0), (theirs, -1.0)] {
            for &wall in walls {
                self.tree.overlapping(wall.bounds(), |joint| {
                    let point = self.points[joint as usize];
                    for (sum, end) in sums[joint as usize].iter_mut().zip([wall.from, wall.to]) {
                        if point != end && lies_on(point, wall) {
                            *sum += (end - point).unit() * sign;
                        }
                    }
                });
            }
        }
        sums.iter().flatten().all(|sum| sum.length() < BENT)
    }

    /// Cuts walls at each joint that lies exactly on them.
    fn split(&self, walls: &[Segment]) -> Vec<Segment> {
        let (mut pieces, mut stops) = (Vec::new(), Vec::new());
        for &wall in walls {
            stops.clear();
            stops.extend([wall.from, wall.to]);
            self.tree.overlapping(wall.bounds(), |joint| {
                stops.extend(Some(self.points[joint as usize]).filter(|&it| lies_on(it, wall)));
            });
            let along = |stop: &Point| wall.span().dot(*stop - wall.from);
            crate::compact::sort_by(&mut stops, |a, b| along(a).total_cmp(&along(b)));
            stops.dedup();
            pieces.extend(stops.windows(2).map(|ends| Segment::new(ends[0], ends[1])));
        }
        pieces
    }
}

//! What preparing adds to a chart: the cost from a few far places to every gate's posts.
//!
//! By the triangle inequality these bound the cost between any two posts from below (Goldberg and
//! Harrelson, 2005). A search that steers by them finds the same path, and looks at far fewer posts.

use std::collections::BTreeMap;

use super::{Chart, Square};
use crate::pace::Pace;
use crate::terrain::search::Wave;
use crate::threads;

const LANDMARKS: usize = 16;

/// The cost from each landmark to one post: 0 if there is no way.
pub(in crate::terrain) type Marks = [f32; LANDMARKS];

#[derive(Debug)]
pub(in crate::terrain) struct Landmarks {
    /// Where the posts of each square begin.
    firsts: BTreeMap<Square, usize>,
    pub(in crate::terrain) marks: Vec<Marks>,
}

impl Landmarks {
    /// Makes every table of the chart, too.
    pub async fn new(chart: &Chart, pace: &Pace) -> Self {
        let mut squares = Vec::new();
        for storey in (0..).take(chart.roots.len()) {
            chart.squares_within(chart.walls.tree.bounds(), storey, &mut |square| {
                squares.push(square)
            });
        }
        let make = |(): &mut (), square: &Square| {
            chart.table_at(square.center(), square.storey).posts.len()
        };
        for share in squares.chunks(if pace.is_sliced() { 1 } else { usize::MAX }) {
            let posts = threads::map(share, &mut Vec::new(), make);
            pace.spend(posts.iter().map(|posts| posts * posts).sum()).await;
        }
        let mut wave = Wave::default();
        let firsts = squares
            .into_iter()
            .map(|square| (square, wave.open(chart, square.center(), square.storey).1));
        let firsts: BTreeMap<Square, usize> = firsts.collect();
        let mut marks = vec![[0.0; LANDMARKS]; wave.len()];

        // Each part of the map that is cut off from the rest has landmarks of its own.
        let mut is_marked = vec![false; wave.len()];
        while let Some(seed) = is_marked.iter().position(|is_marked| !is_marked) {
            let mut nearest = wave.flood(chart, seed);
            nearest.iter().for_each(|&(slot, _)| is_marked[slot] = true);
            is_marked[seed] = true;
            #[allow(
                clippy::needless_range_loop,
                reason = "it is the index within each post's marks"
            )]
            for landmark in 0..LANDMARKS {
                let Some(&(farthest, _)) = nearest.iter().max_by(|a, b| a.1.total_cmp(&b.1)) else {
                    break;
                };
                wave.flood(chart, farthest)
                    .into_iter()
                    .for_each(|(slot, cost)| marks[slot][landmark] = cost as f32);
                pace.spend(4 * nearest.len()).await;
                for (slot, cost) in &mut nearest {
                    let own = f64::from(marks[*slot][landmark]);
                    *cost = if landmark == 0 { own } else { cost.min(own) };
                }
            }
        }
        Self { firsts, marks }
    }

    pub(in crate::terrain) fn first_of(&self, square: Square) -> Option<usize> {
        self.firsts.get(&square).copied()
    }

    pub fn memory(&self) -> usize {
        size_of_val(&*self.marks) + self.firsts.len() * size_of::<(Square, usize)>()
    }
}

/// What the landmarks tell of the way to one goal.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::terrain) struct Bound {
    /// The cost from each landmark to the goal is at least this.
    beyond: Marks,
    /// A post that is further than this from a landmark has the difference left to go.
    before: Marks,
}

impl Bound {
    /// For a goal that costs this much from each of these posts.
    pub fn new<'a>(exits: impl Iterator<Item = (&'a Marks, f64)>) -> Self {
        let mut bound = Self { beyond: [f32::MAX; LANDMARKS], before: [f32::MIN; LANDMARKS] };
        for (marks, cost) in exits.filter(|exit| exit.1.is_finite()) {
            for (index, mark) in marks.iter().enumerate() {
                // More than all rounding.
                let cost = cost as f32;
                let margin = (mark + cost) * 1e-6;
                bound.beyond[index] = bound.beyond[index].min(mark + cost - margin);
                bound.before[index] = bound.before[index].max(mark - cost + margin);
            }
        }
        bound
    }

    #[inline]
    pub fn at(&self, marks: &Marks) -> f64 {
        let greater = |a: f32, b: f32| if a > b { a } else { b };
        let each: Marks = std::array::from_fn(|it| {
            greater(self.beyond[it] - marks[it], marks[it] - self.before[it])
        });
        let lanes = each.as_chunks::<4>().0.iter();
        let lanes =
            lanes.fold([0.0; 4], |most, it| std::array::from_fn(|i| greater(most[i], it[i])));
        f64::from(lanes.into_iter().fold(0.0, greater)) * (1.0 - 1e-6)
    }
}

//! The cheapest ways between the posts of one square.

use super::posts::{Gate, Post, posts};
use super::{Chart, Patch, Square};
use crate::geometry::Segment;
use crate::terrain::border::{Cut, Ray};

#[derive(Debug)]
pub(in crate::terrain) struct Table {
    pub square: Square,
    pub digest: u64,
    pub gates: Vec<Gate>,
    pub posts: Vec<Post>,
    /// How many of the posts are on gates.
    pub outer: usize,
    /// Row by row. They are whole numbers, so that sums do not depend on their order. Each has a
    /// toll that outweighs its rounding, so that two ways across are never as cheap as one.
    costs: Vec<f32>,
    /// The first post on each way.
    next: Vec<u16>,
}

impl Table {
    pub(super) fn new(chart: &Chart, patch: &Patch, mut gates: Vec<Gate>, digest: u64) -> Self {
        let posts = posts(chart, patch, &mut gates);
        let (count, mut cuts) = (posts.len(), Vec::new());
        let mut costs = vec![f32::INFINITY; count * count];
        // Of two ways that cost the same, the one with fewer bends wins.
        let bend = patch.square.size() * 1e-5;
        for (a, from) in posts.iter().enumerate() {
            costs[a * count + a] = 0.0;
            for (b, to) in posts[..a].iter().enumerate() {
                let cost = (straight(chart, patch, [from, to], &mut cuts) + bend) as f32;
                (costs[a * count + b], costs[b * count + a]) = (cost, cost);
            }
        }
        let next = close(&mut costs, count);
        let most = costs.iter().filter(|cost| cost.is_finite()).fold(0.0, |most, it| it.max(most));
        let toll = most * 4e-6 + 4.0;
        costs.iter_mut().for_each(|cost| *cost = (*cost + toll).ceil());
        let outer = gates.last().map_or(0, |gate| gate.posts.end);
        Self { square: patch.square, digest, gates, posts, outer, costs, next }
    }

    #[inline]
    pub fn row(&self, from: usize) -> &[f32] {
        &self.costs[from * self.posts.len()..][..self.posts.len()]
    }

    /// The posts on the way, with both ends.
    pub fn way(&self, from: usize, to: usize) -> impl Iterator<Item = &Post> {
        let count = self.posts.len();
        let next = move |&at: &usize| (at != to).then(|| self.next[at * count + to].into());
        std::iter::successors(Some(from), next).take(count).map(|at| &self.posts[at])
    }

    pub(super) fn memory(&self) -> usize {
        size_of::<Self>()
            + size_of_val(&*self.gates)
            + size_of_val(&*self.posts)
            + size_of_val(&*self.costs)
            + size_of_val(&*self.next)
    }
}

/// Infinite if a wall is in the way.
#[inline]
pub(in crate::terrain) fn straight(
    chart: &Chart,
    patch: &Patch,
    [from, to]: [&Post; 2],
    cuts: &mut Vec<Cut>,
) -> f64 {
    let Some((_, ray)) = from.line_to(to, patch, chart) else { return f64::INFINITY };
    let (cost, length) = (patch.price(&ray, chart, cuts), ray.range[1]);
    if from.arc.is_none() && to.arc.is_none() {
        return cost;
    }
    // From post to post counts the way round the arcs too, but the tangent is what is walked.
    let between = Ray::along(Segment::new(from.point, to.point));
    patch.price(&between, chart, cuts).max(cost * (between.range[1] / length).min(1.0))
}

/// Floyd and Warshall's algorithm. Returns the first post on each way.
fn close(costs: &mut [f32], count: usize) -> Vec<u16> {
    let mut next: Vec<u32> = (0..count).flat_map(|_| 0..count as u32).collect();
    let mut onward = vec![0.0; count];
    for via in 0..count {
        onward.copy_from_slice(&costs[via * count..][..count]);
        for (costs, next) in costs.chunks_mut(count).zip(next.chunks_mut(count)) {
            let (there, first) = (costs[via], next[via]);
            if there.is_finite() {
                for ((cost, next), onward) in costs.iter_mut().zip(next).zip(&onward) {
                    let by_via = there + onward;
                    (*cost, *next) = if by_via < *cost { (by_via, first) } else { (*cost, *next) };
                }
            }
        }
    }
    next.into_iter().map(|post| post as u16).collect()
}

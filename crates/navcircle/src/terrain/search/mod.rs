//! The cheapest path over terrain: a rough one by the posts of a chart, which is then polished.

mod wave;

pub(super) use wave::Wave;

use super::border::{Cut, by_place};
use super::chart::{Bound, Chart, Post, Square, Table, straight};
use super::polish::Polish;
use crate::Point;
use crate::axis::{NONE, Spot};
use crate::geometry::Storey;
use crate::search::Root;

/// What crossing one square, and polishing one bend, count for in a search's budget.
const STEPS_TO_CROSS: usize = 4;
const STEPS_TO_POLISH: usize = 50;

/// A query, and its memory.
#[derive(Clone, Debug, Default)]
pub(crate) struct TerrainSearch {
    wave: Wave,
    ends: [End; 2],
    /// The cost of the best path so far, and the slot by which it enters the goal's square. It has
    /// none if it never leaves the start's.
    best: (f64, Option<usize>),
    /// The rough path, from the goal back, each post with the square that it is reached across.
    posts: Vec<(Post, Square)>,
    polish: Polish,
    cuts: Vec<Cut>,
}

/// The start or the goal, in its square.
#[derive(Clone, Debug, Default)]
struct End {
    point: Point,
    storey: Storey,
    first_slot: usize,
    /// The cost to each post of the square in a straight line, and by any way.
    straight: Vec<f32>,
    costs: Vec<f32>,
}

impl End {
    fn connect<'a>(&mut self, chart: &'a Chart, wave: &mut Wave, cuts: &mut Vec<Cut>) -> &'a Table {
        let (patch, own) = (chart.patch_at(self.point, self.storey), Post::at(self.point));
        let (table, first_slot) = wave.open(chart, self.point, self.storey);
        self.first_slot = first_slot;
        self.straight.clear();
        self.straight.extend(
            table.posts.iter().map(|post| straight(chart, patch, [&own, post], cuts) as f32),
        );
        self.costs.clear();
        self.costs.resize(table.posts.len(), f32::INFINITY);
        for (via, &there) in self.straight.iter().enumerate().filter(|it| it.1.is_finite()) {
            for (cost, onward) in self.costs.iter_mut().zip(table.row(via)) {
                *cost = if there + onward < *cost { there + onward } else { *cost };
            }
        }
        table
    }

    /// A whole number.
    fn cost_to(&self, post: usize) -> f64 {
        f64::from(self.costs[post]).ceil()
    }

    /// The post that the cheapest way to `post` goes straight to.
    fn first_toward(&self, table: &Table, post: usize) -> usize {
        cheapest(self.straight.iter().zip(table.row(post)).map(|(a, b)| a + b)).0
    }
}

fn cheapest(costs: impl Iterator<Item = f32>) -> (usize, f32) {
    costs.enumerate().fold((0, f32::INFINITY), |best, it| if it.1 < best.1 { it } else { best })
}

impl TerrainSearch {
    pub fn begin(&mut self, chart: &Chart, spots: &[Spot; 2]) {
        let Self { wave, ends: [start, goal], cuts, .. } = self;
        wave.clear();
        [(start.point, start.storey), (goal.point, goal.storey)] =
            spots.map(|it| (it.point, it.storey));
        let [first, last] = [&mut *start, goal].map(|end| end.connect(chart, wave, cuts));
        let exits = (0..last.outer).filter_map(|post| {
            Some((wave.marks(chart, goal.first_slot + post)?, goal.cost_to(post)))
        });
        wave.aim = Some((goal.point, chart.landmarks.get().map(|_| Bound::new(exits))));
        for post in (0..first.outer).filter(|&post| start.costs[post].is_finite()) {
            wave.offer(chart, start.first_slot + post, start.cost_to(post), NONE);
        }
        let is_within = first.square == last.square;
        self.best = (if is_within { self.way_within(chart).1 } else { f64::INFINITY }, None);
    }

    /// Searches on for about `budget` steps, and deducts them. Once it has finished, tells whether
    /// it found a way.
    pub fn run(&mut self, chart: &Chart, budget: &mut usize) -> Option<bool> {
        let goal = &self.ends[1];
        let exits =
            goal.first_slot..goal.first_slot + chart.table_at(goal.point, goal.storey).outer;
        while let Some((_, step)) = self.wave.advance(chart, self.best.0 + 1.0) {
            if let Some((entry, cost)) = step.filter(|step| exits.contains(&step.0)) {
                let cost = cost + goal.cost_to(entry - exits.start);
                let is_lesser =
                    |rival| by_place(self.wave.point(entry), self.wave.point(rival)).is_lt();
                if cost < self.best.0 || (cost == self.best.0 && self.best.1.is_some_and(is_lesser))
                {
                    self.best = (cost, Some(entry));
                }
            }
            *budget = budget.saturating_sub(step.map_or(1, |_| STEPS_TO_CROSS));
            if *budget == 0 {
                return None;
            }
        }
        if self.best.0.is_infinite() {
            return Some(false);
        }
        self.list_posts(chart);
        *budget = budget.saturating_sub(self.posts.len() * STEPS_TO_POLISH);
        Some(self.polish.run(chart, &self.posts))
    }

    /// What the path that was found bends at, between its ends.
    pub fn bends(&self) -> impl Iterator<Item = Root> {
        self.polish.bends()
    }

    /// Where both ends are in one square: the last post on the way, if any, and the cost.
    fn way_within(&mut self, chart: &Chart) -> (Option<usize>, f64) {
        let [start, goal] = &self.ends;
        let ends = [&Post::at(start.point), &Post::at(goal.point)];
        let direct = straight(chart, chart.patch_at(goal.point, goal.storey), ends, &mut self.cuts);
        let (last, cost) = cheapest(start.costs.iter().zip(&goal.straight).map(|(a, b)| a + b));
        if direct <= cost.into() {
            (None, direct.ceil())
        } else {
            (Some(last), f64::from(cost).ceil())
        }
    }

    fn list_posts(&mut self, chart: &Chart) {
        let within = self.best.1.is_none().then(|| self.way_within(chart).0).flatten();
        let Self { wave, ends: [start, goal], posts, .. } = self;
        let [first, last] = [&*start, goal].map(|end| chart.table_at(end.point, end.storey));
        posts.clear();
        posts.push((Post::at(goal.point), last.square));
        // A gate's post is listed by both of its squares. The later holds, but a seam has one on each side.
        let mut go_back = |table: &Table, from: usize, to: usize, is_listed: bool| {
            let is_level = posts.last().is_some_and(|it| it.1.storey == table.square.storey);
            posts.truncate(posts.len() - usize::from(is_listed && is_level));
            posts.extend(table.way(from, to).map(|post| (*post, table.square)));
        };
        if let Some(post) = within {
            go_back(first, post, start.first_toward(first, post), false);
        }
        if let Some(entry) = self.best.1 {
            let post = entry - goal.first_slot;
            go_back(last, goal.first_toward(last, post), post, false);
            let mut slot = wave.twin_of(entry);
            while let Some(entry) = wave.entry_to(slot) {
                let (table, post) = wave.post(slot);
                go_back(table, post, wave.post(entry).1, true);
                slot = wave.twin_of(entry);
            }
            let post = slot - start.first_slot;
            go_back(first, post, start.first_toward(first, post), true);
        }
        posts.push((Post::at(start.point), first.square));
    }
}

//! Finding who is near a point.

use crate::crowd::state::Presence;
use crate::{Bounds, Point};

/// How many times larger than the smallest in its layer a presence may be. Without layers, one
/// dragon would make every rat search as far as a dragon reaches.
const LAYER_RATIO: f64 = 4.0;
const MOST_LAYERS: usize = 6;

/// A cell is this many times as wide as the largest radius in it, unless that makes more cells
/// than are worth scanning.
const CELL_RADII: f64 = 6.0;

#[derive(Clone, Copy, Debug, Default)]
struct Entry {
    position: Point,
    index: u32,
}

/// Presences of about one size, sorted by cell. The cells repeat beyond the last row and column,
/// so a crowd in far-apart clusters needs no more of them than a compact one.
#[derive(Clone, Debug, Default)]
struct Layer {
    origin: Point,
    cells_per_unit: f64,
    columns: usize,
    rows: usize,
    largest: f64,
    /// The index of each presence, and its cell.
    unsorted: Vec<[u32; 2]>,
    bounds: Option<Bounds>,
    /// Where each cell's entries begin, and lastly where they all end.
    starts: Vec<u32>,
    entries: Vec<Entry>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Grid {
    layers: [Layer; MOST_LAYERS],
    used: usize,
}

impl Grid {
    /// Files the presences. `smallest` is at most the least radius among them, and `sight` is
    /// about the farthest that most will search.
    pub fn rebuild(&mut self, presences: &[Presence], smallest: f64, sight: f64) {
        for layer in &mut self.layers {
            layer.unsorted.clear();
            (layer.largest, layer.bounds) = (0.0, None);
        }
        self.used = 0;
        for (index, presence) in (0..).zip(presences) {
            let extent = presence.extent();
            let (mut number, mut limit) = (0, smallest * LAYER_RATIO);
            while extent > limit && number + 1 < MOST_LAYERS {
                (number, limit) = (number + 1, limit * LAYER_RATIO);
            }
            let layer = &mut self.layers[number];
            layer.unsorted.push([index, 0]);
            let here = Bounds { min: presence.position, max: presence.position };
            layer.bounds = Some(layer.bounds.map_or(here, |bounds| bounds.union(here)));
            layer.largest = if extent > layer.largest { extent } else { layer.largest };
            self.used = self.used.max(number + 1);
        }
        self.layers[..self.used].iter_mut().for_each(|layer| layer.sort(presences, sight));
    }

    /// The indices of all presences, those near each other together.
    pub fn order(&self) -> impl Iterator<Item = u32> + '_ {
        self.layers[..self.used].iter().flat_map(|layer| &layer.entries).map(|entry| entry.index)
    }

    /// Finds every presence whose rim is within `reach` of `point`, and perhaps a few more.
    #[inline]
    pub fn near<'a>(&self, point: Point, reach: f64, found: &'a mut Vec<u32>) -> &'a [u32] {
        let mut count = 0;
        for layer in self.layers[..self.used].iter().filter(|layer| !layer.entries.is_empty()) {
            let reach = reach + layer.largest;
            layer.runs(point, reach, |run| {
                if found.len() < count + run.len() {
                    found.resize((count + run.len()).max(512) * 2, 0);
                }
                // Every entry is written and only the near ones are kept: a branch here would be
                // mispredicted about half of the time.
                let (found, mut kept) = (&mut found[count..count + run.len()], 0);
                for entry in run {
                    found[kept] = entry.index;
                    kept += usize::from((entry.position - point).length_squared() <= reach * reach);
                }
                count += kept;
            });
        }
        &found[..count]
    }
}

impl Layer {
    fn sort(&mut self, presences: &[Presence], sight: f64) {
        let count = self.unsorted.len();
        self.entries.resize(count, Entry::default());
        let Some(bounds) = self.bounds else { return };
        self.lay_out_cells(bounds, count, sight);
        self.starts.clear();
        self.starts.reserve(2 * count + 2);
        self.starts.resize(self.columns * self.rows + 2, 0);
        for place in 0..count {
            let (column, row) = self.cell(presences[self.unsorted[place][0] as usize].position);
            let cell = (row & (self.rows - 1)) * self.columns + (column & (self.columns - 1));
            self.unsorted[place][1] = cell as u32;
            self.starts[cell + 2] += 1;
        }
        let mut total = 0;
        for start in &mut self.starts {
            total += *start;
            *start = total;
        }
        // Filling a cell moves its start, kept one place late, on to the next cell's.
        for &[index, cell] in &self.unsorted {
            let next = &mut self.starts[cell as usize + 1];
            self.entries[*next as usize] =
                Entry { position: presences[index as usize].position, index };
            *next += 1;
        }
    }

    fn lay_out_cells(&mut self, bounds: Bounds, count: usize, sight: f64) {
        let size = bounds.size();
        let spacing = (size.x * size.y / count as f64).sqrt();
        let width = (CELL_RADII * self.largest).max(spacing.min(sight));
        (self.origin, self.cells_per_unit) = (bounds.min, 1.0 / width);
        let across =
            |size: f64| ((size / width).min(4.0 * count as f64) as usize + 1).next_power_of_two();
        (self.columns, self.rows) = (across(size.x), across(size.y));
        while self.columns as u64 * self.rows as u64 > 2 * count as u64 {
            *(if self.columns > self.rows { &mut self.columns } else { &mut self.rows }) /= 2;
        }
    }

    /// The column and row before they repeat. Points before the origin are in the first.
    #[inline]
    fn cell(&self, point: Point) -> (usize, usize) {
        let scaled = (point - self.origin) * self.cells_per_unit;
        (scaled.x as u32 as usize, scaled.y as u32 as usize)
    }

    /// Visits the entries of each cell within `reach`, once, a row's worth at a time.
    #[inline]
    fn runs(&self, point: Point, reach: f64, mut visit: impl FnMut(&[Entry])) {
        let corner = Point::new(reach, reach);
        let ((left, bottom), (right, top)) = (self.cell(point - corner), self.cell(point + corner));
        let first = left & (self.columns - 1);
        let end = first + (right - left).min(self.columns - 1) + 1;
        for row in 0..=(top - bottom).min(self.rows - 1) {
            let starts =
                &self.starts[(bottom.wrapping_add(row) & (self.rows - 1)) * self.columns..];
            let run =
                |from: usize, to: usize| &self.entries[starts[from] as usize..starts[to] as usize];
            visit(run(first, end.min(self.columns)));
            if end > self.columns {
                visit(run(0, end - self.columns));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    #[test]
    fn finds_once_whatever_a_scan_of_all_finds() {
        let mut random = Random::new(1);
        let (mut grid, mut found) = (Grid::default(), Vec::new());
        for round in 0..200 {
            let spread = [3.0, 50.0, 1e6][round % 3];
            let presences: Vec<Presence> = (0..=round)
                .map(|_| {
                    let cluster = Point::new((random.bits() % 3) as f64 * spread, -spread);
                    let position =
                        cluster + Point::new(random.fraction(), random.fraction()) * 20.0;
                    let radius = 0.1 / (random.fraction() + 0.01);
                    Presence { position, radius, ..Presence::default() }
                })
                .collect();
            grid.rebuild(&presences, 0.09, 2.0);
            for from in &presences {
                let reach = random.fraction() * 8.0;
                let near = grid.near(from.position, reach, &mut found);
                for (index, other) in (0..).zip(&presences) {
                    let times = near.iter().filter(|&&found| found == index).count();
                    let is_near = from.position.distance(other.position) - other.radius < reach;
                    assert!(times == 1 || times == 0 && !is_near, "round {round}");
                }
            }
        }
    }
}

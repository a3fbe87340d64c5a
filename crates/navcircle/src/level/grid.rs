//! Levels made of cells.

use super::{Level, Shape};
use crate::limits::{MAX_GRID_CELLS, MAX_POINTS};
use crate::{Error, Point};

/// Rectangular cells, each floor or not. Cell (column, row) has its least corner at
/// `origin + (column, row) × cell size`.
///
/// ```
/// use navcircle::Grid;
///
/// let rows = ["....", ".##.", "...."];
/// let grid = Grid::from_fn(4, 3, |column, row| rows[row].as_bytes()[column] == b'.')?;
/// let level = grid.with_cell_size([16.0, 16.0]).to_level();
/// assert_eq!(level.floors[0].holes.len(), 1);
/// # Ok::<(), navcircle::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Grid {
    /// One bit a cell, row by row, with a row of zeros before and after and a zero ending each.
    bits: Vec<u64>,
    words_in_row: usize,
    cell_size: Point,
    origin: Point,
}

/// Where four cells meet, counted from the origin.
type Corner = (usize, usize);

impl Grid {
    /// A grid of unit cells, which are floor where `is_floor(column, row)`.
    ///
    /// # Errors
    ///
    /// If it has too many cells, or its outline too many points: see [`limits`](crate::limits).
    pub fn from_fn(
        columns: usize,
        rows: usize,
        mut is_floor: impl FnMut(usize, usize) -> bool,
    ) -> Result<Self, Error> {
        if columns.max(1).saturating_mul(rows.max(1)) > MAX_GRID_CELLS {
            return Err(Error::TooLarge { what: "cells in the grid", limit: MAX_GRID_CELLS });
        }
        let words_in_row = columns / 64 + 1;
        let mut bits = vec![0; words_in_row * (rows + 2)];
        for (row, words) in bits.chunks_mut(words_in_row).skip(1).take(rows).enumerate() {
            for column in 0..columns {
                words[column / 64] |= u64::from(is_floor(column, row)) << (column % 64);
            }
        }
        let grid =
            Self { bits, words_in_row, cell_size: Point::new(1.0, 1.0), origin: Point::ZERO };
        if grid.point_count() > MAX_POINTS {
            return Err(Error::TooLarge {
                what: "points in the grid's outline",
                limit: MAX_POINTS,
            });
        }
        Ok(grid)
    }

    /// A grid of unit cells, given row by row; `true` is floor.
    ///
    /// # Errors
    ///
    /// As [`from_fn`](Self::from_fn), or if the cells do not make whole rows.
    pub fn from_slice(columns: usize, cells: &[bool]) -> Result<Self, Error> {
        if columns == 0 || !cells.len().is_multiple_of(columns) {
            let cause = format!("{} cells do not make whole rows of {columns}", cells.len());
            return Err(Error::invalid("grid", cause));
        }
        Self::from_fn(columns, cells.len() / columns, |column, row| cells[row * columns + column])
    }

    /// Sets the width and height of a cell. With a negative height, rows run toward −y.
    #[must_use]
    pub fn with_cell_size(self, size: impl Into<Point>) -> Self {
        Self { cell_size: size.into(), ..self }
    }

    /// Sets where the first cell's corner lies.
    #[must_use]
    pub fn with_origin(self, origin: impl Into<Point>) -> Self {
        Self { origin: origin.into(), ..self }
    }

    /// The level whose floor is this grid's.
    pub fn to_level(&self) -> Level {
        Level::new().floor(self.to_shape())
    }

    /// The floor cells as one shape, with a point only where its outline turns.
    pub fn to_shape(&self) -> Shape {
        // Every ring has an edge with floor at the greater row only: start from those.
        let rows_before = std::iter::repeat_n(&0, self.words_in_row).chain(&self.bits);
        let mut untraced: Vec<u64> =
            self.bits.iter().zip(rows_before).map(|(row, before)| row & !before).collect();
        let mut rings = Vec::new();
        for word in 0..untraced.len() {
            while untraced[word] != 0 {
                let column =
                    word % self.words_in_row * 64 + untraced[word].trailing_zeros() as usize;
                rings.push(self.trace((column, word / self.words_in_row - 1), &mut untraced));
            }
        }
        let mut rings = rings.into_iter();
        Shape { outer: rings.next().unwrap_or_default(), holes: rings.collect() }
    }

    /// Follows the outline from `start` toward +x, floor on the left, until it is back. Cells that
    /// meet only at a corner are kept apart.
    fn trace(&self, start: Corner, untraced: &mut [u64]) -> Vec<Point> {
        const STEPS: [(isize, isize); 4] = [(1, 0), (0, 1), (-1, 0), (0, -1)];
        const CELLS_AHEAD_LEFT: [(isize, isize); 4] = [(0, 0), (-1, 0), (-1, -1), (0, -1)];
        let moved =
            |(x, y): Corner, (dx, dy)| (x.wrapping_add_signed(dx), y.wrapping_add_signed(dy));
        let (mut at, mut heading) = (start, 0);
        let mut ring = vec![self.position(start)];
        loop {
            if heading == 0 {
                untraced[self.word(at)] &= !(1 << (at.0 % 64));
            }
            at = moved(at, STEPS[heading]);
            let (left, right) = ((heading + 1) % 4, (heading + 3) % 4);
            if !self.is_floor(moved(at, CELLS_AHEAD_LEFT[heading])) {
                heading = left;
            } else if self.is_floor(moved(at, CELLS_AHEAD_LEFT[right])) {
                heading = right;
            } else {
                continue;
            }
            if (at, heading) == (start, 0) {
                return ring;
            }
            ring.push(self.position(at));
        }
    }

    /// How many points [`to_shape`](Self::to_shape) has, found without tracing it.
    pub fn point_count(&self) -> usize {
        // Tests 64 corners at a time for a turn, or for the two where cells meet diagonally.
        let mut carried = (0, 0);
        let turns = self.bits.iter().zip(&self.bits[self.words_in_row..]).map(|(&low, &high)| {
            let (low_left, high_left) = (low << 1 | carried.0, high << 1 | carried.1);
            carried = (low >> 63, high >> 63);
            let single = low ^ high ^ low_left ^ high_left;
            let double = (low ^ high) & (low ^ low_left) & !single;
            (single.count_ones() + 2 * double.count_ones()) as usize
        });
        turns.sum()
    }

    fn word(&self, (column, row): Corner) -> usize {
        row.wrapping_add(1) * self.words_in_row + column / 64
    }

    /// Takes `usize::MAX` for the column or row before the first.
    fn is_floor(&self, cell: Corner) -> bool {
        cell.0 != usize::MAX && self.bits[self.word(cell)] >> (cell.0 % 64) & 1 == 1
    }

    fn position(&self, (column, row): Corner) -> Point {
        self.origin + Point::new(column as f64 * self.cell_size.x, row as f64 * self.cell_size.y)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn edges(ring: &[Point]) -> impl Iterator<Item = (Point, Point)> {
        ring.iter().copied().zip(ring.iter().copied().cycle().skip(1))
    }

    #[test]
    fn outlines_hold_exactly_the_floor_cells() {
        let mut random = fastrand::Rng::with_seed(1);
        for columns in [1, 2, 5, 63, 64, 65, 130].repeat(8) {
            let density = random.f64();
            let cells: Vec<bool> = (0..columns * 6).map(|_| random.f64() < density).collect();
            let grid = Grid::from_slice(columns, &cells).unwrap();
            let shape = grid.to_shape();
            let walls: Vec<_> = shape.rings().flat_map(edges).collect();
            assert_eq!(walls.len(), grid.point_count());
            for (index, &floor) in cells.iter().enumerate() {
                let (x, y) = ((index % columns) as f64 + 0.5, (index / columns) as f64 + 0.5);
                let crossed = walls.iter().filter(|(a, b)| a.x > x && (a.y < y) != (b.y < y));
                let winding: f64 = crossed.map(|(a, b)| (b.y - a.y).signum()).sum();
                assert_eq!(winding, f64::from(u8::from(floor)));
            }
        }
    }

    #[test]
    fn cells_are_scaled_then_moved() {
        let grid = Grid::from_fn(3, 2, |_, _| true).unwrap();
        let shape = grid.with_cell_size([2.0, -1.0]).with_origin([10.0, 5.0]).to_shape();
        assert_eq!(shape, Shape::rectangle([10.0, 5.0], [16.0, 3.0]));
    }

    #[test]
    fn bad_grids_are_refused() {
        let unasked = |_, _| unreachable!();
        assert!(matches!(Grid::from_fn(usize::MAX, 2, unasked), Err(Error::TooLarge { .. })));
        assert!(matches!(Grid::from_fn(0, usize::MAX, unasked), Err(Error::TooLarge { .. })));
        let checkers = Grid::from_fn(1500, 1500, |column, row| (column + row) % 2 == 0);
        assert!(matches!(checkers, Err(Error::TooLarge { .. })));
        assert!(matches!(Grid::from_slice(2, &[true; 3]), Err(Error::Invalid { .. })));
    }
}

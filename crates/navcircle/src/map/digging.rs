//! Changing the floor itself.

use std::collections::BTreeMap;

use super::NavMap;
use super::editing::Wish;
use crate::limits::MAX_POINTS;
use crate::{Error, Point, Shape};

impl NavMap {
    /// Makes floor of a shape, also far outside the map's bounds, and takes away the level's walls
    /// within it. Obstacles and doors stay where they are.
    ///
    /// ```
    /// # use navcircle::{Level, NavMap, Shape};
    /// let mut map = NavMap::bake(&Level::new().floor(Shape::rectangle([0.0, 0.0], [4.0, 4.0])))?;
    /// map.dig(Shape::rectangle([4.0, 1.0], [100.0, 3.0]))?;
    /// assert_eq!(map.path([2.0, 2.0], [99.0, 2.0], 0.5)?.length(), 97.0);
    /// map.fill(Shape::rectangle([50.0, 0.0], [51.0, 4.0]))?;
    /// assert!(!map.connects([2.0, 2.0], [99.0, 2.0], 0.5));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the shape is not valid, or thousands of times further away than the map is large. The map
    /// is then as it was.
    pub fn dig(&mut self, shape: impl Into<Shape>) -> Result<(), Error> {
        self.dig_on(0, shape)
    }

    /// [`dig`](Self::dig) on a storey.
    ///
    /// # Errors
    ///
    /// Also if there is no such storey.
    pub fn dig_on(&mut self, storey: usize, shape: impl Into<Shape>) -> Result<(), Error> {
        let dug = shape.into();
        dug.check("the dug shape")?;
        self.apply(storey, Wish::Ground { dug: &dug, filled: &Shape::default() })
    }

    /// Takes away the floor within a shape, until it is dug again.
    ///
    /// # Errors
    ///
    /// If the shape is not valid, or would leave no floor. The map is then as it was.
    pub fn fill(&mut self, shape: impl Into<Shape>) -> Result<(), Error> {
        self.fill_on(0, shape)
    }

    /// [`fill`](Self::fill) on a storey.
    ///
    /// # Errors
    ///
    /// Also if there is no such storey.
    pub fn fill_on(&mut self, storey: usize, shape: impl Into<Shape>) -> Result<(), Error> {
        let filled = shape.into();
        filled.check("the filled shape")?;
        self.apply(storey, Wish::Ground { dug: &Shape::default(), filled: &filled })
    }

    /// Digs the cells of a tile map that are given as `true`, and fills the others, as one change.
    /// Cell `[column, row]` has a corner at `origin + (column, row) × cell_size`, as in a
    /// [`Grid`](crate::Grid), and may lie outside the level. Of a cell given twice, the last counts.
    ///
    /// # Errors
    ///
    /// As for [`dig`](Self::dig) and [`fill`](Self::fill). No cell is set then.
    pub fn set_cells(
        &mut self,
        origin: impl Into<Point>,
        cell_size: impl Into<Point>,
        cells: impl IntoIterator<Item = ([i32; 2], bool)>,
    ) -> Result<(), Error> {
        self.set_cells_on(0, origin, cell_size, cells)
    }

    /// [`set_cells`](Self::set_cells) on a storey.
    ///
    /// # Errors
    ///
    /// Also if there is no such storey.
    pub fn set_cells_on(
        &mut self,
        storey: usize,
        origin: impl Into<Point>,
        cell_size: impl Into<Point>,
        cells: impl IntoIterator<Item = ([i32; 2], bool)>,
    ) -> Result<(), Error> {
        let origin = origin.into().checked("the origin")?;
        let size = cell_size.into().checked("the cell size")?;
        if size.x == 0.0 || size.y == 0.0 {
            return Err(Error::invalid("the cell size", format_args!("{size} has no area")));
        }
        let mut by_row = BTreeMap::new();
        for (count, ([column, row], is_floor)) in cells.into_iter().enumerate() {
            if count == MAX_POINTS / 4 {
                return Err(Error::TooLarge { what: "cells in one change", limit: count });
            }
            by_row.insert((i64::from(row), i64::from(column)), is_floor);
        }
        let cells = Vec::from_iter(by_row);
        let corner = |row: i64, column: i64| {
            (origin + Point::new(column as f64 * size.x, row as f64 * size.y)).checked("a cell")
        };
        let mut shapes = [Shape::default(), Shape::default()];
        for run in cells.chunk_by(|a, b| (a.0.0, a.0.1 + 1, a.1) == (b.0.0, b.0.1, b.1)) {
            let ((row, column), is_floor) = run[0];
            let strip =
                Shape::rectangle(corner(row, column)?, corner(row + 1, column + run.len() as i64)?);
            shapes[usize::from(is_floor)].holes.push(strip.outer);
        }
        let [filled, dug] = &shapes;
        if cells.is_empty() { Ok(()) } else { self.apply(storey, Wish::Ground { dug, filled }) }
    }
}

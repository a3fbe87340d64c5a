//! Outlines of cells in staggered rows. A staggered map's diamonds are hexagons with two sides of
//! no length, and staggered columns are staggered rows with x and y swapped.

use navcircle::limits::MAX_POINTS;
use navcircle::{Point, Shape};

use super::layout::{Cell, CellRange};
use super::node::Node;
use crate::Error;
use crate::import::Draft;

/// All measures are for staggered rows.
#[derive(Clone, Copy)]
pub(super) struct Hexagons {
    swapped: bool,
    /// 1 if the odd rows are pushed along by half a cell, 0 if the even ones.
    pushed: i64,
    half_width: f64,
    /// The height of the pointed cap, and of the upright sides below it.
    cap: f64,
    side: f64,
}

impl Hexagons {
    pub fn read(map: Node, cell_size: Point, side: f64) -> Self {
        let swapped = map.text("staggeraxis") == Some("x");
        let [width, height] = swap_if(swapped, cell_size.into());
        let pushed = i64::from(map.text("staggerindex") != Some("even"));
        // Tiled keeps the corners on whole pixels.
        Self {
            swapped,
            pushed,
            half_width: (width / 2.0).floor(),
            cap: ((height - side) / 2.0).trunc(),
            side,
        }
    }

    /// The bottom left corner of the box round a cell.
    pub fn anchor(self, cell: Cell) -> Point {
        let [_, height] =
            swap_if(self.swapped, [2.0 * self.half_width, 2.0 * self.cap + self.side]);
        self.position(cell, [0.0, 0.0]) + Point::new(0.0, height)
    }

    pub fn whole(self, range: CellRange) -> Result<Shape, Error> {
        if range.columns.saturating_add(range.rows) > MAX_POINTS / 4 {
            return Err(Error::too_large("cells along the map's sides", MAX_POINTS / 4));
        }
        // Side 0 of the first cell lies on the outline.
        let holds = |cell| range.locate(cell).is_some();
        Ok(self.ring(range.first, &holds, |_| ())?.into())
    }

    pub fn part(
        self,
        range: CellRange,
        holds: impl Fn(usize) -> bool,
        draft: &Draft,
    ) -> Result<Shape, Error> {
        let index = |cell| range.locate(cell).map(|[column, row]| row * range.columns + column);
        let holds_cell = |cell| index(cell).is_some_and(&holds);
        // Every ring, round a hole too, takes in some cell's side 0.
        let mut traced = vec![false; range.len()];
        let (mut rings, mut points) = (Vec::new(), 0);
        for start in (0..range.len()).filter(|&start| holds(start)) {
            let cell = range.cell(start);
            if !traced[start] && !holds_cell(self.neighbour(cell, 0)) {
                let mark = |cell| index(cell).into_iter().for_each(|at| traced[at] = true);
                let ring = self.ring(cell, &holds_cell, mark)?;
                points += ring.len();
                draft.check_room(points)?;
                rings.push(ring);
            }
        }
        Ok(Shape { outer: rings.pop().unwrap_or_default(), holes: rings })
    }

    /// Follows the outline from side 0 of a cell, and reports each cell whose side 0 it passes.
    fn ring(
        self,
        start: Cell,
        holds: &impl Fn(Cell) -> bool,

        mut passed: impl FnMut(Cell),
    ) -> Result<Vec<Point>, Error> {
        let (width, low) = (2.0 * self.half_width, self.cap + self.side);
        let (top, bottom) = ([self.half_width, 0.0], [self.half_width, low + self.cap]);
        let corners = [[0.0, self.cap], top, [width, self.cap], [width, low], bottom, [0.0, low]];
        let (mut ring, mut cell, mut side) = (Vec::new(), start, 0);
        while ring.is_empty() || (cell, side) != (start, 0) {
            if side == 0 {
                passed(cell);
            }
            ring.push(self.position(cell, corners[side]));
            if ring.len() > MAX_POINTS {
                return Err(Error::too_large("points in the level", MAX_POINTS));
            }
            // Three cells meet at each corner, so the outline goes on along one of two sides.
            let next = self.neighbour(cell, (side + 1) % 6);
            (cell, side) =
                if holds(next) { (next, (side + 5) % 6) } else { (cell, (side + 1) % 6) };
        }
        ring.dedup();
        Ok(ring)
    }

    /// Sides count clockwise from the upper left.
    fn neighbour(self, cell: Cell, side: usize) -> Cell {
        let [column, row] = swap_if(self.swapped, cell);
        let right = column + i64::from(row & 1 == self.pushed);
        let around = [
            [right - 1, row - 1],
            [right, row - 1],
            [column + 1, row],
            [right, row + 1],
            [right - 1, row + 1],
            [column - 1, row],
        ];
        swap_if(self.swapped, around[side])
    }

    fn position(self, cell: Cell, [x, y]: [f64; 2]) -> Point {
        let [column, row] = swap_if(self.swapped, cell);
        let halves = 2 * column + i64::from(row & 1 == self.pushed);
        swap_if(
            self.swapped,
            [halves as f64 * self.half_width + x, row as f64 * (self.cap + self.side) + y],
        )
        .into()
    }
}

fn swap_if<T>(swapped: bool, [a, b]: [T; 2]) -> [T; 2] {
    if swapped { [b, a] } else { [a, b] }
}

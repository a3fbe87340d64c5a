//! Where a map's cells and objects are drawn, in each orientation.

use navcircle::{Grid, Point, Shape};

use super::hexagons::Hexagons;
use super::node::Node;
use crate::Error;
use crate::import::{Affine, Draft};
use crate::text::quoted;

/// A column and a row.
pub(super) type Cell = [i64; 2];

/// A rectangle of cells, indexed row by row.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct CellRange {
    pub first: Cell,
    pub columns: usize,
    pub rows: usize,
}

impl CellRange {
    pub fn len(self) -> usize {
        self.columns * self.rows
    }

    pub fn is_empty(self) -> bool {
        self.columns == 0 || self.rows == 0
    }

    pub fn cell(self, index: usize) -> Cell {
        [
            self.first[0] + (index % self.columns) as i64,
            self.first[1] + (index / self.columns) as i64,
        ]
    }

    /// The cell's column and row within the range, if it lies there.
    pub fn locate(self, cell: Cell) -> Option<[usize; 2]> {
        let [column, row] = [0, 1].map(|axis| usize::try_from(cell[axis] - self.first[axis]).ok());
        Some([column.filter(|&column| column < self.columns)?, row.filter(|&row| row < self.rows)?])
    }
}

#[derive(Clone, Copy)]
pub(super) enum Orientation {
    /// Cells are parallelograms: this takes (column, row) to pixels.
    Orthogonal(Affine),
    Isometric(Affine),
    Staggered(Hexagons),
    Hexagonal(Hexagons),
}

#[derive(Clone, Copy)]
pub(super) struct Layout {
    pub orientation: Orientation,
    pub cell_size: Point,
    /// Takes an object's saved position to where it is drawn.
    pub projection: Affine,
}

impl Layout {
    pub fn read(map: Node) -> Result<Self, Error> {
        let [width, height] = ["tilewidth", "tileheight"].map(|key| map.required::<u32>(key));
        let cell_size = Point::new(width?.into(), height?.into());
        if cell_size.x * cell_size.y == 0.0 {
            return Err(Error::invalid("tilewidth and tileheight must be above 0"));
        }
        let hexagons = |side| Hexagons::read(map, cell_size, side);
        let orientation = match map.text("orientation").unwrap_or("orthogonal") {
            "orthogonal" => return Ok(Self::skewed(cell_size, Point::ZERO)),
            "oblique" => {
                return Ok(Self::skewed(cell_size, map.point(["skewx", "skewy"], Point::ZERO)?));
            }
            "isometric" => {
                return Ok(Self::isometric(cell_size, map.number("height")?.unwrap_or(0.0)));
            }
            "staggered" => Orientation::Staggered(hexagons(0.0)),
            "hexagonal" => {
                Orientation::Hexagonal(hexagons(map.number("hexsidelength")?.unwrap_or(0.0)))
            }
            other => return Err(Error::invalid(format!("unknown orientation {}", quoted(other)))),
        };
        Ok(Self { orientation, cell_size, projection: Affine::IDENTITY })
    }

    /// Each row is `skew.x` further right than the last, and each column `skew.y` further down.
    fn skewed(cell_size: Point, skew: Point) -> Self {
        let cells =
            Affine::linear(Point::new(cell_size.x, skew.y), Point::new(skew.x, cell_size.y));
        let projection = Affine::linear(cells.x_axis / cell_size.x, cells.y_axis / cell_size.y);
        Self { orientation: Orientation::Orthogonal(cells), cell_size, projection }
    }

    /// Objects count both their coordinates along the grid, a cell's height to a cell.
    pub fn isometric(cell_size: Point, rows: f64) -> Self {
        let half = cell_size / 2.0;
        let cells =
            Affine::linear(half, Point::new(-half.x, half.y)).moved(Point::new(rows * half.x, 0.0));
        let projection = Affine {
            x_axis: cells.x_axis / cell_size.y,
            y_axis: cells.y_axis / cell_size.y,
            ..cells
        };
        Self { orientation: Orientation::Isometric(cells), cell_size, projection }
    }

    /// Where the bottom left corner of a cell's tile image goes.
    pub fn anchor(&self, cell: Cell) -> Point {
        let below = Point::new(cell[0] as f64, cell[1] as f64 + 1.0);
        match self.orientation {
            Orientation::Orthogonal(cells) => cells.point(below),
            Orientation::Isometric(cells) => {
                cells.point(below) + Point::new(0.0, self.cell_size.y / 2.0)
            }
            Orientation::Staggered(hexagons) | Orientation::Hexagonal(hexagons) => {
                hexagons.anchor(cell)
            }
        }
    }

    /// Whether a shape, measured from a cell's anchor, is just that cell.
    pub fn fills_cell(&self, shape: &Shape) -> bool {
        let Orientation::Orthogonal(Affine { x_axis, y_axis, .. }) = self.orientation else {
            return false;
        };
        let ring = &shape.outer;
        shape.holes.is_empty()
            && ring.len() == 4
            && ring[0] + ring[2] == ring[1] + ring[3]
            && [Point::ZERO, x_axis, x_axis - y_axis, -y_axis]
                .iter()
                .all(|corner| ring.contains(corner))
    }

    /// All of a range of cells.
    pub fn whole(&self, range: CellRange) -> Result<Shape, Error> {
        match self.orientation {
            Orientation::Orthogonal(cells) | Orientation::Isometric(cells) => {
                let first = Point::new(range.first[0] as f64, range.first[1] as f64);
                let size = Point::new(range.columns as f64, range.rows as f64);
                Ok(cells.shape(Shape::rectangle(first, first + size)))
            }
            Orientation::Staggered(hexagons) | Orientation::Hexagonal(hexagons) => {
                hexagons.whole(range)
            }
        }
    }

    /// The cells of a range for whose index `holds` is true, if the draft has room for them.
    pub fn part(
        &self,
        range: CellRange,
        holds: impl Fn(usize) -> bool,
        draft: &Draft,
    ) -> Result<Shape, Error> {
        match self.orientation {
            Orientation::Orthogonal(cells) | Orientation::Isometric(cells) => {
                let grid = Grid::from_fn(range.columns, range.rows, |column, row| {
                    holds(row * range.columns + column)
                })?;
                draft.check_room(grid.point_count())?;
                Ok(cells.shape(grid.with_origin(range.first.map(|start| start as f64)).to_shape()))
            }
            Orientation::Staggered(hexagons) | Orientation::Hexagonal(hexagons) => {
                hexagons.part(range, holds, draft)
            }
        }
    }
}

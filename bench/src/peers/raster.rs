//! A level as the cells that Recast starts from.

use navcircle::{Bounds, Costs, NavMap, Point};

use crate::levels::Scene;

/// The cells whose centers are on the floor. Recast's own rasteriser fills every cell that a
/// triangle touches, which would move the walls, so it is given these and spared that step.
pub struct Raster {
    pub origin: Point,
    pub cell: f64,
    pub columns: i32,
    pub rows: i32,
    /// 0 off the floor.
    areas: Vec<u8>,
}

impl Raster {
    pub fn new(scene: &Scene, cell: f64) -> Self {
        Self::of_rings(scene.rings(), scene.bounds(), cell)
    }

    /// With an area for each kind of terrain, from 1 on.
    pub fn of_terrain(map: &NavMap, costs: Costs, cell: f64) -> Self {
        let mut raster =
            Self::of_rings(map.outline().iter().map(Vec::as_slice), map.bounds(), cell);
        let columns = raster.columns as usize;
        for (index, area) in raster.areas.iter_mut().enumerate().filter(|it| *it.1 != 0) {
            let center = Point::new((index % columns) as f64 + 0.5, (index / columns) as f64 + 0.5);
            let kind = map.kind_at(raster.origin + center * cell);
            let number = map.kinds().iter().position(|it| it == kind).unwrap_or(0);
            *area = if costs.factor(kind).is_finite() { number as u8 + 1 } else { 0 };
        }
        raster
    }

    fn of_rings<'a>(rings: impl Iterator<Item = &'a [Point]>, bounds: Bounds, cell: f64) -> Self {
        let size = bounds.size() / cell;
        let (columns, rows) = (size.x.round() as usize + 1, size.y.round() as usize + 1);
        // Mark the first cell past each wall, then fill the rows even-odd.
        let mut floor = vec![false; columns * rows];
        let in_cells = |point: &Point| (*point - bounds.min) / cell;
        for ring in rings {
            for (from, to) in
                ring.iter().map(in_cells).zip(ring.iter().cycle().skip(1).map(in_cells))
            {
                for row in from.y.min(to.y).round() as usize..from.y.max(to.y).round() as usize {
                    let crossing = from.lerp(to, (row as f64 + 0.5 - from.y) / (to.y - from.y));
                    floor[row * columns + crossing.x.round() as usize] ^= true;
                }
            }
        }
        for index in 1..floor.len() {
            floor[index] ^= floor[index - 1];
        }
        let areas = floor.into_iter().map(u8::from).collect();
        Self { origin: bounds.min, cell, columns: columns as i32, rows: rows as i32, areas }
    }

    pub fn area(&self, column: i32, row: i32) -> u8 {
        let is_within = (0..self.columns).contains(&column) && (0..self.rows).contains(&row);
        if is_within { self.areas[(row * self.columns + column) as usize] } else { 0 }
    }

    /// The least corner of a cell in Recast's space, where y is the height.
    pub fn corner(&self, [column, row]: [i32; 2], height: f32) -> [f32; 3] {
        let corner = self.origin + Point::new(column.into(), row.into()) * self.cell;
        [corner.x as f32, height, corner.y as f32]
    }
}

//! How much floor some hulls cover, from its width on evenly spaced rows.

use std::ops::Range;

use crate::circles::hull::Hull;
use crate::geometry::Segment;
use crate::{Bounds, NavMap, Point};

/// The fewest and the most rows across a whole map.
const MAP_ROWS: (usize, usize) = (499, 1 << 18);

/// Evenly spaced lines across a rectangle.
#[derive(Clone, Copy)]
pub(super) struct Rows {
    pub bounds: Bounds,
    pub count: usize,
}

/// Compares hulls with a map's floor. Both are measured on the same rows, so errors mostly cancel.
pub(super) struct Gauge {
    rows: Rows,
    floor_area: f64,
}

impl Gauge {
    pub fn new(map: &NavMap, outline: &[Vec<Point>]) -> Self {
        let walls = outline.iter().flat_map(|ring| {
            ring.iter().zip(ring.iter().cycle().skip(1)).map(|(&from, &to)| Segment::new(from, to))
        });
        // Two rows in a corridor of the mean width.
        let spacing =
            map.floor_area() / walls.clone().map(|wall| wall.span().length()).sum::<f64>();
        let count = ((map.bounds().size().y / spacing) as usize).clamp(MAP_ROWS.0, MAP_ROWS.1);
        let rows = Rows { bounds: map.bounds(), count };
        // The floor is on each wall's left, so one that rises ends a stretch of it.
        let crossings = walls.flat_map(|wall| {
            rows.across(wall.bounds())
                .map(move |row| wall.side(rows.line(row).from) / wall.span().y.abs())
        });
        Self { rows, floor_area: crossings.sum::<f64>() * rows.spacing() }
    }

    pub fn share_covered(&self, hulls: &[Hull]) -> f64 {
        self.rows.area(hulls) / self.floor_area
    }
}

impl Rows {
    /// The area of the hulls' union inside the rectangle.
    pub fn area(self, hulls: &[Hull]) -> f64 {
        let length = self.bounds.size().x;
        let mut stretches = Vec::with_capacity(hulls.len() * 8);
        for hull in hulls {
            let clip = hull.clipper();
            for row in self.across(hull.bounds()) {
                // The rows are laid end to end, to be summed as one.
                let place = |x: f64| x.clamp(0.0, length) + row as f64 * length;
                stretches.extend(clip(self.line(row)).map(|stretch| stretch.map(place)));
            }
        }
        stretches.sort_unstable_by(|a, b| a[0].total_cmp(&b[0]));
        let (mut width, mut reached) = (0.0, 0.0_f64);
        for [enters, leaves] in stretches {
            width += (leaves - enters.max(reached)).max(0.0);
            reached = reached.max(leaves);
        }
        width * self.spacing()
    }

    fn spacing(self) -> f64 {
        self.bounds.size().y / self.count as f64
    }

    fn across(self, other: Bounds) -> Range<usize> {
        let below = |y: f64| ((y - self.bounds.min.y) / self.spacing()).round() as usize;
        below(other.min.y)..below(other.max.y).min(self.count)
    }

    fn line(self, row: usize) -> Segment {
        let y = self.bounds.min.y + (row as f64 + 0.5) * self.spacing();
        Segment::new(Point::new(self.bounds.min.x, y), Point::new(self.bounds.max.x, y))
    }
}

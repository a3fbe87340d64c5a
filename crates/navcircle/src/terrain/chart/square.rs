//! The squares of a quadtree over the whole grid. Each storey has a tree of its own.

use crate::geometry::Storey;
use crate::terrain::border::Ray;
use crate::{Bounds, Point};

/// Keeps the squares' sides off the lines of tiles, and off all points of the grid.
const SHIFT: Point = Point::new(-21_845.3, -13_107.7);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::terrain) struct Square {
    x: i32,
    y: i32,
    size: i32,
    pub storey: Storey,
}

impl Square {
    /// A level is eight to sixteen of these across.
    pub const LARGEST_LEAF: f64 = (1 << 21) as f64;

    pub const SMALLEST_LEAF: f64 = (1 << 10) as f64;

    #[inline]
    pub fn root(storey: Storey) -> Self {
        Self { x: -1 << 25, y: -1 << 25, size: 1 << 26, storey }
    }

    #[inline]
    pub fn size(self) -> f64 {
        self.size.into()
    }

    #[inline]
    pub fn bounds(self) -> Bounds {
        Bounds { min: self.corner(0), max: self.corner(self.size) }
    }

    #[inline]
    pub fn center(self) -> Point {
        self.corner(self.size / 2)
    }

    /// Bit 0 is set toward +x, and bit 1 toward +y.
    #[inline]
    pub fn quarter_at(self, point: Point) -> usize {
        let center = self.center();
        usize::from(point.x >= center.x) + 2 * usize::from(point.y >= center.y)
    }

    #[inline]
    pub fn quarter(self, quarter: usize) -> Self {
        let (size, quarter) = (self.size / 2, quarter as i32);
        Self { x: self.x + (quarter & 1) * size, y: self.y + (quarter >> 1) * size, size, ..self }
    }

    #[inline]
    fn corner(self, inward: i32) -> Point {
        Point::new((self.x + inward).into(), (self.y + inward).into()) + SHIFT
    }
}

/// The part of a ray that lies in `area`.
#[inline]
pub(in crate::terrain) fn clipped(ray: &Ray, area: Bounds) -> Option<Ray> {
    let [mut first, mut last] = ray.range;
    let (min, max) = (area.min - ray.origin, area.max - ray.origin);
    for (min, max, rate) in [(min.x, max.x, ray.direction.x), (min.y, max.y, ray.direction.y)] {
        if rate != 0.0 {
            let (enters, leaves) = if rate > 0.0 { (min, max) } else { (max, min) };
            let (enters, leaves) = (enters / rate, leaves / rate);
            first = if enters > first { enters } else { first };
            last = if leaves < last { leaves } else { last };
        } else if min > 0.0 || max < 0.0 {
            return None;
        }
    }
    (first <= last).then_some(Ray { range: [first, last], ..*ray })
}

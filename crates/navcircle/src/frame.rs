//! The snapping grid: the coordinates that a baked map computes in.

use crate::limits::{MAX_COORDINATE, MIN_EXTENT};
use crate::tolerance::{FLOOR_REACH, GRID_REACH};
use crate::{Bounds, Error, Place, Point};

/// All that a grid reaches, in its steps.
pub(crate) const WHOLE_GRID: Bounds =
    Bounds { min: Point::new(-GRID_REACH, -GRID_REACH), max: Point::new(GRID_REACH, GRID_REACH) };

/// A square grid centered on a level. Its step is a power of two, so whole and binary-fraction
/// coordinates convert both ways without error.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Frame {
    pub origin: Point,
    pub step: f64,
}

impl Frame {
    /// The finest grid that holds `floor`.
    pub fn around(floor: Bounds) -> Result<Self, Error> {
        let extent = floor.size().x.max(floor.size().y);
        if extent <= 0.0 {
            return Err(Error::NoFloor);
        }
        if extent < MIN_EXTENT {
            let cause = format!("they measure {extent:e} across, and the least is {MIN_EXTENT:e}");
            return Err(Error::invalid("floors", cause));
        }
        let center = floor.center();
        let resolution = center.x.abs().max(center.y.abs()) * f64::EPSILON * 16.0;
        let step = power_of_two_from((extent / (2.0 * FLOOR_REACH)).max(resolution));
        Ok(Self { origin: rounded(center / step) * step, step })
    }

    pub fn is_valid(&self) -> bool {
        self.origin.is_valid()
            && (MIN_EXTENT / FLOOR_REACH / 4.0..=MAX_COORDINATE).contains(&self.step)
    }

    /// A grid that rounds every point differently.
    pub fn coarser(self) -> Self {
        Self { origin: self.origin + Point::new(0.375, 0.625) * self.step, step: self.step * 2.0 }
    }

    /// The grids to try, this one first, for a changed map that fails its check. All but the last
    /// keep the step, and move by less than half of one.
    pub fn with_retries(self) -> impl Iterator<Item = Self> {
        let aligned = rounded(self.origin / self.step) * self.step;
        let moved = [[0.25, 0.125], [-0.125, 0.375], [-0.375, -0.25], [0.125, -0.375]]
            .map(|by| Self { origin: aligned + Point::from(by) * self.step, ..self });
        [self].into_iter().chain(moved).chain([self.coarser()])
    }

    /// Whether floor may lie anywhere within these bounds.
    pub fn holds(self, floor: Bounds) -> bool {
        let is_near = |at: Point| at.x.abs().max(at.y.abs()) <= FLOOR_REACH + 1.0;
        is_near(self.to_grid(floor.min)) && is_near(self.to_grid(floor.max))
    }

    /// A grid that is no finer, and holds `floor` with as much room again, so that a world which
    /// grows needs few.
    pub fn widened(self, floor: Bounds) -> Result<Self, Error> {
        let least = FLOOR_REACH * self.step * 0.75;
        let half = floor.size().x.max(floor.size().y).max(least);
        Self::around(Bounds::around([floor.center()]).grown(half))
    }

    pub fn bounds_to_level(self, Bounds { min, max }: Bounds) -> Bounds {
        Bounds { min: self.to_level(min), max: self.to_level(max) }
    }

    pub fn bounds_to_grid(self, Bounds { min, max }: Bounds) -> Bounds {
        Bounds { min: self.to_grid(min), max: self.to_grid(max) }
    }

    #[inline]
    pub fn to_grid(self, point: Point) -> Point {
        (point - self.origin) / self.step
    }

    #[inline]
    pub fn place_to_grid(self, place: Place) -> Place {
        Place { point: self.to_grid(place.point), ..place }
    }

    #[inline]
    pub fn place_to_level(self, place: Place) -> Place {
        Place { point: self.to_level(place.point), ..place }
    }

    #[inline]
    pub fn to_level(self, point: Point) -> Point {
        point * self.step + self.origin
    }
}

/// The nearest grid point. Adding zero turns −0 into 0, so that equal points have equal bits.
pub(crate) fn rounded(point: Point) -> Point {
    Point::new(point.x.round() + 0.0, point.y.round() + 0.0)
}

pub(crate) fn is_on_grid(point: Point) -> bool {
    point == rounded(point) && point.x.abs().max(point.y.abs()) <= GRID_REACH
}

/// Orders grid points by x, then y.
#[inline]
pub(crate) fn grid_key(point: Point) -> u64 {
    let shifted = |value: f64| (value as i64 + (1 << 31)) as u64;
    shifted(point.x) << 32 | shifted(point.y)
}

fn power_of_two_from(least: f64) -> f64 {
    const MANTISSA: u64 = (1 << 52) - 1;
    f64::from_bits((least.to_bits() + MANTISSA) & !MANTISSA)
}

//! The outline where terrain bends the front, so that costs can only be had point by point.
//!
//! Within a cell, costs change no faster than the dearest kind allows. So one cost settles a whole
//! part that is far from the front. Other parts are halved down to a small size, and cut where the
//! cost along their edges meets the limit.

use std::cell::RefCell;
use std::collections::BTreeMap;

use super::polygon::Polygon;
use super::union::Sheet;
use super::{DETOUR, Outline};
use crate::axis::Spot;
use crate::frame::{grid_key, rounded};
use crate::geometry::Segment;
use crate::search::Slice;
use crate::tolerance::SNAP_REACH;
use crate::{Bounds, Point};

/// The most samples that are spent on finding where the front crosses one edge.
const MOST_REFINEMENTS: usize = 6;

impl Outline<'_> {
    /// Takes the slices of each cell. `cost` is at least the spread's, and at most `steepest` times it.
    pub fn add_sampled<'s>(
        &mut self,
        cells: impl Iterator<Item = &'s [Slice]>,
        steepest: f64,
        cost: impl Fn(Spot) -> Option<f64>,
    ) {
        let (limit, error) = (self.limit, self.error);
        // A circle as large as the limit strays from a chord this long by a quarter of the error.
        let finest = (2.0 * limit * error).sqrt().min(limit / 4.0).max(SNAP_REACH);
        let known = RefCell::new(BTreeMap::new());
        for slices in cells {
            let cell = slices[0].cell;
            self.hull.set(self.space, cell);
            if self.most_cost(slices) * steepest <= limit {
                self.union.add(Sheet::Cells, &self.polygon(None));
                continue;
            }
            // The two sides of a thin wall must not share their samples.
            known.borrow_mut().clear();
            let spare = |point: Point| {
                let mut known = known.borrow_mut();
                let sample =
                    || cost(cell.spot(self.space, point)).map_or(-limit, |cost| limit - cost);
                *known.entry(grid_key(rounded(point))).or_insert_with(sample)
            };
            let discs = self.hull.rims.iter().filter(|rim| rim.site.is_corner()).count() as f64;
            let mut parts = vec![self.polygon(None)];
            while let Some(mut part) = parts.pop() {
                let Some(&sample) = part.0.first().filter(|_| part.0.len() > 2) else { continue };
                let bounds = Bounds::around(part.0.iter().copied());
                let across = part.0.iter().map(|it| it.distance(sample)).fold(0.0, f64::max);
                let across = across + discs * DETOUR * self.space.radius.min(across);
                let least = self.ways.cheapest(self.space, slices, sample).map_or(0.0, |way| way.0);
                if least - across > limit || spare(sample) < -across * steepest {
                    continue;
                }
                if spare(sample) >= across * steepest {
                    self.union.add(Sheet::Cells, &part);
                } else if bounds.size().x.max(bounds.size().y) > finest {
                    parts.extend(halves(&part, bounds));
                } else {
                    part.keep_with(spare, |ends| crossing(ends, spare, error));
                    self.union.add(Sheet::Cells, &part);
                }
            }
        }
    }
}

fn halves(part: &Polygon, bounds: Bounds) -> [Polygon; 2] {
    let (center, is_wide) = (rounded(bounds.center()), bounds.size().x > bounds.size().y);
    let along = if is_wide { Point::new(0.0, 1.0) } else { Point::new(1.0, 0.0) };
    part.split(Segment::new(center, center + along))
}

/// The zero of `height`, between a point above it and one below, by false position.
fn crossing(mut ends: [(Point, f64); 2], height: impl Fn(Point) -> f64, error: f64) -> Point {
    let guess = |[a, b]: [(Point, f64); 2]| a.0.lerp(b.0, a.1 / (a.1 - b.1));
    for _ in 0..MOST_REFINEMENTS {
        let (point, height) = (guess(ends), height(guess(ends)));
        if height.abs() <= error / 2.0 {
            break;
        }
        ends[usize::from(height < 0.0)] = (point, height);
    }
    guess(ends)
}

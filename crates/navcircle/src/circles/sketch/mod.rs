//! A baked map thinned to a few large circles.
//!
//! A draft starts as the whole medial axis, with circles added and shrunk until every hull is
//! clear of the walls. Then, round after round, circles that add little floor merge into a
//! neighbor, and what counts as little grows, until one more round would lose too much.

mod corners;
mod cover;
mod draft;
mod merge;

use super::CircleMap;
use super::hull::Hull;
use crate::{Circle, Error, Level, NavMap, Shape};
use corners::Corners;
use cover::Gauge;
use draft::Draft;

/// Thinning stops before the sketch covers less of the floor than this.
const COVER: f64 = 0.91;

impl NavMap {
    /// A drawing of this map in few enough circles to edit by hand.
    ///
    /// Every circle and hull is clear of the walls. Every passage is kept, with at least 85% of its
    /// width, and so is every dead end that is more than an alcove. Circles are left out for as
    /// long as the rest cover nine tenths of the floor. Of several storeys, it draws the first.
    ///
    /// # Errors
    /// If that takes more circles or links than the [`limits`](crate::limits) allow.
    pub fn sketch(&self) -> Result<CircleMap, Error> {
        if !self.is_flat() {
            let (outline, mut first) = (self.outline_on(0), Level::new());
            first.walls = outline.iter().map(|ring| [&ring[..], &ring[..1]].concat()).collect();
            return Self::bake(&first.floor(Shape { outer: Vec::new(), holes: outline }))?.sketch();
        }
        let outline = self.outline();
        let (corners, gauge) =
            (Corners::new(outline.concat(), self.tolerance()), Gauge::new(self, &outline));
        let mut draft = Draft::new(self, &corners)?;
        // The area that a circle must add. It starts at a small share of the mean.
        let mut worth = self.floor_area() / 30.0 / draft.circles().count() as f64;
        let mut kept = draft.drawing();
        while worth < self.floor_area() {
            draft.thin(worth);
            let drawing = draft.drawing();
            let to_spare = gauge.share_covered(&drawing.hulls()) - COVER;
            if to_spare < 0.0 {
                break;
            }
            kept = drawing;
            worth *= (1.1 + to_spare * 20.0).min(2.0);
        }
        CircleMap::new(kept.circles, kept.links)
    }
}

/// Circles and links that may still be too many for a [`CircleMap`].
struct Drawing {
    circles: Vec<Circle>,
    links: Vec<[usize; 2]>,
}

impl Drawing {
    fn hulls(&self) -> Vec<Hull> {
        let ends = self.links.iter().copied().chain((0..self.circles.len()).map(|at| [at; 2]));
        ends.map(|ends| Hull(ends.map(|end| self.circles[end]))).collect()
    }
}

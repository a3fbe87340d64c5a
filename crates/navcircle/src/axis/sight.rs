//! A disc swept along a line, against the walls.

use super::walls::{Wall, Walls};
use crate::geometry::Segment;
use crate::{Bounds, Point};

impl Walls {
    /// Whether a disc that fits at the start of `line` can follow all of it.
    pub fn is_clear(&self, line: Segment, radius: f64) -> bool {
        let mut clear = true;
        self.along(line, radius, |wall| {
            clear = clear && wall.segment.gap(line) >= radius;
            if clear { 1.0 } else { -1.0 }
        });
        clear
    }

    /// The wall that a disc, which fits at the start of `line`, runs into first.
    pub fn first_hit(&self, line: Segment, radius: f64) -> Option<&Wall> {
        let mut first = (1.0, None);
        self.along(line, radius, |wall| {
            if let Some(fraction) = wall.hit(line, radius).filter(|&fraction| fraction < first.0) {
                first = (fraction, Some(wall));
            }
            first.0
        });
        first.1
    }

    /// Visits the walls that may be within `reach` of `line`, from its start on. Each visit
    /// returns the fraction of the line that still matters.
    fn along<'a>(&'a self, line: Segment, reach: f64, mut visit: impl FnMut(&'a Wall) -> f64) {
        let rate = |span: f64| if span == 0.0 { 1e100 } else { 1.0 / span };
        let rate = Point::new(rate(line.span().x), rate(line.span().y));
        let entry = |bounds: &Bounds| {
            let Bounds { min, max } = bounds.grown(reach);
            let slab = |min: f64, max: f64, rate: f64| match rate > 0.0 {
                true => (min * rate, max * rate),
                false => (max * rate, min * rate),
            };
            let (min, max) = (min - line.from, max - line.from);
            let (x, y) = (slab(min.x, max.x, rate.x), slab(min.y, max.y, rate.y));
            let entry = x.0.max(y.0).max(0.0);
            if entry <= x.1.min(y.1) { entry } else { f64::INFINITY }
        };
        self.tree.best_first(1.0, entry, |wall| visit(&self.list[wall]));
    }
}

impl Wall {
    /// The fraction of `line` at which a disc, moving closer, touches the wall's face or an end.
    /// It is 0 if the disc touches already.
    pub fn hit(&self, line: Segment, radius: f64) -> Option<f64> {
        let (span, height) = (line.span(), self.height(line.from));
        let closing = -self.normal.dot(span);
        let face = (closing > 0.0 && height >= 0.0).then(|| (height - radius).max(0.0) / closing);
        let face = face.filter(|&fraction| {
            let along = self.direction().dot(line.from + span * fraction - self.segment.from);
            (0.0..=self.length).contains(&along)
        });
        let end = |end: Point| {
            let (to, squared) = (end - line.from, span.length_squared());
            let (ahead, aside) = (to.dot(span), to.cross(span));
            let chord = radius * radius * squared - aside * aside;
            (ahead > 0.0 && chord >= 0.0).then(|| (ahead - chord.sqrt()).max(0.0) / squared)
        };
        [face, end(self.segment.from), end(self.segment.to)].into_iter().flatten().reduce(f64::min)
    }
}

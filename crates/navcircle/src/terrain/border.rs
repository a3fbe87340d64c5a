//! The lines between kinds: which side a point is on, and what a line passes through.

use std::cmp::Ordering;

use super::Kind;
use crate::Point;
use crate::geometry::Segment;
use crate::storage::Slot;

#[derive(Clone, Copy, Debug)]
pub(super) struct Border {
    pub line: Segment,
    pub direction: Point,
    pub length: f64,
    /// On its left and on its right.
    pub kinds: [Kind; 2],
}

impl Border {
    pub fn new(line: Segment, kinds: [Kind; 2]) -> Self {
        Self { line, direction: line.span().unit(), length: line.span().length(), kinds }
    }

    pub fn reversed(&self) -> Self {
        Self::new(Segment::new(self.line.to, self.line.from), [self.kinds[1], self.kinds[0]])
    }

    /// How far `point` is to the left.
    #[inline]
    pub fn height(&self, point: Point) -> f64 {
        self.direction.cross(point - self.line.from)
    }

    #[inline]
    pub fn along(&self, point: Point) -> f64 {
        self.direction.dot(point - self.line.from)
    }
}

impl Slot for Border {
    const VACANT: Self = Self {
        line: Segment { from: Point::ZERO, to: Point::ZERO },
        direction: Point::ZERO,
        length: 0.0,
        kinds: [0; 2],
    };

    fn is_vacant(&self) -> bool {
        self.length == 0.0
    }
}

/// An order that does not depend on how a list came about.
pub(super) fn by_place(a: Point, b: Point) -> Ordering {
    a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y))
}

pub(super) fn by_ends(a: Segment, b: Segment) -> Ordering {
    by_place(a.from, b.from).then(by_place(a.to, b.to))
}

/// The nearest border to a point tells its kind. Unlike a ray, that cannot slip through a crack.
#[derive(Clone, Copy)]
pub(super) struct Facing {
    pub distance_squared: f64,
    /// On the point's side, and on the other.
    pub kinds: [Kind; 2],
}

impl Facing {
    pub fn nothing(kind: Kind) -> Self {
        Self { distance_squared: f64::INFINITY, kinds: [kind; 2] }
    }

    /// Of the borders that end in the nearest point, only the one that lies most across the view
    /// is sure to face the point. So distance along a border counts for a little more.
    #[inline]
    pub fn offer(&mut self, border: &Border, point: Point) {
        let (along, height) = (border.along(point), border.height(point));
        let beyond = (along - border.length / 2.0).abs() - border.length / 2.0;
        let beyond = if beyond > 0.0 { beyond * (1.0 + 1e-6) } else { 0.0 };
        let distance_squared = height * height + beyond * beyond;
        if distance_squared <= self.distance_squared {
            let [left, right] = border.kinds;
            let kinds = if height >= 0.0 { [left, right] } else { [right, left] };
            if distance_squared < self.distance_squared || kinds < self.kinds {
                *self = Self { distance_squared, kinds };
            }
        }
    }
}

/// Where a line meets a border: how far along, and the kinds before and after if it plainly crosses.
pub(super) type Cut = (f64, Option<[Kind; 2]>);

/// A straight line, and the distances along it that matter.
#[derive(Clone, Copy, Debug)]
pub(super) struct Ray {
    pub origin: Point,
    pub direction: Point,
    pub range: [f64; 2],
}

impl Ray {
    pub fn along(line: Segment) -> Self {
        let length = line.span().length();
        let direction =
            if length > 0.0 { line.span() * (1.0 / length) } else { Point::new(1.0, 0.0) };
        Self { origin: line.from, direction, range: [0.0, length] }
    }

    #[inline]
    pub fn at(&self, distance: f64) -> Point {
        self.origin + self.direction * distance
    }

    #[inline]
    pub fn line(&self) -> Segment {
        Segment::new(self.at(self.range[0]), self.at(self.range[1]))
    }

    /// Notes where it crosses a border, or comes within `touch` of one of its ends.
    #[inline]
    pub fn cut(&self, border: &Border, touch: f64, cuts: &mut Vec<Cut>) {
        let ends = [border.line.from - self.origin, border.line.to - self.origin];
        let [a, b] = ends.map(|end| self.direction.cross(end));
        if ((a > touch) & (b > touch)) | ((a < -touch) & (b < -touch)) {
            return;
        }
        let [from, to] = ends.map(|end| self.direction.dot(end));
        let mut note = |at: f64, kinds| {
            if at > self.range[0] + touch && at < self.range[1] - touch {
                cuts.push((at, kinds));
            }
        };
        for (height, at) in [(a, from), (b, to)] {
            if height.abs() <= touch {
                note(at, None);
            }
        }
        if a.abs() > touch && b.abs() > touch {
            let is_plain = self.range.iter().all(|&end| border.height(self.at(end)).abs() > touch);
            let [left, right] = border.kinds;
            let kinds = if a > 0.0 { [right, left] } else { [left, right] };
            note(from + (to - from) * (a / (a - b)), is_plain.then_some(kinds));
        }
    }

    /// Visits the stretches between `cuts`, with the end and kind of each, and empties the list.
    /// `kind_at` is asked where no plain crossing tells.
    #[inline]
    pub fn stretches(
        &self,
        cuts: &mut Vec<Cut>,
        touch: f64,
        kind_at: impl Fn(Point) -> Kind,
        mut visit: impl FnMut(f64, Kind),
    ) {
        if cuts.len() > 1 {
            cuts.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        }
        let (mut start, mut known) = (self.range[0], None);
        for (end, kinds) in cuts.drain(..).chain([(self.range[1], None)]) {
            if end - start > touch || end == self.range[1] {
                let kind = known.or(kinds.map(|[before, _]| before));
                visit(end, kind.unwrap_or_else(|| kind_at(self.at((start + end) / 2.0))));
                (start, known) = (end, kinds.map(|[_, after]| after));
            } else {
                known = None;
            }
        }
    }
}

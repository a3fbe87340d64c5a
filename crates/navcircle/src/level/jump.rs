//! Teleporters, ladders and drops.

use std::fmt::Display;

use crate::limits::{MAX_COORDINATE, MAX_JUMPS};
use crate::{Bounds, Error, Place, Point};

/// A way from one point to another that ignores the walls. An agent must fit at both ends.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Jump {
    /// Where it is entered.
    pub from: Point,
    /// Where it is left.
    pub to: Point,
    /// For a [wide](Self::wide) jump, how far its entrance stretches from `from`, and its exit from
    /// `to`. Otherwise zero.
    pub spans: [Point; 2],
    /// The storeys of its entrance and its exit, as in a [`Place`].
    pub storeys: [Option<usize>; 2],
    /// The length of path that it counts as.
    pub cost: f64,
    /// Whether it can also be taken backward.
    pub two_way: bool,
    /// The radius of the largest agent that can take it.
    pub max_radius: f64,
    /// An agent needs one of these keys. With 0, it needs none.
    pub keys: u64,
    /// For the game: it comes back in the path's piece.
    pub tag: u64,
}

impl Jump {
    /// At how many places along a wide jump a search tries it.
    pub(crate) const PLACES: usize = 17;

    /// A one-way jump for everyone, which costs the distance between its ends.
    pub fn new(from: impl Into<Place>, to: impl Into<Place>) -> Self {
        let [Place { point: from, storey: near }, Place { point: to, storey: far }] =
            [from.into(), to.into()];
        Self {
            from,
            to,
            spans: [Point::ZERO; 2],
            storeys: [near, far],
            cost: from.distance(to),
            two_way: false,
            max_radius: MAX_COORDINATE,
            keys: 0,
            tag: 0,
        }
    }

    /// A jump from one edge to another, such as a drop from a ledge. Entered at some share of the
    /// first, it is left at that share of the second. It costs the distance between their middles.
    pub fn wide<P: Into<Point>>(from: [P; 2], to: [P; 2]) -> Self {
        let [from, to] = [from, to].map(|edge| edge.map(P::into));
        let cost = from[0].lerp(from[1], 0.5).distance(to[0].lerp(to[1], 0.5));
        Self { spans: [from[1] - from[0], to[1] - to[0]], cost, ..Self::new(from[0], to[0]) }
    }

    /// The same with these [`spans`](Self::spans), and the cost that [`wide`](Self::wide) gives.
    #[must_use]
    pub fn with_spans(self, spans: [impl Into<Point>; 2]) -> Self {
        let spans = spans.map(Into::into);
        Self {
            spans,
            cost: (self.from + spans[0] * 0.5).distance(self.to + spans[1] * 0.5),
            ..self
        }
    }

    pub(crate) fn is_wide(&self) -> bool {
        self.spans != [Point::ZERO; 2]
    }

    pub(crate) fn places(&self) -> usize {
        if self.is_wide() { Self::PLACES } else { 1 }
    }

    /// Itself, and its way back if it has one.
    pub(crate) fn directions(self) -> impl Iterator<Item = Self> {
        let Self { from, to, spans: [entrance, exit], storeys: [near, far], .. } = self;
        let back =
            Self { from: to, to: from, spans: [exit, entrance], storeys: [far, near], ..self };
        [self].into_iter().chain(self.two_way.then_some(back))
    }

    /// Its two ends, at a share of its width.
    pub(crate) fn ends_at(&self, share: f64) -> [Point; 2] {
        match self.is_wide() {
            true => [self.from + self.spans[0] * share, self.to + self.spans[1] * share],
            false => [self.from, self.to],
        }
    }

    /// Where it is entered and left.
    pub(crate) fn ends(&self) -> [Place; 2] {
        [0, 1].map(|end| Place { point: [self.from, self.to][end], storey: self.storeys[end] })
    }

    /// Those of its entrance and its exit.
    pub(crate) fn bounds(&self) -> [Bounds; 2] {
        [0, 1].map(|end| Bounds::around([0.0, 1.0].map(|share| self.ends_at(share)[end])))
    }

    /// Whether it leads from one point to the other, a wide jump to within `tolerance`.
    pub(crate) fn joins(&self, places: [Place; 2], tolerance: f64) -> bool {
        let ends = places.map(|place| place.point);
        self.directions().any(|way| {
            let [a, b] = way.spans;
            let along = (ends[0] - way.from).dot(a) + (ends[1] - way.to).dot(b);
            let own = way.ends_at((along / (a.dot(a) + b.dot(b))).clamp(0.0, 1.0));
            let tolerance = if way.is_wide() { tolerance } else { 0.0 };
            let is_level =
                |end: usize| way.storeys[end].zip(places[end].storey).is_none_or(|(a, b)| a == b);
            (0..2).all(|end| own[end].distance(ends[end]) <= tolerance && is_level(end))
        })
    }

    pub(crate) fn check_count<'a>(jumps: impl IntoIterator<Item = &'a Self>) -> Result<(), Error> {
        let fit = jumps.into_iter().map(Self::places).sum::<usize>() <= MAX_JUMPS;
        fit.then_some(()).ok_or(Error::TooLarge { what: "jumps", limit: MAX_JUMPS })
    }

    pub(crate) fn check(&self, place: impl Display) -> Result<(), Error> {
        for end in [self.from, self.to].into_iter().chain(self.ends_at(1.0)) {
            end.checked(&place)?;
        }
        for (name, value) in [("cost", self.cost), ("max_radius", self.max_radius)] {
            if !(0.0..=MAX_COORDINATE).contains(&value) {
                let cause = format!("{name} is {value}, not a number from 0 to {MAX_COORDINATE:e}");
                return Err(Error::invalid(place, cause));
            }
        }
        Ok(())
    }
}

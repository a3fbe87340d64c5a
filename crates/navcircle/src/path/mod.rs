//! Paths of lines and arcs.

mod no_path;
mod piece;
mod polyline;
mod storeys;
mod stretches;

pub use no_path::NoPath;
pub use piece::Piece;
pub(crate) use polyline::Flattened;

pub(crate) use stretches::Stretch;

use crate::geometry::Storey;
use crate::{Error, Point};

/// Lines, arcs and jumps, joined end to end.
///
/// ```
/// use navcircle::{Path, Point};
///
/// let path = Path::through([[0.0, 0.0], [4.0, 0.0], [4.0, 3.0]])?;
/// assert_eq!(path.length(), 7.0);
/// assert_eq!(path.position_at(5.5), Point::new(4.0, 1.5));
/// assert_eq!(path.heading_at(5.5), Point::new(0.0, 1.0));
/// # Ok::<(), navcircle::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Path {
    start: Point,
    pieces: Vec<Piece>,
    /// The distance along the path at which each piece ends.
    ends: Vec<f64>,
    /// The pieces that are driven backward, in order.
    reversed: Vec<usize>,
    /// That of each piece, and of the end. Empty while all are the first.
    storeys: Vec<Storey>,
    stretches: stretches::Stretches,
    partial: bool,
}

impl Path {
    /// Straight lines through points of your own. Nothing checks them against any walls.
    ///
    /// # Errors
    /// If there are no points, or one is not a pair of numbers within the limits.
    pub fn through(points: impl IntoIterator<Item = impl Into<Point>>) -> Result<Self, Error> {
        let mut points = (points.into_iter().enumerate())
            .map(|(index, point)| point.into().checked(format_args!("points[{index}]")));
        let start = points.next().ok_or_else(|| Error::invalid("points", "there are none"))??;
        let mut path = Self { start, ..Self::default() };
        for point in points {
            path.line_to(point?);
        }
        Ok(path)
    }

    /// The pieces, in order. A path that goes nowhere has none.
    pub fn pieces(&self) -> &[Piece] {
        &self.pieces
    }

    /// The length of all pieces. A jump counts as its cost.
    pub fn length(&self) -> f64 {
        self.ends.last().copied().unwrap_or(0.0)
    }

    /// Where it begins.
    pub fn start(&self) -> Point {
        self.start
    }

    /// Where it ends.
    pub fn end(&self) -> Point {
        self.pieces.last().map_or(self.start, Piece::to)
    }

    /// Whether it ends at the closest reachable point because the goal is blocked or cut off.
    pub fn is_partial(&self) -> bool {
        self.partial
    }

    /// Whether a vehicle drives the piece with this index backward.
    pub fn is_reversed(&self, piece: usize) -> bool {
        self.reversed.binary_search(&piece).is_ok()
    }

    /// The point at `distance` along the path, or the nearer end if that is off it.
    /// In a jump, this is the entrance until the whole cost is paid.
    pub fn position_at(&self, distance: f64) -> Point {
        match self.piece_at(distance) {
            Some((index, into)) if distance < self.length() || distance.is_nan() => {
                self.pieces[index].position_at(into)
            }
            _ => self.end(),
        }
    }

    /// The direction of travel at `distance`, as a unit vector: at a sharp corner, the way on.
    /// It is zero if the path goes nowhere.
    pub fn heading_at(&self, distance: f64) -> Point {
        let piece = self.piece_at(distance);
        piece.map_or(Point::ZERO, |(index, into)| self.pieces[index].heading_at(into))
    }

    /// The piece that holds `distance`, or is nearest to it, and how far into that piece it lies.
    pub(crate) fn piece_at(&self, distance: f64) -> Option<(usize, f64)> {
        let last = self.pieces.len().checked_sub(1)?;
        let distance = distance.max(0.0).min(self.length());
        let index = self.ends.partition_point(|&end| end <= distance).min(last);
        Some((index, distance - self.distance_to(index)))
    }

    /// The distance along the path at which a piece begins.
    pub(crate) fn distance_to(&self, piece: usize) -> f64 {
        piece.checked_sub(1).map_or(0.0, |before| self.ends[before])
    }

    /// What lies beyond `distance`.
    pub(crate) fn after(&self, distance: f64) -> Self {
        let start = self.position_at(distance);
        let stretches = self.stretches.after(distance);
        let mut rest = Self { start, stretches, partial: self.partial, ..Self::default() };
        if let Some((index, into)) = self.piece_at(distance).filter(|_| distance < self.length()) {
            rest.enter(self.storey_of(index));
            rest.push_in_gear(self.pieces[index].after(into), self.is_reversed(index));
            for later in index + 1..self.pieces.len() {
                rest.enter(self.storey_of(later));
                rest.push_in_gear(self.pieces[later], self.is_reversed(later));
            }
        }
        rest.enter(self.storey_of(usize::MAX));
        rest
    }

    /// Goes straight to the start of `rest`, and on along it.
    pub(crate) fn append(&mut self, rest: &Self) {
        self.line_to(rest.start);
        for (index, &piece) in rest.pieces.iter().enumerate() {
            self.enter(rest.storey_of(index));
            self.push(piece);
        }
        self.enter(rest.storey_of(usize::MAX));
        self.partial = rest.partial;
    }

    /// Empties the path and keeps its memory.
    pub(crate) fn restart(&mut self, start: Point) {
        self.start = start;
        self.pieces.clear();
        self.ends.clear();
        self.stretches.clear();
        self.reversed.clear();
        self.storeys.clear();
        self.partial = false;
    }

    pub(crate) fn push(&mut self, piece: Piece) {
        self.ends.push(self.length() + piece.length());
        self.pieces.push(piece);
        self.storeys.extend(self.storeys.last().copied());
    }

    pub(crate) fn push_in_gear(&mut self, piece: Piece, is_reversed: bool) {
        self.reversed.extend(is_reversed.then_some(self.pieces.len()));
        self.push(piece);
    }

    /// Goes straight on to `to`, unless it is there already.
    pub(crate) fn line_to(&mut self, to: Point) {
        let from = self.end();
        if from != to {
            self.push(Piece::Line { from, to });
        }
    }

    pub(crate) fn mark_partial(&mut self) {
        self.partial = true;
    }
}

//! Paths of lines and arcs.

mod no_path;
mod piece;

pub use no_path::NoPath;
pub use piece::Piece;

use crate::Point;

/// Lines, arcs and jumps, joined end to end.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Path {
    start: Point,
    pieces: Vec<Piece>,
    /// The distance along the path at which each piece ends.
    ends: Vec<f64>,
    partial: bool,
}

impl Path {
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

    /// Empties the path and keeps its memory.
    pub(crate) fn restart(&mut self, start: Point) {
        self.start = start;
        self.pieces.clear();
        self.ends.clear();
        self.partial = false;
    }

    pub(crate) fn push(&mut self, piece: Piece) {
        self.ends.push(self.length() + piece.length());
        self.pieces.push(piece);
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

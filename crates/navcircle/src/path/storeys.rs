//! The storeys that a path passes over.

use super::Path;
use crate::Place;
use crate::geometry::Storey;

impl Path {
    /// The storey of the piece with this index: of a jump, its entrance's. A path is cut into
    /// pieces where it crosses a join. Past the last piece, this is the storey that it ends on.
    pub fn storey_of(&self, piece: usize) -> usize {
        self.storeys.get(piece).or(self.storeys.last()).map_or(0, |&storey| storey.into())
    }

    /// [`position_at`](Self::position_at), with the storey.
    pub fn place_at(&self, distance: f64) -> Place {
        let piece = self.piece_at(distance).filter(|_| distance < self.length());
        self.position_at(distance).on(self.storey_of(piece.map_or(usize::MAX, |(index, _)| index)))
    }

    pub(crate) fn start_place(&self) -> Place {
        self.start.on(self.storey_of(0))
    }

    pub(crate) fn end_place(&self) -> Place {
        self.end().on(self.storey_of(usize::MAX))
    }

    /// Puts its end, and the pieces to come, on a storey.
    #[inline]
    pub(crate) fn enter(&mut self, storey: usize) {
        if storey != self.storey_of(usize::MAX) {
            self.storeys.resize(self.pieces.len() + 1, 0);
            self.storeys[self.pieces.len()] = storey as Storey;
            // A storey that it left again at once leaves no trace, so that equal paths compare equal.
            if self.storeys.iter().rev().all(|&it| it == 0) {
                self.storeys.clear();
            }
        }
    }
}

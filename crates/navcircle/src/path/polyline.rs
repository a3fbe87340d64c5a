//! Paths as straight lines only.

use std::f64::consts::FRAC_PI_2;

use super::{Path, Piece};
use crate::limits::MAX_POINTS;
use crate::{Error, Point};

impl Path {
    /// Points whose straight joins stay within `max_error` of the path, and cut no wall.
    ///
    /// The lines pass outside each arc, so they keep the whole radius from the corner that it
    /// rounds. They never stray by as much as half the radius, whatever `max_error` allows.
    /// A jump gives its two ends.
    ///
    /// # Errors
    /// If `max_error` is not above zero, or so small that it takes over [`MAX_POINTS`] points.
    pub fn polyline(&self, max_error: f64) -> Result<Vec<Point>, Error> {
        if max_error.is_nan() || max_error <= 0.0 {
            return Err(Error::invalid("max_error", format_args!("{max_error} is not above zero")));
        }
        let flattened = self.pieces.iter().map(|&piece| Flattened::within(piece, max_error));
        if flattened.clone().map(|piece| piece.corners + 1.0).sum::<f64>() > MAX_POINTS as f64 {
            return Err(Error::TooLarge { what: "points in the polyline", limit: MAX_POINTS });
        }
        let mut points = vec![self.start];
        for piece in flattened {
            points.extend(piece.corners_between(0.0, 1.0));
            points.push(piece.piece.to());
        }
        points.dedup();
        Ok(points)
    }
}

/// A piece whose arc, if it is one, has given way to tangents that turn by equal angles.
#[derive(Clone, Copy)]
pub(crate) struct Flattened {
    piece: Piece,
    /// A whole number. Corner `i` stands at the fraction (i + ½) / `corners` of the piece.
    corners: f64,
}

impl Flattened {
    /// Turns by at most `max_turn` radians at a corner.
    pub fn new(piece: Piece, max_turn: f64) -> Self {
        let corners = match piece {
            Piece::Arc { sweep, .. } if piece.length() > 0.0 => (sweep.abs() / max_turn).ceil(),
            _ => 0.0,
        };
        Self { piece, corners }
    }

    /// A corner that turns by t lies at radius / cos(t / 2): for a quarter turn, 0.41 radii out.
    fn within(piece: Piece, max_error: f64) -> Self {
        let Piece::Arc { radius, .. } = piece else { return Self::new(piece, FRAC_PI_2) };
        let half_side = (max_error * (2.0 * radius + max_error)).sqrt();
        Self::new(piece, (2.0 * Point::new(radius, half_side).angle()).min(FRAC_PI_2))
    }

    /// The corners between two fractions of the piece.
    pub fn corners_between(self, from: f64, to: f64) -> impl Iterator<Item = Point> {
        let passed = |fraction: f64| (fraction * self.corners).round() as usize;
        (passed(from)..passed(to)).map(move |i| self.point_at((i as f64 + 0.5) / self.corners))
    }

    /// The point on the tangents that stands for this fraction of the piece.
    pub fn point_at(self, fraction: f64) -> Point {
        match self.piece {
            Piece::Arc { from, center, sweep, .. } if self.corners > 0.0 && fraction < 1.0 => {
                let turn = sweep / self.corners;
                let tangent = (fraction * self.corners).round();
                let spoke = (from - center).rotated(turn * tangent);
                let side = spoke.perp() * (2.0 * libm::tan(turn / 2.0));
                center + spoke + side * (fraction * self.corners - tangent)
            }
            piece => piece.position_at(fraction * piece.length()),
        }
    }
}

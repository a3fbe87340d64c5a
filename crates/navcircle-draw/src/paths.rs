//! Paths, and the floor that they sweep.

use navcircle::{Path, Piece, Point};

use crate::mark::{Figure, Paint};
use crate::{Color, Picture};

impl Picture {
    /// Adds a path, over the band that a disc of this radius sweeps along it. It runs from a ring
    /// to a dot, and its jumps are dotted.
    pub fn path(&mut self, path: &Path, radius: f64, color: Color) {
        let (mut walks, mut jumps) = (Vec::new(), Vec::new());
        let mut walk = vec![path.start()];
        for piece in path.pieces() {
            match *piece {
                Piece::Arc { from, center, sweep, .. } => walk.extend(arc(from, center, sweep)),
                Piece::Jump { from, to, .. } => {
                    walks.push(Figure::Line(self.view.points(walk.drain(..))));
                    jumps.push(Figure::Line(self.view.points([from, to])));
                }
                _ => {}
            }
            walk.push(piece.to());
        }
        walks.push(Figure::Line(self.view.points(walk)));

        let band =
            Paint::stroke(color.with_opacity(0.16), (2.0 * radius * self.view.scale()).max(1.0));
        self.mark(walks, [band, Paint::stroke(color, 2.5)]);
        self.mark(jumps, [Paint::dashes(color, 3.0, 0.01, 7.0)]);
        let start = Figure::Line(self.view.points([path.start()]));
        self.mark([start], [Paint::stroke(color, 11.0), Paint::stroke(Color::WHITE, 6.0)]);
        self.dot(path.end(), color);
    }
}

/// The points between an arc's ends, near enough together to look round.
fn arc(from: Point, center: Point, sweep: f64) -> impl Iterator<Item = Point> {
    const RADIANS_A_STEP: f64 = 0.1;
    let steps = (sweep.abs() / RADIANS_A_STEP).ceil();
    (1..steps as u32)
        .map(move |step| center + (from - center).rotated(sweep * f64::from(step) / steps))
}

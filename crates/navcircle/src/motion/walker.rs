//! Moving along a path at a speed.

use std::f64::consts::PI;

use super::Chain;
use super::replan::Seen;
use crate::path::Flattened;
use crate::{Error, Path, Point};

/// The turn at each corner that a chain's trail gets for an arc. They lie 0.0003 radii outside it.
const TRAIL_TURN: f64 = PI / 64.0;

/// A step that ends short of the goal by less than this share of itself is short only by rounding.
const ROUNDING: f64 = 1e-6;

/// Moves along a path at a speed, and stops exactly on its end.
///
/// Its place is a distance along the path, so it is on the path whatever the time step. On a map
/// that changes, call [`replan`](Self::replan) too.
///
/// ```
/// use navcircle::{Path, Point, Walker};
///
/// let mut walker = Walker::new(Path::through([[0.0, 0.0], [4.0, 0.0], [4.0, 3.0]])?, 2.0)?;
/// while !walker.has_arrived() {
///     walker.advance(1.0 / 60.0);
/// }
/// assert_eq!(walker.position(), Point::new(4.0, 3.0));
/// # Ok::<(), navcircle::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Walker {
    pub(super) path: Path,
    speed: f64,
    pub(super) walked: f64,
    /// What the path was last checked against.
    pub(super) seen: Option<Seen>,
}

impl Walker {
    /// Stands at the start of `path`. The speed is in level units a second, where the
    /// terrain has the [factor](crate::Costs) 1. At the factor 2 it goes half as fast.
    ///
    /// # Errors
    /// If the speed is negative or not a finite number.
    pub fn new(path: Path, speed: f64) -> Result<Self, Error> {
        let mut walker = Self { path, speed: 0.0, walked: 0.0, seen: None };
        walker.set_speed(speed)?;
        Ok(walker)
    }

    /// Starts over on another path, at the same speed.
    pub fn follow(&mut self, path: Path) {
        self.path = path;
        self.walked = 0.0;
        self.seen = None;
    }

    /// Changes the speed. Zero pauses.
    ///
    /// # Errors
    /// If the speed is negative or not a finite number.
    pub fn set_speed(&mut self, speed: f64) -> Result<(), Error> {
        if !(0.0..f64::INFINITY).contains(&speed) {
            let cause = format!("{speed} is not a finite number of 0 or more");
            return Err(Error::invalid("speed", cause));
        }
        self.speed = speed;
        Ok(())
    }

    /// Walks on, and returns the new position. No time passes if `seconds` is negative or NaN.
    pub fn advance(&mut self, seconds: f64) -> Point {
        let step = self.path.step_for(self.walked, self.speed * seconds);
        if step * (1.0 + ROUNDING) >= self.remaining() {
            self.walked = self.path.length();
        } else if step > 0.0 {
            self.walked += step;
        }
        self.position()
    }

    /// Like [`advance`](Self::advance), and draws `chain` along through every bend on the way,
    /// so that its joints cut no corner however long the step.
    ///
    /// The chain's head rounds an arc on its outside, at most 0.0004 radii from the walker.
    /// A jump leaves a straight trail from its entrance to its exit.
    pub fn lead(&mut self, chain: &mut Chain, seconds: f64) -> Point {
        let before = self.walked;
        let position = self.advance(seconds);
        // From the very start, jumps that cost nothing are still to be passed.
        let first = if before > 0.0 { self.place(before) } else { Some((0, 0.0)) };
        let (Some((first, from)), Some((last, to))) = (first, self.place(self.walked)) else {
            chain.extend_trail([position]);
            return position;
        };
        chain.extend_trail((first..=last).flat_map(|index| {
            let piece = Flattened::new(self.path.pieces()[index], TRAIL_TURN);
            let from = if index == first { from } else { 0.0 };
            let to = if index == last { to } else { 1.0 };
            piece.corners_between(from, to).chain([piece.point_at(to)])
        }));
        position
    }

    /// Where it stands.
    pub fn position(&self) -> Point {
        self.path.position_at(self.walked)
    }

    /// The storey that it stands on.
    pub fn storey(&self) -> usize {
        self.path.place_at(self.walked).storey.unwrap_or(0)
    }

    /// The way it faces, as a unit vector. It is zero if the path goes nowhere. On a piece that
    /// is [driven backward](Path::is_reversed), it faces against its motion.
    pub fn heading(&self) -> Point {
        let piece = self.path.piece_at(self.walked);
        let is_reversing = piece.is_some_and(|(index, _)| self.path.is_reversed(index));
        self.path.heading_at(self.walked) * if is_reversing { -1.0 } else { 1.0 }
    }

    /// The distance from the start of the path.
    pub fn walked(&self) -> f64 {
        self.walked
    }

    /// The distance to the end of the path.
    pub fn remaining(&self) -> f64 {
        self.path.length() - self.walked
    }

    /// Whether it stands on the end of the path. A [partial](Path::is_partial) one ends short of
    /// the goal.
    pub fn has_arrived(&self) -> bool {
        self.walked >= self.path.length()
    }

    /// The whole path, with the part already walked.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The speed, in level units a second.
    pub fn speed(&self) -> f64 {
        self.speed
    }

    /// The piece at `distance`, and the fraction of it that lies before.
    fn place(&self, distance: f64) -> Option<(usize, f64)> {
        let (index, into) = self.path.piece_at(distance)?;
        let is_over = distance >= self.path.length();
        Some((index, if is_over { 1.0 } else { into / self.path.pieces()[index].length() }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Piece;

    fn with_a_jump(cost: f64) -> Walker {
        let mut path = Path::through([[0.0, 0.0], [2.0, 0.0]]).unwrap();
        path.push(Piece::Jump { from: path.end(), to: Point::new(2.0, 50.0), cost, tag: 0 });
        path.line_to(Point::new(9.0, 50.0));
        Walker::new(path, 1.0).unwrap()
    }

    #[test]
    fn waits_at_a_jump_until_its_cost_is_paid() {
        let mut walker = with_a_jump(3.0);
        let positions = [2.0, 2.5, 0.5, 1.0].map(|seconds| walker.advance(seconds));
        assert_eq!(positions, [[2.0, 0.0], [2.0, 0.0], [2.0, 50.0], [3.0, 50.0]].map(Point::from));
    }

    #[test]
    fn leads_a_chain_through_a_jump_that_costs_nothing() {
        let mut chain = Chain::new([0.0, 0.0], [1.0, 0.0], [5.0], 0.0).unwrap();
        with_a_jump(0.0).lead(&mut chain, 5.0);
        assert_eq!(chain.joints(), [[5.0, 50.0], [2.0, 46.0]].map(Point::from));
    }
}

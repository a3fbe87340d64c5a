//! From the corners that a search found, to lines and arcs at the agent's true radius.

use super::root::{Bend, Hand, IN_LINE, Root};
use crate::frame::Frame;
use crate::tolerance::TOUCH;
use crate::{Path, Piece, Point};

/// A turn of less than this many radians is none.
const STRAIGHT: f64 = 1e-12;

#[derive(Clone, Debug, Default)]
pub(crate) struct Route {
    /// The roots that the path does turn at, each with the direction of arrival.
    taut: Vec<(Root, Point)>,
}

impl Route {
    /// Continues `path` by these corners to `goal`. That and the radius are in the level's units.
    pub fn draw(
        &mut self,
        frame: Frame,
        bends: &[Bend],
        goal: Point,
        radius: f64,
        path: &mut Path,
    ) {
        self.tighten(frame.to_grid(path.end()), bends, frame.to_grid(goal), radius / frame.step);
        let is_near = |a: Point, b: Point| (a - b).length_squared() <= (TOUCH * frame.step).powi(2);
        for step in self.taut.windows(3) {
            let &[(before, _), (root, arriving), (after, leaving)] = step else { continue };
            let center = frame.to_level(root.center);
            if radius == 0.0 {
                path.line_to(center);
                continue;
            }
            // Discs that touch, or overlap within the tolerance, have no line between them.
            let apart = |a: Root, b: Root| {
                a.tangent(b.center, b.reach).is_some_and(|(_, length)| length > TOUCH)
            };
            if apart(before, root) {
                path.line_to(frame.to_level(root.origin(arriving)));
            }
            let to = frame.to_level(root.origin(leaving));
            let ends_here = after.reach == 0.0 && (!apart(root, after) || is_near(to, goal));
            let hand = if root.reach > 0.0 { Hand::Left } else { Hand::Right };
            let sweep = hand.sign() * hand.turn(arriving, leaving);
            let to = if ends_here { goal } else { to };
            path.push(Piece::Arc { from: path.end(), to, center, radius, sweep });
        }
        path.line_to(goal);
    }

    /// The search ran at a slightly different radius, and passes corners that lie in line one by
    /// one. This keeps only those that the true path turns at.
    fn tighten(&mut self, start: Point, bends: &[Bend], goal: Point, radius: f64) {
        self.taut.clear();
        self.taut.push((Root::point(start), Point::ZERO));
        // At radius 0 the sign of the zero still tells the hand.
        let disc = |&bend: &Bend| Root::round(bend, radius);
        for next in bends.iter().map(disc).chain([Root::point(goal)]) {
            while let Some(&(last, arriving)) = self.taut.last() {
                let leaving = last.ray_past(next.center, next.reach);
                let turn = arriving.cross(leaving) * last.reach.signum();
                if self.taut.len() == 1 || turn > STRAIGHT || arriving.dot(leaving) < 0.0 {
                    self.taut.push((next, leaving));
                    break;
                }
                self.taut.pop();
            }
        }
    }
}

/// Whether a path by these corners goes forward round each of them.
pub(crate) fn is_taut([start, goal]: [Point; 2], bends: &[Bend], radius: f64) -> bool {
    let (mut last, mut arriving) = (Root::point(start), Point::ZERO);
    bends.iter().map(|&bend| Root::round(bend, radius)).chain([Root::point(goal)]).all(|next| {
        let leaving = last.ray_past(next.center, next.reach);
        let is_forward = arriving.cross(leaving) * last.reach.signum() >= -IN_LINE;
        (last, arriving) = (next, leaving);
        is_forward
    })
}

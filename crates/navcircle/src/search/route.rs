//! From the corners that a search found, to lines and arcs at the agent's true radius.

use super::root::{Bend, Root, is_forward};
use super::storeys::Crossings;
use crate::axis::{Seams, Spot, search_radius};
use crate::frame::Frame;
use crate::tolerance::TOUCH;
use crate::{Path, Piece, Point};

/// A turn of less than this many radians is none.
const STRAIGHT: f64 = 1e-12;

#[derive(Clone, Debug, Default)]
pub(crate) struct Route {
    /// The roots that the path does turn at, each with the direction of arrival.
    taut: Vec<(Root, Point)>,
    crossings: Crossings,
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
            let hand = root.hand();
            let sweep = hand.sign() * hand.turn(arriving, leaving);
            let to = if ends_here { goal } else { to };
            path.push(Piece::Arc { from: path.end(), to, center, radius, sweep });
        }
        path.line_to(goal);
    }

    /// Gives its storeys to a whole path that was [drawn](Self::draw) by these corners between two spots.
    #[inline]
    pub fn label(
        &mut self,
        on: (&Seams, Frame),
        spots: &[Spot; 2],
        bends: &[Bend],
        radius: f64,
        path: &mut Path,
    ) {
        let round = |&bend: &Bend| Root::round(bend, search_radius(radius / on.1.step));
        self.label_by(on, spots, bends.iter().map(round), path);
    }

    /// The same, for a path that bends at these roots.
    #[inline]
    pub fn label_by(
        &mut self,
        (seams, frame): (&Seams, Frame),
        [start, goal]: &[Spot; 2],
        roots: impl Iterator<Item = Root>,
        path: &mut Path,
    ) {
        if !seams.is_flat() {
            self.crossings.find(seams, start, roots, goal.point);
            self.crossings.cut(frame, path);
        }
    }

    /// The search ran at a slightly different radius. This keeps only the corners that the true
    /// path turns at.
    fn tighten(&mut self, start: Point, bends: &[Bend], goal: Point, radius: f64) {
        self.taut.clear();
        self.taut.push((Root::point(start), Point::ZERO));
        // At radius 0 the sign of the zero still tells the hand.
        let disc = |&bend: &Bend| Root::round(bend, radius);
        for next in bends.iter().map(disc).chain([Root::point(goal)]) {
            while let Some(&(last, arriving)) = self.taut.last() {
                let leaving = last.ray_past(next.center, next.reach);
                if self.taut.len() == 1 || turns_at(&last, arriving, leaving) {
                    self.taut.push((next, leaving));
                    break;
                }
                self.taut.pop();
            }
        }
    }
}

/// Drops the corners that a search's path only grazes, since one search lists them and another
/// does not. Returns false if the path runs backward round one by more than rounding.
pub(crate) fn drop_grazed([start, goal]: [Point; 2], bends: &mut Vec<Bend>, radius: f64) -> bool {
    let root =
        |bends: &[Bend]| bends.last().map_or(Root::point(start), |&it| Root::round(it, radius));
    let (mut kept, mut arriving, mut is_taut) = (0, Point::ZERO, true);
    for index in 0..=bends.len() {
        let next = bends.get(index).map_or(Root::point(goal), |&bend| Root::round(bend, radius));
        loop {
            let last = root(&bends[..kept]);
            let leaving = last.ray_past(next.center, next.reach);
            is_taut &= is_forward(arriving.cross(leaving) * last.reach.signum(), || {
                [root(&bends[..kept.max(1) - 1]), next]
                    .map(|other| other.center.distance(last.center))
            });
            if kept == 0 || turns_at(&last, arriving, leaving) {
                arriving = leaving;
                break;
            }
            kept -= 1;
            let (before, last) = (root(&bends[..kept.max(1) - 1]), root(&bends[..kept]));
            arriving = before.ray_past(last.center, last.reach);
        }
        if index < bends.len() {
            bends[kept] = bends[index];
            kept += 1;
        }
    }
    bends.truncate(kept);
    is_taut
}

fn turns_at(corner: &Root, arriving: Point, leaving: Point) -> bool {
    arriving.cross(leaving) * corner.reach.signum() > STRAIGHT || arriving.dot(leaving) < 0.0
}

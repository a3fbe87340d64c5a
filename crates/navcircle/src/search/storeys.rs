//! Cutting a path where it crosses from one storey to the next.
//!
//! A point's path lies on the walls, and through the very ends of joins. So the storeys are read
//! off the path that the search found, which keeps a hair from them, and then carried over.

use super::root::Root;
use crate::axis::{Seams, Spot};
use crate::frame::Frame;
use crate::geometry::{Segment, Storey};
use crate::tolerance::{INSET, SNAP_REACH};
use crate::{Path, Piece, Point};

/// The memory to do that in.
#[derive(Clone, Debug, Default)]
pub(crate) struct Crossings {
    /// Where each other storey begins, after how many bends, and how far along the path.
    list: Vec<(Point, Storey, usize, f64)>,
    /// The length that has been followed, in steps.
    followed: f64,
    /// Each with whether it is driven backward.
    pieces: Vec<(Piece, bool)>,
}

impl Crossings {
    /// Notes those of a search's path.
    pub fn find(
        &mut self,
        seams: &Seams,
        start: &Spot,
        bends: impl Iterator<Item = Root>,
        goal: Point,
    ) {
        self.list.clear();
        self.list.push((start.point, start.storey, 0, 0.0));
        self.followed = 0.0;
        let (mut last, mut arriving) = (Root::point(start.point), Point::ZERO);
        for (passed, next) in bends.chain([Root::point(goal)]).enumerate() {
            let leaving = last.ray_past(next.center, next.reach);
            let [from, to] = [arriving, leaving].map(|heading| last.origin(heading));
            if last.reach != 0.0 {
                let sweep = last.hand().sign() * last.hand().turn(arriving, leaving);
                let (center, radius) = (last.center, last.reach.abs());
                self.follow(seams, passed, Piece::Arc { from, to, center, radius, sweep });
            }
            self.follow(seams, passed, Piece::Line { from: to, to: next.origin(leaving) });
            (last, arriving) = (next, leaving);
        }
    }

    /// Cuts a path that no search has found, and that has no jumps, by its own pieces.
    pub fn label(&mut self, seams: &Seams, frame: Frame, storey: Storey, path: &mut Path) {
        self.list = vec![(Point::ZERO, storey, 0, 0.0)];
        self.followed = 0.0;
        for piece in path.pieces() {
            let [from, to] = [piece.from(), piece.to()].map(|end| frame.to_grid(end));
            self.follow(
                seams,
                0,
                match *piece {
                    Piece::Arc { center, radius, sweep, .. } => Piece::Arc {
                        from,
                        to,
                        center: frame.to_grid(center),
                        radius: radius / frame.step,
                        sweep,
                    },
                    _ => Piece::Line { from, to },
                },
            );
        }
        self.cut(frame, path);
    }

    /// An arc is halved until its chord will do.
    fn follow(&mut self, seams: &Seams, passed: usize, piece: Piece) {
        let (chord, storey) =
            (Segment::new(piece.from(), piece.to()), self.list[self.list.len() - 1].1);
        if let Piece::Arc { radius, sweep, .. } = piece {
            let (bulge, mut is_near) = (radius * sweep * sweep / 8.0, false);
            seams.each_near(storey, chord, bulge, |_| is_near = true);
            if is_near && (bulge > INSET || sweep.abs() > 1.0) {
                let half = piece.length() / 2.0;
                return [piece.before(half), piece.after(half)]
                    .into_iter()
                    .for_each(|it| self.follow(seams, passed, it));
            }
        }
        seams.follow(storey, chord, |at, next| {
            let distance = self.followed + at * piece.length();
            self.list.push((chord.from.lerp(chord.to, at), next, passed, distance))
        });
        self.followed += piece.length();
    }

    /// Cuts the same path, as it was drawn, and gives each piece its storey.
    pub fn cut(&mut self, frame: Frame, path: &mut Path) {
        self.pieces.clear();
        self.pieces
            .extend((0..).zip(path.pieces()).map(|(index, &it)| (it, path.is_reversed(index))));
        path.restart(path.start());
        path.enter(self.list[0].1.into());
        let mut crossings = self.list[1..].iter().peekable();
        let reach = 2.0 * SNAP_REACH * frame.step;
        for (index, &(piece, gear)) in self.pieces.iter().enumerate() {
            let mut rest = Some(piece);
            while let Some((piece, &&(point, storey, passed, distance))) =
                rest.zip(crossings.peek())
            {
                let point = frame.to_level(point);
                let gap = |it: Piece| it.position_at(it.distance_beside(point)).distance(point);
                // Round a post, several pieces are within reach. A path has a piece for each bend.
                let later = self.pieces.iter().map(|it| it.0).enumerate().skip(index + 1);
                let mut rivals = later.take_while(|it| it.1.from().distance(point) <= reach);
                let lead = |index: usize| if index <= passed { 0.5 } else { -0.5 } * frame.step;
                let own = gap(piece);
                if own > reach || rivals.any(|(index, it)| gap(it) < own + lead(index)) {
                    break;
                }
                let along = piece.distance_beside(point);
                // Round the end of a thin wall, a path comes back to the same point.
                let ahead = distance * frame.step - (path.length() + along);
                let later = self.pieces[index + 1..].iter().map(|it| it.0);
                if comes_back(later, piece.length() - along, point, ahead, reach) {
                    break;
                }
                if along > piece.length() - frame.step {
                    path.push_in_gear(piece, gear);
                    rest = None;
                } else if along > frame.step {
                    path.push_in_gear(piece.before(along), gear);
                    rest = Some(piece.after(along));
                }
                path.enter(storey.into());
                crossings.next();
            }
            rest.into_iter().for_each(|piece| path.push_in_gear(piece, gear));
        }
        crossings.for_each(|&(_, storey, ..)| path.enter(storey.into()));
    }
}

/// Whether pieces that begin `from` further on pass a point again, and plainly nearer to where it is
/// expected, which is `ahead` further on.
fn comes_back(
    pieces: impl Iterator<Item = Piece>,
    mut from: f64,
    point: Point,
    ahead: f64,
    reach: f64,
) -> bool {
    let most_miss = ahead - 4.0 * reach;
    for piece in pieces {
        if from > ahead + most_miss {
            break;
        }
        let along = piece.distance_beside(point);
        let is_near = piece.position_at(along).distance(point) <= reach;
        if is_near && (from + along - ahead).abs() < most_miss {
            return true;
        }
        from += piece.length();
    }
    false
}

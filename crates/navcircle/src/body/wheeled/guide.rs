//! Courses that are made from the paths of discs, and that a vehicle can often drive as they are.

use super::rig::{Rig, Stance};
use crate::body::course::{Course, Place, Stride};
use crate::{NoPath, Path, Piece, Point};

/// How often the turns of a widened path are fitted to the tangents between them.
const FITTINGS: usize = 4;

/// A course to the goal, of which the vehicle can drive all from some distance on.
#[derive(Clone)]
pub(super) struct Guide {
    pub course: Course,
    pub clear_from: f64,
}

impl Rig<'_> {
    /// The shortest guide that can be driven all the way, or else the one with most left to drive.
    pub(super) fn guide(&self, from: Point, to: Point) -> Result<Guide, NoPath> {
        let (map, turning) = (self.room.map, self.turning_radius());
        let path = |radius: f64| self.room.path(from, to, radius);
        let along = |path: &Path| Course::along(path, 1e-3 * map.tolerance());
        let radius = self.vehicle.radius().max(2.0 * map.tolerance());
        let inset = self.vehicle.inset();
        let roomy = (inset > 0.0).then(|| path(radius + inset).ok()).flatten();
        let (narrow, clearance) = match roomy {
            Some(path) => (path, radius + inset),
            None => (path(radius).or_else(|_| path(self.vehicle.radius()))?, radius),
        };
        let wide = turning + inset;
        let widened = (clearance < wide).then(|| widened(&narrow, wide, clearance)).flatten();
        let first = self.checked(widened.unwrap_or_else(|| along(&narrow)));
        if clearance >= turning && first.clear_from == 0.0 {
            return Ok(first);
        }
        let Ok(large) = path(turning.max(radius)).map(|path| along(&path)) else {
            return Ok(first);
        };
        if first.clear_from == 0.0 && first.course.length() <= large.length() {
            return Ok(first);
        }
        let is_a_disc = self.vehicle.full_length() == 0.0 && self.room.others.is_empty();
        let large =
            if is_a_disc { Guide { course: large, clear_from: 0.0 } } else { self.checked(large) };
        let rank = |guide: &Guide| (guide.clear_from, guide.course.length());
        Ok(if rank(&large) < rank(&first) { large } else { first })
    }

    /// Drives the course, starting afresh after each stride that cannot be driven.
    pub(super) fn checked(&self, course: Course) -> Guide {
        let (mut stance, mut driven, mut clear_from) = (None, 0.0, 0.0);
        for &stride in course.strides() {
            let is_joined = |stance: &Stance| stride.follows(stance.place);
            if stance.is_some_and(|stance| !is_joined(&stance)) {
                clear_from = driven;
            }
            let from = stance.filter(is_joined).unwrap_or(Stance::straight(stride.from));
            stance = self.stride(from, stride);
            if stance.is_none() {
                clear_from = driven + self.clear_from(stride);
            }
            driven += stride.length.abs();
        }
        Guide { course, clear_from }
    }

    /// A distance into a blocked stride from which the rest of it is open.
    fn clear_from(&self, stride: Stride) -> f64 {
        let (mut blocked, mut open) = (0.0, stride.length.abs());
        while open - blocked > 0.5 * self.turning_radius() {
            let middle = blocked.midpoint(open);
            let length = stride.length - middle.copysign(stride.length);
            let rest = Stride { from: stride.place_at(middle), length, ..stride };
            let is_open = self.stride(Stance::straight(rest.from), rest).is_some();
            *(if is_open { &mut open } else { &mut blocked }) = middle;
        }
        open
    }
}

/// A turn of a widened path.
#[derive(Clone, Copy)]
struct Bend {
    /// The first and the last corner that it rounds.
    corners: [Point; 2],
    center: Point,
    /// Positive to the left, and zero at an end of the path.
    radius: f64,
}

/// A path round the same corners on arcs of radius `wide`, each of which passes its corner at
/// `clearance`, as a racing driver clips an apex. Nothing checks it against the other walls.
fn widened(path: &Path, wide: f64, clearance: f64) -> Option<Course> {
    let end = |at: Point| Bend { corners: [at; 2], center: at, radius: 0.0 };
    let inset = wide - clearance;
    let turns = path.pieces().iter().filter_map(|piece| match *piece {
        Piece::Arc { center: corner, sweep, .. } => {
            let inward = (corner - piece.position_at(0.5 * piece.length())).unit();
            let radius = wide.copysign(sweep);
            Some(Bend { corners: [corner; 2], center: corner + inward * inset, radius })
        }
        _ => None,
    });
    let mut bends: Vec<_> = [end(path.start())].into_iter().chain(turns).collect();
    bends.push(end(path.end()));
    for _ in 0..FITTINGS {
        bends.dedup_by(|next, bend| bend.absorb(next, inset));
        let lines: Vec<_> =
            bends.windows(2).map(|pair| tangent(pair[0], pair[1])).collect::<Option<_>>()?;
        let turn = |index: usize| lines[index].from.facing.angle_to(lines[index + 1].from.facing);
        let is_needed = |index: usize| turn(index) * bends[index + 1].radius >= 0.0;
        if (0..lines.len() - 1).all(is_needed) {
            let strides = lines.iter().enumerate().flat_map(|(index, &line)| {
                let radius = bends[index + 1].radius;
                let arc = || Stride {
                    from: line.end(),
                    curvature: 1.0 / radius,
                    length: turn(index) * radius,
                };
                [Some(line), (radius != 0.0).then(arc)].into_iter().flatten()
            });
            return Some(Course::new(strides, Place::new(path.end(), lines.last()?.from.facing)));
        }
        let kept =
            (0..lines.len() - 1).filter(|&index| is_needed(index)).map(|index| bends[index + 1]);
        bends = [bends[0]].into_iter().chain(kept).chain([end(path.end())]).collect();
    }
    None
}

impl Bend {
    /// Makes one turn of two whose centers have passed each other, and says whether it did.
    fn absorb(&mut self, next: &Self, inset: f64) -> bool {
        let (first, last) = (self.corners[0], next.corners[1]);
        let are_crossed = (next.center - self.center).dot(last - first) < 0.0;
        let depth = (inset * inset - 0.25 * (last - first).length_squared()).sqrt();
        let absorbs = self.radius == next.radius && are_crossed && depth >= 0.0;
        if absorbs {
            let inward = (last - first).unit().perp() * self.radius.signum();
            (self.corners, self.center) = ([first, last], first.lerp(last, 0.5) + inward * depth);
        }
        absorbs
    }
}

fn tangent(from: Bend, to: Bend) -> Option<Stride> {
    let (between, offset) = (to.center - from.center, to.radius - from.radius);
    let length = (between.length_squared() - offset * offset).sqrt();
    let facing = (between * length - between.perp() * offset).unit();
    let from = Place::new(from.center - facing.perp() * from.radius, facing);
    (length > 0.0).then_some(Stride { from, curvature: 0.0, length })
}

//! Whether a body can move along a polyline without clipping a wall.
//!
//! A link of length L and half-width w whose ends are both √(w² + (L/2)²) from every wall is clear
//! of them all, so a polyline at that *safe radius* needs no more checking. Any other is cut into
//! short steps. A link with its ends on two such steps lies within the hull of their four points,
//! so it is clear if the chords between those points are: no position in between is missed.

use super::bends::turning_radius;
use crate::body::room::Room;
use crate::geometry::Segment;
use crate::limits::MAX_POSES;
use crate::map::list_walls;
use crate::{NoPath, Path, Piece, Point};

/// The steps into which the longest link's length is cut.
const STEPS_PER_LINK: f64 = 24.0;

/// A body counts as at least this share of its longest link in half-width, so that no wall is
/// small enough to slip between two neighboring chords.
const THINNEST: f64 = 1.0 / 32.0;

/// The most steps that are checked at once.
const MOST_STEPS: f64 = 2e6;

pub(super) fn safe_radius(half_width: f64, lengths: &[f64]) -> f64 {
    Point::new(half_width, 0.5 * longest(lengths)).length()
}

pub(super) fn longest(lengths: &[f64]) -> f64 {
    lengths.iter().copied().fold(0.0, f64::max)
}

/// A body's measures, and the room that it has to fit.
#[derive(Clone, Copy)]
pub(crate) struct Fit<'a> {
    pub room: Room<'a>,
    /// How many poses a search may try.
    pub budget: usize,
    pub lengths: &'a [f64],
    pub hinge_limit: Option<f64>,
    pub half_width: f64,
    /// The length of the longest link, and of them all.
    pub reach: f64,
    pub length: f64,
    pub safe: f64,
    /// The radius of its tightest turn.
    pub turning: f64,
    /// The steps in which a route is checked, and those in which a turn is laid.
    pub step: f64,
    pub pace: f64,
}

impl<'a> Fit<'a> {
    pub fn new(
        room: Room<'a>,
        half_width: f64,
        lengths: &'a [f64],
        hinge_limit: Option<f64>,
    ) -> Self {
        let (reach, safe) = (longest(lengths), safe_radius(half_width, lengths));
        let half_width = half_width.max(THINNEST * reach);
        let turning = turning_radius(half_width, lengths, hinge_limit);
        let for_hinges = hinge_limit.map_or(f64::MAX, |limit| 0.1 * limit * turning);
        Self {
            room,
            budget: MAX_POSES,
            lengths,
            hinge_limit,
            half_width,
            reach,
            length: lengths.iter().sum(),
            safe,
            turning,
            step: reach / STEPS_PER_LINK,
            pace: (turning / 6.0).min(2.0 * half_width).min(for_hinges),
        }
    }

    pub fn within(self, budget: usize) -> Self {
        Self { budget, ..self }
    }

    /// For checking a rail again: the proof by steps asks for more room than a search has left.
    pub(super) fn slimmer(self) -> Self {
        Self { half_width: (self.half_width - self.step).max(0.5 * self.half_width), ..self }
    }

    pub fn is_open(&self, from: Point, to: Point, radius: f64) -> bool {
        self.room.is_open(from, to, radius)
    }

    pub fn is_safe(&self, points: &[Point]) -> bool {
        points.windows(2).all(|ends| self.is_open(ends[0], ends[1], self.safe))
    }

    /// The path as a polyline that is off its arcs by at most `share` of the safe radius.
    pub fn flatten(&self, path: &Path, share: f64) -> Result<Vec<Point>, NoPath> {
        if path.pieces().iter().any(|piece| matches!(piece, Piece::Jump { .. })) {
            return Err(NoPath::Unreachable);
        }
        path.polyline(share * self.safe).map_err(|_| NoPath::Unreachable)
    }

    /// The newest part of `trail`: as much as a link can span whose front is beyond it.
    pub fn last_link(&self, trail: &[Point]) -> Vec<Point> {
        let Some(&head) = trail.last() else { return Vec::new() };
        // Such a link's front is within its length of the head, and so is all that it spans.
        let span = 2.0 * self.reach + 4.0 * self.step;
        let Some(out) = trail.iter().rposition(|point| point.distance(head) > span) else {
            return trail.to_vec();
        };
        let mut part = trail[out..].to_vec();
        let outward = part[0] - part[1];
        part[0] = part[1] + outward.unit() * outward.length().min(2.0 * span);
        part
    }

    /// The same polyline with no step longer than one and a half of `self.step`.
    pub fn subdivided(&self, points: &[Point]) -> Option<Vec<Point>> {
        let length: f64 = points.windows(2).map(|ends| ends[0].distance(ends[1])).sum();
        if length > MOST_STEPS * self.step {
            return None;
        }
        let mut dense = vec![*points.first()?];
        for ends in points.windows(2).filter(|ends| ends[0] != ends[1]) {
            let steps = (ends[0].distance(ends[1]) / self.step).round().max(1.0);
            dense.extend(
                (1..steps as u32).map(|step| ends[0].lerp(ends[1], f64::from(step) / steps)),
            );
            dense.push(ends[1]);
        }
        Some(dense)
    }

    /// Whether the body can go along all of this polyline.
    pub fn clears(&self, points: &[Point]) -> bool {
        self.is_safe(points)
            || self
                .subdivided(points)
                .is_some_and(|dense| self.clips(&dense, 1..dense.len()).is_empty())
    }

    /// The last distance along a route at which a chord clips a wall.
    pub fn last_clip(&self, route: &[Point]) -> Option<f64> {
        let Some(dense) = self.subdivided(route) else { return Some(f64::MAX) };
        let front = self.clips(&dense, 1..dense.len()).last()?.front;
        Some(dense[..=front].windows(2).map(|ends| ends[0].distance(ends[1])).sum())
    }

    /// The chords that clip a wall, the worst for each point among `fronts`. `dense` is subdivided.
    pub(super) fn clips(&self, dense: &[Point], fronts: impl Iterator<Item = usize>) -> Vec<Clip> {
        let least = self.half_width - 0.5 * self.room.map.tolerance().min(self.half_width);
        let (mut clips, mut walls, mut center) = (Vec::new(), Vec::new(), None);
        for front in fronts {
            if center.is_none_or(|center: Point| center.distance(dense[front]) > self.reach) {
                center = Some(dense[front]);
                let range = 2.0 * self.reach + 4.0 * self.step + self.half_width;
                list_walls(
                    self.room.map,
                    self.room.place(dense[front]),
                    range,
                    self.room.access,
                    &mut walls,
                );
            }
            if walls.is_empty() {
                continue;
            }
            let back = self.back_of(dense, front);
            let longest = Segment::new(dense[back], dense[front]);
            let bulge = dense[back..front]
                .iter()
                .map(|&point| longest.distance_squared(point))
                .fold(0.0, f64::max);
            let mut worst = Clip { front, back, gap: least, wall: longest };
            for &wall in walls.iter().filter(|wall| wall.gap(longest) < least + bulge.sqrt()) {
                for back in back..front {
                    let gap = wall.gap(Segment::new(dense[back], dense[front]));
                    if gap < worst.gap {
                        worst = Clip { front, back, gap, wall };
                    }
                }
            }
            if worst.gap < least {
                clips.push(worst);
            }
        }
        clips
    }

    /// The oldest point that a link can reach whose front is on a step beside `front`.
    fn back_of(&self, dense: &[Point], front: usize) -> usize {
        let beside = dense[front - 1..].iter().take(3).map(|point| point.distance(dense[front]));
        let reach = self.reach + beside.fold(0.0, f64::max);
        let is_out = |&point: &Point| (point - dense[front]).length_squared() > reach * reach;
        dense[..front].iter().rposition(is_out).unwrap_or(0)
    }
}

/// A chord that is too near a wall.
#[derive(Clone, Copy, Debug)]
pub(super) struct Clip {
    pub front: usize,
    pub back: usize,
    pub gap: f64,
    pub wall: Segment,
}

/// The shortest segment from a point of `a` to a point of `b`, if they do not cross.
pub(crate) fn bridge(a: Segment, b: Segment) -> Segment {
    let from_a = [a.from, a.to].map(|end| Segment::new(end, b.nearest(end)));
    let from_b = [b.from, b.to].map(|end| Segment::new(a.nearest(end), end));
    let shorter = |best: Segment, next: Segment| {
        if next.span().length_squared() < best.span().length_squared() { next } else { best }
    };
    [from_a[1], from_b[0], from_b[1]].into_iter().fold(from_a[0], shorter)
}

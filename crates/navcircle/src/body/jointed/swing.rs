//! Bending a route until the body gets round its corners, as a driver swings wide.
//!
//! Each chord that clips a wall pushes its two ends away from it, and their neighbors with them.
//! The points slide along any wall that they meet. This repeats until nothing clips.

use super::fit::{Clip, Fit, bridge};
use crate::Point;
use crate::geometry::Segment;
use crate::geometry::{HalfPlane, at_most, nearest_within};
use crate::map::{list_walls, room_before};

const MOST_ROUNDS: usize = 120;

/// How many points to either side move with the end of a chord.
const SPREAD: usize = 14;

/// A chord is pushed further than it needs by this share of a step, so that the pushing ends.
const OVERSHOOT: f64 = 0.25;

/// The share of the way to the middle of its neighbors that a pushed point also moves.
const SMOOTHING: f64 = 0.25;

impl Fit<'_> {
    /// `ahead`, bent as need be for a body that has come along `trail` to its first point.
    pub fn swing(&self, trail: &[Point], ahead: &[Point]) -> Option<Vec<Point>> {
        let behind = self.last_link(trail);
        if self.is_safe(&behind) && self.is_safe(ahead) {
            return Some(ahead.to_vec());
        }
        let mut dense = self.subdivided(&behind)?;
        let head = dense.len() - 1;
        dense.extend(&self.subdivided(ahead)?[1..]);
        let mut clips = self.clips(&dense, head + 1..dense.len());
        if clips.is_empty() {
            return Some(ahead.to_vec());
        }
        let mut changed = Vec::new();
        for _ in 0..MOST_ROUNDS {
            self.push_apart(&mut dense, head, &clips, &mut changed);
            clips = self.clips(&dense, (head + 1..dense.len()).filter(|&front| changed[front]));
            if clips.is_empty() {
                // Pushing has stretched some steps, and the proof needs them short.
                let ahead = self.subdivided(&dense.split_off(head))?;
                dense.extend(ahead);
                clips = self.clips(&dense, head + 1..dense.len());
                if clips.is_empty() {
                    return Some(dense.split_off(head));
                }
            }
        }
        None
    }

    /// One round of pushing, of the points between `head` and the last. Marks the fronts of the
    /// chords that may have moved.
    fn push_apart(
        &self,
        dense: &mut [Point],
        head: usize,
        clips: &[Clip],
        changed: &mut Vec<bool>,
    ) {
        // Each point goes the way of all its pushes together, as far as the strongest.
        let mut pushes = vec![(Point::ZERO, 0.0_f64); dense.len()];
        for clip in clips {
            let push = self.way_out(dense, clip);
            for end in [clip.back, clip.front] {
                let near = pushes
                    .iter_mut()
                    .enumerate()
                    .take(end + SPREAD + 1)
                    .skip(end.saturating_sub(SPREAD));
                for (index, (sum, strongest)) in near {
                    let off = index.abs_diff(end) as f64 / (SPREAD + 1) as f64;
                    let share = push * (1.0 - off * off * (3.0 - 2.0 * off));
                    (*sum, *strongest) = (*sum + share, strongest.max(share.length()));
                }
            }
        }
        changed.clear();
        changed.resize(dense.len(), false);
        let mut walls = Vec::new();
        for index in (head + 1..dense.len() - 1).filter(|&index| pushes[index].1 > 0.0) {
            let (point, (sum, strongest)) = (dense[index], pushes[index]);
            let slack = dense[index - 1].lerp(dense[index + 1], 0.5) - point;
            // The head cannot move, so the points near it move little, or the route would kink.
            let freedom = ((index - head).min(dense.len() - 1 - index) as f64 / 6.0).min(1.0);
            let wish = at_most(sum, strongest) * freedom + slack * SMOOTHING;
            dense[index] += self.slide(point, wish, &mut walls);
            changed.iter_mut().skip(index - 1).take(4 * SPREAD).for_each(|front| *front = true);
        }
        clips.iter().for_each(|clip| changed[clip.front] = true);
    }

    fn way_out(&self, dense: &[Point], clip: &Clip) -> Point {
        let chord = Segment::new(dense[clip.back], dense[clip.front]);
        let direction = if clip.gap > 0.0 {
            bridge(clip.wall, chord).span()
        } else {
            // The chord cuts through the corner that the route goes round.
            let bend = dense[clip.back.midpoint(clip.front)];
            bend - chord.nearest(bend)
        };
        direction.unit() * (self.half_width - clip.gap + OVERSHOOT * self.step).min(self.step)
    }

    /// As much of the move `wish` as the walls allow the head.
    fn slide(&self, point: Point, wish: Point, walls: &mut Vec<Segment>) -> Point {
        let length = wish.length();
        list_walls(
            self.room.map,
            self.room.place(point),
            self.half_width + length,
            self.room.access,
            walls,
        );
        let planes: Vec<HalfPlane> = walls
            .iter()
            .map(|&wall| room_before(wall, point, self.half_width, self.room.map))
            .collect();
        nearest_within(&planes, wish, length)
    }
}

//! Finding room on a map for a whole body.

use std::f64::consts::PI;

use super::Chain;
use crate::{Circle, NavMap, Place, Point};

/// The directions tried to either side, up to a half turn.
const TURNS: u32 = 16;

/// How many strides of free floor make a direction good enough.
const LOOK_AHEAD: f64 = 3.0;

/// Gives up after this many times the strides of a straight body.
const PATIENCE: usize = 8;

impl Chain {
    /// Puts the head at `head`, facing along `heading`, and bends the body behind it so that no
    /// link touches a wall. In a dead end the body folds back over itself.
    ///
    /// Returns false, and changes nothing, if the [safe radius](Self::safe_radius) does not fit at
    /// `head` or finds no room to move.
    #[must_use]
    pub fn lay_on(
        &mut self,
        map: &NavMap,
        head: impl Into<Place>,
        heading: impl Into<Point>,
    ) -> bool {
        let (mut place, heading): (Place, Point) = (map.place(head), heading.into());
        let head = place.point;
        let (radius, stride) = (self.safe_radius(), self.longest_link() / 2.0);
        if !(head.is_valid() && heading.is_valid()) || map.sweep(place, head, radius).is_some() {
            return false;
        }
        let mut way = Point::from_angle(heading.angle() + PI);
        let mut trail = vec![head];
        let mut joint = head;
        let mut lengths = self.link_lengths().iter().peekable();
        for _ in 0..PATIENCE * 2 * self.link_lengths().len() {
            let at = trail[trail.len() - 1];
            let (onward, free) = freest_way(map, place, way, radius, stride * LOOK_AHEAD);
            way = onward;
            let next = at + way * free.min(stride);
            trail.push(next);
            place = map.carry(place, next);
            let mut inside = at;
            while let Some(&length) = lengths.next_if(|&&length| joint.distance(next) > length) {
                joint = inside + way * Circle::new(joint, length).exit_distance(inside, way);
                inside = joint;
            }
            if lengths.peek().is_none() {
                break;
            }
        }
        if lengths.peek().is_some() {
            return false;
        }
        let laid =
            Self::along(trail.into_iter().rev(), self.link_lengths().to_vec(), self.half_width());
        laid.map(|laid| *self = laid).is_ok()
    }
}

/// The direction nearest to `way` in which a disc can go `distance`, or else the one in which it
/// gets farthest, and how far that is.
fn freest_way(map: &NavMap, from: Place, way: Point, radius: f64, distance: f64) -> (Point, f64) {
    let turns = (0..=TURNS).map(|turn| PI * f64::from(turn) / f64::from(TURNS));
    let mut best = (way, 0.0);
    for way in turns.flat_map(|turn| [way.rotated(turn), way.rotated(-turn)]) {
        match map.sweep(from, from.point + way * distance, radius) {
            None => return (way, distance),
            Some(hit) if hit.distance > best.1 => best = (way, hit.distance),
            Some(_) => {}
        }
    }
    best
}

//! Bending a body's rail round what stands on it.

use super::Train;
use super::drive::{BERTH, PATIENCE, is_backing_away, standoff, yields_to};
use super::fit::Fit;
use crate::crowd::space::Grid;
use crate::crowd::state::Presence;
use crate::{Member, Point};

/// The sideways shifts that are tried, in widths of the body, to the right before the left.
const SHIFTS: [f64; 8] = [0.7, 1.3, 2.0, 3.0, 4.5, 7.0, 10.0, 15.0];

/// How far along the rail obstructions are looked for, in stand-offs.
const SIGHT: f64 = 16.0;

impl Member {
    /// Shifts the rail ahead to one side, if some shift clears both the walls and the others.
    pub(super) fn swerve(
        &mut self,
        fit: &Fit,
        presences: &[Presence],
        grid: &Grid,
        found: &mut Vec<u32>,
    ) {
        let (me, standoff) = (self.presence(), standoff(&self.options));
        let Some(train) = &mut self.train else { return };
        let minds_discs = train.waited > PATIENCE;
        let mut is_taken = |point: Point| {
            let width = (1.0 + 1.5 * BERTH) * me.radius;
            grid.near(point, width, found).iter().map(|&index| &presences[index as usize]).any(
                |other| {
                    let distance = |point: Point| other.nearest(point).distance(point);
                    me.heeds(other)
                        && (minds_discs || !yields_to(other, &me))
                        && distance(point)
                            < (width + other.radius).min(distance(me.position) * (1.0 - 1e-9))
                },
            )
        };
        let pace = (0.5 * me.radius).max(fit.step);
        let Some((first, last)) = train.taken_stretch(pace, standoff, &mut is_taken) else {
            return;
        };
        // With the goal taken there is nowhere to rejoin, so it only draws aside, and only to let out one who is backing away.
        let remaining = train.rail.length() - train.at;
        let rejoins = last < remaining - pace;
        let blocker = || presences.iter().find(|other| Some(other.slot) == train.waits_for);
        if !rejoins && !blocker().is_some_and(|other| is_backing_away(other, &me)) {
            return;
        }
        let right = -(train.rail.at(train.at + last) - me.position).unit().perp();
        let trail = train.trail(fit);
        for shift in SHIFTS.into_iter().flat_map(|shift| [shift, -shift]) {
            let shift = right * (2.0 * me.radius * shift);
            let rejoin = (last + 2.0 * standoff + shift.length()).min(remaining);
            let steps = ((rejoin + 2.0 * shift.length()) / pace).ceil();
            let bent: Vec<Point> = (0..=steps as u32)
                .map(|step| rejoin * f64::from(step) / steps)
                .map(|along| {
                    let back_in = if rejoins {
                        (rejoin - along) / (rejoin - last).min(2.0 * standoff)
                    } else {
                        1.0
                    };
                    let share = (along / first).min(back_in).clamp(0.0, 1.0);
                    train.rail.at(train.at + along) + shift * (share * share * (3.0 - 2.0 * share))
                })
                .collect();
            let onward = |length: f64| {
                if rejoins {
                    train.rail.between(train.at + rejoin, train.at + rejoin + length)
                } else {
                    Vec::new()
                }
            };
            if bent.iter().all(|&point| !is_taken(point))
                && bent.windows(2).all(|ends| fit.is_open(ends[0], ends[1], fit.half_width))
                && fit
                    .clears(&[&fit.last_link(&trail)[..], &bent, &onward(2.0 * fit.reach)].concat())
            {
                let ahead = [bent, onward(remaining)].concat();
                train.provisional |= !rejoins;
                return train.relay(trail, &ahead);
            }
        }
    }
}

impl Train {
    /// How far ahead the first run of taken points begins and ends.
    fn taken_stretch(
        &self,
        pace: f64,
        standoff: f64,
        mut is_taken: impl FnMut(Point) -> bool,
    ) -> Option<(f64, f64)> {
        let remaining = self.rail.length() - self.at;
        let mut stretch: Option<(f64, f64)> = None;
        let distances = (1..4096).map(|step| f64::from(step) * pace);
        for distance in distances.take_while(|&distance| distance < remaining + pace) {
            let horizon = stretch.map_or(SIGHT * standoff, |(_, last)| last + 2.0 * standoff);
            if distance > horizon {
                break;
            }
            if is_taken(self.rail.at(self.at + distance)) {
                stretch = Some((stretch.map_or(distance, |(first, _)| first), distance));
            }
        }
        stretch
    }
}

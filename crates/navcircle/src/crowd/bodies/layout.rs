//! Laying a new body on free floor: a trail along which it could have come.

use std::f64::consts::PI;

use super::fit::Fit;
use super::rail::Rail;
use crate::Point;

/// The angle between the directions that are tried.
const FAN: f64 = PI / 12.0;

/// How many such angles a trail may turn in half a link: gently if it can, else right round.
const GENTLE: u32 = 3;
const ANY: u32 = 12;

/// Whether nobody else is at a point.
pub(super) type Vacancy<'a> = &'a dyn Fn(Point) -> bool;

impl Fit<'_> {
    /// Trails that end at `head` and hold the body, best first: those that leave it nearest to the
    /// unit vector `backward`, bend least and keep off others.
    pub fn layouts<'s>(
        &'s self,
        head: Point,
        backward: Point,
        vacant: Vacancy<'s>,
    ) -> impl Iterator<Item = Vec<Point>> + 's {
        let anywhere: Vacancy = &|_| true;
        let bends = [
            (0, self.half_width),
            (GENTLE, self.safe),
            (GENTLE, self.half_width),
            (ANY, self.safe),
            (ANY, self.half_width),
        ];
        let among_others = bends.into_iter().take(3).map(move |bend| (bend, vacant));
        among_others.chain(bends.map(|bend| (bend, anywhere))).filter_map(
            move |((turns, radius), vacant)| {
                fan(backward, if turns == 0 { 0 } else { ANY })
                    .filter_map(|first| self.grow(head, first, turns, radius, vacant))
                    .take(3)
                    .find(|trail| self.clears(trail))
            },
        )
    }

    /// Walks a disc of `radius` away from the head until the body fits on its trail, and on for as
    /// long again where it can, which is room to back up in.
    fn grow(
        &self,
        head: Point,
        first: Point,
        turns: u32,
        radius: f64,
        vacant: Vacancy,
    ) -> Option<Vec<Point>> {
        let (stride, total) = (0.5 * self.reach, self.lengths.iter().sum::<f64>());
        let (mut trail, mut direction) = (vec![head], first);
        let is_open = |from: Point, way: Point, length: f64| {
            self.is_open(from, from + way * length, radius) && vacant(from + way * stride)
        };
        let strides = (total / stride).ceil() as usize + 3;
        for _ in 0..if turns == ANY { 8 * strides } else { 2 * strides } {
            let (from, turns) = (trail[trail.len() - 1], if trail.len() == 1 { 0 } else { turns });
            // Looking further first makes it turn before it is up against a wall.
            let onward = [(turns.min(GENTLE), 3.0 * stride), (turns, stride)].into_iter().find_map(
                |(turns, length)| fan(direction, turns).find(|&way| is_open(from, way, length)),
            );
            let Some(onward) = onward else {
                // What is left of a stride may be just what the tail needs.
                let hit = self.map.sweep(from, from + direction * stride, self.disc(radius));
                trail.extend(hit.map(|hit| hit.position));
                break;
            };
            direction = onward;
            trail.push(from + direction * stride);
        }
        trail.reverse();
        self.holds(&trail).then_some(trail)
    }

    /// A trail that goes to and fro along the route itself, for a start with no other room.
    pub fn folded_along(&self, route: &[Point]) -> Option<Vec<Point>> {
        let total: f64 = self.lengths.iter().sum();
        let lap = Rail::new(route.to_vec()).between(0.0, 2.0 * (total + self.reach));
        let mut trail = lap.clone();
        trail.reverse();
        // Each lap holds at least one link, if any does.
        let laps = if self.holds(&trail) { 1 } else { self.lengths.len().min(64) + 2 };
        for _ in 0..laps {
            trail.extend(lap.iter().skip(1).chain(lap.iter().rev().skip(1)));
        }
        (self.holds(&trail) && self.clears(&trail)).then_some(trail)
    }

    fn holds(&self, trail: &[Point]) -> bool {
        let rail = Rail::new(trail.to_vec());
        rail.pose(rail.length(), self.lengths, &mut Vec::new()).is_some()
    }
}

/// `direction`, then up to `turns` angles to either side of it, nearest first.
fn fan(direction: Point, turns: u32) -> impl Iterator<Item = Point> {
    let sides = (1..=turns).flat_map(|turn| [f64::from(turn), -f64::from(turn)]);
    std::iter::once(direction).chain(sides.map(move |turn| direction.rotated(turn * FAN)))
}

//! Whether the longest link can follow one more line of a rail that is being laid.

use super::fit::Fit;
use crate::Point;
use crate::body::room::Capsule;
use crate::body::trail::{Mark, step_back};
use crate::geometry::Segment;

/// The front of a link, and where on the trail its back is.
type Chord = (Point, Mark);

impl Fit<'_> {
    /// Whether it stays off the others, and off the walls if it `minds` them, while its front goes
    /// along the last line of the trail.
    pub(super) fn follows(&self, trail: &[Point], minds_walls: bool) -> bool {
        let [.., from, to] = *trail else { return true };
        let (line, length) = (Capsule::new(from, to, self.half_width), from.distance(to));
        // A link's length on, the link lies along the line.
        let (bent, mut before) = (length.min(self.reach), self.chord(trail, from));
        let parts = (0.99 * bent / self.pace).ceil();
        (if minds_walls { self.room.holds(line) } else { self.room.is_vacant(line) })
            && (1..=parts as u32).all(|part| {
                let after =
                    self.chord(trail, from.lerp(to, bent / length * f64::from(part) / parts));
                let before = std::mem::replace(&mut before, after);
                self.room.is_vacant(Capsule::new(after.1.at, after.0, self.half_width))
                    && (!minds_walls || self.sweeps_clear(trail, before, after))
            })
    }

    fn chord(&self, trail: &[Point], front: Point) -> Chord {
        let back = step_back(trail, Mark { at: front, older: trail.len() - 1 }, self.reach);
        (front, if back.older == 0 { Mark { at: trail[0], older: 0 } } else { back })
    }

    /// Between two poses, a link bulges past them by less than its move times its turn, and by as
    /// much as its back goes out of its way round corners of the rail. Where a wall is as near as
    /// that, the halves of the move are looked at, each of which bulges a quarter as much.
    fn sweeps_clear(&self, trail: &[Point], before: Chord, after: Chord) -> bool {
        let [old, new] = [before, after].map(|(front, back)| Segment::new(back.at, front));
        let moved = Segment::new(old.from, new.from);
        let turn = old.span().unit().cross(new.span().unit()).abs();
        let corners = trail[before.1.older.min(after.1.older)..after.1.older].iter();
        let detour = corners.map(|&corner| moved.distance_squared(corner)).fold(0.0, f64::max);
        let bulge = 0.3 * turn * moved.span().length().max(old.to.distance(new.to)) + detour.sqrt();
        let is_clear = |spine: Segment, bulge: f64| {
            self.room.among(&[]).holds(Capsule::along(spine, self.half_width + bulge))
        };
        if is_clear(new, bulge) && is_clear(old, bulge) {
            return true;
        }
        let tolerance = self.room.map.tolerance();
        is_clear(new, 0.0)
            && (bulge < 0.3 * tolerance
                || old.to.distance(new.to) > tolerance && {
                    let middle = self.chord(trail, old.to.lerp(new.to, 0.5));
                    self.sweeps_clear(trail, before, middle)
                        && self.sweeps_clear(trail, middle, after)
                })
    }
}

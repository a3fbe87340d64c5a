//! Limits on a velocity that may have to be broken, and the best velocity under them.
//!
//! This is the program of [`nearest_within`](crate::geometry::nearest_within) again, four limits at a time and in
//! single precision: it takes much of a step's time, and no guarantee rests on it.

use wide::{CmpGt, CmpLt, f32x4};

use crate::Point;
use crate::geometry::{HalfPlane, at_most};

pub(crate) const LANES: usize = 4;

/// Lines that differ by less than this angle are parallel, and a limit is kept if it is broken by
/// less than this share of the speed.
const ROUNDING: f32 = 1e-5;

/// How often a limit that cannot be kept is moved half way back before it is dropped.
const TRIES: usize = 3;

/// Four half-planes. One whose normal and limit are zero holds every point.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Planes {
    pub x: f32x4,
    pub y: f32x4,
    pub limit: f32x4,
}

impl Planes {
    #[inline]
    fn excess(&self, [x, y]: [f32; 2]) -> f32x4 {
        self.x * x + self.y * y - self.limit
    }
}

/// Half-planes, those that count for more first.
#[derive(Clone, Debug, Default)]
pub(crate) struct SoftLimits {
    blocks: Vec<Planes>,
    /// How many lanes of the last block are taken, if not all.
    filled: usize,
}

impl SoftLimits {
    #[inline]
    pub fn clear(&mut self) {
        self.blocks.clear();
        self.blocks.reserve(64);
        self.filled = 0;
    }

    #[inline]
    pub fn push(&mut self, plane: HalfPlane) {
        if self.filled == 0 {
            self.blocks.push(Planes::default());
        }
        if let Some(block) = self.blocks.last_mut() {
            block.x.as_array_mut()[self.filled] = plane.normal.x as f32;
            block.y.as_array_mut()[self.filled] = plane.normal.y as f32;
            block.limit.as_array_mut()[self.filled] = plane.limit as f32;
        }
        self.filled = (self.filled + 1) % LANES;
    }

    #[inline]
    pub fn push_four(&mut self, planes: Planes) {
        self.blocks.push(planes);
        self.filled = 0;
    }

    /// The point nearest to `wish` that is within `speed` of zero and keeps the limits. One that
    /// cannot be kept with those before it is moved back until it can.
    #[inline]
    pub fn compromise(&mut self, wish: Point, speed: f64) -> Point {
        let unlimited = at_most(wish, speed);
        let single = |point: Point| [point.x as f32, point.y as f32];
        let (wish, speed, mut best) = (single(wish), speed as f32, single(unlimited));
        for block in 0..self.blocks.len() {
            let mut lanes_left = 0b1111;
            loop {
                let broken = self.blocks[block].excess(best).cmp_gt(f32x4::splat(ROUNDING * speed));
                let lane = (broken.move_mask() & lanes_left).trailing_zeros() as usize;
                if lane >= LANES {
                    break;
                }
                best = self.meet(block, lane, best, wish, speed);
                lanes_left &= !0 << (lane + 1);
            }
        }
        // Where nothing was in the way, it keeps its full precision.
        if best == single(unlimited) {
            unlimited
        } else {
            Point::new(best[0].into(), best[1].into())
        }
    }

    /// The next best point, now that `best` breaks the limit in this lane.
    #[inline]
    fn meet(
        &mut self,
        block: usize,
        lane: usize,
        best: [f32; 2],
        wish: [f32; 2],
        speed: f32,
    ) -> [f32; 2] {
        let planes = self.blocks[block];
        let normal = [planes.x.to_array()[lane], planes.y.to_array()[lane]];
        let earlier = f32x4::from([0.0, 1.0, 2.0, 3.0]).cmp_lt(f32x4::splat(lane as f32));
        let beside =
            Planes { x: planes.x & earlier, y: planes.y & earlier, limit: planes.limit & earlier };
        let (mut limit, present) =
            (planes.limit.to_array()[lane], best[0] * normal[0] + best[1] * normal[1]);
        for _ in 0..TRIES {
            if let Some(point) =
                nearest_on(normal, limit, &self.blocks[..block], &beside, wish, speed)
            {
                return point;
            }
            limit = 0.5 * (limit.max(-speed) + present);
            self.blocks[block].limit.as_array_mut()[lane] = limit;
        }
        self.blocks[block].limit.as_array_mut()[lane] = present;
        best
    }
}

/// The point of the line that is nearest to `wish`, within `speed` of zero and in all the planes.
#[inline]
fn nearest_on(
    [x, y]: [f32; 2],
    limit: f32,
    blocks: &[Planes],
    last: &Planes,
    wish: [f32; 2],
    speed: f32,
) -> Option<[f32; 2]> {
    let half_chord = (speed * speed - limit * limit).sqrt();
    let foot = [x * limit, y * limit];
    let (mut low, mut high) = (f32x4::splat(-half_chord), f32x4::splat(half_chord));
    let mut narrow = |planes: &Planes| {
        // A parallel plane counts as barely sloping, with a little room to spare. It then either
        // leaves all of the line, or none.
        let slope = planes.y * x - planes.x * y;
        let falls = slope.cmp_lt(f32x4::splat(-ROUNDING));
        let crossing =
            (ROUNDING * speed - planes.excess(foot)) / slope.abs().fast_max(f32x4::splat(ROUNDING));
        low = falls.blend((-crossing).fast_max(low), low);
        high = falls.blend(high, crossing.fast_min(high));
    };
    blocks.iter().for_each(&mut narrow);
    narrow(last);
    let (most, least) =
        (|a: f32, b: f32| if a > b { a } else { b }, |a: f32, b: f32| if a < b { a } else { b });
    let ([a, b, c, d], [e, f, g, h]) = (low.to_array(), high.to_array());
    let (low, high) = (most(most(a, b), most(c, d)), least(least(e, f), least(g, h)));
    let along = least(most(wish[1] * x - wish[0] * y, low), high);
    (limit.abs() <= speed && low <= high).then_some([foot[0] - y * along, foot[1] + x * along])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::nearest_within;
    use crate::random::Random;

    fn compromise(planes: &[HalfPlane], wish: Point) -> Point {
        let mut limits = SoftLimits::default();
        planes.iter().for_each(|&plane| limits.push(plane));
        limits.compromise(wish, 1.0)
    }

    #[test]
    fn agrees_with_double_precision_where_all_limits_can_be_kept() {
        let mut random = Random::new(3);
        for round in 0..2000 {
            let mut plane = || {
                HalfPlane::new(Point::from_angle(random.fraction() * 7.0), random.fraction() * 0.6)
            };
            let (wish, planes) = (plane(), (0..round % 14).map(|_| plane()).collect::<Vec<_>>());
            let wish = wish.normal * (3.0 * wish.limit);
            assert!(
                compromise(&planes, wish).distance(nearest_within(&planes, wish, 1.0)) < 2e-3,
                "round {round}"
            );
        }
    }

    #[test]
    fn keeps_the_earlier_of_two_opposed_limits() {
        let right = Point::new(1.0, 0.0);
        let planes = [HalfPlane::new(right, -0.5), HalfPlane::new(-right, -0.5)];
        assert!(compromise(&planes, right).distance(right * -0.5) < 1e-4);
    }
}

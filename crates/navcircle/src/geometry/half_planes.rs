//! The velocity nearest to a wish that keeps to a list of limits.
//!
//! This is the incremental linear program of Seidel, as ORCA uses it: when the best point so far
//! breaks the next limit, the new best lies on that limit's line.

use crate::Point;

/// The points `v` with `v · normal <= limit`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct HalfPlane {
    /// A unit vector.
    pub normal: Point,
    pub limit: f64,
}

impl HalfPlane {
    #[inline]
    pub fn new(normal: Point, limit: f64) -> Self {
        Self { normal, limit }
    }

    #[inline]
    fn excess(&self, point: Point) -> f64 {
        point.dot(self.normal) - self.limit
    }
}

/// Lines that differ by less than this angle are parallel, and a limit is kept if it is broken by
/// less than this share of the speed.
const ROUNDING: f64 = 1e-12;

/// The point nearest to `wish` that is within `speed` of zero and in all `planes`, each of which
/// must hold zero.
#[inline]
pub(crate) fn nearest_within(planes: &[HalfPlane], wish: Point, speed: f64) -> Point {
    let is_too_fast = wish.length_squared() > speed * speed * (1.0 + ROUNDING);
    let mut best = if is_too_fast { at_most(wish, speed) } else { wish };
    for (index, plane) in planes.iter().enumerate() {
        if plane.excess(best) > ROUNDING * speed {
            match nearest_on(plane, &planes[..index], wish, speed) {
                Some(point) => best = point,
                None => return Point::ZERO,
            }
        }
    }
    best
}

/// `vector`, shortened to `length` if it is longer.
#[inline]
pub(crate) fn at_most(vector: Point, length: f64) -> Point {
    // A branch here would be mispredicted too often. Zero over zero compares as false.
    let factor = length / vector.length();
    vector * if factor < 1.0 { factor } else { 1.0 }
}

#[inline]
fn nearest_on(line: &HalfPlane, planes: &[HalfPlane], wish: Point, speed: f64) -> Option<Point> {
    let half_chord_squared = speed * speed - line.limit * line.limit;
    if half_chord_squared < 0.0 {
        return None;
    }
    let (foot, along) = (line.normal * line.limit, line.normal.perp());
    let mut high = half_chord_squared.sqrt();
    let mut low = -high;
    for plane in planes {
        let (slope, room) = (along.dot(plane.normal), -plane.excess(foot));
        if slope.abs() <= ROUNDING {
            if room < -ROUNDING * speed {
                return None;
            }
            continue;
        }
        let crossing = room / slope;
        let (above, below) = if slope > 0.0 { (crossing, low) } else { (high, crossing) };
        high = if above < high { above } else { high };
        low = if below > low { below } else { low };
    }
    (low <= high).then(|| foot + along * wish.dot(along).clamp(low, high))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    #[test]
    fn no_allowed_point_is_nearer_to_the_wish() {
        let mut random = Random::new(2);
        let point =
            |random: &mut Random| Point::from_angle(random.fraction() * 7.0) * random.fraction();
        for round in 0..500 {
            let planes: Vec<HalfPlane> = (0..round % 9)
                .map(|_| HalfPlane::new(point(&mut random).unit(), random.fraction() * 0.6))
                .collect();
            let allowed = |point| planes.iter().all(|plane| plane.excess(point) < 1e-9);
            let wish = point(&mut random) * 2.0;
            let best = nearest_within(&planes, wish, 1.0);
            assert!(allowed(best) && best.length() < 1.0 + 1e-9);
            for rival in (0..300).map(|_| point(&mut random)).filter(|&rival| allowed(rival)) {
                assert!(rival.distance(wish) > best.distance(wish) - 1e-9);
            }
        }
    }
}

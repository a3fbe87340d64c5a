//! Whether a body can bend as a rail does: without a jolt, within its hinges, and off itself.
//!
//! The back of a link moves cos α / cos β times as fast as its front, where α and β are the link's
//! angles to the rail at its front and its back. So where either nears a right angle, a joint
//! leaps in one gear or the other.

use std::f64::consts::PI;

use super::fit::Fit;
use super::rail::Rail;
use crate::Point;
use crate::body::trail::step_back;
use crate::geometry::Segment;

/// The least cosine of a link's angle to the rail, for any body that is not very thin.
const LEAST_COSINE: f64 = 0.2;

/// Turns are made for this share of a hinge's limit, and routes may have the second.
const HINGE_SHARES: [f64; 2] = [0.88, 0.96];

/// The radius of the tightest turn that a body makes of itself.
pub(super) fn turning_radius(half_width: f64, lengths: &[f64], hinge_limit: Option<f64>) -> f64 {
    let least = (0.65 * super::fit::longest(lengths)).max(1.5 * half_width);
    // On a circle, a hinge has half the angle that its two links span. This errs on the wide side.
    let for_hinge = |pair: &[f64], limit: f64| {
        let share = pair[0].max(pair[1]) / (pair[0] + pair[1]);
        0.5 * pair[0].max(pair[1]) / libm::sin((HINGE_SHARES[0] * limit * share).min(0.5 * PI))
    };
    hinge_limit.map_or(least, |limit| {
        lengths.windows(2).map(|pair| for_hinge(pair, limit)).fold(least, f64::max)
    })
}

impl Fit<'_> {
    /// The last distance along the rail, from `from` on, at which a head leaves the body badly bent.
    pub(super) fn last_bad_bend(&self, rail: &Rail, from: f64) -> Option<f64> {
        let (length, flipped) = (rail.length(), rail.reversed());
        let forward = self.jolts(rail, from).last();
        let backward = self.jolts(&flipped, 0.0).next().map(|along| length - along + self.reach);
        let mut worst = forward
            .into_iter()
            .chain(backward.filter(|&at| at > from + self.reach))
            .reduce(f64::max);
        let (mut joints, mut front) = (Vec::new(), worst.unwrap_or(from));
        let least_cosine =
            self.hinge_limit.map_or(-1.0, |limit| libm::cos(HINGE_SHARES[1] * limit));
        let step = if self.hinge_limit.is_some() { self.pace } else { 0.5 * self.reach };
        while front < length {
            front = (front + step).min(length);
            joints.clear();
            let on_rail = rail.joints(front, self.lengths).take_while(|joint| joint.older > 0);
            let tail = on_rail.inspect(|joint| joints.push(joint.at)).last();
            let is_overbent = |hinge: &[Point]| {
                (hinge[0] - hinge[1]).unit().dot((hinge[1] - hinge[2]).unit()) < least_cosine
            };
            if self.gap_to_itself(&joints, self.lengths) < 1.9 * self.half_width
                || self.hinge_limit.is_some() && joints.windows(3).any(is_overbent)
            {
                worst = Some(front);
            } else if let Some(tail) = tail.filter(|tail| tail.older == rail.before(front)) {
                front = front.max(rail.along()[tail.older]);
            }
        }
        worst.map(|at| at.min(length))
    }

    /// The distances of the corners past `from` that a link's front leaves too sharply.
    fn jolts(&self, rail: &Rail, from: f64) -> impl Iterator<Item = f64> {
        let shortest = self.lengths.iter().copied().fold(self.reach, f64::min);
        let least = LEAST_COSINE.min(0.5 * self.half_width / self.safe);
        let corners = rail.points().windows(2).zip(rail.along()).skip(rail.before(from).max(1));
        corners.filter_map(move |(ends, &along)| {
            let is_sharp = |length: f64| {
                let back = step_back(rail.points(), rail.mark(along), length).at;
                (ends[0] - back).dot((ends[1] - ends[0]).unit()) < least * length
            };
            (is_sharp(self.reach) || is_sharp(shortest)).then_some(along)
        })
    }

    /// The least gap from the line of the first link to that of another, if that is under a width.
    /// Links count only with more body between them than the tightest U-turn takes.
    pub(super) fn gap_to_itself(&self, joints: &[Point], lengths: &[f64]) -> f64 {
        let mut least = 2.0 * self.half_width;
        let [front, back, ..] = *joints else { return least };
        let (first, mut between, mut out_of_reach) = (Segment::new(back, front), 0.0, 0.0);
        for (ends, length) in joints.windows(2).zip(lengths).skip(1) {
            out_of_reach -= length;
            if between > PI * self.half_width && out_of_reach < 0.0 {
                let gap = first.gap(Segment::new(ends[1], ends[0]));
                // It takes at least that much body to close the gap.
                (least, out_of_reach) = (least.min(gap), gap - 2.0 * self.half_width);
            }
            between += length;
        }
        least
    }
}

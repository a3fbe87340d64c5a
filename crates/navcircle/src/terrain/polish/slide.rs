//! Sliding bends along their borders to where Snell's law holds.
//!
//! With bend k at a distance t along the direction e, between legs of weight w, length l and
//! direction d, the cost is convex in all the t, and
//!
//! ```text
//! ∂/∂tₖ        = wₖ₋₁ dₖ₋₁·eₖ − wₖ dₖ·eₖ
//! ∂²/∂tₖ²      = wₖ₋₁ (dₖ₋₁×eₖ)² / lₖ₋₁ + wₖ (dₖ×eₖ)² / lₖ
//! ∂²/∂tₖ∂tₖ₊₁  = −wₖ (dₖ×eₖ) (dₖ×eₖ₊₁) / lₖ
//! ```
//!
//! So a step of Newton's method for a run of bends is a tridiagonal system. The bends must move
//! together: one at a time, the two sides of a narrow road would hold each other back.

use super::{Polish, Stop};
use crate::Point;
use crate::geometry::Segment;
use crate::search::Root;
use crate::terrain::border::{Border, Ray};
use crate::terrain::chart::{Chart, TOUCH, too_near};

const MOST_STEPS: usize = 12;

/// Sliding is worth a try if it gains this share of the cost of the legs that it moves.
const LEAST_GAIN: f64 = 1e-6;

/// A bend on a border, or a fixed end of a run of them.
#[derive(Clone, Copy, Debug)]
pub(super) struct Slider {
    /// From where the bend was, with the room that it has.
    rail: Ray,
    /// Of the leg after it.
    weight: f64,
    at: f64,
    step: f64,
    /// Left by the elimination: how much of the next one's step it takes back.
    coupling: f64,
}

impl Slider {
    fn new(rail: Ray, stop: &Stop) -> Self {
        Self { rail, weight: stop.leg.weights[0], at: 0.0, step: 0.0, coupling: 0.0 }
    }

    fn fixed(point: Point, stop: &Stop) -> Self {
        Self::new(Ray { origin: point, direction: Point::ZERO, range: [0.0; 2] }, stop)
    }

    fn after(&self, share: f64) -> f64 {
        (self.at + self.step * share).max(self.rail.range[0]).min(self.rail.range[1])
    }
}

impl Polish {
    pub(super) fn slide(&mut self, chart: &Chart) {
        let mut index = 1;
        while index + 1 < self.stops.len() {
            let count = self.try_run(chart, index, usize::MAX);
            index += count
                .unwrap_or_else(|count| {
                    for index in index..index + count * usize::from(count > 1) {
                        self.try_run(chart, index, 1).ok();
                    }
                    count
                })
                .max(1);
        }
    }

    /// Slides up to `most` bends, from `first` on. Returns how many there were: as an error, if
    /// something was in their way.
    fn try_run(&mut self, chart: &Chart, first: usize, most: usize) -> Result<usize, usize> {
        let Self { stops, sliders, .. } = self;
        let pairs = stops.get(first - 1..stops.len() - 1).unwrap_or_default().windows(2).take(most);
        let can_slide = |pair: &&[Stop]| {
            !pair[1].is_round() && pair[0].leg.weights[1] != pair[1].leg.weights[0]
        };
        if pairs.clone().take_while(can_slide).all(|pair| pair[1].has_tried_sliding) && most > 1 {
            return Ok(pairs.take_while(can_slide).count());
        }
        sliders.clear();
        sliders.extend(
            pairs
                .take_while(can_slide)
                .map_while(|pair| Some(Slider::new(rail(chart, pair)?, &pair[1]))),
        );
        let count = sliders.len();
        if count == 0 {
            return Ok(0);
        }
        let last = first + count;
        stops[first..last].iter_mut().for_each(|stop| stop.has_tried_sliding = true);
        sliders.insert(0, Slider::fixed(stops[first - 1].leg.line.from, &stops[first - 1]));
        sliders.push(Slider::fixed(stops[last - 1].leg.line.to, &stops[last]));
        if !descend(sliders) {
            return Ok(count);
        }
        for share in [1.0, 0.3] {
            let moved =
                self.sliders[1..=count].iter().map(|it| Root::point(it.rail.at(it.at * share)));
            self.proposal.clear();
            self.proposal.extend(moved.chain([self.stops[last].root]).rev());
            if self.try_proposal(chart, [first - 1, last], 0.0, false).is_some() {
                return Ok(count);
            }
        }
        Err(count)
    }
}

/// Of the borders that a bend is on, the one along which its cost falls fastest.
fn rail(chart: &Chart, pair: &[Stop]) -> Option<Ray> {
    let (arriving, leaving, origin) = (pair[0].leg, pair[1].leg, pair[1].root.center);
    let patch = chart.patch_at(origin, leaving.storey);
    let (before, after) = (arriving.weights[1], leaving.weights[0]);
    let slope = arriving.direction * before - leaving.direction * after;
    let mut best: Option<(f64, Ray)> = None;
    let borders = patch.whole.iter().zip(&patch.borders);
    let borders = borders.map(|(line, it)| (*line, *it, it.kinds.map(|kind| chart.weight(kind))));
    // Two storeys may have any kinds on the two sides of a seam.
    let seams =
        patch.seams.iter().map(|it| (it.segment, Border::new(it.segment, [0; 2]), [before, after]));
    for (line, border, weights) in borders.chain(seams) {
        if border.height(origin).abs() > 2.0 * TOUCH {
            continue;
        }
        let range = [line.from, line.to].map(|end| border.direction.dot(end - origin));
        if range[0] > 1.0
            || range[1] < -1.0
            || (weights != [before, after] && weights != [after, before])
        {
            continue;
        }
        let rate = slope.dot(border.direction);
        let room = if rate < 0.0 { range[1] } else { -range[0] };
        let fall = if room > 1.0 { rate.abs() } else { 0.0 };
        if best.is_none_or(|best| fall > best.0) {
            let range = [range[0].min(0.0), range[1].max(0.0)];
            best = Some((fall, Ray { origin, direction: border.direction, range }));
        }
    }
    let mut rail = best?.1;

    let is_by_a_seam = patch.is_by_a_seam(&Ray { range: [0.0; 2], ..rail }, chart.reach);
    let is_free = |at: f64| {
        let to = origin + best.map_or(Point::ZERO, |it| it.1.direction) * at;
        chart.has_room(
            to,
            chart.walls.seams.carry(leaving.storey, Segment::new(origin, to)),
            chart.reach,
        )
    };
    let walls = patch.walls.iter().chain(patch.foreign.iter().filter(|_| is_by_a_seam));
    for [first, last] in walls.filter_map(|&wall| too_near(&best?.1, wall, chart.reach)) {
        // By a seam, not every wall counts.
        if is_by_a_seam
            && is_free(if first > 0.0 {
                first + TOUCH
            } else if last < 0.0 {
                last - TOUCH
            } else {
                0.0
            })
        {
            continue;
        }
        match first + last > 0.0 {
            true => rail.range[1] = rail.range[1].min(first.max(0.0)),
            false => rail.range[0] = rail.range[0].max(last.min(0.0)),
        }
    }
    Some(rail)
}

/// Returns whether it gained anything.
fn descend(sliders: &mut [Slider]) -> bool {
    let cost_after = |sliders: &[Slider], share: f64| -> f64 {
        let place = |slider: &Slider| slider.rail.at(slider.after(share));
        sliders.windows(2).map(|it| it[0].weight * place(&it[0]).distance(place(&it[1]))).sum()
    };
    let first = cost_after(sliders, 0.0);
    let mut cost = first;
    for _ in 0..MOST_STEPS {
        if solve(sliders) < first * LEAST_GAIN {
            break;
        }
        let shares = [1.0, 0.4, 0.1, 0.02, 0.002].into_iter();
        let mut tries = shares.map(|share| (share, cost_after(sliders, share)));
        let Some((share, less)) = tries.find(|it| it.1 < cost) else { break };
        sliders.iter_mut().for_each(|slider| slider.at = slider.after(share));
        cost = less;
    }
    first - cost > first * LEAST_GAIN
}

/// Sets each step by Thomas's algorithm, and returns twice the gain that they promise. A bend that
/// presses on the end of its rail stays.
fn solve(sliders: &mut [Slider]) -> f64 {
    let leg = |from: &Slider, to: &Slider| {
        let span = Segment::new(from.rail.at(from.at), to.rail.at(to.at)).span();
        let length = span.length().max(1.0);
        (span * (1.0 / length), from.weight, from.weight / length)
    };
    let (mut arriving, mut promise) = (leg(&sliders[0], &sliders[1]), 0.0);
    for index in 1..sliders.len() - 1 {
        let [before, own, after] = [index - 1, index, index + 1].map(|it| sliders[it]);
        let (leaving, way) = (leg(&own, &after), own.rail.direction);
        let slope = arriving.1 * arriving.0.dot(way) - leaving.1 * leaving.0.dot(way);
        let (into, out) = (arriving.0.cross(way), leaving.0.cross(way));
        let back = -arriving.2 * into * arriving.0.cross(before.rail.direction);
        let onward = -leaving.2 * out * leaving.0.cross(after.rail.direction);
        let curve = arriving.2 * into * into + leaving.2 * out * out;
        let pivot = curve - back * before.coupling + 1e-4 * arriving.2.min(leaving.2);
        let room =
            if slope < 0.0 { own.rail.range[1] - own.at } else { own.at - own.rail.range[0] };
        let push = -slope - back * before.step;
        let (step, coupling) =
            if room > TOUCH { (push / pivot, onward / pivot) } else { (0.0, 0.0) };
        (sliders[index].step, sliders[index].coupling) = (step, coupling);
        promise += step * push;
        arriving = leaving;
    }
    for index in (1..sliders.len() - 1).rev() {
        sliders[index].step -= sliders[index].coupling * sliders[index + 1].step;
    }
    promise
}

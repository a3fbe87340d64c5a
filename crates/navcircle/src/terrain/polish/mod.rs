//! From a rough path to a clean one, which is as cheap as any that is close to it.
//!
//! Two kinds of change are tried in turn: leaving a bend out, and sliding bends along their borders
//! to where Snell's law holds. Each is only a proposal. `mend` wraps it round whatever it runs into
//! and prices it, and it is kept if it is cheaper. So the path is valid throughout.

mod mend;
mod slide;

use super::border::{Cut, Ray};
use super::chart::{Chart, Post, Square};
use crate::Point;
use crate::geometry::{Segment, Storey};
use crate::search::{Hand, Root};

/// Most paths are done after three.
const MOST_ROUNDS: usize = 12;

/// A round that gains less than this share of the cost is the last.
const LEAST_GAIN: f64 = 2e-5;

#[derive(Clone, Debug, Default)]
pub(super) struct Polish {
    stops: Vec<Stop>,
    /// What is to take the place of some stops: the roots still to be reached, the next one last.
    proposal: Vec<Root>,
    mended: Vec<Stop>,
    sliders: Vec<slide::Slider>,
    cuts: Vec<Cut>,
}

/// A bend or an end of the path, and the way on from it.
#[derive(Clone, Copy, Debug)]
struct Stop {
    root: Root,
    /// The cost of the arc round it.
    arc: f64,
    leg: Leg,
    /// Whether these have failed since it or its neighbours last changed.
    has_tried_leaving: bool,
    has_tried_sliding: bool,
}

#[derive(Clone, Copy, Debug, Default)]
struct Leg {
    line: Segment,
    /// At its start.
    storey: Storey,
    direction: Point,
    cost: f64,
    /// At its start and at its end.
    weights: [f64; 2],
    /// How far along the weight first changes.
    change: Option<f64>,
}

impl Stop {
    fn new(root: Root) -> Self {
        Self {
            root,
            arc: 0.0,
            leg: Leg::default(),
            has_tried_leaving: false,
            has_tried_sliding: false,
        }
    }

    fn is_round(&self) -> bool {
        self.root.reach != 0.0
    }
}

fn cost_of(stops: &[Stop]) -> f64 {
    stops.iter().map(|stop| stop.arc + stop.leg.cost).sum()
}

impl Polish {
    /// `posts` run from the goal back. Returns false if they make no path after all.
    pub fn run(&mut self, chart: &Chart, posts: &[(Post, Square)]) -> bool {
        if self.lay_out(chart, posts).is_none() {
            return false;
        }
        self.leave_out_bends(chart, false);
        let mut cost = cost_of(&self.stops);
        for _ in 0..MOST_ROUNDS {
            self.mark_crossings(chart);
            self.slide(chart);
            self.leave_out_bends(chart, true);
            let before = std::mem::replace(&mut cost, cost_of(&self.stops));
            if before - cost <= cost * LEAST_GAIN {
                break;
            }
        }
        true
    }

    pub fn bends(&self) -> impl Iterator<Item = Root> {
        let is_bent = |[before, stop]: [&Stop; 2]| {
            let (arriving, leaving) = (before.leg.direction, stop.leg.direction);
            stop.is_round() || arriving.distance(leaving) > 1e-9
        };
        let pairs = self.stops[..self.stops.len() - 1].windows(2);
        pairs.filter(move |pair| is_bent([&pair[0], &pair[1]])).map(|pair| pair[1].root)
    }

    fn lay_out(&mut self, chart: &Chart, posts: &[(Post, Square)]) -> Option<()> {
        self.proposal.clear();
        let mut onward: Option<(Root, Point)> = None;
        for pair in posts.windows(2) {
            let [(post, square), (before, behind)] = [pair[0], pair[1]];
            let patch = chart.patch_at(square.center(), square.storey);
            let over_a_seam = (behind.storey != square.storey).then(|| {
                let ends = [before.point, post.point];
                (ends.map(Root::point), Ray::along(Segment::new(ends[0], ends[1])))
            });
            let line = over_a_seam.or_else(|| before.line_to(&post, patch, chart));
            let ([left, reached], ray) = line.or_else(|| {
                let (roots, ray) = post.line_to(&before, patch, chart)?;
                let [b, a] = roots.map(|root| Root { reach: -root.reach, ..root });
                Some(([a, b], Ray::along(Segment::new(ray.at(ray.range[1]), ray.origin))))
            })?;
            match onward.filter(|_| post.arc.is_some()) {
                // The rough path may double back on an arc.
                Some((leaving, from)) => {
                    let to = ray.at(ray.range[1]);
                    let turn = (to - reached.center).cross(from - reached.center);
                    if leaving.reach == reached.reach && turn * reached.reach >= 0.0 {
                        self.proposal.push(reached);
                    } else {
                        let hand = if turn > 0.0 { Hand::Left } else { Hand::Right };
                        let round = Root::round((reached.center, hand), chart.reach);
                        self.proposal.extend([Root::point(from), round, Root::point(to)]);
                    }
                }
                None => self.proposal.push(reached),
            }
            onward = Some((left, ray.origin));
        }
        self.stops.clear();
        self.stops.extend([onward?.0, self.proposal[0]].map(Stop::new));
        self.stops[0].leg.line = Segment::new(self.stops[0].root.center, self.stops[1].root.center);
        self.stops[0].leg.cost = f64::INFINITY;
        self.stops[0].leg.storey = posts.last()?.1.storey;
        self.stops[1].leg.storey = posts[0].1.storey;
        self.try_proposal(chart, [0, 1], 0.0, false).map(drop)
    }

    /// With `hugs`, a bend within one kind gives way to the corners of the borders that it cuts.
    fn leave_out_bends(&mut self, chart: &Chart, hugs: bool) {
        let mut index = 1;
        while index + 1 < self.stops.len() {
            let (before, stop) = (self.stops[index - 1], &mut self.stops[index]);
            index += 1;
            if stop.is_round() || (hugs && std::mem::replace(&mut stop.has_tried_leaving, true)) {
                continue;
            }
            let (weight, is_needless) =
                (stop.leg.weights[0], before.leg.weights[1] == stop.leg.weights[0]);
            let is_tiny =
                [before.leg, stop.leg].iter().any(|leg| leg.line.span().length_squared() < 64.0);
            let allowance = if is_needless || is_tiny { 2.0 * weight } else { -2.0 * weight };
            for hugs in [false, true].into_iter().take(1 + usize::from(hugs && is_needless)) {
                self.proposal.clear();
                self.proposal.push(self.stops[index].root);
                if let Some(first) = self.try_proposal(chart, [index - 2, index], allowance, hugs) {
                    index = first + 1;
                    break;
                }
            }
        }
    }

    /// Puts a stop wherever the weight changes.
    fn mark_crossings(&mut self, chart: &Chart) {
        self.mended.clear();
        for stop in &self.stops {
            self.mended.push(*stop);
            if stop.leg.change.is_none() {
                continue;
            }
            let (ray, mut start, mut last) = (Ray::along(stop.leg.line), 0.0, stop.leg.weights[0]);
            let Self { mended, cuts, .. } = self;
            let mut end_leg = |end: f64, weight: f64, is_last: bool| {
                let line = Segment::new(ray.at(start), ray.at(end));
                let cost = weight * (end - std::mem::replace(&mut start, end));
                let storey =
                    chart.walls.seams.carry(stop.leg.storey, Segment::new(ray.origin, line.from));
                let leg =
                    Leg { line, storey, cost, weights: [weight; 2], change: None, ..stop.leg };
                mended.last_mut().into_iter().for_each(|stop| stop.leg = leg);
                mended.extend((!is_last).then(|| Stop::new(Root::point(line.to))));
            };
            let mut reached = 0.0;
            chart.along(stop.leg.storey, &ray, &mut |patch, part| {
                patch.weigh(part, chart, cuts, |end, weight| {
                    if weight != last && end > reached + 1.0 {
                        end_leg(reached, std::mem::replace(&mut last, weight), false);
                    }
                    reached = end;
                });
                true
            });
            end_leg(ray.range[1], last, true);
        }
        std::mem::swap(&mut self.stops, &mut self.mended);
    }
}

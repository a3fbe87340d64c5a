//! Making a proposal a valid path, and keeping it if it is cheaper.

use std::f64::consts::PI;

use super::{Leg, Polish, Stop, cost_of};
use crate::Point;
use crate::compact::sort_by;
use crate::geometry::{Segment, Storey};
use crate::search::{Hand, IN_LINE, Root};
use crate::terrain::border::{Cut, Ray};
use crate::terrain::chart::{Chart, Corner, Patch, TOUCH, too_near};
use crate::tolerance::LIFT;

/// A proposal that runs into more corners than this is given up.
const MOST_PEGS: usize = 24;

/// An arc is priced by chords of at most this many radians.
const CHORD: f64 = 0.4;

impl Polish {
    /// Tries the proposal for what comes after the stop `first`, up to `last`. It may cost
    /// `allowance` more if it has fewer stops. Returns the first stop that changed, if it is kept.
    pub(super) fn try_proposal(
        &mut self,
        chart: &Chart,
        [mut first, mut last]: [usize; 2],
        allowance: f64,
        hugs: bool,
    ) -> Option<usize> {
        let Self { stops, proposal, mended, cuts, .. } = self;
        let mut pegs = 0;
        mended.clear();
        mended.push(stops[first]);
        loop {
            let at = mended.len() - 1;
            let (root, next) = (mended[at].root, proposal.last().copied());
            let direction =
                next.map_or(stops[last].leg.direction, |it| root.ray_past(it.center, it.reach));
            let arriving =
                || if at > 0 { mended[at - 1].leg } else { stops[first - 1].leg }.direction;
            let turn =
                if root.reach == 0.0 { 0.0 } else { root.hand().turn(arriving(), direction) };
            if !(-IN_LINE..=PI + 0.01).contains(&turn)
                || (root.reach != 0.0 && direction == Point::ZERO)
            {
                // The path no longer leans on this corner.
                mended.pop();
                if at == 0 {
                    first -= 1;
                    mended.push(stops[first]);
                }
                if next.is_none() {
                    last += 1;
                    proposal.push(stops[last].root);
                }
                continue;
            }
            let leaves = root.origin(direction);
            let storey = match at.checked_sub(1).map(|it| &mended[it].leg) {
                _ if chart.walls.is_flat() => 0,
                Some(leg) => leg.storey_after(chart, root, turn),
                None if root.reach == 0.0 => stops[first].leg.storey,
                None => stops[first - 1].leg.storey_after(chart, root, turn),
            };
            let leg = match next {
                None => Some(stops[last].leg).filter(|leg| leg.storey == storey)?,
                Some(next) => {
                    let line = Segment::new(leaves, next.origin(direction));
                    let leg = Leg::along(chart, line, storey, direction, cuts);
                    let cuts_a_border = hugs
                        && leg.is_some_and(|leg| {
                            leg.change.is_some() || leg.weights[0] > stops[first].leg.weights[0]
                        });
                    let is_stuck = leg.is_none() || cuts_a_border;
                    let ends = [root, next];
                    if let Some(peg) = is_stuck
                        .then(|| peg(chart, line, ends, &stops[first..last], hugs))
                        .flatten()
                    {
                        pegs += 1;
                        proposal.push((pegs <= MOST_PEGS).then_some(peg)?);
                        continue;
                    }
                    leg?
                }
            };
            let before = || if at > 0 { &mended[at - 1].leg } else { &stops[first - 1].leg };
            let arc = if turn > 0.0 { arc_cost(chart, root, before(), turn, cuts)? } else { 0.0 };
            mended[at] = Stop { arc, leg, ..Stop::new(root) };
            let Some(next) = proposal.pop() else { break };
            mended.push(Stop::new(next));
        }
        let old = &stops[first..=last];
        let allowance = if mended.len() < old.len() { allowance } else { -allowance.abs() };
        (cost_of(mended) <= cost_of(old) + allowance).then(|| {
            stops.splice(first..=last, mended.drain(..));
            first
        })
    }
}

impl Leg {
    /// None if a wall is in the way.
    fn along(
        chart: &Chart,
        line: Segment,
        storey: Storey,
        direction: Point,
        cuts: &mut Vec<Cut>,
    ) -> Option<Self> {
        let (mut leg, mut start) = (Self { line, storey, direction, ..Self::default() }, 0.0);
        let is_flat = chart.walls.is_flat();
        (is_flat || chart.walls.is_clear(line, storey, chart.keep)).then_some(())?;
        let is_clear = chart.along(storey, &Ray::along(line), &mut |patch, part| {
            let is_clear = !is_flat || patch.is_clear(part, chart);
            if is_clear {
                patch.weigh(part, chart, cuts, |end, weight| {
                    leg.cost += weight * (end - start);
                    if leg.weights[0] == 0.0 {
                        leg.weights = [weight; 2];
                    } else if weight != leg.weights[1] && end > start + 1.0 {
                        (leg.weights[1], leg.change) = (weight, leg.change.or(Some(start)));
                    }
                    start = end;
                });
            }
            is_clear
        });
        is_clear.then_some(leg)
    }

    /// The storey that it leads to, if it goes on round a root for this angle.
    fn storey_after(&self, chart: &Chart, root: Root, turn: f64) -> Storey {
        let seams = &chart.walls.seams;
        if seams.is_flat() {
            return 0;
        }
        let (mut from, chords) = (self.line.to, (turn / CHORD).ceil());
        (1..=chords as u32).fold(seams.carry(self.storey, self.line), |storey, chord| {
            let angle = root.hand().sign() * turn * f64::from(chord) / chords;
            let to = root.origin(self.direction.rotated(angle));
            seams.carry(storey, Segment::new(std::mem::replace(&mut from, to), to))
        })
    }

    /// Whether a corner is on the floor that it passes over, and not above or beneath that.
    fn passes(&self, chart: &Chart, corner: &Corner) -> bool {
        let seams = &chart.walls.seams;
        seams.is_flat() || {
            let (by, [a, b]) = (self.line.nearest(corner.point), corner.normals);
            let storey = seams.carry(self.storey, Segment::new(self.line.from, by));
            let before = corner.point + (by - corner.point).unit() * TOUCH + (a + b) * LIFT;
            corner.storeys.contains(&seams.carry(storey, Segment::new(by, before)))
        }
    }
}

/// None if it passes a gap that is too narrow.
fn arc_cost(
    chart: &Chart,
    root: Root,
    before: &Leg,
    turn: f64,
    cuts: &mut Vec<Cut>,
) -> Option<f64> {
    let storey_at = |angle: f64| before.storey_after(chart, root, angle);
    let (patch, hand, reach) =
        (chart.patch_at(root.center, storey_at(0.0)), root.hand(), root.reach.abs());
    let first = hand.normal_at(before.direction);
    let is_passed = |way: Point| {
        let angle = hand.sign() * first.angle_to(way);
        let is_free =
            || chart.has_room(root.center + way.unit() * reach, storey_at(angle), chart.keep);
        (0.0..turn).contains(&angle) && (patch.seams.is_empty() || !is_free())
    };
    if patch.pinches(root.center, chart).any(is_passed) {
        return None;
    }
    let is_near = |line: &Segment| line.distance_squared(root.center) < (reach + TOUCH).powi(2);
    if !patch.whole.iter().chain(patch.seams.iter().map(|it| &it.segment)).any(is_near) {
        return Some(reach * turn * chart.weight(patch.kind_at(root.center, chart)));
    }
    let (chords, mut from, mut cost) = ((turn / CHORD).ceil(), root.center + first * reach, 0.0);
    for chord in 1..=chords as u32 {
        let to =
            root.center + first.rotated(hand.sign() * turn * f64::from(chord) / chords) * reach;
        let ray = Ray::along(Segment::new(std::mem::replace(&mut from, to), to));
        let stretch = reach * turn / chords / ray.range[1].max(f64::MIN_POSITIVE);
        chart.along(storey_at(turn * f64::from(chord - 1) / chords), &ray, &mut |patch, part| {
            cost += patch.price(part, chart, cuts) * stretch;
            true
        });
    }
    Some(cost)
}

/// The corner that a new line passes furthest on the wrong side of: not the side that the `old`
/// path passed it on. With `hugs`, the corners of borders count too, and where they meet the
/// arcs at its ends.
fn peg(chart: &Chart, line: Segment, ends: [Root; 2], old: &[Stop], hugs: bool) -> Option<Root> {
    let ray = Ray::along(line);
    let strayed = old.iter().map(|stop| ray.direction.cross(stop.leg.line.to - line.from));
    let strayed = strayed.chain([ray.direction.cross(old[0].leg.line.from - line.from)]);
    let [right, left] = strayed.fold([0.0, 0.0], |[low, high], it| [it.min(low), it.max(high)]);
    let mut worst = (TOUCH, None);
    let mut consider = |point: Point, corner: Option<&Corner>, is_on_an_arc: bool| {
        let reach = if corner.is_some() { chart.reach } else { 0.0 };
        let (along, height) =
            (ray.direction.dot(point - line.from), ray.direction.cross(point - line.from));
        if along <= 0.0 || along >= ray.range[1] || height < right - reach || height > left + reach
        {
            return;
        }
        let nearest = old.iter().map(|stop| (stop.leg.line.distance_squared(point), &stop.leg));
        let Some((distance, leg)) = nearest.min_by(|a, b| a.0.total_cmp(&b.0)) else { return };
        // What the old path touched is on its inner side.
        let is_touched = is_on_an_arc || distance <= TOUCH * TOUCH;
        let side = if is_touched { -height } else { leg.line.side(point) };
        let hand = if side > 0.0 { Hand::Left } else { Hand::Right };
        let depth = reach - hand.sign() * height;
        if depth > worst.0
            && ends.iter().all(|end| end.center != point)
            && corner.is_none_or(|it| leg.passes(chart, it))
        {
            worst = (
                depth,
                Some(if reach > 0.0 {
                    Root::round((point, hand), reach)
                } else {
                    Root::point(point)
                }),
            );
        }
    };
    let margin = left.max(-right).min(chart.patch_at(line.from, old[0].leg.storey).square.size());
    let mut visit = |patch: &Patch, _: &Ray| {
        patch.corners.iter().for_each(|corner| consider(corner.point, Some(corner), false));
        for (line, border) in patch.whole.iter().zip(&patch.borders).filter(|_| hugs) {
            if chart.weight(border.kinds[0]) != chart.weight(border.kinds[1]) {
                consider(line.from, None, false);
                consider(line.to, None, false);
                let border = Ray::along(*line);
                for end in ends.iter().filter(|end| end.reach != 0.0) {
                    let meetings =
                        too_near(&border, Segment::new(end.center, end.center), chart.reach);
                    for at in meetings
                        .into_iter()
                        .flatten()
                        .filter(|at| (0.0..border.range[1]).contains(at))
                    {
                        consider(border.at(at), None, true);
                    }
                }
            }
        }
        true
    };
    chart.along_on(old[0].leg.storey, &ray, margin, &mut visit);
    let mut others = Vec::new();
    for Stop { leg, .. } in old.iter().filter(|_| !chart.walls.is_flat()) {
        others.push(leg.storey);
        chart.walls.seams.follow(leg.storey, leg.line, |_, next| others.push(next));
    }
    sort_by(&mut others, Ord::cmp);
    others.dedup();
    for storey in others.into_iter().filter(|&storey| storey != old[0].leg.storey) {
        chart.along_on(storey, &ray, margin, &mut visit);
    }
    worst.1
}

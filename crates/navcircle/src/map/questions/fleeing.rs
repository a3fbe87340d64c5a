//! Running away.
//!
//! One spread goes out from the threats and one from the agent. If the agent gets to a place before
//! the threats can, it is ahead of them all along its shortest way there. Of such places it takes the
//! one that they need longest for, counting also how far it could run on from there.

use std::collections::BTreeSet;
use std::f64::consts::TAU;

use super::outline::middle;
use super::walk::{Course, Walk, checked_distance, with_spread};
use crate::axis::{Lane, Spot};
use crate::compact::sort_by;
use crate::search::{Hull, Origin, Slice, Space, Spread};
use crate::tolerance::GRID_REACH;
use crate::{Agent, Circle, NavMap, NoPath, Path, Place, Point};

/// The share of its head start that the agent keeps, so as not to brush past a threat.
const LEAD_KEPT: f64 = 0.25;

/// A way is a dead end unless it goes on for this many runs beyond the run's end.
const RUNS_AHEAD: f64 = 2.0;

/// Threats that have to walk more than this many times the straight line are not followed further.
const FURTHEST_DETOUR: f64 = 3.0;

/// What a straight distance counts for beside a walk. It tells places apart that no threat gets to.
const STRAIGHT_SHARE: f64 = 0.1;

/// How many directions are tried in the cell that a walk sets out from.
const DIRECTIONS: u32 = 16;

/// A place to run to.
#[derive(Clone, Copy)]
struct Refuge {
    spot: Spot,
    origin: Origin,
    safety: f64,
}

impl NavMap {
    /// A path of at most `distance` that leads as far from the threats as can be, by their own walk.
    /// It keeps ahead of threats that are as fast as the agent, and avoids dead ends that are less
    /// than three such runs deep where it can. It is empty if the agent is cornered.
    ///
    /// The threats are taken to be agents like this one. Over terrain, `distance` is a length.
    ///
    /// # Errors
    ///
    /// If there are no threats, the start is blocked, or the distance is negative or not a number.
    pub fn path_away(
        &self,
        from: impl Into<Place>,
        threats: &[impl Into<Place> + Copy],
        distance: f64,
        agent: impl Into<Agent>,
    ) -> Result<Path, NoPath> {
        let (from, threats, agent) = (from.into(), self.checked_places(threats)?, agent.into());
        let run = (checked_distance(distance)? / self.frame.step).min(1e3 * GRID_REACH);
        let start = self.locate(from, agent, NoPath::StartBlocked)?;
        let mut walk = Walk::new(self, agent, Course::Outward)?;
        let standing =
            Vec::from_iter(threats.iter().filter_map(|&it| self.nearest_place(it, agent)));
        let threats = Vec::from_iter(threats.into_iter().map(|it| self.frame.to_grid(it.point)));
        with_spread(|theirs| {
            let within_reach = (!walk.has_jumps()).then(|| Circle::new(start.point, run));
            walk.begin(theirs, &standing, within_reach)?;
            with_spread(|own| {
                walk.begin(own, &[from], None)?;
                own.grow_to(walk.space(), run);
                let flight = Flight::new(walk.space(), (own, start, run), theirs, &threats);
                let Refuge { spot, origin, .. } = flight.best_refuge();
                walk.path_to(self, &own.ways, (origin, spot))
            })
        })
    }
}

/// Its lengths are in steps.
struct Flight<'a> {
    space: Space<'a>,
    own: &'a Spread,
    start: Spot,
    run: f64,
    theirs: &'a Spread,
    threats: &'a [Point],
    /// The threats' walks are known up to this length.
    horizon: f64,
    least_lead: f64,
}

fn distance_to_nearest(threats: &[Point], point: Point) -> f64 {
    threats.iter().map(|threat| threat.distance(point)).fold(f64::INFINITY, f64::min)
}

impl<'a> Flight<'a> {
    fn new(
        space: Space<'a>,
        (own, start, run): (&'a Spread, Spot, f64),
        theirs: &'a mut Spread,
        threats: &'a [Point],
    ) -> Self {
        let mut head_start = FURTHEST_DETOUR * distance_to_nearest(threats, start.point) + run;
        while theirs.front() < head_start && theirs.advance(space) {
            head_start =
                theirs.way_to(space, &start).map_or(head_start, |way| way.0.min(head_start));
        }
        let is_near = theirs.way_to(space, &start).is_some_and(|way| way.0 <= head_start);
        let horizon = if is_near { head_start + run } else { head_start };
        theirs.grow_to(space, horizon);
        let least_lead = if is_near { LEAD_KEPT * head_start } else { 0.0 };
        Self { space, own, start, run, theirs, threats, horizon, least_lead }
    }

    fn best_refuge(&self) -> Refuge {
        let staying = Refuge { spot: self.start, origin: !0, safety: self.safety(&self.start).1 };
        let (mut refuges, mut hull) = (vec![staying], Hull::default());
        for slice in self.own.slices.iter().filter(|it| !self.own.ways.is_beaten(it.origin)) {
            hull.set(self.space, slice.cell);
            self.places_in(slice, &hull, |point| {
                let spot = slice.cell.spot(self.space, point);
                if hull.holds(point, self.space.radius + 1.0)
                    && let Some(cost) = self.own.ways.cost_in(self.space, slice, point, self.run)
                    && let (walk, safety) = self.safety(&spot)
                    && walk >= cost + self.least_lead
                    && self.own.way_to(self.space, &spot).is_some_and(|way| way.0 >= cost)
                {
                    refuges.push(Refuge { spot, origin: slice.origin, safety });
                }
            });
        }
        sort_by(&mut refuges, |a, b| b.safety.total_cmp(&a.safety));
        let (mut best, mut passed) = ((f64::NEG_INFINITY, staying), BTreeSet::new());
        for refuge in refuges {
            if refuge.safety + RUNS_AHEAD * self.run <= best.0 {
                break;
            }
            let worth = refuge.safety + self.room_beyond(&refuge.spot, &mut passed);
            if worth > best.0 {
                best = (worth, refuge);
            }
        }
        best.1
    }

    /// Points where the run may end in a slice: at its full length, or in a corner of the cell.
    fn places_in(&self, slice: &Slice, hull: &Hull, mut each: impl FnMut(Point)) {
        let (from, [left, right]) = (self.own.ways.departure(self.space, slice.origin), slice.rays);
        let away = |threat: &Point| (from.root.center - *threat).unit();
        let away = self.threats.iter().map(away).fold(Point::ZERO, |sum, it| sum + it).unit();
        let all_round = (0..DIRECTIONS).take_while(|_| left == Point::ZERO);
        let all_round =
            all_round.map(|it| Point::from_angle(TAU * f64::from(it) / f64::from(DIRECTIONS)));
        let middle = middle(&hull.corners);
        let reaches = |corner: &Point| {
            from.cost + corner.distance(from.root.center) + 4.0 * self.space.radius >= self.run
        };
        if hull.corners.iter().any(reaches) {
            let sides = hull.corners.iter().zip(hull.corners.iter().cycle().skip(1));
            let chords = sides.skip(hull.rims.len() / 2).step_by(hull.rims.len().max(1));
            let onward = chords.map(|(a, &b)| from.root.ray_through(a.lerp(b, 0.5)));
            for ray in [away, (left + right).unit()].into_iter().chain(onward).chain(all_round) {
                each(
                    from.root.origin(ray)
                        + ray * ((self.run - from.cost_toward(ray)) * (1.0 - 1e-6)),
                );
            }
        }
        // Where a link gets too narrow, its cell ends in the place that is furthest in.
        let is_tip = |ends: [Point; 2]| ends[0].distance(ends[1]) < 1.0;
        if let [a, b, c, d] = hull.corners[..]
            && slice.cell.is_link()
        {
            let tips = [[b, c], [d, a]].into_iter().filter(|&ends| is_tip(ends));
            tips.for_each(|[tip, _]| each(tip.lerp(middle, 0.1)));
        } else {
            each(middle);
        }
    }

    /// The threats' walk to a spot, and how safe that makes it.
    fn safety(&self, spot: &Spot) -> (f64, f64) {
        let walk =
            self.theirs.way_to(self.space, spot).map_or(self.horizon, |it| it.0.min(self.horizon));
        (walk, walk + STRAIGHT_SHARE * distance_to_nearest(self.threats, spot.point))
    }

    /// How far from a spot the agent could get without turning back into what it has run through.
    fn room_beyond(&self, spot: &Spot, passed: &mut BTreeSet<Lane>) -> f64 {
        let (Space { axis, radius, .. }, enough) = (self.space, RUNS_AHEAD * self.run);
        let here = self.own.way_to(self.space, spot).map_or(0.0, |way| way.0);
        let mut waiting = vec![spot.lane, spot.lane.back()];
        let mut room = 0.0_f64;
        passed.clear();
        while let Some(lane) = waiting.pop().filter(|_| room < enough) {
            let circle = axis.side(lane).circle();
            let is_behind = || {
                let middle = axis.walk_to_cell(circle.center, lane, radius);
                let middle =
                    middle.map(|(lane, cell)| Spot { point: circle.center, lane, cell, ..*spot });
                let cost = middle.and_then(|it| self.own.way_to(self.space, &it));
                cost.is_some_and(|way| way.0 + circle.radius - radius < here)
            };
            if circle.radius >= radius && passed.insert(lane) && !is_behind() {
                room = room.max(circle.center.distance(spot.point));
                waiting.extend(axis.onward(lane));
            }
        }
        room.min(enough)
    }
}

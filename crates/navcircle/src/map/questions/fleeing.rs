//! Running away.
//!
//! One spread goes out from the threats and one from the agent. If the agent gets to a place before
//! the threats can, it is ahead of them all along its way there. Of such places it takes the
//! one that they need longest for, counting also how far it could run on from there.

use std::collections::BTreeSet;
use std::f64::consts::TAU;

use super::outline::middle;
use super::walk::{Course, Walk, checked_distance, with_spread};
use crate::axis::Spot;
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

/// Places that see each other within this share of a run lie beside each other.
const BESIDE: f64 = 0.25;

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
            walk.begin(theirs, &standing, None)?;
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

/// The middle of a fork, or the tip of a link that gets too narrow.
fn innermost(hull: &Hull) -> Option<Point> {
    let center = middle(&hull.corners);
    match hull.corners[..] {
        _ if hull.rims.is_empty() => Some(center),
        [a, b, c, d] => {
            let tip = [[b, c], [d, a]].into_iter().find(|ends| ends[0].distance(ends[1]) < 1.0);
            tip.map(|[tip, _]| tip.lerp(center, 0.1))
        }
        _ => None,
    }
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

    /// A run of the full length that can go on will do. Otherwise shorter ones are weighed too.
    fn best_refuge(&self) -> Refuge {
        let (mut refuges, mut hull) = (Vec::new(), Hull::default());
        let slices = || self.own.slices.iter().filter(|it| !self.own.ways.is_beaten(it.origin));
        for slice in slices().filter(|slice| self.may_hold_full_run(slice)) {
            hull.set(self.space, slice.cell);
            self.add_full_runs(slice, &hull, &mut refuges);
        }
        let staying = Refuge { spot: self.start, origin: !0, safety: self.safety(&self.start).1 };
        if let Some((best, room)) = self.best_of(&mut refuges)
            && room >= RUNS_AHEAD * self.run
            && best.safety > staying.safety
        {
            return best;
        }
        refuges.push(staying);
        for slice in slices() {
            hull.set(self.space, slice.cell);
            refuges.extend(innermost(&hull).and_then(|point| self.refuge_at(slice, &hull, point)));
        }
        self.best_of(&mut refuges).map_or(staying, |best| best.0)
    }

    /// With the room beyond it. A place beside a safer one is taken to have no more room than that.
    fn best_of(&self, refuges: &mut [Refuge]) -> Option<(Refuge, f64)> {
        sort_by(refuges, |a, b| b.safety.total_cmp(&a.safety));
        let (mut best, mut tried) = (None::<(Refuge, f64)>, Vec::<Spot>::new());
        for &refuge in &*refuges {
            let to_beat = best.map_or(f64::NEG_INFINITY, |(best, room)| best.safety + room);
            if refuge.safety + RUNS_AHEAD * self.run <= to_beat {
                break;
            }
            let is_beside = |other: &Spot| {
                other.point.distance(refuge.spot.point) < BESIDE * self.run
                    && self.space.axis.walls.is_in_sight(&[*other, refuge.spot], self.space.radius)
            };
            if !tried.iter().any(is_beside) {
                tried.push(refuge.spot);
                let room = self.room_beyond(&refuge.spot);
                best = if refuge.safety + room > to_beat { Some((refuge, room)) } else { best };
            }
        }
        best
    }

    fn may_hold_full_run(&self, slice: &Slice) -> bool {
        let (from, lane) = (self.own.ways.departure(self.space, slice.origin), slice.cell.lane());
        let ends = [lane, if slice.cell.is_link() { lane.back() } else { lane }];
        ends.map(|lane| self.space.axis.side(lane).circle()).iter().any(|circle| {
            let furthest = circle.center.distance(from.root.center) + circle.radius;
            from.cost + furthest + 3.0 * self.space.radius >= self.run
        })
    }

    /// Straight away from the threats, and along the slice: by its middle, or else toward a chord.
    fn add_full_runs(&self, slice: &Slice, hull: &Hull, refuges: &mut Vec<Refuge>) {
        let (from, [left, right]) = (self.own.ways.departure(self.space, slice.origin), slice.rays);
        let along = |ray: Point| {
            let length = (self.run - from.cost_toward(ray)) * (1.0 - 1e-6);
            self.refuge_at(slice, hull, from.root.origin(ray) + ray * length)
        };
        let away = |threat: &Point| (from.root.center - *threat).unit();
        let away = self.threats.iter().map(away).fold(Point::ZERO, |sum, it| sum + it).unit();
        if right.cross(away) >= 0.0 && away.cross(left) >= 0.0 {
            refuges.extend(along(away));
        }
        let sides = hull.corners.iter().zip(hull.corners.iter().cycle().skip(1));
        let chords = sides.skip(hull.rims.len() / 2).step_by(hull.rims.len().max(1));
        let onward = chords.map(|(a, &b)| from.root.ray_through(a.lerp(b, 0.5)));
        if left == Point::ZERO {
            let turned = |it| Point::from_angle(TAU * f64::from(it) / f64::from(DIRECTIONS));
            refuges.extend(onward.chain((0..DIRECTIONS).map(turned)).filter_map(along));
        } else {
            let onward = onward.filter(|&ray| right.cross(ray) >= 0.0 && ray.cross(left) >= 0.0);
            refuges.extend([(left + right).unit()].into_iter().chain(onward).find_map(along));
        }
    }

    /// None unless the slice leads to the point within the run, and well ahead of the threats.
    fn refuge_at(&self, slice: &Slice, hull: &Hull, point: Point) -> Option<Refuge> {
        hull.holds(point, self.space.radius + 1.0).then_some(())?;
        let cost = self.own.ways.cost_in(self.space, slice, point, self.run)?;
        let spot = slice.cell.spot(self.space, point);
        let (walk, safety) = self.safety(&spot);
        (walk >= cost + self.least_lead).then_some(Refuge { spot, origin: slice.origin, safety })
    }

    /// The threats' walk to a spot, and how safe that makes it.
    fn safety(&self, spot: &Spot) -> (f64, f64) {
        let walk =
            self.theirs.way_to(self.space, spot).map_or(self.horizon, |it| it.0.min(self.horizon));
        (walk, walk + STRAIGHT_SHARE * distance_to_nearest(self.threats, spot.point))
    }

    /// How far from a spot the agent could get without turning back, toward the threats or into
    /// what it has run through.
    fn room_beyond(&self, spot: &Spot) -> f64 {
        let (Space { axis, radius, .. }, enough) = (self.space, RUNS_AHEAD * self.run);
        let here = self.own.way_to(self.space, spot).map_or(0.0, |way| way.0);
        let chased = self.theirs.way_to(self.space, spot).map_or(Point::ZERO, |(_, origin)| {
            self.theirs.ways.departure(self.space, origin).root.ray_through(spot.point)
        });
        // With each lane, whether it leads out of the spot's own surroundings.
        let mut waiting = vec![(spot.lane, true), (spot.lane.back(), true)];
        let (mut room, mut passed) = (0.0_f64, BTreeSet::new());
        while let Some((lane, is_first)) = waiting.pop().filter(|_| room < enough) {
            let Circle { center, radius: width } = axis.side(lane).circle();
            let (offset, spare) = (center - spot.point, width - radius);
            let is_back = || {
                let cell = axis.walk_to_cell(center, lane, radius);
                let there = cell.map(|(lane, cell)| Spot { point: center, lane, cell, ..*spot });
                let comes_before = |spread: &Spread, cost: f64| {
                    let way = there.and_then(|there| spread.way_to(self.space, &there));
                    way.is_some_and(|way| way.0 + spare < cost)
                };
                (is_first && offset.dot(chased) < -width - 0.5 * offset.length())
                    || comes_before(self.own, here)
                    || comes_before(self.theirs, here + offset.length() - spare)
            };
            if spare >= 0.0 && passed.insert(lane) && !is_back() {
                room = room.max(offset.length());
                let is_round_spot = is_first && offset.length() <= width;
                waiting.extend(axis.onward(lane).map(|next| (next, is_round_spot)));
            }
        }
        room.min(enough)
    }
}

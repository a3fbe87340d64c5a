//! Finding a body a way from how it lies to where it is sent.

use std::f64::consts::TAU;

use super::fit::Fit;
use super::rail::Rail;
use super::routes::Destination;
use super::search::{Aim, Search};
use super::track::{Lying, Track};
use crate::body::course::Stride;
use crate::body::room::Capsule;
use crate::{NoPath, Point};

/// A route that leaves the head's way with at least this cosine is taken without a turn.
const LINED_UP: f64 = 0.97;

/// The directions that are tried where any will do.
pub(super) const DIRECTIONS: u32 = 24;

/// Why there is no way, and the way to as near as the body gets.
type Shortfall = (NoPath, Option<Track>);

impl<'a> Fit<'a> {
    pub fn go_on(&self, lying: &Lying, destination: &Destination) -> Result<Track, Shortfall> {
        let routes = self.routes(lying.head(), destination).map_err(|why| (why, None))?;
        self.take_truly(lying, destination, &routes)
    }

    /// As [`take`](Self::take), but only a way that the true storeys bear out.
    pub(super) fn take_truly(
        &self,
        lying: &Lying,
        destination: &Destination,
        routes: &[Vec<Point>],
    ) -> Result<Track, Shortfall> {
        let shortfall = match self.take(lying, routes) {
            Ok(track) if self.room.bears_out(track.ahead(0.0).map(|it| it.0), self.half_width) => {
                return Ok(track);
            }
            Ok(_) => (NoPath::SearchLimit, None),
            Err(shortfall) => shortfall,
        };
        self.in_halves(lying, destination).ok_or(shortfall)
    }

    fn in_halves(&self, lying: &Lying, destination: &Destination) -> Option<Track> {
        let &Destination::Point(to) = destination else { return None };
        let ([here, middle], ribbons) = self.room.halves(to, self.half_width)?;
        let fit = |start, ribbon| Fit {
            room: self.room.on(start, ribbon),
            ..self.within(self.budget / 4)
        };
        let mut there =
            fit(here, &ribbons[0]).go_on(lying, &Destination::Point(middle.point)).ok()?;
        let lying_there = there.lying(there.length(), self.lengths);
        let on = fit(middle, &ribbons[1]).go_on(&lying_there, destination).ok()?;
        let ahead = || there.ahead(0.0).chain(on.ahead(0.0));
        if ahead().all(|(_, is_reverse)| !is_reverse) {
            // As one leg, it does not stop in the middle.
            return Some(Track::onward(lying, ahead().map(|it| it.0)));
        }
        there.legs.extend(on.legs);
        Some(there)
    }

    /// A way along the best of these routes that the body gets along.
    pub(super) fn take(&self, lying: &Lying, routes: &[Vec<Point>]) -> Result<Track, Shortfall> {
        let head = lying.rail.place(lying.at);
        let trail: Vec<Point> = lying.rail.between(lying.at - 2.0 * self.reach, lying.at).collect();
        let mut best: Option<(Rail, f64)> = None;
        for route in routes {
            let first = Rail::new(route.iter().copied()).place(0.0).facing;
            if first == Point::ZERO {
                return Ok(Track::parked(lying.clone()));
            }
            let is_lined_up = head.facing == Point::ZERO || head.facing.dot(first) >= LINED_UP;
            let swung = self.swing(if is_lined_up { &trail } else { &route[..1] }, route);
            let guide = Rail::new(swung.as_ref().unwrap_or(route).iter().copied());
            let clipped = if swung.is_some() { None } else { self.last_clip(route) };
            let faults = [clipped, self.last_bad_bend(&guide, 0.0), self.last_meeting(&guide)];
            let open = faults.into_iter().flatten().fold(0.0, f64::max);
            if is_lined_up && swung.is_some() && open == 0.0 {
                let track = Track::onward(lying, guide.points().iter().copied());
                let leg = &track.legs[0];
                let near = Rail::new(leg.rail.between(0.0, leg.from + self.length));
                if self.last_bad_bend(&near, leg.from).is_none() {
                    return Ok(track);
                }
            }
            let is_usable = swung.is_some();
            if best.as_ref().is_none_or(|&(_, least)| open < least) {
                best = Some((guide, open));
            }
            if open == 0.0 || is_usable && !self.room.others.is_empty() {
                break;
            }
        }
        let (guide, open) = best.ok_or((NoPath::Unreachable, None))?;
        self.join(lying, &guide, open)
    }

    /// The way along a rail that is known to be good, but round the others.
    pub fn go_round(&self, lying: &Lying, ahead: Vec<Point>) -> Result<Track, Shortfall> {
        let guide = Rail::new(ahead);
        self.join(lying, &guide, self.last_meeting(&guide).unwrap_or(0.0))
    }

    /// The track from `from` on, with these strides in place of what lies before `to`, if the body
    /// gets along them.
    pub fn splice(&self, track: &Track, from: f64, strides: &[Stride], to: f64) -> Option<Track> {
        let (lying, rest) = (track.lying(from, self.lengths), track.last_stretch(from)?);
        let rest = Rail::new(rest);
        let new = strides.iter().flat_map(|stride| stride.points(self.pace / self.turning));
        let spliced =
            Track::onward(&lying, new.chain(rest.between(to - from, rest.length()).skip(1)));
        let leg = &spliced.legs[0];
        let rejoined = leg.to - (rest.length() - (to - from));
        let changed =
            Rail::new(leg.rail.between(leg.from - 2.0 * self.reach, rejoined + 2.0 * self.reach));
        let is_good = self.last_meeting(&Rail::new(leg.rail.between(leg.from, rejoined))).is_none()
            && changed
                .points()
                .windows(2)
                .all(|ends| self.is_open(ends[0], ends[1], self.half_width))
            && self.clears(changed.points())
            && self.last_bad_bend(&changed, leg.from.min(2.0 * self.reach)).is_none();
        is_good.then_some(spliced)
    }

    /// A way to any place where no link touches `zone`.
    pub fn leave(&self, lying: &Lying, zone: &[Capsule]) -> Result<Track, NoPath> {
        self.search(lying, Aim::Leave(zone)).run()
    }

    /// A short way that gets as far as it can along a unit vector.
    pub fn steer(&self, lying: &Lying, way: Point, far: f64) -> Option<Track> {
        let aim = Aim::Toward(way, far + 4.0 * self.turning);
        let mut search = self.search(lying, aim);
        search.run().ok().or_else(|| search.nearest())
    }

    fn join(&self, lying: &Lying, guide: &Rail, open: f64) -> Result<Track, Shortfall> {
        let goal = guide.at(guide.length());
        if !self.room.is_vacant(Capsule::new(goal, goal, self.half_width)) {
            return Err((NoPath::GoalBlocked, None));
        }
        let mut search = self.search(lying, Aim::Join(guide, open.min(guide.length())));
        let mut track = search.run().map_err(|why| (why, search.nearest()))?;
        // It need not back past its goal, only to come forward again the same way.
        if let [.., back, _] = &mut track.legs[..] {
            let at = back.rail.nearest(goal, back.from);
            if back.rail.at(at).distance(goal) <= self.room.map.tolerance()
                && (back.to..back.from).contains(&at)
            {
                back.to = at;
                track.legs.pop();
            }
        }
        Ok(track)
    }

    /// A head that has just come out of a jump faces no way yet.
    fn search(self, lying: &Lying, aim: Aim<'a>) -> Search<'a> {
        let mut search = Search::new(self, lying, aim);
        for turn in (0..DIRECTIONS).filter(|_| lying.at == 0.0) {
            search.may_face(Point::from_angle(f64::from(turn) * TAU / f64::from(DIRECTIONS)), 0.0);
        }
        search
    }

    /// The last distance along a guide at which the body would touch one of the others.
    fn last_meeting(&self, guide: &Rail) -> Option<f64> {
        let (room, mut swaths) = (self.room, Vec::new());
        (!room.others.is_empty()).then_some(())?;
        let track = Track::onward(&Lying::along([guide.at(0.0)]), guide.points().iter().copied());
        track.sweep(0.0, track.length(), self.lengths, self.half_width, &mut swaths);
        swaths.iter().rev().find_map(|swath| {
            room.others.iter().filter_map(|&other| swath.last_touch(other)).reduce(f64::max)
        })
    }
}

//! When a member comes to rest, and when it sets off again.

use crate::crowd::orders::Party;
use crate::crowd::planning::Request;
use crate::crowd::space::Surroundings;
use crate::crowd::state::Viewer;
use crate::crowd::state::{Stage, Task};
use crate::{Agent, Member, Point};

/// Within this many radii of its spot, a member has arrived.
const ON_THE_SPOT: f64 = 0.02;

/// The radii by which it must be displaced, or its target move off, before it sets off again.
const DISPLACED: f64 = 0.25;

/// The radii by which a member lowers its demands on a gathering, for each beat without progress.
const RESIGNATION: f64 = 0.12;

/// The beats for which it stands in a formation, or short of a mate, before it makes up its mind.
const RESTLESS: f64 = 8.0;

impl Member {
    /// Keeps up with a target that moves, and says whether it is within range.
    #[inline]
    pub(in crate::crowd) fn track_target(&mut self, scene: &Surroundings) -> bool {
        let (errand, radius) = (&mut self.errand, self.options.radius);
        if let Some(quarry) = errand.quarry {
            match scene.directory.index(quarry).map(|index| &scene.presences[index]) {
                Some(quarry) => {
                    (errand.target, errand.target_radius) = (quarry.position, quarry.radius)
                }
                None => errand.quarry = None,
            }
        }
        let slack = if errand.stage == Stage::Arrived { DISPLACED } else { ON_THE_SPOT };
        let in_range = self.position.distance(errand.target)
            <= errand.range(radius) + slack * radius
            && scene
                .map
                .sweep(self.position, errand.target, Agent::new(0.0).with_keys(self.options.keys))
                .is_none_or(|hit| hit.position.distance(errand.target) <= DISPLACED * radius);
        let drift = errand.target.distance(errand.planned_for);
        if in_range {
            errand.shortfall = None;
        } else if drift > (0.2 * self.progress.remaining).max(DISPLACED * radius) {
            self.ask(Request::Refresh);
        }
        in_range
    }

    /// `mate` is the gap to the nearest member that rests nearer to the same spot.
    #[inline]
    pub(in crate::crowd) fn review_arrival(&mut self, mate: Option<f64>, scene: &Surroundings) {
        if !self.errand.has_route() {
            return;
        }
        let radius = self.options.radius;
        let in_range = self.errand.task == Task::Pursue && self.track_target(scene);
        let near_spot = |radii: f64| {
            (self.errand.spot - self.position).length_squared() <= (radii * radius).powi(2)
        };
        // In a tight formation each return displaces a neighbor, so each makes it easier to please.
        let leeway =
            DISPLACED * (1.0 + 0.25 * f64::from(self.errand.returns.saturating_sub(1))).min(2.0);
        let pushed = self.manner.borrowed.is_some();
        let set_off =
            if self.errand.task == Task::Pursue { Stage::Going } else { Stage::Returning };
        let stage = match self.errand.stage {
            _ if in_range => Stage::Arrived,
            Stage::Arrived if pushed || near_spot(leeway) => Stage::Arrived,
            Stage::Gathered if pushed || mate.is_some() => Stage::Gathered,
            Stage::Gathered if self.is_still_gathered(scene) => Stage::Gathered,
            Stage::Arrived | Stage::Gathered => set_off,
            _ if near_spot(ON_THE_SPOT)
                && self.route.is_on_last_leg()
                && self.errand.party != Party::Marching =>
            {
                Stage::Arrived
            }
            Stage::Returning if self.manner.hindrance > 0.1 && near_spot(0.9 * leeway) => {
                Stage::Arrived
            }
            _ if mate.is_some_and(|gap| self.may_gather(gap, scene)) => Stage::Gathered,
            // Others are wedged so that nobody gets onto the spot itself.
            _ if self.progress.stalled > 4.0 * RESTLESS
                && self.party() != Party::None
                && near_spot(2.0) =>
            {
                Stage::Gathered
            }
            stage => stage,
        };
        if stage != self.errand.stage {
            self.errand.stage = stage;
            self.errand.returns =
                self.errand.returns.saturating_add(u8::from(stage == Stage::Returning));
            self.progress.restart();
            self.route.look_in = 0.0;
            if self.errand.is_resting() && self.errand.task == Task::Follow {
                self.route.go_straight(self.errand.spot);
            }
        }
    }

    /// Takes aim at its place in its party's formation while that marches, and afterwards sees how
    /// much room the walls leave it.
    pub(in crate::crowd) fn look_at_party(&mut self, viewer: Viewer, scene: &Surroundings) {
        if self.party() == Party::None {
            return;
        }
        let gathering = scene.gatherings.at(self.meeting_point());
        let place = gathering
            .place_in_formation(self.position)
            .filter(|&place| self.errand.task == Task::Reach && viewer.sees(place));
        let is_there = |place: Point| place.distance(self.position) < self.options.radius;
        let party = match place {
            _ if self.errand.party == Party::Halted => Party::Halted,
            Some(place) if is_there(place) || self.progress.still > 4.0 * RESTLESS => Party::Halted,
            Some(place) => {
                self.route.aim = place;
                Party::Marching
            }
            None => Party::Joined,
        };
        if std::mem::replace(&mut self.errand.party, party) == Party::Marching
            && party != Party::Marching
        {
            self.progress.restart();
        }
        if gathering.has_settled && self.progress.remaining < 4.0 * gathering.radius() {
            self.errand.cramping = gathering.cramping(scene.map, self.options.keys);
        }
    }

    /// Whether it is too far out to settle against its gathering, and goes round to find room. The
    /// longer it gets no nearer, the less it asks for: walls may leave no room to be round.
    pub(in crate::crowd) fn seeks_room(&self, scene: &Surroundings) -> bool {
        let radius = self.options.radius;
        let allowed = self.rim(scene).max(2.5 * radius)
            + RESIGNATION * radius * (self.progress.stalled + f64::from(self.errand.returns));
        self.progress.remaining > allowed
    }

    /// Whether it is so near a gathering that has begun to settle that a queue makes no sense.
    pub(in crate::crowd) fn is_closing_up(&self, scene: &Surroundings) -> bool {
        let is_near = || self.progress.remaining < 3.0 * self.rim(scene);
        self.party() != Party::None
            && scene.gatherings.at(self.meeting_point()).has_settled
            && is_near()
    }

    /// Whether its gathering is still large enough to reach to where it rests.
    fn is_still_gathered(&self, scene: &Surroundings) -> bool {
        self.position.distance(self.meeting_point())
            < 2.0 * (self.rim(scene) - 0.5 * self.options.radius)
    }

    /// Whether to settle against a mate that is `gap` away.
    fn may_gather(&self, gap: f64, scene: &Surroundings) -> bool {
        let is_nestled = gap < 0.2 * self.options.radius && self.manner.hindrance > 0.5
            || self.progress.still > RESTLESS;
        is_nestled && !self.seeks_room(scene)
    }

    /// How far from its spot the gathering that it is part of reaches by now.
    fn rim(&self, scene: &Surroundings) -> f64 {
        let ring = if self.errand.task == Task::Pursue {
            self.errand.range(self.options.radius)
        } else {
            0.0
        };
        ring + scene.gatherings.at(self.meeting_point()).frontier() * (1.0 + self.errand.cramping)
    }

    /// Only those on their last leg count as part of a party.
    #[inline]
    pub(in crate::crowd) fn party(&self) -> Party {
        if self.route.is_on_last_leg() { self.errand.party } else { Party::None }
    }

    /// The point that it has in common with those on the same errand.
    #[inline]
    pub(in crate::crowd) fn meeting_point(&self) -> Point {
        match self.errand.task {
            Task::Stay | Task::Steer => self.position,
            Task::Pursue if self.errand.shortfall.is_none() => self.errand.target,
            Task::Pursue | Task::Reach | Task::Follow => self.errand.spot,
        }
    }
}

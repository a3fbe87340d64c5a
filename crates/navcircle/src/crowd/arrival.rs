//! When a member comes to rest, and when it sets off again.

use super::goal::{Stage, Task};
use super::planning::Request;
use super::presence::{Presence, Stance};
use super::step::Scene;
use crate::{Agent, Member, Point};

/// Within this many radii of its spot, a member has arrived.
const ON_THE_SPOT: f64 = 0.02;

/// The radii by which it must be displaced, or its target move off, before it sets off again.
const DISPLACED: f64 = 0.25;

/// The share of a gathering's disc that its members cover.
const PACKING: f64 = 0.6;

/// The beats without progress after which a member settles for where it is, as it must when walls
/// leave a gathering no room to be round.
const RESIGNED: f64 = 16.0;

/// How much room those take up who have gathered at each spot.
#[derive(Clone, Debug, Default)]
pub(super) struct Gatherings {
    /// Each spot's bits and the sum of the squared radii there, in the order of the bits.
    spots: Vec<([u64; 2], f64)>,
}

impl Gatherings {
    pub fn clear(&mut self) {
        self.spots.clear();
        self.spots.reserve(64);
    }

    #[inline]
    pub fn count(&mut self, presence: &Presence) {
        if presence.stance == Stance::Gathered {
            let area = presence.radius * presence.radius;
            match self.find(presence.spot) {
                Ok(index) => self.spots[index].1 += area,
                Err(index) => self.spots.insert(index, (bits(presence.spot), area)),
            }
        }
    }

    fn find(&self, spot: Point) -> Result<usize, usize> {
        self.spots.binary_search_by_key(&bits(spot), |&(key, _)| key)
    }

    /// How far from `spot` a newcomer of this radius may stop.
    fn radius(&self, spot: Point, newcomer: f64) -> f64 {
        let area = self.find(spot).map_or(0.0, |index| self.spots[index].1);
        (area / PACKING).sqrt().max(2.5 * newcomer)
    }
}

fn bits(point: Point) -> [u64; 2] {
    [point.x.to_bits(), point.y.to_bits()]
}

impl Member {
    /// Keeps up with a target that moves, and says whether it is within range.
    #[inline]
    pub(super) fn track_target(&mut self, scene: &Scene) -> bool {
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
    pub(super) fn review_arrival(&mut self, mate: Option<f64>, scene: &Scene) {
        if !self.errand.has_route() {
            return;
        }
        let radius = self.options.radius;
        let in_range = self.errand.task == Task::Pursue && self.track_target(scene);
        let near_spot = |radii: f64| {
            (self.errand.spot - self.position).length_squared() <= (radii * radius).powi(2)
        };
        let pushed = self.manner.borrowed.is_some();
        let set_off =
            if self.errand.task == Task::Pursue { Stage::Going } else { Stage::Returning };
        let stage = match self.errand.stage {
            _ if in_range => Stage::Arrived,
            Stage::Arrived if pushed || near_spot(DISPLACED) => Stage::Arrived,
            Stage::Gathered if pushed || mate.is_some() || near_spot(DISPLACED) => Stage::Gathered,
            Stage::Arrived | Stage::Gathered => set_off,
            _ if near_spot(ON_THE_SPOT) && self.route.is_on_last_leg() => Stage::Arrived,
            _ if mate.is_some_and(|gap| self.may_gather(gap, scene)) => Stage::Gathered,
            stage => stage,
        };
        if stage != self.errand.stage {
            self.errand.stage = stage;
            self.progress.restart();
            self.route.look_in = 0.0;
            if self.errand.is_resting() && self.errand.task == Task::Follow {
                self.route.go_straight(self.errand.spot);
            }
        }
    }

    fn may_gather(&self, gap: f64, scene: &Scene) -> bool {
        let radius = self.options.radius;
        let ring = if self.errand.task == Task::Pursue { self.errand.range(radius) } else { 0.0 };
        let within =
            self.progress.remaining <= ring + scene.gatherings.radius(self.errand.spot, radius);
        gap < 0.5 * radius && (within || self.progress.stalled > RESIGNED)
    }
}

//! One step of a disc: see where the route leads, heed the neighbors, stay out of the walls, move.

use crate::crowd::avoiding::Survey;
use crate::crowd::avoiding::guard_against_others;
use crate::crowd::orders::Party;
use crate::crowd::planning::Request;
use crate::crowd::space::Lookout;
use crate::crowd::space::Surroundings;
use crate::crowd::space::is_single_file;
use crate::crowd::state::Presence;
use crate::crowd::state::Task;
use crate::crowd::step::Scratch;
use crate::geometry::{at_most, nearest_within};
use crate::random::Random;
use crate::{Member, Point};

/// The tangent of the angle by which a member bears right when it meets someone head on.
const KEEP_RIGHT: f64 = 0.5;

/// The beats of stillness after which a member tries other directions, and then another route.
const FIDGET: f64 = 8.0;
const RECONSIDER: f64 = 24.0;

/// A member makes up its mind anew after at most this many beats, and this many seconds. Deciding
/// more often than that changes nothing that can be seen. The guards hold in every step.
const DECIDE_BEATS: f64 = 0.16;
const DECIDE_SECONDS: f64 = 0.051;

impl Member {
    /// Returns its new presence. `turn` counts the steps, from a start that differs among members.
    #[inline]
    pub(super) fn walk(
        &mut self,
        me: &Presence,
        turn: u32,
        scene: &Surroundings,
        scratch: &mut Scratch,
    ) -> Presence {
        let speed = self.options.speed * self.pace.at(self.position, scene.regions);
        let period = (DECIDE_BEATS * self.options.beat()).min(DECIDE_SECONDS);
        let is_steered = self.options.turn_rate.is_some() || self.errand.task == Task::Steer;
        let steps = if is_steered { 1 } else { ((period / scene.seconds) as u32).clamp(1, 8) };
        let decides = turn.is_multiple_of(steps);
        if decides {
            let until_next = Surroundings { seconds: f64::from(steps) * scene.seconds, ..*scene };
            self.decide(me, speed, &until_next, scratch);
        }
        self.advance(me, speed, scene, scratch);
        if decides || me.is_resting() {
            return self.presence();
        }
        Presence { position: self.position, velocity: self.velocity, ..*me }
    }

    /// Chooses its intent for the next `scene.seconds`.
    fn decide(&mut self, me: &Presence, speed: f64, scene: &Surroundings, scratch: &mut Scratch) {
        let radius = self.options.radius;
        self.heed_walls(me, (speed * scene.seconds).max(radius), scene, scratch);
        self.manner.confined = is_single_file(&scratch.guards, radius, scene.seconds);
        scratch.courtesies.clear();
        scratch.guards.iter().for_each(|&wall| scratch.courtesies.push(wall));
        if self.errand.task == Task::Steer {
            self.manner.intent = scratch.courtesies.compromise(self.errand.target, speed);
            return self.turn_toward(self.errand.target.unit(), scene.seconds);
        }
        let foresight = if me.is_resting() { 0.0 } else { speed * scene.options.horizon };
        let lookout =
            Lookout { least: 0.3 * radius, guess: self.sight, most: foresight.max(2.0 * radius) };
        self.sight = scratch.neighbors.find(me, scene, lookout);
        let survey = self.survey(me, speed, scene, scratch);
        if survey.in_party {
            self.errand.party = self.errand.party.max(Party::Joined);
        }
        self.review_trade(me, scratch.neighbors.nearest(), scene);
        if self.manner.trade.is_none() {
            self.review_arrival(survey.mate, scene);
        }
        let traffic = self.manner.recall(survey.traffic, scene.seconds / self.options.beat());
        let plain = self.follow_route(traffic, speed, scene);
        let wish = make_room(self.get_past(plain, &survey, scene), &survey, speed);
        self.manner.intent = scratch.courtesies.compromise(wish, speed);
        self.take_stock(plain, &survey, scene.seconds);
    }

    /// Starts the guards anew, with one for each wall within `gap` of its rim.
    #[inline]
    fn heed_walls(&mut self, me: &Presence, gap: f64, scene: &Surroundings, scratch: &mut Scratch) {
        scratch.guards.clear();
        self.walls.limit(
            me,
            me.radius + gap,
            self.options.keys,
            scene,
            &mut scratch.walls,
            &mut scratch.guards,
        );
    }

    /// Bends the `plain` velocity to get past the neighbors.
    #[inline]
    fn get_past(&mut self, plain: Point, survey: &Survey, scene: &Surroundings) -> Point {
        if let Some(toward) = survey.obstacle
            && (survey.mate.is_none() || self.seeks_room(scene))
        {
            return self.skirt(toward, plain, scene.seconds / self.options.beat());
        }
        if !self.manner.insists() {
            self.manner.side = 0.0;
        } else if self.progress.still > FIDGET && !survey.is_queueing() {
            let spell = (self.progress.still * 0.5) as u64;
            let turn = Random::new(u64::from(self.id.slot) << 32 | spell).fraction() - 0.5;
            return plain.rotated(3.0 * turn);
        }
        // Near its goal it has no need to get past anyone.
        let need = (self.progress.remaining / (4.0 * self.options.radius)).min(1.0);
        let right = -plain.perp();
        let wish = plain + right * (KEEP_RIGHT * survey.head_on * need + self.route.veer);
        if survey.holding_back <= 0.0 || self.is_closing_up(scene) {
            return wish;
        }
        // Against traffic a queue sidles right, which turns a knot into a roundabout.
        wish.lerp(
            if self.manner.is_wary() { right * KEEP_RIGHT } else { Point::ZERO },
            survey.holding_back,
        )
    }

    /// Follows the edge of an obstacle, and tries the other way round when that gets nowhere.
    fn skirt(&mut self, toward: Point, plain: Point, beats: f64) -> Point {
        if self.manner.side == 0.0 {
            self.manner.side = if toward.cross(plain) > 0.0 { 1.0 } else { -1.0 };
        } else if self.progress.still_for_another(FIDGET, beats) {
            self.manner.side = -self.manner.side;
        }
        (toward.perp() * self.manner.side + toward * 0.2) * plain.length()
    }

    /// Moves as near to its intent as its acceleration and the guards allow.
    #[inline]
    fn advance(&mut self, me: &Presence, speed: f64, scene: &Surroundings, scratch: &mut Scratch) {
        if self.manner.intent == Point::ZERO && self.velocity == Point::ZERO {
            return;
        }
        let stride = speed * scene.seconds;
        self.heed_walls(me, stride, scene, scratch);
        guard_against_others(me, stride, scene, &mut scratch.neighbors.found, &mut scratch.guards);
        let change = at_most(
            self.manner.intent - self.velocity,
            self.options.acceleration() * scene.seconds,
        );
        self.velocity = nearest_within(&scratch.guards, self.velocity + change, speed);
        if !self.options.own_physics {
            self.position += self.velocity * scene.seconds;
        }
        if self.options.turn_rate.is_none() && self.manner.course != Point::ZERO {
            // Leaning toward its course keeps a jostled member from spinning.
            self.facing = self.velocity + self.manner.course * (0.25 * speed);
        }
    }

    /// Learns from how things stand.
    #[inline]
    fn take_stock(&mut self, plain: Point, survey: &Survey, seconds: f64) {
        let (beats, wanted) = (seconds / self.options.beat(), plain.length_squared());
        // Speeding up is no hindrance, so until it is held up this goes by its intent.
        let gained = if self.manner.insists() { self.velocity } else { self.manner.intent };
        let lost =
            if wanted > 0.0 { (1.0 - gained.dot(plain) / wanted).clamp(0.0, 1.0) } else { 0.0 };
        if survey.push.is_some() && self.errand.party == Party::None {
            self.progress.lose_ground();
        }
        self.manner.heaped = survey.parting.is_some();
        self.manner.note_queue(survey.place_in_queue, beats);
        self.manner.note_hindrance(lost, survey.pressing, beats);
        let is_held = !self.errand.is_resting() && self.progress.still > 2.0;
        let in_vain = survey
            .push
            .is_some_and(|push| is_held && self.velocity.dot(push.away) < 0.2 * push.retreat);
        self.manner.note_push(survey.push.map(|push| push.claim), in_vain, beats);
        if is_held && self.progress.still_for_another(RECONSIDER, beats) && !survey.is_queueing() {
            self.ask(Request::Refresh);
        }
    }
}

/// Puts getting off others, and out of a pusher's way, before the member's own `wish`.
#[inline]
fn make_room(wish: Point, survey: &Survey, speed: f64) -> Point {
    let wish = survey.parting.map_or(wish, |parting| wish * 0.3 + at_most(parting, 1.0) * speed);
    let Some(push) = survey.push else { return wish };
    wish.lerp(push.aside * push.retreat.min(speed), (push.retreat / (0.3 * speed)).min(1.0))
}

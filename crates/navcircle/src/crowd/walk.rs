//! One step of a disc: see where the route leads, heed the neighbors, stay out of the walls, move.

use super::avoidance::{Chooser, Survey};
use super::goal::Task;
use super::half_planes::{HalfPlane, at_most, compromise, nearest_within};
use super::neighbors::Lookout;
use super::planning::Request;
use super::presence::Presence;
use super::route::{Outlook, Traffic, Viewer};
use super::step::{Scene, Scratch};
use super::walls::is_single_file;
use crate::random::Random;
use crate::{Member, Point};

/// The tangent of the angle by which a member bears right when it meets someone head on.
const KEEP_RIGHT: f64 = 0.6;

/// The beats of stillness after which a member tries other directions, and then another route.
const FIDGET: f64 = 8.0;
const RECONSIDER: f64 = 24.0;

impl Member {
    #[inline]
    pub(super) fn walk(&mut self, me: &Presence, scene: &Scene, scratch: &mut Scratch) {
        let Scratch { neighbors, courtesies, guards, .. } = scratch;
        let (radius, beat) = (self.options.radius, self.options.beat());
        let speed = self.options.speed * self.pace.at(self.position, scene.regions);
        let stride = speed * scene.seconds;

        guards.clear();
        let wall_gap = stride.max(radius);
        self.walls.limit(
            scene.map,
            (self.position, self.options.agent()),
            (wall_gap, scene.seconds),
            guards,
        );
        self.manner.confined = is_single_file(guards, radius, scene.seconds);
        courtesies.clone_from(guards);

        let most = if me.is_resting() {
            2.0 * radius
        } else {
            (speed * scene.options.horizon).max(2.0 * radius)
        };
        self.sight =
            neighbors.find(me, scene, Lookout { least: 2.0 * stride, guess: self.sight, most });
        let chooser = Chooser {
            me,
            speed,
            beat,
            quarry: self.errand.quarry.map(|quarry| quarry.slot),
            seeks_mates: self.errand.has_route(),
            time_left: self.progress.remaining / speed + beat,
        };
        chooser.guard(&neighbors.nearest, scene, guards);

        if self.errand.task == Task::Steer {
            self.manner.intent = nearest_within(courtesies, self.errand.target, speed);
            self.advance(guards, speed, scene.seconds);
            self.turn_toward(self.errand.target.unit(), scene.seconds);
            return;
        }
        let survey = chooser.survey(&neighbors.nearest, scene, courtesies);
        self.review_arrival(survey.mate, scene);
        let plain = self.follow_route(survey.traffic, speed, scene);
        let wish = self.adapt(plain, &survey, speed, scene.seconds / beat);
        self.manner.intent = compromise(courtesies, wish, speed);
        self.advance(guards, speed, scene.seconds);
        self.take_stock(plain, &survey, scene.seconds);
    }

    /// The velocity that it would have if it were alone.
    #[inline]
    fn follow_route(&mut self, traffic: Traffic, speed: f64, scene: &Scene) -> Point {
        if self.errand.is_resting() {
            self.manner.course = Point::ZERO;
            return Point::ZERO;
        }
        let stride = speed * scene.seconds;
        self.route.look_in -= stride * (1.0 - 0.75 * self.manner.hindrance);
        if self.route.look_in <= 0.0 {
            self.look_along_route(traffic, stride, scene);
        }
        let offset = self.route.aim - self.position;
        let distance = offset.length();
        let course = if distance > 0.0 { offset * (1.0 / distance) } else { Point::ZERO };
        let remaining = distance + self.route.after;
        self.manner.course = course;
        self.progress.note(
            self.position,
            remaining,
            self.options.radius,
            scene.seconds / self.options.beat(),
        );

        let speed = speed
            .min(self.options.stoppable(remaining, scene.seconds))
            .min(distance / scene.seconds);
        let Some(turn_rate) = self.options.turn_rate else { return course * speed };
        self.turn_toward(course, scene.seconds);
        // Any faster and it would circle round its aim.
        let tightest = 0.5 * turn_rate * distance / self.facing.cross(course).abs();
        self.facing * (speed * self.facing.dot(course).max(0.0)).min(tightest)
    }

    fn look_along_route(&mut self, traffic: Traffic, stride: f64, scene: &Scene) {
        let radius = self.options.radius;
        // Someone may be standing on a waypoint.
        let leeway =
            stride + radius * (1.0 + self.progress.stalled.min(8.0) * self.manner.hindrance);
        let viewer =
            Viewer { map: scene.map, position: self.position, agent: self.options.agent(), leeway };
        let errand = &mut self.errand;
        if errand.task == Task::Pursue
            && errand.target != errand.planned_for
            && self.route.is_on_last_leg()
            && viewer.sees(errand.target)
        {
            (errand.planned_for, errand.spot, errand.shortfall) =
                (errand.target, errand.target, None);
            self.route.go_straight(errand.target);
        }
        match self.route.look(viewer, traffic) {
            Outlook::Clear => {}
            Outlook::Lost => self.ask(Request::Detour),
            Outlook::AtJump => self.ask(Request::Jump),
        }
        let in_the_open = self.walls.open_space(self.position).max(radius);
        let to_aim = self.position.distance(self.route.aim);
        self.route.look_in = in_the_open.min(0.5 * to_aim).min(to_aim - stride);
    }

    /// Bends the wish to get past the neighbors.
    #[inline]
    fn adapt(&mut self, plain: Point, survey: &Survey, speed: f64, beats: f64) -> Point {
        let mut wish = plain;
        if let Some(toward) = survey.obstacle {
            if self.manner.side == 0.0 {
                self.manner.side = if toward.cross(plain) > 0.0 { 1.0 } else { -1.0 };
            } else if self.progress.still_for_another(FIDGET, beats) {
                self.manner.side = -self.manner.side;
            }
            wish = (toward.perp() * self.manner.side + toward * 0.2) * plain.length();
        } else if self.progress.still > FIDGET && !survey.queueing {
            let spell = (self.progress.still * 0.5) as u64;
            let turn = Random::new(u64::from(self.id.slot) << 32 | spell).fraction() - 0.5;
            wish = plain.rotated(3.0 * turn);
        } else {
            if !self.manner.insists() {
                self.manner.side = 0.0;
            }
            // Near its goal it has no need to get past anyone.
            let need = (self.progress.remaining / (4.0 * self.options.radius)).min(1.0);
            wish -= plain.perp() * (KEEP_RIGHT * survey.head_on * need);
        }
        match survey.push {
            Some(push) => wish.lerp(
                push.aside * push.retreat.min(speed),
                (push.retreat / (0.3 * speed)).min(1.0),
            ),
            None => wish,
        }
    }

    /// Moves as near to its intent as its acceleration and the guards allow.
    #[inline]
    fn advance(&mut self, guards: &[HalfPlane], speed: f64, seconds: f64) {
        let change =
            at_most(self.manner.intent - self.velocity, self.options.acceleration() * seconds);
        self.velocity = nearest_within(guards, self.velocity + change, speed);
        if !self.options.own_physics {
            self.position += self.velocity * seconds;
        }
    }

    #[inline]
    fn turn_toward(&mut self, direction: Point, seconds: f64) {
        if direction == Point::ZERO {
            return;
        }
        self.facing = match self.options.turn_rate {
            Some(rate) if self.facing != Point::ZERO => {
                let most = rate * seconds;
                self.facing.rotated(self.facing.angle_to(direction).clamp(-most, most)).unit()
            }
            _ => direction,
        };
    }

    /// Learns from how the step went.
    #[inline]
    fn take_stock(&mut self, plain: Point, survey: &Survey, seconds: f64) {
        let beats = seconds / self.options.beat();
        let wanted = plain.length_squared();
        // Speeding up is no hindrance, so this goes by the intent unless a guard cut it short.
        let gained = if self.manner.insists() { self.velocity } else { self.manner.intent };
        let lost =
            if wanted > 0.0 { (1.0 - gained.dot(plain) / wanted).clamp(0.0, 1.0) } else { 0.0 };
        self.manner.note_hindrance(lost, survey.pressing, beats);
        let in_vain =
            survey.push.is_some_and(|push| self.velocity.dot(push.away) < 0.2 * push.retreat);
        let in_vain = in_vain && !self.errand.is_resting() && self.progress.still > 2.0;
        self.manner.note_push(survey.push.map(|push| push.claim), in_vain, beats);
        if self.progress.still_for_another(RECONSIDER, beats)
            && !survey.queueing
            && !self.errand.is_resting()
        {
            self.ask(Request::Refresh);
        }
        if self.options.turn_rate.is_none() && wanted > 0.0 {
            // Leaning toward its course keeps a jostled member from spinning.
            self.turn_toward((self.velocity + plain * 0.25).unit(), seconds);
        }
    }
}

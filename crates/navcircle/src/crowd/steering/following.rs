//! The velocity that a disc would have on its route if it were alone.

use crate::crowd::planning::Request;
use crate::crowd::space::Surroundings;
use crate::crowd::state::Task;
use crate::crowd::state::{Outlook, Traffic, Viewer};
use crate::random::Random;
use crate::{Member, NoPath, Point};

impl Member {
    #[inline]
    pub(in crate::crowd) fn follow_route(
        &mut self,
        traffic: Traffic,
        speed: f64,
        scene: &Surroundings,
    ) -> Point {
        let (radius, beats) = (self.options.radius, scene.seconds / self.options.beat());
        if self.errand.is_resting() {
            self.manner.course = Point::ZERO;
            return Point::ZERO;
        }
        if let Some(trade) = self.manner.trade {
            (self.manner.course, self.route.look_in) = (trade.course(), 0.0);
            self.progress.note(self.position, self.progress.remaining, radius, beats);
            return trade.course() * speed;
        }
        let stride = speed * scene.seconds;
        self.route.look_in -= stride * (1.0 - 0.75 * self.manner.hindrance);
        if self.route.look_in <= 0.0 {
            self.look_along_route(traffic, stride, scene);
        }
        let offset = self.route.aim - self.position;
        let distance = offset.length();
        let course = if distance > 0.0 { offset * (1.0 / distance) } else { Point::ZERO };
        self.manner.course = course;
        self.progress.note(self.position, distance + self.route.after, radius, beats);

        let speed = self.approach_speed(speed, distance, scene.seconds);
        let Some(turn_rate) = self.options.turn_rate else { return course * speed };
        self.turn_toward(course, scene.seconds);
        // Any faster and it would circle round its aim.
        let tightest = 0.5 * turn_rate * distance / self.facing.cross(course).abs();
        self.facing * (speed * self.facing.dot(course).max(0.0)).min(tightest)
    }

    /// As much of `speed` as overshoots neither the goal nor an aim that is `distance` away.
    #[inline]
    fn approach_speed(&self, speed: f64, distance: f64, seconds: f64) -> f64 {
        let speed = speed
            .min(self.options.stoppable(self.progress.remaining, seconds))
            .min(distance / seconds);
        // Easing into its place, it asks for no more room than it will take.
        let eases = self.manner.insists() && self.route.is_on_last_leg();
        if eases { speed.min(2.0 * distance / self.options.beat()) } else { speed }
    }

    fn look_along_route(&mut self, traffic: Traffic, stride: f64, scene: &Surroundings) {
        let radius = self.options.radius;
        let viewer = Viewer {
            map: scene.map,
            position: self.position,
            agent: self.options.agent(),
            // Someone may be standing on a waypoint.
            leeway: stride
                + radius * (1.0 + self.progress.stalled.min(8.0) * self.manner.hindrance),
            lane: Random::new(self.id.slot.into()).fraction(),
        };
        let errand = &mut self.errand;
        let has_moved = errand.task == Task::Pursue && errand.target != errand.planned_for;
        if has_moved && self.route.is_on_last_leg() && viewer.sees(errand.target) {
            errand.planned(errand.target, radius, NoPath::Unreachable);
            self.route.go_straight(errand.target);
        }
        match self.route.look(viewer, traffic) {
            Outlook::Clear => {}
            Outlook::Lost => self.ask(Request::Detour),
            Outlook::AtJump => self.ask(Request::Jump),
        }
        self.look_at_party(viewer, scene);
        let open_space = self.walls.open_space(self.position);
        let is_opposed = traffic == Traffic::Oncoming && open_space <= 0.0;
        self.route.veer = if is_opposed { self.route.veer_to_own_side(viewer) } else { 0.0 };
        let to_aim = self.position.distance(self.route.aim);
        self.route.look_in = open_space.max(radius).min(0.5 * to_aim).min(to_aim - stride);
    }

    #[inline]
    pub(in crate::crowd) fn turn_toward(&mut self, direction: Point, seconds: f64) {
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
}

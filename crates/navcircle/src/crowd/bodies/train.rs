//! A long body as a member of a crowd, and the planning that it asks for.

use super::fit::{Fit, longest};
use super::layout::Vacancy;
use super::plan::Destination;
use super::rail::Rail;
use crate::crowd::saved::{are_modest, are_modest_points};
use crate::crowd::space::Grid;
use crate::crowd::state::Request;
use crate::crowd::state::{Presence, Stance};
use crate::crowd::state::{Stage, Task};
use crate::geometry::Segment;
use crate::saved::saved_fields;
use crate::{Error, Member, MemberOptions, NavMap, NoPath, Point};

/// How many of its longest links' lengths of rail a body keeps behind its tail, to back up along.
const KEPT_BEHIND: f64 = 64.0;

#[derive(Clone, Debug)]
pub(crate) struct Train {
    pub(super) rail: Rail,
    /// Where on the rail the head is.
    pub(super) at: f64,
    /// Negative when it backs up.
    pub(super) speed: f64,
    pub(super) joints: Vec<Point>,
    /// The slot of the member that it is waiting for.
    pub(super) waits_for: Option<u32>,
    /// The beats for which it will go on backing up.
    pub(super) backing: f64,
    /// The beats for which it has hardly moved although it wants to.
    pub(super) waited: f64,
    /// The beats until it may ask to swerve again.
    pub(super) swerve_in: f64,
    /// Whether the rail ends early, at a place from which to plan again.
    pub(super) provisional: bool,
}

saved_fields!(Train {
    rail,
    at,
    speed,
    joints,
    waits_for,
    backing,
    waited,
    swerve_in,
    provisional
});

impl Train {
    fn new(trail: Vec<Point>, ahead: &[Point], lengths: &[f64]) -> Self {
        let mut train = Self {
            rail: Rail::new(vec![Point::ZERO]),
            at: 0.0,
            speed: 0.0,
            joints: Vec::new(),
            waits_for: None,
            backing: 0.0,
            waited: 0.0,
            swerve_in: 0.0,
            provisional: false,
        };
        train.relay(trail, ahead);
        train.rail.pose(train.at, lengths, &mut train.joints);
        train
    }

    /// One that stands in this pose at the end of `trail`, which is not empty.
    pub fn resume(trail: Vec<Point>, joints: Vec<Point>) -> Self {
        Self { joints, ..Self::new(trail, &[], &[]) }
    }

    pub fn joints(&self) -> &[Point] {
        &self.joints
    }

    pub fn ahead(&self) -> impl Iterator<Item = Point> + '_ {
        self.rail.after(self.at).iter().copied()
    }

    pub fn is_sound(&self, options: &MemberOptions) -> bool {
        !options.links.is_empty()
            && super::check_links(&options.links).is_ok()
            && are_modest([self.at, self.speed, self.waited])
            && are_modest_points(self.joints.iter().copied())
    }

    pub(super) fn links(&self) -> impl Iterator<Item = Segment> + '_ {
        self.joints.windows(2).map(|ends| Segment::new(ends[1], ends[0]))
    }

    /// The rail up to the head, without what is far behind the tail.
    pub(super) fn trail(&self, fit: &Fit) -> Vec<Point> {
        let tail = self.rail.pose(self.at, fit.lengths, &mut Vec::new()).unwrap_or(0.0);
        self.rail.between(tail - KEPT_BEHIND * fit.reach, self.at)
    }

    /// Puts the head at the end of `trail`, with `ahead` before it.
    pub(super) fn relay(&mut self, mut trail: Vec<Point>, ahead: &[Point]) {
        self.at = Rail::new(trail.clone()).length();
        trail.extend(ahead);
        self.rail = Rail::new(trail);
    }
}

impl Member {
    /// Lays a new body on free floor, off the `others` if it can.
    pub(in crate::crowd) fn lay_out(
        &mut self,
        map: &NavMap,
        others: &[Member],
    ) -> Result<(), Error> {
        let options = self.options.clone();
        super::check_links(&options.links)?;
        let margin = options.radius + 0.25 * longest(&options.links);
        let span = 2.0 * options.links.iter().sum::<f64>() + 8.0 * margin;
        let mut taken = Vec::new();
        for other in others {
            let joints = other.joints();
            let spines = joints.iter().zip(joints.iter().skip(1).chain(joints.last()));
            let spines =
                spines.map(|(&from, &to)| (Segment::new(from, to), other.radius() + margin));
            taken.extend(spines.filter(|(spine, width)| {
                spine.distance_squared(self.position).sqrt() < span + width
            }));
        }
        let vacant = |point| {
            taken.iter().all(|(spine, width)| spine.distance_squared(point) > width * width)
        };
        if self.lay_anew(
            &Fit::new(map, options.radius, &options.links, options.keys),
            options.heading,
            &vacant,
        ) {
            return Ok(());
        }
        Err(Error::invalid(
            "position",
            format!("there is no room for the body behind {}", self.position),
        ))
    }

    /// Says whether there was room. A goal that cannot be reached does not count against it.
    fn lay_anew(&mut self, fit: &Fit, heading: Option<Point>, vacant: Vacancy) -> bool {
        let Some(head) = fit.map.nearest_point(self.position, fit.disc(fit.half_width)) else {
            return false;
        };
        let heading = heading.map(Point::unit);
        let planned = self.destination(fit).map(|to| fit.set_out(head, heading, &to, vacant));
        let parked = || fit.layouts(head, -heading.unwrap_or(Point::new(1.0, 0.0)), vacant).next();
        let (trail, ahead, reason) = match planned {
            Some(Ok((trail, ahead))) => (Some(trail), ahead, NoPath::GoalBlocked),
            Some(Err(reason)) => (parked(), Vec::new(), reason),
            None => (parked(), Vec::new(), NoPath::GoalBlocked),
        };
        let Some(trail) = trail else { return false };
        let train = Train::new(trail, &ahead, fit.lengths);
        (self.position, self.facing) = (head, (train.joints[0] - train.joints[1]).unit());
        self.train = Some(Box::new(train));
        self.note_plan(ahead.last().copied().unwrap_or(head), reason);
        true
    }

    /// Serves the body's request, and says whether it had to be laid out somewhere else.
    pub(in crate::crowd) fn serve_body(
        &mut self,
        map: &NavMap,
        is_round: bool,
        presences: &[Presence],
        grid: &Grid,
        found: &mut Vec<u32>,
    ) -> bool {
        if self.request == Request::Refresh && !is_round {
            return false;
        }
        let (request, options) = (std::mem::take(&mut self.request), self.options.clone());
        let fit = Fit::new(map, options.radius, &options.links, options.keys);
        if request == Request::Detour {
            self.swerve(&fit, presences, grid, found);
            return false;
        }
        let buried = self
            .joints()
            .windows(2)
            .any(|ends| !fit.is_open(ends[0], ends[1], 0.999 * options.radius));
        if buried && self.lay_anew(&fit, Some(self.facing), &|_| true) {
            return true;
        }
        // A refuge for the head is of no use unless the body is laid out behind it.
        self.position = self.joints()[0];
        self.plan_rail(&fit);
        false
    }

    fn plan_rail(&mut self, fit: &Fit) {
        let destination = self.destination(fit);
        let Some(train) = &mut self.train else { return };
        let trail = train.trail(fit);
        let planned = destination.map(|destination| fit.go_on(&trail, &destination));
        let (ahead, reason) = match planned {
            Some(Ok(ahead)) => (ahead, None),
            None => (vec![self.position], None),
            Some(Err(reason)) => {
                // It may be half way round a tight bend, from which only the old rail leads on.
                let onward = train.rail.between(train.at, train.at + 2.0 * fit.reach);
                let is_open = fit.clears(&[fit.last_link(&trail), onward.clone()].concat());
                (if is_open { onward } else { vec![self.position] }, Some(reason))
            }
        };
        train.provisional = reason.is_some() && ahead.len() > 1;
        train.relay(trail, &ahead);
        self.note_plan(ahead[ahead.len() - 1], reason.unwrap_or(NoPath::GoalBlocked));
    }

    fn note_plan(&mut self, end: Point, reason: NoPath) {
        self.request = Request::None;
        if self.errand.has_route() {
            self.errand.planned(end, self.options.radius, reason);
            if end != self.position {
                self.errand.stage = Stage::Going;
            }
        }
    }

    fn destination(&self, fit: &Fit) -> Option<Destination> {
        match self.errand.task {
            Task::Stay | Task::Steer | Task::Hold => None,
            Task::Follow => Some(Destination::Along(self.route.points().collect())),
            Task::Reach | Task::Pursue => {
                let target = self.errand.target;
                Some(Destination::Point(
                    fit.map.nearest_point(target, fit.disc(fit.half_width)).unwrap_or(target),
                ))
            }
        }
    }

    /// Adds a presence for each link.
    pub(in crate::crowd) fn show_links(&self, presences: &mut Vec<Presence>) {
        let head = self.presence();
        let (velocity, intent) = (self.velocity.dot(head.course), head.intent.dot(head.course));
        presences.extend(self.train.iter().flat_map(|train| train.links()).map(|link| {
            let forward = link.span().unit();
            Presence {
                position: link.from.lerp(link.to, 0.5),
                course: link.span() * 0.5,
                velocity: forward * velocity,
                intent: forward * intent,
                stance: Stance::Link,
                ..head
            }
        }));
    }
}

//! One step of a long body: forward along its rail, or waiting, or backing up for another body.
//!
//! Discs get out of a body's way, and it backs up for one that cannot. For other bodies and for
//! players it stops well short, so that there is room to swerve.

use super::Train;
use super::fit::{bridge, longest};
use crate::crowd::avoiding::allowance;
use crate::crowd::space::Surroundings;
use crate::crowd::state::Claim;
use crate::crowd::state::Request;
use crate::crowd::state::{Presence, Stance};
use crate::crowd::state::{Stage, Task};
use crate::crowd::steering::{Scratch, track_target};
use crate::geometry::Segment;
use crate::random::Random;
use crate::{Member, MemberOptions, Point};

/// The gap, in half-widths, that a head keeps to whatever it passes.
pub(super) const BERTH: f64 = 0.3;

/// The beats that a body waits before it expects another to back up, and before it swerves even
/// round discs.
pub(super) const PATIENCE: f64 = 6.0;

/// The beats for which it goes on backing up once nobody asks it to, and between tries to swerve.
const PAUSE: f64 = 3.0;

/// The most that it backs up to free a disc, in stand-offs.
const RELEASE: f64 = 6.0;

/// One body is waiting for another member.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Wait {
    by: u32,
    on: u32,
    claim: Claim,
    is_impatient: bool,
    is_held: bool,
}

impl Wait {
    /// Whether the disc `me` has to back away from `link`. A body that doubles back moves its links
    /// in any direction and by jerks, so no gap is sure to be enough.
    pub fn shoos(&self, me: &Presence, link: &Presence) -> bool {
        self.by == link.slot && (self.on == me.slot || self.is_held && link.intent != Point::ZERO)
    }
}

/// Something on the rail.
struct Obstruction<'a> {
    distance: f64,
    other: &'a Presence,
    /// Whether it is there now, and not only about to be.
    is_present: bool,
}

/// How far short of an obstruction a body stops.
pub(super) fn standoff(options: &MemberOptions) -> f64 {
    longest(&options.links) + 3.0 * options.radius
}

impl Member {
    pub(in crate::crowd) fn wait(&self) -> Option<Wait> {
        let train = self.train.as_ref()?;
        let is_impatient = train.waited > PATIENCE || train.backing > 0.0;
        Some(Wait {
            by: self.id.slot,
            on: train.waits_for?,
            claim: self.claim(),
            is_impatient,
            is_held: train.waited > PAUSE,
        })
    }

    /// Returns its new presence.
    pub(in crate::crowd) fn drive(
        &mut self,
        me: &Presence,
        scene: &Surroundings,
        scratch: &mut Scratch,
    ) -> Presence {
        let in_range = self.errand.task == Task::Pursue && track_target(self, scene);
        let Some(mut train) = self.train.take() else { return *me };
        let beats = scene.seconds / self.options.beat();
        let top_speed = self.options.speed * self.pace.at(self.position, scene.regions);
        let remaining = (train.rail.length() - train.at).max(0.0);
        let wanted = if in_range || !self.errand.has_route() { 0.0 } else { remaining };

        let obstruction = self.look_ahead(&train, wanted, me, scene, &mut scratch.neighbors.found);
        let free = obstruction
            .as_ref()
            .map_or(wanted, |found| (found.distance - standoff(&self.options)).max(0.0));
        let was_backing = train.backing > 0.0;
        let asker = train.asked_to_back_up(me, scene, free, beats);
        if was_backing && train.backing <= 0.0 {
            // The old rail leads back into the same trouble.
            self.ask(Request::Refresh);
        }
        let intent = if train.backing > 0.0 {
            -top_speed
        } else {
            self.options.stoppable(free, scene.seconds).min(top_speed)
        };
        let change = self.options.acceleration() * scene.seconds;
        let speed =
            intent.clamp(train.speed - change, train.speed + change).min(remaining / scene.seconds);
        let touched = train.advance(speed, &self.options.links, me, scene, scratch);

        let is_held = (wanted > 0.0 || train.backing > 0.0) && train.speed.abs() < 0.1 * top_speed;
        train.waited = if is_held { train.waited + beats } else { 0.0 };
        let present =
            obstruction.as_ref().filter(|found| found.is_present).map(|found| found.other);
        train.waits_for = touched
            .map(|other| other.slot)
            .or(present.map(|other| other.slot).filter(|_| train.backing <= 0.0));
        let is_on_a_disc = touched.is_some_and(|other| yields_to(other, me));
        if is_on_a_disc {
            train.let_go(&self.options);
        }
        self.manner.note_push(asker, asker.is_some() && is_held, beats);
        self.manner.note_hindrance(f64::from(is_held), train.waits_for.is_some(), beats);
        self.show_motion(&train, intent);
        if train.backing > 0.0 {
            self.progress.lose_ground();
        }
        self.progress.note(self.position, remaining, self.options.radius, beats);

        let stays_in_the_way = present.is_some_and(|other| {
            (other.velocity.dot(me.course) < 0.3 * top_speed || is_backing_away(other, me))
                && other.velocity.cross(me.course).abs() < 0.5 * top_speed
        });
        train.swerve_in = (train.swerve_in - beats).max(0.0);
        if train.swerve_in == 0.0
            && (stays_in_the_way && train.backing <= 0.0
                || train.waited > PATIENCE && !is_on_a_disc)
        {
            train.swerve_in = PAUSE + 0.25 * train.waited;
            self.ask(Request::Detour);
        }
        self.errand.stage = match present {
            _ if train.provisional => Stage::Going,
            _ if wanted <= 1e-3 * self.options.radius => Stage::Arrived,
            Some(other) if is_held && other.stands_on_goal_of(me) => Stage::Gathered,
            _ if self.errand.is_resting() && self.errand.task != Task::Pursue => Stage::Returning,
            _ if self.errand.stage == Stage::Returning => Stage::Returning,
            _ => Stage::Going,
        };
        if train.provisional && remaining < standoff(&self.options) {
            self.ask(Request::Refresh);
        }
        if self.errand.task == Task::Follow {
            self.route.pass(self.position, standoff(&self.options));
        }
        self.train = Some(train);
        self.presence()
    }

    fn show_motion(&mut self, train: &Train, intent: f64) {
        let nearby = 0.25 * self.options.radius;
        let course = (train.rail.at(train.at + nearby) - train.rail.at(train.at - nearby)).unit();
        (self.position, self.facing) =
            (train.joints[0], (train.joints[0] - train.joints[1]).unit());
        (self.manner.course, self.manner.intent) = (course, course * intent);
        self.velocity = course * train.speed;
    }

    /// The first thing within braking distance that will not get out of the way.
    fn look_ahead<'a>(
        &self,
        train: &Train,
        wanted: f64,
        me: &Presence,
        scene: &Surroundings<'a>,
        found: &mut Vec<u32>,
    ) -> Option<Obstruction<'a>> {
        let braking = 0.5 * train.speed * train.speed / self.options.acceleration();
        let sight = 2.0 * standoff(&self.options) + braking + self.options.speed * scene.seconds;
        let look = sight.min(wanted);
        let pieces = (2.0 * look / me.radius).ceil().min(32.0);
        let mut first: Option<Obstruction> = None;
        for &index in scene.grid.near(me.position, 3.0 * sight, found) {
            let other = &scene.presences[index as usize];
            let is_quarry = self.errand.quarry.is_some_and(|quarry| quarry.slot == other.slot);
            if !me.heeds(other) || is_quarry || yields_to(other, me) {
                continue;
            }
            let width = (1.0 + BERTH) * me.radius + other.radius;
            // Where another body is about to be counts too, if that one has the right of way and
            // this one is not there yet: so one of two stops before a crossing, not on it.
            let lane = Segment::new(other.position, other.position + other.course * (2.0 * sight));
            let has_lane = other.stance == Stance::Head
                && other.intent.dot(other.course) > 0.0
                && other.course.cross(me.course).abs() > 0.3
                && other.claim.beats(&me.claim)
                && lane.distance_squared(me.position) > width * width;
            for (spine, is_present) in
                [(other.spine(), true)].into_iter().chain(has_lane.then_some((lane, false)))
            {
                // Moving away from something that is already too near is always allowed.
                let least = (width * width).min(spine.distance_squared(me.position) * (1.0 - 1e-9));
                let distances = (1..=pieces as u32).map(|piece| look * f64::from(piece) / pieces);
                let mut nearer = distances.take_while(|&distance| {
                    first.as_ref().is_none_or(|first| distance < first.distance)
                });
                if let Some(distance) = nearer.find(|distance| {
                    spine.distance_squared(train.rail.at(train.at + distance)) < least
                }) {
                    first = Some(Obstruction { distance, other, is_present });
                }
            }
        }
        first
    }
}

/// Whether `other` is a body that faces `me` and is backing up.
pub(super) fn is_backing_away(other: &Presence, me: &Presence) -> bool {
    other.is_firm() && other.course.dot(me.course) < 0.0 && other.intent.dot(other.course) < 0.0
}

/// Whether `other` is a disc that gets out of the way of the body `me`.
pub(super) fn yields_to(other: &Presence, me: &Presence) -> bool {
    !other.is_firm() && other.heeds(me)
}

impl Train {
    /// Starts or keeps up backing for a body that has the right of way and cannot get past, and
    /// returns that one's claim. A body that has `free` rail ahead clears the way by going on.
    fn asked_to_back_up(
        &mut self,
        me: &Presence,
        scene: &Surroundings,
        free: f64,
        beats: f64,
    ) -> Option<Claim> {
        let is_backing = self.backing > 0.0;
        let is_stopped = free < me.radius || self.waited > PAUSE;
        let asks = |wait: &&Wait| {
            wait.on == me.slot
                && (is_backing || wait.is_impatient && is_stopped)
                && wait.claim.beats(&me.claim)
        };
        let asker = scene.waits.iter().filter(asks).map(|wait| wait.claim).max();
        self.backing = if asker.is_some() { PAUSE } else { (self.backing - beats).max(0.0) };
        asker
    }

    /// A disc that has not got out of the way by now is trapped against a wall, so the body backs
    /// up. How far is left to chance, or the same thing would happen again.
    fn let_go(&mut self, options: &MemberOptions) {
        if self.waited > 2.0 * PATIENCE && self.backing <= 0.0 {
            let chance = Random::new(self.at.to_bits() ^ self.waited.to_bits()).fraction();
            self.backing = PAUSE + chance * RELEASE * standoff(options) / options.radius;
        }
    }

    /// Moves at `speed`, or at as much of it as the others allow. Returns one who is in the way.
    fn advance<'a>(
        &mut self,
        speed: f64,
        lengths: &[f64],
        me: &Presence,
        scene: &Surroundings<'a>,
        scratch: &mut Scratch,
    ) -> Option<&'a Presence> {
        let mut touched = None;
        self.speed = 0.0;
        for speed in
            [1.0, 0.5, 0.125].map(|share| share * speed).into_iter().filter(|&speed| speed != 0.0)
        {
            let at = (self.at + speed * scene.seconds).min(self.rail.length());
            if self.rail.pose(at, lengths, &mut scratch.joints).is_none() {
                continue;
            }
            let moved = scratch.joints.windows(2).map(|ends| Segment::new(ends[1], ends[0]));
            let found = &mut scratch.neighbors.found;
            let in_the_way =
                self.links().zip(moved).find_map(|(old, new)| trespass(old, new, me, scene, found));
            match in_the_way {
                Some(other) => touched = Some(other),
                None => {
                    (self.at, self.speed) = (at, speed);
                    self.joints.copy_from_slice(&scratch.joints);
                    break;
                }
            }
        }
        touched
    }
}

/// A member toward which a link would close more than its half of the gap, by moving from `old` to
/// `new`. This is the guard that discs keep too.
fn trespass<'a>(
    old: Segment,
    new: Segment,
    me: &Presence,
    scene: &Surroundings<'a>,
    found: &mut Vec<u32>,
) -> Option<&'a Presence> {
    let moved = old.from.distance(new.from).max(old.to.distance(new.to));
    let reach = 0.5 * old.span().length() + me.radius + 2.0 * moved;
    let near = scene.grid.near(old.from.lerp(old.to, 0.5), reach, found).iter();
    let mut others =
        near.map(|&index| &scene.presences[index as usize]).filter(|other| me.heeds(other));
    let is_trespassed = |other: &&Presence| {
        let bridge = bridge(old, other.spine());
        let gap = bridge.span().length() - me.radius - other.radius;
        let closed = |end: Point| (end - bridge.from).dot(bridge.span().unit());
        let closed = closed(new.from).max(closed(new.to)) - 1e-10 * me.radius;
        !lie_across(old, other.spine())
            && allowance(gap, me.radius.min(other.radius)).is_some_and(|most| closed > most)
    };
    others.find(is_trespassed)
}

/// Without the bounds, rounding makes some links that lie end to end cross, and so go unguarded.
fn lie_across(a: Segment, b: Segment) -> bool {
    a.crosses(b) && a.bounds().overlaps(&b.bounds())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn links_that_lie_end_to_end_are_not_across_each_other() {
        for turn in 0..10_000 {
            let along = Point::from_angle(f64::from(turn));
            let link = |from: f64, to: f64| Segment::new(along * from, along * to);
            assert!(!lie_across(link(-4.7, -1.3), link(0.9, 5.1)), "turn {turn}");
            assert!(lie_across(link(-1.0, 1.0), Segment::new(along.perp(), -along.perp())));
        }
    }
}

//! What a disc's neighbors ask of its velocity.
//!
//! These limits are *soft*: they look ahead, and may be broken. While nobody is held up they
//! are [`orca`](super::orca)'s. After that, who has the [right of way](super::right_of_way) ignores the other,
//! and the other keeps clear, or queues.

use wide::f32x4;

use super::orca::Encounters;
use super::right_of_way::precedes;
use super::soft_limits::{LANES, SoftLimits};
use crate::crowd::bodies::Wait;
use crate::crowd::space::{Neighbor, Surroundings};
use crate::crowd::state::{Claim, Presence, Stance, Task, Traffic};
use crate::crowd::tuning::{
    BACKING_AWAY, ELBOW_ROOM, GIVE, IN_STEP, NEAR, QUEUE_GAP, REACTION, SAME_WAY,
};
use crate::geometry::HalfPlane;
use crate::{Member, Point};

/// Someone with the right of way is coming through.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Push {
    pub claim: Claim,
    /// The speed at which the member has to retreat.
    pub retreat: f64,
    /// The unit vector away from the pusher.
    pub away: Point,
    /// The unit vector out of the pusher's way.
    pub aside: Point,
}

/// What a member makes of its neighbors.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Survey {
    pub traffic: Traffic,
    /// How soon someone is coming straight at it, from 0 to 1.
    pub head_on: f64,
    pub push: Option<Push>,
    /// Whether someone just ahead has to give way.
    pub pressing: bool,
    /// The share of its speed that it gives up to keep its distance in a queue.
    pub holding_back: f64,
    /// How many stand before it, if that queue has stopped.
    pub place_in_queue: u8,
    /// The direction of something just ahead that neither moves nor gives way.
    pub obstacle: Option<Point>,
    /// The way out from among those that it was put on top of, longer the deeper it is.
    pub parting: Option<Point>,
    /// The gap to the nearest member that stands on its spot.
    pub occupant: Option<f64>,
    /// Whether a neighbor is sent to a spot that overlaps its own.
    pub is_contested: bool,
    /// The gap to the nearest of its party that rests nearer to the target.
    pub mate: Option<f64>,
}

impl Survey {
    pub fn is_queueing(&self) -> bool {
        self.holding_back > 0.5
    }
}

/// A member looking over its neighbors.
struct Surveyor<'a> {
    member: &'a Member,
    me: &'a Presence,
    speed: f64,
    /// The seconds in which it makes room.
    reaction: f64,
    waits: &'a [Wait],
    limits: &'a mut SoftLimits,
    survey: Survey,
}

/// Adds the limits that it owes to its neighbors.
#[inline]
pub(crate) fn survey(
    member: &Member,
    me: &Presence,
    speed: f64,
    scene: &Surroundings,
    neighbors: &[Neighbor],
    limits: &mut SoftLimits,
    encounters: &mut Vec<Encounters>,
) -> Survey {
    encounters.clear();
    encounters.reserve(32);
    encounters
        .extend(neighbors.chunks(LANES).map(|four| Encounters::new(me, four, scene.presences)));
    let reaction = (REACTION * member.options.beat()).max(scene.seconds);
    let (waits, survey) = (scene.waits, Survey::default());
    let mut surveyor = Surveyor { member, me, speed, reaction, waits, limits, survey };
    surveyor.notice_traffic(encounters);
    for (number, batch) in neighbors.chunks(u32::BITS as usize).enumerate() {
        // Picking them out first leaves one hard branch for each, and none for the others.
        let mut special = surveyor.pick_out(batch, scene.presences);
        while special != 0 {
            let place = number * u32::BITS as usize + special.trailing_zeros() as usize;
            let other = &scene.presences[neighbors[place].index as usize];
            let share = surveyor.deal_with(&neighbors[place], other).unwrap_or(0.0);
            encounters[place / LANES].share.as_array_mut()[place % LANES] = share;
            special &= special - 1;
        }
    }
    if !me.is_resting() && !me.insists {
        // Nothing needs avoiding after it has arrived.
        let time_left = member.progress.remaining / speed + member.options.beat();
        let is_in_step = member.route.march.is_some() && !member.manner.is_wary();
        let time_left = if is_in_step { IN_STEP * member.options.beat() } else { time_left };
        let urgency = 1.0 / scene.options.horizon.min(time_left).max(2.0 * scene.seconds) as f32;
        encounters.iter().for_each(|four| surveyor.limits.push_four(four.half_planes(me, urgency)));
    }
    surveyor.survey
}

impl Surveyor<'_> {
    #[inline]
    fn notice_traffic(&mut self, encounters: &[Encounters]) {
        let (mut any_oncoming, mut head_on) = (false, f32x4::ZERO);
        for (is_oncoming, soon) in encounters.iter().map(|four| four.oncoming(self.me)) {
            (any_oncoming, head_on) = (any_oncoming | is_oncoming, head_on.fast_max(soon));
        }
        let [a, b, c, d] = head_on.to_array();
        self.survey.head_on = a.max(b).max(c.max(d)).into();
        self.survey.traffic = if any_oncoming { Traffic::Oncoming } else { Traffic::None };
    }

    /// A bit for each of `neighbors` who is not just another walker to steer round.
    #[inline]
    fn pick_out(&mut self, neighbors: &[Neighbor], presences: &[Presence]) -> u32 {
        let (me, mut special, mut walkers) = (self.me, 0, false);
        let chases = self.member.errand.quarry.is_some();
        for (place, neighbor) in neighbors.iter().enumerate() {
            let other = &presences[neighbor.index as usize];
            let is_peer = (other.stance == Stance::Walking)
                & (other.claim.priority == me.claim.priority)
                & (other.avoids & me.groups != 0);
            let is_pressed = (me.insists | other.insists) & (neighbor.gap < NEAR * me.radius);
            special |= u32::from(!is_peer | is_pressed | chases | (neighbor.gap < 0.0)) << place;
            walkers |= other.stance == Stance::Walking;
        }
        self.survey.traffic =
            self.survey.traffic.max(if walkers { Traffic::SameWay } else { Traffic::None });
        special
    }

    /// Settles who avoids whom, and returns the member's share in doing that by ORCA, if any.
    #[inline]
    fn deal_with(&mut self, neighbor: &Neighbor, other: &Presence) -> Option<f32> {
        let me = self.me;
        let errand = &self.member.errand;
        let is_occupant = other.stance != Stance::Walking
            && errand.task != Task::Pursue
            && other.stands_on_goal_of(me);
        if is_occupant {
            self.survey.occupant.get_or_insert(neighbor.gap);
        }
        let width = me.radius + other.radius;
        self.survey.is_contested |= (other.spot - me.spot).length_squared() < width * width;
        let to_end = |point: Point| (point - errand.end).length_squared();
        let is_mate = other.is_resting()
            && other.party == me.party
            && errand.is_closing
            && to_end(other.position) < to_end(me.position);
        if is_mate {
            self.survey.mate.get_or_insert(neighbor.gap);
        }
        let smaller = me.radius.min(other.radius);
        if neighbor.gap < -1.01 * GIVE * smaller {
            *self.survey.parting.get_or_insert_default() -=
                neighbor.toward * (0.2 - neighbor.gap / smaller);
            return None;
        }
        // It walks straight up to these. The guards keep it from touching them.
        let is_quarry = errand.quarry.is_some_and(|quarry| quarry.slot == other.slot);
        if is_quarry && errand.place.is_none() || is_occupant && other.stance != Stance::Link {
            return None;
        }
        let stands_firm = other.is_firm()
            || !other.heeds(me)
            || other.claim.priority > me.claim.priority
            || is_mate && errand.place.is_none();
        let share = if stands_firm || other.is_resting() { 1.0 } else { 0.5 };
        let outranks = me.claim.priority > other.claim.priority;
        if !(stands_firm | outranks | me.insists | other.insists) {
            return Some(share);
        }
        let ahead = neighbor.toward.dot(me.course);
        if !stands_firm && precedes(me, other) {
            self.survey.pressing |= neighbor.gap < NEAR * me.radius && ahead > 0.3;
            return (!outranks || other.is_resting()).then_some(share);
        }
        self.keep_clear(neighbor, other);
        if other.stance == Stance::Walking && ahead > 0.45 && other.course.dot(me.course) > SAME_WAY
        {
            self.queue_behind(neighbor, other, ahead);
        }
        if stands_firm
            && neighbor.gap < 0.5 * me.radius
            && ahead > 0.0
            && other.velocity.length() < 0.1 * self.speed
        {
            self.survey.obstacle.get_or_insert(neighbor.toward);
        }
        stands_firm.then_some(share)
    }

    /// Keeps out of the way of `other`, as that one means to move.
    #[inline]
    fn keep_clear(&mut self, neighbor: &Neighbor, other: &Presence) {
        let away = -neighbor.toward;
        let mut closing = other.intent.dot(away).max(other.velocity.dot(away));
        if other.stance == Stance::Link {
            // A link swings sideways on a bend.
            closing += 0.4 * other.intent.length();
            if self.waits.iter().any(|wait| wait.shoos(self.me, other)) {
                closing = closing.max(neighbor.gap / self.reaction + BACKING_AWAY * self.speed);
            }
        }
        let room =
            if self.me.is_resting() { 0.0 } else { ELBOW_ROOM * self.me.radius.min(other.radius) };
        let spare = if closing > 0.0 { neighbor.gap - room } else { neighbor.gap.max(0.0) };
        let retreat = closing - spare / self.reaction;
        self.limits.push(HalfPlane::new(neighbor.toward, (-retreat).max(-0.9 * self.speed)));
        if retreat <= 0.0 {
            return;
        }
        let noticeable = 0.1 * self.speed.min(other.intent.length());
        let is_strongest = self.survey.push.is_none_or(|push| other.claim.beats(&push.claim));
        if noticeable > 0.0 && retreat.min(closing) > noticeable && is_strongest {
            let right = -other.intent.unit().perp();
            let aside = if right.dot(away) > 0.01 { right } else { -right };
            self.survey.push = Some(Push { claim: other.claim, retreat, away, aside });
        }
    }

    /// Slows down instead of sliding round `other`, whose direction has the cosine `ahead`.
    #[inline]
    fn queue_behind(&mut self, neighbor: &Neighbor, other: &Presence, ahead: f64) {
        if !self.member.manner.queues() {
            return;
        }
        let spare = neighbor.gap - QUEUE_GAP * self.me.radius.min(other.radius);
        let allowed =
            other.velocity.dot(neighbor.toward).max(0.0) + spare / self.member.options.beat();
        let holding_back = (1.0 - allowed / (self.speed * ahead)).min(1.0);
        let survey = &mut self.survey;
        survey.holding_back = survey.holding_back.max(holding_back);
        if holding_back > 0.7 {
            survey.place_in_queue =
                survey.place_in_queue.max(other.place_in_queue.saturating_add(1));
        }
    }
}

//! What a disc's neighbors ask of its velocity.
//!
//! There are two kinds of limit. *Courtesies* look ahead and may be broken: ORCA's half-planes (van
//! den Berg, Guy, Lin and Manocha, 2011), and the duty to keep clear of one who has the right of
//! way. *Guards* are never broken: in one step a member closes at most half of the gap to each
//! neighbor, so two cannot meet whatever the other does (the buffered Voronoi cell of Zhou, Wang,
//! Bandyopadhyay and Schwager, 2017). Standing still satisfies every guard.

use super::half_planes::HalfPlane;
use super::neighbors::Neighbor;
use super::presence::{Presence, Stance};
use super::right_of_way::{Claim, precedes};
use super::route::Traffic;
use super::step::Scene;
use crate::Point;

/// The share of the smaller radius by which two members may overlap. It lets two abreast through a
/// passage that is exactly two wide.
pub(super) const GIVE: f64 = 0.04;

/// The gap, in radii, that a member leaves to one who has the right of way.
const ELBOW_ROOM: f64 = 0.1;

/// The beats in which it makes that room.
const REACTION: f64 = 0.6;

/// The gap, in radii, within which two members count as touching.
const TOUCHING: f64 = 0.5;

/// Someone with the right of way is coming through.
#[derive(Clone, Copy, Debug)]
pub(super) struct Push {
    pub claim: Claim,
    /// The speed at which the member has to retreat.
    pub retreat: f64,
    /// The unit vector out of the pusher's way.
    pub aside: Point,
    pub away: Point,
}

/// What a member makes of its neighbors.
#[derive(Clone, Copy, Debug)]
pub(super) struct Survey {
    pub traffic: Traffic,
    /// How squarely and how soon someone is coming the other way, from 0 to 1.
    pub head_on: f64,
    pub push: Option<Push>,
    /// Someone just ahead has to give way.
    pub pressing: bool,
    /// Someone just ahead is going the same way, and has the right to.
    pub queueing: bool,
    /// The direction of something just ahead that neither moves nor gives way.
    pub obstacle: Option<Point>,
    /// The gap to the nearest member that rests nearer to the same spot.
    pub mate: Option<f64>,
}

/// A member about to choose its velocity.
pub(super) struct Chooser<'a> {
    pub me: &'a Presence,
    pub speed: f64,
    pub beat: f64,
    /// The slot of the member that it chases.
    pub quarry: Option<u32>,
    /// Whether it is near enough to its spot to meet those who took it first.
    pub seeks_mates: bool,
    /// The seconds until it expects to have arrived, after which nothing needs avoiding.
    pub time_left: f64,
}

impl Chooser<'_> {
    #[inline]
    pub fn guard(&self, neighbors: &[Neighbor], scene: &Scene, guards: &mut Vec<HalfPlane>) {
        let reach = 2.0 * self.speed * scene.seconds;
        for neighbor in neighbors.iter().filter(|neighbor| neighbor.gap < reach) {
            let give = GIVE * self.me.radius.min(scene.presences[neighbor.index as usize].radius);
            let limit = (neighbor.gap + give).max(0.0) * 0.5 / scene.seconds;
            guards.push(HalfPlane::new(neighbor.toward, limit));
        }
    }

    #[inline]
    pub fn survey(
        &self,
        neighbors: &[Neighbor],
        scene: &Scene,
        courtesies: &mut Vec<HalfPlane>,
    ) -> Survey {
        let me = self.me;
        let mut survey = Survey {
            traffic: Traffic::None,
            head_on: 0.0,
            push: None,
            pressing: false,
            queueing: false,
            obstacle: None,
            mate: None,
        };
        let urgency = 1.0 / scene.options.horizon.min(self.time_left).max(2.0 * scene.seconds);
        let reaction = (REACTION * self.beat).max(scene.seconds);
        for neighbor in neighbors {
            let other = &scene.presences[neighbor.index as usize];
            self.notice(neighbor, other, &mut survey);
            if neighbor.gap < -1.5 * GIVE * me.radius.min(other.radius) {
                // They were put on top of each other.
                let parting = (neighbor.gap / reaction - 0.1 * self.speed).max(-0.7 * self.speed);
                courtesies.push(HalfPlane::new(neighbor.toward, parting));
                survey.pressing = true;
                continue;
            }
            if self.quarry == Some(other.slot) {
                continue;
            }
            let unyielding = other.is_firm() || !other.heeds(me);
            let share = if unyielding
                | me.insists
                | other.insists
                | (me.claim.priority != other.claim.priority)
            {
                let gives_way = unyielding || precedes(other, me);
                let stands_firm = unyielding || other.claim.priority > me.claim.priority;
                let blocks =
                    neighbor.gap < TOUCHING * me.radius && neighbor.toward.dot(me.course) > 0.0;
                if !gives_way {
                    survey.pressing |=
                        neighbor.gap < 2.0 * me.radius && neighbor.toward.dot(me.course) > 0.3;
                } else if me.insists || other.insists || stands_firm {
                    courtesies.push(self.keep_clear(neighbor, other, reaction, &mut survey));
                    survey.queueing |= blocks && !stands_firm && other.course.dot(me.course) > 0.0;
                    if blocks && stands_firm && other.velocity.length() < 0.1 * self.speed {
                        survey.obstacle = survey.obstacle.or(Some(neighbor.toward));
                    }
                }
                match (gives_way, stands_firm) {
                    _ if me.insists => continue,
                    (true, true) => 1.0,
                    (true, false) if other.insists => continue,
                    (false, _)
                        if me.claim.priority > other.claim.priority && !other.is_resting() =>
                    {
                        continue;
                    }
                    _ => 0.5,
                }
            } else {
                0.5
            };
            if !me.is_resting() {
                let share = if other.is_resting() { 1.0 } else { share };
                courtesies.push(orca(me, other, neighbor, urgency, share));
            }
        }
        survey
    }

    /// Notes traffic and mates.
    #[inline]
    fn notice(&self, neighbor: &Neighbor, other: &Presence, survey: &mut Survey) {
        let me = self.me;
        if other.stance == Stance::Walking {
            let oncoming =
                (me.course.dot(other.course) < -0.3) & (neighbor.toward.dot(me.course) > 0.0);
            if oncoming {
                survey.traffic = Traffic::Oncoming;
                let width = me.radius + other.radius;
                // One who is well over to the right is passed on the left.
                let to_left = me.course.cross(neighbor.toward) * (neighbor.gap + width);
                if (-0.5 * width..1.2 * width).contains(&to_left) {
                    survey.head_on =
                        survey.head_on.max(width / (width + 0.5 * neighbor.gap.max(0.0)));
                }
            } else if survey.traffic == Traffic::None {
                survey.traffic = Traffic::SameWay;
            }
        } else if self.seeks_mates && survey.mate.is_none() && is_mate(me, other) {
            survey.mate = Some(neighbor.gap);
        }
    }

    /// The limit that keeps the member out of the way of `other`, as that one means to move.
    #[inline]
    fn keep_clear(
        &self,
        neighbor: &Neighbor,
        other: &Presence,
        reaction: f64,
        survey: &mut Survey,
    ) -> HalfPlane {
        let away = -neighbor.toward;
        let mut closing = other.intent.dot(away).max(other.velocity.dot(away));
        if other.stance == Stance::Link {
            // A link swings sideways on a bend.
            closing += 0.4 * other.intent.length();
        }
        let room = if closing > 0.0 { ELBOW_ROOM * self.me.radius.min(other.radius) } else { 0.0 };
        let spare = if closing > 0.0 { neighbor.gap - room } else { neighbor.gap.max(0.0) };
        let retreat = closing - spare / reaction;
        let noticeable = 0.1 * self.speed.min(other.intent.length());
        if retreat > noticeable
            && closing > noticeable
            && noticeable > 0.0
            && survey.push.is_none_or(|push| other.claim.beats(&push.claim))
        {
            let right = -other.intent.unit().perp();
            let aside = if right.dot(away) > 0.01 { right } else { -right };
            survey.push = Some(Push { claim: other.claim, retreat, aside, away });
        }
        HalfPlane::new(neighbor.toward, (-retreat).max(-0.9 * self.speed))
    }
}

/// Whether `other` rests nearer to a spot that it and `me` cannot both stand on.
#[inline]
pub(super) fn is_mate(me: &Presence, other: &Presence) -> bool {
    let rests = other.is_resting() || other.is_firm() && other.intent == Point::ZERO;
    let width = (1.0 - GIVE) * (me.radius + other.radius);
    rests
        && (other.spot - me.spot).length_squared() < width * width
        && (other.position - me.spot).length_squared() < (me.position - me.spot).length_squared()
}

/// ORCA's half-plane: the velocities with which `me` does its `share` of not meeting `other` within
/// 1 / `urgency` seconds.
///
/// The relative velocities that do meet form a cone, cut off near its tip by a circle. The plane
/// touches that shape at the point nearest to the present relative velocity.
#[inline]
fn orca(
    me: &Presence,
    other: &Presence,
    neighbor: &Neighbor,
    urgency: f64,
    share: f64,
) -> HalfPlane {
    let (toward, width) = (neighbor.toward, me.radius + other.radius);
    let distance = width + neighbor.gap.max(0.0);
    let relative = me.velocity - other.velocity;
    let from_cutoff = relative - toward * (distance * urgency);
    let (along, across) = (from_cutoff.dot(toward), toward.cross(from_cutoff));
    let (length, sine) = (from_cutoff.length(), width / distance);
    // In the frame of `toward`, the outward normal at the nearest point: on the circle if that
    // faces back steeply enough, else on the nearer side of the cone. Dead ahead, the right one.
    let on_circle = (along / length, across / length);
    let cosine = (1.0 - sine * sine).sqrt();
    let on_side = (-sine, if across > 0.0 { cosine } else { -cosine });
    let (back, sideways) = if along < -sine * length { on_circle } else { on_side };
    let outward = toward * back + toward.perp() * sideways;
    let depth = width * urgency - from_cutoff.dot(outward);
    HalfPlane::new(-outward, -(me.velocity.dot(outward) + share * depth))
}

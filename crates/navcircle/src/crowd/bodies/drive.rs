//! One step of a body along its way.

use super::train::{Train, patience};
use super::tuning::{FASTEST_JOINT, HELD};
use crate::body::{Place, Split, bridge};
use crate::crowd::avoiding::allowance;
use crate::crowd::space::Surroundings;
use crate::crowd::state::{Presence, Stage, Task};
use crate::crowd::steering::{Scratch, track_target};
use crate::crowd::tuning::{RESERVE, ROUND};
use crate::geometry::Segment;
use crate::{Bounds, Member, Point};

/// The links that look for their neighbors together.
const LINKS_TOGETHER: usize = 12;

/// A body has run up against another member.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Wait {
    by: u32,
    on: u32,
    has_stalled: bool,
}

impl Wait {
    pub fn of(member: &Member) -> Option<Self> {
        let dealings = &member.train.as_ref().filter(|_| !member.errand.is_resting())?.dealings;
        Some(Self { by: member.id.slot, on: dealings.touched?, has_stalled: dealings.waited > 0.5 })
    }

    /// Whether the disc `me` has to back away from `link`, however wide the gap.
    pub fn shoos(&self, me: &Presence, link: &Presence) -> bool {
        self.by == link.slot
            && (self.on == me.slot || self.has_stalled && link.intent != Point::ZERO)
    }
}

/// Returns its new presence.
pub(crate) fn drive(
    member: &mut Member,
    me: &Presence,
    scene: &Surroundings,
    scratch: &mut Scratch,
) -> Presence {
    let is_in_range = member.errand.task == Task::Pursue && is_in_range(member, scene);
    let Some(mut train) = member.train.take() else { return *me };
    let (options, seconds) = (&member.options, scene.seconds);
    let ground = scene.map.speed_near(member.place(), 0.0, options.costs).0;
    let asked = match member.errand.task {
        _ if train.dealings.is_leaving => options.speed,
        Task::Steer => member.errand.target.length().min(options.speed),
        _ if is_in_range => 0.0,
        _ => member.errand.squad.as_ref().map_or(f64::MAX, |squad| squad.speed).min(options.speed),
    };
    let top_speed = ground * asked.min(options.speed * scene.regions.slowest_on(train.spines()));
    let (stop, is_reverse) = train.way.next_stop(train.at);
    let (to_stop, to_limit) = ((stop - train.at).max(0.0), (train.limit - train.at).max(0.0));
    // The limit moves once in a round, so it follows another at an even speed.
    let following = to_limit / (1.5 * ROUND).max(seconds);
    let intent = top_speed.min(options.stoppable(to_stop.min(to_limit), seconds)).min(following);
    let intent = if to_limit < 0.05 * options.radius { 0.0 } else { intent };
    let (before, change) = (train.speed.abs(), options.acceleration() * seconds);
    let speed = intent.clamp(before - change, before + change);
    let goal = if speed * seconds >= to_stop - 1e-6 * options.radius && speed > 0.0 {
        stop
    } else {
        train.at + speed * seconds
    };

    let from = train.at;
    let most = FASTEST_JOINT * top_speed.max(speed) * seconds;
    if let Some(place) = advance(&mut train, goal, most, &options.links, me, scene, scratch) {
        member.velocity = if train.splits.is_empty() || from > 0.0 {
            (place.at - member.position) / seconds
        } else {
            Point::ZERO
        };
        member.storey = scene.map.carry(member.place(), place.at).short().unwrap_or(0);
        member.position = place.at;
        train.note_storeys(member.place(), scene.map);
        member.facing = if place.facing == Point::ZERO { member.facing } else { place.facing };
    } else {
        member.velocity = Point::ZERO;
    }
    let gear = if is_reverse { -1.0 } else { 1.0 };
    train.speed = if train.at == stop { 0.0 } else { gear * (train.at - from) / seconds };
    let remaining = train.remaining();
    let is_at_a_jump = train.orders.is_planned && remaining == 0.0 && train.orders.jump.is_some();
    if let Some(jump) = train.orders.jump.as_mut().filter(|_| is_at_a_jump) {
        jump.toll = (jump.toll - top_speed * seconds).max(0.0);
    }

    let (beats, patiences) = (seconds / options.beat(), seconds / patience(options));
    let wants_to_go = asked > 0.0
        && (remaining > 0.0 || is_at_a_jump && train.orders.jump.is_some_and(|it| it.toll == 0.0));
    let is_held = wants_to_go && train.speed.abs() < HELD * top_speed;
    let dealings = &mut train.dealings;
    dealings.waited = if is_held {
        dealings.waited + patiences
    } else {
        (dealings.waited - 8.0 * patiences).clamp(0.0, 1.0)
    };
    dealings.retry_in -= patiences;
    if dealings.retry_in < -20.0 {
        (dealings.retry_in, dealings.tries) = (0.0, dealings.tries / 2);
    }
    member.errand.stage = match member.errand.task {
        Task::Stay | Task::Hold => Stage::Arrived,
        Task::Steer => Stage::Going,
        _ if is_in_range => Stage::Arrived,
        _ if dealings.is_gathered => Stage::Gathered,
        Task::Pursue => Stage::Going,
        _ if dealings.is_leaving || remaining > 0.0 || is_at_a_jump => Stage::Going,
        _ => Stage::Arrived,
    };
    let course = if member.velocity == Point::ZERO {
        member.heading() * gear
    } else {
        member.velocity.unit()
    };
    // One that has gathered moves up where it can, but asks nobody to make way.
    let shown = if dealings.is_gathered { 0.0 } else { intent };
    (member.manner.course, member.manner.intent) = (course, course * shown);
    member.manner.note_hindrance(f64::from(is_held), dealings.touched.is_some(), beats);
    if dealings.is_leaving || !wants_to_go {
        member.progress.restart();
    }
    member.progress.note(member.position, remaining, member.options.radius, beats);
    member.train = Some(train);
    member.presence()
}

/// A vehicle's nose gets to its target before its axle does.
fn is_in_range(member: &mut Member, scene: &Surroundings) -> bool {
    let nose = member.joints()[0];
    let axle = member.place();
    member.move_to(scene.map.carry(axle, nose));
    let is_in_range = track_target(member, scene);
    member.move_to(axle);
    is_in_range
}

/// Moves on to `goal`, or as far toward it as the others allow and moves no joint more than `most`.
fn advance(
    train: &mut Train,
    mut goal: f64,
    most: f64,
    lengths: &[f64],
    me: &Presence,
    scene: &Surroundings,
    scratch: &mut Scratch,
) -> Option<Place> {
    if goal <= train.at {
        return None;
    }
    train.dealings.touched = None;
    let (joints, mut splits) = (&mut scratch.joints, Vec::<Split>::new());
    for shorter in [0.4, 0.25, 0.0] {
        let mut place = train.way.pose(goal, lengths, joints, &mut splits);
        for _ in 0..8 {
            let moves = train.joints.iter().zip(joints.iter()).enumerate();
            let on_the_floor = moves.filter(|&(joint, _)| {
                joint == 0
                    || !train.splits.iter().any(|split| {
                        split.link < joint && !splits.iter().any(|it| it.link == split.link)
                    })
            });
            let furthest = on_the_floor
                .map(|(_, (&old, &new))| (new - old).length_squared())
                .fold(0.0, f64::max);
            if furthest <= most * most {
                break;
            }
            goal = train.at + (goal - train.at) * (0.95 * most / furthest.sqrt()).max(0.2);
            place = train.way.pose(goal, lengths, joints, &mut splits);
        }
        let is_whole =
            |link: usize| !train.is_split(link) && !splits.iter().any(|split| split.link == link);
        let Some(other) =
            trespass(train, joints, most, is_whole, me, scene, &mut scratch.neighbors.found)
        else {
            (train.at, train.splits) = (goal, splits);
            train.joints.copy_from_slice(joints);
            return Some(place);
        };
        train.dealings.touched = Some(other);
        goal = train.at + (goal - train.at) * shorter;
    }
    None
}

/// The slot of a member toward which a link would close more than its half of the gap, by moving
/// from `old` to `new`. This is the guard that discs keep too.
fn trespass(
    train: &Train,
    new: &[Point],
    moved: f64,
    is_whole: impl Fn(usize) -> bool,
    me: &Presence,
    scene: &Surroundings,
    found: &mut Vec<u32>,
) -> Option<u32> {
    let (old, reserve) = (&train.joints[..], RESERVE * train.dealings.reserve);
    let links = (old.len() - 1).max(1);
    let spine = |joints: &[Point], link: usize| {
        let front = joints[link];
        Segment::new(
            if is_whole(link) { joints[(link + 1).min(joints.len() - 1)] } else { front },
            front,
        )
    };
    let is_level = |link: usize, spine: Segment, other: &Presence| {
        let front = spine.to.on(train.storey_of(link).into());
        other.is_level_with(scene.map.carry(front, bridge(spine, other.spine()).from), scene.map)
    };
    (0..links).step_by(LINKS_TOGETHER).find_map(|first| {
        let together = first..links.min(first + LINKS_TOGETHER);
        let bounds = Bounds::around(old[first..old.len().min(together.end + 1)].iter().copied());
        let margin = me.radius + 2.0 * moved;
        let near = scene.grid.near(bounds.center(), 0.5 * bounds.size().length() + margin, found);
        let others = near.iter().map(|&index| &scene.presences[index as usize]);
        let mut others = others.filter(|other| me.heeds(other));
        let is_trespassed = |other: &&Presence| {
            let area = other.spine().bounds().grown(other.radius + margin);
            area.overlaps(&bounds)
                && together.clone().any(|link| {
                    let (old, new) = (spine(old, link), spine(new, link));
                    let has_jumped = || !is_whole(link) && link > 0 && !is_whole(link - 1);
                    area.overlaps(&old.bounds())
                        && !has_jumped()
                        && closes_too_much(old, new, reserve, me, other)
                        && is_level(link, old, other)
                })
        };
        others.find(is_trespassed).map(|other| other.slot)
    })
}

fn closes_too_much(
    old: Segment,
    new: Segment,
    reserve: f64,
    me: &Presence,
    other: &Presence,
) -> bool {
    let (bridge, smaller) = (bridge(old, other.spine()), me.radius.min(other.radius));
    let apart = bridge.span().length();
    let Some(most) = allowance(apart - me.radius - other.radius, smaller, reserve) else {
        return false;
    };
    let closed = |end: Point| (end - bridge.from).dot(bridge.span().unit());
    // A link that turns as it slides past one who stands closes in with its far end, to no harm.
    let slides_past =
        || other.velocity == Point::ZERO && new.gap(other.spine()) >= apart - 0.5 * most;
    closed(new.from).max(closed(new.to)) - 1e-10 * me.radius > most
        && !lie_across(old, other.spine())
        && !slides_past()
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

//! What a member that is a body has, beside what a disc has.

use super::tuning::PATIENCE;
use crate::body::{Capsule, Course, Planner, Ribbon, Room, Split, Underway, Way};
use crate::crowd::saved::{are_modest, are_modest_points};
use crate::crowd::state::{Presence, Stance};
use crate::crowd::tuning::GIVE;
use crate::geometry::{Segment, Storey};
use crate::saved::saved_fields;
use crate::{Member, MemberOptions, NavMap, Place, Point};

#[derive(Clone, Debug)]
pub(crate) struct Train {
    pub(super) way: Way,
    /// How far along its way it is, and how far the others let it go.
    pub(super) at: f64,
    pub(super) limit: f64,
    /// Negative in reverse.
    pub(super) speed: f64,
    pub(super) joints: Vec<Point>,
    pub(super) splits: Vec<Split>,
    /// The revision of the map on which it was last found to fit, and whether it did.
    pub(super) checked: Option<u64>,
    pub(super) has_room: bool,
    pub(super) orders: Orders,
    pub(super) dealings: Dealings,
    pub(super) floors: Floors,
}

saved_fields!(Train { way, at, limit, speed, joints, splits, checked, has_room, orders, dealings; floors });

/// What it knows of storeys. On a flat map, that is nothing.
#[derive(Clone, Debug, Default)]
pub(super) struct Floors {
    /// That of each joint.
    pub joints: Vec<Storey>,
    /// That of the middle of each spine.
    pub links: Vec<Storey>,
    /// That from which it took its last jump.
    pub left: Storey,
    pub ribbon: Ribbon,
}

/// All the storeys that a train holds, as they are saved.
pub(crate) struct TrainStoreys {
    floors: Floors,
    /// Those of the exits of its jumps.
    exits: Vec<Option<Storey>>,
}

saved_fields!(Floors { joints, links, left, ribbon });
saved_fields!(TrainStoreys { floors, exits });

impl TrainStoreys {
    pub fn of(train: &Train) -> Self {
        let jumps = train.orders.given.iter().flat_map(|it| &it.jump).chain(&train.orders.jump);
        Self { floors: train.floors.clone(), exits: jumps.map(|jump| jump.storey).collect() }
    }

    pub fn restore(self, Train { floors, orders, .. }: &mut Train) -> Option<()> {
        let jumps = orders.given.iter_mut().flat_map(|it| &mut it.jump).chain(&mut orders.jump);
        jumps.zip(self.exits).for_each(|(jump, storey)| jump.storey = storey);
        self.floors.ribbon.is_sound().then(|| *floors = self.floors)
    }
}

/// What its goal says that an errand does not hold.
#[derive(Clone, Debug, Default)]
pub(super) struct Orders {
    /// The way to face at the goal, or the way that it was last steered.
    pub heading: Option<Point>,
    /// What is left of the game's own path, the last stretch first.
    pub given: Vec<Stretch>,
    /// The jump at the end of its way.
    pub jump: Option<Jump>,
    /// Whether its way ends at the goal or that jump.
    pub is_planned: bool,
}

saved_fields!(Orders { heading, given, jump, is_planned });

#[derive(Clone, Debug)]
pub(super) struct Stretch {
    pub course: Course,
    pub jump: Option<Jump>,
}

saved_fields!(Stretch { course, jump });

#[derive(Clone, Copy, Debug)]
pub(super) struct Jump {
    pub exit: Point,
    pub storey: Option<Storey>,
    /// What is left to pay of its cost.
    pub toll: f64,
}

saved_fields!(Jump { exit, toll; storey });

/// How it stands with the others, who are named by their slots.
#[derive(Clone, Debug, Default)]
pub(super) struct Dealings {
    /// The one that it has to stop for, and the one that it ran up against in the last step.
    pub blocker: Option<u32>,
    pub touched: Option<u32>,
    /// The share of [`RESERVE`](crate::crowd::tuning::RESERVE) that it keeps on its present way.
    pub reserve: f64,
    /// The one that it has given way to, and whether it is still getting out of that one's way.
    pub defers_to: Option<u32>,
    pub is_leaving: bool,
    /// Whether it has got as near its goal as those who rest there allow.
    pub is_gathered: bool,
    /// For how long it has been held up, and how long until it may search again, in patiences.
    pub waited: f64,
    pub retry_in: f64,
    /// The searches since it last went a while without one, and for how long it has.
    pub tries: u8,
    pub evictions: u8,
}

saved_fields!(Dealings {
    blocker,
    touched,
    reserve,
    defers_to,
    is_leaving,
    is_gathered,
    waited,
    retry_in,
    tries,
    evictions
});

impl Dealings {
    pub fn has_stalled(&self) -> bool {
        self.waited > 1.0
    }

    /// Waits a little longer after each try, so that a hopeless case costs little.
    pub fn note_try(&mut self) {
        self.tries = self.tries.saturating_add(1);
        self.retry_in = 0.5 * f64::from(self.tries.min(16));
    }
}

impl Train {
    pub(super) fn new(way: Way, map: Option<&NavMap>) -> Self {
        let (joints, splits, orders, dealings, floors) = Default::default();
        let checked = map.map(NavMap::revision);
        Self {
            way,
            at: 0.0,
            limit: f64::MAX,
            speed: 0.0,
            joints,
            splits,
            checked,
            has_room: true,
            orders,
            dealings,
            floors,
        }
    }

    /// At rest on a trail that ends at the first of these joints.
    pub fn resume(trail: Vec<Point>, joints: Vec<Point>) -> Self {
        Self { joints, ..Self::new(Way::on_trail(trail), None) }
    }

    pub fn joints(&self) -> &[Point] {
        &self.joints
    }

    pub fn storey_of(&self, joint: usize) -> Storey {
        self.floors.joints.get(joint).copied().unwrap_or(0)
    }

    pub(super) fn places(&self) -> impl Iterator<Item = Place> + '_ {
        self.joints.iter().enumerate().map(|(joint, at)| at.on(self.storey_of(joint).into()))
    }

    /// Works out the storeys of its joints, link by link from where the member is.
    #[inline]
    pub(super) fn note_storeys(&mut self, mut last: Place, map: &NavMap) {
        self.floors.joints.clear();
        self.floors.links.clear();
        if map.is_flat() {
            return;
        }
        for (joint, &at) in self.joints.iter().enumerate() {
            let split = self.splits.iter().find(|split| split.link + 1 == joint);
            last = map.carry(split.map_or(last, |it| it.entrance.on(self.floors.left.into())), at);
            self.floors.joints.push(last.short().unwrap_or(0));
        }
        let mut links = std::mem::take(&mut self.floors.links);
        links.extend(self.spines().zip(self.spine_joints()).filter_map(|(spine, [joint, _])| {
            map.carry(
                self.joints.get(joint)?.on(self.storey_of(joint).into()),
                spine.bounds().center(),
            )
            .short()
        }));
        self.floors.links = links;
    }

    /// For each of its [`spines`](Self::spines), the joints that it lies between.
    fn spine_joints(&self) -> impl Iterator<Item = [usize; 2]> + '_ {
        let links = (0..self.joints.len().max(2) - 1)
            .map(|link| [link + usize::from(self.joints.len() > 1 && !self.is_split(link)), link]);
        links.chain(self.splits.iter().map(|split| [split.link + 1; 2]))
    }

    pub fn ahead(&self) -> impl Iterator<Item = Point> + '_ {
        self.way.ahead(self.at)
    }

    pub fn is_sound(&self, options: &MemberOptions) -> bool {
        let Orders { heading, ref given, jump, .. } = self.orders;
        let jumps = || given.iter().map(|stretch| stretch.jump).chain([jump]).flatten();
        let is_the_same_kind = match &self.way {
            Way::Rails(_) => options.turning_radius.is_none() && !options.links.is_empty(),
            Way::Wheels(vehicle, _) => {
                options.vehicle().is_ok_and(|it| it.as_ref() == Some(vehicle))
            }
        };
        is_the_same_kind
            && self.at >= 0.0
            && !self.limit.is_nan()
            && are_modest([
                self.at,
                self.speed,
                self.dealings.waited,
                self.dealings.retry_in,
                self.dealings.reserve,
            ])
            && are_modest_points(self.joints.iter().copied().chain(heading))
            && are_modest_points(self.splits.iter().flat_map(|split| [split.exit, split.entrance]))
            && jumps().all(|jump| jump.exit.is_valid() && are_modest([jump.toll]))
    }

    pub(super) fn underway(&self) -> Underway<'_> {
        (&self.way, self.at)
    }

    pub(super) fn remaining(&self) -> f64 {
        (self.way.length() - self.at).max(0.0)
    }

    pub(super) fn is_split(&self, link: usize) -> bool {
        self.splits.iter().any(|split| split.link == link)
    }

    /// The lines of its links, from back to front. One that is part way through a jump has two, and
    /// a disc has a point.
    pub(super) fn spines(&self) -> impl Iterator<Item = Segment> + '_ {
        let backs = self.joints.iter().skip(usize::from(self.joints.len() > 1));
        let links = self.joints.iter().zip(backs).enumerate().map(|(link, (&front, &back))| {
            let split = self.splits.iter().find(|split| split.link == link);
            Segment::new(split.map_or(back, |split| split.exit), front)
        });
        let rest =
            |split: &Split| Some(Segment::new(*self.joints.get(split.link + 1)?, split.entrance));
        links.chain(self.splits.iter().filter_map(rest))
    }
}

/// The planner for a body that is as this member is, on an empty map.
pub(super) fn planner<'a>(
    member: &'a Member,
    train: &'a Train,
    map: &'a NavMap,
    budget: usize,
) -> Planner<'a> {
    let vehicle = if let Way::Wheels(vehicle, _) = &train.way { Some(vehicle) } else { None };
    let MemberOptions { radius, ref links, hinge_limit, .. } = *member.options;
    Planner {
        room: Room::new(map, member.options.agent()).on(member.place(), &train.floors.ribbon),
        budget,
        radius,
        lengths: links,
        hinge_limit,
        vehicle,
    }
}

/// Puts the member at the start of another way.
pub(super) fn set_way(member: &mut Member, way: Way) {
    member.leave_jump();
    let Some(train) = &mut member.train else { return };
    if train.orders.is_planned
        && let remaining = train.remaining()
        && let Some(Stretch { course, .. }) = train.orders.given.last_mut()
    {
        *course = Course::new(course.after((course.length() - remaining).max(0.0)), course.end);
    }
    if way.next_stop(0.0).1 != (train.speed < 0.0) {
        train.speed = 0.0;
    }
    (train.way, train.at, train.limit) = (way, 0.0, f64::MAX);
    (train.dealings.blocker, train.dealings.touched, train.dealings.is_gathered) =
        (None, None, false);
    train.dealings.reserve = 1.0;
    let place = train.way.pose(0.0, &member.options.links, &mut train.joints, &mut train.splits);
    member.position = place.at;
    member.facing = if place.facing == Point::ZERO { member.facing } else { place.facing };
    member.progress.rebase();
}

/// The seconds that it is held up before it has stalled.
pub(super) fn patience(options: &MemberOptions) -> f64 {
    (PATIENCE[0] * options.beat()).max(PATIENCE[1])
}

/// The floor that any member takes up.
pub(super) fn capsules(member: &Member) -> impl Iterator<Item = Capsule> + '_ {
    let disc = member.train.is_none().then(|| {
        Capsule::new(member.position, member.position, member.radius()).on([member.storey])
    });
    let links = member.train.iter().flat_map(|train| {
        train.spines().zip(train.spine_joints()).map(|(spine, joints)| {
            Capsule::along(spine, member.radius()).on(joints.map(|joint| train.storey_of(joint)))
        })
    });
    links.chain(disc)
}

/// The same with the floor inside its bends, over which its links will swing as they follow.
pub(super) fn taken(member: &Member) -> impl Iterator<Item = Capsule> + '_ {
    let is_whole = member.train.as_ref().is_some_and(|train| train.splits.is_empty());
    let cuts = member
        .joints()
        .windows(3)
        .zip(member.storeys().skip(1))
        .filter(move |_| is_whole)
        .filter_map(|(hinge, storey)| {
            let [front, back] = [hinge[0], hinge[2]].map(|end| end.lerp(hinge[1], 0.5));
            let is_bent = Segment::new(back, front).distance_squared(hinge[1])
                > 0.01 * member.radius() * member.radius();
            is_bent.then(|| Capsule::new(back, front, member.radius()).on([storey as Storey]))
        });
    capsules(member).chain(cuts)
}

/// `other` as an obstacle to `member`: wider by `berth`, but no nearer than it is already.
pub(super) fn obstacle(other: Capsule, member: &Member, berth: f64) -> Capsule {
    let area = other.bounds().grown(2.0 * berth + member.radius());
    let near = capsules(member).filter(|own| own.bounds().overlaps(&area));
    let gap = near.map(|own| own.spine.gap(other.spine)).fold(f64::MAX, f64::min);
    let give = GIVE * member.radius().min(other.radius);
    // It may use up a little of the room that the guards leave it.
    let slack = (0.25 * (gap - member.radius() - other.radius + give)).max(0.01 * give);
    Capsule { radius: (other.radius + berth).min(gap - member.radius() - slack), ..other }
}

/// Adds a presence for each link.
pub(crate) fn show_links(member: &Member, head: Presence, presences: &mut Vec<Presence>) {
    let Some(train) = member.train.as_ref().filter(|train| train.joints.len() > 1) else { return };
    let gear = if train.way.next_stop(train.at).1 { -1.0 } else { 1.0 };
    let intent = gear * head.intent.length();
    presences.extend(train.spines().enumerate().map(|(index, link)| {
        let forward = link.span().unit();
        Presence {
            position: link.from.lerp(link.to, 0.5),
            storey: train.floors.links.get(index).map_or(0, |&storey| storey as u8),
            course: link.span() * 0.5,
            velocity: forward * train.speed,
            intent: forward * intent,
            stance: Stance::Link,
            ..head
        }
    }));
}

//! Getting out of another's way, to wait there until it has passed.

use super::{Remedy, Scene, is_movable, is_standing};
use crate::body::{Capsule, Room, Way};
use crate::crowd::bodies::traffic::{is_under_way, standoff, sweep};
use crate::crowd::bodies::train::{capsules, obstacle};
use crate::crowd::bodies::tuning::BERTH;
use crate::{Member, NavMap};

/// The poses that stand for the next stretch of a body's way.
const NEXT_POSES: u32 = 12;

/// How a body gets out of the way.
#[derive(Clone, Copy, PartialEq)]
enum Retreat {
    /// Off all that the other has yet to cover, round all who stand about.
    RoundAll,
    /// The same, through bodies that can make room in their turn.
    ThroughOthers,
    /// Only off what the other covers next, within this share of its standoff.
    Just(f64),
}

/// All the floor that it has yet to cover, with a berth for one of this half-width.
fn zone(member: &Member, radius: f64, map: &NavMap) -> Vec<Capsule> {
    let mut swaths = Vec::new();
    sweep(member, f64::MAX, map, &mut swaths);
    let mut zone: Vec<_> = swaths.into_iter().map(|swath| swath.capsule).collect();
    if member.train.is_none() {
        zone.push(
            Capsule::new(member.position, member.position, 3.0 * member.radius())
                .on([member.storey]),
        );
    }
    zone.into_iter()
        .map(|it| Capsule { radius: it.radius + 2.0 * BERTH * radius.max(it.radius), ..it })
        .collect()
}

/// The floor that its links pass over as it goes `share` of its standoff, or round a disc.
fn next_zone(member: &Member, share: f64) -> Vec<Capsule> {
    let Some(train) = &member.train else {
        let radius = (1.0 + 2.0 * share) * member.radius();
        return capsules(member).map(|disc| Capsule { radius, ..disc }).collect();
    };
    let (mut zone, mut joints, mut splits) = (Vec::new(), Vec::new(), Vec::new());
    let (far, radius) = (share * standoff(member), (1.0 + 2.0 * BERTH) * member.radius());
    for pose in 0..=NEXT_POSES {
        let at = train.at + train.remaining().min(far) * f64::from(pose) / f64::from(NEXT_POSES);
        train.way.pose(at, &member.options.links, &mut joints, &mut splits);
        let links = joints.windows(2).filter(|_| splits.is_empty());
        zone.extend(links.map(|ends| Capsule::new(ends[0], ends[1], radius)));
    }
    zone
}

impl Scene<'_> {
    /// Whichever of the two has less to lose gets out of the other's way.
    pub(super) fn give_way(&self, index: usize, other: usize) -> Option<Remedy> {
        self.first_retreat(index, other, [Retreat::RoundAll, Retreat::ThroughOthers])
    }

    /// Where there is no room for that, one frees the other, which may then make room in its turn.
    pub(super) fn ease_off(&self, index: usize, other: usize) -> Option<Remedy> {
        self.first_retreat(index, other, [2.0, 0.25].map(Retreat::Just))
    }

    fn first_retreat(&self, index: usize, other: usize, kinds: [Retreat; 2]) -> Option<Remedy> {
        let members = &self.roster.members;
        let tries = members[index].train.as_ref()?.dealings.tries;
        kinds.into_iter().find_map(|retreat| {
            let both = [(other, index), (index, other)].into_iter();
            let ways = both.filter_map(|(who, for_whom)| {
                Some((who, self.leave(who, for_whom, retreat)?, for_whom))
            });
            let loss = |(who, way, _): &(usize, Way, usize)| {
                let is_leaving =
                    members[*who].train.as_ref().is_some_and(|train| train.dealings.is_leaving);
                let length = if tries % 8 == 7 { -way.length() } else { way.length() };
                (is_leaving && tries % 8 != 7, members[*who].options.priority, length)
            };
            let (who, way, for_whom) =
                ways.reduce(|a, b| if loss(&b) < loss(&a) { b } else { a })?;
            let returns = !self.ends_in_gathering(who, &way, for_whom);
            Some(Remedy::Leave { who, way, for_whom, returns })
        })
    }

    fn leave(&self, index: usize, other: usize, retreat: Retreat) -> Option<Way> {
        let (me, them) = (&self.roster.members[index], &self.roster.members[other]);
        let (planner, train) = self.planner(index).filter(|_| is_movable(me))?;
        (them.train.is_none() || is_under_way(them)).then_some(())?;
        let (mut zone, first) = match retreat {
            Retreat::Just(share) => (next_zone(them, share), None),
            _ => (self.whole_zone(them, me), self.deferred_to(them).filter(|&it| it != index)),
        };
        let is_in_zone = |link| !Room::new(self.map, 0).among(&zone).is_vacant(link);
        capsules(me).any(is_in_zone).then_some(())?;
        let own = zone.len();
        if let Some(first) = first {
            zone.extend(self::zone(&self.roster.members[first], me.radius(), self.map));
        }
        let minds = |it: usize, member: &Member| {
            it == other
                || is_standing(member) && (retreat != Retreat::ThroughOthers || !is_movable(member))
        };
        let mut obstacles = self.obstacles(index, minds, false);
        if them.train.is_none() {
            obstacles.extend(capsules(them).map(|it| obstacle(it, me, 0.0)));
        }
        let planner = planner.among(&obstacles).within(4 * planner.budget);
        let way = planner.leave(train.underway(), &zone).or_else(|| {
            (own < zone.len()).then(|| planner.leave(train.underway(), &zone[..own]))?
        });
        way.filter(|way| self.gets_clear(index, way, other))
    }

    /// The floor that `them` needs `me` to be off.
    fn whole_zone(&self, them: &Member, me: &Member) -> Vec<Capsule> {
        let mut zone = zone(them, me.radius(), self.map);
        if them.train.as_ref().is_some_and(|train| train.dealings.touched == Some(me.id.slot)) {
            // Its links swing as they follow, into whoever is just beside them.
            let swing = 0.25 * standoff(them);
            zone.extend(capsules(them).map(|link| Capsule { radius: link.radius + swing, ..link }));
        }
        zone
    }

    fn deferred_to(&self, member: &Member) -> Option<usize> {
        self.roster.directory.index_of_slot(member.train.as_ref()?.dealings.defers_to?)
    }
}

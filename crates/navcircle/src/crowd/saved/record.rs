//! What is kept of a member whatever version loads it: who it is, where, and what it was told.

use super::sound::is_sound;
use crate::crowd::bodies::Train;
use crate::crowd::state::{Errand, Ranks, Request, Route, Squad, Stage, Task, Waypoint};
use crate::saved::{saved_fields, saved_variants};
use crate::{Member, MemberId, MemberOptions, Point, Shape};

#[derive(Debug)]
pub(super) struct Record {
    pub id: MemberId,
    pub options: MemberOptions,
    pub position: Point,
    pub velocity: Point,
    pub facing: Point,
    pub train: Option<Box<Train>>,
    pub order: Told,
}

/// The fields of an [`Errand`] that its goal gave it.
#[derive(Debug, Default)]
pub(super) struct Told {
    pub task: Task,
    pub target: Point,
    pub quarry: Option<MemberId>,
    pub outline: Option<Box<Shape>>,
    pub distance: f64,
    pub needs_sight: bool,
    pub squad: Option<Box<Squad>>,
    /// Its place in a formation, from the target.
    pub place: Option<Point>,
    /// What is left of the game's own path, the last point first.
    pub path: Vec<Stop>,
    /// Whether it has got there and stands still.
    pub is_done: bool,
}

#[derive(Debug)]
pub(super) struct Stop {
    pub at: Point,
    /// Whether it is reached by a jump.
    pub landing: bool,
}

saved_fields!(MemberId { slot, generation });
saved_fields!(Record { id, options, position, velocity, facing, train, order });
saved_fields!(Told {
    task,
    target,
    quarry,
    outline,
    distance,
    needs_sight,
    squad,
    place,
    path,
    is_done
});
saved_fields!(Stop { at, landing });
saved_fields!(Squad { number, ranks, facing, pace, speed });
saved_variants!(Task { Stay, Reach, Pursue, Follow, Steer, Hold });
saved_variants!(Ranks { Loose, Open, Fixed });

impl Record {
    pub fn of(member: &Member) -> Self {
        let Member { id, position, velocity, facing, ref errand, .. } = *member;
        let Errand { task, target, quarry, distance, needs_sight, .. } = *errand;
        let given = member.route.waypoints.iter().enumerate();
        let given = given.filter(|(at, it)| task == Task::Follow && (it.kept || *at == 0));
        let order = Told {
            task,
            target,
            quarry,
            outline: errand.outline.clone(),
            distance,
            needs_sight,
            squad: errand.squad.clone(),
            place: errand.place.filter(|_| errand.ranks() != Ranks::Loose),
            path: given.map(|(_, it)| Stop { at: it.at, landing: it.landing }).collect(),
            is_done: errand.is_resting() && !errand.is_away && errand.shortfall.is_none(),
        };
        let (options, train) = (member.options().clone(), member.train.clone());
        Self { id, options, position, velocity, facing, train, order }
    }

    /// The member, as if it had just been given its goal where it stands.
    pub fn resume(self) -> Option<Member> {
        let Told {
            task,
            target,
            quarry,
            outline,
            distance,
            needs_sight,
            squad,
            place,
            path,
            is_done,
        } = self.order;
        let errand = Errand {
            task,
            target,
            quarry,
            outline,
            distance,
            needs_sight,
            squad,
            place,
            ..Errand::default()
        };
        let mut member = Member::new(self.id, self.position.into(), &self.options);
        (member.velocity, member.facing, member.train) = (self.velocity, self.facing, self.train);
        member.begin(errand, (task == Task::Follow).then(|| route_along(&path)));
        // One who rests in a gathering stays where it is, instead of making for the middle again.
        if is_done && member.errand.has_route() && member.train.is_none() {
            let errand = &mut member.errand;
            (errand.stage, errand.is_away, errand.spot) = (Stage::Arrived, false, self.position);
            if task == Task::Reach && self.position.distance(target) > 0.5 * self.options.radius {
                (errand.place, errand.is_closing) = (Some(self.position - target), true);
            }
            member.route.go_straight(self.position);
            (member.request, member.reported) = (Request::None, member.state());
        }
        is_sound(&member).then_some(member)
    }
}

fn route_along(path: &[Stop]) -> Route {
    let (mut route, mut after) = (Route::default(), 0.0);
    for (number, &Stop { at, landing }) in path.iter().enumerate() {
        after += path[number.saturating_sub(1)].at.distance(at);
        route.waypoints.push(Waypoint { at, after, landing, kept: true, ..Waypoint::default() });
    }
    route.head_for_next();
    route
}

//! Other ways to the same goal, past one who stands in the way.

use super::{LONGEST_QUEUE, Scene, is_movable, is_standing};
use crate::Point;
use crate::body::{Capsule, Planner, Room, Way};
use crate::crowd::bodies::orders::bound_for;
use crate::crowd::bodies::traffic::{sight, standoff, sweep};
use crate::crowd::bodies::train::{capsules, obstacle};
use crate::crowd::bodies::tuning::BERTH;

impl Scene<'_> {
    /// A way round the other and all who stand about. One who is coming goes on for a while.
    pub(super) fn go_round(&self, index: usize, other: usize, is_meeting: bool) -> Option<Way> {
        let (me, them) = (&self.roster.members[index], &self.roster.members[other]);
        let (planner, train) =
            self.planner(index).filter(|(_, train)| is_movable(me) && train.orders.is_planned)?;
        let mut obstacles = self.obstacles(
            index,
            |it, member| it == other || is_standing(member),
            them.train.is_none(),
        );
        if is_meeting && !is_standing(them) {
            let (mut swaths, apart) = (Vec::new(), me.position.distance(them.position));
            sweep(
                them,
                (apart - 3.0 * planner.turning_radius() - standoff(me)).clamp(0.0, 0.6 * apart),
                self.map,
                &mut swaths,
            );
            obstacles.extend(
                swaths.iter().map(|swath| obstacle(swath.capsule, me, BERTH * me.radius())),
            );
        }
        planner.among(&obstacles).go_round(train.underway(), &bound_for(me, train, self.map)?.0)
    }

    /// A way on a copy of the map on which the other is a wall.
    pub(super) fn go_another_way(&self, index: usize, other: usize) -> Option<Way> {
        let (me, them) = (&self.roster.members[index], &self.roster.members[other]);
        let (planner, train) = self
            .planner(index)
            .filter(|(_, train)| train.dealings.has_stalled() && train.orders.is_planned)?;
        let mut barred = self.map.clone();
        let nearest = capsules(them).min_by(|a, b| {
            a.spine.distance_squared(me.position).total_cmp(&b.spine.distance_squared(me.position))
        })?;
        for link in capsules(them)
            .filter(|link| link.spine.gap(nearest.spine) < sight(me))
            .take(LONGEST_QUEUE)
        {
            let Capsule { spine, radius, storeys } = obstacle(link, me, 0.0);
            let along = if spine.from == spine.to {
                Point::new(radius, 0.0)
            } else {
                spine.span().unit() * radius
            };
            let corners = [
                spine.from - along,
                spine.from - along.perp(),
                spine.to - along.perp(),
                spine.to + along,
                spine.to + along.perp(),
                spine.from + along.perp(),
            ];
            for storey in
                (0..self.map.storeys().len()).filter(|storey| storeys >> (storey % 64) & 1 == 1)
            {
                barred.add_obstacle_on(storey, crate::Shape::polygon(corners)).ok()?;
            }
        }
        let planner = Planner {
            room: Room::new(&barred, me.options.agent()).on(me.place(), &train.floors.ribbon),
            ..planner.within(4 * planner.budget)
        };
        planner.go_to(train.underway(), &bound_for(me, train, self.map)?.0).ok()
    }

    /// For one whose flank is locked: a way from a trail that no longer bulges toward the other.
    pub(super) fn slip_free(&self, index: usize, other: usize) -> Option<Way> {
        let (me, them) = (&self.roster.members[index], &self.roster.members[other]);
        let (planner, train) =
            self.planner(index).filter(|(_, train)| is_movable(me) && train.orders.is_planned)?;
        let obstacles = Vec::from_iter(capsules(them).map(|it| obstacle(it, me, 0.0)));
        let taut = planner.among(&obstacles).pull_taut(train.underway())?;
        planner.go_to((&taut, 0.0), &bound_for(me, train, self.map)?.0).ok()
    }
}

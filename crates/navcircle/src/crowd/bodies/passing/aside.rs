//! Drawing aside without stopping: for one who is coming, or to overtake.

use super::{Remedy, Scene, is_movable, is_standing};
use crate::body::Way;
use crate::crowd::bodies::traffic::{standoff, sweep};
use crate::crowd::bodies::train::{obstacle, taken};
use crate::crowd::bodies::tuning::{BERTH, PASSING_BERTHS, SHARES};
use crate::{Bounds, Member};

impl Scene<'_> {
    /// For two that are coming toward each other: how far the first goes until it reaches the
    /// other's leading end, the gap between their flanks half way, and the side that it keeps to.
    pub(super) fn overlap(&self, index: usize, other: usize) -> Option<(f64, f64, f64)> {
        let [me, them] = [index, other].map(|index| &self.roster.members[index]);
        let leader = |member: &Member, distance: f64| {
            member
                .train
                .as_ref()
                .map(|train| train.way.leader_at(train.at + distance, &member.options.links))
        };
        let mut apart = leader(me, 0.0)?.at.distance(leader(them, 0.0)?.at);
        for _ in 0..2 {
            let (mine, theirs) = (leader(me, 0.5 * apart)?, leader(them, 0.5 * apart)?);
            apart = (apart + 0.5 * (theirs.at - mine.at).dot(mine.facing - theirs.facing)).max(0.0);
        }
        let (mine, theirs) = (leader(me, 0.5 * apart)?, leader(them, 0.5 * apart)?);
        let beside = mine.sees(theirs.at - mine.at).y;
        let side = if beside < -0.05 * me.radius() { 1.0 } else { -1.0 };
        (mine.facing.dot(theirs.facing) < -0.8).then_some((
            apart,
            -side * beside - me.radius() - them.radius(),
            side,
        ))
    }

    /// Each keeps to the side that it is on, or to the right.
    pub(super) fn draw_aside(&self, index: usize, other: usize) -> Option<Remedy> {
        let (apart, gap, side) = self.overlap(index, other).filter(|&(_, gap, _)| gap < 0.0)?;
        let both = [(index, other), (other, index)];
        let standing = both.map(|(who, whom)| {
            self.obstacles(who, |it, member| it != whom && is_standing(member), false)
        });
        let narrower = self.roster.members[index].radius().min(self.roster.members[other].radius());
        let tries = PASSING_BERTHS
            .into_iter()
            .flat_map(|berth| SHARES.map(|share| (berth * narrower - gap, share)));
        { tries }.find_map(|(needed, share)| {
            let offsets = [share, 1.0 - share].map(|share| share * needed);
            let moves = both
                .into_iter()
                .zip(offsets)
                .zip(&standing)
                .filter(|&((_, offset), _)| offset > 0.0);
            let ways = moves.map(|(((who, whom), offset), standing)| {
                let (me, them) = (&self.roster.members[who], &self.roster.members[whom]);
                let (planner, train) = self.planner(who)?;
                let lengths =
                    [me, them].map(|it| it.options.links.iter().sum::<f64>() + it.radius());
                let ramp = planner.ramp(offset);
                // Each has to get its tail aside before the other comes to where that happens.
                (is_movable(me)
                    && apart
                        > ramp
                            + if share % 1.0 == 0.0 {
                                0.0
                            } else {
                                ramp + lengths[0].min(lengths[1])
                            })
                .then_some(())?;
                let held = [0.5 * (apart + lengths[0] + lengths[1]), apart + lengths[1]];
                Some((
                    who,
                    planner.among(standing).draw_aside(train.underway(), side * offset, held)?,
                ))
            });
            ways.collect::<Option<_>>().map(Remedy::Ways)
        })
    }

    /// A way past one who is slower, on the left if there is room, where nobody else is or is coming.
    pub(super) fn overtake(&self, index: usize, other: usize) -> Option<Way> {
        let (me, them) = (&self.roster.members[index], &self.roster.members[other]);
        let (planner, train) = self.planner(index)?;
        let lengths: f64 = me.options.links.iter().chain(&them.options.links).sum();
        let tail = *them.joints().last()?;
        let to_gain = me.position.distance(tail) + lengths + standoff(me) + standoff(them);
        let far = to_gain * me.options.speed / (me.options.speed - them.options.speed);
        let beside = train.way.leader_at(train.at + me.position.distance(tail), &me.options.links);
        let (beside, apart) =
            (beside.sees(tail - beside.at).y, (1.0 + 2.0 * BERTH) * (me.radius() + them.radius()));
        let mut swaths = Vec::new();
        let near = self.traffic.lying_in(Bounds::around([me.position]).grown(2.0 * far));
        let near: Vec<_> = near
            .filter(|&it| it != index && it != other)
            .map(|it| &self.roster.members[it])
            .collect();
        near.iter()
            .filter(|it| it.velocity.dot(me.velocity) < 0.0)
            .for_each(|it| sweep(it, far, self.map, &mut swaths));
        let floor = near.iter().flat_map(|it| taken(it)).chain(swaths.iter().map(|it| it.capsule));
        let others: Vec<_> = floor.map(|it| obstacle(it, me, BERTH * me.radius())).collect();
        let aside =
            |offset: f64| planner.among(&others).draw_aside(train.underway(), offset, [far; 2]);
        aside(beside + apart).or_else(|| aside(beside - apart))
    }
}

//! Moving the wide jumps of a journey along their edges. The search knew only some places there.

use super::{Between, Ends, Journey, Stage, Walk};
use crate::Jump;
use crate::map::leg::Ground;
use crate::map::network::Network;
use crate::map::reach::Hop;

/// The share of its edges between two places of a wide jump.
const SPACING: f64 = 1.0 / (Jump::PLACES - 1) as f64;

/// How often the step is halved. A path that weighs terrain is not exact anyway, and its walks are slow.
const HALVINGS: i32 = 12;
const WEIGHED_HALVINGS: i32 = 4;

/// A wide jump that lost is looked at again if its spacing may have cost it this share of the journey.
const WORTH_A_LOOK: f64 = 0.01;

fn cost_of(stages: &[Stage]) -> f64 {
    stages.iter().map(|(walk, hop)| walk.cost + hop.map_or(0.0, |hop| hop.jump.cost)).sum()
}

fn is_wide(stage: &Stage) -> bool {
    stage.1.is_some_and(|hop| hop.jump.is_wide())
}

impl Journey {
    pub(super) fn slide_wide_jumps(&mut self, network: &Network, ground: Ground, ends: &Ends) {
        let mut stages = std::mem::take(&mut self.stages);
        if stages.iter().any(is_wide) {
            self.slide_all(&mut stages, ground, ends);
        } else if let Some(mut rival) = self.rival_to(cost_of(&stages), network, ground, ends) {
            self.slide_all(&mut rival, ground, ends);
            if cost_of(&rival) < cost_of(&stages) {
                stages.splice(.., rival);
            }
        }
        self.stages = stages;
    }

    /// The way by one wide jump that is likeliest to beat this cost once it has slid.
    fn rival_to(
        &mut self,
        cost: f64,
        network: &Network,
        ground: Ground,
        ends: &Ends,
    ) -> Option<[Stage; 2]> {
        let [least_factor, _] = ends.agent.costs.range();
        let mut best: Option<((f64, u32), [Stage; 2])> = None;
        for way in network.hops.iter().filter(|way| way.hop.jump.is_wide()) {
            let jump @ Jump { from, to, spans, .. } = way.hop.jump;
            let gain = 0.5 * SPACING * (spans[0].length() + spans[1].length()) * least_factor;
            let straight = ends.points[0].distance(from) + to.distance(ends.points[1]);
            let may_win = gain > WORTH_A_LOOK * cost
                && straight * least_factor + jump.cost - gain < cost
                && ends.agent.may_take(&jump);
            let hop =
                may_win.then(|| way.hop.moved(0.0, &ground.layer.axis, ends.frame, ends.agent));
            let Some(stages) = hop.flatten().and_then(|hop| self.by_way_of(hop, ground, ends))
            else {
                continue;
            };
            let rank = (cost_of(&stages) - gain, way.rank);
            if rank < best.as_ref().map_or((cost, 0), |best| best.0) {
                best = Some((rank, stages));
            }
        }
        best.map(|best| best.1)
    }

    fn by_way_of(&mut self, hop: Hop, ground: Ground, ends: &Ends) -> Option<[Stage; 2]> {
        let to = self.walk([None, Some(hop)], ground, ends)?;
        Some([(to, Some(hop)), (self.walk([Some(hop), None], ground, ends)?, None)])
    }

    fn slide_all(&mut self, stages: &mut [Stage], ground: Ground, ends: &Ends) {
        let is_weighed = ground.chart.is_some_and(|chart| !chart.is_uniform());
        for halving in 1..=if is_weighed { WEIGHED_HALVINGS } else { HALVINGS } {
            let step = SPACING / f64::from(1 << halving);
            for first in 0..stages.len() {
                // One ledge just after another holds it in place, unless both move.
                let run = stages[first..].iter().take_while(|stage| is_wide(stage)).count();
                for count in [1, run].into_iter().take(run) {
                    for by in [step, -step] {
                        let slide = |_: &usize| {
                            self.slide(stages, first, count, by, ground, ends).is_some()
                        };
                        if (0..2 * Jump::PLACES).take_while(slide).count() > 0 {
                            break;
                        }
                    }
                }
            }
        }
    }

    /// Moves a stage's jump by this share of its edges and the next ones with it, if that is cheaper.
    fn slide(
        &mut self,
        stages: &mut [Stage],
        first: usize,
        count: usize,
        mut by: f64,
        ground: Ground,
        ends: &Ends,
    ) -> Option<()> {
        let mut before = first.checked_sub(1).and_then(|stage| stages[stage].1);
        let stages = &mut stages[first..=first + count];
        self.slid.clear();
        for (number, &(_, mut hop)) in stages.iter().enumerate() {
            if number < count {
                if number > 0 {
                    let (exit, entrance) = (before?.jump.spans[1], hop?.jump.spans[0]);
                    by *= exit.dot(entrance) / entrance.dot(entrance).max(f64::MIN_POSITIVE);
                }
                hop = Some(hop?.moved(by, &ground.layer.axis, ends.frame, ends.agent)?);
            }
            let walk = self.walk([before, hop], ground, ends)?;
            self.slid.push((walk, hop));
            before = hop;
        }
        (cost_of(&self.slid) < cost_of(stages)).then(|| stages.clone_from_slice(&self.slid))
    }

    fn walk(&mut self, between: Between, ground: Ground, ends: &Ends) -> Option<Walk> {
        self.begin_walk(between, ground, ends);
        self.leg.run(ground, &mut { usize::MAX })?.then(|| self.keep_walk(between, ground, ends))
    }
}

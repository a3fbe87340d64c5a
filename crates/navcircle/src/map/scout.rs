//! Bounds for a journey among many jumps without a table, read from spreads over the map.
//!
//! By straight lines alone, a search would try nearly every walk between two of them.

use super::journey::Ends;
use super::leg::Ground;
use super::network::Network;
use crate::axis::Spot;
use crate::search::{Shortcut, Spread, untolled};

/// The steps of a spread between two looks at whether it has reached the start.
const STRIDE: usize = 64;

#[derive(Clone, Debug, Default)]
pub(super) struct Scout {
    spread: Spread,
    /// The cost of one step of the grid, on the cheapest terrain.
    unit: f64,
    /// The cheapest way from the start, in steps. None if there is none.
    best: Option<f64>,
    /// Whether terrain may make the journey cost more than that.
    is_loose: bool,
}

impl Scout {
    /// Begins to spread backward from the goal, through the jumps.
    pub fn begin(&mut self, network: &Network, ground: Ground, ends: &Ends, least_factor: f64) {
        self.unit = ends.frame.step * least_factor;
        self.is_loose = ground.chart.is_some_and(|chart| !chart.is_uniform());
        let hops = network.hops.iter().map(|way| &way.hop);
        let backward = hops.filter(|hop| ends.agent.may_take(&hop.jump)).map(|hop| Shortcut {
            entry: hop.exit,
            exit: hop.entry,
            cost: hop.jump.cost / self.unit,
        });
        self.spread.begin(
            ground.layer.space(ground.radius, None),
            &ends.spots[1..],
            backward,
            None,
        );
    }

    /// Spreads on for about `budget` steps, and deducts them. Returns whether it has gone far enough.
    pub fn run(&mut self, ground: Ground, start: &Spot, budget: &mut usize) -> bool {
        let space = ground.layer.space(ground.radius, None);
        while *budget > 0 {
            let is_spent = !(0..STRIDE).all(|_| self.spread.advance(space));
            *budget = budget.saturating_sub(8 * STRIDE);
            self.best = self.spread.way_to(space, start).map(|way| way.0);
            if is_spent || !self.is_loose && self.best.is_some_and(|it| it < self.spread.front()) {
                return true;
            }
        }
        false
    }

    /// Spreads on foot from a place that cost `so_far` to get to, as far as the best way can lead.
    pub fn set_out(&mut self, ground: Ground, from: Spot, so_far: f64) {
        let space = ground.layer.space(ground.radius, None);
        let left =
            |best: f64| if self.is_loose { f64::MAX } else { best * 1.01 - so_far / self.unit };
        let limit = self.best.map_or(0.0, left);
        self.spread.begin(space, &[from], [], None);
        self.spread.grow_to(space, limit);
    }

    /// What the way between a spot and where the last spread began costs at least.
    pub fn least(&self, ground: Ground, spot: &Spot) -> f64 {
        let space = ground.layer.space(ground.radius, None);
        let found = self.spread.way_to(space, spot).map_or(f64::INFINITY, |way| way.0);
        untolled(found.min(self.spread.front()), space.radius) * self.unit
    }
}

//! Two members whose goals lie in one narrow passage, each beyond the other's.
//!
//! Whoever gets to its goal has pushed the other past its own, and they would take turns at that
//! for ever. So one who comes back to its goal with the other before it walks on, until the other
//! has found room to step aside. It goes past, waits, and follows the other back.

use crate::crowd::space::Neighbor;
use crate::crowd::space::Surroundings;
use crate::crowd::state::Presence;
use crate::crowd::state::Stage;
use crate::saved::saved_fields;
use crate::{Member, Point};

/// The most beats for which it walks on, and the beats for which it then waits.
const WALK: f64 = 120.0;
const WAIT: f64 = 6.0;

#[derive(Clone, Copy, Debug)]
pub(in crate::crowd) struct Trade {
    /// The slot of the other.
    partner: u32,
    direction: Point,
    /// The beats until it is over. The last of them are spent waiting.
    left: f64,
}

saved_fields!(Trade { partner, direction, left });

impl Member {
    #[inline]
    pub(in crate::crowd) fn review_trade(
        &mut self,
        me: &Presence,
        neighbors: &[Neighbor],
        scene: &Surroundings,
    ) {
        if let Some(trade) = self.manner.trade {
            let beats = scene.seconds / self.options.beat();
            self.manner.trade = trade.go_on(neighbors, self.progress.still > WAIT, beats, scene);
        } else if self.errand.stage == Stage::Returning
            && self.manner.confined
            && self.progress.remaining < me.radius
        {
            self.manner.trade = Trade::begin(me, neighbors, scene);
        }
    }
}

impl Trade {
    /// The trade with a neighbor whom `me` is pushing away from that one's goal, if there is one.
    fn begin(me: &Presence, neighbors: &[Neighbor], scene: &Surroundings) -> Option<Self> {
        neighbors.iter().find_map(|neighbor| {
            let other = &scene.presences[neighbor.index as usize];
            let is_ahead = neighbor.gap < 2.0 * me.radius && neighbor.toward.dot(me.course) > 0.7;
            let belongs_behind = (other.spot - me.position).dot(me.course) < -me.radius;
            let trade = Self { partner: other.slot, direction: me.course, left: WALK + WAIT };
            (is_ahead && belongs_behind && !other.is_firm()).then_some(trade)
        })
    }

    /// The trade `beats` later, unless it is over.
    fn go_on(
        mut self,
        neighbors: &[Neighbor],
        is_blocked: bool,
        beats: f64,
        scene: &Surroundings,
    ) -> Option<Self> {
        let partner = neighbors
            .iter()
            .find(|neighbor| scene.presences[neighbor.index as usize].slot == self.partner);
        if is_blocked || partner.is_none_or(|partner| partner.toward.dot(self.direction) < -0.5) {
            self.left = self.left.min(WAIT);
        }
        self.left -= beats;
        (self.left > 0.0).then_some(self)
    }

    pub fn is_waiting(&self) -> bool {
        self.left <= WAIT
    }

    /// The unit vector in which it walks, or zero while it waits.
    pub fn course(&self) -> Point {
        if self.is_waiting() { Point::ZERO } else { self.direction }
    }
}

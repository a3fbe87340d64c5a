//! Two members whose goals lie in one narrow passage, each beyond the other's.
//!
//! Whoever gets to its goal has pushed the other past its own, and they would take turns at that
//! for ever. So one who comes back to its goal with the other before it walks on, until the other
//! has found room to step aside. It goes past, waits, and follows the other back.

use crate::Member;
use crate::crowd::space::{Neighbor, Surroundings};
use crate::crowd::state::{Presence, Stage, Trade};
use crate::crowd::tuning::{TRADE_WAIT, TRADE_WALK};

#[inline]
pub(crate) fn review_trade(
    member: &mut Member,
    me: &Presence,
    neighbors: &[Neighbor],
    scene: &Surroundings,
) {
    if let Some(trade) = member.manner.trade {
        let beats = scene.seconds / member.options.beat();
        member.manner.trade =
            go_on(trade, neighbors, member.progress.still > TRADE_WAIT, beats, scene);
    } else if member.errand.stage == Stage::Returning
        && member.manner.confined
        && member.progress.remaining < me.radius
    {
        member.manner.trade = begin(me, neighbors, scene);
    }
}

/// The trade with a neighbor whom `me` is pushing away from that one's goal, if there is one.
fn begin(me: &Presence, neighbors: &[Neighbor], scene: &Surroundings) -> Option<Trade> {
    neighbors.iter().find_map(|neighbor| {
        let other = &scene.presences[neighbor.index as usize];
        let is_ahead = neighbor.gap < 2.0 * me.radius && neighbor.toward.dot(me.course) > 0.7;
        let belongs_behind = (other.spot - me.position).dot(me.course) < -me.radius;
        let trade =
            Trade { partner: other.slot, direction: me.course, left: TRADE_WALK + TRADE_WAIT };
        (is_ahead && belongs_behind && !other.is_firm()).then_some(trade)
    })
}

/// The trade `beats` later, unless it is over.
fn go_on(
    mut trade: Trade,
    neighbors: &[Neighbor],
    is_blocked: bool,
    beats: f64,
    scene: &Surroundings,
) -> Option<Trade> {
    let partner = neighbors
        .iter()
        .find(|neighbor| scene.presences[neighbor.index as usize].slot == trade.partner);
    if is_blocked || partner.is_none_or(|partner| partner.toward.dot(trade.direction) < -0.5) {
        trade.left = trade.left.min(TRADE_WAIT);
    }
    trade.left -= beats;
    (trade.left > 0.0).then_some(trade)
}

//! What its neighbors ask of a disc's velocity.
//!
//! A [`survey`] of them gives [`soft_limits`], by [`orca`] and by the [`right_of_way`]. Those look
//! ahead, and may be broken. The [`guard`]s look one step ahead, and never are.

mod guard;
mod orca;
mod right_of_way;
mod soft_limits;
mod survey;
mod trading;

pub(super) use guard::{allowance, guard_against_others};
pub(super) use orca::Encounters;
pub(super) use soft_limits::SoftLimits;
pub(super) use survey::{Survey, survey};
pub(super) use trading::review_trade;

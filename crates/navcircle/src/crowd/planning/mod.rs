//! Routes: a [`queue`] of requests, and a budget for serving it.
//!
//! A [`company`] shares one search and marches in a [`band`], and one alone has [`routes`] of its
//! own. Either goes round [`barriers`] of other members. [`changes`] to the map add to the queue.

mod band;
mod barriers;
mod changes;
mod company;
mod finder;
mod jumps;
mod queue;
mod routes;

pub(super) use changes::{notice_changes, push_out};
pub(super) use finder::Ground;
pub(super) use jumps::{spots_round, take_jumps};
pub(super) use queue::{Budget, Planner, call_round};

//! Long bodies and vehicles as members of a crowd.
//!
//! Each is a [`train`] with a way that was checked against the walls, and only ever moves along
//! that. It is laid out by [`placing`], and gets its way from its [`orders`]. Once in a round,
//! [`traffic`] tells it how far it may go before it meets another, and where waiting will not
//! help, [`passing`] finds one of them another way. In each step it [`drive`]s on as far as it may.
//! Discs get out of its way by themselves.

mod drive;
mod orders;
mod passing;
mod placing;
mod traffic;
mod train;
mod tuning;

pub(super) use drive::{Wait, drive};
pub(super) use orders::{need_after, note_goal, serve};
pub(super) use passing::settle_conflicts;
pub(super) use placing::{lay_out, reshape};
pub(super) use traffic::Traffic;
pub(super) use train::{Train, TrainStoreys, show_links};

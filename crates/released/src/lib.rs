//! Each public item of the last release, used with its released signature. See `.ci/released`.

#![cfg(feature = "all")]
#![allow(unused, deprecated, clippy::all, reason = "the modules are generated, and never run")]

#[rustfmt::skip]
mod bevy_navcircle;
#[rustfmt::skip]
mod navcircle;
#[rustfmt::skip]
mod navcircle_draw;
#[rustfmt::skip]
mod navcircle_formats;

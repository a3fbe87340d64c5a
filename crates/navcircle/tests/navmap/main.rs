//! `NavMap` against brute force, on seeded random levels.
//!
//! `NAVCIRCLE_SEEDS` sets how many levels each property tries, and `NAVCIRCLE_FIRST_SEED` where it
//! starts. A long run:
//!
//! ```text
//! NAVCIRCLE_SEEDS=50000 cargo test --release -p navcircle --test navmap
//! ```

#[macro_use]
mod property;

#[macro_use]
mod case;
mod judge;
mod levels;
mod reference;

mod bad_input;
mod bake;
mod batches;
mod budget;
mod changes;
mod digging;
mod doors;
mod fixtures;
mod found;
mod jumps;
mod model;
mod paths;
mod prepared;
mod questions;
mod saved;
mod storeys;
mod tactics;

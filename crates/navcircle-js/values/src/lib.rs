//! Checked conversions between JavaScript's values and navcircle's.
//!
//! Whatever does not convert becomes a thrown `Error` that names the argument, never a trap.

mod agents;
mod crowds;
mod fields;
mod figures;
mod fixtures;
mod levels;
mod output;
mod plain;
mod questions;
mod read;
mod storeys;
mod terrain;

pub use agents::{Build, Radius};
pub use fields::Fields;
pub use fixtures::{door, jump};
pub use levels::{Bakeable, Line};
pub use output::{Record, flat, list, pair};
pub use plain::Bytes;
pub use questions::{Aim, Looking};
pub use read::{Fault, FromJs, blame, read};
pub use storeys::{Places, place};
pub use terrain::Factors;

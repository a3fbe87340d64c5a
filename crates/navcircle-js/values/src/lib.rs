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
mod terrain;

pub use agents::{Build, Radius};
pub use fields::Fields;
pub use levels::{Bakeable, Line};
pub use output::{Record, flat, list, pair};
pub use plain::Bytes;
pub use questions::{Aim, Looking};
pub use read::{Fault, FromJs, read};
pub use terrain::Factors;

//! What saved maps and crowds share: a seal round tagged sections of little-endian values.

mod seal;
mod sections;
mod values;

pub(crate) use seal::Seal;
pub(crate) use sections::{Section, Sections};
pub(crate) use values::{Saved, load_all, save_all, saved_fields, saved_number, saved_variants};

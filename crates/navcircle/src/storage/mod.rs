//! Containers that are cheap to copy.

mod pages;
mod recent;
mod slots;

pub(crate) use pages::Pages;
pub(crate) use recent::Recent;
pub(crate) use slots::{Slot, Slots};

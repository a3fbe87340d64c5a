mod courtesies;
mod guard;
mod orca;
mod right_of_way;
mod survey;
mod trading;

pub(super) use courtesies::*;
pub(super) use guard::*;
pub(super) use orca::*;
pub(super) use right_of_way::*;
pub(super) use survey::*;
pub(super) use trading::*;

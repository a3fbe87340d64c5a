mod jumps;
mod queue;

pub(super) use jumps::*;
pub(super) use queue::*;

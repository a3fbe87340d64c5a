mod gathering;

pub(super) use gathering::*;

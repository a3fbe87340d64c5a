//! What a game asks beyond the way from one point to another.
//!
//! All that is about walking reads one [`Spread`](crate::search::Spread), which `walk` sets up for an
//! agent. `field` keeps it and `outline` draws it; `nearest`, `range`, `hiding` and `fleeing` stop it
//! as soon as they know their answer. `sight` looks through the same cells, from one point.

mod border;
mod field;
mod fleeing;
mod hiding;
mod nearest;
mod opaque;
mod outline;
mod range;
mod sight;
mod walk;

pub use field::Field;
pub(super) use opaque::Opaque;
pub use sight::View;

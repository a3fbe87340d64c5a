//! Moving along paths, and the jointed bodies that follow a head.

mod chain;
mod hits;
mod placing;
mod replan;
mod trail;
mod walker;

pub use chain::{Chain, ChainLink};
pub use replan::{Replanned, RouteChange};
pub use walker::Walker;

//! Moving along paths, and the jointed bodies that follow a head.

mod chain;
mod hits;
mod notice;
mod placing;
mod trail;
mod walker;

pub use chain::{Chain, ChainLink};
pub use notice::{Notice, RouteChange};
pub use walker::Walker;

//! Moving along paths, and the jointed bodies that follow a head.

mod chain;
mod driver;
mod hits;
mod placing;
mod replan;
mod walker;

pub use chain::{Chain, ChainLink};
pub use driver::Driver;
pub use replan::{Replanned, RouteChange};
pub use walker::Walker;

//! Plain data: members, their goals and routes, and what they show each other.

mod goal;
mod member;
mod options;
mod presence;
mod progress;
mod regions;
mod roster;
mod route;

pub use goal::*;
pub use member::*;
pub use options::*;
pub(super) use presence::*;
pub(super) use progress::*;
pub use regions::*;
pub(super) use roster::*;
pub(super) use route::*;

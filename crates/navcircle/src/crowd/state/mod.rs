//! Plain data: members, their goals and routes, and what they show each other.

mod claim;
mod course;
mod crossing;
mod errand;
mod goal;
mod manner;
mod member;
mod options;
mod presence;
mod progress;
mod regions;
mod roster;
mod route;

pub use goal::{Goal, Target};
pub use member::{Member, MemberId, MemberState};
pub use options::{CrowdOptions, MemberOptions};
pub use regions::RegionId;

pub(super) use claim::{Claim, Standing};
pub(super) use course::{Course, Gate, March};
pub(super) use crossing::Crossing;
pub(super) use errand::{Errand, PartyKey, Ranks, Squad, Stage, Task};
pub(super) use manner::{Manner, Trade, Traffic};
pub(super) use member::Request;
pub(super) use options::check_range;
pub(super) use presence::{Presence, Stance};
pub(super) use progress::Progress;
pub(super) use regions::{Pace, Regions, check_shape, edges, encloses};
pub(super) use roster::{Directory, Roster};
pub(super) use route::{Route, Waypoint, waypoints_in};

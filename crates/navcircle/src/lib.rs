//! Exact 2D navigation and movement for games.

mod axis;
mod circles;
mod crowd;
mod error;
mod frame;
mod geometry;
mod level;
mod map;
mod motion;
mod path;
mod prepared;
mod random;
mod resolve;
mod saved;
mod scene;
mod search;
mod threads;
mod tolerance;

pub mod limits;

pub use circles::{CircleLink, CircleMap, Style};
pub use crowd::{
    Body, BodyPath, Crowd, CrowdOptions, Goal, Member, MemberId, MemberOptions, MemberState,
    RegionId,
};
pub use error::Error;
pub use geometry::{Bounds, Circle, Point};
pub use level::{Door, Grid, Jump, Level, Obstacle, Shape};
pub use map::{Agent, Hit, NavMap, ObstacleId, Query, Refresh, Refreshed, Search};
pub use motion::{Chain, ChainLink, Notice, RouteChange, Walker};
pub use path::{NoPath, Path, Piece};

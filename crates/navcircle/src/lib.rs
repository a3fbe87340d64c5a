//! Exact 2D navigation and movement for games.
//!
//! Bake a [`Level`] once, and the [`NavMap`] gives the shortest [`Path`] for an agent of any size.
//!
//! ```
//! use navcircle::{Level, NavMap, Shape, Walker};
//!
//! let room = Shape::rectangle([0.0, 0.0], [20.0, 10.0]);
//! let map = NavMap::bake(&Level::new().floor(room).wall([[10.0, 0.0], [10.0, 7.0]]))?;
//! let mut walker = Walker::new(map.path([2.0, 2.0], [18.0, 2.0], 0.5)?, 4.0)?;
//! let position = walker.advance(1.0 / 60.0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | For | See |
//! |---|---|
//! | A tile map in memory | [`Grid`] |
//! | Level files | the `navcircle-formats` crate |
//! | Maps drawn as circles | [`CircleMap`] |
//! | Faster queries | [`NavMap::prepare`], [`Search`] |
//! | What is nearest, in reach or in sight | [`NavMap::path_to_nearest`], [`Field`], [`NavMap::sight`] |
//! | Levels that change | [`NavMap::add_obstacle`], [`Door`], [`Jump`] |
//! | Bridges and upper floors | [`Level::storey`], [`Place`] |
//! | Roads, swamps and lakes | [`Level::terrain`], [`NavMap::costs`] |
//! | Moving one agent, or many | [`Walker`], [`Crowd`] |
//! | Snakes, trains and buses | [`Chain`], [`Body`] |
//! | Cars and lorries | [`Vehicle`], [`Driver`] |

mod axis;
mod body;
mod circles;
mod compact;
mod crowd;
mod error;
mod frame;
mod geometry;
mod level;
mod map;
mod motion;
mod pace;
mod path;
mod prepared;
mod random;
mod resolve;
mod saved;
mod scene;
mod search;
mod status;
mod storage;
mod terrain;
mod threads;
mod tolerance;

pub mod limits;

pub use body::{Body, BodyPath, Pose, Vehicle};
pub use circles::{CircleLink, CircleMap, Style};
pub use crowd::{
    Crowd, CrowdOptions, Formation, Goal, Member, MemberId, MemberOptions, MemberState, Order,
    RegionId, Target,
};
pub use error::Error;
pub use geometry::{Bounds, Circle, Place, Point};
pub use level::{Door, Grid, Join, Jump, Level, Obstacle, Shape};
pub use map::{
    Agent, Change, Field, Hit, NavMap, ObstacleId, Query, Refresh, Refreshed, Refresher, Search,
    View,
};
pub use motion::{Chain, ChainLink, Driver, Replanned, RouteChange, Walker};
pub use path::{NoPath, Path, Piece};
pub use status::Status;
pub use terrain::Costs;

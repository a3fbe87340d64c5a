//! The pathfinders that navcircle is compared with.

mod detour;
mod detour_crowd;
mod dodgy;
mod polyanya;
mod raster;
mod recast;

pub use detour_crowd::crowd_of;
pub use dodgy::avoidance_time;

use crate::Outcome;
use crate::contender::Contender;
use crate::levels::Scene;

pub fn contenders(scene: &Scene, radius: f64) -> Outcome<Vec<Contender>> {
    Ok(vec![detour::contender(scene, radius)?, polyanya::contender(scene, radius)])
}

/// The time of Recast's cheaper build, the one for radius 0.
pub fn recast_build_time(scene: &Scene) -> Outcome<Option<f64>> {
    Ok(Some(detour::contender(scene, 0.0)?.build_time))
}

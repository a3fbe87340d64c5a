//! The pathfinders that navcircle is compared with.

mod detour;
mod detour_crowd;
mod dodgy;
mod polyanya;
mod raster;
mod recast;

pub use detour::weighing;
pub use detour_crowd::crowd_of;
pub use dodgy::avoidance_time;

use crate::Outcome;
use crate::contender::{Contender, Finder};
use crate::levels::Scene;

pub fn contenders(scene: &Scene, radius: f64) -> Outcome<Vec<Contender>> {
    Ok(vec![
        detour::contender(scene, radius)?,
        detour::usual_contender(scene, radius)?,
        polyanya::contender(scene, radius),
    ])
}

pub fn detour(scene: &Scene, radius: f64) -> Outcome<Option<Box<dyn Finder>>> {
    Ok(Some(detour::contender(scene, radius)?.finder))
}

pub fn tile_rebuild_times(
    scene: &Scene,
    radius: f64,
    places: &[navcircle::Point],
) -> Outcome<Option<Vec<f64>>> {
    detour::tile_rebuild_times(scene, radius, places).map(Some)
}

/// The time of Recast's cheaper build, the one for radius 0.
pub fn recast_build_time(scene: &Scene) -> Outcome<Option<f64>> {
    Ok(Some(detour::contender(scene, 0.0)?.build_time))
}

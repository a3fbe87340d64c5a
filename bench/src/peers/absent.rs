//! Stands in for the peers in a build without them.

use navcircle::{Agent, Crowd, CrowdOptions, NavMap};

use crate::Outcome;
use crate::armies::{Mover, Unit};
use crate::contender::{Contender, Finder};
use crate::levels::Scene;

pub fn contenders(_: &Scene, _: f64) -> Outcome<Vec<Contender>> {
    Ok(Vec::new())
}

pub fn weighing(_: &NavMap, _: Agent, _: bool) -> Outcome<Option<Box<dyn Finder>>> {
    Ok(None)
}

pub fn detour(_: &Scene, _: f64) -> Outcome<Option<Box<dyn Finder>>> {
    Ok(None)
}

pub fn tile_rebuild_times(_: &Scene, _: f64, _: &[navcircle::Point]) -> Outcome<Option<Vec<f64>>> {
    Ok(None)
}

pub fn recast_build_time(_: &Scene) -> Outcome<Option<f64>> {
    Ok(None)
}

pub fn avoidance_time(_: &Crowd, _: &CrowdOptions) -> Option<f64> {
    None
}

pub fn crowd_of(_: &Scene, _: &[Unit]) -> Outcome<Option<Box<dyn Mover>>> {
    Ok(None)
}

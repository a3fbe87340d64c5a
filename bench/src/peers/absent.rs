//! Stands in for the peers in a build without them.

use crate::Outcome;
use crate::contender::Contender;
use crate::levels::Scene;

pub fn contenders(_: &Scene, _: f64) -> Outcome<Vec<Contender>> {
    Ok(Vec::new())
}

pub fn recast_build_time(_: &Scene) -> Outcome<Option<f64>> {
    Ok(None)
}

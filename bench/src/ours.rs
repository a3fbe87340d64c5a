//! navcircle as a contender.

use navcircle::{Agent, NavMap, Path, Piece, Point, Search};

use crate::Outcome;
use crate::contender::{Contender, Finder, PREPARED, UNPREPARED};
use crate::timing::cpu_timed;

/// Arcs are drawn in steps of this many radians, which is exact to the digits that are reported.
const ARC_STEP: f64 = 0.02;

pub struct Ours {
    pub map: NavMap,
    pub radius: f64,
    pub costs: navcircle::Costs,
    search: Search,
    path: Path,
}

/// The map with the radius prepared, and as it was baked.
pub fn contenders(map: &NavMap, bake_time: f64, radius: f64) -> Outcome<Vec<Contender>> {
    let contender = |name, map: NavMap, build_time| {
        let bytes = map.memory() as f64;
        Contender { name, build_time, bytes, finder: Box::new(Ours::new(map, radius)) }
    };
    let (prepared, prepare_time) = prepared(map, radius)?;
    Ok(vec![
        contender(PREPARED, prepared, bake_time + prepare_time),
        contender(UNPREPARED, map.clone(), bake_time),
    ])
}

/// A copy of the map with the radius prepared, and how long that would take on one thread.
pub fn prepared(map: &NavMap, radius: f64) -> Outcome<(NavMap, f64)> {
    let mut map = map.clone();
    let (outcome, seconds) = cpu_timed(|| map.prepare(radius));
    outcome?;
    Ok((map, seconds))
}

impl Ours {
    pub fn new(map: NavMap, radius: f64) -> Self {
        Self {
            map,
            radius,
            costs: Default::default(),
            search: Search::new(),
            path: Path::default(),
        }
    }
}

impl Finder for Ours {
    fn find(&mut self, from: Point, to: Point) -> bool {
        self.search
            .path(
                &self.map,
                from,
                to,
                Agent::new(self.radius).with_costs(self.costs),
                &mut self.path,
            )
            .is_ok()
    }

    fn polyline(&self) -> Vec<Point> {
        let mut points = vec![self.path.start()];
        for piece in self.path.pieces() {
            if let Piece::Arc { from, center, sweep, .. } = *piece {
                let turns = (1..(sweep.abs() / ARC_STEP).ceil() as u32).map(f64::from);
                points.extend(
                    turns.map(|turn| {
                        center + (from - center).rotated(turn * ARC_STEP.copysign(sweep))
                    }),
                );
            }
            points.push(piece.to());
        }
        points
    }
}

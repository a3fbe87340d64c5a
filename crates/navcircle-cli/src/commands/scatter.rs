//! Random places for a crowd's agents.

use std::collections::HashMap;
use std::f64::consts::PI;

use anyhow::{Context, Result};
use navcircle::{NavMap, Place, Point};

/// The least distance between two places, in radii.
const SPACING: f64 = 2.2;

/// After so many misses in a row, the floor counts as full.
const MAX_MISSES: usize = 300;

/// Picks places that can all be reached from the widest spot of a map.
pub struct Scatter<'a> {
    map: &'a NavMap,
    hub: Point,
    count: usize,
    radius: f64,
    seed: u64,
}

impl<'a> Scatter<'a> {
    pub fn new(map: &'a NavMap, count: usize, radius: Option<f64>, seed: u64) -> Self {
        let widest = map.circles().max_by(|a, b| a.radius.total_cmp(&b.radius));
        let radius = radius.unwrap_or_else(|| suitable_radius(map, count));
        // Each place takes the next seed, so neighboring seeds must begin far apart.
        let seed = seed.wrapping_mul(0x2545_f491_4f6c_dd1d);
        Self { map, hub: widest.unwrap_or_default().center, count, radius, seed }
    }

    pub fn radius(&self) -> f64 {
        self.radius
    }

    /// A place for each agent, such that none overlap.
    pub fn places(&mut self) -> Result<Vec<Place>> {
        let Self { map, hub, count, radius, .. } = *self;
        let gap = SPACING * radius;
        let cell = |at: Point| [at.x, at.y].map(|coordinate| (coordinate / gap).floor() as i64);
        let mut taken: HashMap<[i64; 2], Vec<Point>> = HashMap::new();
        let mut next_place = |placed| {
            let is_free = |&Place { point: at, .. }: &Place| {
                let [x, y] = cell(at);
                let around = (0..9).map(|i| [x.wrapping_add(i % 3 - 1), y.wrapping_add(i / 3 - 1)]);
                around
                    .filter_map(|cell| taken.get(&cell))
                    .flatten()
                    .all(|it| it.distance(at) >= gap)
            };
            let mut tries = (0..MAX_MISSES).map_while(|_| {
                self.seed = self.seed.wrapping_add(1);
                map.random_place(hub, radius, self.seed)
            });
            let place = tries.find(is_free).with_context(|| {
                format!("there is room for about {placed} agents of radius {radius}, not {count}")
            })?;
            taken.entry(cell(place.point)).or_default().push(place.point);
            Ok(place)
        };
        (0..count).map(&mut next_place).collect()
    }
}

/// Small beside the level and its usual corridor, and such that agents cover little floor.
fn suitable_radius(map: &NavMap, count: usize) -> f64 {
    let length = |ring: &Vec<Point>| -> f64 {
        ring.iter().zip(ring.iter().cycle().skip(1)).map(|(from, &to)| from.distance(to)).sum()
    };
    let corridor = 2.0 * map.floor_area() / map.outline().iter().map(length).sum::<f64>();
    let sparse = (0.05 * map.floor_area() / (PI * count as f64)).sqrt();
    (map.bounds().size().length() / 160.0).min(corridor / 12.0).min(sparse)
}

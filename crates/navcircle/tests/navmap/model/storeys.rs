//! Levels with storeys for the model, and places on them.

use fastrand::Rng;
use navcircle::{Error, Jump, Level, NavMap, Place, Point, Shape};

use super::World;
use crate::case::Case;
use crate::levels::{between, direction, pick};
use crate::reference::{Line, ring_edges};

impl World {
    pub(super) fn is_flat(&self) -> bool {
        self.busy.storeys().len() == 1
    }

    pub(super) fn storey(&self, rng: &mut Rng) -> usize {
        if self.is_flat() { 0 } else { rng.usize(..self.busy.storeys().len()) }
    }

    /// Mostly on a storey that has floor there, and now and then bare.
    pub(super) fn place(&self, point: Point, rng: &mut Rng) -> Place {
        if self.is_flat() || rng.u8(..8) == 0 {
            return point.into();
        }
        let tries = [(); 6].map(|()| point.on(self.storey(rng)));
        tries.into_iter().find(|&it| self.plain.map.clearance(it) > 0.0).unwrap_or(tries[0])
    }
}

/// A flat level with one or two decks over it, whose ends are joined to what lies beneath. Half of
/// the time the level is also cut in two storeys.
pub fn built_on(flat: &Level, case: &Case, rng: &mut Rng) -> Result<(Level, NavMap), String> {
    let (size, mut level) = (case.floor.size.length(), flat.clone());
    let heading = |rng: &mut Rng| {
        let any = direction(rng);
        pick(rng, &[Point::new(1.0, 0.0), Point::new(0.0, 1.0), any])
    };
    if rng.bool() {
        let (at, along) = (case.end(rng, 0.0), heading(rng) * 1.5 * size);
        let [from, to] = [at - along, at + along];
        let beside = |side: Point| Shape::polygon([from, to, to + side, from + side]);
        let wing = flat.clone().obstacle(beside(-along.perp()));
        level = level.obstacle(beside(along.perp())).storey("wing", wing);
        level = level.join(["ground", "wing"], from, to);
    }
    for name in &["deck", "gallery"][..rng.usize(1..=2)] {
        let (at, way) = (case.end(rng, 0.0), heading(rng));
        let along = way * size * between(rng, 0.1, 0.5);
        let across = way.perp() * size * between(rng, 0.05, 0.25);
        let [a, b, c, d] = [at, at + along, at + along + across, at + across];
        let mut deck = Level::new().floor([a, b, c, d]);
        deck.obstacles.extend(flat.obstacles.iter().filter(|_| rng.u8(..3) == 0).cloned());
        let lower = Vec::from_iter(level.all_storeys().map(|(name, _)| name.to_owned()));
        level = level.storey(*name, deck);
        for [from, to] in [[a, d], [b, c]] {
            level = level.join([&lower[rng.usize(..lower.len())], name], from, to);
        }
    }
    loop {
        match bake(&level)? {
            Ok(map) => return Ok((level, map)),
            Err(join) => drop(level.joins.remove(join)),
        }
    }
}

/// A bake of each storey's outline, with the joins that are open. None if a level cannot say that:
/// digging can give a join floor on both sides of both storeys, or leave a speck of it, or a wall
/// so near that a bake would snap it onto the join.
pub fn baked_again(map: &NavMap) -> Result<Option<NavMap>, String> {
    let (names, mut level) = (map.storeys(), Level::new());
    for (storey, name) in names.iter().enumerate() {
        let rings = map.outline_on(storey);
        let is_wall = |edge: &Line| {
            let mut own = map.joins().filter(|join| join.1.contains(&storey));
            !own.any(|(ends, _)| ends == [edge.0, edge.1] || ends == [edge.1, edge.0])
        };
        let walls = rings.iter().flat_map(|ring| ring_edges(ring)).filter(is_wall);
        let mut own = Level::new();
        own.walls = walls.map(|wall| vec![wall.0, wall.1]).collect();
        level = level.storey(name, own.floor(Shape { outer: Vec::new(), holes: rings }));
    }
    for ([from, to], storeys) in map.joins() {
        level = level.join(storeys.map(|storey| &*names[storey]), from, to);
    }
    // A jump that a larger radius lost could leave it nearer to a goal, on another storey.
    level.jumps = map.jumps().to_vec();
    for jump in &mut level.jumps {
        jump.max_radius =
            (jump.max_radius + map.tolerance()).min(Jump::new(jump.from, jump.to).max_radius);
    }
    let has_all_joins = |fresh: &NavMap| {
        let margin = 8.0 * map.tolerance();
        let mut long = map.joins().filter(|([from, to], _)| from.distance(*to) > margin);
        long.all(|([from, to], storeys)| {
            fresh.joins().filter(|it| it.1 == storeys).any(|([a, b], _)| {
                Line(a, b).distance(from.lerp(to, 0.5)) <= margin && (b - a).dot(to - from) > 0.0
            })
        })
    };
    Ok(bake(&level)?.ok().filter(has_all_joins))
}

/// The map, or the join that is refused.
fn bake(level: &Level) -> Result<Result<NavMap, usize>, String> {
    NavMap::bake(level).map(Ok).or_else(|error| {
        let join = match &error {
            Error::Invalid { place, .. } => place.strip_prefix("joins["),
            _ => None,
        };
        let join = join.and_then(|rest| rest.strip_suffix(']')?.parse().ok());
        join.map(Err).ok_or_else(|| format!("a bake failed: {error}: {level:?}"))
    })
}

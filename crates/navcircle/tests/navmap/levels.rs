//! Small seeded levels, tidy ones and ones as people really draw them.

use std::f64::consts::TAU;

use fastrand::Rng;
use navcircle::{Level, Obstacle, Point, Shape};

/// The side of the room that a level is drawn in, before it is moved.
const SIDE: f64 = 12.0;

type Generator = fn(&mut Rng) -> Level;

const KINDS: [(&str, Generator); 14] = [
    ("grid", grid),
    ("rubble", rubble),
    ("thin walls", thin_walls),
    ("floor tiles", floor_tiles),
    ("shared corners", shared_corners),
    ("lattice walls", lattice_walls),
    ("close vertices", close_vertices),
    ("misaligned tiles", misaligned_tiles),
    ("slivers", slivers),
    ("repeated points", repeated_points),
    ("flattened circles", flattened_circles),
    ("tangled rings", tangled_rings),
    ("walls on walls", walls_on_walls),
    ("mixture", mixture),
];

/// The level for a seed, and the name of its kind.
pub fn generate(seed: u64) -> (&'static str, Level) {
    let rng = &mut Rng::with_seed(seed);
    let (kind, generator) = KINDS[(seed % KINDS.len() as u64) as usize];
    let mut level = generator(rng);
    // The first rounds stay as drawn, so the first failure is an easy one to read.
    if seed >= 4 * KINDS.len() as u64 {
        displace(&mut level, rng);
    }
    (kind, level)
}

/// Sometimes turns the level, scales it, or moves it far from the origin.
fn displace(level: &mut Level, rng: &mut Rng) {
    let angle = pick(rng, &[0.0, 0.0, 0.0, 0.0, 0.0, TAU / 8.0, 1e-4, 0.4]);
    let scale = pick(rng, &[1.0, 1.0, 1.0, 1.0, 0.1, 32.0, 1e-3, 12345.6]);
    let offset = Point::new(0.7, -1.0) * scale * pick(rng, &[0.0, 0.0, 0.0, 10.0, 1e4, 5e6]);
    points(level).for_each(|point| *point = point.rotated(angle) * scale + offset);
}

fn lines(level: &mut Level) -> impl Iterator<Item = &mut Vec<Point>> {
    let shapes = level.floors.iter_mut().chain(&mut level.obstacles);
    let rings = shapes.flat_map(|shape| std::iter::once(&mut shape.outer).chain(&mut shape.holes));
    rings.chain(&mut level.walls)
}

fn points(level: &mut Level) -> impl Iterator<Item = &mut Point> {
    lines(level).flatten()
}

pub fn with_obstacle(level: Level, obstacle: &Obstacle) -> Level {
    match obstacle {
        Obstacle::Wall(points) => level.wall(points.iter().copied()),
        Obstacle::Shape(shape) => level.obstacle(shape.clone()),
        Obstacle::Disc(circle) => level.obstacle(*circle),
        other => panic!("the tests do not know {other:?}"),
    }
}

pub fn pick<T: Copy>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())]
}

pub fn between(rng: &mut Rng, low: f64, high: f64) -> f64 {
    low + (high - low) * rng.f64()
}

pub fn direction(rng: &mut Rng) -> Point {
    Point::from_angle(rng.f64() * TAU)
}

/// A point in the room or a little outside it.
fn anywhere(rng: &mut Rng) -> Point {
    Point::new(between(rng, -1.0, SIDE + 1.0), between(rng, -1.0, SIDE + 1.0))
}

/// One of so few points that shapes often share them.
fn on_lattice(rng: &mut Rng) -> Point {
    Point::new(rng.u8(0..=6).into(), rng.u8(0..=6).into()) * (SIDE / 6.0)
}

fn near_on_lattice(rng: &mut Rng, point: Point) -> Point {
    point + Point::new(rng.i8(-2..=2).into(), rng.i8(-2..=2).into()) * (SIDE / 6.0)
}

fn room() -> Level {
    Level::new().floor(Shape::rectangle([0.0, 0.0], [SIDE, SIDE]))
}

fn several<T>(rng: &mut Rng, most: usize, mut make: impl FnMut(&mut Rng) -> T) -> Vec<T> {
    (0..rng.usize(1..=most)).map(|_| make(rng)).collect()
}

fn room_with(obstacles: Vec<Shape>) -> Level {
    let mut level = room();
    level.obstacles = obstacles;
    level
}

/// Each cell of a grid over the room, with this chance.
fn tiles(rng: &mut Rng, chance: f64) -> Vec<Shape> {
    let across = pick(rng, &[4, 6, 6, 8]);
    let side = SIDE / f64::from(across);
    let corner = |cell: u32| Point::new((cell % across).into(), (cell / across).into()) * side;
    let chosen = (0..across * across).filter(|_| rng.f64() < chance).map(corner);
    chosen.map(|corner| Shape::rectangle(corner, corner + Point::new(side, side))).collect()
}

fn grid(rng: &mut Rng) -> Level {
    let chance = between(rng, 0.05, 0.45);
    room_with(tiles(rng, chance))
}

fn floor_tiles(rng: &mut Rng) -> Level {
    let mut level = Level::new();
    level.floors = tiles(rng, 0.75);
    level
}

fn rock(rng: &mut Rng) -> Shape {
    let (center, turn, corners) = (anywhere(rng), rng.f64() * TAU, rng.u8(3..=6));
    Shape::polygon((0..corners).map(|corner| {
        let angle = turn + TAU * f64::from(corner) / f64::from(corners);
        center + Point::from_angle(angle) * between(rng, 0.4, 2.5)
    }))
}

fn rubble(rng: &mut Rng) -> Level {
    room_with(several(rng, 10, rock))
}

fn thin_walls(rng: &mut Rng) -> Level {
    let mut level = room();
    level.walls = several(rng, 7, |rng| {
        let mut at = anywhere(rng);
        let mut wall = vec![at];
        for _ in 0..rng.u8(1..=3) {
            at += direction(rng) * between(rng, 0.3, 5.0);
            wall.push(at);
        }
        wall
    });
    level
}

fn shared_corners(rng: &mut Rng) -> Level {
    room_with(several(rng, 9, |rng| {
        let first = on_lattice(rng);
        let second = near_on_lattice(rng, first);
        match rng.u8(..4) {
            0 => Shape::rectangle(first, second),
            _ => Shape::polygon([first, second, near_on_lattice(rng, first)]),
        }
    }))
}

/// Walls that cross, overlap, and end on one another and on the room's sides.
fn lattice_walls(rng: &mut Rng) -> Level {
    let mut level = room();
    level.walls = several(rng, 12, |rng| {
        let first = on_lattice(rng);
        let mut wall = several(rng, 2, |rng| near_on_lattice(rng, first));
        wall.insert(0, first);
        wall
    });
    level
}

fn hair(rng: &mut Rng) -> f64 {
    pick(rng, &[1e-3, 1e-4, 1e-4, 1e-5, 1e-6, 2e-7, 1e-12])
}

fn close_vertices(rng: &mut Rng) -> Level {
    let mut level = if rng.bool() { shared_corners(rng) } else { lattice_walls(rng) };
    let hair = hair(rng);
    for point in points(&mut level) {
        *point += Point::new(rng.i8(-1..=1).into(), rng.i8(-1..=1).into()) * hair;
    }
    level
}

fn misaligned_tiles(rng: &mut Rng) -> Level {
    let mut level = room_with(tiles(rng, 0.3));
    let (hair, keep_square) = (hair(rng), rng.bool());
    for tile in &mut level.obstacles {
        let shift = direction(rng) * hair;
        for corner in &mut tile.outer {
            *corner += if keep_square { shift } else { direction(rng) * hair };
        }
    }
    level
}

fn slivers(rng: &mut Rng) -> Level {
    let hub = anywhere(rng);
    room_with(several(rng, 7, |rng| {
        let from = if rng.bool() { hub } else { anywhere(rng) };
        let to = from + direction(rng) * between(rng, 1.0, 8.0);
        let along = pick(rng, &[0.5, 1.0]);
        Shape::polygon([from, to, from.lerp(to, along) + direction(rng) * hair(rng)])
    }))
}

/// Points given twice, points along straight edges, spikes, and whole shapes given twice.
fn repeated_points(rng: &mut Rng) -> Level {
    let mut level = pick(rng, &[rubble, shared_corners, thin_walls])(rng);
    for line in lines(&mut level) {
        let index = rng.usize(1..line.len());
        let (before, here) = (line[index - 1], line[index]);
        let extra = match rng.u8(..4) {
            0 => vec![here, here],
            1 => vec![before.lerp(here, 0.25), before.lerp(here, 0.5)],
            2 => vec![here, here + direction(rng)],
            _ => vec![here, before],
        };
        line.splice(index..index, extra);
        if rng.bool() {
            line.push(line[0]);
        }
    }
    level.obstacles.extend(level.obstacles.first().cloned());
    level.walls.extend(level.walls.first().cloned());
    level.obstacle(vec![anywhere(rng); rng.usize(..4)]).wall(vec![anywhere(rng); rng.usize(..3)])
}

fn flattened_circle(rng: &mut Rng, center: Point, radius: f64) -> Shape {
    let sides = pick(rng, &[6, 8, 12, 17, 32]);
    let angle = |side: u8| TAU * f64::from(side) / f64::from(sides);
    Shape::polygon((0..sides).map(|side| center + Point::from_angle(angle(side)) * radius))
}

/// Many walls equally far from one point.
fn flattened_circles(rng: &mut Rng) -> Level {
    let middle = Point::new(SIDE, SIDE) / 2.0;
    let mut level = Level::new().floor(flattened_circle(rng, middle, SIDE / 2.0));
    for _ in 0..rng.u8(..4) {
        let center = if rng.u8(..4) == 0 { middle } else { on_lattice(rng) };
        let radius = pick(rng, &[0.5, 1.0, 2.0]);
        level = level.obstacle(flattened_circle(rng, center, radius));
    }
    level
}

/// Rings that cross themselves and their holes.
fn tangled_rings(rng: &mut Rng) -> Level {
    let point = pick(rng, &[anywhere, on_lattice]);
    let mut ring = |most: u8| (0..rng.u8(3..=most)).map(|_| point(rng)).collect::<Vec<_>>();
    Level::new().floor(Shape::polygon(ring(8)).hole(ring(4))).floor(ring(6)).obstacle(ring(5))
}

/// Walls that end on a slanted wall or run along it, as nearly as rounding lets them.
fn walls_on_walls(rng: &mut Rng) -> Level {
    let mut level = room().wall([anywhere(rng), anywhere(rng)]);
    for _ in 0..rng.u8(1..=7) {
        let host = &level.walls[rng.usize(..level.walls.len())];
        let fraction = pick(rng, &[0.5, 1.0 / 3.0, 0.9]);
        let foot = host[0].lerp(host[1], fraction);
        let wall = match rng.u8(..4) {
            0 => [foot, host[0].lerp(host[1], between(rng, -0.3, 1.3))],
            1 => {
                let arm = direction(rng) * 2.0;
                [foot - arm, foot + arm]
            }
            _ => [foot, foot + direction(rng) * between(rng, 0.5, 4.0)],
        };
        level = level.wall(wall);
    }
    level
}

fn mixture(rng: &mut Rng) -> Level {
    let mut level = room();
    for _ in 0..3 {
        let other = pick(rng, &KINDS[..KINDS.len() - 1]).1(rng);
        level.obstacles.extend(other.obstacles.into_iter().take(4));
        level.walls.extend(other.walls.into_iter().take(4));
    }
    level.floor(rock(rng))
}

//! Whether an edit's cost depends on anything but its own surroundings.

use fastrand::Rng;
use navcircle::{Agent, Circle, Door, Grid, Level, NavMap, Obstacle, Path, Point, Search, Shape};

use crate::bake::bake_time;
use crate::changes::crates;
use crate::levels::{AURORA, RADII, Scene, sample};
use crate::report::Goal::AtMost;
use crate::report::{Figure, Report, size, time};
use crate::timing::{best_in_turns, percentile, timed};
use crate::{Bench, Outcome, peers};

const EDITS: usize = 500;
const EARLIER_DIGS: usize = 20_000;

pub fn run(bench: &mut Bench) -> Outcome {
    let (report, mut rows) = (&mut bench.report, Vec::new());
    if bench.sources.contains(&AURORA) {
        let scene = AURORA.open(&bench.folder)?;
        digging(report, &scene, &mut rows)?;
        keys(report, &scene, &mut rows)?;
    }
    let growths = [
        ("touching tiles", cluster(15, tile)?, cluster(48, tile)?),
        ("overlapping discs", cluster(8, disc)?, cluster(25, disc)?),
        ("a stepped corridor", by_stairs(200, 8)?, by_stairs(2000, 8)?),
        ("a stepped hall", by_stairs(200, 200)?, by_stairs(2000, 2000)?),
    ];
    for (name, small, large) in growths {
        rows.push(vec![format!("An obstacle, {name}, the larger size"), time(large)]);
        let growth = Figure::time_ratio(large, small);
        report.target(format!("An edit at ten times the size, {name}"), AtMost(1.5, "×"), growth);
    }
    report.target("The worst edit over a bake", AtMost(1.0, "×"), in_a_round_hall()?);
    report.table("edits", &["Edit", "Median"], &rows);
    Ok(())
}

fn tile(corner: Point) -> Shape {
    Shape::rectangle(corner, corner + Point::new(1.0, 1.0))
}

fn disc(corner: Point) -> Shape {
    Circle::new(corner, 0.6).into()
}

fn median<T>(
    shapes: impl Iterator<Item = Shape>,
    mut edit: impl FnMut(Shape) -> Result<T, navcircle::Error>,
) -> Outcome<f64> {
    let time = |shape| {
        let (outcome, seconds) = timed(|| edit(shape));
        outcome.map(|_| seconds)
    };
    Ok(percentile(&shapes.map(time).collect::<Result<Vec<_>, _>>()?, 50))
}

fn digging(report: &mut Report, scene: &Scene, rows: &mut Vec<Vec<String>>) -> Outcome {
    let baked = NavMap::bake(&scene.level)?;
    let mut built = baked.clone();
    let placing = median(crates(&baked).take(EDITS), |shape| built.add_obstacle(shape))?;
    let mut rng = Rng::with_seed(1);
    let mut dig = |map: &mut NavMap, count: usize| {
        let corners = map.outline().concat();
        // A tile at a corner of a wall, which has rock in it.
        let by_a_wall = |_| corners[rng.usize(..corners.len())] - Point::new(0.5, 0.5);
        let tiles: Vec<Point> = (0..count).map(by_a_wall).collect();
        let rock = |&center: &Point| {
            let around =
                [[0.0, 0.0], [1.0, 0.0], [0.0, 1.0], [1.0, 1.0]].map(|by| center + by.into());
            around.into_iter().find(|&middle| map.clearance(middle) == 0.0)
        };
        let tiles: Vec<_> =
            tiles.iter().filter_map(rock).map(|it| tile(it - Point::new(0.5, 0.5))).collect();
        median(tiles.into_iter(), |shape| map.dig(shape))
    };
    let mut worn = baked.clone();
    dig(&mut worn, EARLIER_DIGS)?;
    let maps = [
        ("Aurora", baked.clone()),
        ("9 Auroras", NavMap::bake(&scene.tiled())?),
        ("Aurora after 20,000 digs", worn),
    ];
    let mut figures = Vec::new();
    rows.push(vec!["A crate on Aurora".into(), time(placing)]);
    for (name, mut map) in maps {
        let seconds = dig(&mut map, EDITS)?;
        rows.push(vec![format!("Digging a tile of {name}"), time(seconds)]);
        figures.push(Figure::time_ratio(seconds, placing).on(name));
    }
    report.target_for_each("Digging a tile over placing a crate", AtMost(2.0, "×"), figures);
    let places: Vec<Point> = crates(&baked).take(EDITS).map(|shape| shape.outer[0]).collect();
    if let Some(times) = peers::tile_rebuild_times(scene, RADII[1], &places)? {
        rows.push(vec![
            "Recast, one tile under a crate on Aurora".into(),
            time(percentile(&times, 50)),
        ]);
    }
    Ok(())
}

/// 64 agents ask in turn, on a map with a door for each of 32 keys.
fn keys(report: &mut Report, scene: &Scene, rows: &mut Vec<Vec<String>>) -> Outcome {
    let baked = NavMap::bake(&scene.level)?;
    let mut map = baked.clone();
    for (key, shape) in crates(&baked).take(32).enumerate() {
        let mut door = Door::new(shape);
        door.keys = 1 << key;
        map.add_door(door)?;
    }
    map.refresh();
    let (queries, before) = (sample(&scene.open_queries(&map, RADII[1]), 64), map.memory());
    let ask = |different: usize| {
        let (mut search, mut path) = (Search::new(), Path::default());
        let found = queries.iter().enumerate().filter(|&(index, &[from, to])| {
            let agent = Agent::new(RADII[1]).with_keys(1 << (index % different));
            search.path(&map, from, to, agent, &mut path).is_ok()
        });
        timed(|| found.count()).1
    };
    let [few, many] = best_in_turns(3, [&mut || ask(16), &mut || ask(32)]);
    report.target(
        "64 agents with 32 keys, over 16",
        AtMost(3.0, "×"),
        Figure::time_ratio(many, few),
    );
    let each = (map.memory() - before) as f64 / 32.0;
    rows.push(vec!["Memory for a set of keys on Aurora".into(), size(each)]);
    Ok(())
}

/// Placing a square of so many shapes a side, row by row.
fn cluster(side: u32, shape: fn(Point) -> Shape) -> Outcome<f64> {
    let mut map =
        NavMap::bake(&Level::new().floor(Shape::rectangle([-20.0, -20.0], [80.0, 80.0])))?;
    let corners =
        (0..side * side).map(|index| Point::new((index % side).into(), (index / side).into()));
    median(corners.map(shape), |shape| map.add_obstacle(shape))
}

/// Placing or removing a tile by a staircase wall of so many steps, with floor this wide beside it.
fn by_stairs(steps: usize, width: usize) -> Outcome<f64> {
    let grid = Grid::from_fn(steps, steps, |column, row| (row..row + width).contains(&column))?;
    let mut map = NavMap::bake(&grid.to_level())?;
    let places = (0..50).map(|step| (steps / 2 + step) as f64).map(|at| Point::new(at + 1.0, at));
    let both = median(places.map(tile), |shape| {
        map.add_obstacle(shape).and_then(|id| map.remove_obstacle(id))
    })?;
    Ok(both / 2.0)
}

/// A crate by the wall of a round hall changes nearly every circle.
fn in_a_round_hall() -> Outcome<Figure> {
    let angle = |side: u32| std::f64::consts::TAU * f64::from(side) / 10_000.0;
    let hall = Level::new()
        .floor(Shape::polygon((0..10_000).map(|side| Point::from_angle(angle(side)) * 100.0)));
    let (map, block) = (NavMap::bake(&hall)?, tile(Point::new(95.0, 0.0)));
    let changed = hall.obstacle(block.clone());
    let mut edit = || timed(|| map.clone().add_obstacle(Obstacle::from(&block))).1;
    let [edit, bake] = best_in_turns(3, [&mut edit, &mut || bake_time(&changed)]);
    Ok(Figure::time_ratio(edit, bake).on("a round hall"))
}

//! The time and memory that it takes to bake, prepare and load a map.

use navcircle::{Level, NavMap};

use crate::levels::{AURORA, RADII, Scene};
use crate::memory::measured;
use crate::ours::prepared;
use crate::report::Goal::{AtLeast, AtMost};
use crate::report::{Figure, Report, size, time};
use crate::timing::{best_in_turns, timed};
use crate::{Bench, Outcome, peers};

const ROUNDS: usize = 3;

/// What Aurora's map may take.
const AURORA_MEGABYTES: f64 = 9.0;

const BYTES_A_WALL: f64 = 574.0;

struct Costs {
    level: &'static str,
    walls: usize,
    recast: Option<f64>,
    bake: f64,
    bytes: f64,
    peak_bytes: f64,
    radii: Vec<RadiusCosts>,
}

struct RadiusCosts {
    radius: f64,
    prepare: f64,
    bytes: f64,
    /// Of the map with this radius prepared.
    load: f64,
}

pub fn run(bench: &mut Bench) -> Outcome {
    let costs: Vec<Costs> = bench.scenes()?.iter().map(costs).collect::<Outcome<_>>()?;
    table(&mut bench.report, &costs);
    time_targets(&mut bench.report, &costs);
    memory_targets(&mut bench.report, &costs);
    let aurora = AURORA.open(&bench.folder)?;
    let growth = bench.sources.contains(&AURORA).then(|| growth(&aurora)).transpose()?;
    let (time, memory) = growth.unzip();
    bench.report.target("Bake of 9 Auroras over 1, time", AtMost(12.0, "×"), time);
    bench.report.target("Bake of 9 Auroras over 1, memory", AtMost(12.0, "×"), memory);
    Ok(())
}

pub fn bake_time(level: &Level) -> f64 {
    timed(|| NavMap::bake(level)).1
}

fn costs(scene: &Scene) -> Outcome<Costs> {
    eprintln!("  {}", scene.source.name);
    let (map, usage) = measured(|| NavMap::bake(&scene.level));
    let map = map?;
    let (mut bake, mut recast) = (f64::INFINITY, None);
    for _ in 0..ROUNDS {
        bake = bake.min(bake_time(&scene.level));
        recast = recast.into_iter().chain(peers::recast_build_time(scene)?).reduce(f64::min);
    }
    let radii = RADII.iter().map(|&radius| radius_costs(&map, radius)).collect::<Outcome<_>>()?;
    let (level, walls) = (scene.source.name, scene.walls());
    Ok(Costs { level, walls, recast, bake, bytes: usage.kept, peak_bytes: usage.peak, radii })
}

fn radius_costs(map: &NavMap, radius: f64) -> Outcome<RadiusCosts> {
    let mut ready = map.clone();
    let (outcome, usage) = measured(|| ready.prepare(radius));
    outcome?;
    let saved = ready.to_bytes();
    let (mut prepare, mut load) = (f64::INFINITY, f64::INFINITY);
    for _ in 0..ROUNDS {
        prepare = prepare.min(prepared(map, radius)?.1);
        let (loaded, seconds) = timed(|| NavMap::from_bytes(&saved));
        loaded?;
        load = load.min(seconds);
    }
    Ok(RadiusCosts { radius, prepare, bytes: usage.kept, load })
}

/// How time and memory grow from one copy of the level to nine.
fn growth(scene: &Scene) -> Outcome<(Figure, Figure)> {
    let tiled = scene.tiled();
    let bytes = |level: &Level| {
        let (map, usage) = measured(|| NavMap::bake(level));
        map.map(|_| usage.kept)
    };
    let memory = Figure::size_ratio(bytes(&tiled)?, bytes(&scene.level)?);
    let [nine, one] =
        best_in_turns(ROUNDS, [&mut || bake_time(&tiled), &mut || bake_time(&scene.level)]);
    Ok((Figure::time_ratio(nine, one), memory))
}

fn table(report: &mut Report, costs: &[Costs]) {
    let row = |costs: &Costs| {
        let both = |cell: fn(&RadiusCosts) -> String| {
            costs.radii.iter().map(cell).collect::<Vec<_>>().join(" / ")
        };
        vec![
            costs.level.into(),
            costs.walls.to_string(),
            costs.recast.map_or("–".into(), time),
            time(costs.bake),
            size(costs.bytes),
            size(costs.peak_bytes),
            both(|radius| time(radius.prepare)),
            both(|radius| size(radius.bytes)),
            both(|radius| time(radius.load)),
        ]
    };
    let header =
        ["Level", "Walls", "Recast", "Bake", "Map", "Peak", "Prepare 0 / 0.4", "Adds", "Load"];
    report.table("bake", &header, &costs.iter().map(row).collect::<Vec<_>>());
}

fn time_targets(report: &mut Report, costs: &[Costs]) {
    let leads =
        costs.iter().filter_map(|it| Some(Figure::time_ratio(it.recast?, it.bake).on(it.level)));
    report.target_for_each("Bake against Recast, each level", AtLeast(1.0, "×"), leads);
    let each_radius = |ratio: fn(f64, &RadiusCosts) -> Figure| {
        costs.iter().flat_map(move |it| {
            it.radii.iter().map(move |one| {
                ratio(it.bake, one).on(format_args!("{} at {}", it.level, one.radius))
            })
        })
    };
    let preparing = each_radius(|bake, radius| Figure::time_ratio(radius.prepare, bake));
    report.target_for_each("Preparing over baking, each level", AtMost(10.0, "×"), preparing);
}

fn memory_targets(report: &mut Report, costs: &[Costs]) {
    let aurora = costs.iter().find(|costs| costs.level == AURORA.name);
    let megabytes = |bytes: f64| Figure::new(bytes / 1e6, AURORA.name);
    report.target(
        "Memory of a map",
        AtMost(AURORA_MEGABYTES, " MB"),
        aurora.map(|it| megabytes(it.bytes)),
    );
    let shares = costs.iter().map(|it| {
        Figure::new(it.bytes / it.walls as f64, format!("{} ÷ {}", size(it.bytes), it.walls))
            .on(it.level)
    });
    report.target_for_each("Memory for each wall, each level", AtMost(BYTES_A_WALL, " B"), shares);
    let radii = aurora.iter().flat_map(|it| &it.radii).map(|radius| megabytes(radius.bytes));
    report.target_for_each("Memory of a prepared radius", AtMost(14.0, " MB"), radii);
    report.target(
        "Peak memory of a bake",
        AtMost(300.0, " MB"),
        aurora.map(|it| megabytes(it.peak_bytes)),
    );
}

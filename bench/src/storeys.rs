//! A level that is cut into storeys, against its flat self.

use navcircle::{Grid, Level, NavMap, Place, Point, Shape};

use crate::levels::{AURORA, sample};
use crate::ours::prepared;
use crate::report::Goal::AtMost;
use crate::report::{Figure, size, time};
use crate::timing::{best_in_turns, cpu_timed};
use crate::{Bench, Outcome};

const RADIUS: f64 = 0.4;
const STOREYS: usize = 10;

pub fn run(bench: &mut Bench) -> Outcome {
    let scene = AURORA.open(&bench.folder)?;
    let flat = NavMap::bake(&scene.level)?;
    let [columns, rows] = <[f64; 2]>::from(scene.bounds().max).map(|cells| cells as usize);
    let width = columns.div_ceil(STOREYS);
    let mut level = Level::new();
    for storey in 0..STOREYS {
        let left = (storey * width) as f64;
        let is_floor =
            |x: usize, y: usize| flat.clearance([left + x as f64 + 0.5, y as f64 + 0.5]) > 0.0;
        let floor = Grid::from_fn(width, rows, is_floor)?.with_origin([left, 0.0]).to_shape();
        level = level.storey(storey.to_string(), Level::new().floor(floor));
        if storey > 0 {
            let names = [storey - 1, storey].map(|it| it.to_string());
            level = level.join([&names[0], &names[1]], [left, 0.0], [left, rows as f64]);
        }
    }
    let cut = NavMap::bake(&level)?;

    let trips = sample(&scene.open_queries(&flat, RADIUS), 200);
    let on = |at: Point| at.on(at.x as usize / width);
    let ends = [&|at: Point| at.on(0) as Place, &on as &dyn Fn(Point) -> Place];
    let lengths = |map: &NavMap, cut: usize| {
        let path = |trip: &[Point; 2]| map.path(ends[cut](trip[0]), ends[cut](trip[1]), RADIUS);
        cpu_timed(|| {
            Vec::from_iter(trips.iter().map(|trip| path(trip).map_or(-1.0, |it| it.length())))
        })
    };
    if lengths(&flat, 0)
        .0
        .iter()
        .zip(lengths(&cut, 1).0)
        .any(|(a, b)| (a - b).abs() > flat.tolerance())
    {
        return Err("the storeys give other lengths than the flat level".into());
    }
    let query = |maps: [&NavMap; 2]| {
        let times =
            best_in_turns(5, [&mut || lengths(maps[0], 0).1, &mut || lengths(maps[1], 1).1]);
        times.map(|all| all / trips.len() as f64)
    };
    let bake = |level: &Level| cpu_timed(|| NavMap::bake(level)).1;
    let measures = [
        ("Bake", best_in_turns(3, [&mut || bake(&scene.level), &mut || bake(&level)])),
        ("Query", query([&flat, &cut])),
        ("Query, prepared", query([&prepared(&flat, RADIUS)?.0, &prepared(&cut, RADIUS)?.0])),
    ];
    // A post across a join resolves the whole map again, and one elsewhere does not.
    let edit = |map: &NavMap, storey: usize, at: Point| {
        let (mut map, post) = (map.clone(), Shape::rectangle(at, at + Point::new(0.5, 0.5)));
        cpu_timed(|| map.add_obstacle_on(storey, post)).1
    };
    let (edge, [near, _]) = cut.joins().next().ok_or("no join is open")?;
    let (by_join, elsewhere) = (edge[0].lerp(edge[1], 0.5) - Point::new(0.25, 0.0), trips[0][0]);
    let edits = [
        ("Obstacle", elsewhere, elsewhere.x as usize / width),
        ("Obstacle on a join", by_join, near),
    ];
    let edits = edits.map(|(name, at, storey)| {
        (name, best_in_turns(3, [&mut || edit(&flat, 0, at), &mut || edit(&cut, storey, at)]))
    });

    let row =
        |(name, [flat, cut]): &(&str, [f64; 2])| vec![name.to_string(), time(*flat), time(*cut)];
    let mut rows = Vec::from_iter(measures.iter().chain(&edits).map(row));
    rows.push(vec!["Memory".into(), size(flat.memory() as f64), size(cut.memory() as f64)]);
    bench.report.table("storeys", &["Aurora", "Flat", "In ten storeys"], &rows);
    for (name, [flat, cut]) in measures {
        let name = format!("{name}, in ten storeys over flat");
        bench.report.target(name, AtMost(1.5, "×"), Figure::time_ratio(cut, flat));
    }
    Ok(())
}

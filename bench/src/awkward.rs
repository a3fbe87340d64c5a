//! Levels that suit the methods badly: open fields, and long parallel diagonal walls.

use fastrand::Rng;
use navcircle::{Circle, Grid, Level, NavMap, Point, Shape};

use crate::bake::bake_time;
use crate::contender::Finder;
use crate::levels::anywhere;
use crate::ours::{Ours, prepared};
use crate::report::Figure;
use crate::report::Goal::AtMost;
use crate::timing::best_in_turns;
use crate::{Bench, Outcome};

const RADIUS: f64 = 0.3;

/// "Never slower", with room for the noise between two runs of one search.
const AS_FAST: f64 = 1.05;

pub fn run(bench: &mut Bench) -> Outcome {
    let rng = &mut Rng::with_seed(1);
    let orchard = Grid::from_fn(200, 200, |column, row| column % 10 != 4 || row % 10 != 4)?;
    let mut wood = Level::new().floor(Shape::rectangle([0.0, 0.0], [245.0, 245.0]));
    wood.obstacles.extend(
        (0..200).map(|_| Shape::from(Circle::new(Point::new(rng.f64(), rng.f64()) * 245.0, 1.0))),
    );
    let (mut preparing, mut asking) = (Vec::new(), Vec::new());
    for (name, level) in [("an orchard", orchard.to_level()), ("a wood", wood)] {
        let map = NavMap::bake(&level)?;
        let (ready, seconds) = prepared(&map, RADIUS)?;
        preparing.push(Figure::time_ratio(seconds, bake_time(&level)).on(name));
        let queries = [(); 300].map(|()| [(); 2].map(|()| anywhere(map.bounds(), rng)));
        let [mut ready, mut plain] = [ready, map].map(|map| Ours::new(map, RADIUS));
        let [ready, plain] =
            best_in_turns(5, [&mut || ready.time(&queries), &mut || plain.time(&queries)]);
        asking.push(Figure::time_ratio(ready, plain).on(name));
    }
    let report = &mut bench.report;
    report.target_for_each("Preparing an open field over baking it", AtMost(15.0, "×"), preparing);
    report.target_for_each("A query there, prepared over not", AtMost(AS_FAST, "×"), asking);
    let [few, many] = [200, 2000].map(diagonals);
    let [few, many] = best_in_turns(3, [&mut || bake_time(&few), &mut || bake_time(&many)]);
    report.target(
        "Baking 2,000 diagonal walls over 200",
        AtMost(15.0, "×"),
        Figure::time_ratio(many, few),
    );
    Ok(())
}

/// Walls across a corner of a square, which leave a gap at alternate ends.
fn diagonals(count: u32) -> Level {
    let wall = |index: u32| {
        let (far, gaps) = (3.0 * f64::from(index), [3.0, 0.0]);
        let [first, second] = [index, index + 1].map(|end| gaps[end as usize % 2]);
        vec![Point::new(far - first + 3.0, first), Point::new(second, far - second + 3.0)]
    };
    let side = 3.0 * f64::from(count + 1);
    let mut level = Level::new().floor(Shape::rectangle([0.0, 0.0], [side, side]));
    level.walls.extend((1..=count).map(wall));
    level
}

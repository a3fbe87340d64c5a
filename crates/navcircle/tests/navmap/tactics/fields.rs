//! The nearest of many, fields and their shapes.

use navcircle::{NoPath, Point};

use super::{add_jumps, is_inside, plain_radius};
use crate::judge::Judge;
use crate::levels::{between, pick};
use crate::property::for_levels;

#[test]
fn the_nearest_goals_are_those_of_a_path_to_each() {
    for_levels(150, |level, rng| {
        let mut case = case!(level);
        add_jumps(&mut case, rng);
        for radius in case.radii(rng) {
            let (from, count) = (case.end(rng, radius), pick(rng, &[1, 1, 3, 50]));
            let goals = Vec::from_iter((0..rng.usize(1..40)).map(|_| case.end(rng, radius)));
            let paths = goals.iter().filter_map(|&goal| case.map.path(from, goal, radius).ok());
            let mut lengths = Vec::from_iter(paths.map(|path| path.length()));
            lengths.sort_by(f64::total_cmp);
            lengths.truncate(count);
            let found = case.map.paths_to_nearest(from, &goals, count, radius).unwrap_or_default();
            ensure!(
                found.len() == lengths.len(),
                "from {from} at {radius}: {found:?}, not {lengths:?}"
            );
            for ((goal, path), length) in found.iter().zip(lengths) {
                ensure!(path.end() == goals[*goal], "goal {goal} is not the end of {path:?}");
                let excess = path.length() - length;
                ensure!(
                    excess <= 4.0 * case.map.tolerance(),
                    "from {from} at {radius}: {excess} too far"
                );
            }
        }
        Ok(())
    });
}

#[test]
fn a_field_gives_the_shortest_path_of_every_point() {
    for_levels(200, |level, rng| {
        let case = case!(level);
        for radius in case.radii(rng) {
            let (judge, center) = (Judge::new(&case, radius), case.end(rng, radius));
            let outward = case.map.field_from(center, f64::INFINITY, radius);
            let homeward = case.map.field_to(&[center], f64::INFINITY, radius);
            let (Ok(outward), Ok(homeward)) = (outward, homeward) else {
                ensure!(!judge.must_fit(center), "{center} fits a radius of {radius}");
                continue;
            };
            for _ in 0..6 {
                let point = case.end(rng, radius);
                judge.answer(center, point, &outward.path(point))?;
                judge.answer(point, center, &homeward.path(point))?;
            }
        }
        Ok(())
    });
}

#[test]
fn a_field_takes_jumps_the_right_way_to_the_nearest_goal() {
    for_levels(200, |level, rng| {
        let mut case = case!(level);
        add_jumps(&mut case, rng);
        let (map, radius) = (&case.map, plain_radius(&case, rng));
        let within = case.floor.size.length() * between(rng, 0.1, 2.0);
        let goals = [(); 3].map(|()| case.roomy_point(rng, radius));
        let Ok(outward) = map.field_from(goals[0], within, radius) else { return Ok(()) };
        let homeward = map.field_to(&goals, within, radius).unwrap();
        let length = |from, to| map.path(from, to, radius).map_or(f64::MAX, |path| path.length());
        for _ in 0..30 {
            let point = case.roomy_point(rng, radius);
            let home = goals.iter().map(|&goal| length(point, goal)).fold(f64::MAX, f64::min);
            for (field, right) in [(&outward, length(goals[0], point)), (&homeward, home)] {
                let (distance, path) = (field.distance(point), field.path(point));
                let (Some(distance), Ok(path)) = (distance, &path) else {
                    ensure!(distance.is_none() && path.is_err(), "{distance:?} with {path:?}");
                    ensure!(right > within, "{point} is {right} away, within {within}");
                    continue;
                };
                let slack = map.tolerance() * path.pieces().len() as f64;
                ensure!((distance - right).abs() <= slack, "{point}: {distance}, not {right}");
                ensure!((path.length() - right).abs() <= slack, "{path:?} is not {right} long");
                ensure!(right <= within + slack && map.is_clear(path, radius), "{path:?}");
            }
        }
        Ok(())
    });
}

#[test]
fn the_shapes_of_a_field_hold_what_is_in_reach() {
    for_levels(200, |level, rng| {
        let mut case = case!(level);
        add_jumps(&mut case, rng);
        let (map, size) = (&case.map, case.floor.size.length());
        for radius in [plain_radius(&case, rng), size * between(rng, 0.03, 0.1)] {
            let (from, error) = (case.end(rng, radius), size * pick(rng, &[1e-3, 1e-4]));
            let within =
                size * if rng.u8(..10) == 0 { f64::INFINITY } else { between(rng, 0.0, 1.0) };
            let Ok(field) = map.field_from(from, within, radius) else { continue };
            let shapes = field.shapes(error).map_err(|error| error.to_string())?;
            let corners =
                Vec::from_iter(shapes.iter().flat_map(|it| it.rings().flatten().copied()));
            for sample in 0..300 {
                let point = match sample % 2 == 0 || corners.is_empty() {
                    true => case.anywhere(rng),
                    false => {
                        pick(rng, &corners) + Point::from_angle(rng.f64() * 7.0) * (4.0 * error)
                    }
                };
                let room = case.floor.clearance(point) - radius;
                let length = match map.path(from, point, radius) {
                    Ok(path) => path.length(),
                    Err(NoPath::GoalBlocked | NoPath::Unreachable) => f64::NAN,
                    Err(other) => return Err(other.to_string()),
                };
                let is_on_rim = map
                    .nearest_point(point, radius)
                    .is_some_and(|near| near.distance(point) <= error && room <= error);
                ensure!(
                    is_on_rim
                        || (length - within).abs() <= error
                        || is_inside(&shapes, point) == (length <= within),
                    "from {from} at {radius} within {within}, {point} is {length} away"
                );
            }
        }
        Ok(())
    });
}

//! The other questions that games ask.

use fastrand::Rng;
use navcircle::{Level, NavMap, NoPath, Point, Shape};

use crate::case::Case;
use crate::judge::Judge;
use crate::property::{Verdict, for_levels};
use crate::reference::Reference;

type Question = fn(&Case, &Judge, f64, [Point; 2]) -> Verdict;

/// Asks about several radii and pairs of points. The second of a pair is often off the floor.
fn ask(level: &Level, rng: &mut Rng, count: usize, question: Question) -> Verdict {
    let case = case!(level);
    for radius in case.radii(rng) {
        let judge = Judge::new(&case, radius);
        for _ in 0..count {
            let from = case.end(rng, radius);
            let to = if rng.bool() { case.end(rng, radius) } else { case.anywhere(rng) };
            question(&case, &judge, radius, [from, to])
                .map_err(|fault| format!("from {from} to {to} at radius {radius}: {fault}"))?;
        }
    }
    Ok(())
}

#[test]
fn clearance_is_the_distance_to_the_nearest_wall() {
    for_levels(140, |level, rng| {
        ask(level, rng, 30, |case, _, _, [_, point]| {
            let (found, expected) =
                (case.map.clearance(point), case.floor.clearance(point).max(0.0));
            ensure!((found - expected).abs() <= case.map.tolerance(), "{found}, not {expected}");
            Ok(())
        })
    });
}

#[test]
fn no_place_is_nearer_than_the_nearest_point() {
    for_levels(140, |level, rng| {
        ask(level, rng, 5, |case, judge, radius, [_, point]| {
            let found = case.map.nearest_point(point, radius);
            let distance = found.map_or(f64::INFINITY, |found| found.distance(point));
            let least = judge.exact().distance_to_fit(point).unwrap_or(f64::INFINITY);
            ensure!(distance <= least + judge.play, "{found:?} is {distance} away, not {least}");
            if let Some(found) = found {
                ensure!(judge.may_fit(found), "the disc does not fit at {found}");
                ensure!(case.map.path(found, found, radius).is_ok(), "no path starts at {found}");
            }
            Ok(())
        })
    });
}

#[test]
fn a_path_toward_a_goal_ends_as_near_as_it_can() {
    for_levels(140, |level, rng| {
        ask(level, rng, 3, |case, judge, radius, [from, to]| {
            let answer = case.map.path_toward(from, to, radius);
            let Ok(path) = &answer else {
                ensure!(answer == Err(NoPath::StartBlocked), "refused as {answer:?}");
                return judge.answer(from, to, &answer);
            };
            let arrives = case.map.path(from, to, radius).is_ok();
            ensure!(path.is_partial() != arrives, "partial is {}", path.is_partial());
            ensure!(path.is_partial() || path.end() == to, "it ends at {}", path.end());
            let least = judge.exact().closest_approach(from, to, judge.play);
            if let Some(least) = least.filter(|_| !judge.is_in_crack(from)) {
                let left = path.end().distance(to);
                ensure!(left <= least + judge.play, "{} is {left} away, not {least}", path.end());
            }
            judge.answer(from, path.end(), &answer)
        })
    });
}

#[test]
fn a_sweep_stops_at_the_first_wall() {
    for_levels(140, |level, rng| {
        ask(level, rng, 20, |case, judge, radius, [from, to]| {
            let hit = case.map.sweep(from, to, radius);
            if !judge.must_fit(from) {
                let stuck = hit.is_some_and(|hit| hit.distance == 0.0);
                ensure!(
                    stuck || judge.may_fit(from),
                    "the start is blocked, but the hit is elsewhere"
                );
                return Ok(());
            }
            let Some(hit) = hit else { return judge.line(from, to) };
            let (heading, play) = ((to - from).unit(), judge.play);
            ensure!((0.0..=from.distance(to) + play).contains(&hit.distance), "beyond: {hit:?}");
            ensure!(hit.position.distance(from + heading * hit.distance) <= play, "aside: {hit:?}");
            ensure!((hit.normal.length() - 1.0).abs() < 1e-9, "no unit normal: {hit:?}");
            ensure!(hit.normal.dot(heading) <= 1e-9, "it is leaving that wall: {hit:?}");
            let contact = hit.position - hit.normal * radius;
            ensure!(case.floor.clearance(contact).abs() <= play, "no wall there: {hit:?}");
            judge.line(from, hit.position)
        })
    });
}

#[test]
fn points_connect_when_there_is_a_path() {
    for_levels(140, |level, rng| {
        ask(level, rng, 10, |case, judge, radius, [from, to]| {
            let answer = case.map.path(from, to, radius);
            ensure!(case.map.connects(from, to, radius) == answer.is_ok(), "but: {answer:?}");
            judge.answer(from, to, &answer)
        })
    });
}

#[test]
fn the_widest_agent_passes_and_no_wider_one() {
    for_levels(140, |level, rng| {
        ask(level, rng, 1, |case, judge, _, [from, to]| {
            let Some(widest) = case.map.widest(from, to) else {
                let answer = case.map.path(from, to, 0.0);
                ensure!(answer.is_err(), "there is no widest, but a point passes");
                return Judge::new(case, 0.0).answer(from, to, &answer);
            };
            let answer = case.map.path(from, to, widest);
            ensure!(answer.is_ok(), "the widest is {widest}, which gives {answer:?}");
            Judge::new(case, widest).answer(from, to, &answer)?;
            let wider = Reference::new(&case.floor, widest + judge.play).lengths(from, to, 0.0);
            ensure!(wider.is_none_or(|(length, _)| length.is_infinite()), "wider than {widest}");
            Ok(())
        })
    });
}

#[test]
fn a_random_point_can_be_reached() {
    for_levels(140, |level, rng| {
        ask(level, rng, 5, |case, judge, radius, [from, other]| {
            let seed = other.x.to_bits();
            let found = case.map.random_point(from, radius, seed);
            ensure!(found == case.map.random_point(from, radius, seed), "one seed, two points");
            let Some(point) = found else {
                ensure!(!judge.must_fit(from), "no point, though the start fits");
                return Ok(());
            };
            let answer = case.map.path(from, point, radius);
            ensure!(answer.is_ok(), "{point} gives {answer:?}");
            judge.answer(from, point, &answer)
        })
    });
}

#[test]
fn random_points_cover_the_reachable_floor_evenly() {
    let level = Level::new()
        .floor(Shape::rectangle([0.0, 0.0], [10.0, 6.0]))
        .floor(Shape::rectangle([20.0, 0.0], [30.0, 6.0]));
    let map = NavMap::bake(&level).unwrap();
    let mut counts = [[0; 4]; 2];
    for seed in 0..4000 {
        let point = map.random_point([2.0, 2.0], 1.0, seed).unwrap();
        let cell = |at: f64, last: usize| (((at - 1.0) / 2.0) as usize).min(last);
        counts[cell(point.y, 1)][cell(point.x, 3)] += 1;
    }
    assert!(counts.as_flattened().iter().all(|count| (400..600).contains(count)), "{counts:?}");
}

#[test]
fn a_path_along_a_thin_wall_is_clear_until_its_side_is_blocked() {
    let room = Level::new().floor(Shape::rectangle([0.0, 0.0], [100.0, 100.0]));
    let tee = room.wall([[50.0, 46.0], [52.0, 46.0]]).wall([[51.0, 46.0], [51.0, 54.0]]);
    let mut map = NavMap::bake(&tee).unwrap();
    let path = map.path([40.0, 50.0], [60.0, 46.0], 0.0).unwrap();
    assert!(map.is_clear(&path, 0.0));
    map.add_obstacle(navcircle::Obstacle::wall([[51.5, 46.0], [51.5, 45.0]])).unwrap();
    assert!(!map.is_clear(&path, 0.0));
}

#[test]
fn the_nearest_point_in_a_wedge_has_the_whole_radius_of_room() {
    for width in [0.5, 2.0, 8.0] {
        let map =
            NavMap::bake(&Level::new().floor([[0.0, 0.0], [64.0, 0.0], [64.0, width]])).unwrap();
        let nearest = map.nearest_point([0.0, 0.0], 0.125).unwrap();
        assert!((map.clearance(nearest) - 0.125).abs() < 1e-12, "{nearest} in {width}");
    }
}

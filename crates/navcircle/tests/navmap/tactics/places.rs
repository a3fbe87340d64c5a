//! Getting in range, hiding and fleeing, against paths to many places.

use fastrand::Rng;
use navcircle::{NoPath, Path, Point, Shape};

use super::sight::is_unobstructed;
use super::{add_jumps, plain_radius};
use crate::case::Case;
use crate::levels::{between, direction};
use crate::property::{Verdict, for_levels};
use crate::reference::ring_edges;

/// No place that surely `will_do` is nearer than the answer's end. Half of those that are tried lie
/// ever closer round that.
fn has_no_better(
    case: &Case,
    (from, radius): (Point, f64),
    answer: &Result<Path, NoPath>,
    will_do: impl Fn(Point) -> bool,
    rng: &mut Rng,
) -> Verdict {
    let (map, size) = (&case.map, case.floor.size.length());
    let length = answer.as_ref().map_or(f64::MAX, Path::length);
    if let Ok(path) = answer {
        ensure!(path.start() == from && map.is_clear(path, radius), "not clear: {path:?}");
        ensure!(map.connects(from, path.end(), radius), "it does not fit at the end of {path:?}");
    }
    for sample in 0..400 {
        let place = match answer {
            Ok(path) if sample % 2 == 0 => {
                path.end() + direction(rng) * size * 0.1 * rng.f64().powi(3)
            }
            _ => case.anywhere(rng),
        };
        if let Ok(rival) = map.path(from, place, radius)
            && rival.length() < length - size * 1e-4
        {
            ensure!(!will_do(place), "from {from} at {radius}, {place} is nearer than {answer:?}");
        }
    }
    Ok(())
}

#[test]
fn no_place_in_range_is_nearer() {
    for_levels(250, |level, rng| {
        let mut case = case!(level);
        add_jumps(&mut case, rng);
        let (map, size, radius) = (&case.map, case.floor.size.length(), plain_radius(&case, rng));
        let (from, at) = (case.roomy_point(rng, radius), case.roomy_point(rng, 0.0));
        let (range, needs_sight) = (size * between(rng, 0.0, 0.4), rng.bool());
        let corners = [(); 3].map(|()| at + direction(rng) * size * 0.05);
        let shape =
            Shape::polygon(if rng.bool() { &corners[..] } else { std::slice::from_ref(&at) });
        let answer = match shape.outer[..] {
            [point] => map.path_into_range(from, point, range, needs_sight, radius),
            _ => map.path_into_range_of_shape(from, &shape, range, needs_sight, radius),
        };
        let nearest = |place: Point| {
            let feet = ring_edges(&shape.outer).map(|edge| edge.nearest(place));
            let foot = feet.min_by(|a, b| a.distance(place).total_cmp(&b.distance(place)));
            match super::is_inside(std::slice::from_ref(&shape), place) {
                true => place,
                false => foot.filter(|_| shape.outer.len() > 1).unwrap_or(at),
            }
        };
        let is_seen = |place| {
            if needs_sight { is_unobstructed(&case, place, nearest(place)) } else { Some(true) }
        };
        if let Ok(end) = answer.as_ref().map(Path::end) {
            ensure!(end.distance(nearest(end)) <= range, "{end} is out of range of {shape:?}");
            ensure!(is_seen(end) != Some(false), "{end} does not see {shape:?}");
        }
        let will_do =
            |place: Point| place.distance(nearest(place)) < range && is_seen(place) == Some(true);
        has_no_better(&case, (from, radius), &answer, will_do, rng)
            .map_err(|fault| format!("{range} from {shape:?}, sight {needs_sight}: {fault}"))
    });
}

#[test]
fn no_hiding_place_is_nearer() {
    for_levels(250, |level, rng| {
        let mut case = case!(level);
        add_jumps(&mut case, rng);
        let (radius, tolerance) = (plain_radius(&case, rng), case.map.tolerance());
        let from = case.roomy_point(rng, radius);
        let threats = Vec::from_iter((0..rng.u8(1..4)).map(|_| case.roomy_point(rng, 0.0)));
        let answer = case.map.path_into_hiding(from, &threats, radius);
        let looks = |center: Point, radius: f64| {
            let rim =
                (0..90).map(move |it| center + Point::from_angle(f64::from(it) * 0.07) * radius);
            let lines = rim.flat_map(|point| threats.iter().map(move |&threat| (threat, point)));
            lines.map(|(threat, point)| is_unobstructed(&case, threat, point))
        };
        if let Ok(end) = answer.as_ref().map(Path::end) {
            let is_seen = looks(end, (radius - tolerance).max(0.0)).any(|it| it == Some(true));
            ensure!(!is_seen, "{threats:?} see a radius of {radius} at {end}");
            ensure!(threats.iter().all(|&it| !case.map.sees(it, end)), "{threats:?} see {end}");
        }
        // A thin ray of light can pass between any samples of the rim.
        let is_dark = |place: Point| {
            threats.iter().filter_map(|&it| case.map.sight(it, Default::default(), 1.0).ok()).all(
                |lit| {
                    ring_edges(&lit.outer)
                        .all(|edge| edge.distance(place) > radius + 20.0 * tolerance)
                },
            )
        };
        let will_do = |place| looks(place, radius).all(|it| it == Some(false)) && is_dark(place);
        has_no_better(&case, (from, radius), &answer, will_do, rng)
            .map_err(|fault| format!("hiding from {threats:?}: {fault}"))
    });
}

#[test]
fn a_flight_keeps_ahead_of_the_threats() {
    for_levels(250, |level, rng| {
        let mut case = case!(level);
        add_jumps(&mut case, rng);
        let (map, size, radius) = (&case.map, case.floor.size.length(), plain_radius(&case, rng));
        let (from, run) = (case.roomy_point(rng, radius), size * between(rng, 0.0, 0.5));
        let threats = [(); 2].map(|()| case.roomy_point(rng, radius));
        let path = match map.path_away(from, &threats, run, radius) {
            Ok(path) => path,
            Err(why) => {
                ensure!(map.path(from, from, radius) == Err(why), "refused as {why:?}");
                return Ok(());
            }
        };
        ensure!(path.start() == from && map.is_clear(&path, radius), "not clear: {path:?}");
        ensure!(path.length() <= run + size * 1e-5, "{path:?} is longer than {run}");
        for along in (0..=10).map(|tenth| path.length() * f64::from(tenth) / 10.0) {
            let place = path.position_at(along);
            let own = map.path(from, place, radius).map_or(0.0, |it| it.length());
            let theirs = threats.iter().filter_map(|&it| map.path(it, place, radius).ok());
            let theirs = theirs.map(|it| it.length()).fold(f64::MAX, f64::min);
            ensure!(theirs >= own - size * 1e-5, "{threats:?} get to {place} first, on {path:?}");
        }
        Ok(())
    });
}

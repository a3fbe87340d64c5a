//! Sight, against every wall in turn.

use std::f64::consts::TAU;

use navcircle::{NavMap, Obstacle, Point, View};

use super::is_inside;
use crate::case::Case;
use crate::levels::{between, direction, pick};
use crate::property::for_levels;
use crate::reference::Line;

/// None if the line comes so near a corner that either answer is right.
pub fn is_unobstructed(case: &Case, from: Point, to: Point) -> Option<bool> {
    let (line, margin) = (Line(from, to).shifted(-case.floor.origin), 4.0 * case.map.tolerance());
    let mut walls = case.floor.walls.iter();
    let is_clear_cut = walls.clone().all(|&wall| wall.gap_at_ends(line) > margin);
    is_clear_cut
        .then(|| case.floor.clearance(from) > 0.0 && !walls.any(|wall| wall.crosses(line, 0.0)))
}

#[test]
fn the_visible_shape_holds_what_is_seen() {
    for_levels(300, |level, rng| {
        let case = case!(level);
        let size = case.floor.size.length();
        for _ in 0..4 {
            let (eye, error) = (case.end(rng, size * 1e-3), size * 1e-3);
            let range = if rng.bool() { f64::INFINITY } else { size * between(rng, 0.0, 0.7) };
            let some_angle = between(rng, 0.0, TAU);
            let view = View::all_round().within(range);
            let view = view.cone(direction(rng), pick(rng, &[TAU, TAU, TAU / 2.0, some_angle]));
            let Ok(shape) = case.map.sight(eye, view, error) else {
                ensure!(case.floor.clearance(eye) <= 0.0, "{eye} is on the floor");
                continue;
            };
            for _ in 0..100 {
                let point = case.anywhere(rng);
                let Some(is_seen) = is_unobstructed(&case, eye, point) else { continue };
                ensure!(case.map.sees(eye, point) == is_seen, "{eye} sees {point}: {is_seen}");
                let is_in_cone = (point - eye).unit().dot(view.facing.unit())
                    >= Point::from_angle(view.angle / 2.0).x;
                let is_in_view = is_seen && is_in_cone && eye.distance(point) <= range;
                ensure!(
                    (0.0..=error).contains(&(range - eye.distance(point)))
                        || is_inside(std::slice::from_ref(&shape), point) == is_in_view,
                    "from {eye} with {view:?}, {point} is in view: {is_in_view}"
                );
            }
        }
        Ok(())
    });
}

#[test]
fn see_through_obstacles_block_only_walking_whatever_changes() {
    for_levels(100, |level, rng| {
        let (mut opaque, mut solid) = (case!(level), case!(level).map);
        let (mut map, mut ids) = (solid.clone(), Vec::new());
        for _ in 0..8 {
            let (obstacle, is_clear) = (opaque.obstacle(rng), rng.bool());
            if rng.u8(..4) == 0
                && let Some((id, solid_id, opaque_id)) = ids.pop()
            {
                map.remove_obstacle(id).and(solid.remove_obstacle(solid_id)).unwrap();
                Option::into_iter(opaque_id).for_each(|id| drop(opaque.map.remove_obstacle(id)));
            } else if let Ok(solid_id) = solid.add_obstacle(&obstacle) {
                let opaque_id = (!is_clear).then(|| opaque.map.add_obstacle(&obstacle).unwrap());
                let obstacle = if is_clear { Obstacle::see_through(obstacle) } else { obstacle };
                ids.push((map.add_obstacle(obstacle).unwrap(), solid_id, opaque_id));
            }
            opaque.read_floor();
            if rng.u8(..4) == 0 {
                map = NavMap::from_bytes(&map.to_bytes()).unwrap();
            }
            for _ in 0..10 {
                let [from, to] = [(); 2].map(|()| opaque.roomy_point(rng, 0.0));
                ensure!(map.path(from, to, 0.0) == solid.path(from, to, 0.0), "{from} to {to}");
                let is_seen = is_unobstructed(&opaque, from, to);
                ensure!(
                    is_seen.is_none_or(|it| it == map.sees(from, to)),
                    "{from} sees {to}: {is_seen:?}"
                );
            }
        }
        Ok(())
    });
}

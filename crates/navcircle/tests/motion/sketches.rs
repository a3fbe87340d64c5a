use fastrand::Rng;
use navcircle::{Circle, CircleMap, Level, NavMap, NoPath, Shape};

use crate::drawn_maps::{between, zigzag};
use crate::on_baked_maps::{random_level, walls};
use crate::plane::{distance_to_line, least, random_point};

fn assert_clear_of_walls(sketch: &CircleMap, map: &NavMap) {
    assert!(sketch.circles().iter().all(|circle| map.clearance(circle.center) >= circle.radius));
    let walls = walls(map);
    for link in sketch.links() {
        let hull = [link.from, link.to].map(|end| sketch.circles()[end]);
        let reach = hull[0].center.distance(hull[1].center) + hull[0].radius + hull[1].radius;
        for &[from, to] in &walls {
            let gap = |fraction| {
                let disc = between(hull, fraction);
                distance_to_line(disc.center, from, to) - disc.radius
            };
            assert!(gap(0.0) > reach || least(gap) >= 0.0);
        }
    }
}

/// The medial circles that have no larger neighbor.
fn rooms(map: &NavMap) -> Vec<Circle> {
    let circles: Vec<_> = map.circles().collect();
    let mut is_room = vec![true; circles.len()];
    for [a, b] in map.links().flat_map(|[a, b]| [[a, b], [b, a]]) {
        is_room[a] &= circles[a].radius >= circles[b].radius;
    }
    circles
        .into_iter()
        .zip(is_room)
        .filter_map(|(circle, is_room)| is_room.then_some(circle))
        .collect()
}

#[test]
fn a_sketch_is_clear_of_the_walls_and_keeps_the_floor_and_its_passages() {
    let mut rng = Rng::with_seed(11);
    let (mut trips, mut sketched, mut medial) = (0, 0, 0);
    for _ in 0..100 {
        let map = NavMap::bake(&random_level(&mut rng)).unwrap();
        let sketch = map.sketch().unwrap();
        assert_clear_of_walls(&sketch, &map);

        // Circles less links is regions less holes, so no way round an obstacle is lost.
        assert_eq!(
            sketch.circles().len() + map.links().count(),
            map.circles().count() + sketch.links().len()
        );
        sketched += sketch.circles().len();
        medial += map.circles().count();

        let points = (0..4000).map(|_| random_point(&mut rng, 30.0));
        let floor: Vec<_> = points.filter(|&point| map.clearance(point) > 0.0).collect();
        let covered = floor.iter().filter(|&&point| sketch.nearest_circle(point, 0.0).is_some());
        assert!(covered.count() as f64 > 0.89 * floor.len() as f64);

        let rooms = rooms(&map);
        for _ in 0..20 {
            let [a, b] = [(); 2].map(|()| rng.choice(&rooms).unwrap().center);
            let widest = map.widest(a, b);
            match sketch.route(a, b, widest.map_or(0.0, |widest| 0.85 * (widest - map.tolerance())))
            {
                Err(NoPath::StartBlocked | NoPath::GoalBlocked) => {}
                route => {
                    assert_eq!(route.is_ok(), widest.is_some(), "{a} {b} {widest:?}");
                    trips += usize::from(route.is_ok());
                }
            }
        }
    }
    assert!(
        trips > 800 && sketched * 3 < medial * 2,
        "{trips} trips, {sketched} of {medial} circles"
    );
}

#[test]
fn a_closet_behind_a_narrow_door_and_a_long_crawlway_are_kept() {
    let level = Level::new()
        .floor(Shape::rectangle([0.0, 0.0], [200.0, 100.0]))
        .floor(Shape::rectangle([199.0, 49.5], [203.0, 50.5]))
        .floor(Shape::rectangle([202.0, 48.0], [206.0, 52.0]))
        .floor(Shape::rectangle([99.5, -20.0], [100.5, 1.0]));
    let sketch = NavMap::bake(&level).unwrap().sketch().unwrap();
    assert!(sketch.route([204.0, 50.0], [100.0, -17.0], 0.4).is_ok());
}

#[test]
fn the_sketch_of_a_drawing_is_about_as_small() {
    let drawing = zigzag();
    let map = drawing.baked().unwrap();
    let sketch = map.sketch().unwrap();
    assert_clear_of_walls(&sketch, map);
    assert!(sketch.circles().len() <= 2 * drawing.circles().len());
}

#[test]
fn of_several_storeys_the_first_is_sketched() {
    let ground = Level::new()
        .floor(Shape::rectangle([0.0, 0.0], [40.0, 30.0]))
        .obstacle(Shape::rectangle([8.0, 12.0], [14.0, 18.0]))
        .wall([[25.0, 0.0], [25.0, 20.0]]);
    let deck = Level::new().floor(Shape::rectangle([8.0, 12.0], [36.0, 18.0]));
    let level =
        ground.clone().storey("deck", deck).join(["ground", "deck"], [8.0, 12.0], [8.0, 18.0]);
    let sketch = NavMap::bake(&level).unwrap().sketch().unwrap();
    let flat = NavMap::bake(&ground).unwrap();
    assert_clear_of_walls(&sketch, &flat);
    assert!(sketch.baked().unwrap().floor_area() > 0.89 * flat.floor_area());
}

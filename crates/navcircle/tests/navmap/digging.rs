//! Digging and filling, and the edits that a bake would accept.

use navcircle::{Error, Grid, Level, NavMap, Obstacle, Point, Shape};

fn room(side: f64) -> Level {
    Level::new().floor(Shape::rectangle([0.0, 0.0], [side, side]))
}

/// The walls, in an order that does not depend on their history.
fn walls(map: &NavMap) -> Vec<[f64; 4]> {
    let ring = |ring: Vec<Point>| {
        let ends = ring.iter().zip(ring.iter().cycle().skip(1));
        Vec::from_iter(ends.map(|(a, b)| [a.x, a.y, b.x, b.y]))
    };
    let mut walls: Vec<_> = map.outline().into_iter().flat_map(ring).collect();
    walls.sort_by(|a, b| a.partial_cmp(b).unwrap());
    walls
}

#[test]
fn set_cells_give_the_very_walls_of_a_bake() {
    const SIDE: usize = 14;
    let mut rng = fastrand::Rng::with_seed(1);
    let mut cells = [[false; SIDE]; SIDE];
    cells[7][7] = true;
    let (origin, size) = ([-3.0, 5.0], [2.0, -0.5]);
    let level = |cells: &[[bool; SIDE]; SIDE]| {
        let grid = Grid::from_fn(SIDE, SIDE, |column, row| cells[column][row]).unwrap();
        grid.with_origin(origin).with_cell_size(size).to_level()
    };
    let mut map = NavMap::bake(&level(&cells)).unwrap();
    let shed = Shape::rectangle([4.0, 1.25], [11.0, 3.0]);
    map.dig(Shape::rectangle([-3.0, 5.0], [-1.0, 4.5])).unwrap();
    cells[0][0] = true;
    map.add_obstacle(shed.clone()).unwrap();
    for round in 0..300 {
        let count = if round % 10 == 0 { 60 } else { 1 };
        let batch: Vec<_> = (0..count)
            .map(|_| ([rng.i32(1..SIDE as i32), rng.i32(0..SIDE as i32)], rng.u8(..3) > 0))
            .collect();
        batch.iter().for_each(|&([x, y], is_floor)| cells[x as usize][y as usize] = is_floor);
        map.set_cells(origin, size, batch).unwrap();
        assert_eq!(
            walls(&map),
            walls(&NavMap::bake(&level(&cells).obstacle(shed.clone())).unwrap())
        );
    }
}

#[test]
fn a_world_streams_in_by_chunks_and_carries_its_obstacles_along() {
    let chunk = |index: i32| {
        let grid = Grid::from_fn(16, 16, |column, row| column % 4 != 1 || row % 4 != 1).unwrap();
        grid.with_origin([16.0 * f64::from(index), 0.0]).to_shape()
    };
    let mut map = NavMap::bake(&Level::new().floor(chunk(0))).unwrap();
    map.prepare(0.4).unwrap();
    let far = Shape::rectangle([795.0, 2.0], [796.0, 14.0]);
    let id = map.add_obstacle(far.clone()).unwrap();
    for index in 1..50 {
        map.dig(chunk(index)).unwrap();
        let behind = 16.0 * f64::from(index - 2);
        map.fill(Shape::rectangle([behind, 0.0], [behind + 16.0, 16.0])).unwrap();
    }
    let fresh =
        NavMap::bake(&Level::new().floor(chunk(48)).floor(chunk(49)).obstacle(far)).unwrap();
    assert_eq!(walls(&map), walls(&fresh));
    assert!(map.tolerance() <= 4.0 * fresh.tolerance());
    let [ours, theirs] = [&map, &fresh].map(|it| it.path([768.5, 8.5], [799.5, 8.5], 0.4).unwrap());
    assert!((ours.length() - theirs.length()).abs() < 1e-9);
    map.remove_obstacle(id).unwrap();
    assert_eq!(map.floor_area(), 2.0 * 240.0);
    assert!(map.prepared_radii().eq([0.4]));
}

#[test]
fn a_dig_takes_the_thin_walls_within_it_and_leaves_those_on_its_rim() {
    let mut map = NavMap::bake(&room(10.0).wall([[5.0, 0.0], [5.0, 10.0]])).unwrap();
    map.dig(Shape::rectangle([5.0, 2.0], [7.0, 4.0])).unwrap();
    assert!(!map.connects([2.0, 3.0], [8.0, 3.0], 0.0));
    map.dig(Shape::rectangle([4.0, 2.0], [6.0, 4.0])).unwrap();
    assert_eq!(map.widest([2.0, 3.0], [8.0, 3.0]), Some(1.0));
}

#[test]
fn a_bad_change_to_the_floor_changes_nothing() {
    let mut map = NavMap::bake(&room(10.0)).unwrap();
    let bytes = map.to_bytes();
    let outcomes = [
        map.dig(Shape::rectangle([1.0, 1.0], [2.0, f64::NAN])),
        map.dig(Shape::polygon([[1.0, 1.0], [2.0, 2.0]])),
        map.dig(Shape::rectangle([1e9, 0.0], [1e9 + 1.0, 1.0])),
        map.fill(Shape::rectangle([1.0, 1.0], [2.0, f64::INFINITY])),
        map.set_cells([0.0, 0.0], [1.0, 0.0], [([0, 0], false)]),
        map.set_cells([0.0, 0.0], [1e6, 1.0], [([0, 0], false), ([i32::MAX, 0], true)]),
        map.remove_door(0).map(drop),
        map.remove_jump(0).map(drop),
    ];
    assert!(outcomes.iter().all(|it| matches!(it, Err(Error::Invalid { .. }))), "{outcomes:?}");
    assert_eq!(map.fill(Shape::rectangle([0.0, 0.0], [10.0, 10.0])), Err(Error::NoFloor));
    assert!(map.to_bytes() == bytes);
}

#[test]
fn an_edit_that_bakes_is_not_refused() {
    let tip = [25.582288505442637, 5.845637985176345];
    let end = [-14.217853650846934, 42.41878561946113];
    let level = room(100.0)
        .obstacle([
            [25.58226538094045, 5.845612820393513],
            [-24.88175488752276, 52.21832969928552],
            [-24.892055881261015, 52.2071200385171],
        ])
        .wall([[17.482697178866154, 13.288528575625447], [-17.874991155493376, 45.780085069244855]])
        .wall([[25.58224225635226, 5.845587655689709], [1.8489548161068399, 27.654879956242056]])
        .wall([tip, end]);
    let wall = [tip, end, [19.114795138600606, 18.378006504563402]];
    let (mut map, fresh) =
        (NavMap::bake(&level).unwrap(), NavMap::bake(&level.wall(wall)).unwrap());
    assert_eq!(map.would_block(Obstacle::wall(wall), [1.0, 1.0], [90.0, 90.0], 0.5), Ok(false));
    map.add_obstacle(Obstacle::wall(wall)).unwrap();
    let [ours, theirs] = [&map, &fresh].map(|it| it.path([1.0, 1.0], [1.0, 90.0], 0.5).unwrap());
    assert!((ours.length() - theirs.length()).abs() <= 2.0 * fresh.tolerance());
}

#[test]
fn a_post_finer_than_the_grid_blocks() {
    for side in [1e-9, 1e-6, 4e-6, 8e-6, 2e-5] {
        let post = Shape::rectangle([50.0, 50.0], [50.0 + side, 50.0 + side]);
        let with = |change: &dyn Fn(&mut NavMap)| {
            let mut map = NavMap::bake(&room(100.0)).unwrap();
            change(&mut map);
            map
        };
        let holed = Shape::rectangle([0.0, 0.0], [100.0, 100.0]).hole(post.outer.clone());
        for mut map in [
            NavMap::bake(&room(100.0).obstacle(post.clone())).unwrap(),
            NavMap::bake(&room(100.0).wall(post.outer[..2].to_vec())).unwrap(),
            NavMap::bake(&Level::new().floor(holed)).unwrap(),
            with(&|map| _ = map.add_obstacle(post.clone()).unwrap()),
            with(&|map| map.fill(post.clone()).unwrap()),
        ] {
            for _wider in 0..2 {
                let length = map.path([40.0, 50.0], [60.0, 50.0], 5.0).unwrap().length();
                assert!((length - 22.556496).abs() < 1e-3, "{length} round {side}");
                map.dig(Shape::rectangle([900.0, 0.0], [910.0, 10.0])).unwrap();
            }
        }
    }
}

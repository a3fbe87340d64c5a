//! Levels on which a long run once found a wrong answer. Every digit matters.

use navcircle::{Level, NavMap, Obstacle, Piece, Point, Shape};

/// A room from minus this to plus this has a grid of whole numbers.
const REACH: f64 = (1 << 24) as f64;

fn whole_grid() -> Level {
    Level::new().floor(Shape::rectangle([-REACH, -REACH], [REACH, REACH]))
}

fn points<const N: usize>(points: [[i32; 2]; N]) -> [[f64; 2]; N] {
    points.map(|point| point.map(f64::from))
}

#[track_caller]
fn assert_length(level: &Level, [from, to]: [[f64; 2]; 2], radius: f64, expected: f64) {
    let mut map = NavMap::bake(level).unwrap();
    let unprepared = map.path(from, to, radius).unwrap().length();
    map.prepare(radius).unwrap();
    for length in [unprepared, map.path(from, to, radius).unwrap().length()] {
        assert!((length - expected).abs() < 8.0 * map.tolerance(), "{length}, not {expected}");
    }
}

#[test]
fn a_point_runs_along_two_walls_that_are_in_line() {
    let level = Level::new()
        .floor(Shape::rectangle([0.0, 0.0], [0.012, 0.012]))
        .obstacle(Shape::rectangle([0.0045000000000000005, 0.0], [0.006, 0.0015]))
        .obstacle(Shape::rectangle([0.003, 0.0015], [0.0045000000000000005, 0.003]))
        .obstacle(Shape::rectangle([0.0, 0.006], [0.0015, 0.0075]))
        .obstacle(Shape::rectangle([0.003, 0.009000000000000001], [0.0045000000000000005, 0.0105]));
    let ends = [[0.0044999998062849045, 0.0], [0.003876382990065335, 0.01196067843938861]];
    assert_length(&level, ends, 0.0, 0.012824737);
}

#[test]
fn a_point_starts_on_a_thin_wall_that_is_nearly_straight() {
    let level = Level::new().floor(Shape::rectangle([0.0, 0.0], [12.0, 12.0])).wall([
        [7.287072842205291, 10.255133480659113],
        [9.212688273050693, 5.769958989934947],
        [9.437299018065366, 5.180524465090633],
        [9.362653039988658, 5.270928288130324],
        [9.288007061911948, 5.3613321111700145],
        [9.13871510575853, 5.542139757249396],
    ]);
    let ends = [[9.213361263275146, 5.451735734939575], [9.0, 6.75]];
    assert_length(&level, ends, 0.0, 2.21545315);
}

#[test]
fn a_disc_passes_turned_shapes_that_share_corners() {
    let level = Level::new()
        .floor([
            [0.0, 0.0],
            [353.6874216971079, 149.5366434465218],
            [204.1507782505861, 503.2240651436297],
            [-149.5366434465218, 353.6874216971079],
        ])
        .obstacle([
            [77.1526152175394, 310.5599361879995],
            [195.04842244990868, 360.4054840035068],
            [219.97119635766234, 301.4575803873221],
            [102.07538912529304, 251.61203257181484],
        ])
        .obstacle([
            [77.1526152175394, 310.5599361879995],
            [-40.74319201482989, 260.71438837249224],
            [-15.82041810707625, 201.76648475630756],
            [102.07538912529304, 251.61203257181484],
        ])
        .obstacle([
            [-74.7683217232609, 176.84371084855394],
            [-6.718062306398878, 344.5850658964305],
            [18.20471160135476, 285.63716228024583],
        ])
        .obstacle([
            [195.04842244990868, 360.4054840035068],
            [52.22984130978577, 369.50783980418413],
            [161.0232927414777, 276.5348064795685],
        ])
        .obstacle([
            [86.25497101821679, 453.3785173281224],
            [27.307067402032146, 428.4557434203688],
            [2.384293494278495, 487.4036470365534],
            [61.33219711046314, 512.3264209443071],
        ])
        .obstacle([
            [-6.718062306398878, 344.5850658964305],
            [43.127485509108396, 226.6892586640612],
            [-65.66596592258352, 319.6622919886769],
        ]);
    let ends = [[-47.845508392320454, 263.6310565027953], [80.87753376188527, 143.41052457308032]];
    assert_length(&level, ends, 2.7079965791052687, 615.817839);
}

/// A point bends at these corners, in both directions and whichever search answers.
#[track_caller]
fn assert_corners(level: &Level, ends: [[f64; 2]; 2], corners: &[[f64; 2]]) {
    let plain = NavMap::bake(level).unwrap();
    let mut prepared = plain.clone();
    prepared.prepare(0.0).unwrap();
    let mut changed = prepared.clone();
    let post = changed.add_obstacle(Shape::rectangle([-9e6, 9e6], [-8e6, 1e7])).unwrap();
    changed.replace_obstacle(post, Obstacle::wall(ends)).unwrap();
    changed.remove_obstacle(post).unwrap();
    let mut expected =
        Vec::from_iter([&ends[..1], corners, &ends[1..]].concat().into_iter().map(Point::from));
    for map in [&plain, &prepared, &changed] {
        for _direction in 0..2 {
            let path = map.path(expected[0], expected[expected.len() - 1], 0.0).unwrap();
            assert_eq!(Vec::from_iter(path.pieces().iter().map(Piece::to)), expected[1..]);
            expected.reverse();
        }
    }
}

#[test]
fn a_point_bends_at_a_tile_that_juts_out_by_a_third_of_a_step() {
    let level = whole_grid()
        .obstacle(points([[-5033164, -5033166], [1, -5033166], [-2, 0], [-5033166, -1]]))
        .obstacle(points([[1, 1], [15033164, -1], [15033166, 5033165], [0, 5033163]]));
    let ends = [[3.980446234345436, -10033525.223366331], [838860.291666666, 7549746.625]];
    assert_corners(&level, ends, &points([[1, 1], [0, 5033163]]));
}

#[test]
fn a_point_threads_a_gap_between_thin_walls_that_are_nearly_in_line() {
    let [a, b, c, d] = points([
        [10342029, -4484542],
        [8612173, -5430585],
        [8424144, -5533416],
        [3998358, -7953840],
    ]);
    let level = whole_grid().wall([[8.43e6, -REACH], a, b]).wall([c, d, [REACH, 1.2e7]]);
    let ends = [[12582911.625, -12582911.625], [3963857.949613571, 6641451.139659882]];
    assert_corners(&level, ends, &[a, b, d]);
}

#[test]
fn a_point_follows_a_thin_wall_that_bulges_by_less_than_a_step() {
    let [a, b, c, d] = points([
        [-11917234, -10754496],
        [-12009494, -10623201],
        [-12432191, -10021668],
        [-12479158, -9954831],
    ]);
    let level = whole_grid().wall([[-REACH, -1.3e7], a, b, c, d]).obstacle(points([
        [-12130303, -10451277],
        [-2000000, -1000000],
        [-6000000, -1000000],
    ]));
    let ends =
        [[-11653288.869268183, -11655619.22404537], [-12470858.85947114, -9980408.650586233]];
    assert_corners(&level, ends, &[a, b, c, d]);
}

#[track_caller]
fn assert_corner_count(map: &NavMap, [x, y]: [f64; 2], expected: usize) {
    let is_near = |corner: &&Point| corner.distance(Point::new(x, y)) < map.tolerance();
    assert_eq!(map.outline().iter().flatten().filter(is_near).count(), expected);
}

#[test]
fn an_obstacle_leaves_no_tooth_on_a_wall_that_another_has_bent() {
    let floor = points([
        [8897462, 0],
        [5931641, 2965821],
        [5931641, 8897462],
        [-8897462, 8897462],
        [-8897462, -8897462],
        [8897462, -8897462],
    ]);
    let mut map = NavMap::bake(&Level::new().floor(floor)).unwrap();
    map.add_obstacle(Shape::rectangle([7602852.0, 1294611.0], [9.8e6, 3.5e6])).unwrap();
    let outline = map.outline();
    let door = map.add_obstacle(Shape::rectangle([3.8e6, 8.6e5], [6796273.0, 3.8e6])).unwrap();
    assert_corner_count(&map, [6796273.0, 2101190.0], 1);
    map.remove_obstacle(door).unwrap();
    assert_corner_count(&map, [6796273.0, 2101190.0], 0);
    assert_eq!(map.outline().concat().len(), outline.concat().len());
}

#[test]
fn an_obstacle_leaves_no_tooth_on_a_wall_that_a_dig_has_divided() {
    let floor = points([
        [12582912, -2097152],
        [12582912, 12582912],
        [-12582912, 12582912],
        [-12582912, -12582912],
        [12582912, -12582912],
        [12582912, -6291456],
        [11744051, -2936013],
    ]);
    let mut map = NavMap::bake(&Level::new().floor(floor)).unwrap();
    map.dig(Shape::rectangle([11930881.0, -3542650.0], [13430101.0, -2749183.0])).unwrap();
    map.add_obstacle(Obstacle::wall(points([[11930465, -2749600], [14098216, -1001973]]))).unwrap();
    let door = map.add_obstacle(Shape::rectangle([11650844.0, -2563186.0], [1.4e7, 6e4])).unwrap();
    map.dig(Shape::rectangle([9094599.0, -6990507.0], [13430101.0, -3495253.0])).unwrap();
    map.remove_obstacle(door).unwrap();
    assert_corner_count(&map, [12116878.0, -2563186.0], 0);
}

#[test]
fn a_point_far_behind_a_thin_floor_is_off_it() {
    let crack = Shape::rectangle([2.0 - REACH, -1e6], [0.0, 1e6]);
    let map = NavMap::bake(&whole_grid().obstacle(crack)).unwrap();
    for distance in [1e7, 1e8, 1e11] {
        let behind = [-REACH - distance, 0.0];
        assert_eq!(map.clearance(behind), 0.0);
        assert!(!map.connects(behind, behind, 1.0));
    }
}

#[test]
fn a_point_on_a_thin_wall_keeps_its_side_when_the_wall_changes_elsewhere() {
    for way in [[1.0, 0.0], [0.0, 1.0], [1.0, 1.0], [-1.0, 1.0]].map(Point::from) {
        let mut level = Level::new().floor(Shape::rectangle([-8.0, -8.0], [8.0, 8.0]));
        level.walls.push(vec![way * -6.0, way * 6.0]);
        let mut map = NavMap::bake(&level).unwrap();
        let side = |map: &NavMap| map.path(Point::ZERO, way.perp(), 0.0).unwrap().pieces().len();
        let before = side(&map);
        for at in [5.0, -5.0, 3.0, -3.0] {
            let (center, half) = (way * at, Point::new(0.5, 0.5));
            map.add_obstacle(Shape::rectangle(center - half, center + half)).unwrap();
            assert_eq!(side(&map) == 1, before == 1, "along {way}, after a block at {at}");
        }
    }
}

//! Levels on which a long run once found a wrong answer. Every digit matters: in each, rounding
//! shut a line of sight that has no width.

use navcircle::{Level, NavMap, Shape};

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

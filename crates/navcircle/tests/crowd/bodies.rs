//! Long bodies, alone and in a crowd.

use fastrand::Rng;
use navcircle::{Body, Goal, MemberState, NavMap, NoPath, Path, Point, Shape};

use crate::game::{Game, long_body, person};
use crate::judge::{Walls, gap, spines};
use crate::stage::{Take, cluttered, rooms};

/// Plans, and checks the body at many more places than the planner looks at.
fn drive(
    map: &NavMap,
    from: Point,
    to: Point,
    half_width: f64,
    lengths: &[f64],
) -> Result<f64, NoPath> {
    let way = map.body_path(from, to, &Body::new(lengths.iter().copied(), half_width).unwrap())?;
    let (walls, length) = (Walls::of(map), way.head().length());
    for step in 0..=997 {
        let distance = length * f64::from(step) / 997.0;
        let joints = way.joints_at(distance);
        walls.assert_clear(&joints, half_width);
        assert!(joints[0].distance(way.head().position_at(distance)) < 1e-6 * lengths[0]);
        assert_eq!(joints.len(), lengths.len() + 1);
        assert!(
            spines(&joints)
                .zip(lengths)
                .all(|([a, b], length)| (a.distance(b) / length - 1.0).abs() < 1e-9)
        );
    }
    assert_eq!([way.head().start(), way.head().end()], [from, to]);
    Ok(length)
}

#[test]
fn a_route_at_the_safe_radius_is_always_found_and_no_route_clips() {
    let (mut safe, mut narrower) = (0, 0);
    for seed in Take::all().flat_map(|take| 30 * take.seed..30 * take.seed + 30) {
        let mut random = Rng::with_seed(seed);
        let map = NavMap::bake(&cluttered(&mut random)).unwrap();
        let half_width = [0.0, 0.2, 0.7][random.usize(..3)];
        let lengths: Vec<f64> = (0..random.usize(1..9)).map(|_| 0.5 + 4.0 * random.f64()).collect();
        let radius = Body::new(lengths.clone(), half_width).unwrap().safe_radius();
        let room = if seed % 3 == 0 { half_width + 0.2 } else { radius };
        let [from, to] = [(); 2]
            .map(|()| map.nearest_point([random.f64() * 40.0, random.f64() * 40.0], room).unwrap());
        println!("seed {seed}");
        let driven = drive(&map, from, to, half_width, &lengths);
        if map.path(from, to, radius).is_ok() {
            assert!(driven.is_ok(), "{driven:?}");
            safe += 1;
        } else {
            narrower += usize::from(driven.is_ok());
        }
    }
    println!("{safe} safe, {narrower} narrower");
    assert!(safe > 30 && narrower > 30);
}

#[test]
fn lined_up_it_passes_a_corridor_of_just_its_own_width() {
    let level =
        rooms(&[[-40.0, -15.0, -5.0, 15.0], [-5.0, -1.0, 5.0, 1.0], [5.0, -15.0, 40.0, 15.0]]);
    let map = NavMap::bake(&level).unwrap();
    for (from, to) in
        [(-12.0, [30.0, 0.0]), (-12.0, [22.0, 11.0]), (0.0, [22.0, -11.0]), (-12.0, [3.0, 0.0])]
    {
        let length = drive(&map, Point::new(from, 0.0), to.into(), 1.0, &[6.0, 4.0, 5.0]);
        assert!(length.is_ok_and(|length| length < 45.0), "{length:?} from {from} to {to:?}");
    }
}

#[test]
fn a_bus_swings_wide_for_as_long_as_geometry_allows() {
    let turn = |width: f64| {
        let map =
            NavMap::bake(&rooms(&[[-40.0, 0.0, width, width], [0.0, 0.0, width, 40.0]])).unwrap();
        drive(
            &map,
            Point::new(-18.0, width / 2.0),
            Point::new(width / 2.0, 34.0),
            1.25,
            &[6.0, 6.0],
        )
    };
    // The safe radius needs 6.5. Below 4.26, no link of this size gets round.
    for width in [7.0, 6.0, 5.0, 4.7] {
        assert!(turn(width).is_ok(), "{width}");
    }
    assert_eq!(turn(4.2), Err(NoPath::Unreachable));
}

#[test]
fn a_given_path_is_left_only_to_swing_wide() {
    let map = NavMap::bake(&rooms(&[[-40.0, 0.0, 6.0, 6.0], [0.0, 0.0, 6.0, 40.0]])).unwrap();
    let path = Path::through([[-25.0, 4.0], [2.0, 4.0], [2.0, 30.0]]).unwrap();
    let way = map.body_path_along(&path, &Body::new([5.0, 5.0], 1.0).unwrap()).unwrap();
    assert_eq!(way.joints_at(0.0), [[-25.0, 4.0], [-30.0, 4.0], [-35.0, 4.0]].map(Point::from));
    assert!(way.head().position_at(10.0).distance(Point::new(-15.0, 4.0)) < 1e-9);
    (0..600)
        .for_each(|step| Walls::of(&map).assert_clear(&way.joints_at(f64::from(step) * 0.1), 1.0));
}

#[test]
fn a_body_without_room_is_refused() {
    let mut game = Game::on(&rooms(&[[0.0, 0.0, 4.0, 4.0]]));
    let body = Body::new([6.0], 0.5).unwrap();
    assert_eq!(game.map.body_path([1.0, 1.0], [3.0, 3.0], &body).err(), Some(NoPath::StartBlocked));
    let refusal =
        game.crowd.add(&game.map, [1.0, 1.0], &long_body(&[6.0]), Goal::Stay).unwrap_err();
    assert!(refusal.to_string().contains("no room") && game.crowd.is_empty());
}

#[test]
fn a_body_is_laid_out_round_others() {
    let mut game = Game::in_hall();
    game.add([-3.0, 0.0], &person(), Goal::Stay);
    for y in [0.0, 2.0, -2.0] {
        game.add([0.0, y], &long_body(&[1.0; 12]), [15.0, 4.0 * y]);
    }
    game.run(15.0);
    assert!(game.crowd.members().all(|member| member.state() == MemberState::Arrived));
}

#[test]
fn sent_back_it_turns_round_instead_of_through_itself() {
    let mut game = Game::in_hall();
    let id = game.add([0.0, 0.0], &long_body(&[1.5; 8]), [15.0, 0.0]);
    game.run(3.0);
    game.crowd.set_goal(id, [-15.0, 4.0]).unwrap();
    game.watch(20.0, |crowd| {
        let links: Vec<_> = spines(crowd.member(id).unwrap().joints()).collect();
        assert!(links[3..].iter().all(|&link| gap(links[0], link) > 0.9));
    });
    game.assert_arrived(id, [-15.0, 4.0]);
    let link = game[id].links().next().unwrap();
    assert!(link.front == game[id].position() && link.angle().abs() > 2.7);
}

#[test]
fn a_snake_chases_a_player_round_an_obstacle() {
    let mut game = Game::on(
        &rooms(&[[-20.0, -10.0, 20.0, 10.0]]).obstacle(Shape::rectangle([-3.0, -4.0], [3.0, 4.0])),
    );
    let player = game.add([8.0, -8.0], &person(), Goal::Velocity(Point::new(0.0, 1.0)));
    let snake =
        game.add([-8.0, 0.0], &long_body(&[1.0; 6]), Goal::Chase { member: player, distance: 0.5 });
    game.run(25.0);
    assert!(game[snake].position().distance(game[player].position()) < 1.7);
    assert_eq!(game[snake].state(), MemberState::Arrived);
}

#[test]
fn discs_that_it_traps_or_backs_into_seldom_stop_a_snake() {
    for seed in Take::all().flat_map(|take| 4 * take.seed..4 * take.seed + 4) {
        let mut random = Rng::with_seed(seed);
        let mut game = Game::on(&cluttered(&mut random));
        let map = game.map.clone();
        let start = map.nearest_point([20.0, 20.0], 1.1).unwrap();
        let mut anywhere = || map.random_point(start, 1.1, random.u64(..)).unwrap();
        let snake = game.add(anywhere(), &long_body(&[1.4; 10]), anywhere());
        let mut ids = vec![snake];
        ids.extend((0..24).map(|_| game.add(anywhere(), &person(), anywhere())));
        let mut trips = [0; 2];
        for second in 0..400 {
            (0..10).for_each(|_| game.crowd.step(&map, 0.1).unwrap());
            for &id in &ids {
                if matches!(game[id].state(), MemberState::Arrived | MemberState::NoPath(_)) {
                    trips[second / 200] += usize::from(id == snake);
                    game.crowd.set_goal(id, anywhere()).unwrap();
                }
            }
        }
        assert!(trips.iter().all(|&trips| trips >= 3), "seed {seed}: {trips:?}");
    }
}

//! The budget for planning, and what a change to the map costs.

use navcircle::{
    Crowd, CrowdOptions, Door, Goal, Grid, Level, MemberOptions, MemberState, NavMap, NoPath,
    Point, Shape,
};

use crate::game::{FRAME, Game, field, person};
use crate::stage::rooms;

/// A corridor that winds to and fro so many times.
fn serpentine(turns: u32) -> Level {
    (0..turns).fold(rooms(&[[0.0, 0.0, 3.0 * f64::from(turns + 1), 6.0]]), |level, turn| {
        let x = 3.0 * f64::from(turn + 1);
        level.wall([[x, 3.0], [x, 6.0 * f64::from(turn % 2)]])
    })
}

fn scattered(planning: f64) -> Game {
    let mut random = fastrand::Rng::with_seed(1);
    let level = Grid::from_fn(60, 60, |_, _| random.f64() > 0.15).unwrap().to_level();
    let mut options = CrowdOptions::default();
    options.planning = planning;
    let mut game =
        Game { map: NavMap::bake(&level).unwrap(), crowd: Crowd::with_options(&options).unwrap() };
    let middle = game.map.nearest_point([30.0, 30.0], 0.6).unwrap();
    for seed in 0..300 {
        let [from, to] =
            [seed, seed + 1000].map(|seed| game.map.random_point(middle, 0.2, seed).unwrap());
        game.add(from, &MemberOptions::new(0.2, 2.0), to);
    }
    game
}

#[test]
fn a_mass_order_starts_everyone_at_once_and_is_planned_over_several_steps() {
    let with_route =
        |game: &Game| game.crowd.members().filter(|it| it.waypoints().count() > 1).count();
    let [mut usual, mut lavish] = [1.0, 1000.0].map(scattered);
    [&mut usual, &mut lavish].into_iter().for_each(|game| game.watch(2.0 * FRAME, |_| {}));
    assert!(with_route(&usual) < 60 && with_route(&lavish) > 270);
    assert!(usual.crowd.members().filter(|it| it.velocity().length() > 0.1).count() > 290);
    usual.watch(4.0, |_| {});
    assert!(with_route(&usual) > 220);
}

#[test]
fn the_maps_caches_make_no_difference() {
    let [mut plain, mut prepared] = [1.0; 2].map(scattered);
    prepared.map.prepare(0.2).unwrap();
    for round in 0..6 {
        for game in [&mut plain, &mut prepared] {
            let corner = Point::new(8.0, 7.0) * f64::from(round + 1);
            game.map.add_obstacle(Shape::rectangle(corner, corner + Point::new(3.0, 2.0))).unwrap();
        }
        if round % 2 == 1 {
            prepared.map.refresh();
        }
        for game in [&mut plain, &mut prepared] {
            (0..30).for_each(|_| game.crowd.step(&game.map, FRAME).unwrap());
        }
        let positions =
            |game: &Game| game.crowd.members().map(|it| it.position()).collect::<Vec<_>>();
        assert!(positions(&plain) == positions(&prepared), "round {round}");
    }
}

#[test]
fn a_change_replans_only_the_routes_that_it_touches_or_shortens() {
    let mut door = Door::new(Shape::rectangle([-0.5, -2.0], [0.5, 2.0]));
    door.open = false;
    let level =
        field().wall([[0.0, -30.0], [0.0, -2.0]]).wall([[0.0, 2.0], [0.0, 20.0]]).door(door);
    let mut game = Game::on(&level);
    let ids = game.add_ranks(8, -25.0, [25.0, 0.0]);
    game.run(1.0);
    let last_points = |game: &Game| {
        let points: Vec<Point> = game[ids[0]].waypoints().collect();
        points[points.len() - 15..].to_vec()
    };
    let before = last_points(&game);
    let far_off = game.map.add_obstacle(Shape::rectangle([10.0, -25.0], [12.0, -22.0])).unwrap();
    game.run(0.5);
    game.map.remove_obstacle(far_off).unwrap();
    game.run(0.5);
    assert_eq!(last_points(&game), before);
    game.map.set_door_open(0, true).unwrap();
    game.run(0.5);
    assert!(game[ids[0]].waypoints().all(|point| point.y < 10.0));
    game.map.set_door_open(0, false).unwrap();
    game.run(FRAME);
    assert!(game[ids[0]].waypoints().any(|point| point.y > 20.0));
}

#[test]
fn an_army_that_is_sent_out_of_reach_gathers_on_the_shore_until_a_way_opens() {
    let mut game = Game::on(&field());
    let wall = game.map.add_obstacle(Shape::rectangle([0.0, -31.0], [2.0, 31.0])).unwrap();
    let ids = game.add_ranks(40, -20.0, [25.0, 0.0]);
    game.run(30.0);
    for &id in &ids {
        assert_eq!(game[id].state(), MemberState::NoPath(NoPath::Unreachable));
        assert!(game[id].position().length() < 10.0 && game[id].velocity() == Point::ZERO);
    }
    game.map.remove_obstacle(wall).unwrap();
    game.run(25.0);
    game.assert_all_arrived();
    assert!(game.positions(&ids).iter().all(|at| at.x > 18.0));
}

#[test]
fn a_long_route_is_held_a_part_at_a_time_and_walked_without_a_pause() {
    let mut game = Game::on(&serpentine(60));
    let (from, to) = ([1.0, 1.0], [182.0, 3.0]);
    let (id, length) =
        (game.add(from, &person(), to), game.map.path(from, to, 0.5).unwrap().length());
    game.watch(length / 2.0 + 2.0, |crowd| {
        assert!(crowd.member(id).unwrap().waypoints().count() < 80)
    });
    game.assert_arrived(id, to);
}

#[test]
fn those_whom_a_building_lands_on_do_not_land_on_each_other() {
    let mut game = Game::on(&field());
    game.add_ranks(60, 10.0, Goal::Stay);
    game.run(0.5);
    game.map.add_obstacle(Shape::rectangle([-3.0, -4.0], [4.0, 4.0])).unwrap();
    game.run(1.0);
}

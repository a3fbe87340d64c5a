//! Orders for many members at once: marches and formations.

use navcircle::{
    Bounds, Formation, Goal, Level, MemberId, MemberOptions, Order, Point, Shape, Target,
};

use crate::game::{FRAME, Game, field, long_body, person};
use crate::stage::rooms;

fn block(game: &mut Game, count: u32, rows: u32, corner: Point) -> Vec<MemberId> {
    let place =
        |number: u32| corner + Point::new(f64::from(number / rows), f64::from(number % rows)) * 1.4;
    (0..count).map(|number| game.add(place(number), &person(), Goal::Stay)).collect()
}

fn with_gap() -> Level {
    field().wall([[0.0, -30.0], [0.0, 2.0]]).wall([[0.0, 6.0], [0.0, 30.0]])
}

#[test]
fn a_company_keeps_its_width_round_a_corner() {
    let mut game = Game::on(&rooms(&[[-40.0, 0.0, 12.0, 12.0], [0.0, 0.0, 12.0, 50.0]]));
    let ids = block(&mut game, 64, 8, Point::new(-38.0, 1.0));
    game.crowd.order(&ids, &Order::new([6.0, 42.0])).unwrap();
    let mut nearest = [f64::MAX; 64];
    // Alone, the last of them would take 35 s.
    game.watch(46.0, |crowd| {
        for (member, nearest) in crowd.members().zip(&mut nearest) {
            *nearest = nearest.min(member.position().distance(Point::new(0.0, 12.0)));
        }
    });
    game.assert_all_arrived();
    assert!(nearest.iter().filter(|&&it| it > 3.0).count() > 28, "{nearest:.1?}");
}

#[test]
fn opposing_companies_pass_on_their_right() {
    let mut game = Game::on(&rooms(&[[-45.0, -5.0, 45.0, 5.0]]));
    let sides = [-38.0, 28.0].map(|x| block(&mut game, 48, 6, Point::new(x, -3.5)));
    game.crowd.order(&sides[0], &Order::new([36.0, 0.0])).unwrap();
    game.crowd.order(&sides[1], &Order::new([-36.0, 0.0])).unwrap();
    game.run(18.0);
    let on_the_right = game.crowd.members().filter(|it| it.position().y * it.velocity().x < 0.0);
    assert!(on_the_right.count() >= 86);
    game.run(36.0);
    game.assert_all_arrived();
}

#[test]
fn an_army_takes_the_gate_where_one_alone_takes_the_wicket() {
    let level = field().wall([[0.0, -30.0], [0.0, -0.7]]).wall([[0.0, 0.7], [0.0, 8.0]]);
    for (count, takes_wicket) in [(1, true), (64, false)] {
        let mut game = Game::on(&level);
        let ids = block(&mut game, count, 8, Point::new(-30.0, -5.0));
        game.crowd.order(&ids, &Order::new([25.0, 0.0])).unwrap();
        game.run(FRAME);
        let by_wicket = |&id: &MemberId| game[id].waypoints().all(|point| point.y < 7.0);
        assert!(ids.iter().all(|id| by_wicket(id) == takes_wicket));
    }
}

#[test]
fn a_formation_keeps_the_pace_of_the_slowest_squeezes_and_forms_again() {
    let mut game = Game::on(&with_gap());
    let ids = block(&mut game, 25, 5, Point::new(-30.0, 0.0));
    for (&id, speed) in ids.iter().zip([2.0, 3.0, 4.0].into_iter().cycle()) {
        game.crowd.set_options(&game.map, id, &MemberOptions::new(0.5, speed)).unwrap();
    }
    let (starts, shift) = (game.positions(&ids), Point::new(60.0, 0.0));
    game.crowd.order(&ids, &Order::in_formation(starts[12] + shift, Formation::Keep)).unwrap();
    game.run(8.0);
    let moved = game[ids[12]].position() - starts[12];
    assert!((14.0..16.1).contains(&moved.x));
    assert!(
        game.positions(&ids)
            .iter()
            .zip(&starts)
            .all(|(&at, &start)| at.distance(start + moved) < 1.0)
    );
    game.run(50.0);
    ids.into_iter().zip(starts).for_each(|(id, start)| game.assert_arrived(id, start + shift));
}

#[test]
fn a_line_and_a_box_face_as_they_are_told() {
    for (formation, size) in [(Formation::Line, [18.75, 0.0]), (Formation::Box, [3.75, 3.75])] {
        let mut game = Game::on(&with_gap());
        let ids = game.add_ranks(16, -15.0, Goal::Stay);
        let mut order = Order::in_formation([22.0, -5.0], formation);
        order.facing = Some(Point::new(0.0, -3.0));
        game.crowd.order(&ids, &order).unwrap();
        game.run(45.0);
        game.assert_all_arrived();
        let bounds = Bounds::around(game.positions(&ids));
        assert!(
            bounds.size().distance(size.into()) < 0.5
                && bounds.center().distance(Point::new(22.0, -5.0)) < 0.3
        );
        assert!(ids.iter().all(|&id| game[id].heading().y < -0.999));
    }
}

#[test]
fn given_places_go_in_order_and_one_beyond_a_wall_is_replaced() {
    let mut game = Game::on(&with_gap());
    let mut ids = game.add_ranks(3, -25.0, Goal::Stay);
    ids.push(game.add([-25.0, 15.0], &long_body(&[1.0; 3]), Goal::Stay));
    let places = [[0.0, 3.0], [-2.0, -3.0], [6.0, 0.0], [-4.0, 25.0]].map(Point::from);
    let mut order = Order::in_formation([-3.0, -20.0], Formation::Places(places.to_vec()));
    order.facing = Some(Point::new(1.0, 0.0));
    game.crowd.order(&ids, &order).unwrap();
    game.run(30.0);
    game.assert_all_arrived();
    for number in [0, 1, 3] {
        game.assert_arrived(ids[number], Point::new(-3.0, -20.0) + places[number]);
    }
    assert!(game[ids[2]].position().x < 0.0 && game[ids[2]].position().y < -16.0);
}

#[test]
fn an_order_to_attack_a_building_rings_it() {
    let building = Shape::rectangle([8.0, -2.0], [14.0, 2.0]);
    let mut game = Game::on(&field().obstacle(building.clone()));
    let ids = game.add_ranks(20, -15.0, Goal::Stay);
    let goal = Goal::InRange { target: Target::Shape(building), distance: 0.2, needs_sight: true };
    game.crowd.order(&ids, &Order::new(goal)).unwrap();
    game.run(32.0);
    game.assert_all_arrived();
    assert!(game.positions(&ids).iter().all(|&at| game.map.clearance(at) < 0.83));
}

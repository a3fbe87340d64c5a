//! Bad input is an error that names its cause and changes nothing.

use navcircle::{
    Body, Crowd, CrowdOptions, Error, Formation, Goal, MemberId, MemberOptions, Order, Point,
    Shape, Target,
};

use crate::game::{Game, long_body, person};
use crate::judge::worst_overlap;
use crate::stage::rooms;

const NOT_SIZES: [f64; 4] = [f64::NAN, f64::INFINITY, -1.0, 1e13];

#[track_caller]
fn assert_refused<T: std::fmt::Debug>(
    cause: &str,
    call: impl FnOnce(&mut Game, MemberId) -> Result<T, Error>,
) {
    let mut game = Game::in_hall();
    let id = game.add([0.0, 0.0], &person(), [5.0, 0.0]);
    game.run(0.5);
    let before = game.crowd.to_bytes();
    let message = call(&mut game, id).unwrap_err().to_string();
    assert!(message.contains(cause), "{message:?} does not name {cause:?}");
    assert!(game.crowd.to_bytes() == before);
}

#[test]
fn a_bad_time_step() {
    for seconds in NOT_SIZES.into_iter().chain([1.01]) {
        assert_refused("time step", |game, _| game.crowd.step(&game.map, seconds));
    }
}

#[test]
fn bad_options() {
    type Change = fn(&mut MemberOptions, f64);
    let fields: [(&str, Change); 5] = [
        ("radius", |options, value| options.radius = value),
        ("speed", |options, value| options.speed = value),
        ("acceleration", |options, value| options.acceleration = Some(value)),
        ("turn_rate", |options, value| options.turn_rate = Some(value)),
        ("link", |options, value| options.links = vec![1.0, value]),
    ];
    for value in NOT_SIZES.into_iter().chain([0.0]) {
        for (name, change) in fields {
            let mut options = person();
            change(&mut options, value);
            assert_refused(name, |game, _| {
                game.crowd.add(&game.map, [9.0, 0.0], &options, Goal::Stay)
            });
            assert_refused(name, |game, id| game.crowd.set_options(&game.map, id, &options));
        }
        assert_refused("factor", |game, _| {
            game.crowd.add_region(Shape::rectangle([0.0; 2], [1.0; 2]), value)
        });
        let mut options = CrowdOptions::default();
        options.horizon = value;
        assert!(Crowd::with_options(&options).is_err() && Body::new([value], 1.0).is_err());
    }
    let giant = MemberOptions::new(11.0, 1.0);
    assert_refused("fits nowhere", |game, _| {
        game.crowd.add(&game.map, [0.0, 0.0], &giant, Goal::Stay)
    });
}

#[test]
fn bad_points_and_goals() {
    for point in [[f64::NAN, 0.0], [0.0, f64::INFINITY], [1e13, 0.0]].map(Point::from) {
        assert_refused("position", |game, _| {
            game.crowd.add(&game.map, point, &person(), Goal::Stay)
        });
        assert_refused("position", |game, id| game.crowd.place(&game.map, id, point));
        assert_refused("shape", |game, _| {
            game.crowd.add_region([Point::ZERO, point, Point::new(1.0, 1.0)], 0.5)
        });
        for goal in [Goal::Point(point), Goal::Velocity(point), Goal::Near { point, distance: 1.0 }]
        {
            assert_refused("goal", |game, id| game.crowd.set_goal(id, goal));
        }
    }
    assert_refused("distance", |game, id| {
        game.crowd.set_goal(id, Goal::Near { point: Point::ZERO, distance: -1.0 })
    });
    assert_refused("itself", |game, id| {
        game.crowd.set_goal(id, Goal::Chase { member: id, distance: 0.0 })
    });
    let nobody = MemberId::from_bits(7);
    assert_refused("handle", |game, id| {
        game.crowd.set_goal(id, Goal::Chase { member: nobody, distance: 0.0 })
    });
    assert_refused("handle", |game, _| game.crowd.remove(nobody));
    let mut snake = long_body(&[1.0]);
    assert_refused("heading is zero", |game, _| {
        game.crowd.add(&game.map, [9.0, 0.0], &snake, navcircle::Pose::new([0.0, 0.0], Point::ZERO))
    });
    snake.reverse_cost = Some(2.0);
    assert_refused("turning radius", |game, _| {
        game.crowd.add(&game.map, [9.0, 0.0], &snake, Goal::Stay)
    });
}

#[test]
fn bad_orders() {
    let (to, nowhere) = (Point::new(9.0, 0.0), Point::new(f64::NAN, 0.0));
    assert_refused("handle", |game, id| {
        game.crowd.order(&[id, MemberId::from_bits(7)], &Order::new(to))
    });
    assert_refused("twice", |game, id| game.crowd.order(&[id, id], &Order::new(to)));
    assert_refused("goal", |game, _| game.crowd.order(&[], &Order::new(nowhere)));
    assert_refused("itself", |game, member| {
        game.crowd.order(&[member], &Order::new(Goal::Chase { member, distance: 1.0 }))
    });
    let [mut unfaced, mut pointless] = [Order::new(to), Order::new(Goal::Hold)];
    (unfaced.facing, pointless.formation) = (Some(Point::ZERO), Formation::Line);
    let target = Target::Shape(Shape::polygon([to]));
    for (cause, order) in [
        ("facing", unfaced),
        ("to a point", pointless),
        ("too few", Order::in_formation(to, Formation::Places(Vec::new()))),
        ("formation", Order::in_formation(to, Formation::Places(vec![nowhere]))),
        ("shape", Order::new(Goal::InRange { target, distance: 1.0, needs_sight: true })),
    ] {
        assert_refused(cause, |game, id| game.crowd.order(&[id], &order));
    }
    let mut crowd = Crowd::new();
    for formation in [Formation::Loose, Formation::Keep, Formation::Line, Formation::Box] {
        crowd.order(&[], &Order::in_formation(to, formation)).unwrap();
    }
    assert!(crowd.to_bytes() == Crowd::new().to_bytes());
}

#[test]
fn the_longest_and_the_shortest_steps_keep_the_guarantees() {
    let mut game =
        Game::on(&rooms(&[[-20.0, -10.0, 20.0, 10.0]]).wall([[0.0, -10.0], [0.0, 10.0]]));
    game.crowd.step(&game.map, 0.5).unwrap();
    for index in 0..30 {
        let at = [-2.0 - f64::from(index / 6) * 2.0, f64::from(index % 6) * 2.0];
        let goal = if index % 3 == 0 {
            Goal::Velocity(Point::new(900.0, -90.0))
        } else {
            Goal::Point(Point::new(5.0, 0.0))
        };
        game.add(at, &MemberOptions::new(0.1 + f64::from(index % 4) * 0.2, 500.0), goal);
    }
    for seconds in [1.0, 0.0, 1e-300, 1e-9, 0.3].repeat(10) {
        game.crowd.step(&game.map, seconds).unwrap();
        assert!(worst_overlap(&game.crowd) < 0.041);
        assert!(game.crowd.members().all(|member| member.position().x < 1e-5 - member.radius()));
    }
}

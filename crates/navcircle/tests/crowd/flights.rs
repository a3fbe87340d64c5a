//! Members that are told to flee.

use navcircle::{Crowd, Goal, MemberOptions, MemberState, Point, Target};

use crate::game::{FRAME, Game, person};
use crate::stage::rooms;

fn flee(threat: Target, distance: f64) -> Goal {
    Goal::Flee { threat, distance }
}

#[test]
fn it_runs_only_while_the_threat_is_near_and_not_into_the_dead_end() {
    let mut game = Game::on(&rooms(&[[0.0, 0.0, 32.0, 4.0], [18.0, 0.0, 22.0, 120.0]]));
    let wolf = game.add([2.0, 2.0], &MemberOptions::new(0.5, 1.5), Goal::Stay);
    let deer = game.add([16.0, 2.0], &person(), flee(Target::Member(wolf), 10.0));
    game.run(2.0);
    assert_eq!(game[deer].position(), Point::new(16.0, 2.0));
    assert_eq!(game[deer].state(), MemberState::Arrived);

    game.crowd.set_goal(wolf, Goal::Chase { member: deer, distance: 0.0 }).unwrap();
    let mut least_gap = f64::MAX;
    game.watch(40.0, |crowd| {
        let [wolf, deer] = [wolf, deer].map(|id| crowd.member(id).unwrap().position());
        least_gap = least_gap.min(wolf.distance(deer));
    });
    assert!(least_gap > 7.0 && game[deer].position().y > 40.0, "{least_gap}, {:?}", game[deer]);

    game.crowd.set_goal(deer, Goal::Stay).unwrap();
    game.run(20.0);
    assert!(game[deer].position().distance(game[wolf].position()) < 1.5);
}

#[test]
fn a_herd_scatters_from_a_point_and_goes_on_alike_when_loaded() {
    let mut game = Game::on(&rooms(&[[-40.0, -40.0, 40.0, 40.0]]));
    let place = |it: u8| Point::from_angle(f64::from(it) * 2.4) * (1.5 + f64::from(it) * 0.2);
    let herd = Vec::from_iter((0..30).map(|it| game.add(place(it), &person(), Goal::Stay)));
    let fire = flee(Target::Point(Point::ZERO), 12.0);
    game.crowd.order(&herd, &navcircle::Order::new(fire.clone())).unwrap();
    game.run(0.1);
    let mut loaded = Crowd::from_bytes(&game.crowd.to_bytes()).unwrap();
    for _ in 0..(15.0 / FRAME) as u32 {
        // Telling it again changes nothing.
        loaded.set_goal(herd[0], fire.clone()).unwrap();
        [&mut game.crowd, &mut loaded]
            .into_iter()
            .for_each(|it| it.step(&game.map, FRAME).unwrap());
    }
    assert_eq!(loaded.to_bytes(), game.crowd.to_bytes());
    for member in loaded.members() {
        assert!(member.position().length() > 12.0 && member.state() == MemberState::Arrived);
    }
    assert!(loaded.set_goal(herd[0], flee(Target::Member(herd[0]), 1.0)).is_err());
    assert!(loaded.set_goal(herd[0], flee(Target::Point(Point::ZERO), f64::NAN)).is_err());
}

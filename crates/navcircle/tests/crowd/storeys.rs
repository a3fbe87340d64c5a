//! Discs and bodies on a bridge, and beneath it.

use navcircle::{
    Body, Crowd, Driver, Formation, Goal, Jump, Level, Member, MemberId, MemberOptions,
    MemberState, NavMap, Order, Place, Point, Pose, Shape, Vehicle,
};

const GROUND: usize = 0;
const DECK: usize = 1;
const TRIPS: u64 = 120;
const STEP: f64 = 1.0 / 30.0;

/// A square of 60, and a deck from x = 15 to 45 and y = 26 to 34, with a ramp's foot at each end.
fn bridge() -> NavMap {
    let deck = Level::new().floor(Shape::rectangle([15.0, 26.0], [45.0, 34.0]));
    let level = Level::new().floor(Shape::rectangle([0.0, 0.0], [60.0, 60.0])).storey("deck", deck);
    let joined = |level: Level, x: f64| level.join(["ground", "deck"], [x, 26.0], [x, 34.0]);
    NavMap::bake(&[15.0, 45.0].into_iter().fold(level, joined)).unwrap()
}

fn on(storey: usize, x: f64, y: f64) -> Place {
    Point::new(x, y).on(storey)
}

fn person() -> MemberOptions {
    MemberOptions::new(0.5, 3.0)
}

fn train() -> MemberOptions {
    let mut options = person();
    options.links = vec![1.5; 4];
    options
}

fn places(member: &Member) -> Vec<Place> {
    member.joints().iter().zip(member.storeys()).map(|(joint, storey)| joint.on(storey)).collect()
}

/// Steps until all have arrived, and returns the time. Nobody enters a wall or another on the way.
fn run(crowd: &mut Crowd, map: &NavMap, most: f64, mut watch: impl FnMut(&Crowd)) -> f64 {
    for step in 1..(most / STEP) as u32 {
        crowd.step(map, STEP).unwrap();
        let all = Vec::from_iter(
            crowd.members().flat_map(|it| places(it).into_iter().map(|at| (it.id(), at))),
        );
        for (index, &(id, place)) in all.iter().enumerate() {
            assert!(map.clearance(place) > 0.49, "{id:?} is in a wall at {place:?}");
            for &(other, there) in all[..index].iter().filter(|it| it.0 != id) {
                let touches = place.point.distance(there.point) < 0.95
                    && map.path(place, there, 0.0).is_ok_and(|way| way.length() < 0.95);
                assert!(!touches, "{id:?} at {place:?} overlaps {other:?} at {there:?}");
            }
        }
        watch(crowd);
        if crowd.members().all(|member| member.state() == MemberState::Arrived) {
            return f64::from(step) * STEP;
        }
    }
    panic!("{:?}", Vec::from_iter(crowd.members().map(|it| (it.state(), places(it)))));
}

fn army(crowd: &mut Crowd, map: &NavMap, first: Place, count: u8) -> Vec<MemberId> {
    let place = |it: u8| Place {
        point: first.point + Point::new((it % 4).into(), (it / 4).into()) * 1.4,
        ..first
    };
    (0..count).map(|it| crowd.add(map, place(it), &person(), Goal::Stay).unwrap()).collect()
}

#[test]
fn those_on_the_bridge_take_no_notice_of_those_beneath() {
    let map = bridge();
    for options in [person(), train()] {
        let trace = |has_company: bool| {
            let (mut crowd, mut trace) = (Crowd::new(), Vec::new());
            let id = crowd.add(&map, [8.0, 30.0], &options, [56.0, 30.0]).unwrap();
            if has_company {
                crowd.add(&map, on(GROUND, 30.0, 30.0), &person(), Goal::Hold).unwrap();
                crowd.add(&map, [34.0, 8.0], &train(), [34.0, 50.0]).unwrap();
                crowd.add(&map, [26.0, 12.0], &person(), [26.0, 50.0]).unwrap();
            }
            let time =
                run(&mut crowd, &map, 30.0, |crowd| trace.push(places(crowd.member(id).unwrap())));
            assert!(time < 48.0 / 3.0 + 1.5, "it took {time}");
            trace
        };
        let (alone, in_company) = (trace(false), trace(true));
        assert_eq!(alone[..400], in_company[..400]);
        for place in alone.into_iter().flatten().filter(|it| (it.point.x - 30.0).abs() != 15.0) {
            assert_eq!(place.storey, Some(usize::from((place.point.x - 30.0).abs() < 15.0)));
        }
    }
}

#[test]
fn armies_pass_each_other_at_a_join_and_go_on_alike_when_loaded() {
    let (map, mut crowd) = (bridge(), Crowd::new());
    let up = army(&mut crowd, &map, on(GROUND, 4.0, 28.0), 12);
    let down = army(&mut crowd, &map, on(DECK, 22.0, 28.0), 12);
    crowd.order(&up, &Order::in_formation(on(DECK, 38.0, 30.0), Formation::Box)).unwrap();
    crowd.order(&down, &Order::new(on(GROUND, 38.0, 30.0))).unwrap();
    crowd.add(&map, [50.0, 10.0], &train(), on(DECK, 43.0, 28.0)).unwrap();
    (0..60).for_each(|_| crowd.step(&map, STEP).unwrap());
    let mut loaded = Crowd::from_bytes(&crowd.to_bytes()).unwrap();
    run(&mut crowd, &map, 50.0, |_| loaded.step(&map, STEP).unwrap());
    assert_eq!(loaded.to_bytes(), crowd.to_bytes());
    for (ids, storey) in [(up, DECK), (down, GROUND)] {
        for member in ids.into_iter().map(|id| crowd.member(id).unwrap()) {
            assert_eq!(member.storey(), storey);
            assert!(member.position().distance(Point::new(38.0, 30.0)) < 4.5);
        }
    }
}

#[test]
fn a_goal_right_overhead_is_walked_round_to() {
    let mut map = bridge();
    let mut car = person();
    (car.links, car.turning_radius) = (vec![1.5], Some(2.0));
    for has_ladder in [false, true] {
        let mut ladder = Jump::new(on(GROUND, 32.0, 30.0), on(DECK, 32.0, 30.0));
        ladder.two_way = true;
        has_ladder.then(|| map.add_jump(ladder).unwrap());
        for (kind, options) in [person(), train(), car.clone()].iter().enumerate() {
            for [from, to] in [[GROUND, DECK], [DECK, GROUND]] {
                let mut crowd = Crowd::new();
                let id =
                    crowd.add(&map, on(from, 28.0, 30.0), options, on(to, 28.0, 30.0)).unwrap();
                let time = run(&mut crowd, &map, 30.0, |_| {});
                assert_eq!(crowd.member(id).unwrap().storey(), to, "kind {kind}");
                assert_eq!(time < 8.0, has_ladder && kind < 2, "kind {kind} took {time}");
            }
        }
    }
}

#[test]
fn a_chaser_is_not_content_beneath_its_quarry() {
    let (map, mut crowd) = (bridge(), Crowd::new());
    let member = crowd.add(&map, on(DECK, 28.0, 30.0), &person(), Goal::Stay).unwrap();
    let chase = Goal::Chase { member, distance: 1.0 };
    crowd.add(&map, on(GROUND, 28.0, 30.5), &person(), chase).unwrap();
    let near = Goal::Near { point: Point::new(34.0, 30.0), distance: 1.0 };
    crowd.add(&map, on(GROUND, 34.0, 30.5), &person(), near.on(DECK)).unwrap();
    run(&mut crowd, &map, 20.0, |_| {});
    assert!(crowd.members().all(|member| member.storey() == DECK));
}

#[test]
fn one_who_is_cut_off_from_the_storey_of_its_goal_says_so() {
    let (mut map, mut crowd) = (bridge(), Crowd::new());
    crowd.add(&map, [30.0, 20.0], &person(), on(DECK, 30.0, 30.0)).unwrap();
    let gates = [15.0, 44.0]
        .map(|x| map.add_obstacle_on(DECK, Shape::rectangle([x, 25.0], [x + 1.0, 35.0])).unwrap());
    (0..300).for_each(|_| crowd.step(&map, STEP).unwrap());
    assert!(crowd.members().all(|it| matches!(it.state(), MemberState::NoPath(_))));
    map.remove_obstacle(gates[0]).unwrap();
    run(&mut crowd, &map, 25.0, |_| {});
    assert!(crowd.members().all(|member| member.storey() == DECK));
}

#[test]
fn bodies_and_vehicles_plan_across_joins() {
    let (map, from, to) = (bridge(), on(DECK, 36.0, 30.0), on(GROUND, 30.0, 30.0));
    let way = map.body_path(from, to, &Body::new([1.5; 4], 0.5).unwrap()).unwrap();
    assert_eq!(way.head().place_at(f64::MAX), to);
    for step in 0..100 {
        let distance = way.head().length() * f64::from(step) / 100.0;
        let joints = way.joints_at(distance);
        let storeys = map.storeys_along(way.head().place_at(distance), &joints);
        assert!(joints.iter().zip(storeys).all(|(at, storey)| map.clearance(at.on(storey)) > 0.49));
    }
    let mut driver = Driver::new(Vehicle::new(0.5, 3.0).unwrap(), from, [1.0, 0.0], 5.0).unwrap();
    for _ in 0..100 {
        driver.replan(&map, Pose::from(to)).unwrap();
        assert!(map.clearance(driver.advance(0.2).on(driver.walker().storey())) > 0.49);
    }
    assert!(driver.walker().has_arrived() && driver.walker().storey() == GROUND);
}

#[test]
fn every_kind_of_member_gets_from_any_place_to_any_other() {
    let (map, mut car) = (bridge(), person());
    (car.links, car.turning_radius, car.reverse_cost) = (vec![1.5], Some(2.0), Some(2.0));
    for seed in 0..TRIPS {
        let rng = &mut fastrand::Rng::with_seed(seed);
        let [from, to] = [(); 2].map(|()| {
            let storey = rng.usize(..2);
            let across = if storey == DECK || rng.bool() { 4.0 } else { 20.0 };
            on(storey, 19.0 + 22.0 * rng.f64(), 30.0 + across * (rng.f64() - 0.5))
        });
        let mut crowd = Crowd::new();
        let id = crowd.add(&map, from, [&person(), &train(), &car][seed as usize % 3], to).unwrap();
        println!("seed {seed}: from {from:?} to {to:?}");
        run(&mut crowd, &map, 30.0, |_| {});
        let member = crowd.member(id).unwrap();
        assert!(Some(member.storey()) == to.storey && member.position().distance(to.point) < 0.5);
    }
}

//! Walkers and crowds on terrain.

use navcircle::{
    Costs, Crowd, MemberOptions, MemberState, NavMap, Point, RouteChange, Shape, Walker,
};

use crate::{agent, band, field};

const STEP: f64 = 1.0 / 30.0;

#[test]
fn a_walker_takes_its_paths_cost_over_its_speed_and_heeds_a_new_road() {
    let mut map =
        NavMap::bake(&field().terrain("sand", band(20.0, 40.0)).terrain("road", Shape::default()))
            .unwrap();
    let (agent, goal) = (agent(&map, 0.5, &[("sand", 3.0), ("road", 0.5)]), [30.0, 35.0]);
    let path = map.path([3.0, 4.0], goal, agent).unwrap();
    let mut walker = Walker::new(path.clone(), 2.0).unwrap();
    walker.advance(path.cost() / 2.0 - 0.3);
    assert!((walker.remaining() - 0.2).abs() < 1e-9);

    walker.follow(path);
    walker.advance(2.0);
    map.paint("road", Shape::rectangle([0.0, 38.0], [1.0, 39.0])).unwrap();
    assert_eq!(walker.replan(&map, goal, agent).route, RouteChange::Kept);
    map.paint("road", Shape::rectangle([31.0, 10.0], [32.0, 36.0])).unwrap();
    assert_eq!(walker.replan(&map, goal, agent).route, RouteChange::Shortened);
}

/// A road round three sides of a bog.
fn causeway() -> NavMap {
    let road =
        [[2., 2.], [6., 2.], [6., 26.], [34., 26.], [34., 2.], [38., 2.], [38., 30.], [2., 30.]];
    NavMap::bake(&field().terrain("bog", band(0.0, 40.0)).terrain("road", road)).unwrap()
}

/// The seconds until all have arrived, and the share of that which they spent off the road on their
/// way. A gathering is wider than the road, and its outer places take a while to reach.
fn run(crowd: &mut Crowd, map: &NavMap) -> (f64, f64) {
    let (mut steps, mut astray) = (0.0, 0.0);
    while crowd.members().any(|member| member.state() != MemberState::Arrived) {
        crowd.step(map, STEP).unwrap();
        let is_astray = |at: Point| {
            let ways = [[0.4, 0.0], [-0.4, 0.0], [0.0, 0.4], [0.0, -0.4]];
            at.y > 12.0 && ways.iter().all(|&way| map.kind_at(at + way.into()) != "road")
        };
        astray += crowd.members().filter(|member| is_astray(member.position())).count() as f64;
        steps += 1.0;
        assert!(steps * STEP < 120.0, "some never arrive");
    }
    (steps * STEP, astray / steps / crowd.len() as f64)
}

#[test]
fn a_crowd_keeps_to_the_road_at_its_speed_even_against_traffic() {
    let map = causeway();
    let mut options = MemberOptions::new(0.4, 2.0);
    options.costs = map.costs([("road", 0.5), ("bog", 4.0)]).unwrap();
    for (count, ways, most_seconds) in [(1, 1, 20.0), (24, 1, 36.0), (12, 2, 36.0)] {
        let mut crowd = Crowd::new();
        for (index, [from, to]) in
            (0..count).flat_map(|it| [(it, [3.0, 35.0]), (it, [35.0, 3.0])].into_iter().take(ways))
        {
            let place = Point::new(f64::from(index % 3), 4.0 + f64::from(index / 3));
            let goal = Point::new(to, 0.0) + if ways == 1 { Point::new(1.0, 6.0) } else { place };
            crowd.add(&map, Point::new(from, 0.0) + place, &options, goal).unwrap();
        }
        let mut copy = Crowd::from_bytes(&crowd.to_bytes()).unwrap();
        let (seconds, astray) = run(&mut crowd, &map);
        println!("{count} × {ways}: {seconds} s, {astray} astray");
        assert!((16.0..most_seconds).contains(&seconds) && astray < 0.03);
        assert_eq!(run(&mut copy, &map), (seconds, astray));
    }
}

#[test]
fn members_leave_and_skirt_a_fire_that_they_may_not_enter() {
    let mut map = NavMap::bake(&field().terrain("fire", Shape::default())).unwrap();
    let (mut crowd, mut options) = (Crowd::new(), MemberOptions::new(0.4, 4.0));
    options.costs = map.costs([("fire", Costs::NEVER)]).unwrap();
    for row in 0..10 {
        let y = 15.0 + f64::from(row);
        crowd.add(&map, [2.0, y], &options, [38.0, y]).unwrap();
    }
    for step in 0..900 {
        if step % 30 == 0 && step <= 150 {
            let reach = 1.0 + f64::from(step / 30);
            map.paint(
                "fire",
                Shape::rectangle([18.0 - reach, 20.0 - reach], [18.0 + reach, 20.0 + reach]),
            )
            .unwrap();
        }
        crowd.step(&map, STEP).unwrap();
        assert!(crowd.members().all(|member| map.kind_at(member.position()) == "ground"));
    }
    assert!(crowd.members().all(|member| member.state() == MemberState::Arrived));
}

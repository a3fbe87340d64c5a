use fastrand::Rng;
use navcircle::RouteChange::{CutOff, Kept, Reopened, Rerouted, Shortened};
use navcircle::{
    Agent, Circle, Door, Jump, Level, NavMap, NoPath, Path, Point, Replanned, Shape, Walker,
};

use crate::on_baked_maps::{random_level, walls};
use crate::plane::{distance_to_line, random_point};

const GOAL: Point = Point::new(18.0, 5.0);
const RADIUS: f64 = 0.5;

fn hall() -> Level {
    Level::new().floor(Shape::rectangle([0.0, 0.0], [20.0, 10.0]))
}

fn setting_out(level: &Level) -> (NavMap, Walker) {
    let map = NavMap::bake(level).unwrap();
    let mut walker = Walker::new(map.path([2.0, 5.0], GOAL, RADIUS).unwrap(), 1.0).unwrap();
    assert_eq!(walker.replan(&map, GOAL, RADIUS), Replanned::default());
    (map, walker)
}

#[test]
fn it_goes_round_an_obstacle_ahead_and_straight_again_when_that_is_gone() {
    let (mut map, mut walker) = setting_out(&hall());
    let here = walker.advance(2.0);
    let tower = map.add_obstacle(Shape::rectangle([9.0, 2.0], [11.0, 7.0])).unwrap();
    assert_eq!(walker.replan(&map, GOAL, RADIUS).route, Rerouted);
    assert_eq!(walker.path(), &map.path(here, GOAL, RADIUS).unwrap());
    let here = walker.advance(2.0);
    map.remove_obstacle(tower).unwrap();
    assert_eq!(walker.replan(&map, GOAL, RADIUS).route, Shortened);
    assert_eq!(walker.path(), &Path::through([here, GOAL]).unwrap());
}

#[test]
fn an_obstacle_behind_it_changes_nothing() {
    let (mut map, mut walker) = setting_out(&hall());
    walker.advance(8.0);
    map.add_obstacle(Shape::rectangle([4.0, 0.0], [5.0, 10.0])).unwrap();
    assert_eq!(walker.replan(&map, GOAL, RADIUS), Replanned::default());
    assert_eq!(walker.walked(), 8.0);
}

#[test]
fn it_keeps_either_of_two_equal_routes() {
    for (low, high) in [(0.0, 3.0), (7.0, 10.0)] {
        let (mut map, mut walker) =
            setting_out(&hall().obstacle(Shape::rectangle([9.0, 3.0], [11.0, 7.0])));
        let plug = map.add_obstacle(Shape::rectangle([9.0, low], [11.0, high])).unwrap();
        walker.replan(&map, GOAL, RADIUS);
        let route = walker.path().clone();
        map.remove_obstacle(plug).unwrap();
        assert_eq!(walker.replan(&map, GOAL, RADIUS).route, Kept);
        assert_eq!(walker.path(), &route);
    }
}

#[test]
fn it_steps_out_of_an_obstacle_that_lands_on_it() {
    let (mut map, mut walker) = setting_out(&hall());
    walker.advance(8.0);
    map.add_obstacle(Shape::rectangle([6.0, 1.0], [14.0, 6.0])).unwrap();
    let replanned = walker.replan(&map, GOAL, RADIUS);
    assert_eq!((replanned.route, replanned.pushed_out), (Rerouted, true));
    assert!(walker.position().distance(Point::new(10.0, 6.5)) < 1e-4);
    assert_eq!(walker.advance(100.0), GOAL);
}

#[test]
fn it_is_not_pushed_through_a_wall() {
    let (mut map, mut walker) = setting_out(&hall().wall([[0.0, 6.0], [20.0, 6.0]]));
    walker.advance(8.0);
    map.add_obstacle(Shape::rectangle([7.0, 1.0], [13.0, 6.0])).unwrap();
    assert!(map.nearest_point(walker.position(), RADIUS).unwrap().y > 6.0);
    assert!(walker.replan(&map, GOAL, RADIUS).pushed_out);
    assert_eq!(walker.position().y, 5.0);
    assert_eq!(walker.advance(100.0), GOAL);
}

#[test]
fn it_waits_by_a_goal_that_is_covered_or_cut_off_until_that_is_free() {
    for (obstacle, why, wait_at) in [
        (Shape::rectangle([17.0, 0.0], [20.0, 10.0]), NoPath::GoalBlocked, 16.5),
        (Shape::rectangle([12.0, 0.0], [13.0, 10.0]), NoPath::Unreachable, 11.5),
    ] {
        let (mut map, mut walker) = setting_out(&hall());
        let obstacle = map.add_obstacle(obstacle).unwrap();
        assert_eq!(walker.replan(&map, GOAL, RADIUS).route, CutOff(why));
        assert!(walker.advance(100.0).distance(Point::new(wait_at, 5.0)) < 1e-4);
        map.add_obstacle(Circle::new([3.0, 8.0], 1.0)).unwrap();
        assert_eq!(walker.replan(&map, GOAL, RADIUS), Replanned::default());
        assert!(walker.path().is_partial());
        map.remove_obstacle(obstacle).unwrap();
        assert_eq!(walker.replan(&map, GOAL, RADIUS).route, Reopened);
        assert_eq!(walker.advance(100.0), GOAL);
    }
}

#[test]
fn it_notices_a_new_goal_and_a_new_key() {
    let mut door = Door::new(Shape::rectangle([9.0, 2.0], [10.0, 10.0]));
    door.keys = 1;
    let (map, mut walker) = setting_out(&hall().door(door));
    assert_eq!(walker.replan(&map, GOAL, Agent::new(RADIUS).with_keys(1)).route, Shortened);
    assert_eq!(walker.replan(&map, GOAL, RADIUS).route, Rerouted);
    assert_eq!(walker.replan(&map, [2.0, 9.0], RADIUS).route, Rerouted);
    assert_eq!(walker.remaining(), 4.0);
}

#[test]
fn what_it_paid_toward_a_jump_still_counts() {
    let level = hall().wall([[8.0, 0.0], [8.0, 10.0]]).jump(Jump::new([6.0, 5.0], [10.0, 5.0]));
    let (mut map, mut walker) = setting_out(&level);
    walker.advance(7.0);
    map.add_obstacle(Circle::new([14.0, 5.0], 1.0)).unwrap();
    assert_eq!(walker.replan(&map, GOAL, RADIUS).route, Rerouted);
    assert_eq!(walker.advance(1.0), Point::new(10.0, 5.0));
}

#[test]
fn it_gives_up_a_jump_that_it_may_no_longer_take() {
    let level = hall().wall([[8.0, 0.0], [8.0, 8.0]]).jump(Jump::new([6.0, 5.0], [10.0, 5.0]));
    let (map, mut walker) = setting_out(&level);
    assert_eq!(walker.replan(&map, GOAL, Agent::new(RADIUS).without_jumps()).route, Rerouted);
}

#[test]
fn with_a_goal_or_a_size_that_makes_no_sense_it_stops_and_says_so_once() {
    for (goal, radius, why) in [
        (Point::new(f64::NAN, 0.0), RADIUS, NoPath::InvalidPoint),
        (GOAL, f64::NAN, NoPath::InvalidRadius),
        (GOAL, 50.0, NoPath::StartBlocked),
    ] {
        let (map, mut walker) = setting_out(&hall());
        assert_eq!(walker.replan(&map, goal, radius).route, CutOff(why));
        assert_eq!(walker.replan(&map, goal, radius).route, Kept);
        assert_eq!(walker.advance(1.0), Point::new(2.0, 5.0));
        assert_eq!(walker.replan(&map, GOAL, RADIUS).route, Reopened);
    }
}

#[test]
fn among_random_changes_it_keeps_off_the_walls_and_on_a_shortest_way() {
    for seed in 0..150 {
        let mut rng = Rng::with_seed(seed);
        let mut map = NavMap::bake(&random_level(&mut rng)).unwrap();
        let (radius, goal) = (0.1 + rng.f64(), random_point(&mut rng, 30.0));
        let start = map.nearest_point(random_point(&mut rng, 30.0), radius).unwrap();
        let mut walker = Walker::new(map.path_toward(start, goal, radius).unwrap(), 1.0).unwrap();
        let mut added = Vec::new();
        for _ in 0..12 {
            // Off the floor, a change alters the revision and nothing else.
            let idle = map.add_obstacle(Shape::rectangle([-3.0, -3.0], [-2.0, -2.0])).unwrap();
            assert_eq!(walker.replan(&map, goal, radius), Replanned::default(), "seed {seed}");
            map.remove_obstacle(idle).unwrap();
            if added.is_empty() || rng.u8(..3) > 0 {
                let near = walker.path().position_at(walker.walked() + rng.f64() * 8.0);
                let corner = near - random_point(&mut rng, 2.0);
                added.push(
                    map.add_obstacle(Shape::rectangle(corner, corner + Point::new(2.0, 2.0)))
                        .unwrap(),
                );
            } else {
                map.remove_obstacle(added.swap_remove(rng.usize(..added.len()))).unwrap();
            }
            walker.replan(&map, goal, radius);
            match map.path(walker.position(), goal, radius) {
                Ok(best) => {
                    assert!((walker.remaining() - best.length()).abs() < 1e-3, "seed {seed}")
                }
                Err(_) => assert!(walker.path().is_partial(), "seed {seed}"),
            }
            let walls = walls(&map);
            for _ in 0..20 {
                let at = walker.advance(rng.f64() * 0.3);
                let is_clear = |&[a, b]: &[Point; 2]| distance_to_line(at, a, b) > radius - 1e-4;
                assert!(walls.iter().all(is_clear), "seed {seed}");
            }
        }
    }
}

#[test]
fn a_point_does_not_slip_between_a_corner_and_a_tower_that_touches_it() {
    let level = Level::new().floor(Shape::rectangle([0.0, 0.0], [20.0, 10.0]));
    let mut map =
        NavMap::bake(&level.obstacle(Shape::rectangle([10.0, 5.0], [12.0, 9.0]))).unwrap();
    let goal = [12.0, 4.0];
    let mut walker = Walker::new(map.path([9.0, 7.0], goal, 0.0).unwrap(), 1.0).unwrap();
    assert_eq!(walker.replan(&map, goal, 0.0).route, Kept);
    map.add_obstacle(Shape::rectangle([8.0, 3.0], [10.0, 5.0])).unwrap();
    assert_eq!(walker.replan(&map, goal, 0.0).route, Rerouted);
}

#[test]
fn a_crate_on_a_jump_does_not_push_it_to_the_jumps_other_end() {
    let mut ladder = navcircle::Jump::new([8.0, 5.0], [12.0, 5.0]);
    ladder.cost = 0.1;
    let level = Level::new().floor(Shape::rectangle([0.0, 0.0], [20.0, 10.0]));
    let mut map = NavMap::bake(&level.wall([[10.0, 0.0], [10.0, 10.0]]).jump(ladder)).unwrap();
    let goal = [18.0, 5.0];
    let mut walker = Walker::new(map.path([2.0, 5.0], goal, 0.2).unwrap(), 1.0).unwrap();
    walker.advance(5.5);
    map.add_obstacle(Shape::rectangle([5.0, 4.0], [9.0, 6.0])).unwrap();
    assert!(walker.replan(&map, goal, 0.2).pushed_out);
    assert!(walker.position().x < 10.0, "{}", walker.position());
}

//! Vehicles' paths, judged from the positions of a vehicle that drives them.

use std::f64::consts::{FRAC_PI_2, TAU};

use fastrand::Rng;
use navcircle::{Driver, Level, NavMap, NoPath, Path, Point, Pose, Shape, Vehicle, Walker};

use crate::plane::{distance_between_lines, distance_to_line, random_direction, random_point};

const EAST: Point = Point::new(1.0, 0.0);
const NORTH: Point = Point::new(0.0, 1.0);

fn rooms(rectangles: &[[f64; 4]]) -> NavMap {
    let floor =
        |level: Level, &[a, b, c, d]: &[f64; 4]| level.floor(Shape::rectangle([a, b], [c, d]));
    NavMap::bake(&rectangles.iter().fold(Level::new(), floor)).unwrap()
}

fn cluttered(rng: &mut Rng) -> NavMap {
    let mut level = Level::new().floor(Shape::rectangle([-40.0, -40.0], [40.0, 40.0]));
    for index in 0..18 {
        let (center, along) = (random_point(rng, 40.0), random_direction(rng));
        let (along, across) =
            (along * (2.0 + 9.0 * rng.f64()), along.perp() * (0.3 + 3.0 * rng.f64()));
        level = match index % 3 {
            0 => level.wall([center - along, center + along]),
            _ => level.obstacle([center - along, center + across, center + along, center - across]),
        };
    }
    NavMap::bake(&level).unwrap()
}

#[derive(Clone, Copy, Debug)]
struct Make {
    radius: f64,
    turning: f64,
    reverse: Option<f64>,
    links: &'static [f64],
}

const BUGGY: Make = Make { radius: 0.5, turning: 2.0, reverse: None, links: &[] };
const CAR: Make = Make { radius: 0.9, turning: 4.0, reverse: Some(1.5), links: &[2.7] };
const LORRY: Make = Make { radius: 1.25, turning: 6.0, reverse: Some(1.5), links: &[3.5, 8.0] };
const TUG: Make = Make { radius: 0.5, turning: 2.5, reverse: Some(2.0), links: &[0.0, 2.0, 2.0] };

impl Make {
    fn vehicle(self) -> Vehicle {
        let vehicle = Vehicle::new(self.radius, self.turning).unwrap();
        let vehicle = vehicle.with_links(self.links.iter().copied()).unwrap();
        self.reverse.map_or(vehicle.clone(), |cost| vehicle.with_reverse(cost).unwrap())
    }

    /// Drives there under the rules of the road, and returns the driver.
    fn drive(self, map: &NavMap, from: Pose, to: Pose) -> Result<Driver, NoPath> {
        let mut driver =
            Driver::new(self.vehicle(), from.position, from.heading.unwrap(), 1.0).unwrap();
        driver.replan(map, to)?;
        assert_eq!(
            Ok(driver.walker().path()),
            map.vehicle_path(from, to, &self.vehicle()).as_ref()
        );
        self.watch(map, &mut driver, f64::MAX);
        assert_eq!(driver.walker().position(), to.position);
        assert!(to.heading.is_none_or(|heading| driver.heading().distance(heading) < 1e-6));
        Ok(driver)
    }

    fn watch(self, map: &NavMap, driver: &mut Driver, distance: f64) {
        const STEP: f64 = 0.05;
        let rings = map.outline();
        let walls = || {
            rings
                .iter()
                .flat_map(|ring| (0..ring.len()).map(|at| [ring[at], ring[(at + 1) % ring.len()]]))
        };
        while !driver.walker().has_arrived() && driver.walker().walked() < distance {
            let (before, faced) = (driver.joints().to_vec(), driver.heading());
            driver.advance(STEP);
            let (joints, axle) = (driver.joints(), usize::from(!self.links.is_empty()));
            assert!(faced.distance(driver.heading()) <= STEP / self.turning + 1e-6, "too tight");
            assert!(driver.heading().distance(driver.walker().heading()) < 1e-4);
            for index in axle..joints.len() {
                let moved = joints[index] - before[index];
                let facing =
                    if index == axle { faced } else { (joints[index - 1] - joints[index]).unit() };
                assert!(moved.length() <= 1.01 * STEP, "axle {index} jolts");
                assert!(moved.cross(facing).abs() <= 0.05 * STEP, "axle {index} slides");
                assert!(self.reverse.is_some() || moved.dot(faced) >= 0.0 || index > axle);
            }
            for link in joints.iter().zip(&joints[axle..]).map(|(&front, &back)| [front, back]) {
                let is_near = |wall: &[Point; 2]| {
                    distance_to_line(link[0].lerp(link[1], 0.5), wall[0], wall[1])
                        < 0.5 * link[0].distance(link[1]) + self.radius
                };
                let gap = walls()
                    .filter(is_near)
                    .map(|wall| distance_between_lines(wall, link))
                    .fold(9.0, f64::min);
                assert!(gap >= self.radius - map.tolerance(), "{link:?} is {gap} from a wall");
            }
        }
    }
}

fn gear_changes(path: &Path) -> usize {
    (1..path.pieces().len()).filter(|&at| path.is_reversed(at) != path.is_reversed(at - 1)).count()
}

#[test]
fn on_open_ground_no_drive_is_shorter() {
    let (map, mut rng) = (rooms(&[[-99.0, -99.0, 99.0, 99.0]]), Rng::with_seed(1));
    for round in 0..6000 {
        let make = Make { reverse: (round % 2 == 0).then_some(1.0), ..BUGGY };
        let from = Pose::new(random_point(&mut rng, 5.0), random_direction(&mut rng));
        let (mut at, mut facing, mut driven) = (from.position, from.heading.unwrap(), 0.0);
        for _ in 0..rng.usize(1..6) {
            let length = [0.3, 2.0, 4.0][rng.usize(..3)] * rng.f64();
            let length = if make.reverse.is_some() && rng.bool() { -length } else { length };
            let (side, center) = [-1.0, 0.0, 1.0]
                .map(|side| (side, at + facing.perp() * (2.0 * side)))[rng.usize(..3)];
            let turn = side * length / 2.0;
            at = if side == 0.0 {
                at + facing * length
            } else {
                center + (at - center).rotated(turn)
            };
            (facing, driven) = (facing.rotated(turn), driven + length.abs());
        }
        let ends = [
            (from, Pose::new(at, facing)),
            (from, at.into()),
            (from.position.into(), Pose::new(at, facing)),
        ];
        for (from, to) in ends {
            let path = map.vehicle_path(from, to, &make.vehicle()).unwrap();
            assert!(path.length() <= driven + 1e-5, "round {round}: {} > {driven}", path.length());
        }
        if round < 200 {
            make.drive(&map, from, Pose::new(at, facing)).unwrap();
        }
    }
}

#[test]
fn a_free_heading_is_the_best_of_all() {
    let (map, mut rng) = (rooms(&[[-99.0, -99.0, 99.0, 99.0]]), Rng::with_seed(2));
    for round in 0..200 {
        let vehicle = Make { reverse: (round % 2 == 0).then_some(1.0), ..BUGGY }.vehicle();
        let (from, to) = (Pose::new(Point::ZERO, EAST), random_point(&mut rng, 6.0));
        let length = |to: Pose| map.vehicle_path(from, to, &vehicle).unwrap().length();
        let fixed = (0..360).map(|degree| {
            length(Pose::new(to, Point::from_angle(f64::from(degree) * TAU / 360.0)))
        });
        assert!(length(to.into()) <= fixed.fold(f64::MAX, f64::min) + 1e-9, "round {round}");
    }
}

#[test]
fn a_dear_reverse_gear_is_used_less() {
    let map = rooms(&[[-99.0, -99.0, 99.0, 99.0]]);
    let (from, to) = (Pose::new([0.0, 0.0], EAST), Pose::new([-6.0, 0.0], EAST));
    let path = |cost| {
        map.vehicle_path(from, to, &Make { reverse: Some(cost), ..BUGGY }.vehicle()).unwrap()
    };
    assert!(path(2.0).length() == 6.0 && path(2.0).is_reversed(0));
    assert_eq!(Walker::new(path(2.0), 1.0).unwrap().heading(), EAST);
    assert!((path(4.0).length() - 6.0 - 2.0 * TAU).abs() < 1e-9 && !path(4.0).is_reversed(0));
}

#[test]
fn among_walls_it_is_never_longer_than_the_large_disc() {
    let mut compared = 0;
    for seed in 0..30 {
        let mut rng = Rng::with_seed(seed);
        let map = cluttered(&mut rng);
        for _ in 0..10 {
            let [from, to] =
                [(); 2].map(|()| map.nearest_point(random_point(&mut rng, 40.0), 2.0).unwrap());
            let Ok(disc) = map.path(from, to, 2.0) else { continue };
            let path = map.vehicle_path(from, to, &BUGGY.vehicle()).unwrap();
            assert!(path.length() <= disc.length() + 1e-9);
            let mut walker = Walker::new(path, 1.0).unwrap();
            while !walker.has_arrived() {
                let before = walker.heading();
                assert!(map.clearance(walker.advance(0.1)) >= 0.5 - map.tolerance());
                assert!(before.distance(walker.heading()) <= 0.1 / 2.0 + 1e-3);
            }
            compared += 1;
        }
    }
    assert!(compared > 100);
}

#[test]
fn whatever_it_finds_among_walls_can_be_driven() {
    // A disc's way proves nothing for a lorry, whose turns may fit nowhere along it.
    for (make, most_failures) in [(BUGGY, 0), (CAR, 0), (LORRY, 2), (TUG, 0)] {
        let mut outcomes = Vec::new();
        for seed in 0..20 {
            let mut rng = Rng::with_seed(seed);
            let map = cluttered(&mut rng);
            let mut pose = || loop {
                let pose = Pose::new(random_point(&mut rng, 40.0), random_direction(&mut rng));
                let (along, length) = (pose.heading.unwrap(), make.links.iter().sum::<f64>());
                let ends =
                    [make.turning, -length - make.turning].map(|end| pose.position + along * end);
                if map.sweep(ends[0], ends[1], 2.0 * make.radius).is_none() {
                    return pose;
                }
            };
            let (from, to) = (pose(), pose());
            let to = if seed % 2 == 0 { to } else { to.position.into() };
            if map.connects(from.position, to.position, 2.0 * make.radius) {
                outcomes.push((seed, make.drive(&map, from, to).err()));
            }
        }
        let failures: Vec<_> = outcomes.iter().filter(|(_, why)| why.is_some()).collect();
        assert!(failures.len() <= most_failures && outcomes.len() > 15, "{make:?}: {failures:?}");
    }
}

#[test]
fn it_turns_round_in_a_street() {
    for (width, most) in [(9.0, 2), (7.0, 4), (6.0, 8)] {
        let street = rooms(&[[-60.0, 0.0, 60.0, width]]);
        let from = Pose::new([0.0, 1.5], EAST);
        for to in [Pose::new([0.0, width - 1.5], -EAST), Pose::new([-50.0, width - 1.5], -EAST)] {
            let driver = CAR.drive(&street, from, to).unwrap();
            let changes = gear_changes(driver.walker().path());
            assert!((1..=most).contains(&changes), "{changes} changes of gear in {width}");
        }
    }
}

#[test]
fn it_backs_into_a_bay_and_parks_at_a_curb() {
    let lot = rooms(&[[-30.0, 0.0, 30.0, 6.5], [0.0, -5.0, 2.5, 0.0], [10.0, 6.5, 16.5, 8.7]]);
    for to in [
        Pose::new([1.25, -3.9], NORTH),
        Pose::new([1.25, -1.2], -NORTH),
        Pose::new([11.5, 7.6], EAST),
    ] {
        for from in [
            Pose::new([-20.0, 2.0], EAST),
            Pose::new([25.0, 4.0], -EAST),
            Pose::new([-4.0, 2.0], EAST),
        ] {
            let driver = CAR.drive(&lot, from, to).unwrap();
            let path = driver.walker().path();
            assert!(
                gear_changes(path) <= 3
                    && path.length() < from.position.distance(to.position) + 14.0
            );
            assert!(to.heading != Some(NORTH) || path.is_reversed(path.pieces().len() - 1));
            CAR.drive(&lot, to, from).unwrap();
        }
    }
}

#[test]
fn a_lorry_backs_into_a_yard() {
    for (road, gate) in [(20.0, 6.0), (14.0, 7.0), (16.0, 4.5), (10.0, 9.0)] {
        let map = rooms(&[[-50.0, 0.0, 50.0, road], [-gate / 2.0, -22.0, gate / 2.0, 0.0]]);
        let (from, to) = (Pose::new([-35.0, 4.0], EAST), Pose::new([0.0, -11.0], NORTH));
        let driver = LORRY.drive(&map, from, to).unwrap();
        assert!(
            gear_changes(driver.walker().path()) <= 3 && driver.walker().path().length() < 105.0
        );
        assert!(driver.joints()[2].y < -18.5);
    }
}

#[test]
fn a_driver_plans_again_from_how_its_trailers_stand() {
    let mut map = rooms(&[[-60.0, -60.0, 60.0, 60.0]]);
    let mut driver = Driver::new(LORRY.vehicle(), [0.0, 0.0], EAST, 1.0).unwrap();
    let goal = Pose::new([0.0, 50.0], NORTH);
    driver.replan(&map, goal).unwrap();
    LORRY.watch(&map, &mut driver, 8.0);
    let (path, joints) = (driver.walker().path().clone(), driver.joints().to_vec());
    map.add_obstacle(Shape::rectangle([40.0, 40.0], [45.0, 45.0])).unwrap();
    driver.replan(&map, goal).unwrap();
    assert_eq!(driver.walker().path(), &path);

    let lid = map.add_obstacle(Shape::rectangle([-2.0, 48.0], [2.0, 52.0])).unwrap();
    assert_eq!(driver.replan(&map, goal), Err(NoPath::GoalBlocked));
    driver.advance(1.0);
    assert_eq!(driver.joints(), joints);

    map.remove_obstacle(lid).unwrap();
    map.add_obstacle(Shape::rectangle([-5.0, 25.0], [8.0, 28.0])).unwrap();
    driver.replan(&map, goal).unwrap();
    LORRY.watch(&map, &mut driver, f64::MAX);
    assert_eq!(driver.joints()[1], goal.position);
}

#[test]
fn a_tiny_turning_radius_does_not_make_trailers_slow() {
    let vehicle = Vehicle::new(0.5, 1e-8).unwrap().with_links([0.0, 2.0]).unwrap();
    let map = rooms(&[[-99.0, -99.0, 99.0, 99.0]]);
    let path = map.vehicle_path(Pose::new([0.0, 0.0], EAST), [40.0, 30.0], &vehicle).unwrap();
    assert!((path.length() - 50.0).abs() < 1e-6);
}

#[test]
fn what_cannot_be_done_is_refused_with_the_reason() {
    let map =
        rooms(&[[0.0, 0.0, 200.0, 200.0], [200.0, 0.0, 230.0, 2.0], [228.0, 0.0, 230.0, 30.0]]);
    let (car, start) = (CAR.vehicle(), Pose::new([50.0, 50.0], EAST));
    let refusal = |from: Pose, to: Pose| map.vehicle_path(from, to, &car).unwrap_err();
    assert_eq!(refusal(start, [229.0, 20.0].into()), NoPath::SearchLimit);
    assert_eq!(refusal(start, Pose::new([50.0, 199.0], NORTH)), NoPath::GoalBlocked);
    assert_eq!(refusal(start, [-50.0, 0.0].into()), NoPath::GoalBlocked);
    assert_eq!(refusal(Pose::new([50.0, 199.0], NORTH), start), NoPath::StartBlocked);
    assert_eq!(refusal(start, Pose::new([9.0, 9.0], Point::ZERO)), NoPath::InvalidHeading);
    assert_eq!(refusal(start, [f64::NAN, 0.0].into()), NoPath::InvalidPoint);
    assert!(NoPath::SearchLimit.to_string().contains("30000 poses"));

    let errors = [
        (Vehicle::new(0.5, 0.0), "turning radius"),
        (Vehicle::new(-1.0, 1.0), "radius -1"),
        (car.clone().with_reverse(0.5), "reverse cost"),
        (car.clone().with_links([1.0, 0.0]), "link 1"),
        (car.clone().with_links(std::iter::repeat(1.0)), "trailers"),
        (car.clone().with_hinge_limit(f64::NAN), "hinge limit"),
    ];
    for (made, cause) in errors {
        assert!(made.unwrap_err().to_string().contains(cause), "{cause}");
    }
    assert!(car.with_hinge_limit(FRAC_PI_2).is_ok());
}

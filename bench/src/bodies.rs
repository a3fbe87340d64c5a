//! Vehicles' queries beside a disc's, and a crowd of long bodies beside one of discs.

use navcircle::{
    Crowd, Level, MemberOptions, MemberState, NavMap, NoPath, Point, Pose, Shape, Vehicle,
};

use crate::crowd::{FRAME, RADIUS, SPEED};
use crate::levels::anywhere;
use crate::report::Goal::AtMost;
use crate::report::{Figure, time};
use crate::timing::{best_in_turns, timed};
use crate::{Bench, Outcome};

const EAST: Point = Point::new(1.0, 0.0);

pub fn run(bench: &mut Bench) -> Outcome {
    let mut rows = Vec::new();
    across_levels(bench, &mut rows)?;
    parking(bench, &mut rows)?;
    crowds(bench, &mut rows)?;
    bench.report.table("bodies", &["Case", "Discs", "Vehicles or bodies"], &rows);
    Ok(())
}

/// The mean time of `query` over the cases.
fn each<T, R>(cases: &[T], query: impl Fn(&T) -> R) -> f64 {
    timed(|| cases.iter().for_each(|case| drop(std::hint::black_box(query(case))))).1
        / cases.len() as f64
}

fn across_levels(bench: &mut Bench, rows: &mut Vec<Vec<String>>) -> Outcome {
    const TURNING_RADIUS: f64 = 1.5;
    let (vehicle, mut figures) =
        (Vehicle::new(0.4, TURNING_RADIUS)?.with_reverse(2.0)?, Vec::new());
    for scene in bench.scenes()? {
        let map = NavMap::bake(&scene.level)?;
        let queries = scene.open_queries(&map, TURNING_RADIUS);
        if queries.len() < 20 {
            continue;
        }
        let [disc, driven] = best_in_turns(
            3,
            [&mut || each(&queries, |&[from, to]| map.path(from, to, TURNING_RADIUS)), &mut || {
                each(&queries, |&[from, to]| map.vehicle_path(from, to, &vehicle))
            }],
        );
        rows.push(vec![format!("A path on {}", scene.source.name), time(disc), time(driven)]);
        figures.push(Figure::time_ratio(driven, disc).on(scene.source.name));
    }
    bench.report.target_for_each(
        "A vehicle's query over the large disc's",
        AtMost(5.0, "×"),
        figures,
    );
    Ok(())
}

/// Four aisles between rows of cars, with every third bay free, and the pose in each free bay.
fn car_park() -> Outcome<(NavMap, Vec<Pose>)> {
    let mut level = Level::new().floor(Shape::rectangle([-9.0, -9.0], [69.0, 77.0]));
    let mut bays = Vec::new();
    for (row, bay) in (0..8).flat_map(|row| (0..24).map(move |bay| (row, bay))) {
        let out = Point::new(0.0, if row % 2 == 0 { -1.0 } else { 1.0 });
        let back = Point::new(1.25 + 2.5 * f64::from(bay), 6.0 + 18.5 * f64::from(row / 2));
        if (bay + row) % 3 == 1 {
            bays.push(Pose::new(back + out * 1.2, out));
        } else {
            level = level
                .obstacle(Shape::rectangle(back - EAST * 0.95, back + EAST * 0.95 + out * 4.7));
        }
        level = level.wall([back - EAST * 1.25, back + EAST * 1.25]);
    }
    Ok((NavMap::bake(&level)?, bays))
}

fn parking(bench: &mut Bench, rows: &mut Vec<Vec<String>>) -> Outcome {
    let (map, bays) = car_park()?;
    let (car, gate) = (
        Vehicle::new(0.9, 4.0)?.with_links([2.7])?.with_reverse(1.5)?,
        Pose::new([-5.0, -4.5], EAST),
    );
    for &bay in &bays {
        map.vehicle_path(gate, bay, &car)?;
    }
    let [disc, driven] = best_in_turns(
        3,
        [&mut || each(&bays, |bay| map.path(gate.position, bay.position, 0.9)), &mut || {
            each(&bays, |&bay| map.vehicle_path(gate, bay, &car))
        }],
    );
    rows.push(vec!["Backing into a bay".to_owned(), time(disc), time(driven)]);
    bench.report.target(
        "Parking over a disc's query",
        AtMost(100.0, "×"),
        Figure::time_ratio(driven, disc),
    );

    // A disc gets round the bend of this alley, and the car does not.
    let alley =
        [([0.0, 0.0], [200.0, 200.0]), ([200.0, 0.0], [230.0, 2.0]), ([228.0, 0.0], [230.0, 30.0])];
    let map = NavMap::bake(
        &alley.into_iter().fold(Level::new(), |level, (a, b)| level.floor(Shape::rectangle(a, b))),
    )?;
    let (found, seconds) =
        timed(|| map.vehicle_path(Pose::new([50.0, 50.0], EAST), [229.0, 20.0], &car));
    if found != Err(NoPath::SearchLimit) {
        return Err("the search for a pose that cannot be reached did not end at its limit".into());
    }
    rows.push(vec!["A search that ends at its limit".to_owned(), String::new(), time(seconds)]);
    Ok(())
}

/// Members who are sent somewhere else on a square with pillars whenever they arrive.
struct Square {
    map: NavMap,
    crowd: Crowd,
    rng: fastrand::Rng,
}

impl Square {
    /// The discs cover a fifth of it, as in the crowd's own section.
    const SIDE: f64 = 126.0;

    fn new(count: usize, links: &[f64]) -> Outcome<Self> {
        let places = || (0..6).map(|at| f64::from(at) * 21.0 + 10.5);
        let pillars = places().flat_map(|x| {
            places().map(move |y| Shape::rectangle([x - 1.0, y - 1.0], [x + 1.0, y + 1.0]))
        });
        let floor = Level::new().floor(Shape::rectangle([0.0, 0.0], [Self::SIDE; 2]));
        let map = NavMap::bake(&pillars.fold(floor, Level::obstacle))?;
        let mut square = Self { map, crowd: Crowd::new(), rng: fastrand::Rng::with_seed(1) };
        let mut options = MemberOptions::new(RADIUS, SPEED);
        options.links = links.to_vec();
        for _ in 0..count {
            let [from, to] = [(); 2].map(|()| anywhere(square.map.bounds(), &mut square.rng));
            square.crowd.add(&square.map, from, &options, to)?;
        }
        square.play(180);
        Ok(square)
    }

    /// The time of so many steps.
    fn play(&mut self, steps: usize) -> f64 {
        let done = self
            .crowd
            .members()
            .filter(|it| matches!(it.state(), MemberState::Arrived | MemberState::NoPath(_)));
        for id in done.map(|member| member.id()).collect::<Vec<_>>() {
            self.crowd
                .set_goal(id, anywhere(self.map.bounds(), &mut self.rng))
                .expect("it is a member");
        }
        timed(|| {
            (0..steps).for_each(|_| {
                self.crowd.step(&self.map, FRAME).expect("a frame is within the limits")
            })
        })
        .1
    }
}

fn crowds(bench: &mut Bench, rows: &mut Vec<Vec<String>>) -> Outcome {
    const SECONDS: usize = 60;
    let mut squares = [Square::new(4000, &[])?, Square::new(200, &[1.0; 10])?];
    let mut totals = [0.0; 2];
    // Every step counts, since those in which bodies search are the dear ones.
    for _ in 0..SECONDS {
        totals.iter_mut().zip(&mut squares).for_each(|(total, square)| *total += square.play(60));
    }
    let [discs, bodies] = totals.map(|total| total / (60 * SECONDS) as f64);
    rows.push(vec![
        "A step of 4,000 discs, or 200 bodies of ten links".to_owned(),
        time(discs),
        time(bodies),
    ]);
    bench.report.target(
        "A step of 200 long bodies over one of 4,000 discs",
        AtMost(1.0, "×"),
        Figure::time_ratio(bodies, discs),
    );
    Ok(())
}

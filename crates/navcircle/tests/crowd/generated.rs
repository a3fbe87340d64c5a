//! Generated games of mixed orders, sizes and edits, which all have to finish.
//!
//! `NAVCIRCLE_SEEDS=1000 cargo test -p navcircle --test crowd generated` plays a thousand.

use fastrand::Rng;
use navcircle::{Formation, Goal, MemberId, MemberOptions, Order, Point, Shape, Target};

use crate::game::Game;
use crate::stage::cluttered;

/// The seconds in which a game has to finish after its last order or edit. Alone, a member takes
/// up to about 25.
const DEADLINE: u32 = 120;

/// What a squad was last told, in the judge's terms.
#[derive(Debug)]
enum Duty {
    /// Each has a point of its own.
    Own(Vec<Point>),
    /// All are to stand within this walk of a point.
    Gather(Point, f64),
    /// Their rims are to be this near to a point, or else they wait behind those whose are.
    Attack(Point, f64),
}

struct Play {
    game: Game,
    random: Rng,
    squads: Vec<(Vec<MemberId>, Duty)>,
}

impl Play {
    /// A point with this much room from walls and members.
    fn free_point(&mut self, room: f64) -> Point {
        let (Game { map, crowd }, random) = (&self.game, &mut self.random);
        let is_free = |&point: &Point| {
            map.clearance(point) > room
                && crowd.members().all(|it| it.position().distance(point) > room + it.radius())
        };
        let mut points = std::iter::repeat_with(|| Point::new(random.f64(), random.f64()) * 40.0);
        points.find(is_free).unwrap()
    }

    fn raise_squad(&mut self) {
        let (count, middle) = (self.random.usize(1..=16), self.free_point(2.0));
        let sizes = self.random.choice([[0.5; 3], [0.3, 0.3, 0.5], [0.3, 0.5, 0.8]]).unwrap();
        let mut ids = Vec::new();
        for number in 0..count {
            let mut options = MemberOptions::new(sizes[number % 3], 2.5 + self.random.f64());
            options.turn_rate = (self.random.u8(..8) == 0).then_some(6.0);
            let tries = (0..40).map(|_| self.free_point(options.radius));
            let at = tries.min_by_key(|at| at.distance(middle).to_bits()).unwrap();
            ids.push(self.game.add(at, &options, Goal::Stay));
        }
        let duty = self.command(&ids);
        self.squads.push((ids, duty));
    }

    fn command(&mut self, ids: &[MemberId]) -> Duty {
        let (point, count) = (self.free_point(2.5), ids.len() as f64);
        let pitch = 2.5 * ids.iter().map(|&id| self.game[id].radius()).fold(0.0, f64::max);
        let gathering = pitch * (2.0 + 1.5 * count.sqrt());
        let (distance, needs_sight) =
            (self.random.choice([0.2, 1.0, 5.0]).unwrap(), self.random.bool());
        let (order, duty) = match self.random.u8(..7) {
            0 => {
                let points: Vec<Point> = ids.iter().map(|_| self.free_point(1.5)).collect();
                ids.iter()
                    .zip(&points)
                    .for_each(|(&id, point)| self.game.crowd.set_goal(id, point).unwrap());
                return Duty::Own(points);
            }
            1 => {
                ids.iter().for_each(|&id| self.game.crowd.set_goal(id, point).unwrap());
                return Duty::Gather(point, gathering);
            }
            2 => (Order::new(point), Duty::Gather(point, gathering)),
            3 => (Order::in_formation(point, Formation::Box), Duty::Gather(point, 1.5 * gathering)),
            4 => (
                Order::in_formation(point, Formation::Line),
                Duty::Gather(point, gathering + 2.0 * pitch * count),
            ),
            5 => {
                let target =
                    Target::Member(self.game.add(point, &MemberOptions::new(0.7, 1.0), Goal::Hold));
                (
                    Order::new(Goal::InRange { target, distance, needs_sight }),
                    Duty::Attack(point, distance + 0.7),
                )
            }
            _ => {
                let target = Target::Point(point);
                (
                    Order::new(Goal::InRange { target, distance, needs_sight }),
                    Duty::Attack(point, distance),
                )
            }
        };
        self.game.crowd.order(ids, &order).unwrap();
        duty
    }

    /// Plays ten seconds in which buildings come and go, and squads are given other orders.
    fn meddle(&mut self) {
        let mut buildings = Vec::new();
        for _ in 0..10 {
            self.game.run(1.0);
            match self.random.u8(..4) {
                0 => {
                    let corner = Point::new(self.random.f64(), self.random.f64()) * 37.0;
                    let shape = Shape::rectangle(corner, corner + Point::new(3.0, 2.0));
                    let holders = self.game.crowd.members().filter(|it| it.radius() == 0.7);
                    if holders.into_iter().all(|it| it.position().distance(corner) > 7.0) {
                        buildings.push(self.game.map.add_obstacle(shape).unwrap());
                    }
                }
                1 => buildings
                    .pop()
                    .into_iter()
                    .for_each(|id| _ = self.game.map.remove_obstacle(id).unwrap()),
                2 => {
                    let squad = self.random.usize(..self.squads.len());
                    self.squads[squad].1 = self.command(&self.squads[squad].0.clone());
                }
                _ => {}
            }
        }
    }

    /// Why the game is not finished, if it is not.
    fn fault(&self) -> Option<String> {
        let Game { map, crowd } = &self.game;
        for (ids, duty) in &self.squads {
            for (number, member) in ids.iter().map(|&id| &self.game[id]).enumerate() {
                let (at, radius) = (member.position(), member.radius());
                // Where the goal is out of reach, the nearest place counts instead.
                let walk = |goal: Point| map.path_toward(at, goal, radius).unwrap().length();
                let is_crowded = |goal: Point, within: f64| {
                    crowd.members().any(|it| {
                        it.id() != member.id()
                            && it.position().distance(goal) < within + it.radius()
                    })
                };
                let is_done = match *duty {
                    Duty::Own(ref points) => {
                        let end = map.path_toward(at, points[number], radius).unwrap().end();
                        // All who are shut out on one side have the same end, and gather there.
                        let rim = if end == points[number] { 4.0 } else { 8.0 };
                        walk(end) < 0.5 * radius || is_crowded(end, 1.1 * radius) && walk(end) < rim
                    }
                    Duty::Gather(point, reach) => walk(point) < reach,
                    Duty::Attack(point, range) => {
                        let is_shut_out = is_crowded(point, range + 2.0 * radius)
                            || !map.connects(at, point, radius);
                        at.distance(point) < range + 1.25 * radius
                            || is_shut_out && walk(point) < range + 12.0
                    }
                };
                if !is_done || member.velocity().length() > 1e-6 {
                    return Some(format!("{duty:?} {member:?}"));
                }
            }
        }
        None
    }
}

fn finish(seed: u64) -> Result<u32, String> {
    let mut random = Rng::with_seed(seed);
    let mut play = Play { game: Game::on(&cluttered(&mut random)), random, squads: Vec::new() };
    (0..play.random.u8(2..=5)).for_each(|_| play.raise_squad());
    play.meddle();
    let is_finished = |_: &u32| {
        play.game.run(1.0);
        play.fault().is_none()
    };
    let seconds = (1..=DEADLINE).find(is_finished);
    seconds.ok_or_else(|| format!("seed {seed}: {}", play.fault().unwrap()))
}

#[test]
fn all_finish() {
    let number = |name, default| std::env::var(name).map_or(default, |text| text.parse().unwrap());
    let first = number("NAVCIRCLE_FIRST_SEED", 0);
    let outcomes: Vec<_> = (first..first + number("NAVCIRCLE_SEEDS", 40)).map(finish).collect();
    let mut seconds: Vec<u32> = outcomes.iter().flatten().copied().collect();
    seconds.sort_unstable();
    println!(
        "the median took {} s, and the longest {:?}",
        seconds[seconds.len() / 2],
        seconds.last()
    );
    let faults: Vec<String> = outcomes.into_iter().filter_map(Result::err).collect();
    assert!(faults.is_empty(), "{} did not finish:\n{}", faults.len(), faults.join("\n"));
}

//! Playing a scene and holding it to the rules.

use navcircle::{Crowd, Goal, Level, MemberOptions, NavMap, Point, Shape};

use crate::judge::{Walls, worst_overlap};

/// One way to play a scene. Scenes are written for a radius of 0.5 and a speed of 1.
#[derive(Clone, Copy, Debug)]
pub struct Take {
    pub seed: u64,
    pub seconds: f64,
    pub scale: f64,
    pub speed: f64,
    /// The angle by which the whole scene is turned.
    pub turn: f64,
}

impl Take {
    pub const PLAIN: Self =
        Self { seed: 0, seconds: 1.0 / 30.0, scale: 1.0, speed: 1.5, turn: 0.0 };

    /// The longest, the shortest and a usual time step, then as many random takes as
    /// `NAVCIRCLE_SEEDS` says, or two.
    pub fn all() -> impl Iterator<Item = Self> {
        let number =
            |name, default| std::env::var(name).map_or(default, |text| text.parse().unwrap());
        let first = number("NAVCIRCLE_FIRST_SEED", 0);
        (first..first + 3 + number("NAVCIRCLE_SEEDS", 2)).map(|seed| {
            if let Some(rate) = [10.0, 30.0, 120.0].get(seed as usize) {
                return Self { seed, seconds: 1.0 / rate, ..Self::PLAIN };
            }
            let mut random = fastrand::Rng::with_seed(seed);
            let scale = [0.01, 0.4, 1.0, 32.0, 1000.0][random.usize(..5)];
            let speed = scale * [0.7, 1.4, 3.0, 6.0, 12.0][random.usize(..5)];
            let seconds = 1.0 / [10.0, 20.0, 60.0][random.usize(..3)];
            Self { seed, seconds, scale, speed, turn: random.f64() * 7.0 }
        })
    }

    pub fn place(&self, point: impl Into<Point>) -> Point {
        point.into().rotated(self.turn) * self.scale
    }
}

#[derive(Clone, Debug)]
pub struct Actor {
    pub from: Point,
    pub to: Point,
    pub options: MemberOptions,
}

impl Actor {
    pub fn new(from: impl Into<Point>, to: impl Into<Point>) -> Self {
        Self { from: from.into(), to: to.into(), options: MemberOptions::new(0.5, 1.0) }
    }

    pub fn shaped(mut self, radius: f64, links: &[f64]) -> Self {
        (self.options.radius, self.options.links) = (radius, links.to_vec());
        self
    }
}

#[derive(Clone, Debug, Default)]
pub struct Scene {
    pub level: Level,
    pub actors: Vec<Actor>,
    /// Whether a door is the limit, so that each actor gets the time to walk three diameters.
    pub through_door: bool,
    /// How far someone has to walk, where others make that more than its shortest path.
    pub least_walk: f64,
    /// For a gathering: how near the goal everyone must be.
    pub gathering: Option<f64>,
}

pub fn rooms(rectangles: &[[f64; 4]]) -> Level {
    rectangles
        .iter()
        .fold(Level::new(), |level, &[a, b, c, d]| level.floor(Shape::rectangle([a, b], [c, d])))
}

/// A square of 40 with blocks and thin walls strewn over it.
pub fn cluttered(random: &mut fastrand::Rng) -> Level {
    (0..14).fold(rooms(&[[0.0, 0.0, 40.0, 40.0]]), |level, index| {
        let center = Point::new(random.f64(), random.f64()) * 40.0;
        let (along, across) = (Point::from_angle(random.f64() * 7.0), 0.1 + random.f64());
        let (along, across) = (along * (1.0 + 6.0 * random.f64()), along.perp() * across);
        match index % 3 {
            0 => level.wall([center - along, center + along]),
            _ => level.obstacle([center - along, center + across, center + along, center - across]),
        }
    })
}

impl Scene {
    pub fn new(level: Level, actors: impl IntoIterator<Item = Actor>) -> Self {
        Self { level, actors: actors.into_iter().collect(), ..Self::default() }
    }

    pub fn set_up(&self, take: Take) -> (NavMap, Crowd) {
        let mut level = self.level.clone();
        let rings =
            level.floors.iter_mut().chain(&mut level.obstacles).map(|shape| &mut shape.outer);
        rings.chain(&mut level.walls).flatten().for_each(|point| *point = take.place(*point));
        let (map, mut crowd) = (NavMap::bake(&level).unwrap(), Crowd::new());
        for Actor { from, to, options } in &self.actors {
            let mut options = options.clone();
            options.radius *= take.scale;
            options.speed *= take.speed;
            options.links.iter_mut().for_each(|length| *length *= take.scale);
            crowd.add(&map, take.place(*from), &options, Goal::Point(take.place(*to))).unwrap();
        }
        (map, crowd)
    }

    /// The seconds within which all must have arrived.
    fn deadline(&self, take: Take, map: &NavMap, crowd: &Crowd) -> f64 {
        let solo = self.actors.iter().zip(crowd.members()).map(|(actor, member)| {
            let path = map.path(take.place(actor.from), take.place(actor.to), member.radius());
            path.unwrap().length().max(self.least_walk * take.scale) / member.options().speed
        });
        let door = crowd.members().map(|member| 6.0 * member.radius() / member.options().speed);
        (4.0 * solo.fold(0.0, f64::max)).max(if self.through_door { door.sum() } else { 0.0 })
    }

    /// Plays until all have arrived and come to rest, and checks that they stay so. `watch` sees
    /// every step. Returns the share of the allowed time that it took.
    pub fn play(&self, take: Take, mut watch: impl FnMut(&Crowd)) -> f64 {
        let (map, mut crowd) = self.set_up(take);
        let (walls, deadline) = (Walls::of(&map), self.deadline(take, &map, &crowd));
        let positions =
            |crowd: &Crowd| crowd.members().map(|member| member.position()).collect::<Vec<_>>();

        let (mut time, mut last_busy) = (0.0, 0.0);

        while time < last_busy + 10.0 * take.scale / take.speed + 1.0 {
            let before = positions(&crowd);
            crowd.step(&map, take.seconds).unwrap();
            time += take.seconds;

            watch(&crowd);
            let overlap = worst_overlap(&crowd);
            assert!(overlap < 0.041, "an overlap of {overlap} after {time} s of {take:?}");
            for ((member, before), actor) in crowd.members().zip(before).zip(&self.actors) {
                walls.assert_clear(member.joints(), member.radius());
                let stride = before.distance(member.position());
                assert!(stride <= member.options().speed * take.seconds * (1.0 + 1e-6), "too fast");
                assert!(
                    stride < member.radius() || walls.clearance([before, member.position()]) > 0.0
                );
                let near =
                    self.gathering.map_or(0.5 * member.radius(), |radius| radius * take.scale);
                if stride > 1e-6 * member.radius()
                    || member.position().distance(take.place(actor.to)) > near
                {
                    last_busy = time;
                    assert!(time <= deadline, "{member:?} is late in {take:?}");
                }
            }
        }
        Crowd::from_bytes(&crowd.to_bytes()).expect("whatever play leads to can be loaded");
        assert!(last_busy > 0.0, "nobody moved");
        last_busy / deadline
    }
}

/// Plays a scene in every take.
pub fn rehearse(scene: impl Fn(&mut fastrand::Rng) -> Scene) {
    let shares =
        Take::all().map(|take| scene(&mut fastrand::Rng::with_seed(take.seed)).play(take, |_| {}));
    let shares: Vec<f64> = shares.collect();
    println!("shares of the allowed time: {shares:.2?}");
}

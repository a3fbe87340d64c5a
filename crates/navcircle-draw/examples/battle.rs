//! Two small armies meet at a ford, as a moving SVG:
//! `cargo run -p navcircle-draw --example battle > battle.svg`
//!
//! The blue army holds the far bank with a line of spears. The red one marches up in a box, squeezes
//! through the ford, and attacks: swords surround their enemies, and archers stand off in an arc.

use navcircle::{
    Crowd, Error, Formation, Goal, Level, MemberId, MemberOptions, MemberState, NavMap, Order,
    Point, Shape, Target,
};
use navcircle_draw::{Color, Picture, View};

const FRAME: f64 = 1.0 / 30.0;
const SECONDS: u32 = 48;
const ATTACK_AFTER: u32 = 24;

/// How many frames are played for each that is filmed.
const FILM_EVERY: u32 = 6;

struct Soldier {
    id: MemberId,
    side: usize,
    radius: f64,
    range: f64,
    health: f64,
    enemy: Option<usize>,
    film: Vec<[Point; 1]>,
}

struct Battle {
    map: NavMap,
    crowd: Crowd,
    soldiers: Vec<Soldier>,
}

impl Battle {
    /// Raises a company of one kind, in files of six from `corner`.
    fn raise(
        &mut self,
        side: usize,
        count: u32,
        corner: [f64; 2],
        [radius, range]: [f64; 2],
    ) -> Result<Vec<MemberId>, Error> {
        let enlist = |number: u32| {
            let place = Point::from(corner)
                + Point::new(f64::from(number / 6), f64::from(number % 6)) * (3.0 * radius);
            let id =
                self.crowd.add(&self.map, place, &MemberOptions::new(radius, 3.5), Goal::Stay)?;
            let (health, film) = (100.0 * radius * radius, Vec::new());
            self.soldiers.push(Soldier { id, side, radius, range, health, enemy: None, film });
            Ok(id)
        };
        (0..count).map(enlist).collect()
    }

    fn position(&self, soldier: usize) -> Option<Point> {
        self.crowd.member(self.soldiers[soldier].id).map(|member| member.position())
    }

    /// Sends each attacker who has no living enemy against the nearest.
    fn choose_enemies(&mut self) -> Result<(), Error> {
        for soldier in 0..self.soldiers.len() {
            let Soldier { id, side, range: distance, enemy, .. } = self.soldiers[soldier];
            let is_idle = side == 0 && enemy.and_then(|enemy| self.position(enemy)).is_none();
            let Some(here) = self.position(soldier).filter(|_| is_idle) else { continue };
            let enemies =
                (0..self.soldiers.len()).filter(|&other| self.soldiers[other].side != side);
            let distances =
                enemies.filter_map(|other| Some((self.position(other)?.distance(here), other)));
            let enemy = distances.min_by(|a, b| a.0.total_cmp(&b.0)).map(|nearest| nearest.1);
            let target = enemy.map(|enemy| Target::Member(self.soldiers[enemy].id));
            let attack = |target| Goal::InRange { target, distance, needs_sight: true };
            self.crowd.set_goal(id, target.map_or(Goal::Stay, attack))?;
            self.soldiers[soldier].enemy = enemy;
        }
        Ok(())
    }

    /// Whoever has arrived is in range, and strikes.
    fn strike(&mut self) -> Result<(), Error> {
        for soldier in 0..self.soldiers.len() {
            let Soldier { id, enemy: Some(enemy), .. } = self.soldiers[soldier] else { continue };
            let is_in_range =
                self.crowd.member(id).is_some_and(|it| it.state() == MemberState::Arrived);
            if is_in_range && self.position(enemy).is_some() {
                self.soldiers[enemy].health -= FRAME;
                if self.soldiers[enemy].health <= 0.0 {
                    self.crowd.remove(self.soldiers[enemy].id)?;
                }
            }
        }
        Ok(())
    }
}

fn main() -> Result<(), Error> {
    let level = Level::new()
        .floor(Shape::rectangle([0.0, 0.0], [90.0, 44.0]))
        .obstacle([[30.0, 0.0], [36.0, 0.0], [35.0, 24.0], [31.0, 25.0]])
        .obstacle([[31.0, 30.0], [35.0, 30.0], [38.0, 44.0], [31.0, 44.0]]);
    let mut battle =
        Battle { map: NavMap::bake(&level)?, crowd: Crowd::new(), soldiers: Vec::new() };
    let swords = battle.raise(0, 48, [12.0, 8.0], [0.5, 0.3])?;
    let archers = battle.raise(0, 24, [3.0, 8.0], [0.4, 9.0])?;
    let spears = battle.raise(1, 12, [80.0, 6.0], [0.55, 0.5])?;
    let giant = battle.raise(1, 1, [84.0, 34.0], [2.0, 0.5])?;
    let (east, west) = (Point::new(1.0, 0.0), Point::new(-1.0, 0.0));
    for (company, point, formation, facing) in [
        (&swords, [58.0, 22.0], Formation::Box, east),
        (&archers, [48.0, 22.0], Formation::Line, east),
        (&spears, [72.0, 17.0], Formation::Line, west),
        (&giant, [71.0, 30.0], Formation::Keep, west),
    ] {
        let mut order = Order::in_formation(point, formation);
        order.facing = Some(facing);
        battle.crowd.order(company, &order)?;
    }

    for frame in 0..30 * SECONDS {
        if frame == 30 * ATTACK_AFTER {
            battle.crowd.order(&[&spears[..], &giant].concat(), &Order::new(Goal::Hold))?;
        }
        if frame >= 30 * ATTACK_AFTER {
            battle.choose_enemies()?;
            battle.strike()?;
        }
        battle.crowd.step(&battle.map, FRAME)?;
        for soldier in (0..battle.soldiers.len()).filter(|_| frame % FILM_EVERY == 0) {
            // The fallen are carried off the field.
            let position = battle.position(soldier).unwrap_or(Point::new(120.0, 22.0));
            battle.soldiers[soldier].film.push([position]);
        }
    }

    let mut picture = Picture::new(View::new(battle.map.bounds()));
    picture.floor(&battle.map, 0.0);
    for soldier in &battle.soldiers {
        let color = Color::series(soldier.side + 2 * usize::from(soldier.range > 1.0));
        picture.moving_body(&soldier.film, soldier.radius, color, SECONDS.into());
    }
    println!("{}", picture.to_svg());
    Ok(())
}

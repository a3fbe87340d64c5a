//! A turn-based skirmish, drawn as the scout sees it before each of her moves:
//! `cargo run -p navcircle-draw --example tactics FOLDER`
//!
//! She has to fetch one of the flags. The guard gets in range and shoots, also across the river. When
//! he has her in his sights, she makes for cover if a move can get her there.

use std::error::Error;
use std::path::PathBuf;

use navcircle::{Agent, Circle, Level, NavMap, Obstacle, Path, Point, Shape, View};
use navcircle_draw::{Color, Ink, Picture};

type Outcome<T> = Result<T, Box<dyn Error>>;

const MOVE: f64 = 13.0;
const BOW: f64 = 16.0;
const EYESIGHT: f64 = 30.0;
const FLAGS: [[f64; 2]; 2] = [[56.0, 5.0], [55.0, 32.0]];
const MOST_TURNS: u32 = 12;

fn village() -> Level {
    let houses = [
        [9.0, 6.0, 15.0, 12.0],
        [13.0, 22.0, 19.0, 27.0],
        [40.0, 8.0, 46.0, 15.0],
        [41.0, 25.0, 45.0, 29.0],
    ];
    let mut level = Level::new()
        .floor(Shape::rectangle([0.0, 0.0], [60.0, 36.0]))
        .terrain("road", Shape::rectangle([0.0, 17.0], [60.0, 19.5]))
        .terrain("swamp", [[3.0, 24.0], [10.0, 21.5], [12.0, 34.0], [2.0, 33.0]])
        .see_through(Shape::polygon([[27.0, 0.0], [31.0, 0.0], [33.0, 16.5], [29.0, 16.5]]))
        .see_through(Shape::polygon([[29.0, 20.0], [33.0, 20.0], [30.0, 36.0], [26.0, 36.0]]))
        .see_through(Obstacle::wall([[18.0, 15.0], [24.0, 15.0], [24.0, 7.0]]))
        .obstacle(Circle::new([22.0, 31.0], 1.2));
    level.obstacles.extend(houses.map(|[x, y, r, t]| Shape::rectangle([x, y], [r, t])));
    level
}

/// Where one move along a path ends.
fn after_a_move(map: &NavMap, path: &Path, agent: Agent) -> Outcome<Point> {
    let reach = map.field_from(path.start(), MOVE, agent)?;
    let places = (0..=100).rev().map(|it| path.position_at(path.length() * f64::from(it) / 100.0));
    Ok({ places }.find(|&place| reach.distance(place).is_some()).unwrap_or(path.start()))
}

fn draw(map: &NavMap, [scout, guard]: [Point; 2], plan: &Path, agent: Agent) -> Outcome<Picture> {
    let mut picture = Picture::new(navcircle_draw::View::new(map.bounds()).with_size(820));
    picture.floor(map, 0.0);
    let view = View::all_round().within(EYESIGHT).cone(plan.heading_at(0.0), 2.2);
    picture
        .shape(&map.sight(scout, view, 0.02)?, Ink::Fill(Color::hex(0xffd23f).with_opacity(0.4)));
    for shape in map.field_from(scout, MOVE, agent)?.shapes(0.02)? {
        picture.shape(&shape, Ink::Fill(Color::CIRCLE.with_opacity(0.2)));
        picture.shape(&shape, Ink::Line(Color::CIRCLE, 2.0));
    }
    picture.path(plan, agent.radius, Color::CIRCLE);
    FLAGS.into_iter().for_each(|flag| picture.dot(flag, Color::series(2)));
    picture.circle(Circle::new(guard, agent.radius), Ink::Fill(Color::series(0)));
    picture.circle(Circle::new(guard, BOW), Ink::Dashed(Color::series(0), 1.0));
    Ok(picture)
}

fn main() -> Outcome<()> {
    let folder = PathBuf::from(std::env::args_os().nth(1).ok_or("name a folder for the pictures")?);
    std::fs::create_dir_all(&folder)?;
    let map = NavMap::bake(&village())?;
    let agent = Agent::new(0.6).with_costs(map.costs([("road", 0.6), ("swamp", 3.0)])?);
    let (mut scout, mut guard) = (Point::new(8.0, 20.5), Point::new(52.0, 12.0));
    let mut has_hidden = false;
    for turn in 1..=MOST_TURNS {
        let is_threatened = scout.distance(guard) <= BOW && map.sees(guard, scout);
        let cover = map.path_into_hiding(scout, &[guard], agent).ok();
        let cover = cover.filter(|path| is_threatened && !has_hidden && path.cost() <= MOVE);
        has_hidden = cover.is_some();
        let plan =
            cover.map_or_else(|| map.path_to_nearest(scout, &FLAGS, agent).map(|it| it.1), Ok)?;
        let picture = draw(&map, [scout, guard], &plan, agent)?;
        std::fs::write(folder.join(format!("turn-{turn}.svg")), picture.to_svg())?;

        scout = after_a_move(&map, &plan, agent)?;
        println!("turn {turn}: the scout {}", if has_hidden { "takes cover" } else { "goes on" });
        if FLAGS.iter().any(|&flag| scout.distance(flag.into()) < agent.radius) {
            println!("she has a flag");
            break;
        }
        let attack = map.path_into_range(guard, scout, BOW, true, agent)?;
        match attack.pieces() {
            [] => println!("        the guard shoots"),
            _ => guard = after_a_move(&map, &attack, agent)?,
        }
    }
    Ok(())
}

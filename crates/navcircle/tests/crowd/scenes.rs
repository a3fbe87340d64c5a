//! The scenes that crowds are known to fail. In each, nobody enters a wall or overlaps another, and
//! all come to rest at their goals in time.

use std::f64::consts::TAU;

use fastrand::Rng;
use navcircle::{Level, NavMap, Point, Shape};

use crate::stage::{Actor, Scene, Take, cluttered, rehearse, rooms};

fn field(half: f64) -> Level {
    rooms(&[[-half, -half, half, half]])
}

/// Two rooms, joined along the x axis by a passage. With no length it is a door in a thin wall.
fn passage(length: f64, width: f64) -> Level {
    let (end, side) = (length / 2.0, width / 2.0);
    if length == 0.0 {
        return rooms(&[[-24.0, -12.0, 24.0, 12.0]])
            .wall([[0.0, -12.0], [0.0, -side]])
            .wall([[0.0, side], [0.0, 12.0]]);
    }
    rooms(&[
        [-end - 24.0, -12.0, -end, 12.0],
        [-end, -side, end, side],
        [end, -12.0, end + 24.0, 12.0],
    ])
}

/// Places in columns of `rows`, going right from `left`, each a little off its place.
fn block(count: u32, rows: u32, left: f64, spacing: f64, random: &mut Rng) -> Vec<Point> {
    let play = (spacing - 1.0) * f64::from(random.u8(..2));
    let place = |index| {
        let cell = Point::new(
            f64::from(index / rows),
            f64::from(index % rows) - f64::from(rows - 1) / 2.0,
        );
        Point::new(left, 0.0)
            + cell * spacing
            + Point::new(random.f64() - 0.5, random.f64() - 0.5) * play
    };
    (0..count).map(place).collect()
}

fn mirrored(point: Point) -> Point {
    Point::new(-point.x, point.y)
}

fn swap(half: f64) -> [Actor; 2] {
    [Actor::new([-half, 0.0], [half, 0.0]), Actor::new([half, 0.0], [-half, 0.0])]
}

#[test]
fn two_swap_in_the_open() {
    rehearse(|random| Scene::new(field(20.0), swap(2.0 + 8.0 * random.f64())));
}

#[test]
fn two_swap_through_a_corridor_for_one() {
    for width in [1.9, 1.2, 1.0] {
        rehearse(|random| {
            let length = 4.0 + 26.0 * random.f64();
            Scene::new(passage(length, width), swap(length / 2.0 + 1.0 + 3.0 * random.f64()))
        });
    }
}

#[test]
fn two_files_swap_through_a_corridor_for_one() {
    rehearse(|random| {
        let starts = block(6, 3, 9.0, 2.0, random);
        let both = starts
            .iter()
            .flat_map(|&at| [Actor::new(at, mirrored(at)), Actor::new(mirrored(at), at)]);
        Scene::new(passage(10.0, 1.3), both)
    });
}

#[test]
fn one_gets_out_of_a_dead_end_that_another_wants() {
    rehearse(|random| {
        let level = rooms(&[[-20.0, -8.0, 0.0, 8.0], [0.0, -0.6, 8.0, 0.6]]);
        let inside = Actor::new([6.0, 0.0], [-18.0, 4.0 * random.f64()]);
        Scene::new(level, [inside, Actor::new([random.f64(), 0.0], [7.4, 0.0])])
    });
}

#[test]
fn two_trade_places_inside_a_corridor_for_one() {
    // To get past each other, one has to walk 9 to the corridor's mouth and 5 back.
    rehearse(|_| Scene { least_walk: 14.0, ..Scene::new(passage(10.0, 1.3), swap(2.0)) });
}

#[test]
fn a_circle_of_250_crosses() {
    rehearse(|random| {
        let radius = 45.0 + 25.0 * random.f64();
        let starts =
            (0..250).map(|index| Point::from_angle(TAU * f64::from(index) / 250.0) * radius);
        Scene::new(field(80.0), starts.map(|at| Actor::new(at, -at)))
    });
}

#[test]
fn a_hundred_leave_by_a_narrow_door() {
    rehearse(|random| {
        let (starts, mut goals) =
            (block(100, 10, -18.0, 1.5, random), block(100, 10, 5.0, 2.0, random));
        random.shuffle(&mut goals);
        let actors = starts.iter().zip(goals).map(|(&from, to)| Actor::new(from, to));
        Scene {
            through_door: true,
            ..Scene::new(passage([0.0, 0.5, 2.0][random.usize(..3)], 1.2), actors)
        }
    });
}

#[test]
fn a_crowd_spreads_out_over_a_wide_door_round_a_corner() {
    rehearse(|random| {
        let starts = block(100, 10, -18.0, 1.5, random);
        let actors = starts
            .iter()
            .map(|&at| Actor::new(at - Point::new(0.0, 4.0), Point::new(at.x + 24.0, at.y - 4.0)));
        Scene { through_door: true, ..Scene::new(passage(2.0, 5.0), actors) }
    });
}

#[test]
fn fifty_a_side_cross_through_a_door() {
    rehearse(|random| {
        let mut side = |sign: f64| {
            let (starts, mut goals) =
                (block(50, 10, 4.0, 1.5, random), block(50, 10, 12.0, 2.0, random));
            random.shuffle(&mut goals);
            starts.into_iter().zip(goals).map(move |(from, to)| Actor::new(from * sign, to * -sign))
        };
        let actors = side(1.0).chain(side(-1.0));
        Scene {
            through_door: true,
            ..Scene::new(passage([0.0, 0.5, 2.0][random.usize(..3)], 3.0), actors)
        }
    });
}

#[test]
fn one_passes_through_a_group_that_stands_still() {
    for spacing in [1.8, 1.3, 1.05] {
        rehearse(|random| {
            // The group fills the hall from wall to wall.
            let hall = rooms(&[[-16.0, -3.5 * spacing, 16.0, 3.5 * spacing]]);
            let group = block(49, 7, -3.0 * spacing, spacing, random)
                .into_iter()
                .map(|at| Actor::new(at, at));
            Scene::new(hall, group.chain([Actor::new([-10.0, 0.0], [10.0, 0.0])]))
        });
    }
}

#[test]
fn two_hundred_gather_round_one_point() {
    rehearse(|random| {
        let from_one_side = random.bool();
        let starts = if from_one_side {
            block(200, 20, 10.0, 1.5, random)
        } else {
            block(200, 14, -28.0, 4.0, random)
        };
        let actors = starts.into_iter().map(|at| Actor::new(at, [0.3, 0.2]));
        // Packed as tightly as can be, they would reach 7.4 from the point.
        Scene { gathering: Some(12.0), ..Scene::new(field(40.0), actors) }
    });
}

#[test]
fn sixty_gather_beyond_a_door_and_in_a_corner() {
    for (goal, reach) in [([12.0, 0.0], 10.0), ([23.0, 11.0], 16.0)] {
        rehearse(|random| {
            let actors =
                block(60, 10, -14.0, 1.5, random).into_iter().map(|at| Actor::new(at, goal));
            Scene {
                through_door: true,
                gathering: Some(reach),
                ..Scene::new(passage(0.0, 3.0), actors)
            }
        });
    }
}

#[test]
fn the_large_take_the_wide_way_round() {
    for take in Take::all() {
        let mut random = Rng::with_seed(take.seed);
        let level = rooms(&[[-30.0, -22.0, 30.0, 28.0]])
            .obstacle(Shape::rectangle([-1.0, -22.0], [1.0, -1.0]))
            .obstacle(Shape::rectangle([-1.0, 1.0], [1.0, 20.0]));
        let radii = [0.2, 2.0, 0.3, 0.5, 1.4, 0.2, 0.8];
        let actors =
            block(35, 5, -8.0, 1.0, &mut random).into_iter().enumerate().map(|(index, at)| {
                let from = Point::new(-27.0 + (at.y + 2.0) * 5.0, (at.x + 3.0) * 4.2 + 3.0);
                let from = if random.u8(..4) == 0 { mirrored(from) } else { from };
                Actor::new(from, mirrored(from)).shaped(radii[index % 7], &[])
            });
        let mut crossed_at = [0.0; 35];
        let scene = Scene::new(level, actors);
        let share = scene.play(take, |crowd| {
            for (member, crossed_at) in crowd.members().zip(&mut crossed_at) {
                let at = member.position().rotated(-take.turn) / take.scale;
                *crossed_at = if at.x.abs() < 1.0 { at.y } else { *crossed_at };
            }
        });
        println!("share of the allowed time: {share:.2}");
        for (actor, crossed_at) in scene.actors.iter().zip(crossed_at) {
            assert!(crossed_at > 20.0 || actor.options.radius < 1.0, "{actor:?} in {take:?}");
        }
        // Of the 25 who fit the narrow way, only those that a jam there holds up go round.
        assert!(crossed_at.iter().filter(|&&y| y < 20.0).count() >= 20, "{take:?}");
    }
}

/// Actors of these radii with starts and goals all over the level, none on top of another.
fn strewn(level: Level, radii: impl Iterator<Item = f64>, random: &mut Rng) -> Scene {
    let map = NavMap::bake(&level).unwrap();
    let mut actors: Vec<Actor> = Vec::new();
    for radius in radii {
        let size = map.bounds().size();
        let mut anywhere = || Point::new(random.f64() * size.x, random.f64() * size.y);
        let candidates =
            std::iter::repeat_with(|| Actor::new(anywhere(), anywhere()).shaped(radius, &[]));
        let fits = |new: &Actor| {
            let apart = |old: &Actor| {
                old.from.distance(new.from).min(old.to.distance(new.to))
                    > 1.2 * (radius + old.options.radius)
            };
            map.connects(new.from, new.to, 1.01 * radius) && actors.iter().all(apart)
        };
        let mut actor = candidates.into_iter().find(fits).unwrap();
        actor.options.speed = 0.7 + 0.6 * random.f64();
        actors.push(actor);
    }
    Scene::new(level, actors)
}

#[test]
fn all_sizes_and_speeds_cross_a_cluttered_level() {
    rehearse(|random| {
        strewn(
            cluttered(random),
            [1.5, 0.2, 0.5, 0.3, 0.8, 0.5].into_iter().cycle().take(90),
            random,
        )
    });
}

#[test]
fn twenty_cross_a_town_of_alleys_for_one() {
    rehearse(|random| {
        let corners = (0..25).map(|index| {
            Point::new(f64::from(index % 5), f64::from(index / 5)) * 6.0 + Point::new(1.3, 1.3)
        });
        let houses = corners
            .filter(|_| random.u8(..6) > 0)
            .map(|at| Shape::rectangle(at, at + Point::new(4.7, 4.7)));
        let town = houses.fold(rooms(&[[0.0, 0.0, 31.3, 31.3]]), Level::obstacle);
        strewn(town, std::iter::repeat_n(0.5, 20), random)
    });
}

fn snake(from: [f64; 2], to: [f64; 2]) -> Actor {
    Actor::new(from, to).shaped(0.4, &[1.0; 10])
}

#[test]
fn two_snakes_meet_at_a_crossing() {
    for half in [0.6, 1.5, 10.0] {
        rehearse(|random| {
            let streets = rooms(&[[-30.0, -half, 30.0, half], [-half, -30.0, half, 30.0]]);
            let late = 2.0 * random.f64() * f64::from(random.u8(..2));
            Scene::new(
                streets,
                [snake([-12.0, 0.0], [20.0, 0.0]), snake([0.0, -12.0 - late], [0.0, 20.0])],
            )
        });
    }
}

#[test]
fn four_snakes_meet_at_a_crossing() {
    rehearse(|_| {
        let streets = rooms(&[[-30.0, -2.5, 30.0, 2.5], [-2.5, -30.0, 2.5, 30.0]]);
        let ends = [[-12.0, 0.0], [12.0, 0.0], [0.0, -12.0], [0.0, 12.0]];
        Scene::new(streets, ends.map(|[x, y]| snake([x, y], [-2.0 * x, -2.0 * y])))
    });
}

#[test]
fn two_snakes_meet_head_on() {
    for width in [20.0, 4.0, 1.2] {
        rehearse(|_| {
            Scene::new(
                passage(10.0, width),
                [snake([-9.0, 0.0], [25.0, 0.0]), snake([9.0, 0.0], [-25.0, 0.0])],
            )
        });
    }
}

#[test]
fn a_snake_goes_through_people_and_they_go_round_it() {
    rehearse(|random| {
        let standing = block(25, 5, -3.0, 1.6, random).into_iter().map(|at| Actor::new(at, at));
        let crossing = block(5, 1, 14.0, 2.0, random)
            .into_iter()
            .map(|at| Actor::new([at.x, -25.0], [at.x, 8.0]));
        Scene::new(
            field(30.0),
            standing
                .chain(crossing)
                .chain([snake([-8.0, 0.0], [20.0, 0.0]), snake([23.0, 3.0], [25.0, 3.0])]),
        )
    });
}

#[test]
fn an_articulated_bus_takes_a_right_angled_street() {
    for width in [8.0, 5.5] {
        rehearse(|_| {
            let streets = rooms(&[[-40.0, 0.0, width, width], [0.0, 0.0, width, 40.0]]);
            let bus =
                Actor::new([-18.0, width / 2.0], [width / 2.0, 34.0]).shaped(1.25, &[7.0, 6.0]);
            Scene::new(streets, [bus])
        });
    }
}

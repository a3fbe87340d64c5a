//! Members that are left no room come out on their own side of a wall.

use navcircle::{Circle, Door, Goal, Level, MemberOptions, NavMap, Obstacle, Shape};

use crate::game::{Game, long_body, person};
use crate::stage::rooms;

const FENCE: [[f64; 2]; 2] = [[0.0, -30.0], [0.0, 30.0]];

fn yard() -> Level {
    rooms(&[[-40.0, -30.0, 40.0, 30.0]])
}

/// Reaches so far to the left of the fence that the nearest free place is on the right.
fn slab() -> Shape {
    Shape::rectangle([-25.0, -28.0], [0.2, 28.0])
}

/// Has `cover` land on members near the fence and far from it, which have or have not walked yet.
fn assert_all_stay_left(map: &NavMap, cover: impl Fn(&mut NavMap)) {
    for options in [person(), long_body(&[1.0; 3])] {
        for (x, seconds) in [(-0.7, 0.0), (-0.7, 1.0), (-5.0, 0.0), (-5.0, 1.0)] {
            let mut game = Game { map: map.clone(), crowd: Default::default() };
            let id = game.add([x, -1.0], &options, [x, 0.0]);
            game.run(seconds);
            cover(&mut game.map);
            game.run(1.0);
            assert!(game[id].joints().iter().all(|joint| joint.x < 0.0), "{:?}", game[id]);
        }
    }
}

#[test]
fn an_obstacle_pushes_nobody_through_a_wall_that_it_hides() {
    let baked = NavMap::bake(&yard().wall(FENCE)).unwrap();
    let mut added = NavMap::bake(&yard()).unwrap();
    added.add_obstacle(Obstacle::wall(FENCE)).unwrap();
    for obstacle in [Obstacle::from(slab()), Circle::new([-9.0, 0.0], 9.2).into()] {
        for map in [&baked, &added] {
            assert_all_stay_left(map, |map| _ = map.add_obstacle(obstacle.clone()).unwrap());
        }
    }
}

#[test]
fn nor_does_a_door_that_shuts() {
    let mut map = NavMap::bake(&yard().wall(FENCE).door(Door::new(slab()))).unwrap();
    map.set_door_open(0, true).unwrap();
    assert_all_stay_left(&map, |map| map.set_door_open(0, false).unwrap());
}

#[test]
fn a_new_bake_does_not_push_it_through_a_wall_that_it_stood_by() {
    let mut game = Game::on(&yard().wall(FENCE));
    let id = game.add([-0.7, -3.0], &person(), [-0.7, 0.0]);
    game.run(3.0);
    game.map = NavMap::bake(&yard().wall(FENCE).obstacle(slab())).unwrap();
    game.run(1.0);
    assert!(game[id].position().x < 0.0);
}

#[test]
fn one_that_outgrows_an_alley_leaves_by_its_mouth() {
    let mut game =
        Game::on(&yard().wall(FENCE).obstacle(Shape::rectangle([-40.0, -9.0], [-1.2, 9.0])));
    let id = game.add([-0.6, 0.0], &person(), Goal::Stay);
    game.crowd.set_options(&game.map, id, &MemberOptions::new(1.0, 2.0)).unwrap();
    game.run(1.0);
    assert!(game[id].position().x < 0.0);
}

//! Forty people and a snake go through one door, against a king who is coming the other way.

use navcircle::{Crowd, Goal, Level, MemberOptions, MemberState, NavMap, Point, Shape};

const FRAME: f64 = 1.0 / 60.0;

fn main() -> Result<(), navcircle::Error> {
    let rooms = Level::new()
        .floor(Shape::rectangle([0.0, 0.0], [60.0, 20.0]))
        .wall([[30.0, 0.0], [30.0, 8.5]])
        .wall([[30.0, 11.5], [30.0, 20.0]]);
    let map = NavMap::bake(&rooms)?;
    let mut crowd = Crowd::new();

    // They are all sent to one point, so they share one search and gather round it.
    let person = MemberOptions::new(0.4, 1.5);
    for index in 0..40 {
        let place = Point::new(16.0 + f64::from(index / 8), 3.0 + f64::from(index % 8));
        crowd.add(&map, place, &person, [48.0, 7.0])?;
    }

    let mut snake = MemberOptions::new(0.3, 1.2);
    snake.links = vec![0.8; 10];
    let snake = crowd.add(&map, [12.0, 16.0], &snake, [55.0, 17.0])?;

    let mut king = MemberOptions::new(0.6, 1.0);
    king.priority = 1;
    let king = crowd.add(&map, [42.0, 12.0], &king, [6.0, 6.0])?;
    let dog = MemberOptions::new(0.25, 3.0);
    crowd.add(&map, [50.0, 14.0], &dog, Goal::Chase { member: king, distance: 0.5 })?;

    for seconds in (10..=90).step_by(10) {
        for _ in 0..600 {
            crowd.step(&map, FRAME)?;
        }
        let arrived = crowd.members().filter(|member| member.state() == MemberState::Arrived);
        println!("after {seconds} s, {} of {} have arrived", arrived.count(), crowd.len());
    }

    for link in crowd.member(snake).into_iter().flat_map(|snake| snake.links()) {
        println!("a link of the snake at {:.2}, turned by {:.2}", link.center(), link.angle());
    }
    Ok(())
}

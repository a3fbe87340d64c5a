//! A figure of floors that lie over one another.

use navcircle::{Crowd, Goal, MemberOptions, NavMap, Order, Point};
use navcircle_draw::{Color, Picture};

use crate::{Result, figure};

/// A crowd passes under a bridge while a train crosses it.
pub fn bridge(map: &NavMap) -> Result<Picture> {
    const SECONDS: u32 = 5;
    const FRAMES_A_SECOND: u32 = 8;
    let (mut crowd, person) = (Crowd::new(), MemberOptions::new(0.6, 3.0));
    let place = |it: u8| Point::new(30.0 + 1.7 * f64::from(it % 8), 1.5 + 1.7 * f64::from(it / 8));
    let people = (0..40).map(|it| crowd.add(map, place(it), &person, Goal::Stay));
    let people = people.collect::<std::result::Result<Vec<_>, _>>()?;
    crowd.order(&people, &Order::new([36.0, 33.0]))?;
    let mut engine = MemberOptions::new(1.0, 5.5);
    engine.links = vec![3.0; 4];
    crowd.add(map, [14.0, 20.0], &engine, [70.0, 20.0])?;

    // A viewer that shows only the first frame should find them at the bridge.
    (0..190).try_for_each(|_| crowd.step(map, 0.02))?;
    let mut poses = vec![Vec::new(); crowd.len()];
    for _ in 0..SECONDS * FRAMES_A_SECOND {
        poses.iter_mut().zip(crowd.members()).for_each(|(own, it)| own.push(it.joints().to_vec()));
        (0..6).try_for_each(|_| crowd.step(map, 1.0 / f64::from(6 * FRAMES_A_SECOND)))?;
    }

    let mut picture = figure([0.0, 0.0], [72.0, 40.0]);
    picture.storey(map, 0);
    for own in &poses[..people.len()] {
        picture.moving_body(own, person.radius, Color::series(1), SECONDS.into());
    }
    picture.storey(map, 1);
    picture.moving_body(&poses[people.len()], engine.radius, Color::series(0), SECONDS.into());
    Ok(picture)
}

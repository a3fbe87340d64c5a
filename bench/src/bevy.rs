//! What the Bevy plugin adds to a crowd's step: the same agents, in an `App` and without one.

use std::time::Duration;

use bevy_app::{App, TaskPoolPlugin};
use bevy_asset::{AssetPlugin, DirectAssetAccessExt};
use bevy_math::{Vec2, Vec3};
use bevy_navcircle::prelude::*;
use bevy_time::{TimePlugin, TimeUpdateStrategy};
use bevy_transform::components::Transform;
use navcircle::{Crowd, Level, MemberOptions, NavMap, Point, Shape};

use crate::report::Figure;
use crate::report::Goal::AtMost;
use crate::timing::{percentile, timed};
use crate::{Bench, Outcome};

/// The agents start on a square of this many each way, and the pillars stand between them.
const SIDE: u16 = 100;
const SPACING: f32 = 3.0;
const RADIUS: f32 = 0.5;
const SPEED: f32 = 1.5;
const FRAME: Duration = Duration::from_micros(16_667);

/// The first frames plan every route, which would hide what the plugin costs.
const WARM_UP: usize = 60;
const TIMED_FRAMES: usize = 300;

fn plaza() -> Level {
    let width = f64::from(f32::from(SIDE) * SPACING);
    let mut level = Level::new().floor(Shape::rectangle([-2.0, -2.0], [width, width]));
    for corner in lattice(5).map(|place| point(place + 1.0)) {
        level = level.obstacle(Shape::rectangle(corner, corner + Point::new(1.0, 1.0)));
    }
    level
}

fn lattice(stride: usize) -> impl Iterator<Item = Vec2> {
    let line = move || (0..SIDE).step_by(stride).map(|index| f32::from(index) * SPACING);
    line().flat_map(move |y| line().map(move |x| Vec2::new(x, y)))
}

/// Each agent goes to another's start.
fn errands() -> Vec<(Vec2, Vec2)> {
    let mut goals: Vec<Vec2> = lattice(1).collect();
    fastrand::Rng::with_seed(1).shuffle(&mut goals);
    lattice(1).zip(goals).collect()
}

fn point(place: Vec2) -> Point {
    Point::new(place.x.into(), place.y.into())
}

fn app_on(map: NavMap) -> Outcome<App> {
    let mut app = App::new();
    app.add_plugins((TaskPoolPlugin::default(), TimePlugin, AssetPlugin::default()))
        .add_plugins(NavPlugin::default().with_threads(1))
        .insert_resource(TimeUpdateStrategy::ManualDuration(FRAME));
    let level = NavLevel::new(map, Placement::default()).map_err(|error| error.to_string())?;
    let level = app.world_mut().add_asset(level);
    // No time passes in an app's first frame.
    app.insert_resource(ActiveLevel(level)).update();
    Ok(app)
}

pub fn run(bench: &mut Bench) -> Outcome {
    let mut map = NavMap::bake(&plaza())?;
    map.prepare(f64::from(RADIUS))?;
    let (mut app, mut crowd) = (app_on(map.clone())?, Crowd::new());
    crowd.set_threads(1);
    let mut pairs = Vec::new();
    for (from, to) in errands() {
        let options = MemberOptions::new(RADIUS.into(), SPEED.into());
        let agent = (
            Transform::from_translation(from.extend(0.0)),
            NavAgent::new(RADIUS, SPEED).rotating(),
            NavTarget::Point(to.extend(0.0)),
        );
        let member = crowd.add(&map, point(from), &options, point(to))?;
        pairs.push((member, app.world_mut().spawn(agent).id()));
    }

    // Frame by frame in turns, so that a busy moment falls on both alike.
    let (mut bare, mut framed) = (Vec::new(), Vec::new());
    for _ in 0..WARM_UP + TIMED_FRAMES {
        let (outcome, seconds) = timed(|| crowd.step(&map, FRAME.as_secs_f64()));
        outcome?;
        bare.push(seconds);
        framed.push(timed(|| app.update()).1);
    }
    let is_level = |&(member, entity)| {
        let place = app.world().get::<Transform>(entity).map(|it| it.translation);
        let own = crowd.member(member).map(|member| member.position());
        place == own.map(|own| Vec3::new(own.x as f32, own.y as f32, 0.0))
    };
    if !pairs.iter().all(is_level) {
        return Err("the app's agents did not walk as the bare crowd's did".into());
    }
    let [bare, framed] = [bare, framed].map(|times| percentile(&times[WARM_UP..], 50));
    bench.report.target(
        "10,000 agents in Bevy, over the bare crowd",
        AtMost(1.5, "×"),
        Figure::time_ratio(framed, bare),
    );
    Ok(())
}

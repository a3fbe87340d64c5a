//! A market with shoppers, a snake and a cart that is pushed about. Click to call the snake.

use bevy::prelude::*;
use bevy::window::PrimaryWindow;
use bevy_navcircle::prelude::*;

#[derive(Component)]
struct Cart;

fn main() -> AppExit {
    let levels = AssetPlugin { file_path: "../../../levels".into(), ..default() };
    App::new()
        .add_plugins((DefaultPlugins.set(levels), NavPlugin::default(), NavDebugPlugin))
        .add_systems(Startup, load_level)
        .add_systems(
            Update,
            (populate.run_if(resource_added::<Navigation>), push_cart, call_on_click),
        )
        .add_observer(wander_on)
        .run()
}

fn load_level(mut commands: Commands, assets: Res<AssetServer>) {
    let settings = |settings: &mut LevelSettings| {
        settings.placement.scale = 11.0;
        settings.placement.anchor = LevelAnchor::Center;
    };
    commands.insert_resource(ActiveLevel(
        assets.load_builder().with_settings(settings).load("market.json"),
    ));
    commands.spawn(Camera2d);
}

fn populate(mut commands: Commands, navigation: Res<Navigation>) {
    let mut places = (0..).map(|seed| random_place(&navigation, seed));
    let mut errand = || {
        let [from, to] = [(); 2].map(|()| places.next().unwrap_or_default());
        (Transform::from_translation(from), NavTarget::Point(to))
    };
    for radius in [5.0, 5.0, 7.0, 12.0].repeat(8) {
        let nose = Sprite::from_color(Color::WHITE, Vec2::new(radius * 1.6, 2.0));
        commands.spawn((errand(), NavAgent::new(radius, 70.0).rotating(), nose));
    }
    let head = commands.spawn((errand(), NavAgent::new(6.0, 90.0))).id();
    for _ in 0..10 {
        let skin = Sprite::from_color(Color::srgb(0.3, 0.8, 0.3), Vec2::new(14.0, 9.0));
        commands.spawn((NavLink::new(16.0), LinkOf(head), skin));
    }
    let size = Vec2::new(70.0, 30.0);
    commands.spawn((
        Cart,
        NavObstacle::Rectangle(size),
        Sprite::from_color(Color::srgb(0.7, 0.4, 0.1), size),
    ));
}

/// A place that the largest agent can get to from the market's gate.
fn random_place(navigation: &Navigation, seed: u64) -> Vec3 {
    let (map, space) = (navigation.map(), navigation.space());
    let point = map.random_point([3.0, 30.0], space.length_to_level(12.0), seed);
    point.map_or(Vec3::ZERO, |point| space.to_world(point))
}

fn wander_on(
    arrived: On<Arrived>,
    mut commands: Commands,
    navigation: Res<Navigation>,
    time: Res<Time>,
) {
    let seed = arrived.entity.to_bits() ^ time.elapsed().as_nanos() as u64;
    commands.entity(arrived.entity).insert(NavTarget::Point(random_place(&navigation, seed)));
}

fn push_cart(mut cart: Single<&mut Transform, With<Cart>>, time: Res<Time>) {
    let phase = time.elapsed_secs() / 4.0;
    cart.translation.x = 150.0 * phase.sin();
    cart.rotation = Quat::from_rotation_z(phase);
}

fn call_on_click(
    buttons: Res<ButtonInput<MouseButton>>,
    window: Single<&Window, With<PrimaryWindow>>,
    camera: Single<(&Camera, &GlobalTransform)>,
    mut snake: Single<&mut NavTarget, With<Links>>,
) {
    if buttons.just_pressed(MouseButton::Left)
        && let Some(pointer) = window.cursor_position()
        && let Ok(place) = camera.0.viewport_to_world_2d(camera.1, pointer)
    {
        **snake = NavTarget::Point(place.extend(0.0));
    }
}

//! An app without a window, whose clock and files the test controls.

use std::path::Path;
use std::sync::mpsc;
use std::time::{Duration, Instant};

use bevy_app::prelude::*;
use bevy_asset::io::memory::{Dir, MemoryAssetReader};
use bevy_asset::io::{AssetSourceBuilder, AssetSourceEvent, AssetSourceId, AssetWatcher};
use bevy_asset::prelude::*;
use bevy_ecs::prelude::*;
use bevy_math::Vec3;
use bevy_navcircle::navcircle::{Level, NavMap, Shape};
use bevy_navcircle::prelude::*;
use bevy_time::{TimePlugin, TimeUpdateStrategy};
use bevy_transform::prelude::*;

pub const FRAMES_A_SECOND: u32 = 30;

#[derive(Clone, Debug, PartialEq)]
pub enum Heard {
    Ready,
    Arrived(Entity),
    Failed(Entity, Failure),
}

#[derive(Resource, Default)]
struct Events(Vec<Heard>);

struct Watcher;

impl AssetWatcher for Watcher {}

pub struct Game {
    pub app: App,
    files: Dir,
    report_change: Box<dyn Fn(AssetSourceEvent)>,
}

/// 20 by 10, with a block from the top wall down to y = 3.
pub fn hall() -> Level {
    Level::new()
        .floor(Shape::rectangle([0.0, 0.0], [20.0, 10.0]))
        .obstacle(Shape::rectangle([9.0, 3.0], [11.0, 10.0]))
}

pub fn at(x: f32, y: f32) -> Transform {
    Transform::from_xyz(x, y, 0.0)
}

pub fn to(x: f32, y: f32) -> NavTarget {
    NavTarget::Point(Vec3::new(x, y, 0.0))
}

pub fn person() -> NavAgent {
    NavAgent::new(0.5, 4.0)
}

#[track_caller]
pub fn assert_near(found: Vec3, expected: [f32; 3]) {
    assert!(found.distance(expected.into()) < 0.05, "{found} is not {expected:?}");
}

impl Game {
    pub fn new(plugin: NavPlugin) -> Self {
        crate::log::record();
        let (files, (hand_over, handed)) = (Dir::default(), mpsc::channel());
        let root = files.clone();
        let source =
            AssetSourceBuilder::new(move || Box::new(MemoryAssetReader { root: root.clone() }))
                .with_watcher(move |changes| {
                    hand_over.send(changes).unwrap();
                    Some(Box::new(Watcher))
                });
        let assets = AssetPlugin { watch_for_changes_override: Some(true), ..Default::default() };
        let mut app = App::new();
        app.register_asset_source(AssetSourceId::Default, source)
            .add_plugins((TaskPoolPlugin::default(), TimePlugin, TransformPlugin, assets, plugin))
            .insert_resource(TimeUpdateStrategy::ManualDuration(
                Duration::from_secs(1) / FRAMES_A_SECOND,
            ))
            .init_resource::<Events>()
            .add_observer(|_: On<LevelReady>, mut all: ResMut<Events>| all.0.push(Heard::Ready))
            .add_observer(|it: On<Arrived>, mut all: ResMut<Events>| {
                all.0.push(Heard::Arrived(it.entity))
            })
            .add_observer(|it: On<Failed>, mut all: ResMut<Events>| {
                all.0.push(Heard::Failed(it.entity, it.reason.clone()));
            });
        let changes = handed.recv().unwrap();
        Self { app, files, report_change: Box::new(move |event| changes.try_send(event).unwrap()) }
    }

    pub fn on(level: &Level) -> Self {
        let mut game = Self::new(NavPlugin::default());
        game.enter(level, Placement::default());
        game
    }

    pub fn enter(&mut self, level: &Level, placement: Placement) {
        let level = NavLevel::new(NavMap::bake(level).unwrap(), placement).unwrap();
        let handle = self.app.world_mut().add_asset(level);
        self.app.insert_resource(ActiveLevel(handle)).update();
        assert_eq!(self.heard(), [Heard::Ready]);
    }

    pub fn write(&self, name: &str, bytes: impl Into<Vec<u8>>) {
        self.files.insert_asset(Path::new(name), bytes.into());
    }

    pub fn write_meta(&self, name: &str, text: &str) {
        self.files.insert_meta_text(Path::new(name), text);
    }

    /// Saves a file, and tells Bevy as its file watcher would.
    pub fn edit(&self, name: &str, text: &str) {
        self.write(name, text);
        (self.report_change)(AssetSourceEvent::ModifiedAsset(name.into()));
    }

    pub fn load(&mut self, name: &str, set: impl Fn(&mut LevelSettings) + Send + Sync + 'static) {
        let server = self.app.world().resource::<AssetServer>();
        let handle = server.load_builder().with_settings(set).load(name.to_owned());
        self.app.insert_resource(ActiveLevel(handle));
    }

    /// Runs until other threads have made something true.
    #[track_caller]
    pub fn wait_until(&mut self, mut is_done: impl FnMut(&mut Self) -> bool) {
        let start = Instant::now();
        while !is_done(self) {
            assert!(start.elapsed().as_secs() < 60, "it never happened");
            self.app.update();
            std::thread::sleep(Duration::from_millis(1));
        }
    }

    #[track_caller]
    pub fn wait_for_level(&mut self) {
        self.wait_until(|game| game.heard().contains(&Heard::Ready));
    }

    pub fn play(&mut self, seconds: u32) {
        self.watch(seconds, |_| {});
    }

    /// Plays, and looks at each frame.
    pub fn watch(&mut self, seconds: u32, mut look: impl FnMut(&mut Self)) {
        for _ in 0..seconds * FRAMES_A_SECOND {
            self.app.update();
            look(self);
        }
    }

    /// The events since this was last asked.
    pub fn heard(&mut self) -> Vec<Heard> {
        std::mem::take(&mut self.app.world_mut().resource_mut::<Events>().0)
    }

    pub fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        self.app.world_mut().spawn(bundle).id()
    }

    pub fn entity(&mut self, entity: Entity) -> EntityWorldMut<'_> {
        self.app.world_mut().entity_mut(entity)
    }

    pub fn get<C: Component>(&self, entity: Entity) -> &C {
        self.app.world().get(entity).unwrap()
    }

    pub fn place_of(&self, entity: Entity) -> Vec3 {
        self.get::<GlobalTransform>(entity).translation()
    }

    pub fn navigation(&mut self) -> Mut<'_, Navigation> {
        self.app.world_mut().resource_mut()
    }

    pub fn clearance(&mut self, place: Vec3) -> f32 {
        let navigation = self.navigation();
        let space = navigation.space();
        space.length_to_world(navigation.map().clearance(space.to_level(place)))
    }
}

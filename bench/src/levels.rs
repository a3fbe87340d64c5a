//! The levels, their queries, and the settings that they need.

use std::path::{Path, PathBuf};

use navcircle::{Bounds, Level, NavMap, Point, Shape};
use navcircle_formats::{Content, Options};

use crate::Outcome;

pub const RADII: [f64; 2] = [0.0, 0.4];

/// The level that the targets for size, scaling and changes are stated for.
pub const AURORA: Source = Source { name: "Aurora", is_grid: true, sample: 200 };

pub const BRC202D: Source = Source { name: "brc202d", is_grid: true, sample: 400 };

pub const SOURCES: [Source; 6] = [
    Source { name: "scene_mp_2p_01", is_grid: false, sample: 400 },
    BRC202D,
    Source { name: "Berlin_0_256", is_grid: true, sample: 400 },
    Source { name: "16room_000", is_grid: true, sample: 400 },
    AURORA,
    Source { name: "random512-10-0", is_grid: true, sample: 100 },
];

#[derive(Clone, Copy, PartialEq)]
pub struct Source {
    pub name: &'static str,
    pub is_grid: bool,
    /// How many of its queries all contenders run: fewer where polyanya is slow.
    pub sample: usize,
}

pub struct Scene {
    pub source: Source,
    pub level: Level,
    /// Every query of the level's scenario file, from short to long.
    queries: Vec<[Point; 2]>,
}

impl Source {
    fn file(self, folder: &Path, ending: &str) -> PathBuf {
        let (kind, extension) = if self.is_grid { ("grids", "map") } else { ("mesh", "mesh") };
        folder.join(kind).join(format!("{}.{extension}{ending}", self.name))
    }

    pub fn open(self, folder: &Path) -> Outcome<Scene> {
        let opened = navcircle_formats::open(self.file(folder, ""), &Options::default())?;
        let Content::Level(level) = opened.content else {
            return Err(format!("{} is not a level", self.name).into());
        };
        let rows = navcircle_formats::open_queries(self.file(folder, ".scen"))?;
        let queries = rows.iter().map(|row| [row.from, row.to]).collect();
        Ok(Scene { source: self, level, queries })
    }
}

impl Scene {
    /// The edges of the floor, which lies to their left.
    pub fn rings(&self) -> impl Iterator<Item = &[Point]> {
        self.level.floors.iter().flat_map(|floor| floor.rings())
    }

    pub fn walls(&self) -> usize {
        self.rings().map(<[Point]>::len).sum()
    }

    pub fn bounds(&self) -> Bounds {
        Bounds::around(self.rings().flatten().copied())
    }

    /// The queries that go somewhere, and have a path for this radius.
    pub fn open_queries(&self, map: &NavMap, radius: f64) -> Vec<[Point; 2]> {
        let is_open = |&[from, to]: &[Point; 2]| from != to && map.connects(from, to, radius);
        self.queries.iter().copied().filter(is_open).collect()
    }

    /// With the walls that a map of it has now.
    pub fn as_changed(&self, map: &NavMap) -> Self {
        let level = Level::new().floor(Shape { outer: Vec::new(), holes: map.outline() });
        Self { source: self.source, level, queries: self.queries.clone() }
    }

    /// Nine copies of the level, side by side in three rows.
    pub fn tiled(&self) -> Level {
        let size = self.bounds().size();
        let mut level = Level::new();
        for copy in 0..9 {
            let shift = Point::new(size.x * f64::from(copy % 3), size.y * f64::from(copy / 3));
            for mut floor in self.level.floors.iter().cloned() {
                let points = floor.outer.iter_mut().chain(floor.holes.iter_mut().flatten());
                points.for_each(|point| *point += shift);
                level.floors.push(floor);
            }
        }
        level
    }
}

pub fn anywhere(bounds: Bounds, rng: &mut fastrand::Rng) -> Point {
    bounds.min + Point::new(bounds.size().x * rng.f64(), bounds.size().y * rng.f64())
}

/// At most `count` items, evenly spaced.
pub fn sample<T: Copy>(items: &[T], count: usize) -> Vec<T> {
    let count = count.min(items.len());
    (0..count).map(|index| items[(2 * index + 1) * items.len() / (2 * count)]).collect()
}

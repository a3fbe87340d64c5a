//! Reading files from memory, and asking plain questions of the result.

use std::io;
use std::path::{Path, PathBuf};

use navcircle::{Level, Point, Shape};
use navcircle_formats::{Content, Error, Opened, Options, read};

/// A level file and those that it refers to, with options.
#[derive(Clone)]
pub struct Files {
    pub files: Vec<(&'static str, Vec<u8>)>,
    pub options: Options,
}

pub fn file(name: &'static str, content: impl AsRef<[u8]>) -> Files {
    Files { files: Vec::new(), options: Options::default() }.and(name, content)
}

impl Files {
    pub fn and(mut self, name: &'static str, content: impl AsRef<[u8]>) -> Self {
        self.files.push((name, content.as_ref().to_vec()));
        self
    }

    /// A copy with one more of the program's flags.
    pub fn with(&self, flag: &str, value: &str) -> Self {
        let mut options = self.options.clone();
        match flag {
            "--blocked" => options.blocked.push(value.into()),
            "--floor" => options.floor.push(value.into()),
            "--ignore" => options.ignore.push(value.into()),
            "--door" => options.doors.push(value.into()),
            "--terrain" => options.terrain.push(value.into()),
            "--level" => options.level = Some(value.into()),
            "--project" => options.project = Some(value.into()),
            "--depth" => options.depth = value.parse().ok(),
            "--tolerance" => options.tolerance = value.parse().ok(),
            "--simplify" => options.simplify = value.parse().ok(),
            _ => panic!("no flag {flag}"),
        }
        Self { options, ..self.clone() }
    }

    pub fn try_open(&self) -> Result<Opened, Error> {
        let fetch = |path: &Path| {
            let found = self.files.iter().find(|(name, _)| path == Path::new(name));
            found.map(|(_, bytes)| bytes.clone()).ok_or(io::ErrorKind::NotFound.into())
        };
        read(self.files[0].0, &self.files[0].1, &self.options, fetch)
    }

    #[track_caller]
    pub fn open(&self) -> Opened {
        self.try_open().map_err(|error| error.to_string()).unwrap()
    }

    #[track_caller]
    pub fn level(&self) -> Level {
        let Content::Level(level) = self.open().content else { panic!("not a level") };
        level
    }

    #[track_caller]
    pub fn has_area(&self, expected: f64) {
        let area = self.open().bake().unwrap().floor_area();
        assert!((area - expected).abs() <= expected * 1e-6, "the area is {area}, not {expected}");
    }

    /// Checks the middle of each square of this size against a picture: `.` is floor.
    #[track_caller]
    pub fn looks_like(&self, size: f64, picture: &[&str]) {
        let level = self.level();
        let middle = |index: usize| (index as f64 + 0.5) * size;
        let letter = |x, y| if is_floor(&level, [middle(x), middle(y)]) { '.' } else { '#' };
        let row = |y: usize| (0..picture[y].len()).map(|x| letter(x, y)).collect::<String>();
        assert_eq!((0..picture.len()).map(row).collect::<Vec<_>>(), picture);
    }

    #[track_caller]
    pub fn is_refused(&self, words: &[&str]) {
        says(&self.try_open().expect_err("it should be refused").to_string(), words);
    }

    #[track_caller]
    pub fn warns(&self, words: &[&str]) {
        says(&self.open().warnings.join("\n"), words);
    }
}

/// What `open` makes of a file of this name and content.
pub fn on_disk<T>(name: &str, content: impl AsRef<[u8]>, open: impl FnOnce(PathBuf) -> T) -> T {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join(name), content).unwrap();
    open(folder.path().join(name))
}

#[track_caller]
pub fn says(message: &str, words: &[&str]) {
    assert!(words.iter().all(|word| message.contains(word)), "{message:?} lacks one of {words:?}");
}

pub fn is_floor(level: &Level, point: impl Into<Point>) -> bool {
    let point = point.into();
    let any_holds = |shapes: &[Shape]| shapes.iter().any(|shape| holds(shape, point));
    any_holds(&level.floors) && !any_holds(&level.obstacles)
}

pub fn holds(shape: &Shape, point: Point) -> bool {
    let crosses = |&(a, b): &(Point, Point)| {
        (a.y <= point.y) != (b.y <= point.y) && point.x < a.lerp(b, (point.y - a.y) / (b.y - a.y)).x
    };
    edges(shape).filter(crosses).count() % 2 == 1
}

pub fn edges(shape: &Shape) -> impl Iterator<Item = (Point, Point)> {
    shape.rings().flat_map(|ring| ring.iter().copied().zip(ring.iter().copied().cycle().skip(1)))
}

pub fn distance_to_edge(shape: &Shape, point: Point) -> f64 {
    let distance = |(a, b): (Point, Point)| {
        point.distance(a.lerp(b, ((point - a).dot(b - a) / (b - a).dot(b - a)).clamp(0.0, 1.0)))
    };
    edges(shape).map(distance).fold(f64::INFINITY, f64::min)
}

/// The same text as other editors save it.
pub fn resaved(text: &str) -> Vec<Vec<u8>> {
    let marked = format!("\u{feff}{text}");
    let utf16 =
        |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
    vec![
        text.replace('\n', "\r\n").into(),
        text.replace('\n', "\r").into(),
        format!("\n{}\n\n", text.replace('\n', " \n\n")).into(),
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        marked.into(),
    ]
}

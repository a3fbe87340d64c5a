//! ROS occupancy maps, read by the rules of Nav2's map server from Jazzy on: in metres, with y up.

use std::path::PathBuf;

use navcircle::{Level, Point};

use super::picture::{Picture, Pixel};
use super::yaml::{self, Entry, Mapping};
use crate::import::{Affine, Choices, Role, Sort};
use crate::source::{Source, resolve};
use crate::text::{coordinate, counted, quoted};
use crate::{Content, Error, Format, LayerReport, Opened};

const KEYS: [&str; 7] =
    ["image", "resolution", "origin", "mode", "negate", "occupied_thresh", "free_thresh"];

/// What map savers paint unknown space with.
const UNKNOWN_SHADE: f64 = 205.0 / 255.0;

#[derive(Clone, Copy, PartialEq)]
enum Occupancy {
    Free,
    /// Between free and occupied, which Nav2 crosses at a cost.
    Partial,
    Occupied,
    Unknown,
}

/// Each occupancy's name, and whether it is floor by default.
const OCCUPANCIES: [(&str, bool); 4] =
    [("free", true), ("partial", true), ("occupied", false), ("unknown", false)];

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    Trinary,
    Scale,
    Raw,
}

/// How a pixel's shade tells its occupancy.
struct Scale {
    mode: Mode,
    negate: bool,
    /// Both are inclusive. Nav2 compares in single precision, which decides the ties.
    free_up_to: f32,
    occupied_from: f32,
}

struct Settings(Mapping);

pub(crate) fn read_ros(text: &str, source: &mut Source) -> Result<Opened, Error> {
    let settings = Settings(yaml::mapping(text)?);
    let [image] = settings.get("image", Ok)?;
    let mut warnings = settings.unknown_keys()?;
    let [resolution] = settings.get("resolution", |word| match coordinate(word)? {
        size if size > 0.0 => Ok(size),
        _ => Err(Error::invalid("it must be above 0")),
    })?;
    let [x, y, yaw] = settings.get("origin", coordinate)?;
    let scale = Scale::read(&settings)?;
    let mut frees_unknown = false;
    let (path, bytes) = fetch_image(source, image, &mut warnings)?;
    let picture = Picture::decode(&bytes, &mut |pixel| {
        let occupancy = scale.occupancy(pixel);
        frees_unknown |= occupancy == Occupancy::Free && pixel.colour == [UNKNOWN_SHADE; 3];
        occupancy as u8
    });
    let picture = picture.map_err(|error| error.in_file(&path))?;
    if frees_unknown && !scale.negate {
        warnings.push(format!(
            "the grey that is saved for unknown space counts as free, since free_thresh is {}: \
             0.196 would block it",
            scale.free_up_to
        ));
    }

    let (is_floor, layers) = choose(picture.counts(), Choices::new(source.options))?;
    let floor =
        picture.floor(&is_floor, source.options.simplify.map(|distance| distance / resolution))?;
    // The origin is the pose of the image's bottom left corner.
    let to_world = Affine::shift(Point::new(0.0, -(picture.height as f64)))
        .then(Affine::scale(resolution, -resolution))
        .then(Affine::rotation(yaw.to_degrees()))
        .moved(Point::new(x, y));
    let mut level = Level::new().floor(to_world.shape(floor));
    for class in (1..OCCUPANCIES.len()).filter(|&class| is_floor[class]) {
        let cells = picture.floor(&[0, 1, 2, 3].map(|other| other == class), None)?;
        level = level.terrain(OCCUPANCIES[class].0, to_world.shape(cells));
    }
    Ok(Opened { layers, warnings, ..Opened::new(Format::Ros, Content::Level(level)) })
}

/// Map savers write the image's full path on the robot, and the two files are then copied together.
fn fetch_image(
    source: &mut Source,
    image: &str,
    warnings: &mut Vec<String>,
) -> Result<(PathBuf, Vec<u8>), Error> {
    let named = resolve(source.name, image);
    let beside = source.name.with_file_name(named.file_name().unwrap_or_default());
    match source.fetch(&named) {
        Err(missing) if beside != named => {
            let bytes = source.fetch(&beside).map_err(|_| missing)?;
            let (named, read) = (named.display(), beside.display());
            warnings.push(format!("{named} cannot be read, so {read} stands in for it"));
            Ok((beside, bytes))
        }
        bytes => Ok((named, bytes?)),
    }
}

/// Which occupancies are floor, and the account of them.
fn choose(
    counts: [usize; 4],
    mut choices: Choices,
) -> Result<([bool; 4], Vec<LayerReport>), Error> {
    let (mut is_floor, mut layers) = ([false; 4], Vec::new());
    for (index, (name, by_default)) in OCCUPANCIES.into_iter().enumerate() {
        let role = choices.offer(Sort::Values, name);
        if counts[index] > 0 {
            is_floor[index] =
                role.map_or(by_default, |role| matches!(role, Role::Floor | Role::Ignored));
            let verb = if is_floor[index] { "laid floor on" } else { "blocked" };
            let effect = format!("{verb} {}", counted(counts[index], "pixel"));
            layers.push(LayerReport { name: name.to_owned(), effect });
        }
    }
    choices.check_all_met()?;
    if is_floor == [false; 4] {
        return Err(choices.ask("no pixel is free: check negate and free_thresh, or use --floor"));
    }
    Ok((is_floor, layers))
}

impl Settings {
    /// The `N` values of a key that must be there.
    fn get<'a, T, const N: usize>(
        &'a self,
        key: &str,
        read: impl Fn(&'a str) -> Result<T, Error>,
    ) -> Result<[T; N], Error> {
        let mut entries = self.0.entries.iter().filter(|entry| entry.key == key);
        let entry =
            entries.next().ok_or_else(|| Error::invalid(format!("a ROS map needs \"{key}\"")))?;
        if let Some(again) = entries.next() {
            return Err(Error::invalid(format!("\"{key}\" is given twice")).at_line(again.line));
        }
        let values: Result<Vec<T>, Error> =
            self.0.scalars[entry.items.clone()].iter().map(|item| read(item)).collect();
        let miscounted = |_| {
            Error::invalid(format!("expected {}, not {}", counted(N, "value"), entry.items.len()))
        };
        values
            .and_then(|values| values.try_into().map_err(miscounted))
            .map_err(|error| error.at(key).at_line(entry.line))
    }

    /// Nav2 passes over other keys. A misspelt `mode`, the only optional one, would change the map.
    fn unknown_keys(&self) -> Result<Vec<String>, Error> {
        let unknown = self.0.entries.iter().filter(|entry| !KEYS.contains(&&*entry.key));
        let warning = |entry: &Entry| match &self.0.scalars[entry.items.clone()] {
            [value] if Mode::named(value).is_ok() => {
                Err(Error::invalid(format!("unknown key {}: is it mode?", quoted(&entry.key)))
                    .at_line(entry.line))
            }
            _ => Ok(format!("line {}: the key {} is not used", entry.line, quoted(&entry.key))),
        };
        unknown.map(warning).collect()
    }
}

impl Mode {
    fn named(word: &str) -> Result<Self, Error> {
        match &*word.to_lowercase() {
            "trinary" => Ok(Self::Trinary),
            "scale" => Ok(Self::Scale),
            "raw" => Ok(Self::Raw),
            _ => Err(Error::invalid(format!("{} is not trinary, scale or raw", quoted(word)))),
        }
    }
}

impl Scale {
    fn read(settings: &Settings) -> Result<Self, Error> {
        let has_mode = settings.0.entries.iter().any(|entry| entry.key == "mode");
        let [mode] = if has_mode { settings.get("mode", Mode::named)? } else { [Mode::Trinary] };
        let [negate] = settings.get("negate", |word| match &*word.to_lowercase() {
            "1" | "true" | "yes" | "on" => Ok(true),
            "0" | "false" | "no" | "off" => Ok(false),
            _ => Err(Error::invalid(format!("{} is not 0 or 1", quoted(word)))),
        })?;
        let share = |word| match coordinate(word)? {
            share @ 0.0..=1.0 => Ok(share as f32),
            other => Err(Error::invalid(format!("{other} is not from 0 to 1"))),
        };
        let ([free_up_to], [occupied_from]) =
            (settings.get("free_thresh", share)?, settings.get("occupied_thresh", share)?);
        Ok(Self { mode, negate, free_up_to, occupied_from })
    }

    fn occupancy(&self, Pixel { colour: [red, green, blue], alpha }: Pixel) -> Occupancy {
        // The luma of Rec. 601, in eight bits.
        let grey = ((0.299 * red + 0.587 * green + 0.114 * blue) * 255.0).round() as u8;
        let shade = f32::from(grey) / 255.0;
        let occupied = if self.negate { shade } else { 1.0 - shade };
        match self.mode {
            Mode::Raw => match grey {
                0 => Occupancy::Free,
                1..100 => Occupancy::Partial,
                100 => Occupancy::Occupied,
                _ => Occupancy::Unknown,
            },
            _ if alpha.is_some_and(|alpha| (alpha * 255.0).round() < 255.0) => Occupancy::Unknown,
            _ if occupied <= self.free_up_to => Occupancy::Free,
            _ if occupied >= self.occupied_from => Occupancy::Occupied,
            Mode::Scale => Occupancy::Partial,
            Mode::Trinary => Occupancy::Unknown,
        }
    }
}

//! The values of options, checked as they are parsed.

use std::path::{Path, PathBuf};

use navcircle::limits::MAX_COORDINATE;
use navcircle::{Bounds, NavMap, Place, Point};

use crate::console::quoted;

type Parsed<T> = Result<T, String>;

/// The most links in a body.
pub const MAX_LINKS: usize = 10_000;

/// The most random agents.
const MAX_AGENTS: usize = 1_000_000;

fn number(text: &str) -> Parsed<f64> {
    match text.trim().parse::<f64>() {
        Ok(number) if number.abs() <= MAX_COORDINATE => Ok(number),
        Ok(_) => Err(format!("{} is not a number within ±{MAX_COORDINATE:e}", quoted(text))),
        Err(_) if text.contains(',') => Err("write one number, with a decimal point".to_owned()),
        Err(_) => Err(format!("{} is not a number", quoted(text))),
    }
}

fn numbers<const N: usize>(text: &str, example: &str) -> Parsed<[f64; N]> {
    let bare = text.trim().trim_start_matches(['(', '[']).trim_end_matches([')', ']']);
    let numbers: Vec<f64> = bare.split(',').map(number).collect::<Parsed<_>>()?;
    numbers
        .try_into()
        .map_err(|_| format!("write {N} numbers with commas between, as in {example}"))
}

pub fn point(text: &str) -> Parsed<Point> {
    numbers(text, "-3,4.5").map(Point::from)
}

/// A point, and perhaps the name of its storey.
#[derive(Clone)]
pub struct Whereabouts(Point, Option<String>);

pub fn whereabouts(text: &str) -> Parsed<Whereabouts> {
    let (at, storey) = text.split_once('@').map_or((text, None), |(at, name)| (at, Some(name)));
    Ok(Whereabouts(point(at)?, storey.map(|name| name.trim().to_owned())))
}

impl Whereabouts {
    pub fn on(&self, map: &NavMap) -> anyhow::Result<Place> {
        Ok(Place {
            point: self.0,
            storey: self.1.as_ref().map(|name| map.storey(name)).transpose()?,
        })
    }
}

/// Degrees, as a unit vector.
pub fn heading(text: &str) -> Parsed<Point> {
    number(text).map(|degrees| Point::from_angle((degrees % 360.0).to_radians()))
}

pub fn bounds(text: &str) -> Parsed<Bounds> {
    let [x0, y0, x1, y1] = numbers(text, "0,0,40,30")?;
    if x0 == x1 || y0 == y1 {
        return Err("the rectangle between these corners is empty".to_owned());
    }
    Ok(Bounds::around([Point::new(x0, y0), Point::new(x1, y1)]))
}

pub fn not_negative(text: &str) -> Parsed<f64> {
    let number = number(text)?;
    if number >= 0.0 { Ok(number.abs()) } else { Err("it cannot be negative".to_owned()) }
}

pub fn positive(text: &str) -> Parsed<f64> {
    let number = number(text)?;
    if number > 0.0 { Ok(number) } else { Err("it must be more than 0".to_owned()) }
}

fn count(text: &str, most: usize) -> Parsed<usize> {
    let count = text.trim().parse().ok().filter(|count| (1..=most).contains(count));
    count.ok_or_else(|| format!("it must be a whole number from 1 to {most}"))
}

pub fn links(text: &str) -> Parsed<usize> {
    count(text, MAX_LINKS)
}

pub fn agents(text: &str) -> Parsed<usize> {
    count(text, MAX_AGENTS)
}

pub fn keys(text: &str) -> Parsed<u64> {
    let (digits, radix) = match text.split_at_checked(2) {
        Some(("0x", digits)) => (digits, 16),
        Some(("0b", digits)) => (digits, 2),
        _ => (text, 10),
    };
    let refusal = "write a mask with a bit for each key, such as 5, 0b101 or 0x5";
    u64::from_str_radix(digits, radix).map_err(|_| refusal.to_owned())
}

/// Where a picture goes, and in what form.
#[derive(Clone)]
pub struct PictureFile {
    pub path: PathBuf,
    pub is_png: bool,
}

pub fn picture(text: &str) -> Parsed<PictureFile> {
    let path = PathBuf::from(text);
    let is_png = ends_in(&path, "png");
    if !is_png && !ends_in(&path, "svg") {
        return Err("a picture's name must end in .svg or .png".to_owned());
    }
    Ok(PictureFile { path, is_png })
}

/// Levels are told apart by their extensions, so JSON under another name might not open again.
pub fn json_file(text: &str) -> Parsed<PathBuf> {
    let path = Some(PathBuf::from(text)).filter(|path| ends_in(path, "json"));
    path.ok_or_else(|| "the name must end in .json".to_owned())
}

fn ends_in(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension))
}

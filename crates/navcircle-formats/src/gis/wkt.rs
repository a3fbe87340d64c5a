//! Well-known text. The `wkt` crate reads one plain geometry, so a text is cut into those, and
//! PostGIS's and GDAL's extensions are taken out.

use navcircle::Point;
use navcircle::limits::MAX_POINTS;
use wkt::Wkt;
use wkt::types::{Coord, LineString, Polygon};

use super::area;
use crate::limits::MAX_NESTING;
use crate::text::{coordinate, quoted};
use crate::{Error, Geometry};

type Add<'a> = &'a mut dyn FnMut(Geometry) -> Result<(), Error>;

/// Hands each point, line and polygon in a text that starts on `first_line` to `add`.
pub(super) fn parse(text: &str, first_line: usize, add: Add) -> Result<(), Error> {
    let (mut plain, mut depth, mut numbers, mut commas) = (String::new(), 0, 0, 0);
    let misshapen =
        |_| Error::invalid("a geometry has too few or too many brackets or commas for its kind");
    for (line, row) in (first_line..).zip(text.lines()) {
        let read = words(row).try_for_each(|word| {
            if numbers == 1 && [",", ")"].contains(&word) {
                return Err(Error::invalid("a point has one number, and needs x and y"));
            }
            numbers = if is_number(word) { numbers + 1 } else { 0 };
            let word = match numbers {
                0 => keyword(word)?,
                // A height and a measure.
                3 | 4 => "",
                _ => coordinate(word).and(Ok(word))?,
            };
            depth += i64::from(word == "(") - i64::from(word == ")");
            commas = if depth > 0 { commas + usize::from(word == ",") } else { 0 };
            if commas >= MAX_POINTS {
                return Err(Error::too_large("points in the level", MAX_POINTS));
            } else if depth > MAX_NESTING as i64 {
                return Err(Error::too_large("brackets inside one another", MAX_NESTING));
            } else if depth > 0 || !["", ","].contains(&word) {
                plain.extend([word, " "]);
            }
            if depth <= 0 && [")", "EMPTY"].contains(&word) {
                parts(std::mem::take(&mut plain).parse().map_err(misshapen)?, add)?;
            }
            Ok(())
        });
        read.map_err(|error| error.at_line(line))?;
    }
    let last_line = first_line + text.trim_end().matches('\n').count();
    let cut_off = || Error::invalid("the geometry is cut off, or lacks a \")\"").at_line(last_line);
    plain.is_empty().then_some(()).ok_or_else(cut_off)
}

/// Whether a text starts as a geometry does, and not as a heading such as `Polygon (WKT)`.
pub(super) fn starts_geometry(text: &str) -> bool {
    let mut words = words(text).filter(|word| keyword(word) != Ok(""));
    let is_keyword = |word| keyword(word).is_ok() || CURVED.contains(&&*stem(word));
    match [words.next(), words.next(), words.next()] {
        [Some(kind), Some("("), Some(next)] => {
            kind != "(" && is_keyword(kind) && (is_keyword(next) || is_number(next))
        }
        [Some(kind), Some(next), _] => is_keyword(kind) && keyword(next) == Ok("EMPTY"),
        _ => false,
    }
}

/// Words and marks. Semicolons and quotes only part the rows of an exported column.
fn words(text: &str) -> impl Iterator<Item = &str> {
    let marks = ['(', ')', ','];
    let pieces = text.split(|it: char| it.is_whitespace() || it == ';' || it == '"');
    let pieces = pieces.flat_map(move |piece| piece.split_inclusive(marks));
    let split =
        move |piece| <[_; 2]>::from(str::split_at(piece, piece.trim_end_matches(marks).len()));
    pieces.flat_map(split).filter(|word| !word.is_empty())
}

fn is_number(word: &str) -> bool {
    word.parse::<f64>().is_ok()
}

const PLAIN: [&str; 12] = [
    "(",
    ")",
    ",",
    "EMPTY",
    "POINT",
    "MULTIPOINT",
    "LINESTRING",
    "LINEARRING",
    "MULTILINESTRING",
    "POLYGON",
    "MULTIPOLYGON",
    "GEOMETRYCOLLECTION",
];
const CURVED: [&str; 5] =
    ["CIRCULARSTRING", "COMPOUNDCURVE", "CURVEPOLYGON", "MULTICURVE", "MULTISURFACE"];

/// A word in capitals, less its marks for extra dimensions.
fn stem(word: &str) -> String {
    word.trim_end_matches(['Z', 'M', 'z', 'm']).to_ascii_uppercase()
}

/// The plain form of a word, which is empty if the word says nothing about the plane.
fn keyword(word: &str) -> Result<&'static str, Error> {
    if let Some(mark) = PLAIN[..3].iter().find(|&&mark| mark == word) {
        return Ok(mark);
    }
    match &*stem(word) {
        stem if stem.is_empty() || stem.starts_with("SRID=") => Ok(""),
        "TRIANGLE" => Ok("POLYGON"),
        "TIN" | "POLYHEDRALSURFACE" => Ok("MULTIPOLYGON"),
        kind if CURVED.contains(&kind) => Err(Error::invalid(format!(
            "{kind} is not read: make its curves lines first, as ST_CurveToLine does"
        ))),
        stem => PLAIN.into_iter().find(|&known| known == stem).ok_or_else(|| {
            Error::invalid(format!("{} is neither a number nor a kind of geometry", quoted(word)))
        }),
    }
}

fn parts(geometry: Wkt<f64>, add: Add) -> Result<(), Error> {
    let point = |at: &Coord<f64>| Point::new(at.x, at.y);
    let line = |line: &LineString<f64>| Vec::from_iter(line.coords().iter().map(point));
    let polygon = |polygon: &Polygon<f64>| area(polygon.rings().iter().map(line));
    match geometry {
        Wkt::Point(it) => it.coord().map(point).map(Geometry::Point).map_or(Ok(()), add),
        Wkt::LineString(it) => add(Geometry::Line(line(&it))),
        Wkt::Polygon(it) => add(polygon(&it)),
        Wkt::MultiPoint(all) => all
            .points()
            .iter()
            .filter_map(|it| it.coord().map(point))
            .map(Geometry::Point)
            .try_for_each(add),
        Wkt::MultiLineString(all) => {
            all.line_strings().iter().map(line).map(Geometry::Line).try_for_each(add)
        }
        Wkt::MultiPolygon(all) => all.polygons().iter().map(polygon).try_for_each(add),
        Wkt::GeometryCollection(all) => {
            all.into_inner().0.into_iter().try_for_each(|it| parts(it, add))
        }
    }
}

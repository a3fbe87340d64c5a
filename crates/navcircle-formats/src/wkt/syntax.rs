//! The grammar of well-known text, in PostGIS's extended form too.

use navcircle::{Point, Shape};

use crate::limits::MAX_NESTING;
use crate::text::{coordinate, quoted};
use crate::{Error, Geometry};

const CURVED: [&str; 5] =
    ["CIRCULARSTRING", "COMPOUNDCURVE", "CURVEPOLYGON", "MULTICURVE", "MULTISURFACE"];

/// Hands each point, line and polygon in a text that starts on `first_line` to `add`.
pub(super) fn parse(
    text: &str,
    first_line: usize,
    add: &mut dyn FnMut(Geometry) -> Result<(), Error>,
) -> Result<(), Error> {
    let mut parser = Parser { rest: text, add };
    parser.geometries().map_err(|error| {
        error.at_line(first_line + text[..text.len() - parser.rest.len()].matches('\n').count())
    })
}

/// Whether a bracket in this text opens on a pair of numbers, as in any geometry but an empty one.
pub(super) fn has_positions(text: &str) -> bool {
    text.split('(').skip(1).any(|inside| {
        let words = inside.split([',', ')']).next().unwrap_or_default().split_whitespace();
        words.take(2).filter(|word| word.parse::<f64>().is_ok()).count() == 2
    })
}

struct Parser<'a, 'f> {
    rest: &'a str,
    add: &'f mut dyn FnMut(Geometry) -> Result<(), Error>,
}

impl<'a> Parser<'a, '_> {
    fn geometries(&mut self) -> Result<(), Error> {
        loop {
            // What parts the rows of an exported column.
            while [",", ";", "\""].iter().any(|filler| self.accept(filler)) {}
            match self.peek() {
                "" => return Ok(()),
                word if word.to_uppercase().starts_with("SRID=") => _ = self.next(),
                _ => self.geometry(0)?,
            }
        }
    }

    fn geometry(&mut self, depth: usize) -> Result<(), Error> {
        if depth > MAX_NESTING {
            return Err(Error::too_large("collections inside one another", MAX_NESTING));
        }
        let word = self.next();
        let _extra_dimensions = ["Z", "M", "ZM"].iter().any(|mark| self.accept(mark));
        let parts = match word.to_uppercase().trim_end_matches(['Z', 'M']) {
            "POINT" => self.list(Self::point),
            "MULTIPOINT" => self.list(|parser| match parser.peek() {
                "(" => parser.list(Self::point).map(drop),
                _ => parser.point(),
            }),
            "LINESTRING" | "LINEARRING" => return self.line(),
            "MULTILINESTRING" => self.list(Self::line),
            "POLYGON" | "TRIANGLE" => return self.polygon(),
            "MULTIPOLYGON" | "TIN" | "POLYHEDRALSURFACE" => self.list(Self::polygon),
            "GEOMETRYCOLLECTION" => self.list(|parser| parser.geometry(depth + 1)),
            kind if CURVED.contains(&kind) => Err(Error::invalid(format!(
                "{kind} is not read: make its curves lines first, as ST_CurveToLine does"
            ))),
            _ => Err(unexpected(word, "POLYGON, LINESTRING, POINT, or a collection of them")),
        };
        parts.map(drop)
    }

    fn polygon(&mut self) -> Result<(), Error> {
        let mut rings = self.list(|parser| parser.list(Self::position))?.into_iter();
        let Some(outer) = rings.next() else { return Ok(()) };
        (self.add)(Geometry::Area(Shape { outer, holes: rings.collect() }))
    }

    fn line(&mut self) -> Result<(), Error> {
        let line = self.list(Self::position)?;
        if line.is_empty() { Ok(()) } else { (self.add)(Geometry::Line(line)) }
    }

    fn point(&mut self) -> Result<(), Error> {
        let point = self.position()?;
        (self.add)(Geometry::Point(point))
    }

    /// Two numbers, and perhaps a height and a measure, which are dropped.
    fn position(&mut self) -> Result<Point, Error> {
        let point = Point::new(coordinate(self.next())?, coordinate(self.next())?);
        for _ in 0..2 {
            if self.peek().parse::<f64>().is_ok() {
                self.next();
            }
        }
        Ok(point)
    }

    /// Items in parentheses, or `EMPTY`.
    fn list<T>(
        &mut self,
        mut item: impl FnMut(&mut Self) -> Result<T, Error>,
    ) -> Result<Vec<T>, Error> {
        let mut items = Vec::new();
        if self.accept("EMPTY") {
            return Ok(items);
        }
        if !self.accept("(") {
            return Err(unexpected(self.next(), "\"(\""));
        }
        loop {
            items.push(item(self)?);
            match self.next() {
                "," => {}
                ")" => return Ok(items),
                word => return Err(unexpected(word, "\",\" or \")\"")),
            }
        }
    }

    /// The next word or mark, or nothing at the end.
    fn peek(&self) -> &'a str {
        let rest = self.rest.trim_start();
        let ends_word = |byte: u8| byte.is_ascii_whitespace() || b"(),;\"".contains(&byte);
        &rest[..rest.bytes().position(ends_word).map_or(rest.len(), |length| length.max(1))]
    }

    fn next(&mut self) -> &'a str {
        let word = self.peek();
        self.rest = &self.rest.trim_start()[word.len()..];
        word
    }

    fn accept(&mut self, word: &str) -> bool {
        self.peek().eq_ignore_ascii_case(word) && !self.next().is_empty()
    }
}

fn unexpected(word: &str, wanted: &str) -> Error {
    let found = if word.is_empty() { "the end of the file".to_owned() } else { quoted(word) };
    Error::invalid(format!("expected {wanted}, not {found}"))
}

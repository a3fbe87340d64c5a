//! Benchmark meshes: vertices, then faces that know their neighbours.
//!
//! Version 3 is Iron Harvest's. Version 2 is Polyanya's: it counts from 0, has only walkable faces,
//! and lists the faces round each vertex.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use navcircle::limits::MAX_POINTS;
use navcircle::{Level, Point, Shape};

use crate::text::{coordinate, filled_lines, quoted};
use crate::{Content, Error, Format, Opened};

/// A side of a walkable face.
struct Edge {
    face: usize,
    ends: [usize; 2],
    /// The face beyond, counted from 1: negative if the edge cannot be crossed, 0 if there is none.
    neighbour: i64,
}

#[derive(Clone, Copy)]
struct Header {
    /// The number of the first vertex, and of the first face.
    first: i64,
    vertices: i64,
    faces: i64,
}

pub(crate) fn read(text: &str) -> Result<Opened, Error> {
    let words = filled_lines(text).flat_map(|(number, line)| {
        let code = line.split_once("//").map_or(line, |(code, _)| code);
        code.split_whitespace().map(move |word| (number, word))
    });
    let mut words = Words(words);
    let header = words.header()?;
    let face_count = header.faces;
    let vertices: Vec<_> =
        (0..header.vertices).map(|_| words.vertex(header)).collect::<Result<_, _>>()?;
    let mut edges = Vec::new();
    let walkable: Vec<bool> = (0..face_count)
        .map(|face| words.face(face as usize, header, &mut edges))
        .collect::<Result<_, _>>()?;
    if let Some((line, _)) = words.0.next() {
        return Err(Error::invalid(format!("there are more than {face_count} faces")).at_line(line));
    }
    Ok(Opened::new(Format::Mesh, Content::Level(outline(&vertices, &walkable, &edges)?)))
}

fn outline(vertices: &[Point], walkable: &[bool], edges: &[Edge]) -> Result<Level, Error> {
    let mut level = Level::new();
    let mut onward = vec![Vec::new(); vertices.len()];
    let mut rims = BTreeSet::new();
    let bits = |vertex: usize| <[f64; 2]>::from(vertices[vertex]).map(f64::to_bits);
    for &Edge { face, ends: [from, to], neighbour } in edges {
        let beyond = (neighbour.unsigned_abs() as usize).checked_sub(1);
        match beyond.filter(|&beyond| walkable[beyond]) {
            None => {
                onward[from].push(to);
                // Two rims that lie back to back would cancel in the fill.
                if rims.contains(&[bits(to), bits(from)]) {
                    level.walls.push(vec![vertices[from], vertices[to]]);
                }
                rims.insert([bits(from), bits(to)]);
            }
            Some(beyond) if neighbour < 0 && face < beyond => {
                level.walls.push(vec![vertices[from], vertices[to]]);
            }
            Some(_) => {}
        }
    }
    // The fill is even-odd, so where rings touch it does not matter which way each goes on.
    let mut rings = Vec::new();
    for start in 0..vertices.len() {
        let (mut ring, mut at) = (Vec::new(), start);
        while let Some(next) = onward[at].pop() {
            ring.push(vertices[at]);
            at = next;
        }
        if at != start {
            let cause = "the floor's edge breaks off: faces disagree about their neighbours";
            return Err(Error::invalid(cause).at(format_args!("vertex {}", at + 1)));
        }
        rings.extend((!ring.is_empty()).then_some(ring));
    }
    let outer = rings.pop().ok_or(navcircle::Error::NoFloor)?;
    Ok(level.floor(Shape { outer, holes: rings }))
}

/// The file's words, each with its line.
struct Words<I>(I);

impl<'a, I: Iterator<Item = (usize, &'a str)>> Words<I> {
    fn next(&mut self, what: &str) -> Result<(usize, &'a str), Error> {
        self.0.next().ok_or_else(|| Error::invalid(format!("the file ends where {what} should be")))
    }

    fn integer(&mut self, what: &str, range: RangeInclusive<i64>) -> Result<i64, Error> {
        let (line, word) = self.next(what)?;
        word.parse().ok().filter(|number| range.contains(number)).ok_or_else(|| {
            let (word, (least, most)) = (quoted(word), range.into_inner());
            Error::invalid(format!("{what} must be from {least} to {most}, not {word}"))
                .at_line(line)
        })
    }

    fn vertex(&mut self, header: Header) -> Result<Point, Error> {
        let mut number = || {
            let (line, word) = self.next("a vertex")?;
            coordinate(word).map_err(|error| error.at_line(line))
        };
        let point = Point::new(number()?, number()?);
        if header.first == 0 {
            for _ in 0..self.integer("a vertex's count of faces", 0..=2 * header.faces + 2)? {
                self.integer("a face's number", -1..=header.faces - 1)?;
            }
        }
        Ok(point)
    }

    fn header(&mut self) -> Result<Header, Error> {
        let ((line, magic), (_, version)) = (self.next("\"mesh\"")?, self.next("the version")?);
        if !magic.eq_ignore_ascii_case("mesh") || !["2", "3"].contains(&version) {
            let cause =
                "this kind of mesh is not read: it must start with \"mesh\", and version 2 or 3";
            return Err(Error::unsupported(cause).at_line(line));
        }
        Ok(Header {
            first: i64::from(version == "3"),
            vertices: self.integer("the count of vertices", 3..=MAX_POINTS as i64)?,
            faces: self.integer("the count of faces", 1..=2 * MAX_POINTS as i64)?,
        })
    }

    /// Whether the next face is walkable. If so, its sides are added to `edges`.
    fn face(
        &mut self,
        face: usize,
        Header { first, vertices, faces }: Header,
        edges: &mut Vec<Edge>,
    ) -> Result<bool, Error> {
        let walkable = first == 0 || self.integer("a face's walkable flag", 0..=1)? == 1;
        let sides = self.integer("a face's count of sides", 3..=vertices)? as usize;
        let corners: Vec<i64> = (0..sides)
            .map(|_| self.integer("a vertex's number", first..=vertices - 1 + first))
            .collect::<Result<_, _>>()?;
        for side in 0..sides {
            let numbers = if first == 0 { -1..=faces - 1 } else { -faces..=faces };
            let neighbour = self.integer("a neighbour's number", numbers)? + 1 - first;
            let ends =
                [(side + sides - 1) % sides, side].map(|end| (corners[end] - first) as usize);
            edges.extend(walkable.then_some(Edge { face, ends, neighbour }));
        }
        Ok(walkable)
    }
}

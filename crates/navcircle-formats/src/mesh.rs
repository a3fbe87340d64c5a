//! Meshes of the Iron Harvest benchmark: vertices, then faces that know their neighbours.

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

pub(crate) fn read(text: &str) -> Result<Opened, Error> {
    let words = filled_lines(text).flat_map(|(number, line)| {
        let code = line.split_once("//").map_or(line, |(code, _)| code);
        code.split_whitespace().map(move |word| (number, word))
    });
    let mut words = Words(words);
    let (vertex_count, face_count) = words.header()?;
    let vertices: Vec<_> = (0..vertex_count).map(|_| words.point()).collect::<Result<_, _>>()?;
    let mut edges = Vec::new();
    let walkable: Vec<bool> = (0..face_count)
        .map(|face| words.face(face as usize, vertex_count, face_count, &mut edges))
        .collect::<Result<_, _>>()?;
    if let Some((line, _)) = words.0.next() {
        return Err(Error::invalid(format!("there are more than {face_count} faces")).at_line(line));
    }
    Ok(Opened::new(Format::Mesh, Content::Level(outline(&vertices, &walkable, &edges)?)))
}

fn outline(vertices: &[Point], walkable: &[bool], edges: &[Edge]) -> Result<Level, Error> {
    let mut level = Level::new();
    let mut onward = vec![Vec::new(); vertices.len()];
    for &Edge { face, ends: [from, to], neighbour } in edges {
        let beyond = (neighbour.unsigned_abs() as usize).checked_sub(1);
        match beyond.filter(|&beyond| walkable[beyond]) {
            None => onward[from].push(to),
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

    fn point(&mut self) -> Result<Point, Error> {
        let mut number = || {
            let (line, word) = self.next("a vertex")?;
            coordinate(word).map_err(|error| error.at_line(line))
        };
        Ok(Point::new(number()?, number()?))
    }

    /// The counts of vertices and of faces.
    fn header(&mut self) -> Result<(i64, i64), Error> {
        let ((line, magic), (_, version)) = (self.next("\"mesh\"")?, self.next("the version")?);
        if !magic.eq_ignore_ascii_case("mesh") || version != "3" {
            return Err(Error::invalid("it must start with \"mesh\" and version 3").at_line(line));
        }
        let vertices = self.integer("the count of vertices", 3..=MAX_POINTS as i64)?;
        Ok((vertices, self.integer("the count of faces", 1..=2 * MAX_POINTS as i64)?))
    }

    /// Whether the next face is walkable. If so, its sides are added to `edges`.
    fn face(
        &mut self,
        face: usize,
        vertices: i64,
        faces: i64,
        edges: &mut Vec<Edge>,
    ) -> Result<bool, Error> {
        let walkable = self.integer("a face's walkable flag", 0..=1)? == 1;
        let sides = self.integer("a face's count of sides", 3..=vertices)? as usize;
        let corners: Vec<i64> = (0..sides)
            .map(|_| self.integer("a vertex's number", 1..=vertices))
            .collect::<Result<_, _>>()?;
        for side in 0..sides {
            let neighbour = self.integer("a neighbour's number", -faces..=faces)?;
            let ends = [(side + sides - 1) % sides, side].map(|end| corners[end] as usize - 1);
            edges.extend(walkable.then_some(Edge { face, ends, neighbour }));
        }
        Ok(walkable)
    }
}

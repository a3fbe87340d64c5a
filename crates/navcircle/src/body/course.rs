//! Lines and arcs as a driver sees them: where it faces, how it steers, and in which gear.

use crate::saved::{Saved, saved_fields};
use crate::{Path, Piece, Point};

/// A position, and the unit vector along which something faces there.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Place {
    pub at: Point,
    pub facing: Point,
}

saved_fields!(Place { at, facing });

impl Place {
    pub fn new(at: Point, facing: Point) -> Self {
        Self { at, facing }
    }

    pub fn is_sound(self) -> bool {
        self.at.is_valid() && (self.facing.length() - 1.0).abs() < 1e-3
    }

    pub fn turned_round(self) -> Self {
        Self::new(self.at, -self.facing)
    }

    pub fn ahead(self, distance: f64) -> Point {
        self.at + self.facing * distance
    }

    /// A direction as seen from here: x is ahead, and y is to the left.
    pub fn sees(self, direction: Point) -> Point {
        Point::new(self.facing.dot(direction), self.facing.cross(direction))
    }

    /// The curvature of the arc from here through `aim`.
    pub fn curvature_to(self, aim: Point) -> f64 {
        let offset = self.sees(aim - self.at);
        if offset.y == 0.0 { 0.0 } else { 2.0 * offset.y / offset.length_squared() }
    }
}

/// A line or an arc, driven with the wheel held still.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Stride {
    pub from: Place,
    /// Positive if the center of the turn is to the left.
    pub curvature: f64,
    /// Negative in reverse.
    pub length: f64,
}

saved_fields!(Stride { from, curvature, length });

impl Stride {
    /// Where it is after `distance`, in either gear.
    pub fn place_at(self, distance: f64) -> Place {
        let (Self { from, curvature, .. }, length) = (self, distance.copysign(self.length));
        if curvature == 0.0 {
            return Place::new(from.ahead(length), from.facing);
        }
        let half = Point::from_angle(0.5 * curvature * length);
        let turned = |way: Point| way * half.x + way.perp() * half.y;
        let chord = turned(from.facing);
        Place::new(from.at + chord * (2.0 * half.y / curvature), turned(chord))
    }

    pub fn end(self) -> Place {
        self.place_at(self.length.abs())
    }

    /// Points along it, up to its end, between which it turns by at most `turn` radians.
    pub fn points(self, turn: f64) -> impl Iterator<Item = Point> {
        let parts = (self.turn().abs() / turn).ceil().max(1.0);
        (1..=parts as u32)
            .map(move |part| self.place_at(self.length.abs() * f64::from(part) / parts).at)
    }

    /// Whether it sets out as something faces at `place`, but for rounding.
    pub fn follows(self, place: Place) -> bool {
        self.from.facing.distance(place.facing) < 1e-3
    }

    pub fn center(self) -> Point {
        self.from.at + self.from.facing.perp() / self.curvature
    }

    pub fn turn(self) -> f64 {
        self.curvature * self.length
    }

    pub fn is_reverse(self) -> bool {
        self.length < 0.0
    }

    /// What something drives that faces the other way, and goes back in time along this.
    pub fn mirrored(self) -> Self {
        Self { from: self.end().turned_round(), curvature: -self.curvature, ..self }
    }

    fn of(piece: &Piece, is_reversed: bool) -> Self {
        let curvature = match *piece {
            Piece::Arc { radius, sweep, .. } => sweep.signum() / radius,
            _ => 0.0,
        };
        let gear = if is_reversed { -1.0 } else { 1.0 };
        let from = Place::new(piece.from(), piece.heading_at(0.0) * gear);
        Self { from, curvature: curvature * gear, length: piece.length() * gear }
    }
}

/// Strides end to end.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Course {
    strides: Vec<Stride>,
    /// The distance at which each stride ends.
    ends: Vec<f64>,
    pub end: Place,
}

impl Course {
    pub fn new(strides: impl IntoIterator<Item = Stride>, end: Place) -> Self {
        let strides: Vec<_> = strides.into_iter().filter(|stride| stride.length != 0.0).collect();
        let ends = strides.iter().scan(0.0, |total, stride| {
            *total += stride.length.abs();
            Some(*total)
        });
        Self { ends: ends.collect(), strides, end }
    }

    /// A path that has no jumps. Pieces shorter than `least` have no direction to trust.
    pub fn along(path: &Path, least: f64) -> Self {
        Self::along_part(path, 0..path.pieces().len(), least)
    }

    /// The same for some of its pieces.
    pub fn along_part(path: &Path, part: std::ops::Range<usize>, least: f64) -> Self {
        let end = path.pieces().get(part.end).map_or(path.end(), Piece::from);
        let strides = part.map(|index| Stride::of(&path.pieces()[index], path.is_reversed(index)));
        let mut course = Self::new(strides.filter(|it| it.length.abs() > least), Place::default());
        let facing = course.strides.last().map_or(Point::new(1.0, 0.0), |last| last.end().facing);
        course.end = Place::new(end, facing);
        course
    }

    pub fn strides(&self) -> &[Stride] {
        &self.strides
    }

    pub fn length(&self) -> f64 {
        self.ends.last().copied().unwrap_or(0.0)
    }

    pub fn start(&self) -> Place {
        self.strides.first().map_or(self.end, |first| first.from)
    }

    /// The stride that holds `distance`, and how far into it that lies. None from the end on.
    pub fn stride_at(&self, distance: f64) -> Option<(usize, f64)> {
        let index = self.ends.partition_point(|&end| end <= distance);
        let before = index.checked_sub(1).map_or(0.0, |before| self.ends[before]);
        (index < self.ends.len()).then_some((index, (distance - before).max(0.0)))
    }

    pub fn place_at(&self, distance: f64) -> Place {
        self.stride_at(distance)
            .map_or(self.end, |(index, into)| self.strides[index].place_at(into))
    }

    /// The distance at which it next changes gear or ends, and whether it reverses until then.
    pub fn next_stop(&self, distance: f64) -> (f64, bool) {
        let Some((index, _)) = self.stride_at(distance) else { return (self.length(), false) };
        let is_reverse = self.strides[index].is_reverse();
        let alike = self.strides[index..].iter().take_while(|it| it.is_reverse() == is_reverse);
        (self.ends[index + alike.count() - 1], is_reverse)
    }

    /// Whether it never turns on the spot.
    pub fn is_smooth(&self) -> bool {
        self.strides.windows(2).all(|pair| pair[1].follows(pair[0].end()))
    }

    /// The distance at which a stride ends.
    pub fn end_of(&self, stride: usize) -> f64 {
        self.ends[stride]
    }

    pub fn after(&self, distance: f64) -> impl Iterator<Item = Stride> + Clone + '_ {
        self.stride_at(distance).into_iter().flat_map(|(index, into)| {
            let stride = self.strides[index];
            let length = stride.length - into.copysign(stride.length);
            let first = Stride { from: stride.place_at(into), length, ..stride };
            std::iter::once(first).chain(self.strides[index + 1..].iter().copied())
        })
    }

    /// See [`Stride::mirrored`].
    pub fn mirrored(&self) -> Self {
        let strides = self.strides.iter().rev().map(|stride| stride.mirrored());
        Self::new(strides, self.start().turned_round())
    }

    /// The same from exactly `start`, with a piece for each run of like strides.
    pub fn to_path(&self, start: Point) -> Path {
        let mut path = Path::default();
        path.restart(start);
        let is_like = |a: &Stride, b: &Stride| {
            a.curvature == b.curvature
                && a.is_reverse() == b.is_reverse()
                && a.end().facing.distance(b.from.facing) < 1e-9
        };
        let mut runs = self.strides.chunk_by(is_like).peekable();
        while let Some(run) = runs.next() {
            let (first, from) = (run[0], path.end());
            let to = runs.peek().map_or(self.end.at, |next| next[0].from.at);
            let piece = if first.curvature == 0.0 {
                Piece::Line { from, to }
            } else {
                let (center, radius) = (first.center(), 1.0 / first.curvature.abs());
                Piece::Arc { from, to, center, radius, sweep: run.iter().map(|it| it.turn()).sum() }
            };
            path.push_in_gear(piece, first.is_reverse());
        }
        path
    }
}

impl Saved for Course {
    fn save(&self, bytes: &mut Vec<u8>) {
        self.strides.save(bytes);
        self.end.save(bytes);
    }

    fn load(bytes: &mut &[u8]) -> Option<Self> {
        let course = Self::new(Vec::<Stride>::load(bytes)?, Place::load(bytes)?);
        let is_sound = |stride: &Stride| {
            stride.from.is_sound() && stride.end().is_sound() && stride.turn().abs() < 1e3
        };
        (course.end.is_sound() && course.strides.iter().all(is_sound)).then_some(course)
    }
}

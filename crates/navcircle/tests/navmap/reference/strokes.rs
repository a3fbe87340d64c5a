//! Lines and arcs, and how near they come to a wall.

use std::f64::consts::TAU;

use navcircle::Point;

#[derive(Clone, Copy, Debug)]
pub struct Line(pub Point, pub Point);

pub fn ring_edges(ring: &[Point]) -> impl Iterator<Item = Line> {
    ring.iter().zip(ring.iter().cycle().skip(1)).map(|(&from, &to)| Line(from, to))
}

impl Line {
    pub fn direction(self) -> Point {
        (self.1 - self.0).unit()
    }

    pub fn at(self, fraction: f64) -> Point {
        self.0.lerp(self.1, fraction)
    }

    pub fn shifted(self, by: Point) -> Self {
        Self(self.0 + by, self.1 + by)
    }

    /// How far `point` is to the left.
    pub fn height(self, point: Point) -> f64 {
        self.direction().cross(point - self.0)
    }

    pub fn nearest(self, point: Point) -> Point {
        let span = self.1 - self.0;
        let along = span.dot(point - self.0);
        if along <= 0.0 { self.0 } else { self.at((along / span.dot(span)).min(1.0)) }
    }

    pub fn distance(self, point: Point) -> f64 {
        self.nearest(point).distance(point)
    }

    /// Whether each reaches more than `depth` to either side of the other.
    pub fn crosses(self, other: Self, depth: f64) -> bool {
        let straddles = |line: Self, Self(from, to): Self| {
            let (from, to) = (line.height(from), line.height(to));
            from.min(to) < -depth && from.max(to) > depth
        };
        straddles(self, other) && straddles(other, self)
    }

    /// The least distance from an end of one to the other: their gap, unless they cross.
    pub fn gap_at_ends(self, other: Self) -> f64 {
        let to_ends = |line: Self, Self(from, to): Self| line.distance(from).min(line.distance(to));
        to_ends(self, other).min(to_ends(other, self))
    }

    /// Where the endless line meets a circle, or comes nearest to it, as seen from the center.
    pub fn meets_circle(self, center: Point, radius: f64) -> [Point; 2] {
        let (along, height) = (self.direction(), self.height(center));
        let half_chord = (radius * radius - height * height).max(0.0).sqrt();
        [-half_chord, half_chord].map(|step| along * step - along.perp() * height)
    }
}

/// Runs from the angle `start` through `sweep`, which is not negative.
#[derive(Clone, Copy, Debug)]
pub struct Arc {
    pub center: Point,
    pub radius: f64,
    pub start: f64,
    pub sweep: f64,
}

impl Arc {
    /// The least distance to `wall`. It is found at an end of one of them, where they cross, or on
    /// the perpendicular from the center.
    pub fn gap(self, wall: Line) -> f64 {
        let Self { center, radius, start, sweep } = self;
        let [first, second] = wall.meets_circle(center, radius);
        let [foot, from, to] = [wall.nearest(center), wall.0, wall.1].map(|point| point - center);
        let angles = [first, second, foot, from, to].map(Point::angle);
        let on_arc = angles.into_iter().filter(|angle| (angle - start).rem_euclid(TAU) <= sweep);
        on_arc
            .chain([start, start + sweep])
            .map(|angle| wall.distance(center + Point::from_angle(angle) * radius))
            .fold(f64::INFINITY, f64::min)
    }
}

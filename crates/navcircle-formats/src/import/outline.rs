//! Shapes with curved sides, and flattening them on the safe side: obstacles only grow, and
//! floors only shrink.

use std::f64::consts::FRAC_1_SQRT_2;

use navcircle::{Point, Shape};

use super::curve::Curve;
use super::{Affine, Role};
use crate::{Error, Geometry};

/// How many tests of a probe against an edge one shape may take: about half a second.
const MAX_PROBE_TESTS: usize = 100_000_000;

/// Curves end to end.
#[derive(Clone, Debug)]
pub(crate) struct Contour {
    start: Point,
    curves: Vec<Curve>,
}

/// Which points an outline's contours hold.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Fill {
    /// None: the contours are lines.
    Unfilled,
    EvenOdd,
    NonZero,
}

/// A drawn shape.
#[derive(Clone, Debug)]
pub(crate) struct Outline {
    pub contours: Vec<Contour>,
    pub fill: Fill,
}

impl Contour {
    pub fn new(start: Point) -> Self {
        Self { start, curves: Vec::new() }
    }

    pub fn through(points: impl IntoIterator<Item = Point>) -> Self {
        let mut points = points.into_iter();
        let mut contour = Self::new(points.next().unwrap_or_default());
        points.for_each(|point| contour.line_to(point));
        contour
    }

    /// A box whose corners are quarters of an ellipse with these radii, which may be zero.
    pub fn rounded_box(least: Point, size: Point, radii: Point) -> Self {
        let at = |x: f64, y: f64| least + Point::new(x, y);
        let (Point { x: w, y: h }, Point { x: rx, y: ry }) = (size, radii);
        let mut contour = Self::new(at(rx, 0.0));
        for [from, corner, to] in [
            [at(w - rx, 0.0), at(w, 0.0), at(w, ry)],
            [at(w, h - ry), at(w, h), at(w - rx, h)],
            [at(rx, h), at(0.0, h), at(0.0, h - ry)],
            [at(0.0, ry), at(0.0, 0.0), at(rx, 0.0)],
        ] {
            contour.line_to(from);
            if rx * ry == 0.0 {
                contour.line_to(to);
            } else {
                contour.conic_to(corner, to, FRAC_1_SQRT_2);
            }
        }
        contour
    }

    pub fn end(&self) -> Point {
        self.curves.last().map_or(self.start, |curve| curve.ends().1)
    }

    /// The start, and the end of each curve.
    pub fn joints(&self) -> impl Iterator<Item = Point> {
        std::iter::once(self.start).chain(self.curves.iter().map(|curve| curve.ends().1))
    }

    pub fn line_to(&mut self, to: Point) {
        if to != self.end() {
            self.curves.push(Curve::Line([self.end(), to]));
        }
    }

    /// A weight of 1 makes a parabola, and cos(a / 2) an arc through the angle a.
    pub fn conic_to(&mut self, control: Point, to: Point, weight: f64) {
        self.curves.push(Curve::Conic([self.end(), control, to], weight));
    }

    pub fn cubic_to(&mut self, first: Point, second: Point, to: Point) {
        self.curves.push(Curve::Cubic([self.end(), first, second, to]));
    }

    pub fn close(&mut self) {
        self.line_to(self.start);
    }

    /// A polyline with its points on the curves.
    pub fn chords(&self, tolerance: Option<f64>) -> Vec<Point> {
        let mut points = vec![self.start];
        for curve in &self.curves {
            curve.cut(tolerance, &mut |piece| points.push(piece.ends().1));
        }
        points
    }

    /// The ring that follows each curved piece's hull on the side that `sides` gives for it.
    fn ring(&self, tolerance: Option<f64>, sides: &mut impl Iterator<Item = f64>) -> Vec<Point> {
        let mut ring = vec![self.start];
        for curve in &self.curves {
            // Whether the ring came to its last point along the curve's tangent.
            let mut on_tangent = false;
            curve.cut(tolerance, &mut |piece| {
                let points = piece.points();
                let side = if points.len() > 2 { sides.next() } else { None };
                let mut last_corner = None;
                for corner in piece.hull_corners(side.unwrap_or(1.0)) {
                    if last_corner.is_none() && on_tangent && corner == points[1] {
                        ring.pop();
                    }
                    ring.push(corner);
                    last_corner = Some(corner);
                }
                on_tangent = last_corner == Some(points[points.len() - 2]);
                ring.push(piece.ends().1);
            });
        }
        if ring.len() > 1 && self.end() == self.start {
            ring.pop();
        }
        ring
    }
}

impl Outline {
    pub fn of(contour: Contour, fill: Fill) -> Self {
        Self { contours: vec![contour], fill }
    }

    pub fn transformed(mut self, transform: Affine) -> Self {
        for contour in &mut self.contours {
            contour.start = transform.point(contour.start);
            contour.curves.iter_mut().for_each(|curve| *curve = curve.transformed(transform));
        }
        self
    }

    /// One area for all that is filled, and a line or a point for each contour that holds nothing.
    /// The area's rings keep the outline's fill rule.
    pub fn flattened(
        &self,
        role: Option<Role>,
        tolerance: Option<f64>,
    ) -> Result<Vec<Geometry>, Error> {
        Curve::check_all(self.contours.iter().flat_map(|contour| &contour.curves), tolerance)?;
        let (mut parts, mut filled, mut chords) = (Vec::new(), Vec::new(), Vec::new());
        for contour in &self.contours {
            match contour.chords(tolerance) {
                line if self.fill != Fill::Unfilled && !is_straight(&line) => {
                    filled.push(contour);
                    chords.push(line);
                }
                line if line.len() == 1 => parts.push(Geometry::Point(line[0])),
                line => parts.push(Geometry::Line(line)),
            }
        }
        let windings = winding_numbers(&probes(&filled, tolerance), &chords)?;
        let mut sides = windings.into_iter().map(|winding| {
            let filled_on_left =
                if self.fill == Fill::EvenOdd { winding % 2 != 0 } else { winding != 0 };
            if filled_on_left == (role == Some(Role::Floor)) { 1.0 } else { -1.0 }
        });
        let mut rings = filled.iter().map(|contour| contour.ring(tolerance, &mut sides));
        parts.extend(
            rings.next().map(|outer| Geometry::Area(Shape { outer, holes: rings.collect() })),
        );
        Ok(parts)
    }
}

fn is_straight(line: &[Point]) -> bool {
    let mut offsets = line.iter().map(|&point| (point - line[0]).unit());
    let first = offsets.find(|&offset| offset != Point::ZERO).unwrap_or_default();
    offsets.all(|offset| first.cross(offset).abs() < 1e-12)
}

/// A point just left of each curved piece's chord. Which side is filled can change along a contour
/// that crosses others, so every piece is asked.
fn probes(contours: &[&Contour], tolerance: Option<f64>) -> Vec<Point> {
    let mut probes = Vec::new();
    let curves = contours.iter().flat_map(|contour| &contour.curves);
    for curve in curves.filter(|curve| !matches!(curve, Curve::Line(_))) {
        curve.cut(tolerance, &mut |piece| {
            let (from, to) = piece.ends();
            probes.push(from.lerp(to, 0.5) + (to - from).perp() * 1e-4);
        });
    }
    probes
}

/// How many times the rings wind round each probe.
fn winding_numbers(probes: &[Point], rings: &[Vec<Point>]) -> Result<Vec<i32>, Error> {
    let mut by_height: Vec<usize> = (0..probes.len()).collect();
    by_height.sort_by(|&a, &b| probes[a].y.total_cmp(&probes[b].y));
    let (mut windings, mut tests) = (vec![0; probes.len()], 0);
    for (&from, &to) in rings.iter().flat_map(|ring| ring.iter().zip(ring.iter().cycle().skip(1))) {
        let (low, high, turn) = if from.y < to.y { (from, to, 1) } else { (to, from, -1) };
        let above = &by_height[by_height.partition_point(|&probe| probes[probe].y < low.y)..];
        for &probe in above.iter().take_while(|&&probe| probes[probe].y < high.y) {
            windings[probe] += turn * i32::from((high - low).cross(probes[probe] - low) > 0.0);
            tests += 1;
        }
        if tests > MAX_PROBE_TESTS {
            return Err(Error::too_large("curves side by side in one shape", MAX_PROBE_TESTS));
        }
    }
    Ok(windings)
}

//! Path data as contours, with arcs kept exact.

use std::f64::consts::{FRAC_PI_2, TAU};

use navcircle::Point;
use svgtypes::{PathParser, PathSegment};

use crate::Error;
use crate::import::{Affine, Contour};

pub(super) fn contours(data: &str) -> Result<Vec<Contour>, Error> {
    let mut pen = Pen { done: Vec::new(), contour: Contour::new(Point::ZERO), mirrored: [None; 2] };
    for segment in PathParser::from(data) {
        pen.draw(segment.map_err(Error::invalid)?);
    }
    pen.lift(Point::ZERO);
    Ok(pen.done)
}

struct Pen {
    done: Vec<Contour>,
    contour: Contour,
    /// The first control point of a smooth quadratic, and of a smooth cubic, that starts here.
    mirrored: [Option<Point>; 2],
}

impl Pen {
    fn draw(&mut self, segment: PathSegment) {
        let here = self.contour.end();
        let at = |abs: bool, x, y| if abs { Point::new(x, y) } else { here + Point::new(x, y) };
        let [quadratic, cubic] =
            std::mem::take(&mut self.mirrored).map(|control| control.unwrap_or(here));
        match segment {
            PathSegment::MoveTo { abs, x, y } => self.lift(at(abs, x, y)),
            PathSegment::LineTo { abs, x, y } => self.contour.line_to(at(abs, x, y)),
            PathSegment::HorizontalLineTo { abs, x } => {
                self.contour.line_to(Point { y: here.y, ..at(abs, x, 0.0) })
            }
            PathSegment::VerticalLineTo { abs, y } => {
                self.contour.line_to(Point { x: here.x, ..at(abs, 0.0, y) })
            }
            PathSegment::Quadratic { abs, x1, y1, x, y } => {
                self.quadratic(at(abs, x1, y1), at(abs, x, y))
            }
            PathSegment::SmoothQuadratic { abs, x, y } => self.quadratic(quadratic, at(abs, x, y)),
            PathSegment::CurveTo { abs, x1, y1, x2, y2, x, y } => {
                self.cubic(at(abs, x1, y1), at(abs, x2, y2), at(abs, x, y))
            }
            PathSegment::SmoothCurveTo { abs, x2, y2, x, y } => {
                self.cubic(cubic, at(abs, x2, y2), at(abs, x, y))
            }
            PathSegment::EllipticalArc { abs, rx, ry, x_axis_rotation, large_arc, sweep, x, y } => {
                self.arc(
                    Point::new(rx.abs(), ry.abs()),
                    x_axis_rotation,
                    large_arc,
                    sweep,
                    at(abs, x, y),
                );
            }
            PathSegment::ClosePath { .. } => {
                self.contour.close();
                self.lift(self.contour.end());
            }
        }
    }

    /// Ends the contour, and starts another.
    fn lift(&mut self, start: Point) {
        let contour = std::mem::replace(&mut self.contour, Contour::new(start));
        if contour.joints().count() > 1 {
            self.done.push(contour);
        }
    }

    fn quadratic(&mut self, control: Point, to: Point) {
        self.contour.conic_to(control, to, 1.0);
        self.mirrored[0] = Some(to * 2.0 - control);
    }

    fn cubic(&mut self, first: Point, second: Point, to: Point) {
        self.contour.cubic_to(first, second, to);
        self.mirrored[1] = Some(to * 2.0 - second);
    }

    /// Finds the center as in SVG 1.1, appendix F.6, in the frame where the ellipse is a unit
    /// circle.
    fn arc(&mut self, radii: Point, tilt: f64, large: bool, positive: bool, to: Point) {
        let from = self.contour.end();
        if radii.x * radii.y == 0.0 || from == to {
            return self.contour.line_to(to);
        }
        let to_unit = Affine::rotation(-tilt).then(Affine::scale(1.0 / radii.x, 1.0 / radii.y));
        let half_chord = to_unit.point((to - from) / 2.0);
        // Radii too small to span the chord grow until they do.
        let growth = half_chord.length().max(1.0);
        let (half_chord, radii) = (half_chord / growth, radii * growth);
        let height = (1.0 - half_chord.dot(half_chord)).max(0.0).sqrt();
        let center = half_chord.perp().unit() * if large == positive { -height } else { height };
        let from_unit = Affine::shift(center)
            .then(Affine::scale(radii.x, radii.y))
            .then(Affine::rotation(tilt))
            .moved(from.lerp(to, 0.5));

        let short_way = 2.0 * Point::new(height, half_chord.length()).angle();
        let sweep = if large { TAU - short_way } else { short_way };
        let pieces = (sweep / FRAC_PI_2 - 1e-9).ceil().max(1.0);
        let half_step = sweep / pieces / if positive { 2.0 } else { -2.0 };
        let (start, weight) = (-half_chord - center, Point::from_angle(half_step).x);
        for piece in (1..=pieces as u8).map(f64::from) {
            let control = from_unit.point(start.rotated(half_step * (2.0 * piece - 1.0)) / weight);
            let end = if piece == pieces {
                to
            } else {
                from_unit.point(start.rotated(half_step * 2.0 * piece))
            };
            self.contour.conic_to(control, end, weight);
        }
    }
}

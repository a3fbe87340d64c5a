//! Paints a picture into pixels.

use navcircle::Point;
use tiny_skia::{FillRule, LineCap, LineJoin, PathBuilder, Pixmap, Stroke, StrokeDash, Transform};

use crate::mark::{Dash, Figure, Paint};
use crate::{Color, Picture};

/// Painting costs more than in proportion to the edges that share a row of pixels, so an opaque
/// stroke is painted this many figures at a time.
const BATCH: usize = 64;

/// The painter fails on coordinates of many millions, so geometry is cut off this many pixels from
/// the corner. From there not even the widest stroke reaches the largest picture.
const REACH: f64 = 30_000.0;

impl Picture {
    /// The picture as a PNG file. Whatever moves is shown at rest.
    pub fn to_png(&self) -> Vec<u8> {
        let size = self.view.pixels();
        let mut pixmap = Pixmap::new(size.x as u32, size.y as u32).expect("a view has a sane size");
        pixmap.fill(skia_color(Color::FLOOR));
        for mark in &self.marks {
            for &paint in &mark.paints {
                let is_opaque_stroke =
                    matches!(paint, Paint::Stroke { color, .. } if color.alpha == u8::MAX);
                for figures in
                    mark.figures.chunks(if is_opaque_stroke { BATCH } else { usize::MAX })
                {
                    apply(&mut pixmap, figures, paint);
                }
            }
        }
        pixmap.encode_png().expect("writing to memory cannot fail")
    }
}

fn apply(pixmap: &mut Pixmap, figures: &[Figure], paint: Paint) {
    let Some(path) = skia_path(figures) else { return };
    let (Paint::Fill(color) | Paint::FillEvenOdd(color) | Paint::Stroke { color, .. }) = paint;
    let mut brush = tiny_skia::Paint::default();
    brush.set_color(skia_color(color));
    let in_place = Transform::identity();
    match paint {
        Paint::Fill(_) => pixmap.fill_path(&path, &brush, FillRule::Winding, in_place, None),
        Paint::FillEvenOdd(_) => pixmap.fill_path(&path, &brush, FillRule::EvenOdd, in_place, None),
        Paint::Stroke { width, dash, .. } => {
            let stroke = Stroke {
                width: width as f32,
                line_cap: LineCap::Round,
                line_join: LineJoin::Round,
                dash: dash.and_then(|Dash { start, on, off }| {
                    StrokeDash::new(vec![on as f32, off as f32], -start as f32)
                }),
                ..Stroke::default()
            };
            pixmap.stroke_path(&path, &brush, &stroke, in_place, None);
        }
    }
}

fn skia_color(Color { rgb: [red, green, blue], alpha }: Color) -> tiny_skia::Color {
    tiny_skia::Color::from_rgba8(red, green, blue, alpha)
}

fn skia_path(figures: &[Figure]) -> Option<tiny_skia::Path> {
    let mut path = PathBuilder::new();
    for figure in figures {
        match figure {
            Figure::Line(points) | Figure::Ring(points) => {
                let points = within_reach(points, matches!(figure, Figure::Ring(_)));
                let Some(first) = points.first() else { continue };
                path.move_to(first.x as f32, first.y as f32);
                // A dot is a line from a point to itself.
                for point in &points[usize::from(points.len() > 1)..] {
                    path.line_to(point.x as f32, point.y as f32);
                }
                if matches!(figure, Figure::Ring(_)) {
                    path.close();
                }
            }
            Figure::Circle(circle) if circle.center.length() + circle.radius > 10.0 * REACH => {}
            Figure::Circle(circle) => {
                path.push_circle(
                    circle.center.x as f32,
                    circle.center.y as f32,
                    circle.radius as f32,
                );
            }
        }
    }
    path.finish()
}

/// Clips to each side of a square in turn, after Sutherland and Hodgman.
fn within_reach(points: &[Point], is_ring: bool) -> Vec<Point> {
    let mut points = points.to_vec();
    points.retain(|point| point.x.is_finite() && point.y.is_finite());
    for outward in [[1.0, 0.0], [-1.0, 0.0], [0.0, 1.0], [0.0, -1.0]].map(Point::from) {
        let beyond = |point: Point| point.dot(outward) - REACH;
        let mut before = points.last().copied().filter(|_| is_ring);
        for point in std::mem::take(&mut points) {
            if let Some(from) = before.filter(|&from| (beyond(from) > 0.0) != (beyond(point) > 0.0))
            {
                let crossing = from.lerp(point, beyond(from) / (beyond(from) - beyond(point)));
                points.push(crossing - outward * beyond(crossing));
            }
            if beyond(point) <= 0.0 {
                points.push(point);
            }
            before = Some(point);
        }
    }
    points
}

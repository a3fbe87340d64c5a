//! Discs and jointed bodies, at rest and moving.

use navcircle::Point;

use crate::mark::{Dash, Figure, MAX_WIDTH, Mark, Motion, Paint};
use crate::{Color, Picture};

/// A body with more links than this is drawn in one color.
const MAX_SHADED_LINKS: usize = 64;

/// The least half-width in pixels, at which a body of no width is still seen.
const MIN_HALF_WIDTH: f64 = 2.5;

impl Picture {
    /// Adds a body through these joints, head first. With one joint it is a disc.
    pub fn body(&mut self, joints: &[Point], half_width: f64, color: Color) {
        self.moving_body(&[joints], half_width, color, 0.0);
    }

    /// Adds a body that goes through these poses at even steps in so many seconds, and then begins
    /// again. All poses must have as many joints. Where nothing can move, the last one is shown.
    pub fn moving_body(
        &mut self,
        poses: &[impl AsRef<[Point]>],
        half_width: f64,
        color: Color,
        seconds: f64,
    ) {
        let in_pixels = |pose: &[Point]| self.view.points(pose.iter().copied());
        let poses: Vec<_> = poses.iter().map(|pose| in_pixels(pose.as_ref())).collect();
        let Some(last) = poses.last() else { return };
        let radius = (half_width * self.view.scale()).max(MIN_HALF_WIDTH);
        let radius = radius.min(MAX_WIDTH / 2.0);
        let mut part = |figures: &dyn Fn(&[Point]) -> Vec<Figure>, paints: Vec<Paint>| {
            let motion = (poses.len() > 1 && seconds > 0.0).then(|| Motion {
                frames: poses.iter().map(|pose| figures(pose)).collect(),
                seconds,
            });
            self.marks.push(Mark { figures: figures(last), paints, motion });
        };

        part(&|pose| vec![Figure::Line(pose.to_vec())], skin(last, radius, color));
        if last.len() > 1 && radius >= 5.0 {
            let (white, pupil) = (0.72 * radius, 0.38 * radius);
            let paints =
                vec![Paint::stroke(Color::WHITE, white), Paint::stroke(Color::WALL, pupil)];
            part(&|pose| eyes(pose, radius), paints);
        }
    }
}

/// Every coat goes on the one line through the joints, so a moving body stores only that line.
/// A link is a single dash of it, and the pin in a joint is a dash of no length.
fn skin(joints: &[Point], radius: f64, color: Color) -> Vec<Paint> {
    let rim = (0.14 * radius).clamp(0.6, 2.0);
    let (outer, inner) = (2.0 * radius, 2.0 * (radius - rim));
    let dark = color.toward(Color::WALL, 0.7);
    let links: Vec<f64> = joints.windows(2).map(|link| link[0].distance(link[1])).collect();
    let length: f64 = links.iter().sum();
    let are_visible = length >= 4.0 * links.len() as f64;
    if !(are_visible && (1..=MAX_SHADED_LINKS).contains(&links.len())) {
        return vec![Paint::stroke(dark, outer), Paint::stroke(color, inner)];
    }

    let mut paints = Vec::new();
    let mut start = length;
    for (index, &link) in links.iter().enumerate().rev() {
        start -= link;
        let once = |color, width, start: f64, on| Paint::Stroke {
            color,
            width,
            dash: Some(Dash { start: start.max(0.0), on, off: 2.0 * length }),
        };
        let shade = color.toward(color.highlight(), index as f64 / links.len() as f64);
        paints.extend([once(dark, outer, start, link), once(shade, inner, start, link)]);
        if index + 1 < links.len() {
            paints.push(once(dark, 0.45 * radius, start + link, 0.01));
        }
    }
    paints
}

fn eyes(joints: &[Point], radius: f64) -> Vec<Figure> {
    let [head, neck, ..] = *joints else { return Vec::new() };
    let ahead = (head - neck).unit() * radius;
    let eye = |side: f64| Figure::Line(vec![head + ahead * 0.1 + ahead.perp() * side]);
    vec![eye(-0.44), eye(0.44)]
}

//! Small polygons, cut down by half-planes (Sutherland and Hodgman, 1974).

use crate::Point;
use crate::geometry::Segment;
use crate::search::{Hand, Rim, Root};

/// Parts that a cut has separated stay joined by an edge there and back, which encloses nothing.
#[derive(Clone, Debug, Default)]
pub(super) struct Polygon(pub Vec<Point>);

impl Polygon {
    /// Goes on along a rim. An arc gives way to tangents that turn by at most `turn`.
    pub fn follow(&mut self, rim: &Rim, turn: f64) {
        self.0.push(rim.ends[0]);
        let [first, last] = rim.ends.map(|end| end - rim.point);
        if rim.site.is_corner() && first.distance(last) > 1.0 {
            let sweep = Hand::Right.turn(first, last);
            let count = (sweep / turn).ceil().max(1.0);
            let half = Point::from_angle(-0.5 * sweep / count);
            let turned = |spoke: Point| spoke * half.x + spoke.perp() * half.y;
            let mut spoke = turned(first) / half.x;
            for _ in 0..count as u32 {
                self.0.push(rim.point + spoke);
                spoke = turned(turned(spoke));
            }
        }
        self.0.push(rim.ends[1]);
    }

    /// Keeps the part where a function that is linear is not negative. Returns whether any went.
    pub fn keep(&mut self, mut height: impl FnMut(Point) -> f64) -> bool {
        let cuts = self.0.iter().any(|&point| height(point) < 0.0);
        if cuts {
            self.keep_with(height, |[a, b]| a.0.lerp(b.0, a.1 / (a.1 - b.1)));
        }
        cuts
    }

    /// `crossing` finds the zero between a point that is kept and one that is not.
    pub fn keep_with(
        &mut self,
        mut height: impl FnMut(Point) -> f64,
        mut crossing: impl FnMut([(Point, f64); 2]) -> Point,
    ) {
        let Some(&last) = self.0.last() else { return };
        let (mut kept, mut before) = (Vec::with_capacity(self.0.len() + 2), (last, height(last)));
        for &point in &self.0 {
            let next = (point, height(point));
            match (before.1 >= 0.0, next.1 >= 0.0) {
                (true, true) => kept.push(point),
                (true, false) => kept.push(crossing([before, next])),
                (false, true) => kept.extend([crossing([next, before]), point]),
                (false, false) => {}
            }
            before = next;
        }
        self.0 = kept;
    }

    /// The parts on either side of a whole line.
    pub fn split(&self, line: Segment) -> [Self; 2] {
        [1.0, -1.0].map(|sign| {
            let mut half = self.clone();
            half.keep(|point| sign * line.side(point));
            half
        })
    }

    /// Keeps what does not lie further to `hand` than a line from a root.
    pub fn keep_inside(&mut self, root: &Root, ray: Point, hand: Hand) {
        self.keep(|point| -hand.sign() * root.left_of(ray, point));
    }
}

//! Whether a chain touches something.

use std::f64::consts::PI;

use super::Chain;
use crate::Circle;
use crate::geometry::Segment;

impl Chain {
    /// The link nearest the head that touches the disc. Links count from 0.
    /// A head without links counts as link 0, here and in the other hit tests.
    pub fn hits_circle(&self, circle: Circle) -> Option<usize> {
        let center = Segment::new(circle.center, circle.center);
        self.first_within(self.half_width() + circle.radius, center, 0)
    }

    /// The link nearest the head that touches `other`, and the first of its links that it touches.
    pub fn hits_chain(&self, other: &Self) -> Option<[usize; 2]> {
        let reach = self.half_width() + other.half_width();
        (0..self.spine_count())
            .find_map(|link| Some([link, other.first_within(reach, self.spine(link), 0)?]))
    }

    /// The link nearest the head that touches a later one, and the first that it touches.
    ///
    /// Links that are close along the body overlap in any bend. So two count only if there is more
    /// body between them than the tightest U-turn takes: π half-widths.
    pub fn hits_itself(&self) -> Option<[usize; 2]> {
        (0..self.spine_count()).find_map(|link| {
            let first = self.skip(link + 1, PI * self.half_width()) + 1;
            Some([link, self.first_within(2.0 * self.half_width(), self.spine(link), first)?])
        })
    }

    /// The first link from `link` on whose line comes within `reach` of `target`.
    fn first_within(&self, reach: f64, target: Segment, mut link: usize) -> Option<usize> {
        while link < self.spine_count() {
            let gap = self.spine(link).gap(target) - reach;
            if gap <= 0.0 {
                return Some(link);
            }
            // It takes at least that much body to close the gap. The rest allows for rounding.
            link = self.skip(link + 1, gap * 0.999);
        }
        None
    }

    /// The first link that does not fit wholly in `distance` of body from the front of `link`.
    fn skip(&self, mut link: usize, mut distance: f64) -> usize {
        while let Some(length) = self.link_lengths().get(link).filter(|&&next| next <= distance) {
            distance -= length;
            link += 1;
        }
        link
    }

    fn spine_count(&self) -> usize {
        self.link_lengths().len().max(1)
    }

    fn spine(&self, link: usize) -> Segment {
        let front = self.joints()[link];
        Segment::new(front, self.joints().get(link + 1).copied().unwrap_or(front))
    }
}

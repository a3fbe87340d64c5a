//! The posts that stand where a corner would have more than a full turn of floor round it.
//!
//! Joins that cross at a sharp angle are snapped together again at the rim of a small post. That
//! post then grows where it stands, since a chain of posts would stray from the crossing.

use std::collections::BTreeSet;

use super::{Role, Strokes};
use crate::Point;
use crate::geometry::{Segment, Storey};
use crate::tolerance::{HEAL, POST, PUBLIC};

#[derive(Default)]
pub(super) struct Posts(Vec<Post>);

/// A square that stands on a corner.
struct Post {
    center: Point,
    /// To its corners, in whole steps.
    reach: f64,
    storeys: BTreeSet<Storey>,
}

impl Posts {
    /// Puts a post on each of these corners, or enlarges the one whose rim it lies on.
    pub fn cover(&mut self, corners: &[(Storey, Point)]) {
        let (standing, mut too_small) = (self.0.len(), BTreeSet::new());
        for &(storey, corner) in corners {
            let found = self.0.iter().enumerate().position(|(index, post)| {
                post.center == corner
                    || (index < standing && post.storeys.contains(&storey) && post.touches(corner))
            });
            let index = found.unwrap_or_else(|| {
                self.0.push(Post { center: corner, reach: POST, storeys: BTreeSet::new() });
                self.0.len() - 1
            });
            self.0[index].storeys.insert(storey);
            too_small.extend((index < standing).then_some(index));
        }
        for index in too_small {
            // Step by step for as long as that can keep it within the tolerance.
            let reach = &mut self.0[index].reach;
            *reach += if *reach < PUBLIC { 1.0 } else { *reach };
        }
    }

    pub fn add_to(&self, strokes: &mut Strokes) {
        for Post { center, reach, storeys } in &self.0 {
            let out = Point::new(*reach, 0.0);
            let corner = |turns| *center + (0..turns).fold(out, |at, _| at.perp());
            for &storey in storeys {
                let sides = (0..4).map(|side| Segment::new(corner(side), corner(side + 1)));
                strokes.add_on(storey, Role::Obstacle, sides);
            }
        }
    }
}

impl Post {
    fn touches(&self, point: Point) -> bool {
        let away = point - self.center;
        away.x.abs() + away.y.abs() <= self.reach + 2.0 * HEAL
    }
}

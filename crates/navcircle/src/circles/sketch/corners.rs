//! The walls' corners, which are all that a hull between two empty circles can run into.

use crate::geometry::{BoxTree, Segment};
use crate::{Bounds, Circle, Point};

pub(super) struct Corners {
    points: Vec<Point>,
    tree: BoxTree,
    /// How far circles and hulls stay from the walls, which the bake may have moved a hair.
    pub margin: f64,
}

impl Corners {
    pub fn new(points: Vec<Point>, tolerance: f64) -> Self {
        let tree = BoxTree::new((0..).zip(points.iter().map(|&at| Bounds::around([at]))));
        Self { points, tree, margin: tolerance / 2.0 }
    }

    /// The corner that comes nearest to touching both circles.
    pub fn shared_by(&self, [a, b]: [Circle; 2]) -> Option<Point> {
        let gap = |circle: Circle, corner: Point| circle.center.distance(corner) - circle.radius;
        let (mut shared, mut least_gap) = (None, f64::INFINITY);
        self.tree.overlapping(a.bounds().grown(4.0 * self.margin), |corner| {
            let corner = self.points[corner as usize];
            let gap = gap(a, corner).max(gap(b, corner));
            if gap < least_gap {
                (shared, least_gap) = (Some(corner), gap);
            }
        });
        shared
    }

    /// Whether a line can slide from two sides of this triangle to the third.
    pub fn are_outside(&self, [a, b, c]: [Point; 3]) -> bool {
        let edges = [Segment::new(a, b), Segment::new(b, c), Segment::new(c, a)];
        let mut is_empty = true;
        self.tree.overlapping(Bounds::around([a, b, c]), |corner| {
            let sides = edges.map(|edge| edge.side(self.points[corner as usize]));
            is_empty &=
                sides.iter().any(|&side| side < 0.0) && sides.iter().any(|&side| side > 0.0);
        });
        is_empty
    }

    /// The radius, at most its own, that `circle` can have if its hull with `anchor` is to be clear.
    ///
    /// A corner is outside the hull if some line through it has both circles on one side. Where
    /// `anchor` is in the way of the line that faces `circle`, the best is a tangent to `anchor`.
    pub fn room(&self, circle: Circle, anchor: Circle) -> f64 {
        let reach = anchor.radius + self.margin;
        let mut room = circle.radius;
        self.tree.overlapping(
            circle.bounds().union(anchor.bounds()).grown(self.margin),
            |corner| {
                let corner = self.points[corner as usize];
                let (from_circle, from_anchor) = (corner - circle.center, corner - anchor.center);
                if from_circle.dot(from_anchor) < reach * from_circle.length() {
                    let squared = from_anchor.length_squared();
                    let tangent = (squared - reach * reach).max(0.0).sqrt();
                    let (along, aside) =
                        (from_anchor.dot(from_circle), from_anchor.cross(from_circle));
                    room =
                        room.min((reach * along + tangent * aside.abs()) / squared - self.margin);
                }
            },
        );
        room
    }
}

//! A floor as a plain list of walls.

use navcircle::{Bounds, Point};

use super::{Line, ring_edges};

/// Whether `point` is inside these edges, filled even-odd.
pub fn encloses(edges: impl IntoIterator<Item = Line>, point: Point) -> bool {
    let passes_to_the_right = |&Line(from, to): &Line| {
        let (low, high) = if from.y < to.y { (from, to) } else { (to, from) };
        low.y <= point.y && point.y < high.y && (high - low).cross(point - low) > 0.0
    };
    edges.into_iter().filter(passes_to_the_right).count() % 2 == 1
}

/// Walls with the floor on their left.
pub struct Floor {
    /// Walls and corners are measured from here, to keep their digits when the level is far away.
    pub origin: Point,
    pub walls: Vec<Line>,
    pub corners: Vec<Point>,
    pub size: Point,
}

impl Floor {
    pub fn new(outline: &[Vec<Point>]) -> Self {
        let bounds = Bounds::around(outline.iter().flatten().copied());
        let edges = outline.iter().flat_map(|ring| ring_edges(ring));
        let walls: Vec<Line> = edges.map(|edge| edge.shifted(-bounds.min)).collect();
        let mut corners: Vec<Point> = walls.iter().map(|wall| wall.0).collect();
        corners.sort_by(|a, b| a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y)));
        corners.dedup();
        Self { origin: bounds.min, walls, corners, size: bounds.size() }
    }

    /// The distance from a point of the level to the nearest wall; negative off the floor.
    pub fn clearance(&self, point: Point) -> f64 {
        self.local_clearance(point - self.origin)
    }

    pub(super) fn local_clearance(&self, point: Point) -> f64 {
        let distances = self.walls.iter().map(|wall| wall.distance(point));
        let distance = distances.fold(f64::INFINITY, f64::min);
        if encloses(self.walls.iter().copied(), point) { distance } else { -distance }
    }

    /// A length that is only rounding error.
    pub fn rounding(&self) -> f64 {
        self.size.length() * 1e-13
    }
}

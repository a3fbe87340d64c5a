//! Uniting polygons into shapes with holes.

use super::polygon::Polygon;
use crate::frame::{Frame, grid_key, rounded};
use crate::geometry::Segment;
use crate::resolve::{Role, Strokes, WholeLevel, passes_left_of, resolve, successors};
use crate::search::{CellId, Origin};
use crate::{Bounds, Error, Point, Shape};

/// Polygons that do not overlap, so that the edges which two of them share cancel.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Sheet {
    /// The cells of a flat map, and parts of them.
    Cells,
    /// One cell among storeys.
    Own(CellId),
    /// What one root sees.
    Seen(Origin),
}

#[derive(Default)]
pub(super) struct Union {
    /// Each runs from its lesser end.
    edges: Vec<(Sheet, Segment)>,
}

fn edges(points: &[Point]) -> impl Iterator<Item = Segment> {
    let next = points.iter().cycle().skip(1);
    let edges = points.iter().zip(next).map(|(&a, &b)| Segment::new(rounded(a), rounded(b)));
    edges.filter(|edge| edge.from != edge.to)
}

/// Half the width of the strip that is as long and as large as a ring. It is negative for a hole.
fn thickness(ring: &[Point]) -> f64 {
    let twice = |edge: Segment| (edge.from - ring[0]).cross(edge.to - ring[0]);
    edges(ring).map(twice).sum::<f64>()
        / edges(ring).map(|it| 2.0 * it.span().length()).sum::<f64>()
}

impl Union {
    pub fn add(&mut self, sheet: Sheet, polygon: &Polygon) {
        self.edges.extend(edges(&polygon.0).map(|Segment { from, to }| {
            let is_rising = (from.x, from.y) < (to.x, to.y);
            (sheet, if is_rising { Segment::new(from, to) } else { Segment::new(to, from) })
        }));
    }

    /// Holes that are narrower than `error` are filled: they are cracks between the pieces.
    pub fn into_shapes(mut self, frame: Frame, error: f64) -> Result<Vec<Shape>, Error> {
        let key =
            |(sheet, edge): &(Sheet, Segment)| (*sheet, grid_key(edge.from), grid_key(edge.to));
        crate::compact::sort_by(&mut self.edges, |a, b| key(a).cmp(&key(b)));
        let mut sheets = Strokes::default();
        for sheet in self.edges.chunk_by(|a, b| a.0 == b.0) {
            let unshared = sheet.chunk_by(|a, b| a.1 == b.1).filter(|same| same.len() % 2 == 1);
            sheets.add(Role::Floor, unshared.map(|same| same[0].1));
        }
        let (outers, holes): (Vec<_>, Vec<_>) = rings(&resolve(sheets, &WholeLevel)?)
            .into_iter()
            .filter(|ring| !(-error / 4.0..1.0).contains(&thickness(ring)))
            .partition(|ring| thickness(ring) > 0.0);
        let bounds = Vec::from_iter(outers.iter().map(|ring| Bounds::around(ring.iter().copied())));
        let mut shapes = Vec::from_iter(outers.into_iter().map(Shape::polygon));
        for hole in holes {
            let on_rim = hole[0].lerp(hole[1], 0.5);
            let encloses = |&index: &usize| {
                let passing = edges(&shapes[index].outer).filter(|&it| passes_left_of(it, on_rim));
                bounds[index].distance_squared(on_rim) == 0.0
                    && (shapes.len() == 1 || passing.count() % 2 == 1)
            };
            let by_width =
                |&a: &usize, &b: &usize| bounds[a].size().x.total_cmp(&bounds[b].size().x);
            if let Some(innermost) = (0..shapes.len()).filter(encloses).min_by(by_width) {
                shapes[innermost].holes.push(hole);
            }
        }
        for Shape { outer, holes } in &mut shapes {
            let points = outer.iter_mut().chain(holes.iter_mut().flatten());
            points.for_each(|point| *point = frame.to_level(*point));
        }
        Ok(shapes)
    }
}

fn rings(edges: &[Segment]) -> Vec<Vec<Point>> {
    let mut next = successors(edges);
    let ring = |mut edge: usize| {
        let mut points = Vec::new();
        while let Some(after) = next[edge].take() {
            points.push(edges[edge].from);
            edge = after;
        }
        points
    };
    (0..edges.len()).map(ring).filter(|ring| ring.len() > 2).collect()
}

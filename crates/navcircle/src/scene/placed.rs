//! Shapes on the snapping grid.

use crate::frame::Frame;
use crate::geometry::{Segment, Storey};
use crate::resolve::{Role, snap_polyline, snap_ring};
use crate::tolerance::SNAP_REACH;
use crate::{Bounds, Obstacle, Shape};

/// An obstacle, or a shape that is dug or filled.
#[derive(Clone, Debug)]
pub(crate) struct Placed {
    pub(super) role: Role,
    pub(super) storey: Storey,
    pub(super) segments: Vec<Segment>,
    /// Those of each ring, with a margin for all that snapping can move.
    pub(super) areas: Vec<Bounds>,
    pub(super) bounds: Bounds,
}

impl Placed {
    pub fn obstacle(obstacle: &Obstacle, frame: Frame) -> Self {
        match obstacle {
            Obstacle::SeeThrough(_) => Self::obstacle(obstacle.solid(), frame),
            Obstacle::Shape(shape) => Self::shape(Role::Obstacle, shape, frame),
            Obstacle::Disc(disc) => Self::shape(Role::Obstacle, &Shape::from(*disc), frame),
            Obstacle::Wall(points) => Self::new(Role::Wall, vec![snap_polyline(points, frame)]),
        }
    }

    pub fn shape(role: Role, shape: &Shape, frame: Frame) -> Self {
        Self::new(role, shape.rings().map(|ring| snap_ring(ring, frame)).collect())
    }

    pub fn on(self, storey: Storey) -> Self {
        Self { storey, ..self }
    }

    fn new(role: Role, mut lines: Vec<Vec<Segment>>) -> Self {
        lines.retain(|line| !line.is_empty());
        let area = |line: &Vec<Segment>| {
            Bounds::around(line.iter().flat_map(|piece| [piece.from, piece.to])).grown(SNAP_REACH)
        };
        let areas: Vec<Bounds> = lines.iter().map(area).collect();
        let bounds = areas.iter().copied().reduce(Bounds::union);
        // A shape without extent blocks nothing, wherever it is said to be.
        let bounds = bounds.unwrap_or(Bounds::around([crate::Point::ZERO]));
        Self { role, storey: 0, segments: lines.concat(), areas, bounds }
    }

    pub(super) fn memory(&self) -> usize {
        size_of::<Self>() + size_of_val(&*self.segments) + size_of_val(&*self.areas)
    }
}

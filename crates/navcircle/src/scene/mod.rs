//! The obstacles on a baked map, and the baked walls that they hide.
//!
//! A change resolves again only the cluster of shapes that touch it. The walls that come out
//! differently are handed to [`Axis::repair`].

mod bytes;
mod change;
mod cluster;

pub(crate) use change::Change;

use crate::axis::{NONE, Slot, Slots};
use crate::frame::Frame;
use crate::geometry::{BoxTree, Segment};
use crate::resolve::{Role, Strokes};
use crate::{Bounds, Obstacle, Point, Shape};

/// What a wall of the axis comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Source {
    /// It is a baked wall, whole, and this is its number in the axis.
    Intact(u32),
    /// It is part of this hidden wall.
    Hidden(u32),
    /// It is part of the obstacle in this slot.
    Placed(u32),
}

impl Source {
    fn of(wall: u32, stored: u32) -> Self {
        match stored {
            NONE => Self::Intact(wall),
            even if even.is_multiple_of(2) => Self::Hidden(even / 2),
            odd => Self::Placed(odd / 2),
        }
    }

    /// As [`Edge::source`](crate::resolve::Edge::source) holds it.
    fn stored(self) -> u32 {
        match self {
            Self::Intact(_) => NONE,
            Self::Hidden(slot) => slot * 2,
            Self::Placed(slot) => slot * 2 + 1,
        }
    }
}

/// An obstacle on the snapping grid.
#[derive(Clone, Debug)]
pub(crate) struct Placed {
    role: Role,
    segments: Vec<Segment>,
    /// With a margin for all that snapping can move.
    pub bounds: Bounds,
}

/// How far snapping can move a point, at the very most, in steps.
const REACH: f64 = 8.0;

impl Placed {
    pub fn new(obstacle: &Obstacle, frame: Frame) -> Self {
        let (role, segments): (Role, Vec<Segment>) = match obstacle {
            Obstacle::Shape(shape) => (Role::Obstacle, Strokes::snap_shape(shape, frame).collect()),
            Obstacle::Disc(disc) => {
                (Role::Obstacle, Strokes::snap_shape(&Shape::from(*disc), frame).collect())
            }
            Obstacle::Wall(points) => (Role::Wall, Strokes::snap_polyline(points, frame).collect()),
        };
        let points: Vec<Point> =
            segments.iter().flat_map(|segment| [segment.from, segment.to]).collect();
        let bounds = Bounds::around(if points.is_empty() { vec![Point::ZERO] } else { points });
        Self { role, segments, bounds: bounds.grown(REACH) }
    }
}

impl Slot for Segment {
    const VACANT: Self = Self { from: Point::ZERO, to: Point::ZERO };

    fn is_vacant(&self) -> bool {
        self.from == self.to
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Scene {
    /// By slot. The caller chooses the slots.
    placed: Vec<Option<Placed>>,
    /// Baked walls that are not whole walls of the axis any more.
    hidden: Slots<Segment>,
    /// Both, by their stored [`Source`].
    tree: BoxTree,
}

impl Scene {
    pub fn new(placed: Vec<Option<Placed>>, hidden: Vec<Segment>) -> Self {
        let hidden = Slots::new(hidden);
        let walls =
            hidden.iter().map(|(slot, wall)| (Source::Hidden(slot).stored(), wall.bounds()));
        let obstacles = (0..).zip(&placed).filter_map(|(slot, placed)| {
            Some((Source::Placed(slot).stored(), placed.as_ref()?.bounds))
        });
        Self { tree: BoxTree::new(walls.chain(obstacles)), placed, hidden }
    }

    pub fn placed(&self, slot: u32) -> Option<&Placed> {
        self.placed.get(slot as usize)?.as_ref()
    }

    fn set(&mut self, slot: u32, placed: Option<Placed>) {
        let item = Source::Placed(slot).stored();
        if let Some(old) = self.placed(slot) {
            self.tree.remove(item, old.bounds);
        }
        if let Some(new) = &placed {
            self.tree.insert(item, new.bounds);
        }
        self.placed.resize(self.placed.len().max(slot as usize + 1), None);
        self.placed[slot as usize] = placed;
    }

    fn hide(&mut self, wall: Segment) -> Source {
        let source = Source::Hidden(self.hidden.add(wall));
        self.tree.insert(source.stored(), wall.bounds());
        source
    }

    fn reveal(&mut self, slot: u32) {
        self.tree.remove(Source::Hidden(slot).stored(), self.hidden[slot].bounds());
        self.hidden.remove(slot);
    }

    pub fn memory(&self) -> usize {
        let segments = self.placed.iter().flatten().map(|placed| size_of_val(&*placed.segments));
        size_of_val(&*self.placed)
            + segments.sum::<usize>()
            + self.hidden.memory()
            + self.tree.memory()
    }
}

//! The edges of a level's shapes, on the snapping grid.

use crate::frame::{Frame, rounded};
use crate::geometry::Segment;
use crate::tolerance::GRID_REACH;
use crate::{Level, Point, Shape};

/// What a shape does to the floor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Floor,
    Obstacle,
    /// Blocks, but has no inside.
    Wall,
    /// Walls resolved earlier: they enclose the floor, block, and keep their ends where they are.
    Baked,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Stroke {
    pub segment: Segment,
    pub shape: u32,
    /// The caller's name for what it came from.
    pub source: u32,
}

/// Each shape's strokes stand together.
#[derive(Clone, Debug, Default)]
pub(crate) struct Strokes {
    pub(super) list: Vec<Stroke>,
    pub(super) roles: Vec<Role>,
}

impl Strokes {
    pub fn of_level(level: &Level, frame: Frame) -> Self {
        let mut strokes = Self::default();
        let unnamed = |segment: Segment| (segment, u32::MAX);
        for (role, shapes) in [(Role::Floor, &level.floors), (Role::Obstacle, &level.obstacles)] {
            for shape in shapes {
                strokes.add(role, Self::snap_shape(shape, frame).map(unnamed));
            }
        }
        let walls = level.walls.iter().flat_map(|wall| Self::snap_polyline(wall, frame));
        strokes.add(Role::Wall, walls.map(unnamed));
        strokes
    }

    /// Adds one shape, from its segments and their sources.
    pub fn add(&mut self, role: Role, segments: impl IntoIterator<Item = (Segment, u32)>) {
        let shape = self.roles.len() as u32;
        self.roles.push(role);
        let strokes =
            segments.into_iter().map(|(segment, source)| Stroke { segment, shape, source });
        self.list.extend(strokes);
    }

    pub fn snap_shape(shape: &Shape, frame: Frame) -> impl Iterator<Item = Segment> {
        shape.rings().flat_map(move |ring| snapped(ring.iter().chain(ring.first()), frame))
    }

    pub fn snap_polyline(points: &[Point], frame: Frame) -> impl Iterator<Item = Segment> {
        snapped(points.iter(), frame)
    }

    pub(super) fn role(&self, stroke: &Stroke) -> Role {
        self.roles[stroke.shape as usize]
    }
}

/// What lies beyond the grid's reach is pressed flat against its border, well clear of the floor.
fn snapped<'a, I: Iterator<Item = &'a Point>>(
    points: I,
    frame: Frame,
) -> impl Iterator<Item = Segment> + use<I> {
    let mut line: Vec<Point> = points.map(|&point| frame.to_grid(point)).collect();
    if line.iter().any(|point| point.x.abs().max(point.y.abs()) > GRID_REACH) {
        for _quarter_turn in 0..4 {
            line = pressed_below_reach(&line).into_iter().map(Point::perp).collect();
        }
    }
    line.iter_mut().for_each(|point| *point = rounded(*point));
    line.dedup();
    (1..line.len()).map(move |end| Segment::new(line[end - 1], line[end]))
}

fn pressed_below_reach(line: &[Point]) -> Vec<Point> {
    let mut pressed = Vec::with_capacity(line.len());
    for (index, &point) in line.iter().enumerate() {
        let before = line[index.saturating_sub(1)];
        if (before.x > GRID_REACH) != (point.x > GRID_REACH) {
            let (inside, outside) =
                if before.x < point.x { (before, point) } else { (point, before) };
            let crossing = inside.lerp(outside, (GRID_REACH - inside.x) / (outside.x - inside.x));
            pressed.push(Point::new(GRID_REACH, crossing.y));
        }
        pressed.push(Point::new(point.x.min(GRID_REACH), point.y));
    }
    pressed
}

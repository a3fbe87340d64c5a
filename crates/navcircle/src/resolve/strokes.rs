//! The edges of a level's shapes, on the snapping grid.

use crate::frame::{Frame, rounded};
use crate::geometry::{Segment, Storey};
use crate::tolerance::{GRID_REACH, POST};
use crate::{Bounds, Level, Point};

/// What a shape does to the floor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Floor,
    /// Makes floor, and takes away the walls inside it.
    Dug,
    Obstacle,
    /// Blocks, but has no inside.
    Wall,
    /// Walls resolved earlier: they enclose the floor, block, and keep their ends where they are.
    Baked,
    /// Neither blocks nor has an inside: it is only cut where it meets the others.
    Join,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Stroke {
    pub segment: Segment,
    pub shape: u32,
    pub storey: Storey,
    /// Whether it is by a join, where the strokes of all storeys have to be cut alike.
    pub is_shared: bool,
}

/// Each shape's strokes stand together.
#[derive(Clone, Debug, Default)]
pub(crate) struct Strokes {
    pub(super) list: Vec<Stroke>,
    pub(super) roles: Vec<Role>,
}

impl Strokes {
    pub fn add_level(&mut self, storey: Storey, level: &Level, frame: Frame) {
        for (role, shapes) in [(Role::Floor, &level.floors), (Role::Obstacle, &level.obstacles)] {
            for shape in shapes {
                self.add_on(storey, role, shape.rings().flat_map(|ring| snap_ring(ring, frame)));
            }
        }
        let walls = level.walls.iter().flat_map(|wall| snap_polyline(wall, frame));
        self.add_on(storey, Role::Wall, walls);
    }

    /// Adds one shape.
    pub fn add(&mut self, role: Role, segments: impl IntoIterator<Item = Segment>) {
        self.add_on(0, role, segments);
    }

    pub fn add_on(
        &mut self,
        storey: Storey,
        role: Role,
        segments: impl IntoIterator<Item = Segment>,
    ) {
        let shape = self.roles.len() as u32;
        self.roles.push(role);
        let stroke = |segment| Stroke { segment, shape, storey, is_shared: false };
        self.list.extend(segments.into_iter().map(stroke));
    }

    pub(super) fn role(&self, stroke: &Stroke) -> Role {
        self.roles[stroke.shape as usize]
    }
}

pub(crate) fn snap_ring(ring: &[Point], frame: Frame) -> Vec<Segment> {
    let diamond = [[-1.0, 0.0], [0.0, -1.0], [1.0, 0.0], [0.0, 1.0], [-1.0, 0.0]];
    snapped(ring.iter().chain(ring.first()).map(|&point| frame.to_grid(point)).collect(), &diamond)
}

pub(crate) fn snap_polyline(points: &[Point], frame: Frame) -> Vec<Segment> {
    snapped(points.iter().map(|&point| frame.to_grid(point)).collect(), &[[-1.0, 0.0], [1.0, 0.0]])
}

/// As much of it as the grid reaches.
pub(crate) fn snap_join(ends: [Point; 2], frame: Frame) -> Option<Segment> {
    let is_inside = |piece: &Segment| {
        let middle = piece.bounds().center();
        middle.x.abs().max(middle.y.abs()) < GRID_REACH
    };
    snapped(ends.map(|end| frame.to_grid(end)).into(), &[]).into_iter().find(is_inside)
}

/// A line so small that healing could shrink it to nothing becomes a `post`. What lies beyond the
/// grid's reach is pressed flat against its border, well clear of the floor.
fn snapped(mut line: Vec<Point>, post: &[[f64; 2]]) -> Vec<Segment> {
    let bounds = Bounds::around(line.iter().copied());
    let extent = bounds.size().x.max(bounds.size().y);
    if extent > 0.0 && extent < 1.5 * POST {
        let center = rounded(bounds.center());
        line = post.iter().map(|&offset| center + Point::from(offset) * POST).collect();
    }
    if line.iter().any(|point| point.x.abs().max(point.y.abs()) > GRID_REACH) {
        for _quarter_turn in 0..4 {
            line = pressed_below_reach(&line).into_iter().map(Point::perp).collect();
        }
    }
    line.iter_mut().for_each(|point| *point = rounded(*point));
    line.dedup();
    line.windows(2).map(|ends| Segment::new(ends[0], ends[1])).collect()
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
